//! Cross-fades between whatever clips are shown, however fast they follow each other.

use surefoot::math::{clamp, max, smoothstep};
use surefoot::{Tick, impl_state};

use crate::clips::{ClipId, ClipRole};

/// The seconds in which one clip takes over from the others.
pub(super) const FADE: f32 = 0.2;
/// How many clips can be shown at once. One more takes the place of the faintest.
const SLOTS: usize = 4;

// What snapshots store for each kind of clip. Zero is whatever lies underneath: the gaits, or for a part, the whole.
const ACTION: u8 = 1;
const ROLE: u8 = 2;
const TRANSITION: u8 = 3;

/// A clip on screen. By default it is what lies underneath.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shown {
    kind: u8,
    index: u32,
    pub(super) is_mirrored: bool,
    /// Whether the character follows the clip's root.
    pub(super) moves_body: bool,
    pub(super) time: f32,
    /// It goes on at this rate while it fades.
    pub(super) rate: f32,
    pub(super) weight: f32,
}

impl_state!(Shown { kind, index, is_mirrored, moves_body, time, rate, weight });

impl Shown {
    pub(super) fn new(clip_id: ClipId, time: f32, rate: f32) -> Self {
        let (kind, index) = match clip_id {
            ClipId::Action(index) => (ACTION, index),
            ClipId::Role(role) => (ROLE, role as usize),
            ClipId::Transition(index) => (TRANSITION, index),
            ClipId::Idle | ClipId::Gait(_) => (0, 0),
        };
        Self { kind, index: index as u32, time, rate, ..Self::default() }
    }

    pub(super) fn clip_id(&self) -> Option<ClipId> {
        let index = self.index as usize;
        match self.kind {
            ACTION => Some(ClipId::Action(index)),
            ROLE => ClipRole::ALL.get(index).copied().map(ClipId::Role),
            TRANSITION => Some(ClipId::Transition(index)),
            _ => None,
        }
    }

    pub(super) fn time_within(&self, duration: f32, loops: bool) -> f32 {
        let time = if loops { (self.time % duration + duration) % duration } else { self.time };
        clamp(time, 0.0, duration)
    }

    fn is_same_clip(&self, other: &Self) -> bool {
        (self.kind, self.index, self.is_mirrored) == (other.kind, other.index, other.is_mirrored)
    }
}

/// The first slot fades in, and the others out in proportion. Their weights sum to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fades {
    slots: [Shown; SLOTS],
    /// The weight that the first slot gained in the last tick, for each second of that.
    gain_rate: f32,
}

impl_state!(Fades { slots, gain_rate });

impl Default for Fades {
    fn default() -> Self {
        let mut slots = [Shown::default(); SLOTS];
        slots[0].weight = 1.0;
        Self { slots, gain_rate: 0.0 }
    }
}

impl Fades {
    pub(super) const fn top(&self) -> Shown {
        self.slots[0]
    }

    pub(super) fn has(&self, clip_id: ClipId) -> bool {
        self.slots.iter().any(|slot| slot.clip_id() == Some(clip_id))
    }

    /// Lets a tick pass in which `next` is the clip to show. One that `is_fresh` has begun again, and fades in over itself.
    pub(super) fn show(&mut self, next: Shown, is_fresh: bool, fade_time: f32, tick: Tick) {
        let is_same = self.slots[0].is_same_clip(&next) && !is_fresh;
        if is_same && self.slots[0].weight == 1.0 {
            self.slots[0] = Shown { weight: 1.0, ..next };
            self.gain_rate = 0.0;
            return;
        }
        for slot in &mut self.slots {
            slot.time += slot.rate * tick.seconds();
        }
        let mut weight = self.slots[0].weight;
        if !is_same {
            // What lies underneath has gone on all the while, so it comes back with the weight that it still has.
            let underneath =
                self.slots.iter().position(|slot| next.kind == 0 && slot.kind == 0 && slot.weight > 0.0);
            let faintest = (0..SLOTS).min_by(|a, b| self.slots[*a].weight.total_cmp(&self.slots[*b].weight));
            let place = underneath.or(faintest).unwrap_or_default();
            weight = underneath.map_or(0.0, |place| self.slots[place].weight);
            self.slots.swap(0, place);
        }
        let raised = weight + tick.seconds() / fade_time;
        let raised = if raised > 0.9999 { 1.0 } else { raised };
        self.gain_rate = (raised - weight) / tick.seconds();
        self.slots[0] = Shown { weight: raised, ..next };
        share_out(&mut self.slots);
    }

    /// The slots as they were `lag` seconds ago.
    pub(super) fn at(&self, lag: f32) -> [Shown; SLOTS] {
        let mut slots = self.slots.map(|slot| Shown { time: slot.time - slot.rate * lag, ..slot });
        if self.gain_rate > 0.0 {
            slots[0].weight = max(slots[0].weight - lag * self.gain_rate, 0.0);
            share_out(&mut slots);
            // A limb that swings through a blend is fastest at its ends, so those are eased.
            let eased = slots.map(|slot| smoothstep(slot.weight));
            let total = max(eased.iter().sum(), 1e-6);
            slots.iter_mut().zip(eased).for_each(|(slot, weight)| slot.weight = weight / total);
        }
        slots
    }
}

/// Gives the other slots what the first leaves.
fn share_out([first, others @ ..]: &mut [Shown; SLOTS]) {
    let total: f32 = others.iter().map(|slot| slot.weight).sum();
    if total <= 0.0 {
        first.weight = 1.0;
    }
    for slot in others {
        slot.weight *= if total > 0.0 { (1.0 - first.weight) / total } else { 0.0 };
        if slot.weight == 0.0 {
            *slot = Shown::default();
        }
    }
}
