//! What a tight platformer forgives: early presses, clipped corners, and late jumps off lifts.

use glam::Vec3;
use surefoot::math::Pose;
use surefoot::world::Movement;
use surefoot::{Button, Mode, Tuning};
use surefoot_tests::{RATES, Stage, assert_near};

#[test]
fn a_jump_pressed_early_in_a_dash_comes_when_the_dash_ends() {
    for rate in RATES {
        let mut scene = Stage::floor().preset(Tuning::ADVENTURE).hz(rate).start();
        scene.hold(Vec3::X).ticks(1).tap(Button::Dash).ticks(1).tap(Button::Jump).through(Mode::Dash);
        assert_eq!(scene.events("jumped").len(), 1, "{rate} Hz");
    }
}

#[test]
fn a_second_jump_within_the_cooldown_comes_when_that_ends() {
    for rate in RATES {
        let mut scene = Stage::floor().tune(|t| t.jump.air_jumps = 1).hz(rate).start();
        scene.ticks(1).tap(Button::Jump).seconds(0.05).tap(Button::Jump).seconds(0.2);
        assert_eq!(scene.events("jumped").len(), 1, "{rate} Hz");
        assert_eq!(scene.seconds(0.1).events("jumped").len(), 2, "{rate} Hz");
    }
}

#[test]
fn a_press_in_the_air_expires_held_or_not_in_a_dash_too() {
    for rate in RATES {
        for dashes in [false, true] {
            let mut scene = Stage::floor().hz(rate).spawn([0.0, 0.6, 0.0]);
            scene.intent.buttons.set(Button::Dash, dashes);
            scene.ticks(1).press(Button::Jump).seconds(1.0);
            assert!(scene.events("jumped").is_empty(), "{rate} Hz");
        }
    }
}

/// Under 2 m/s gravity is halved, which adds 0.1 s on each side of the apex. The launch is slower by what keeps the
/// height: √(2 × 20 × 1.2 − 4).
#[test]
fn a_held_jump_hangs_at_its_apex_and_keeps_its_height() {
    let air_time = 2.0 * (44.0f32.sqrt() / 20.0 + 0.1);
    for rate in RATES {
        let mut scene = Stage::floor().tune(|t| t.air.apex_speed = 2.0).hz(rate).start();
        scene.press(Button::Jump).until(|hero| hero.is_grounded());
        assert_near!(scene.peak(), 1.2, 0.003, "{rate} Hz");
        assert_near!(scene.time(), air_time + 0.5 / rate as f32, 0.51 / rate as f32, "{rate} Hz");
    }
}

#[test]
fn a_head_is_moved_round_a_corner_within_the_correction() {
    for rate in RATES {
        for (overlap, passes) in [(0.05, true), (0.24, true), (0.32, false)] {
            let ceiling = Stage::floor().solid([0.4 - overlap, 2.2, -9.0], [9.0, 9.0, 9.0]);
            let mut scene = ceiling.tune(|t| t.air.corner_correction = 0.25).hz(rate).start();
            scene.press(Button::Jump).seconds(1.0);
            assert_near!(scene.peak(), if passes { 1.2 } else { 0.41 }, 0.02, "{rate} Hz, {overlap} m");
            assert_near!(
                scene.position().x,
                if passes { -overlap } else { 0.0 },
                0.02,
                "{rate} Hz, {overlap} m"
            );
        }
    }
}

#[test]
fn feet_are_lifted_onto_a_top_that_a_dash_just_misses() {
    for rate in RATES {
        for (short_by, passes) in [(0.1, true), (0.24, true), (0.38, false)] {
            let block = Stage::floor().solid([3.0, 0.0, -9.0], [90.0, 5.0 + short_by, 9.0]);
            let mut scene = block.tune(|t| t.air.corner_correction = 0.25).hz(rate).spawn([0.0, 5.0, 0.0]);
            scene.hold(Vec3::X).press(Button::Dash).ticks(1).through(Mode::Dash);
            assert_eq!(scene.position().x > 4.95, passes, "{rate} Hz, {short_by} m: {}", scene.position());
        }
    }
}

#[test]
fn a_dash_goes_along_the_aim_up_and_down() {
    for rate in RATES {
        for (aim, height) in
            [(Vec3::Y, 0.0), (Vec3::new(0.6, 0.8, 0.0), 0.0), (Vec3::new(0.0, -0.6, 0.8), 9.0)]
        {
            let mut scene =
                Stage::floor().tune(|t| t.dash.along_aim = true).hz(rate).spawn([0.0, height, 0.0]);
            scene.intent.aim = aim;
            scene.press(Button::Dash).ticks(1).through(Mode::Dash);
            let way: Vec3 = scene.frames_in(Mode::Dash).map(|frame| frame.moved).sum();
            assert_near!(way.distance(aim * 5.0), 0.0, 0.01, "{rate} Hz along {aim}");
        }
    }
}

#[test]
fn a_jump_just_after_a_lift_halts_still_gets_its_speed() {
    let lift = |time: f32| {
        let velocity = if time <= 1.0 { Vec3::Y * 4.0 } else { Vec3::ZERO };
        Movement::at(Pose::at([0.0, 4.0 * time.min(1.0) - 0.5, 0.0])).moving(velocity)
    };
    for rate in RATES {
        for (late, boost) in [(0.1, 4.0), (0.25, 0.0)] {
            let stage = Stage::empty().platform([9.0, 1.0, 9.0], lift).tune(|t| t.jump.platform_grace = 0.15);
            let mut scene = stage.hz(rate).start();
            scene.seconds(1.0 + late).press(Button::Jump).seconds(1.0);
            let speed = 48.0f32.sqrt() + boost;
            assert_near!(scene.peak(), 4.0 + speed * speed / 40.0, 0.02, "{rate} Hz, {late} s late");
        }
    }
}

#[test]
fn a_head_is_moved_under_a_lintel_that_a_dash_just_clips() {
    for rate in RATES {
        let lintel = Stage::floor().solid([2.0, 6.6, -9.0], [90.0, 9.0, 9.0]);
        let mut scene = lintel.tune(|t| t.air.corner_correction = 0.25).hz(rate).spawn([0.0, 5.0, 0.0]);
        scene.hold(Vec3::X).press(Button::Dash).ticks(1).through(Mode::Dash);
        let way: Vec3 = scene.frames_in(Mode::Dash).map(|frame| frame.moved).sum();
        assert_near!(way.distance(Vec3::new(5.0, -0.2, 0.0)), 0.0, 0.01, "{rate} Hz");
    }
}
