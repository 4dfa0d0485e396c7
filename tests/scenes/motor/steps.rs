use glam::Vec3;
use surefoot::moves::EventKind;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, assert_near, heading};

use super::super::Stage;

fn kerb(height: f32) -> Stage {
    Stage::floor().solid([1.0, 0.0, -200.0], [200.0, height, 200.0])
}

#[test]
fn the_step_limit_holds_within_two_centimetres() {
    for rate in [30, 60, 240] {
        for (limit, radius) in [(0.35, 0.4), (0.1, 0.4), (0.6, 0.3), (0.3, 0.85)] {
            for (speed, degrees) in [(0.5, 0.0), (5.0, 0.0), (20.0, 0.0), (5.0, 60.0), (2.0, 80.0)] {
                for (height, reached) in [(limit - 0.02, limit - 0.02), (limit + 0.02, 0.0)] {
                    let stage = kerb(height).tune(|t| {
                        (t.body.step_height, t.body.radius, t.ground.speed) = (limit, radius, speed)
                    });
                    let mut scene = stage.hz(rate).start();
                    scene.hold(heading(degrees)).seconds(5.0);
                    assert_near!(
                        scene.peak(),
                        reached,
                        0.004,
                        "{height} of {limit} m, {speed} m/s, {degrees}°, {rate} Hz"
                    );
                    assert!(
                        scene.always_grounded(),
                        "{height} of {limit} m, {speed} m/s, {degrees}°, {rate} Hz"
                    );
                }
            }
        }
    }
}

#[test]
fn a_step_needs_no_run_up() {
    for rate in RATES {
        for speed in [0.5, 0.2] {
            let mut scene =
                kerb(0.3).tune(|t| t.ground.speed = speed).hz(rate).spawn([1.0 - 0.15f32.sqrt(), 0.0, 0.0]);
            assert_near!(scene.hold(Vec3::X).seconds(3.0).position().y, 0.3, 0.002, "{rate} Hz");
        }
    }
}

#[test]
fn a_bevelled_kerb_is_climbed_at_a_slow_walk() {
    for rate in RATES {
        for (bevel, height, reached) in
            [(60.0f32, 0.3, 0.3), (50.0, 0.33, 0.33), (80.0, 0.3, 0.3), (60.0, 0.37, 0.0)]
        {
            let outline =
                [(0.5, 0.0), (9.0, 0.0), (9.0, height), (0.5 + height / bevel.to_radians().tan(), height)];
            let mut scene = Stage::floor()
                .prism(&outline, (-9.0, 9.0), Tags::NONE)
                .tune(|t| t.ground.speed = 0.5)
                .hz(rate)
                .start();
            assert_near!(
                scene.hold(Vec3::X).seconds(3.0).position().y,
                reached,
                0.003,
                "{bevel}° at {rate} Hz"
            );
            assert!(scene.always_grounded(), "{bevel}° at {rate} Hz");
        }
    }
}

#[test]
fn stairs_keep_the_horizontal_speed_both_ways() {
    for rate in [30, 60, 240] {
        for (rise, tread) in [(0.18, 0.28), (0.25, 0.25), (0.3, 0.5), (0.33, 0.3), (0.1, 0.15)] {
            for (speed, degrees) in [(2.0, 0.0), (6.0, 0.0), (20.0, 0.0), (5.0, 35.0)] {
                let case = format!("{rise} by {tread} m, {speed} m/s, {degrees}°, {rate} Hz");
                let stage = Stage::floor()
                    .stairs(20, rise, tread)
                    .tune(|t| (t.ground.speed, t.ground.acceleration) = (speed, 1e4));
                let (mut scene, top) = (stage.hz(rate).start(), 1.0 + 20.0 * tread);
                for way in [1.0, -1.0] {
                    scene
                        .hold(heading(degrees) * way)
                        .ticks(2)
                        .forget()
                        .until(|hero| !(0.0..top).contains(&hero.position().x));
                    let mean = scene.log.iter().map(|frame| frame.moved.with_y(0.0).length()).sum::<f32>()
                        / scene.log.len() as f32;
                    assert!(
                        (0.95..1.005).contains(&(mean * rate as f32 / speed)),
                        "{case}: {}",
                        mean * rate as f32 / speed
                    );
                    assert!(scene.always_grounded(), "{case}, way {way}");
                    assert_near!(scene.deepest(), 0.0, 0.003, "{case}");
                }
            }
        }
    }
}

