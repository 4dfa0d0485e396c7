use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape, InteractionGroups};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};
use glam::Vec3;
use surefoot::math::Pose;
use surefoot::world::{Material, Movement};
use surefoot_fyrox::{CharacterScript, Happening, Stepper};
use surefoot_tests::{Solid, assert_near};

use super::{at, body, cuboid, scene, settle, update};
use crate::game::{Game, Prop, Shape, floor};

pub struct Playing {
    scene: Scene,
    stepper: Stepper,
    props: Vec<Handle<RigidBody>>,
    heroes: Vec<Handle<RigidBody>>,
    blows: Vec<Vec3>,
}

fn theirs(vector: Vec3) -> Vector3<f32> {
    vector.to_array().into()
}

fn add_prop(scene: &mut Scene, prop: &Prop) -> Handle<RigidBody> {
    let mut base = at(prop.center);
    for (offset, shape) in &prop.parts {
        let shape = match *shape {
            Shape::Ball { radius } => ColliderShape::ball(radius),
            Shape::Cuboid { size } => cuboid(size),
        };
        // Fyrox's colliders have no friction unless it is set. This is the other engines' default.
        let collider = ColliderBuilder::new(at(*offset)).with_shape(shape).with_friction(0.5);
        base = base.with_child(collider.with_density(prop.density).build(&mut scene.graph));
    }
    let kind =
        if prop.density.is_some() { RigidBodyType::Dynamic } else { RigidBodyType::KinematicVelocityBased };
    RigidBodyBuilder::new(base)
        .with_body_type(kind)
        .with_mass(0.0)
        .with_gravity_scale(prop.gravity_scale)
        .with_translation_locked(prop.is_pinned)
        .build(&mut scene.graph)
}

impl Playing {
    fn script(&mut self, index: usize) -> &mut CharacterScript {
        self.scene.graph[self.heroes[index]].try_get_script_mut().unwrap()
    }
}

impl Game for Playing {
    fn new(solids: &[Solid], props: &[Prop], feet: &[[f32; 3]], is_pushable: bool) -> Self {
        let mut scene = scene(solids);
        let handles: Vec<_> = props.iter().map(|prop| add_prop(&mut scene, prop)).collect();
        let hero = |feet: &[f32; 3]| {
            let mut script = CharacterScript::default();
            *script.pushable = is_pushable;
            let capsule =
                ColliderBuilder::new(at([0.0, 0.9, 0.0])).with_shape(ColliderShape::capsule_y(0.5, 0.4));
            body(
                &mut scene.graph,
                at(*feet).with_script(script),
                RigidBodyType::KinematicPositionBased,
                capsule,
            )
        };
        let heroes = feet.iter().map(hero).collect();
        settle(&mut scene);
        for (handle, prop) in handles.iter().zip(props) {
            scene.graph[*handle].set_lin_vel(theirs(prop.velocity));
        }
        Self { scene, stepper: Stepper::default(), props: handles, heroes, blows: Vec::new() }
    }

    fn tick(&mut self) {
        update(&mut self.scene, 1.0 / 60.0);
        self.stepper.update(&mut self.scene, 1.0 / 60.0);
        for index in 0..self.heroes.len() {
            for happening in self.script(index).happenings().to_vec() {
                if let Happening::Struck { velocity, .. } = happening {
                    self.blows.push(Vec3::from_array(velocity.into()));
                }
            }
        }
    }

    fn character(&mut self, index: usize) -> &mut surefoot::Character {
        self.script(index).state_mut()
    }

    fn hold(&mut self, index: usize, stick: Vec3) {
        self.script(index).controls.movement = theirs(stick);
    }

    fn nudge(&mut self, index: usize, offset: Vec3) {
        self.script(index).nudge(theirs(offset));
    }

    fn prop(&self, index: usize) -> Movement {
        let body = &self.scene.graph[self.props[index]];
        Movement::at(Pose::at(**body.local_transform().position()))
            .moving(body.lin_vel())
            .spinning(body.ang_vel())
    }

    fn blows(&self) -> Vec<Vec3> {
        self.blows.clone()
    }
}

#[test]
fn a_character_is_out_of_the_solver_only_while_it_is_pushable() {
    let mut game = Playing::new(&[], &[], &[[0.0; 3]], true);
    let capsule = game.scene.graph[game.heroes[0]].children()[0];
    let groups =
        |game: &Playing| game.scene.graph.try_get_of_type::<Collider>(capsule).unwrap().solver_groups();
    assert_eq!(groups(game.ticks(2)).filter.0, 0);
    *game.script(0).pushable = false;
    assert_eq!(groups(game.ticks(1)), InteractionGroups::default());
}

#[test]
fn wind_blows_through_every_tick_of_a_long_update_and_no_longer() {
    let mut game = Playing::new(&[floor(Material::PLAIN.with_grip(0.0).with_id(3))], &[], &[[0.0; 3]], false);
    assert_eq!(game.ticks(2).script(0).material().map(|ice| *ice.id), Some(3));
    game.script(0).add_acceleration(Vector3::x() * 10.0);
    game.stepper.update(&mut game.scene, 0.1);
    assert_near!(game.ticks(2).script(0).velocity().x, 10.0 * 0.1, 0.02);
}
