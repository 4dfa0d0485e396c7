use glam::Vec3;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, assert_near, heading, quad};

use super::super::Stage;

/// The height of the feet of a capsule that rests on a slope through the origin.
fn resting(x: f32, degrees: f32) -> f32 {
    x * degrees.to_radians().tan() + 0.4 * (1.0 / degrees.to_radians().cos() - 1.0)
}

#[test]
fn flush_tiles_are_as_smooth_as_one_floor() {
    let tile = |stage: Stage, i: i32| {
        let (x, z) = ((i % 20) as f32 - 1.0, (i / 20) as f32 - 1.0);
        stage.solid([x, -1.0, z], [x + 1.0, 0.0, z + 1.0])
    };
    for degrees in [0.0, 13.0, 45.0] {
        let mut scene = (0..400).fold(Stage::empty(), tile).start();
        scene.hold(heading(degrees)).seconds(0.3).forget().seconds(3.0);
        assert_near!(scene.most(|frame| frame.position.y.abs()), 0.0, 1e-3);
        assert_near!(scene.most(|frame| (frame.moved.length() * 60.0 - 5.0).abs()), 0.0, 0.05);
    }
}

#[test]
fn a_huge_floor_holds_the_feet_exactly() {
    let floor =
        quad([[-500.0, 0.0, -500.0], [500.0, 0.0, -500.0], [500.0, 0.0, 500.0], [-500.0, 0.0, 500.0]]);
    let mut scene =
        Stage::empty().mesh(floor, Tags::NONE).tune(|t| t.ground.speed = 20.0).spawn([-300.0, 0.0, -299.0]);
    scene.hold(heading(44.8)).seconds(40.0);
    assert_near!(scene.most(|frame| frame.position.y.abs()), 0.0, 0.002);
    assert!(scene.always_grounded() && scene.position().x > 260.0);
}

#[test]
fn a_slope_keeps_the_heading_and_the_speed_along_the_ground() {
    for (slope, degrees) in [(30.0, 45.0), (30.0, 120.0), (44.0, 20.0), (45.0, 180.0), (10.0, 90.0)] {
        let mut scene = Stage::empty().slope(slope).spawn([0.0, resting(0.0, slope), 0.0]);
        scene.hold(heading(degrees)).seconds(0.5).forget().seconds(3.0);
        assert_near!(scene.position().z.atan2(scene.position().x).to_degrees().abs(), degrees, 0.1);
        assert_near!(scene.most(|frame| (frame.moved.length() * 60.0 - 5.0).abs()), 0.0, 0.01);
        assert!(scene.always_grounded());
    }
}

#[test]
fn a_steep_face_launches_nothing() {
    for rate in RATES {
        for (slope, degrees) in [(60.0, 0.0), (46.0, 0.0), (50.0, 40.0), (80.0, 70.0)] {
            let mut scene =
                Stage::floor().slope(slope).tune(|t| t.ground.speed = 10.0).hz(rate).spawn([-5.0, 0.0, 0.0]);
            scene.hold(heading(degrees)).seconds(3.0);
            assert!(
                scene.peak() <= 0.02 && scene.always_grounded(),
                "{slope}° at {rate} Hz: {}",
                scene.peak()
            );
        }
    }
}

#[test]
fn jumps_do_not_climb_a_steep_face() {
    let mut scene = Stage::floor().slope(50.0).spawn([-2.0, 0.0, 0.0]);
    for _ in 0..10 {
        scene.hold(Vec3::X).ticks(1).press(Button::Jump).seconds(0.6);
    }
    assert_near!(scene.peak(), 1.2, 0.01);
}

#[test]
fn a_body_slides_down_a_steep_face_as_gravity_says() {
    for stick in [Vec3::ZERO, Vec3::X] {
        let mut scene = Stage::empty().slope(60.0).spawn([0.0, resting(0.0, 60.0), 0.0]);
        let start = scene.position();
        scene.hold(stick).seconds(1.0);
        assert_near!(scene.position().distance(start), 0.5 * 20.0 * 60f32.to_radians().sin(), 0.3, "{stick}");
    }
}

#[test]
fn a_wedge_of_steep_faces_holds_a_body_that_can_then_jump() {
    for (left, right, x) in [(60.0, 60.0, 0.0), (60.0, 60.0, 0.7), (50.0, 75.0, -0.4), (85.0, 85.0, 0.0)] {
        let mut scene = Stage::empty().slope(-left).slope(right).spawn([x, 8.0, 0.0]);
        scene.seconds(3.0).forget().seconds(1.0);
        assert!(
            scene.always_grounded() && scene.most(|frame| frame.moved.length()) < 1e-4,
            "{left}° and {right}°"
        );
        let rest = scene.position().y;
        assert!(scene.hold(Vec3::Z).seconds(1.0).always_grounded() && scene.position().z > 4.0);
        assert_near!(
            scene.hold(Vec3::ZERO).seconds(0.5).press(Button::Jump).seconds(0.5).peak(),
            rest + 1.2,
            0.01
        );
    }
}

#[test]
fn a_body_does_not_creep_down_a_walkable_slope() {
    for slope in [5.0, 30.0, 44.9] {
        let mut scene = Stage::empty().slope(slope).spawn([3.0, resting(3.0, slope), 0.0]);
        let start = scene.position();
        assert_near!(scene.seconds(10.0).position().distance(start), 0.0, 1e-3);
        assert_eq!(scene.modes(), [Mode::Idle]);
    }
}

#[test]
fn a_runner_stays_on_the_ground_over_a_hill() {
    for (speed, rate) in [(5.0, 60), (20.0, 30), (20.0, 240), (60.0, 60)] {
        let hill = [(2.0, 0.0), (12.0, 0.0), (7.0, 4.0)];
        let mut scene = Stage::floor()
            .prism(&hill, (-9.0, 9.0), Tags::NONE)
            .tune(|t| t.ground.speed = speed)
            .hz(rate)
            .start();
        scene.hold(Vec3::X).until(|hero| hero.position().x > 14.0);
        assert!(scene.always_grounded() && scene.events("stepped").is_empty(), "{speed} m/s at {rate} Hz");
    }
}

#[test]
fn a_body_walks_round_a_small_planet() {
    let point = |ring: u32, sector: u32| {
        let (down, round) = (ring as f32 * 3f32.to_radians(), sector as f32 * 3.0);
        (heading(round) * down.sin() + Vec3::Y * down.cos()) * 10.0
    };
    let globe = (0..60).flat_map(|r| {
        (0..120).flat_map(move |s| quad([point(r, s), point(r + 1, s), point(r + 1, s + 1), point(r, s + 1)]))
    });
    let mut scene = Stage::empty().mesh(globe, Tags::NONE).spawn([0.0, 10.0, 0.0]);
    for _ in 0..(std::f32::consts::TAU * 10.0 / 5.0 * 60.0) as u32 {
        scene.hero.set_up(scene.position());
        let ahead = scene.hero.facing();
        scene.hold(ahead).ticks(1);
    }
    assert!(scene.always_grounded() && scene.least(|frame| frame.position.y) < -9.9);
    assert_near!(scene.position().distance(Vec3::Y * 10.0), 0.0, 1.0);
}
