//! Ledges and climbing.

use glam::Vec3;
use surefoot::moves::JumpKind;
use surefoot::world::Tags;
use surefoot::{Button, Character, Mode};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

use crate::jump::jump_kinds;

fn block(height: f32, tags: Tags) -> Stage {
    Stage::floor().tagged([1.0, 0.0, -3.0], [7.0, height, 3.0], tags)
}

fn jump_at(stage: Stage) -> Scene {
    let mut scene = stage.start();
    scene.hold(Vec3::X).seconds(0.5).press(Button::Jump);
    scene
}

#[test]
fn a_mantle_ends_on_the_ledge_without_a_fling() {
    for rate in RATES {
        for jump in [1.2, 3.0] {
            let mut scene = jump_at(block(1.5, Tags::LEDGE).tune(|t| t.jump.height = jump).hz(rate));
            scene.seconds(1.2);
            assert_eq!(
                scene.modes().into_iter().filter(|mode| *mode != Mode::Idle).collect::<Vec<_>>(),
                [Mode::Run, Mode::Jump, Mode::Mantle, Mode::Run]
            );
            assert_near!(scene.position().y, 1.5, 0.002, "{rate} Hz");
            assert!(scene.peak() < 1.52 && scene.deepest() < 0.0025);
        }
    }
}

#[test]
fn a_ledge_is_refused_without_room_a_tag_or_a_jump() {
    let roofed = block(1.5, Tags::LEDGE).solid([1.0, 2.3, -3.0], [7.0, 4.0, 3.0]);
    for stage in [
        roofed,
        block(1.5, Tags::NONE),
        block(3.6, Tags::LEDGE),
        block(1.5, Tags::LEDGE).tune(|t| t.ledge.enabled = false),
    ] {
        assert_near!(jump_at(stage).seconds(2.0).peak(), 1.2, 0.01);
    }
    assert_eq!(block(1.0, Tags::LEDGE).start().hold(Vec3::X).seconds(2.0).peak(), 0.0);
    assert_near!(
        jump_at(block(1.5, Tags::NONE).tune(|t| t.ledge.any_surface = true)).seconds(1.2).position().y,
        1.5,
        0.002
    );
}

#[test]
fn thin_walls_thin_slabs_and_sloping_tops_can_be_mantled() {
    let sloping = [(1.0, 0.0), (7.0, 0.0), (7.0, 4.5), (1.0, 1.5)];
    let stages = [
        Stage::floor().tagged([1.0, 0.0, -3.0], [1.15, 1.5, 3.0], Tags::LEDGE),
        Stage::floor().tagged([1.0, 1.45, -3.0], [7.0, 1.5, 3.0], Tags::LEDGE),
        Stage::floor().prism(&sloping, (-3.0, 3.0), Tags::LEDGE),
    ];
    for stage in stages {
        let mut scene = jump_at(stage);
        scene.until_mode(Mode::Mantle).hold(Vec3::ZERO).seconds(2.0);
        assert!(
            scene.hero.is_grounded() && scene.position().y > 1.49 && scene.deepest() < 0.0025,
            "{}",
            scene.position()
        );
    }
}

fn hanging() -> Scene {
    let mut scene = jump_at(block(3.0, Tags::LEDGE));
    scene.until_mode(Mode::Hang).hold(Vec3::ZERO).seconds(1.0).forget();
    scene
}

#[test]
fn a_high_ledge_is_hung_from_and_shimmied_along_to_its_end() {
    let mut scene = hanging();
    assert_near!(scene.position().distance(Vec3::new(0.6, 3.0 - 0.8 * 1.8, 0.0)), 0.0, 0.003);
    assert_near!(scene.hold(Vec3::Z).seconds(1.0).position().z, 1.5, 1e-3);
    assert_near!(scene.seconds(3.0).position().z, 2.9, 0.03);
    assert_eq!(scene.modes(), [Mode::Hang]);
}

