//! What an agent remembers of its dealings with others.

use glam::Vec3;

use crate::impl_state;
use crate::input::{Cooldown, Tick};
use crate::math::{clamp, max};
use crate::steering::Claim;

/// The seconds of being slowed after which an agent is wholly held up, and the seconds in which that wears off.
const HOLDING_TIME: f32 = 0.3;
const FREEING_TIME: f32 = 0.6;
/// The seconds for which a step aside goes on after the last demand.
const STEP_TIME: f32 = 0.25;
/// The seconds with no room to make way after which an agent is cornered.
const TRAPPED_TIME: f32 = 1.5;
/// The seconds of insisting in vain after which the turn passes to another.
const TURN_TIME: f32 = 2.0;
/// The most seconds by which setbacks lengthen that.
const MOST_LENGTHENING: u8 = 4;
/// The radii that an agent must gain to be rid of its setbacks.
const RECOVERY: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Manners {
    pub(super) claim: Claim,
    /// How much others have held it up of late, from 0 to 1.
    pub(super) held: f32,
    /// Whether others who are on their way are close by.
    pub(super) is_among_others: bool,
    /// Runs while it asks agents at rest to step aside, though its route does not say so.
    pub(super) disturbing: Cooldown,
    giving_way: Cooldown,
    /// The direction in which it makes way, or has just done so.
    pub(super) aside: Option<Vec3>,
    /// The seconds for which it has had the right of way and got nowhere.
    thwarted: f32,
    pub(super) setbacks: u8,
    /// The metres that were left at the last setback.
    set_back_at: f32,
    /// The seconds for which it has been asked to make way and has had none to make.
    trapped: f32,
    pub(super) is_cornered: bool,
}

impl_state!(Manners {
    claim,
    held,
    is_among_others,
    disturbing,
    giving_way,
    aside,
    thwarted,
    setbacks,
    set_back_at,
    trapped,
    is_cornered
});

/// `seconds` with a tick added while something `lasts`, and taken off while it does not.
fn tally(seconds: f32, lasts: bool, tick: Tick) -> f32 {
    max(seconds + if lasts { tick.seconds() } else { -tick.seconds() }, 0.0)
}

impl Manners {
    pub(super) const fn is_giving_way(&self) -> bool {
        !self.giving_way.is_ready()
    }

    /// Whether it waits for others who are on their way, which is not being stuck.
    pub(super) const fn is_queueing(&self) -> bool {
        self.is_among_others || self.is_giving_way()
    }

    pub(super) fn give_way(&mut self, direction: Option<Vec3>) {
        self.aside = direction;
        self.giving_way.start(STEP_TIME);
    }

    pub(super) fn advance(&mut self, tick: Tick) {
        if !self.is_giving_way() {
            self.aside = None;
        }
        self.giving_way.advance(tick);
        self.disturbing.advance(tick);
    }

    pub(super) fn note_slowed(&mut self, is_slowed: bool, tick: Tick) {
        let rate = if is_slowed { 1.0 / HOLDING_TIME } else { -1.0 / FREEING_TIME };
        self.held = clamp(self.held + rate * tick.seconds(), 0.0, 1.0);
    }

    /// Says whether it has just become cornered.
    pub(super) fn note_trapped(&mut self, is_trapped: bool, tick: Tick) -> bool {
        self.trapped = tally(self.trapped, is_trapped && !self.is_cornered, tick);
        let is_now = self.trapped > TRAPPED_TIME;
        if is_now {
            self.trapped = 0.0;
            self.is_cornered = true;
        }
        is_now
    }

    pub(super) fn note_thwarted(&mut self, is_thwarted: bool, metres_left: f32, radius: f32, tick: Tick) {
        self.thwarted = tally(self.thwarted, is_thwarted, tick);
        // Each turn is longer than the last, since a deeper jam takes longer to back out of.
        if self.thwarted > TURN_TIME + f32::from(self.setbacks.min(MOST_LENGTHENING)) {
            self.thwarted = 0.0;
            self.is_cornered = false;
            self.setbacks = self.setbacks.wrapping_add(1);
            // A path that repeats has no end, and state must be finite.
            self.set_back_at = clamp(metres_left, 0.0, f32::MAX);
        } else if metres_left < self.set_back_at - RECOVERY * radius || !self.is_among_others {
            self.setbacks = 0;
        }
    }
}
