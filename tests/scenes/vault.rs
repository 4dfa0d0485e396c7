//! Vaults, and mantles that keep their speed.

use glam::Vec3;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, Scene, Stage, assert_near, heading};

fn obstacle(height: f32, depth: f32) -> Stage {
    Stage::floor().solid([10.0, 0.0, -90.0], [10.0 + depth, height, 90.0])
}

fn run(stage: Stage, speed: f32, way: Vec3) -> Scene {
    let mut scene = stage.tune(|t| (t.vault.enabled, t.ground.speed) = (true, speed)).start();
    scene.hero.set_velocity(way * speed);
    scene.hold(way).seconds(20.0 / speed + 0.5);
    scene
}

fn slowest(scene: &Scene, way: Vec3) -> f32 {
    scene.least(|frame| frame.moved.dot(way)) / scene.tick().seconds()
}

#[test]
fn a_vault_goes_over_or_onto_an_obstacle_at_full_speed() {
    for rate in RATES {
        for speed in [3.0, 8.0, 20.0] {
            for (height, depth) in [(0.5, 0.05), (1.0, 1.0), (1.2, 0.3), (1.2, 90.0)] {
                for way in [Vec3::X, heading(40.0)] {
                    let scene = run(obstacle(height, depth).hz(rate), speed, way);
                    let case = format!("{rate} Hz, {speed} m/s, {height} by {depth} m: {:?}", scene.modes());
                    assert!(scene.modes().contains(&Mode::Vault), "{case}");
                    assert!(slowest(&scene, way) > 0.9 * speed, "{} m/s in {case}", slowest(&scene, way));
                    assert_near!(scene.position().y, if depth > 9.0 { height } else { 0.0 }, 0.002, "{case}");
                    assert!(scene.peak() < height + 0.02 && scene.deepest() < 0.005, "{case}");
                }
            }
        }
    }
}

#[test]
fn what_is_too_high_roofed_untagged_or_a_mere_step_is_not_vaulted() {
    for stage in [
        obstacle(1.25, 1.0),
        obstacle(1.0, 1.0).solid([10.0, 2.4, -90.0], [11.0, 9.0, 90.0]),
        obstacle(1.0, 1.0).tune(|t| t.vault.any_surface = false),
        obstacle(0.3, 1.0),
        Stage::floor().stairs(20, 0.25, 0.3),
    ] {
        for speed in [5.0, 20.0] {
            assert!(!run(stage.clone(), speed, Vec3::X).modes().contains(&Mode::Vault), "{stage:?}");
        }
    }
}

#[test]
fn a_vault_takes_the_same_time_and_way_at_any_rate() {
    for rate in RATES {
        let scene = run(obstacle(1.0, 0.2).hz(rate), 8.0, Vec3::X);
        assert_near!(scene.position().x, 8.0 * scene.time(), 0.02 * 8.0 * 0.3, "{rate} Hz");
        assert_near!(scene.peak(), 1.0, 0.02, "{rate} Hz");
    }
}

#[test]
fn a_row_of_hurdles_is_taken_in_stride() {
    let hurdle = |stage: Stage, index: u8| {
        let x = 6.0 + 3.0 * f32::from(index);
        stage.solid([x, 0.0, -9.0], [x + 0.1, 1.0, 9.0])
    };
    for rate in RATES {
        let scene = run((0..4).fold(Stage::floor(), hurdle).hz(rate), 10.0, Vec3::X);
        assert!(slowest(&scene, Vec3::X) > 9.0, "{rate} Hz: {:?}", scene.modes());
    }
}

#[test]
fn a_runner_who_stands_against_an_obstacle_can_still_vault_it() {
    for rate in RATES {
        let mut scene = obstacle(1.0, 90.0).tune(|t| t.vault.enabled = true).hz(rate).spawn([9.59, 0.0, 0.0]);
        scene.hold(Vec3::X).seconds(1.0);
        assert_near!(scene.position().y, 1.0, 0.002, "{rate} Hz: {:?}", scene.modes());
    }
}

#[test]
fn a_mantle_hands_back_the_speed_that_it_began_with() {
    for rate in RATES {
        let block = Stage::floor().tagged([6.0, 0.0, -9.0], [90.0, 2.0, 9.0], Tags::LEDGE);
        let mut scene = block.tune(|t| (t.ground.speed, t.ledge.keep_speed) = (20.0, 1.0)).hz(rate).start();
        scene.hero.set_velocity(Vec3::X * 20.0);
        scene.hold(Vec3::X).press(Button::Jump).until_mode(Mode::Mantle).through(Mode::Mantle);
        assert_near!(scene.velocity().x, 20.0, 0.01, "{rate} Hz");
    }
}

#[test]
fn a_vault_from_a_standstill_takes_its_time_to_rise() {
    let mut scene = obstacle(1.2, 90.0).tune(|t| t.vault.enabled = true).spawn([9.55, 0.0, 0.0]);
    // Slowing evenly, a rise of 1.2 m in 0.18 s begins at 13.3 m/s.
    assert!(scene.hold(Vec3::X).seconds(1.0).most(|frame| frame.moved.y) * 60.0 < 13.5);
}

#[test]
fn a_vault_over_a_moving_obstacle_keeps_its_velocity_in_the_world() {
    for velocity in [Vec3::X * -6.0, Vec3::X * 4.0, Vec3::Z * 4.0] {
        let stage = Stage::floor().conveyor([0.3, 1.0, 90.0], [10.0, 0.5, 0.0], velocity, 0.0);
        let scene = run(stage, 12.0, Vec3::X);
        let strays =
            scene.frames_in(Mode::Vault).map(|frame| frame.velocity.with_y(0.0).distance(Vec3::X * 12.0));
        assert_near!(strays.reduce(f32::max).unwrap(), 0.0, 0.1, "at {velocity}");
    }
}
