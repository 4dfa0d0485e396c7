//! Accelerations, impulses and springs. Gravity is 20.

use approx::assert_abs_diff_eq;
use glam::Vec3;
use surefoot::world::Tags;
use surefoot::{Button, Intent, Mode, Tick};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

fn blow(scene: &mut Scene, acceleration: Vec3, seconds: f32) -> &mut Scene {
    for _ in 0..(seconds / scene.tick().seconds()).round() as u32 {
        scene.hero.add_acceleration(acceleration);
        scene.ticks(1);
    }
    scene
}

#[test]
fn a_wind_adds_to_gravity_in_the_air_at_any_rate() {
    for rate in RATES {
        let mut scene = Stage::floor().hz(rate).spawn([0.0, 50.0, 0.0]);
        let end = blow(&mut scene, Vec3::new(6.0, 8.0, 0.0), 1.0).position();
        assert_near!(end.distance(Vec3::new(3.0, 44.0, 0.0)), 0.0, 1e-3, "{rate} Hz");
        assert!(scene.events("struck").is_empty());
    }
}

#[test]
fn an_updraught_lifts_a_standing_body_only_if_it_beats_gravity() {
    for rate in RATES {
        for (lift, height) in [(19.0, 0.0), (30.0, 5.0)] {
            let mut scene = Stage::floor().hz(rate).start();
            assert_near!(blow(&mut scene, Vec3::Y * lift, 1.0).position().y, height, 2e-3, "{rate} Hz");
        }
    }
}

#[test]
fn on_the_ground_a_wind_is_a_drift_and_an_impulse_fades() {
    for rate in RATES {
        let mut scene = Stage::floor().hz(rate).start();
        scene.hold(Vec3::X);
        assert_near!(blow(&mut scene, Vec3::Z * 16.0, 2.0).velocity().z, 16.0 / 8.0, 2e-3, "{rate} Hz");

        let mut scene = Stage::floor().hz(rate).start();
        scene.hero.add_impulse(Vec3::Z * 16.0);
        assert_near!(scene.seconds(2.0).position().z, 16.0 / 8.0, 2e-3, "{rate} Hz");
        assert!(scene.log.iter().all(|frame| frame.report.feedback.in_control));
    }
}

#[test]
fn an_impulse_keeps_the_jump_cut() {
    let mut scene = Stage::floor().start();
    scene.press(Button::Jump).ticks(6).hero.add_impulse(Vec3::new(1.0, 3.0, 0.0));
    let rising = scene.ticks(1).velocity().y;
    assert_abs_diff_eq!(rising, 48f32.sqrt() + 3.0 - 20.0 * 7.0 / 60.0, epsilon = 1e-3);
    assert_abs_diff_eq!(
        scene.release(Button::Jump).ticks(1).velocity().y,
        0.5 * rising - 20.0 / 60.0,
        epsilon = 1e-3
    );
}

#[test]
fn an_impulse_keeps_coyote_time_and_the_jump_then_slows_no_spring() {
    for (spring, rising) in [(2.0, 48f32.sqrt()), (20.0, 19.0)] {
        let mut scene = Stage::floor().start();
        scene.ticks(1).hero.add_impulse(Vec3::Y * spring);
        scene.ticks(3).press(Button::Jump).ticks(1);
        assert_eq!(scene.events("jumped").len(), 1);
        assert_abs_diff_eq!(scene.velocity().y, rising - 20.0 / 60.0, epsilon = 1e-3);
    }
}

#[test]
fn a_spring_works_in_a_dash_a_slide_and_a_wall_run() {
    for (button, mode) in
        [(Button::Dash, Mode::Dash), (Button::Crouch, Mode::Slide), (Button::Jump, Mode::WallRun)]
    {
        for spring in [Vec3::new(0.0, 10.0, -3.0), Vec3::new(-6.0, 0.0, -3.0)] {
            let stage = Stage::floor().tagged([-9.0, 0.0, 0.5], [90.0, 9.0, 1.0], Tags::WALL_RUN).tune(|t| {
                t.slide.enabled = true;
                t.wall_run.enabled = true;
            });
            let mut scene = stage.start();
            scene.hold(Vec3::X).seconds(0.5).press(button).until_mode(mode).ticks(2);
            scene.intent.drive = Intent::IDLE.drive;
            scene.hero.set_velocity(spring);
            // One tick of gravity or of friction takes at most 40 / 60 m/s.
            assert_near!(scene.ticks(1).velocity().distance(spring), 0.0, 0.67, "{mode} {spring}");
        }
    }
}

#[test]
fn a_spring_that_ends_a_dash_keeps_the_speed_from_before_it() {
    let mut scene = Stage::floor().start();
    scene.hold(Vec3::X).seconds(0.5).press(Button::Dash).ticks(3).hero.add_impulse(Vec3::Y * 10.0);
    assert_abs_diff_eq!(scene.ticks(1).velocity().x, 5.0, epsilon = 1e-3);
}

#[test]
fn a_pause_keeps_an_impulse_and_piles_up_no_wind_and_nonsense_is_ignored() {
    let mut scene = Stage::floor().spawn([0.0, 50.0, 0.0]);
    scene.hero.add_impulse(Vec3::X);
    for _ in 0..9 {
        scene.hero.add_acceleration(Vec3::Z * 50.0);
        scene.hero.step(&scene.profile, &Intent::IDLE, &scene.level, Tick::new(0.0));
    }
    scene.hero.add_impulse(Vec3::NAN);
    scene.hero.add_acceleration(Vec3::INFINITY);
    assert_eq!(scene.ticks(1).velocity().with_y(0.0), Vec3::X);
}