#[test]
fn a_hang_ends_in_a_pull_a_drop_or_a_jump_away() {
    assert_near!(hanging().hold(Vec3::X).seconds(1.0).position().y, 3.0, 0.002);
    assert_eq!(hanging().press(Button::Jump).seconds(2.0).modes(), [Mode::Mantle, Mode::Idle]);
    assert_eq!(hanging().press(Button::Crouch).seconds(1.0).modes(), [Mode::Fall, Mode::Crouch]);
    assert_eq!(jump_kinds(hanging().hold(Vec3::NEG_X).press(Button::Jump).seconds(1.0)), [JumpKind::Hold]);
}

#[test]
fn pushing_into_a_climbable_wall_climbs_it_and_tops_out() {
    for rate in RATES {
        let mut scene = block(6.0, Tags::CLIMB).tune(|t| t.ledge.enabled = false).hz(rate).start();
        let start = scene.hold(Vec3::X).until_mode(Mode::Climb).position().y;
        assert_near!(scene.forget().seconds(1.0).position().y - start, 2.0, 1e-3);
        assert_eq!(scene.until(Character::is_grounded).modes(), [Mode::Climb, Mode::Mantle, Mode::Run]);
        assert_near!(scene.position().y, 6.0, 0.002);
    }
    assert_eq!(block(6.0, Tags::NONE).start().hold(Vec3::X).seconds(2.0).peak(), 0.0);
}

fn climbing(stage: Stage) -> Scene {
    let mut scene = stage.start();
    scene.hold(Vec3::X).until_mode(Mode::Climb).seconds(1.0).forget();
    scene
}

#[test]
fn a_climber_rests_descends_and_jumps_off() {
    let mut scene = climbing(block(9.0, Tags::CLIMB));
    let rest = scene.position();
    assert_near!(scene.hold(Vec3::ZERO).seconds(2.0).position().distance(rest), 0.0, 1e-3);
    assert_eq!(scene.hold(Vec3::NEG_X).seconds(2.0).modes(), [Mode::Climb, Mode::Run]);

    let mut scene = climbing(block(9.0, Tags::CLIMB));
    assert_near!(scene.hold(Vec3::ZERO).press(Button::Jump).seconds(0.4).peak() - rest.y, 1.0, 0.005);
    assert_eq!(scene.velocity().x, -4.0);
}

#[test]
fn a_climber_goes_round_outer_and_inner_corners() {
    for rate in [30, 60, 240] {
        let mut outer = climbing(block(9.0, Tags::CLIMB).hz(rate));
        outer.hold(Vec3::Z).seconds(3.0);
        assert_near!(outer.position().x, 1.0 + 3.0 - 0.4 * std::f32::consts::FRAC_PI_2, 0.05, "{rate} Hz");
        assert_near!(outer.hero.facing().distance(Vec3::NEG_Z), 0.0, 1e-3);

        let mut inner =
            climbing(block(9.0, Tags::CLIMB).tagged([-9.0, 0.0, 2.4], [1.0, 9.0, 3.0], Tags::CLIMB).hz(rate));
        inner.hold(Vec3::Z).seconds(3.0);
        assert_near!(inner.position().x, 0.6 - 4.0, 0.1, "{rate} Hz");
        assert!(outer.modes() == [Mode::Climb] && inner.modes() == [Mode::Climb]);
    }
}

#[test]
fn a_climber_stays_on_a_ladder_that_lies_on_a_plain_wall() {
    let mut scene = climbing(block(6.0, Tags::NONE).tagged([0.95, 0.0, -0.3], [1.0, 6.0, 0.3], Tags::CLIMB));
    assert_eq!(scene.hold(Vec3::Z).seconds(2.0).modes(), [Mode::Climb]);
    assert!(scene.position().z < 0.7);
    assert_near!(scene.hold(Vec3::X).until(Character::is_grounded).position().y, 6.0, 0.002);
}
