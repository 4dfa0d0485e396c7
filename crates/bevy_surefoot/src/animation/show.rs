//! Posing the bones, and keeping the `AnimationPlayer` in phase.

use bevy::prelude::*;
use surefoot::Tick;
use surefoot_adapter::Frame;

use super::bones::transform_of;
use super::{Animator, Rigged};
use crate::step::Clips;
use crate::tuning::{InUse, Tuning};
use crate::{Character, Colliders, convert};

/// The interpolated transform is this many seconds behind the last tick, and so the clips are too.
fn lag(time: &Time<Fixed>) -> f32 {
    time.timestep().saturating_sub(time.overstep()).as_secs_f32()
}

pub(super) fn seek(
    characters: Query<(&Character, &Clips, &Rigged)>,
    mut players: Query<&mut AnimationPlayer>,
    time: Res<Time<Fixed>>,
) {
    for (character, clips, rigged) in &characters {
        let Ok(mut player) = players.get_mut(rigged.player) else { continue };
        let layers = character.performer.layers(&clips.0, lag(&time));
        for clip in &rigged.clips {
            let shown = player.play(clip.node).pause().set_weight(0.0);
            if let Some(layer) = layers.iter().find(|layer| layer.clip_id == clip.id) {
                shown.set_weight(layer.weight).set_seek_time(clip.wrapped(layer.time));
            }
        }
    }
}

type Posed<'a> = (Entity, &'a Character, &'a Animator, &'a InUse<Tuning>, &'a Clips, &'a mut Rigged);

pub(super) fn pose(
    mut characters: Query<Posed>,
    mut transforms: Query<&mut Transform>,
    (colliders, assets): (Colliders, Res<Assets<AnimationClip>>),
    (fixed, time): (Res<Time<Fixed>>, Res<Time>),
) {
    let world = colliders.world();
    for (entity, character, animator, tuning, repertoire, mut rigged) in &mut characters {
        let Rigged { bones, clips, poser, .. } = &mut *rigged;
        let mut frame =
            Frame::new(&bones.skeleton, &repertoire.0, tuning.profile(), Tick::new(time.delta_secs()));
        frame.lag = lag(&fixed);
        frame.facing = transforms.get(entity).ok().map(|drawn| convert(*drawn.forward()));
        frame.world = animator.places_feet.then_some(&world);
        let pose = poser.pose(&character.performer, &frame, |id, time, joint, pose| {
            let Some(clip) = clips.iter().find(|clip| clip.id == id) else { return };
            if let Some(curves) = assets.get(&clip.handle) {
                bones.sample(curves, clip.wrapped(time), joint, pose);
            }
        });
        for (moved, pose) in bones.moved.iter().zip(pose) {
            if let Some(mut transform) = moved.and_then(|(bone, _)| transforms.get_mut(bone).ok()) {
                *transform = transform_of(pose);
            }
        }
    }
}
