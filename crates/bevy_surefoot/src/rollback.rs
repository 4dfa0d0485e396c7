//! What bevy_ggrs must save and restore.

use avian3d::prelude::*;
use bevy::ecs::component::{Immutable, Mutable};
use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_ggrs::{
    ComponentChecksumPlugin, GgrsComponentSnapshots, LoadWorld, LoadWorldSystems, RollbackApp, RollbackId,
    SaveWorld,
};

use crate::colliders::keys::{Key, Keys};
use crate::colliders::tracking::{Drifting, Tracked};
use crate::placement::Placed;
use crate::step::Clips;
use crate::tuning::{AgentTuning, Tuning};
use crate::{Agent, Character, Controls, OnNavmesh, Pushable};

fn is_registered<T: Component>(app: &App) -> bool {
    app.world().contains_resource::<GgrsComponentSnapshots<T>>()
}

fn keep<T: Component<Mutability = Mutable> + Clone>(app: &mut App) {
    if !is_registered::<T>(app) {
        app.rollback_component_with_clone::<T>();
    }
}

fn keep_immutable<T: Component<Mutability = Immutable> + Clone>(app: &mut App) {
    if !is_registered::<T>(app) {
        app.rollback_immutable_component_with_clone::<T>();
    }
}

pub(crate) fn plugin(app: &mut App) {
    let of_characters = [
        keep::<Character>,
        keep::<Controls>,
        keep::<Placed>,
        keep::<Tuning>,
        keep::<Agent>,
        keep::<AgentTuning>,
        keep::<OnNavmesh>,
        keep::<Pushable>,
        keep::<Clips>,
    ];
    let of_bodies = [
        keep::<Transform>,
        keep::<Position>,
        keep::<Rotation>,
        keep::<LinearVelocity>,
        keep::<AngularVelocity>,
        keep_immutable::<CollisionLayers>,
        keep::<Sensor>,
        keep::<ColliderDisabled>,
        keep::<RigidBodyDisabled>,
        keep::<Key>,
        keep::<Tracked>,
        keep::<Drifting>,
    ];
    of_characters.into_iter().chain(of_bodies).for_each(|register| register(app));
    #[cfg(feature = "animation")]
    keep::<crate::Animator>(app);
    #[cfg(feature = "model")]
    keep::<crate::Model>(app);
    if !app.is_plugin_added::<ComponentChecksumPlugin<Character>>() {
        app.checksum_component_with_hash::<Character>();
    }
    app.init_resource::<Keys>()
        .init_resource::<Aliases>()
        .add_systems(SaveWorld, note_aliases)
        .add_systems(LoadWorld, follow_aliases.in_set(LoadWorldSystems::Mapping));
}

/// Every entity that has been rolled back. Each time that a despawn is undone, the same thing gets a new one.
#[derive(Resource, Default)]
struct Aliases(EntityHashMap<RollbackId>);

fn note_aliases(mut aliases: ResMut<Aliases>, fresh: Query<(Entity, &RollbackId), Added<RollbackId>>) {
    aliases.0.extend(fresh.iter().map(|(entity, id)| (entity, *id)));
}

/// bevy_ggrs's own mapping misses the components of an entity that has itself been brought back.
fn follow_aliases(
    aliases: Res<Aliases>,
    living: Query<(&RollbackId, Entity)>,
    mut agents: Query<&mut Agent>,
    #[cfg(feature = "camera")] mut cameras: Query<&mut crate::FollowCamera>,
) {
    let living: HashMap<_, _> = living.iter().collect();
    let follow = |entity: &mut Entity| {
        *entity = aliases.0.get(entity).and_then(|id| living.get(id)).copied().unwrap_or(*entity);
    };
    for mut agent in &mut agents {
        if let Agent::Chase(other) | Agent::Patrol(other) | Agent::Surround(other, _) = &mut *agent {
            follow(other);
        }
    }
    #[cfg(feature = "camera")]
    for mut camera in &mut cameras {
        follow(&mut camera.target);
        camera.lock.iter_mut().for_each(follow);
    }
}
