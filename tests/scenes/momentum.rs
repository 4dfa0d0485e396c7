//! Launches, slides and wall runs that keep speed, or trade height for it.

use glam::Vec3;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

const GRAVITY: f32 = 20.0;

fn running(stage: Stage, speed: f32) -> Scene {
    let mut scene = stage.tune(|t| t.ground.speed = speed).start();
    scene.hero.set_velocity(Vec3::X * speed);
    scene.hold(Vec3::X);
    scene
}

/// It rises 2 m in 6 m, and then either ends or goes on level.
fn ramp(is_crest: bool) -> Stage {
    let end = if is_crest { 200.0 } else { 10.0 };
    let outline = [(4.0, 0.0), (end, 0.0), (end, 2.0), (10.0, 2.0)];
    Stage::floor().prism(&outline[..3 + usize::from(is_crest)], (-9.0, 9.0), Tags::NONE)
}

#[test]
fn a_ramp_or_a_crest_launches_a_fast_body_along_its_slope() {
    let rising = 18.0 / 10.0f32.sqrt();
    for rate in RATES {
        for is_crest in [false, true] {
            let mut scene = running(ramp(is_crest).tune(|t| t.ground.launch = true).hz(rate), 18.0);
            scene.until_mode(Mode::Fall);
            assert_near!(scene.velocity().x, 3.0 * rising, 0.02 * 18.0, "{rate} Hz");
            scene.seconds(1.5);
            assert_near!(
                scene.peak(),
                2.0 + rising * rising / (2.0 * GRAVITY),
                0.04,
                "{rate} Hz, {is_crest}"
            );
        }
    }
}

#[test]
fn a_slow_body_stairs_and_the_default_tuning_keep_to_the_ground() {
    let launching = |stage: Stage| stage.tune(|t| t.ground.launch = true);
    let stairs = Stage::floor().stairs(8, 0.2, 0.3);
    for (stage, speed) in [(ramp(true), 18.0), (launching(ramp(true)), 4.0), (launching(stairs), 12.0)] {
        for rate in RATES {
            assert!(
                running(stage.clone().hz(rate), speed).seconds(4.0).always_grounded(),
                "{rate} Hz, {speed} m/s"
            );
        }
    }
}

/// With no friction it is a sledge: its speed across the slope stays, and it gains g sin θ downhill.
#[test]
fn a_slide_across_a_slope_curves_downhill() {
    for rate in RATES {
        let mut scene = Stage::empty()
            .slope(10.0)
            .hz(rate)
            .tune(|t| {
                t.slide.enabled = true;
                t.slide.curve_scale = 1.0;
                t.slide.slope_scale = 1.0;
                t.slide.friction = 0.0;
                t.slide.boost = 0.0;
            })
            .spawn([0.0, 0.01, 0.0]);
        scene.hold(Vec3::Z).seconds(1.0).hold(Vec3::ZERO).press(Button::Crouch);
        let start = scene.position();
        let way = scene.seconds(1.0).position() - start;
        let downhill = 0.5 * GRAVITY * 10.0f32.to_radians().sin();
        assert_near!(way.truncate().length(), downhill, 0.03 * downhill, "{rate} Hz");
        assert_near!(way.z, 5.0, 0.1, "{rate} Hz");
    }
}

/// Half of the energy of a 5 m fall is 100 m²/s², on top of 25.
#[test]
fn a_landing_into_a_slide_turns_the_fall_into_speed() {
    for rate in RATES {
        let mut scene = Stage::floor()
            .hz(rate)
            .tune(|t| {
                t.slide.enabled = true;
                t.slide.landing_share = 0.5;
                t.slide.friction = 0.0;
                t.slide.boost = 0.0;
            })
            .spawn([0.0, 5.0, 0.0]);
        scene.hero.set_velocity(Vec3::X * 5.0);
        scene.hold(Vec3::X).press(Button::Crouch).until_mode(Mode::Slide);
        assert_near!(scene.velocity().x, 125.0f32.sqrt(), 0.2, "{rate} Hz");
    }
}

fn beside_a_wall(rate: u32) -> Stage {
    let wall = Stage::floor().tagged([-9.0, 0.0, 0.5], [200.0, 20.0, 1.0], Tags::WALL_RUN);
    wall.tune(|t| t.wall_run.enabled = true).hz(rate)
}

/// Full gravity slows the rise to 2.5 m/s, and 0.15 of it does the rest.
#[test]
fn a_wall_run_can_keep_the_rise_of_a_jump() {
    let last_part = 2.5 * 2.5 / (2.0 * GRAVITY);
    for rate in RATES {
        let mut scene = running(beside_a_wall(rate).tune(|t| t.wall_run.keep_rise = true), 10.0);
        scene.press(Button::Jump).until_mode(Mode::WallRun).through(Mode::WallRun);
        assert_near!(scene.peak(), 1.2 - last_part + last_part / 0.15, 0.02, "{rate} Hz");
    }
}

/// From 12 m/s down to 3 at 20 m/s² is 3.375 m.
#[test]
fn pulling_back_brakes_a_wall_run() {
    for rate in RATES {
        let mut scene = running(beside_a_wall(rate).tune(|t| t.wall_run.brake = 20.0), 12.0);
        scene.press(Button::Jump).until_mode(Mode::WallRun).forget().hold(Vec3::NEG_X).through(Mode::WallRun);
        let length: f32 = scene.frames_in(Mode::WallRun).map(|frame| frame.moved.x).sum();
        assert_near!(length, 3.375, 0.02 * 3.375, "{rate} Hz");
    }
}
