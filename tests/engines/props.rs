//! Characters among rigid bodies. They play in the `Playing` of whichever engine includes them.

use glam::Vec3;
use surefoot::world::Material;
use surefoot_tests::assert_near;

use super::Playing;
use crate::game::{GRAVITY, Game, MASS, Prop, Shape, block, cuboid, floor};

/// It takes no momentum from whoever stands on it.
const ICE: Material = Material::PLAIN.with_grip(0.0);

fn ball(mass: f32, radius: f32, speed: f32) -> Prop {
    Prop::dynamic(Shape::Ball { radius }, mass, [-2.53, 1.05, 0.0]).thrown(Vec3::X * speed)
}

/// 100 kg and 6 m long, with its top at y = 2, on a pivot.
fn see_saw() -> Prop {
    Prop { is_pinned: true, ..Prop::dynamic(cuboid([6.0, 0.2, 1.0]), 100.0, [0.0, 1.9, 0.0]) }
}

const SEE_SAW_INERTIA: f32 = 100.0 * (6.0 * 6.0 + 0.2 * 0.2) / 12.0;

#[test]
fn a_body_and_a_character_on_ice_end_at_the_speed_of_their_centre_of_mass() {
    for (mass, radius, speed) in [(2000.0, 1.0, 5.0), (80.0, 0.5, 12.0), (1.0, 0.15, 20.0)] {
        let mut game = Playing::new(&[floor(ICE)], &[ball(mass, radius, speed)], &[[0.0; 3]], true);
        let shared = speed * mass / (mass + MASS);
        assert_near!(game.ticks(30).character(0).velocity().x, shared, 0.03 * shared, "{mass} kg");
        assert_near!(game.prop(0).velocity.x, shared, 0.03 * shared, "{mass} kg");
        let blows = game.blows();
        assert_eq!(blows.len(), usize::from(shared > 1.0), "{mass} kg");
        blows.iter().for_each(|blow| assert_near!(blow.x, shared, 0.01 * shared, "{mass} kg"));
    }
}

#[test]
fn a_rolling_boulder_shoves_a_character_and_rolls_on() {
    let boulder = Prop::dynamic(Shape::Ball { radius: 1.0 }, 2000.0, [-6.0, 1.0, 0.0]);
    let boulder = Prop { velocity: Vec3::X * 7.0, ..boulder };
    let mut game = Playing::new(&[floor(Material::PLAIN)], &[boulder], &[[0.0; 3]], true);
    (0..90).find(|_| game.ticks(1).prop(0).pose.position.x > -1.7).unwrap();
    let before = game.prop(0).velocity.x;
    // The blow takes 4% of its speed, and the character's feet then drag a little.
    assert_near!(game.ticks(15).prop(0).velocity.x, 0.94 * before, 0.04 * before);
    assert!(game.character(0).position().x > game.prop(0).pose.position.x + 1.39);
    assert_eq!(game.blows().len(), 1);
}

#[test]
fn a_boulder_stops_dead_on_a_character_that_is_not_pushable() {
    let mut game = Playing::new(&[floor(Material::PLAIN)], &[ball(2000.0, 1.0, 5.0)], &[[0.0; 3]], false);
    assert_near!(game.ticks(40).prop(0).velocity.x, 0.0, 0.3);
    // It sinks in a little before the engine stops it, and the character is moved out of it.
    assert_near!(game.character(0).position().x, 0.0, 0.4);
    assert!(game.blows().is_empty());
}

#[test]
fn a_light_ball_hardly_moves_a_character_either_way() {
    for is_pushable in [false, true] {
        let mut game =
            Playing::new(&[floor(Material::PLAIN)], &[ball(1.0, 0.15, 10.0)], &[[0.0; 3]], is_pushable);
        // An engine lets it in by up to a tick's travel before it stops on a kinematic body.
        let most = if is_pushable { 0.03 } else { 10.0 / 60.0 };
        assert_near!(game.ticks(40).character(0).position().x, 0.0, most, "{is_pushable}");
        assert!(game.prop(0).pose.position.x < 0.0);
    }
}

#[test]
fn a_wall_behind_a_character_takes_the_blow() {
    let level = [floor(Material::PLAIN), block([0.7, 0.0, -9.0], [1.7, 3.0, 9.0])];
    let mut game = Playing::new(&level, &[ball(2000.0, 1.0, 5.0)], &[[0.0; 3]], true);
    assert_near!(game.ticks(40).character(0).position().x, 0.3, 0.005);
    assert_near!(game.prop(0).pose.position.x, 0.3 - 1.4, 0.05);
}

#[test]
fn weight_turns_a_see_saw_with_the_inertia_of_both() {
    let mut game = Playing::new(&[], &[see_saw()], &[[2.0, 2.0, 0.0]], true);
    let before = game.ticks(3).prop(0).spin.z;
    let acceleration = MASS * GRAVITY * 2.0 / (SEE_SAW_INERTIA + MASS * 2.0 * 2.0);
    assert_near!(before - game.ticks(15).prop(0).spin.z, acceleration * 0.25, 0.05 * acceleration * 0.25);
    assert!(game.character(0).is_grounded());

    let mut game = Playing::new(&[], &[see_saw()], &[[2.0, 2.0, 0.0]], false);
    assert_near!(game.ticks(18).prop(0).spin.z, 0.0, 0.01);
}

