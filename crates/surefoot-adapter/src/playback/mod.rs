//! Where a character is in its clips, and which of them to show.

mod action;
mod gaits;

use alloc::vec::Vec;

pub(crate) use action::{Acted, ActionPlayback};
pub(crate) use gaits::GaitPlayback;
use surefoot::math::max;
use surefoot::{Tick, impl_state};

use crate::repertoire::{ClipId, Repertoire, Shared};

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
    /// Its share of the pose. The shares sum to one.
    pub weight: f32,
    /// The radians to the left that it has already given the character, and so must not give the root.
    pub turn: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    pub(crate) action: ActionPlayback,
    pub(crate) gaits: GaitPlayback,
    idle_time: f32,
}

impl_state!(Playback { action, gaits, idle_time });

impl Playback {
    pub(crate) fn advance_idle(&mut self, tick: Tick) {
        self.idle_time = (self.idle_time + tick.seconds()) % IDLE_PERIOD;
    }

    /// The action lies over the gaits, and idle has whatever weight they leave.
    pub(crate) fn layers(&self, clips: &Repertoire, lag: f32) -> impl Iterator<Item = Layer> + use<> {
        let action = self.action.layer(clips, lag);
        let under_action = 1.0 - action.map_or(0.0, |layer| layer.weight);
        let mut gaits = self.gaits.layers(clips, lag);
        let mut idle_weight = 1.0;
        for gait in gaits.iter_mut().flatten() {
            idle_weight -= gait.weight;
            gait.weight *= under_action;
        }
        let time = max(self.idle_time - lag, 0.0);
        let idle = Layer { clip_id: ClipId::Idle, time, weight: idle_weight * under_action, turn: 0.0 };
        let [slower, faster] = gaits;
        [action, slower, faster, Some(idle)].into_iter().flatten().filter(|layer| layer.weight > 0.0)
    }
}
