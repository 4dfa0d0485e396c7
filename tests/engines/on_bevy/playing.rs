use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::math::Pose;
use surefoot::world::Movement;
use surefoot_tests::{Solid, assert_near};

use super::{Heard, character, controls, game, listened};
use crate::game::{Game, Prop, Shape, floor};

pub struct Playing {
    app: App,
    props: Vec<Entity>,
    heroes: Vec<Entity>,
}

fn theirs(vector: glam::Vec3) -> Vec3 {
    vector.to_array().into()
}

fn add_prop(app: &mut App, prop: &Prop) -> Entity {
    let mut body = app.world_mut().spawn((
        if prop.density.is_some() { RigidBody::Dynamic } else { RigidBody::Kinematic },
        Transform::from_translation(theirs(prop.center)),
        LinearVelocity(theirs(prop.velocity)),
        GravityScale(prop.gravity_scale),
        if prop.is_pinned { LockedAxes::TRANSLATION_LOCKED } else { LockedAxes::new() },
    ));
    for (offset, shape) in &prop.parts {
        let collider = match *shape {
            Shape::Ball { radius } => Collider::sphere(radius),
            Shape::Cuboid { size } => Collider::cuboid(size.x, size.y, size.z),
        };
        let density = ColliderDensity(prop.density.unwrap_or(1.0));
        body.with_child((collider, density, Transform::from_translation(theirs(*offset))));
    }
    body.id()
}

impl Playing {
    fn component(&mut self, index: usize) -> &mut Character {
        self.app.world_mut().get_mut::<Character>(self.heroes[index]).unwrap().into_inner()
    }
}

impl Game for Playing {
    fn new(solids: &[Solid], props: &[Prop], feet: &[[f32; 3]], is_pushable: bool) -> Self {
        let mut app = game(solids, |_| {});
        let props = props.iter().map(|prop| add_prop(&mut app, prop)).collect();
        let hero = |feet: &[f32; 3]| {
            let hero =
                listened(&mut app, (Character::default(), Transform::from_translation((*feet).into())));
            if is_pushable {
                app.world_mut().entity_mut(hero).insert(Pushable);
            }
            hero
        };
        let heroes = feet.iter().map(hero).collect();
        Self { app, props, heroes }
    }

    fn tick(&mut self) {
        self.app.update();
    }

    fn character(&mut self, index: usize) -> &mut surefoot::Character {
        self.component(index).state_mut()
    }

    fn hold(&mut self, index: usize, stick: glam::Vec3) {
        controls(&mut self.app, self.heroes[index]).movement = theirs(stick);
    }

    fn nudge(&mut self, index: usize, offset: glam::Vec3) {
        self.component(index).nudge(theirs(offset));
    }

    fn prop(&self, index: usize) -> Movement {
        let body = self.app.world().entity(self.props[index]);
        Movement::at(Pose::at(body.get::<Position>().unwrap().0))
            .moving(body.get::<LinearVelocity>().unwrap().0)
            .spinning(body.get::<AngularVelocity>().unwrap().0)
    }

    fn blows(&self) -> Vec<glam::Vec3> {
        let heard = self.heroes.iter().flat_map(|hero| &self.app.world().get::<Heard>(*hero).unwrap().0);
        let blow = |happening: &Happening| match happening {
            Happening::Struck { velocity, .. } => Some(velocity.to_array().into()),
            _ => None,
        };
        heard.filter_map(blow).collect()
    }
}

#[test]
fn a_character_is_a_sensor_only_while_it_is_pushable() {
    let mut game = Playing::new(&[], &[], &[[0.0; 3], [2.0, 0.0, 0.0]], true);
    let [kept, gone] = [game.heroes[0], game.heroes[1]];
    assert!(game.ticks(1).app.world().entity(kept).contains::<Sensor>());
    game.app.world_mut().entity_mut(kept).remove::<Pushable>();
    game.app.world_mut().despawn(gone);
    assert!(!game.ticks(1).app.world().entity(kept).contains::<Sensor>());
}

#[test]
fn a_character_tells_its_material_and_takes_an_impulse_in_bevys_vectors() {
    let mud = SurfaceMaterial::default().with_speed_scale(0.5).with_id(3);
    let mut game = Playing::new(&[floor(mud.into())], &[], &[[0.0; 3]], false);
    assert_eq!(game.ticks(2).component(0).material(), Some(mud));
    game.component(0).state_mut().add_impulse(Vec3::new(2.0, 8.0, 0.0));
    game.ticks(1);
    assert_eq!(character(&game.app, game.heroes[0]).material(), None);
    assert_near!(game.component(0).velocity().x, 2.0, 0.2);
}
