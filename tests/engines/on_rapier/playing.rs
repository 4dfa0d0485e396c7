//! The loop that the manual gives for several characters.

use glam::Vec3;
use rapier3d::prelude::*;
use surefoot::dynamics::Coupling;
use surefoot::world::{Material, Movement};
use surefoot::{Character, Intent, Profile, Tick, Tuning};
use surefoot_adapter::{Brief, Performer, Throng};
use surefoot_rapier::{apply_impulses, rigid_bodies, user_data_tags, world_with};
use surefoot_tests::{Host, Solid};

use super::Rapier;
use crate::game::{GRAVITY, Game, MASS, Prop, Shape};

pub struct Playing {
    level: Rapier,
    props: Vec<RigidBodyHandle>,
    profile: Profile,
    performers: Vec<Performer>,
    heroes: Vec<Hero>,
    throng: Throng,
    blows: Vec<Vec3>,
}

struct Hero {
    body: RigidBodyHandle,
    coupling: Option<Coupling>,
    stick: Vec3,
    nudge: Vec3,
}

fn theirs(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn add_prop(physics: &mut PhysicsWorld, prop: &Prop) -> RigidBodyHandle {
    let kind =
        if prop.density.is_some() { RigidBodyType::Dynamic } else { RigidBodyType::KinematicVelocityBased };
    let body = RigidBodyBuilder::new(kind)
        .translation(theirs(prop.center))
        .linvel(theirs(prop.velocity))
        .gravity_scale(prop.gravity_scale);
    let body = physics.insert_body(if prop.is_pinned { body.lock_translations() } else { body });
    for (offset, shape) in &prop.parts {
        let collider = match *shape {
            Shape::Ball { radius } => ColliderBuilder::ball(radius),
            Shape::Cuboid { size } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
        };
        physics.insert_collider(
            collider.translation(theirs(*offset)).density(prop.density.unwrap_or(1.0)),
            Some(body),
        );
    }
    body
}

impl Game for Playing {
    fn new(solids: &[Solid], props: &[Prop], feet: &[[f32; 3]], is_pushable: bool) -> Self {
        let mut level = Rapier::new(solids, &[]);
        let props = props.iter().map(|prop| add_prop(&mut level.0, prop)).collect();
        let hero = |feet: &[f32; 3]| {
            let groups = if is_pushable { InteractionGroups::none() } else { InteractionGroups::all() };
            let capsule =
                ColliderBuilder::capsule_y(0.5, 0.4).translation(Vector::Y * 0.9).solver_groups(groups);
            let body = RigidBodyBuilder::kinematic_position_based().translation((*feet).into());
            let coupling = is_pushable.then(|| Coupling::new(MASS, GRAVITY));
            Hero { body: level.0.insert(body, capsule).0, coupling, stick: Vec3::ZERO, nudge: Vec3::ZERO }
        };
        let heroes = feet.iter().map(hero).collect();
        let performer = |feet: &[f32; 3]| {
            let mut performer = Performer::default();
            performer.teleport(*feet);
            performer
        };
        let performers = feet.iter().map(performer).collect();
        let profile = Tuning::ADVENTURE.build().unwrap();
        Self { level, props, profile, performers, heroes, throng: Throng::default(), blows: Vec::new() }
    }

    fn tick(&mut self) {
        let Self { level: Rapier(physics, _, materials), profile, performers, heroes, .. } = self;
        let tick = Tick::hz(60);
        physics.step();
        let bodies: Vec<_> = heroes.iter().map(|hero| hero.body).collect();
        let is_scenery =
            |_, collider: &Collider| collider.parent().is_none_or(|body| !bodies.contains(&body));
        let filter = QueryFilter::new().predicate(&is_scenery);
        let material = |handle, _: &Collider| materials.get(&handle).copied().unwrap_or(Material::PLAIN);
        {
            let world = world_with(physics.query_pipeline_with_filter(filter), user_data_tags, material);
            for (performer, hero) in performers.iter_mut().zip(heroes.iter_mut()) {
                if hero.nudge != Vec3::ZERO {
                    performer.character.carry(profile, &world, tick);
                    performer.nudge(profile, std::mem::take(&mut hero.nudge), &world);
                }
            }
            let crowd =
                self.throng.begin_tick(&mut (&mut performers[..], &*profile), &world, Vector::Y, tick);
            for (index, performer) in performers.iter_mut().enumerate() {
                let neighbours = crowd.as_ref().map(|crowd| crowd.neighbours(index));
                let mut brief = Brief::new(profile);
                brief.neighbours = neighbours.as_ref();
                performer.step(&brief, Intent::toward(heroes[index].stick), &world, tick);
            }
        }
        for (performer, hero) in performers.iter_mut().zip(heroes) {
            let report = performer.report().unwrap().clone();
            physics.bodies[hero.body]
                .set_next_kinematic_position(surefoot_rapier::pose(&performer.character));
            let Some(coupling) = &mut hero.coupling else {
                surefoot_rapier::push(&report, MASS, &mut physics.bodies, &physics.colliders);
                continue;
            };
            let exchange = {
                let queries = physics.query_pipeline_with_filter(filter);
                let world = world_with(queries, user_data_tags, material);
                coupling.exchange(
                    &mut performer.character,
                    profile,
                    &report,
                    &world,
                    &rigid_bodies(queries),
                    tick,
                )
            };
            apply_impulses(&exchange, &mut physics.bodies, &physics.colliders);
            self.blows.extend(exchange.blow());
        }
    }

    fn character(&mut self, index: usize) -> &mut Character {
        &mut self.performers[index].character
    }

    fn hold(&mut self, index: usize, stick: Vec3) {
        self.heroes[index].stick = stick;
    }

    fn nudge(&mut self, index: usize, offset: Vec3) {
        self.heroes[index].nudge = offset;
    }

    fn prop(&self, index: usize) -> Movement {
        let body = &self.level.0.bodies[self.props[index]];
        Movement::at(surefoot::math::Pose::at(body.translation()))
            .moving(body.linvel())
            .spinning(body.angvel())
    }

    fn blows(&self) -> Vec<Vec3> {
        self.blows.clone()
    }
}
