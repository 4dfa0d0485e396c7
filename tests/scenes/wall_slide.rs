//! Sliding down walls, and jumping off them.

use glam::Vec3;
use surefoot::moves::JumpKind;
use surefoot::{Button, Intent, Mode, Tuning};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

use crate::jump::jump_kinds;

fn tall_wall() -> Stage {
    Stage::floor().solid([1.0, 0.0, -90.0], [2.0, 200.0, 90.0]).tune(|t| t.wall_slide.enabled = true)
}

fn sliding(stage: Stage) -> Scene {
    let mut scene = stage.spawn([0.55, 20.0, 0.0]);
    scene.hold(Vec3::X).until_mode(Mode::WallSlide).seconds(0.5).forget();
    scene
}

#[test]
fn pushing_into_a_wall_slides_down_it_at_the_tuned_speed() {
    for rate in RATES {
        let mut scene = sliding(tall_wall().hz(rate));
        assert_near!(scene.seconds(2.0).travel_in(Mode::WallSlide), 5.0, 0.01, "{rate} Hz");
        assert_eq!(scene.last().report.wall, Some(Vec3::NEG_X));
        assert_eq!(scene.hold(Vec3::ZERO).ticks(1).hero.mode(), Mode::Fall);
    }
}

/// A rise of 1.5 m under a gravity of 20 takes 0.387 s, at 5 m/s away from the wall.
#[test]
fn a_wall_jump_goes_as_high_and_as_far_at_any_rate() {
    for rate in RATES {
        let mut scene = sliding(tall_wall().hz(rate));
        let start = scene.position();
        scene.hold(Vec3::ZERO).press(Button::Jump).seconds(0.5);
        assert_eq!(jump_kinds(&scene), [JumpKind::Wall]);
        assert_near!(scene.peak() - start.y, 1.5, 0.01, "{rate} Hz");
        assert_near!(start.x - scene.position().x, 2.5, 0.01, "{rate} Hz");
    }
}

#[test]
fn a_wall_within_reach_can_be_jumped_off_without_a_slide() {
    for (gap, jumps) in [(0.05, 1), (0.3, 0)] {
        let mut scene = tall_wall().spawn([0.6 - gap, 20.0, 0.0]);
        assert_eq!(scene.seconds(0.3).press(Button::Jump).seconds(0.1).events("jumped").len(), jumps);
    }
}

#[test]
fn wall_jumps_climb_a_shaft() {
    let shaft = tall_wall().solid([-3.0, 0.0, -90.0], [-2.0, 200.0, 90.0]).preset(Tuning::PRECISION);
    let mut scene = shaft.start();
    for way in [Vec3::X, Vec3::NEG_X].into_iter().cycle().take(8) {
        scene.intent.drive = Intent::toward(way).drive;
        scene
            .release(Button::Jump)
            .ticks(1)
            .press(Button::Jump)
            .until_mode(Mode::Jump)
            .until_mode(Mode::WallSlide);
    }
    // One jump from the ground, and seven from the walls. Each of those comes after a few centimetres of sliding.
    assert_near!(scene.position().y, 3.0 + 7.0 * (2.5 - 0.05), 7.0 * 0.05);
}
