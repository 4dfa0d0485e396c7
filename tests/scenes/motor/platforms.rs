use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use surefoot::Button;
use surefoot::math::Pose;
use surefoot::motor::Warnings;
use surefoot::world::Movement;
use surefoot_tests::{assert_near, heading};

use super::super::Stage;

fn deck(velocity: Vec3, spin: f32) -> Stage {
    Stage::empty().conveyor([40.0, 0.2, 40.0], [0.0, -0.1, 0.0], velocity, spin)
}

#[test]
fn a_turntable_keeps_the_radius_and_turns_the_facing() {
    for rate in [30, 60, 240] {
        let mut scene = deck(Vec3::ZERO, 1.0).hz(rate).spawn([3.0, 0.0, 0.0]);
        scene.seconds(60.0);
        assert_near!(scene.most(|frame| (frame.position.length() - 3.0).abs()), 0.0, 0.01);
        assert_near!(scene.position().distance(heading(-60f32.to_degrees()) * 3.0), 0.0, 0.01);
        assert_near!(scene.hero.facing().distance(scene.position() / 3.0), 0.0, 0.01);
    }
}

#[test]
fn a_lift_carries_the_feet_exactly() {
    for (reach, pace) in [(2.0, FRAC_PI_2), (5.0, 4.0)] {
        let lift = move |time: f32| {
            Movement::at(Pose::at(Vec3::Y * (reach * (pace * time).sin() - 0.1)))
                .moving(Vec3::Y * reach * pace * (pace * time).cos())
        };
        let mut scene = Stage::empty().platform([8.0, 0.2, 8.0], lift).start();
        for tick in 0..600 {
            scene.hold(heading(tick as f32 * 4.0)).ticks(1);
            assert_near!(scene.position().y, reach * (pace * scene.time()).sin(), 0.002);
        }
        assert!(scene.always_grounded());
    }
}

#[test]
fn a_still_platform_is_the_same_as_a_floor() {
    let [moving, fixed] = [deck(Vec3::ZERO, 0.0), Stage::floor()].map(|stage| {
        let mut scene = stage.start();
        scene
            .hold(heading(20.0))
            .seconds(1.0)
            .press(Button::Jump)
            .seconds(1.0)
            .hold(heading(200.0))
            .seconds(2.0);
        scene.log
    });
    assert!(moving.iter().zip(&fixed).all(|(a, b)| a.position.distance(b.position) < 1e-3));
}

#[test]
fn an_advancing_wall_pushes_an_idle_body() {
    for (speed, rate) in [(1.0, 60), (1.0, 240), (8.0, 30)] {
        let mut scene =
            Stage::floor().conveyor([0.2, 3.0, 6.0], [-0.5, 1.5, 0.0], Vec3::X * speed, 0.0).hz(rate).start();
        assert_near!(scene.seconds(2.0).position().x, 2.0 * speed, 0.05);
        assert_eq!(scene.velocity(), Vec3::ZERO);
    }
}

#[test]
fn a_platform_does_not_carry_a_body_through_a_wall() {
    let mut scene = deck(Vec3::X * 3.0, 0.0).solid([2.0, 0.05, -9.0], [2.1, 3.0, 9.0]).start();
    assert_near!(scene.seconds(4.0).most(|frame| frame.position.x), 1.6, 0.003);
}

#[test]
fn a_body_squeezed_against_a_wall_reports_a_crush_and_stays_this_side() {
    let mut scene =
        Stage::floor().wall_at_x(1.0).conveyor([4.0, 3.0, 6.0], [-2.5, 1.5, 0.0], Vec3::X, 0.0).start();
    assert!(scene.seconds(0.6).log.iter().all(|frame| frame.report.warnings().is_empty()));
    assert!(scene.seconds(0.4).last().report.warnings().contains(Warnings::CRUSHED));
    assert!(scene.seconds(1.0).most(|frame| frame.position.x) < 0.63);
}

#[test]
fn a_jump_inherits_the_platforms_velocity() {
    let mut scene = deck(Vec3::new(4.0, 2.0, 0.0), 0.0).start();
    scene.seconds(1.0).press(Button::Jump).ticks(1);
    assert_near!(scene.velocity().y, 48f32.sqrt() + 2.0 - 20.0 / 60.0, 1e-3);
    scene.until(|hero| hero.is_grounded()).seconds(1.0);
    assert_near!(scene.position().x, 4.0 * scene.time(), 0.01);
    assert_near!(scene.position().y, 2.0 * scene.time(), 0.002);
    assert_near!(scene.velocity().distance(Vec3::new(4.0, 2.0, 0.0)), 0.0, 1e-3);
}

#[test]
fn a_rising_platform_picks_up_a_body_from_the_floor() {
    let mut scene = Stage::floor().conveyor([4.0, 0.2, 4.0], [0.0, -0.6, 0.0], Vec3::Y, 0.0).start();
    assert_near!(scene.seconds(2.0).position().y, 1.5, 0.002);
}

#[test]
fn a_sinking_platform_sets_a_body_down_on_the_floor() {
    let mut scene =
        Stage::floor().conveyor([4.0, 0.2, 4.0], [0.0, 0.9, 0.0], Vec3::NEG_Y, 0.0).spawn([0.0, 1.0, 0.0]);
    assert_near!(scene.seconds(2.0).least(|frame| frame.position.y), 0.0, 0.002);
    assert!(scene.always_grounded() && scene.velocity() == Vec3::ZERO);
}
