//! Keeping the `AnimationPlayer` in phase, and the mesh on its capsule.

use bevy::prelude::*;
use surefoot_adapter::{ClipId, Layer};

use super::{Rigged, to_character};
use crate::Character;
use crate::step::Clips;

/// The interpolated transform is this far behind the last tick, and so the clips are too.
fn layers(character: &Character, clips: &Clips, time: &Time<Fixed>) -> Vec<Layer> {
    character.performer.layers(&clips.0, time.timestep().saturating_sub(time.overstep()).as_secs_f32())
}

pub(super) fn seek(
    characters: Query<(&Character, &Clips, &Rigged)>,
    mut players: Query<&mut AnimationPlayer>,
    time: Res<Time<Fixed>>,
) {
    for (character, clips, rigged) in &characters {
        let Ok(mut player) = players.get_mut(rigged.player) else { continue };
        let layers = layers(character, clips, &time);
        for &(clip_id, node, duration) in &rigged.nodes {
            let shown = player.play(node).pause().set_weight(0.0);
            if let Some(layer) = layers.iter().find(|layer| layer.clip_id == clip_id) {
                let time = if clip_id == ClipId::Idle { layer.time % duration.max(1e-3) } else { layer.time };
                shown.set_weight(layer.weight).set_seek_time(time);
            }
        }
    }
}

/// The character has already made the clips' level travel and their turn, so the root gives those up.
pub(super) fn pin_roots(
    characters: Query<(Entity, &Character, &Clips, &Rigged)>,
    (parents, mut transforms): (Query<&ChildOf>, Query<&mut Transform>),
    time: Res<Time<Fixed>>,
) {
    for (entity, character, clips, rigged) in &characters {
        let parent = to_character(rigged.root, entity, &parents, |above| transforms.get(above).ok().copied());
        let Ok(mut root) = transforms.get_mut(rigged.root) else { continue };
        let turn: f32 = layers(character, clips, &time).iter().map(|layer| layer.turn * layer.weight).sum();
        let (back, height) = (parent.inverse(), parent.transform_point3(root.translation).y);
        root.translation = back.transform_point3(rigged.rest.with_y(height));
        root.rotate(Quat::from_axis_angle(back.transform_vector3(Vec3::Y).normalize_or(Vec3::Y), -turn));
    }
}
