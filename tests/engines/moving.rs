//! Whole characters in a world that moves. They play on the `Stage` of whichever engine includes them.

use glam::Vec3;
use surefoot::Button;
use surefoot::motor::Warnings;
use surefoot::world::{Material, Tags};
use surefoot_tests::assert_near;

use super::Stage;

#[test]
fn a_jump_in_a_train_of_separate_colliders_lands_where_it_began() {
    let speed = Vec3::X * 30.0;
    let train = Stage::empty()
        .conveyor([6.0, 0.2, 3.0], [0.0, -0.1, 0.0], speed, 0.0)
        .conveyor([0.05, 4.0, 3.0], [-0.525, 2.0, 0.0], speed, 0.0)
        .conveyor([0.05, 4.0, 3.0], [3.025, 2.0, 0.0], speed, 0.0);
    let mut scene = train.hz(30).start();
    scene.seconds(0.2).press(Button::Jump).seconds(1.0);
    assert_near!(scene.peak(), 1.2, 0.01);
    assert_near!(scene.position().x, 30.0 * scene.time(), 0.005);
    // It then walks into the rear wall, which neither passes through it nor throws it.
    scene.hold(Vec3::NEG_X).seconds(0.5);
    assert_near!(scene.position().x - 30.0 * scene.time(), -0.1, 0.005);
    assert!(scene.log.iter().all(|frame| frame.report.warnings().is_empty()));
}

#[test]
fn a_thin_wall_at_100_metres_a_second_pushes_and_never_passes() {
    for start in [-5.0, -6.1, -7.3] {
        let wall = Stage::floor().conveyor([0.02, 3.0, 6.0], [start, 1.5, 0.0], Vec3::X * 100.0, 0.0);
        let mut scene = wall.hz(30).start();
        assert_near!(scene.seconds(0.5).position().x, start + 50.0 + 0.01 + 0.4, 0.005, "from {start}");
    }
}

#[test]
fn a_press_crushes_once_and_leaves_the_body_on_the_floor() {
    let mut scene = Stage::floor().conveyor([4.0, 0.5, 4.0], [0.0, 2.5, 0.0], Vec3::Y * -3.0, 0.0).start();
    assert!(scene.seconds(0.5).last().report.warnings().contains(Warnings::CRUSHED));
    assert_eq!(scene.seconds(0.7).events("crushed").len(), 1);
    assert_near!(scene.most(|frame| frame.position.length()), 0.0, 0.005);
}

#[test]
fn ice_of_a_tenth_of_the_grip_takes_ten_times_as_far_to_stop_on() {
    let mut scene = Stage::floor().of(Material::PLAIN.with_grip(0.1).with_id(7)).start();
    let start = scene.hold(Vec3::X).seconds(1.3).position().x;
    // From 5 m/s, at a tenth of 40 m/s².
    assert_near!(scene.hold(Vec3::ZERO).seconds(1.3).position().x - start, 25.0 / 8.0, 0.005);
    assert_eq!(scene.last().report.material.map(|material| material.id), Some(7));
}

#[test]
fn a_belt_carries_and_a_jump_keeps_its_speed() {
    let mut scene = Stage::floor().of(Material::PLAIN.with_velocity(Vec3::X * 2.0)).start();
    let start = scene.ticks(1).position().x;
    scene.seconds(0.5).press(Button::Jump).seconds(0.5);
    assert!(!scene.hero.is_grounded());
    assert_near!(scene.position().x - start, 2.0, 0.005);
}

#[test]
fn a_current_takes_a_swimmer_along() {
    let river = Stage::floor().tagged([-20.0, 0.0, -20.0], [20.0, 3.0, 20.0], Tags::WATER);
    let mut scene = river.of(Material::PLAIN.with_velocity(Vec3::Z * 2.0)).start();
    assert_near!(scene.seconds(2.0).velocity().z, 2.0, 0.01);
}
