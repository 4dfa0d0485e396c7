mod bodies;
#[path = "../../scenes/motor/mod.rs"]
mod motor;
#[path = "../moving.rs"]
mod moving;
mod playing;
#[path = "../props.rs"]
mod props;
mod shapes;

use std::collections::HashMap;

use playing::Playing;
use rapier3d::prelude::*;
use surefoot::world::{Material, Movement, Tags, World};
use surefoot::{Character, Tick};
use surefoot_sim::course;
use surefoot_tests::{Host, Solid, StageOn};

use crate::trials::{self, earlier, indexed};

type Stage = StageOn<Rapier>;

struct Rapier(PhysicsWorld, Vec<RigidBodyHandle>, HashMap<ColliderHandle, Material>);

fn collider(solid: &Solid) -> ColliderBuilder {
    let (corners, faces) = indexed(solid);
    let shape = match solid.as_box() {
        Some((center, size)) => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
            .translation(center.to_array().into()),
        None if solid.convex => ColliderBuilder::convex_hull(&corners).unwrap(),
        None => ColliderBuilder::trimesh(corners, faces).unwrap(),
    };
    let groups = InteractionGroups::all().with_memberships(Group::from_bits_retain(solid.layers));
    shape
        .user_data(surefoot_rapier::user_data(solid.tags))
        .sensor(solid.tags == Tags::WATER)
        .collision_groups(groups)
}

impl Host for Rapier {
    fn new(solids: &[Solid], platforms: &[glam::Vec3]) -> Self {
        let mut physics = PhysicsWorld::new();
        let materials = solids
            .iter()
            .map(|solid| (physics.insert_collider(collider(solid), None), solid.material))
            .collect();
        let boxes =
            platforms.iter().map(|size| ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0));
        let bodies = boxes
            .map(|shape| physics.insert(RigidBodyBuilder::kinematic_velocity_based(), shape).0)
            .collect();
        physics.step();
        Self(physics, bodies, materials)
    }

    fn move_platforms(&mut self, movements: &[Movement], seconds: f32) {
        for (body, movement) in self.1.iter().zip(movements) {
            let (body, start) = (&mut self.0.bodies[*body], earlier(movement, seconds));
            let turn = Rotation::from_array(start.rotation.into());
            body.set_position(Pose::from_parts(start.position.to_array().into(), turn), true);
            body.set_linvel(movement.velocity.to_array().into(), true);
            body.set_angvel(movement.spin.to_array().into(), true);
        }
        self.0.integration_parameters.dt = seconds;
        self.0.step();
    }

    fn visit(&mut self, run: &mut dyn FnMut(&dyn World)) {
        let material = |handle, _: &Collider| self.2.get(&handle).copied().unwrap_or_default();
        run(&surefoot_rapier::world_with(self.0.query_pipeline(), surefoot_rapier::user_data_tags, material));
    }
}

#[test]
fn the_world_conforms() {
    trials::conforms::<Rapier>();
}

#[test]
fn a_step_gathers_what_is_near_and_allocates_nothing() {
    trials::gathers::<Rapier>();
}

#[test]
fn the_lap_is_the_built_in_levels() {
    let Rapier(physics, ..) = Rapier::new(&trials::solids(&course::geometry()), &[]);
    let (profile, mut hero) = (course::TUNING.build().unwrap(), Character::at(course::SPAWN));
    hero.set_facing(Vector::X);
    trials::laps_the_course(|intent| {
        hero.step(&profile, intent, &surefoot_rapier::world(physics.query_pipeline()), Tick::hz(60));
        surefoot_rapier::pose(&hero).translation.into()
    });
}
