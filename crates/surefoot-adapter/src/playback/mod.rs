//! Where a character is in its clips, and which of them to show.

mod action;
mod fades;
mod gait_weights;
mod gaits;
mod roles;
mod transitions;

use alloc::vec::Vec;

pub(crate) use action::{Acted, ActionPlayback};
use fades::{FADE, Fades, Shown};
pub(crate) use gaits::GaitPlayback;
use surefoot::math::{Vec3, max};
use surefoot::{Profile, Report, Tick, impl_state};
pub(crate) use transitions::{Stride, TransitionPlayback, Wish};

use crate::clips::{ClipId, ClipRole, Repertoire, Shared};

/// The seconds in which a body that stays on the spot crouches or stands. Its knees swing far out on the way.
const SQUAT: f32 = 0.4;
/// A swimmer's head is this share of its height over the water.
const HEAD_ABOVE_WATER: f32 = 0.03;
/// The seconds after which idle's time starts again, before it grows too coarse to animate by.
const IDLE_PERIOD: f32 = 3600.0;

/// The names of the markers that were passed in one tick, in order.
pub(crate) type Markers = Vec<Shared<str>>;

/// One clip for an engine's animator to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The clip.
    pub clip_id: ClipId,
    /// The seconds into it. Idle's time goes on without end, for the engine to wrap.
    pub time: f32,
    /// Its share of the pose. The shares of the layers that are not partial sum to one.
    pub weight: f32,
    /// The radians to the left that it has already given the character, and so must not give the root.
    pub turn: f32,
    /// The metres by which to lower the root, since the character has made that rise already.
    pub rise: f32,
    /// Whether the character has made the root's level travel too, so that the root stays over its feet.
    pub pins_root: bool,
    /// Whether left and right change places.
    pub is_mirrored: bool,
    /// The radians to the left by which the hips turn under the chest, to walk sideways with a clip that goes ahead.
    pub twist: f32,
    /// Whether it is an action that plays on a part of the skeleton, over the others.
    pub is_partial: bool,
}

impl Layer {
    const fn new(clip_id: ClipId, time: f32, weight: f32) -> Self {
        Self {
            clip_id,
            time,
            weight,
            turn: 0.0,
            rise: 0.0,
            pins_root: false,
            is_mirrored: false,
            twist: 0.0,
            is_partial: false,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    pub(crate) action: ActionPlayback,
    /// The action that plays on a part of the body.
    pub(crate) partial: ActionPlayback,
    pub(crate) gaits: GaitPlayback,
    pub(crate) transition: TransitionPlayback,
    idle_time: f32,
    /// What is drawn. Nothing that moves the body reads these.
    whole_fades: Fades,
    partial_fades: Fades,
    /// How high a swimmer's head is drawn over its feet.
    swimming_head: f32,
}

impl_state!(Playback {
    action,
    partial,
    gaits,
    transition,
    idle_time,
    whole_fades,
    partial_fades,
    swimming_head
});

impl Playback {
    pub(crate) fn advance_idle(&mut self, tick: Tick) {
        self.idle_time = (self.idle_time + tick.seconds()) % IDLE_PERIOD;
    }

    /// Chooses what to show after a step: an action, or else a start, stop or turn, or else the mode's clip.
    pub(crate) fn show(&mut self, clips: &Repertoire, profile: &Profile, report: &Report, tick: Tick) {
        let before = self.whole_fades.top();
        let (shown, is_fresh) = (self.action.take_shown())
            .or_else(|| self.transition.take_shown())
            .or_else(|| roles::choose(clips, profile, report, &before, tick))
            .unwrap_or_default();
        let crouch = ClipId::Role(ClipRole::Crouch);
        let is_squatting = report.feedback.travel == Vec3::ZERO
            && shown.clip_id().map_or(self.whole_fades.has(crouch), |id| id == crouch);
        self.whole_fades.show(shown, is_fresh, if is_squatting { SQUAT } else { FADE }, tick);
        let (shown, is_fresh) = self.partial.take_shown().unwrap_or_default();
        self.partial_fades.show(shown, is_fresh, FADE, tick);
        let tuning = profile.tuning();
        self.swimming_head = (tuning.swim.float_depth + HEAD_ABOVE_WATER) * tuning.body.height;
    }

    pub(crate) fn layers(&self, clips: &Repertoire, lag: f32) -> impl Iterator<Item = Layer> + use<> {
        let whole = self.whole_fades.at(lag);
        let others = whole.map(|shown| self.layer(clips, &shown));
        // The gaits also stand in for a clip that the game has since taken away.
        let underneath = 1.0 - others.iter().flatten().map(|layer| layer.weight).sum::<f32>();
        let mut gaits = self.gaits.layers(clips, lag);
        let mut idle_weight = 1.0;
        for gait in gaits.iter_mut().flatten() {
            idle_weight -= gait.weight;
            gait.weight *= underneath;
        }
        let idle = Layer::new(ClipId::Idle, max(self.idle_time - lag, 0.0), idle_weight * underneath);
        let partial = self
            .partial_fades
            .at(lag)
            .map(|shown| Some(Layer { is_partial: true, ..self.layer(clips, &shown)? }));
        others
            .into_iter()
            .chain(gaits)
            .chain([Some(idle)])
            .chain(partial)
            .flatten()
            .filter(|layer| layer.weight > 1e-6)
    }

    /// Nothing, for the gaits.
    fn layer(&self, clips: &Repertoire, shown: &Shown) -> Option<Layer> {
        let clip_id = shown.clip_id().filter(|_| shown.weight > 0.0)?;
        let (clip, loops) = match clip_id {
            ClipId::Action(index) => (&clips.action(index as u32)?.clip, false),
            ClipId::Role(role) => (clips.role(role)?, role.loops()),
            ClipId::Transition(index) => (&clips.transitions().get(index)?.clip, false),
            ClipId::Idle | ClipId::Gait(_) => return None,
        };
        let time = shown.time_within(clip.duration(), loops);
        let height = clip.track().between(0.0, time).translation.y;
        let mut layer = Layer {
            is_mirrored: shown.is_mirrored,
            pins_root: true,
            ..Layer::new(clip_id, time, shown.weight)
        };
        // A clip that only shows a move gives the character no turn, so its root keeps all of it.
        layer.turn = clip.turn_at(if shown.moves_body { time } else { 0.0 });
        match clip_id {
            ClipId::Action(index)
                if shown.moves_body && clips.action(index as u32)?.options.keeps_vertical =>
            {
                layer.rise = height;
            }
            ClipId::Role(role) => {
                layer.pins_root = !clip.is_in_place();
                layer.rise = match role {
                    ClipRole::Swim | ClipRole::Tread => {
                        clip.head_height().map_or(0.0, |head| head - self.swimming_head)
                    }
                    _ if role.is_carried_up() => max(height, 0.0),
                    _ => 0.0,
                };
            }
            _ => {}
        }
        Some(layer)
    }
}
