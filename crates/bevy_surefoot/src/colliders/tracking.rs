//! Colliders that the game moves by their transforms, such as the animated nodes of a level.

use avian3d::prelude::*;
use bevy::prelude::*;
use surefoot_adapter::Tracker;

use crate::Character;
use crate::clock::Clock;

/// On each kinematic body, and on each collider that has a static body or none.
#[derive(Component, Clone, Copy, Deref)]
pub(crate) struct Tracked(Tracker);

/// Marks a [`Tracked`] entity that has been seen to move.
#[derive(Component, Clone, Copy)]
pub(crate) struct Drifting;

type MayHaveMoved = (Or<(Changed<Position>, Changed<Rotation>, With<Drifting>)>, Without<Character>);
type Posed<'a> =
    (Entity, &'a Position, &'a Rotation, Option<&'a ColliderOf>, Option<&'a mut Tracked>, Has<Drifting>);

pub(crate) fn track(
    mut commands: Commands,
    mut moved: Query<Posed, MayHaveMoved>,
    bodies: Query<&RigidBody>,
    clock: Clock,
) {
    for (entity, position, rotation, of, tracked, is_drifting) in &mut moved {
        let body = of.map_or(entity, |of| of.body);
        match bodies.get(body) {
            Ok(RigidBody::Dynamic) => continue,
            Ok(RigidBody::Kinematic) if body != entity => continue,
            _ => {}
        }
        let pose = super::pose(position, rotation);
        let Some(mut tracked) = tracked else {
            commands.entity(entity).try_insert(Tracked(Tracker::at(pose)));
            continue;
        };
        tracked.0.follow(pose, clock.tick().seconds());
        if tracked.has_moved() && !is_drifting {
            commands.entity(entity).try_insert(Drifting);
        }
    }
}
