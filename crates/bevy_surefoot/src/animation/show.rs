//! Posing the bones, and keeping the `AnimationPlayer` in phase.

use avian3d::prelude::TransformInterpolation;
use bevy::animation::ActiveAnimation;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use surefoot_adapter::{ClipId, Frame};

use super::bones::transform_of;
use super::{Animator, Rigged, RiggedClip};
use crate::clock::Clock;
use crate::step::{Clips, Turn};
use crate::tuning::{InUse, Tuning};
use crate::{Character, Colliders, convert};

/// A clip that appears within this many seconds of its start has been played from there.
const JUST_BEGUN: f32 = 0.1;
/// Bevy takes a clip's very end for its start.
const SHORT_OF_END: f32 = 1e-4;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Shown {
    entity: Entity,
    character: &'static Character,
    turn: &'static Turn,
    animator: &'static Animator,
    tuning: &'static InUse<Tuning>,
    clips: &'static Clips,
    rigged: &'static mut Rigged,
    is_interpolated: Has<TransformInterpolation>,
}

impl ShownItem<'_, '_> {
    /// An interpolated transform is this many seconds behind the last tick, and so the clips are too.
    fn lag(&self, fixed: &Time<Fixed>, clock: &Clock) -> f32 {
        let is_behind = self.is_interpolated && self.turn.report(self.character).is_some();
        let seconds = fixed.timestep().saturating_sub(fixed.overstep()).as_secs_f32();
        if is_behind { seconds * clock.physics_speed() } else { 0.0 }
    }
}

impl RiggedClip {
    /// Sets `active` to reach `time` in a frame of `seconds`. Bevy fires a clip's events only as it plays through them.
    fn play_to(&mut self, time: f32, seconds: f32, active: &mut ActiveAnimation) {
        let time = self.wrapped(time).min(self.duration - SHORT_OF_END).max(0.0);
        let loops = matches!(self.id, ClipId::Idle | ClipId::Gait(_) | ClipId::Role(_));
        let played = match self.shown_at.replace(time) {
            Some(before) if time >= before => Some((before, time - before)),
            Some(before) if loops => Some((before, time + self.duration - before)),
            _ => (time < JUST_BEGUN).then_some((0.0, time)),
        };
        // A loop that seems to leap most of the way round has gone back a little, as in a rollback.
        match played.filter(|(_, way)| seconds > 0.0 && (!loops || *way < 0.5 * self.duration)) {
            Some((from, way)) => {
                active.resume().repeat().set_seek_time(self.start + from).set_speed(way / seconds)
            }
            None => active.set_seek_time(self.start + time),
        };
    }
}

pub(super) fn seek(
    mut characters: Query<Shown>,
    mut players: Query<&mut AnimationPlayer>,
    (fixed, time, clock): (Res<Time<Fixed>>, Res<Time>, Clock),
) {
    for mut it in &mut characters {
        let Ok(mut player) = players.get_mut(it.rigged.player) else { continue };
        let lag = it.lag(&fixed, &clock);
        let layers = || it.character.performer().iter_layers(&it.clips.0, lag);
        for clip in &mut it.rigged.clips {
            let active = player.play(clip.node).pause().set_weight(0.0);
            let of_clip = layers().filter(|layer| layer.clip_id == clip.id && layer.weight > 0.0);
            // An action that has begun again is there twice, and the newer one is the earlier in its clip.
            match of_clip.min_by(|a, b| a.time.total_cmp(&b.time)) {
                Some(layer) => clip.play_to(layer.time, time.delta_secs(), active.set_weight(layer.weight)),
                None => clip.shown_at = None,
            }
        }
    }
}

pub(super) fn pose(
    mut characters: Query<Shown>,
    mut transforms: Query<&mut Transform>,
    (colliders, assets): (Colliders, Res<Assets<AnimationClip>>),
    (fixed, clock): (Res<Time<Fixed>>, Clock),
) {
    let world = colliders.world();
    for mut it in &mut characters {
        let lag = it.lag(&fixed, &clock);
        let Rigged { bones, clips, poser, .. } = &mut *it.rigged;
        let mut frame = Frame::new(&bones.skeleton, &it.clips.0, it.tuning.profile(), clock.tick());
        frame.lag = lag;
        frame.facing = transforms.get(it.entity).ok().map(|drawn| convert(*drawn.forward()));
        frame.world = it.animator.places_feet.then_some(&world);
        let pose = poser.pose(it.character.performer(), &frame, |id, time, joint, pose| {
            let Some(clip) = clips.iter().find(|clip| clip.id == id) else { return };
            if let Some(curves) = assets.get(&clip.handle) {
                bones.sample(curves, clip.start + clip.wrapped(time), joint, pose);
            }
        });
        for (moved, pose) in bones.moved.iter().zip(pose) {
            if let Some(mut transform) = moved.and_then(|(bone, _)| transforms.get_mut(bone).ok()) {
                *transform = transform_of(pose);
            }
        }
    }
}
