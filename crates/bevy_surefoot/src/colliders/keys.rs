//! The ids of colliders. They settle ties, so under rollback they cannot be entities, which differ between peers.

use avian3d::prelude::*;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use surefoot::math::Vec3 as Point;
use surefoot::state;
use surefoot::world::ColliderId;

use crate::{Character, convert};

/// A key has this bit, and none over it. An entity would have to be reused a thousand million times to have it.
const KEYED: u64 = 1 << 62;

/// A collider's id, from its size and from where it was first seen.
#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

/// While this exists, colliders get keys.
#[derive(Resource, Default)]
pub(crate) struct Keys(HashMap<Key, Entity>);

pub(super) fn id(collider: Entity, key: Option<&Key>) -> ColliderId {
    ColliderId(key.map_or(collider.to_bits(), |key| key.0))
}

pub(super) fn entity(collider: ColliderId, keys: Option<&Keys>) -> Option<Entity> {
    match collider.0 {
        bits if bits < KEYED => Entity::try_from_bits(bits),
        bits => keys?.0.get(&Key(bits)).copied(),
    }
}

type Unkeyed = (Without<Key>, Without<Character>);

pub(crate) fn assign(
    mut commands: Commands,
    mut keys: ResMut<Keys>,
    keyed: Query<(Entity, Ref<Key>)>,
    newcomers: Query<(Entity, &Collider, &Position, &Rotation), Unkeyed>,
) {
    // A rollback may have brought a key back on another entity.
    keys.0.extend(keyed.iter().filter(|(_, key)| key.is_added()).map(|(entity, key)| (*key, entity)));
    if !newcomers.is_empty() {
        keys.0.retain(|_, entity| keyed.contains(*entity));
    }
    for (entity, collider, position, rotation) in &newcomers {
        let bounds = collider.aabb(position.0, rotation.0);
        let corners = (convert::<Point>(bounds.min), convert::<Point>(bounds.max));
        let hash = state::hash(&(super::pose(position, rotation), corners));
        let tries = (0..).map(|nth: u64| Key(KEYED | (hash.wrapping_add(nth) % KEYED)));
        if let Some(key) = tries.into_iter().find(|key| !keys.0.contains_key(key)) {
            keys.0.insert(key, entity);
            commands.entity(entity).try_insert(key);
        }
    }
}