#[test]
fn a_kerb_that_runs_up_a_slope_adds_no_speed() {
    let rise = 20f32.to_radians().tan();
    let kerb =
        [(-50.0, -50.0 * rise), (50.0, 50.0 * rise), (50.0, 50.0 * rise + 0.5), (-50.0, 0.5 - 50.0 * rise)];
    for degrees in [30.0, 150.0] {
        let mut scene =
            Stage::empty().slope(20.0).prism(&kerb, (1.0, 3.0), Tags::NONE).spawn([0.0, 0.03, 0.0]);
        scene.hold(heading(degrees)).seconds(4.0);
        assert!(scene.most(|frame| frame.moved.with_y(0.0).length()) * 60.0 <= 5.05);
        assert_near!(scene.position().z, 0.6, 0.01);
        assert!(scene.position().x.abs() > 14.0);
    }
}

#[test]
fn a_step_under_a_ceiling_is_taken_only_if_the_body_fits() {
    for (ceiling, reached) in [(2.02, 0.2), (1.95, 0.0)] {
        let mut scene = kerb(0.2).solid([-9.0, ceiling, -9.0], [9.0, 3.0, 9.0]).start();
        scene.hold(Vec3::X).seconds(1.0);
        assert_eq!(scene.position().x > 2.0, reached > 0.0);
        assert!(scene.deepest() < 0.003 && scene.always_grounded());
    }
}

#[test]
fn steps_are_reported_with_their_height() {
    let mut scene = Stage::floor().solid([1.0, 0.0, -9.0], [4.0, 0.25, 9.0]).start();
    scene.hold(Vec3::X).seconds(2.0);
    let [EventKind::Stepped { height: up, .. }, EventKind::Stepped { height: down, .. }] =
        scene.events("stepped")[..]
    else {
        panic!("{:?}", scene.events("stepped"));
    };
    assert_near!(up, 0.25, 0.003);
    assert_near!(down, -0.25, 0.003);
    assert_near!(scene.most(|frame| (frame.moved.y - frame.report.outcome.step_rise).abs()), 0.0, 0.01);
}

#[test]
fn a_body_falls_from_a_cliff_without_hanging_under_its_edge() {
    let mut scene = kerb(3.0).tune(|t| t.ground.speed = 0.5).spawn([1.5, 3.0, 0.0]);
    scene.hold(Vec3::NEG_X).until_mode(Mode::Fall);
    assert!(scene.position().y > 3.0 - 0.13);
}

#[test]
fn a_jump_mounts_a_ledge_only_as_high_as_itself() {
    for rate in [30, 60, 240] {
        for (height, reached) in [(1.17, 1.17), (1.25, 0.0), (1.5, 0.0)] {
            for start in [0.6, 0.0, -1.0] {
                let mut scene = kerb(height).hz(rate).spawn([start, 0.0, 0.0]);
                scene.hold(Vec3::X).press(Button::Jump).until(|hero| hero.is_grounded()).seconds(1.5);
                if start > -1.0 || reached == 0.0 {
                    assert_near!(scene.position().y, reached, 0.003, "{height} m from {start} at {rate} Hz");
                }
            }
        }
    }
}

#[test]
fn a_body_wedged_between_an_edge_behind_and_a_wall_ahead_is_still() {
    // The gap narrows along z, so sliding along the wall leads back into the edge.
    for gap in [0.6, 0.64, 0.68, 0.98, 1.0, 1.02] {
        let wall = [Vec3::new(gap - 0.5, -1.0, 1.0), Vec3::new(gap + 0.5, -1.0, -1.0)];
        let stage = Stage::empty().solid([-5.0, -1.0, -5.0], [0.0, 0.0, 5.0]).fence(&wall, 4.0, Tags::NONE);
        for degrees in [27.0, 28.0, 29.0] {
            let mut scene = stage.clone().spawn([-0.3, 0.0, 0.1]);
            scene.hold(heading(degrees)).seconds(0.5).forget().seconds(1.0);
            let turns = scene.log.windows(2).filter(|pair| pair[0].moved.dot(pair[1].moved) < -1e-6);
            assert!(turns.count() <= 1, "{gap} m at {degrees}°");
        }
    }
}
