//! Moving a character from outside, with its velocity and its move kept.

use approx::assert_abs_diff_eq;
use glam::Vec3;
use surefoot::Mode;
use surefoot_tests::{Scene, Stage};

fn nudge(scene: &mut Scene, offset: Vec3) -> Vec3 {
    scene.hero.nudge(&scene.profile, offset, &scene.level)
}

#[test]
fn a_wall_stops_a_nudge_of_any_length_and_takes_none_of_the_speed() {
    for height in [0.0, 5.0] {
        for length in [3.0, 100.0, 1e30] {
            let thin_wall = Stage::floor().solid([2.0, 0.0, -90.0], [2.01, 20.0, 90.0]);
            let mut scene = thin_wall.spawn([0.0, height, 0.0]);
            scene.hold(Vec3::new(0.6, 0.0, 0.8)).ticks(6);
            let before = scene.hero;
            let moved = nudge(&mut scene, Vec3::X * length);
            assert_abs_diff_eq!(scene.position().x, 1.6, epsilon = 1e-3);
            assert_abs_diff_eq!(moved.distance(scene.position() - before.position()), 0.0, epsilon = 1e-5);
            assert_eq!((scene.velocity(), scene.hero.mode()), (before.velocity(), before.mode()));
        }
    }
}

#[test]
fn a_level_nudge_follows_slopes_and_steps() {
    for way in [1.0, -1.0] {
        let mut scene = Stage::empty().slope(30.0).spawn([0.0, 0.08, 0.0]);
        let moved = nudge(scene.ticks(5), Vec3::X * way);
        assert_abs_diff_eq!(moved.x, way, epsilon = 1e-3);
        assert_abs_diff_eq!(moved.y, way * 30f32.to_radians().tan(), epsilon = 1e-3);
        assert!(scene.hero.is_grounded());
    }
    let mut scene = Stage::floor().stairs(3, 0.2, 0.5).start();
    assert_abs_diff_eq!(nudge(&mut scene, Vec3::X * 4.0).y, 0.6, epsilon = 1e-3);
}

#[test]
fn a_nudge_upward_or_off_an_edge_is_followed_by_a_fall() {
    let plinth = Stage::floor().solid([-1.0, 0.0, -1.0], [1.0, 3.0, 1.0]);
    for (offset, fall) in [(Vec3::Y * 2.0, 2.0), (Vec3::X * 3.0, 3.0)] {
        let mut scene = plinth.clone().spawn([0.0, 3.0, 0.0]);
        nudge(scene.ticks(1), offset);
        let top = scene.position().y;
        assert_eq!(scene.forget().seconds(1.0).modes(), [Mode::Fall, Mode::Idle]);
        // Rolling off the edge costs a little height before the fall begins.
        assert_abs_diff_eq!(top - scene.position().y, fall, epsilon = 0.15);
    }
}

#[test]
fn a_nudge_that_is_not_finite_or_leaves_the_locked_plane_does_nothing() {
    let mut scene = Stage::floor().start();
    scene.ticks(1).hero.lock_to_plane(Vec3::Z);
    for offset in [Vec3::NAN, Vec3::INFINITY, Vec3::Z, Vec3::NEG_Y] {
        assert_eq!((nudge(&mut scene, offset), scene.position()), (Vec3::ZERO, Vec3::ZERO));
    }
}

#[test]
fn a_kerb_does_not_launch_a_nudge_that_also_rises() {
    let kerb = Stage::floor().solid([1.0, 0.0, -9.0], [9.0, 0.2, 9.0]);
    for offset in [[1.5, 0.2, 0.0], [4.0, 0.2, 0.0], [4.0, 0.1, 0.0], [4.0, 0.7, 0.0]].map(Vec3::from) {
        let moved = nudge(kerb.clone().start().ticks(1), offset);
        assert_abs_diff_eq!(moved.x, offset.x, epsilon = 0.1);
        assert_abs_diff_eq!(moved.y, offset.y.max(0.2), epsilon = 0.01);
    }
    let from_the_air = nudge(&mut kerb.spawn([0.0, 0.1, 0.0]), Vec3::X * 4.0);
    assert!(from_the_air.y < 0.11, "{from_the_air}");
}

#[test]
fn a_nudge_that_rises_enough_gets_over_a_wall() {
    let wall = Stage::floor().solid([1.0, 0.0, -9.0], [1.2, 1.0, 9.0]);
    let offset = Vec3::new(3.0, 1.5, 0.0);
    assert_abs_diff_eq!(nudge(wall.start().ticks(1), offset).distance(offset), 0.0, epsilon = 0.01);
}
