use rapier3d::prelude::*;
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_tests::assert_near;

#[test]
fn a_push_shares_the_momentum() {
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vector::Y * -0.5), None);
    let sled = RigidBodyBuilder::dynamic()
        .translation(Vector::new(3.0, 1.1, 0.0))
        .gravity_scale(0.0)
        .lock_rotations();
    let (sled, shape) = physics.insert(sled, ColliderBuilder::cuboid(1.0, 1.0, 1.0).mass(20.0));
    let (profile, mut hero) = (Tuning::ADVENTURE.build().unwrap(), Character::at([0.0; 3]));
    let report = (0..60).find_map(|_| {
        physics.step();
        let world = surefoot_rapier::world(physics.query_pipeline());
        let report = hero.step(&profile, &Intent::at_velocity([5.0, 0.0, 0.0]), &world, Tick::hz(60));
        (!report.outcome.touches().is_empty()).then_some(report)
    });
    surefoot_rapier::push(report.as_ref().unwrap(), 80.0, &mut physics.bodies, &physics.colliders);
    assert_eq!(surefoot_rapier::handle(report.unwrap().outcome.touches()[0].surface.collider), shape);
    assert_near!(physics.bodies[sled].linvel().x, 5.0 * 80.0 / (80.0 + 20.0), 0.01);
}

#[test]
fn a_fixed_sensor_notices_a_characters_body() {
    let (mut physics, profile) = (PhysicsWorld::new(), Tuning::ADVENTURE.build().unwrap());
    let sensor =
        physics.insert_collider(ColliderBuilder::ball(0.2).translation(Vector::Y * 1.7).sensor(true), None);
    let (_, capsule) =
        physics.insert(RigidBodyBuilder::kinematic_position_based(), surefoot_rapier::collider(&profile));
    physics.step();
    assert_eq!(physics.narrow_phase.intersection_pair(sensor, capsule), Some(true));
}
