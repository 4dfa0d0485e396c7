//! Every kind of Parry shape. The three adapters take them apart with the same code.

use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;
use surefoot::world::{Capsule, Sweep, Tags, Water, World};
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_tests::assert_near;

fn among(colliders: impl IntoIterator<Item = ColliderBuilder>) -> PhysicsWorld {
    let mut physics = PhysicsWorld::new();
    for collider in colliders {
        physics.insert_collider(collider, None);
    }
    physics.step();
    physics
}

fn walk(physics: &PhysicsWorld, from: [f32; 3], velocity: Vector, ticks: u32) -> Vec<Character> {
    let (profile, mut hero) = (Tuning::ADVENTURE.build().unwrap(), Character::at(from));
    let world = surefoot_rapier::world(physics.query_pipeline());
    let step = |_| (hero.step(&profile, &Intent::at_velocity(velocity), &world, Tick::hz(60)), hero).1;
    (0..ticks).map(step).collect()
}

fn floor() -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::halfspace(Vector::Y))
}

/// Each has its top at y = 1 over the origin.
fn shapes() -> Vec<ColliderBuilder> {
    let cube: Vec<_> =
        (0..8).map(|i| Vector::from([1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }))).collect();
    vec![
        ColliderBuilder::ball(1.0),
        ColliderBuilder::cylinder(1.0, 2.0),
        ColliderBuilder::cone(1.0, 2.0),
        ColliderBuilder::capsule_x(2.0, 1.0),
        ColliderBuilder::round_cuboid(0.8, 0.8, 0.8, 0.2),
        ColliderBuilder::convex_hull(&cube).unwrap(),
        ColliderBuilder::compound(vec![(
            Pose::from_translation(Vector::Y * 0.5),
            SharedShape::cuboid(1.0, 0.5, 1.0),
        )]),
        ColliderBuilder::heightfield(Array2::repeat(4, 4, 1.0), Vector::new(9.0, 1.0, 9.0)),
        ColliderBuilder::voxels(Vector::ONE, &[IVector::ZERO, IVector::new(-1, 0, -1)]),
        floor().translation(Vector::Y),
    ]
}

#[test]
fn every_shape_stops_a_fall_at_its_top() {
    for shape in shapes() {
        let (kind, physics) = (shape.shape.shape_type(), among([shape]));
        let fall = Sweep::new(Capsule::standing([0.0, 9.0, 0.0], Vector::Y, 0.4, 1.8), -Vector::Y, 20.0);
        let hit = surefoot_rapier::world(physics.query_pipeline()).sweep(&fall).unwrap();
        assert_near!(hit.distance, 8.0, 1e-3, "{kind:?}");
        assert_near!(hit.normal.y, 1.0, 1e-4, "{kind:?}");
    }
}

#[test]
fn a_body_slides_round_a_pillar_and_never_enters_it() {
    for (pillar, speed) in [ColliderBuilder::cylinder(5.0, 1.0), ColliderBuilder::capsule_y(5.0, 1.0)]
        .into_iter()
        .zip([5.0, 40.0])
    {
        let path = walk(&among([floor(), pillar]), [-4.0, 0.0, 0.3], Vector::X * speed, 180);
        let nearest = path.iter().map(|hero| hero.position().with_y(0.0).length()).fold(9.0, f32::min);
        assert!(nearest > 1.398 && path[179].position().x > 4.0, "{nearest} {}", path[179].position());
        assert!(path.iter().all(|hero| hero.is_grounded() && hero.position().y.abs() < 0.002));
    }
}

#[test]
fn the_step_limit_holds_on_the_rim_of_a_cylinder() {
    for (height, reached) in [(0.3, 0.3), (0.45, 0.0)] {
        let path = walk(
            &among([floor(), ColliderBuilder::cylinder(height, 3.0)]),
            [-5.0, 0.0, 0.0],
            Vector::X * 3.0,
            90,
        );
        assert_near!(path[89].position().y, reached, 0.002);
    }
}

#[test]
fn a_body_inside_a_convex_shape_leaves_it() {
    for shape in [0, 1, 5].map(|index| shapes().swap_remove(index)) {
        let end =
            walk(&among([floor().translation(Vector::Y * -0.5), shape]), [0.7, -0.5, 0.0], Vector::ZERO, 90)
                [89];
        assert!(end.position().x > 1.39 || end.position().y > 0.99, "{}", end.position());
    }
}

#[test]
fn a_round_sensor_of_water_has_its_depth() {
    let physics =
        among([ColliderBuilder::ball(5.0).sensor(true).user_data(surefoot_rapier::user_data(Tags::WATER))]);
    let depth = |x: f32| {
        surefoot_rapier::world(physics.query_pipeline()).water_depth(&Water::new([x, 1.0, 0.0], Vector::Y))
    };
    assert_near!(depth(3.0).unwrap(), 3.0, 1e-3);
    assert_eq!(depth(4.95), None);
}
