use glam::Vec3;
use surefoot::moves::JumpKind;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

use crate::jump::jump_kinds;

/// Water 6 m deep, with a bank 0.3 m above it past x = 10.
fn pool() -> Stage {
    Stage::floor()
        .tagged([-50.0, 0.0, -50.0], [10.0, 6.0, 50.0], Tags::WATER)
        .solid([10.0, 0.0, -50.0], [50.0, 6.3, 50.0])
}

fn afloat(stage: Stage) -> Scene {
    let mut scene = stage.spawn([0.0, 9.0, 0.0]);
    scene.seconds(5.0);
    scene
}

#[test]
fn a_body_that_falls_in_comes_to_float_at_the_surface() {
    for rate in RATES {
        let scene = afloat(pool().hz(rate));
        assert_near!(scene.position().y, 6.0 - 0.75 * 1.8, 0.003, "{rate} Hz");
        assert_eq!(scene.modes(), [Mode::Fall, Mode::Swim]);
    }
    assert_eq!(afloat(pool().tune(|t| t.swim.enabled = false)).position().y, 0.0);
}

#[test]
fn drag_sets_the_speed_and_the_glide() {
    let mut scene = afloat(pool());
    let start = scene.hold(Vec3::Z).seconds(3.0).position().z;
    assert_near!(scene.velocity().z, 3.0, 1e-3);
    assert_near!(scene.hold(Vec3::ZERO).seconds(3.0).position().z - start, 3.0 / 4.0, 0.002);
}

#[test]
fn a_swimmer_dives_to_the_bottom_and_drifts_back_up() {
    let mut scene = afloat(pool());
    assert_near!(scene.forget().press(Button::Crouch).seconds(1.2).velocity().y, -2.5, 0.01);
    assert_near!(scene.seconds(2.0).position().y, 0.0, 0.002);
    assert_near!(scene.release(Button::Crouch).seconds(1.5).velocity().y, 1.5, 0.01);
    assert_eq!(scene.seconds(6.0).modes(), [Mode::Swim]);
}

#[test]
fn a_swimmer_jumps_from_the_surface_and_climbs_out_at_a_bank() {
    let mut scene = afloat(pool());
    assert_near!(scene.forget().press(Button::Jump).seconds(3.0).peak(), 6.0 - 1.35 + 1.0, 0.01);
    assert_eq!(jump_kinds(&scene), [JumpKind::Water]);
    assert_eq!(scene.forget().hold(Vec3::X).seconds(5.0).modes(), [Mode::Swim, Mode::Mantle, Mode::Run]);
    assert_near!(scene.position().y, 6.3, 0.002);
}

#[test]
fn wading_down_a_beach_and_back_changes_mode_once_each_way() {
    for (slope, tilt) in [(5.0, 1.0), (20.0, 0.2), (40.0, 1.0)] {
        let mut scene = Stage::empty()
            .slope(-slope)
            .tagged([0.0, -50.0, -50.0], [90.0, -0.5, 50.0], Tags::WATER)
            .spawn([0.0, 0.1, 0.0]);
        scene.hold(Vec3::X * tilt).seconds(0.2).forget().until_mode(Mode::Swim).seconds(2.0);
        scene.hold(Vec3::NEG_X * tilt).until(|hero| hero.position().x < 0.0);
        assert_eq!(scene.modes(), [Mode::Run, Mode::Swim, Mode::Run], "{slope}°");
    }
}

#[test]
fn standing_or_walking_at_any_depth_does_not_flicker() {
    for centimetres in (80..160).step_by(2) {
        let mut scene = Stage::floor()
            .tagged([-50.0, 0.0, -50.0], [50.0, centimetres as f32 / 100.0, 50.0], Tags::WATER)
            .start();
        assert_eq!(scene.hold(Vec3::X).seconds(3.0).modes().len(), 1, "{centimetres} cm");
    }
}