#[test]
fn weight_reaches_a_see_saw_through_a_light_crate() {
    let load = Prop::dynamic(cuboid([0.5; 3]), 1.0, [2.0, 2.25, 0.0]);
    let mut game = Playing::new(&[], &[see_saw(), load], &[[2.0, 2.5, 0.0]], true);
    let before = game.ticks(3).prop(0).spin.z;
    let acceleration = (MASS + 1.0) * GRAVITY * 2.0 / (SEE_SAW_INERTIA + (MASS + 1.0) * 2.0 * 2.0);
    assert_near!(before - game.ticks(15).prop(0).spin.z, acceleration * 0.25, 0.1 * acceleration * 0.25);
}

#[test]
fn two_characters_balance_one_at_twice_the_distance() {
    let feet = [[2.4, 2.0, 0.0], [-0.75, 2.0, 0.0], [-1.65, 2.0, 0.0]];
    let mut game = Playing::new(&[], &[see_saw()], &feet, true);
    // Any one of them alone would turn it at over 1.5 rad/s by now.
    assert_near!(game.ticks(60).prop(0).spin.z, 0.0, 0.1);
}

#[test]
fn a_landing_on_a_see_saw_keeps_the_angular_momentum() {
    let mut game = Playing::new(&[], &[see_saw()], &[[2.0, 3.0, 0.0]], true);
    let mut falling = 0.0;
    for _ in 0..60 {
        if game.ticks(1).character(0).is_grounded() {
            break;
        }
        falling = -game.character(0).velocity().y;
    }
    // It lands within a tick of that speed.
    let spin = MASS * falling * 2.0 / (SEE_SAW_INERTIA + MASS * 2.0 * 2.0);
    assert!(falling > 4.0);
    assert_near!(-game.ticks(1).prop(0).spin.z, 1.05 * spin, 0.07 * spin);
}

#[test]
fn a_light_crate_lies_still_under_a_character_that_lands_off_its_middle() {
    for mass in [1.0, 10.0] {
        let load = Prop::dynamic(cuboid([0.8, 0.5, 0.8]), mass, [0.0, 0.25, 0.0]);
        let mut game = Playing::new(&[floor(Material::PLAIN)], &[load], &[[0.25, 1.5, 0.1]], true);
        let rest = game.ticks(70).prop(0).pose.position;
        assert_near!(rest.distance(Vec3::Y * 0.25), 0.0, 0.02, "{mass} kg");
        let feet = game.character(0).position();
        assert_near!(feet.y, 0.5, 0.02, "{mass} kg");
        for _ in 0..30 {
            assert_near!(game.ticks(1).character(0).position().distance(feet), 0.0, 0.002, "{mass} kg");
        }
    }
}

#[test]
fn a_pushable_character_still_pushes_a_crate() {
    let load = Prop::dynamic(cuboid([1.0; 3]), 10.0, [2.0, 0.5, 0.0]);
    let mut game = Playing::new(&[floor(Material::PLAIN)], &[load], &[[0.0; 3]], true);
    game.hold(0, Vec3::X);
    assert!(game.ticks(60).prop(0).pose.position.x > 3.0);
}

#[test]
fn a_wall_pushes_a_row_as_a_row() {
    let wall = Prop::kinematic([(Vec3::new(-3.0, 1.5, 0.0), cuboid([0.1, 3.0, 6.0]))], Vec3::X * 20.0);
    let feet = [[2.0, 0.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0]];
    let mut game = Playing::new(&[floor(Material::PLAIN)], &[wall], &feet, false);
    let face = game.ticks(30).prop(0).pose.position.x - 2.95;
    for (index, ahead) in [(1, 0.4), (2, 1.2), (0, 2.0)] {
        assert_near!(game.character(index).position().x - face, ahead, 0.01, "number {index}");
    }
}

#[test]
fn a_character_on_anothers_head_rises_with_their_lift() {
    let lift = Prop::kinematic([(Vec3::Y * -0.5, cuboid([4.0, 1.0, 4.0]))], Vec3::Y * 0.5);
    let mut game = Playing::new(&[], &[lift], &[[0.0, 2.0, 0.0], [0.0, 0.04, 0.0]], false);
    let deck = game.ticks(60).prop(0).pose.position.y;
    assert_near!(game.character(1).position().y, deck, 0.005);
    assert_near!(game.character(0).position().y, deck + 1.8, 0.01);
}

#[test]
fn a_nudge_in_a_train_of_child_colliders_is_measured_in_the_train() {
    let deck = (Vec3::Y * -0.1, cuboid([20.0, 0.2, 3.0]));
    let rear = (Vec3::new(-6.0, 2.0, 0.0), cuboid([0.1, 4.0, 3.0]));
    let mut game = Playing::new(&[], &[Prop::kinematic([deck, rear], Vec3::X * 30.0)], &[[0.0; 3]], false);
    game.ticks(2).hold(0, Vec3::NEG_X);
    game.ticks(100).hold(0, Vec3::ZERO);
    let aboard = |game: &mut Playing| game.character(0).position().x - game.prop(0).pose.position.x;
    assert_near!(aboard(game.ticks(15)), -5.55, 0.005);
    for (offset, end) in [(0.25, -5.3), (-1.0, -5.55)] {
        game.nudge(0, Vec3::X * offset);
        assert_near!(aboard(game.ticks(1)), end, 0.005);
    }
}
