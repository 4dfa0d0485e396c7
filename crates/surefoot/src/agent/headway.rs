//! Whether an agent gets anywhere. Only coming nearer along the route counts, never mere motion.

use glam::Vec3;

use crate::impl_state;
use crate::input::{Stopwatch, Tick};
use crate::state::{Fields, State};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Headway {
    /// The metres that were left in the last tick.
    left: Option<f32>,
    /// The metres by which it has come nearer since it last made a stride. It is negative after a setback.
    gained: f32,
    /// The time since that stride.
    pub(super) stalled: Stopwatch,
}

impl_state!(Headway { left, gained, stalled });

impl Headway {
    /// Notes that `left` metres are left, and says whether that completes a `stride`.
    pub(super) fn update(&mut self, left: f32, stride: f32, tick: Tick) -> bool {
        self.gained += self.left.map_or(0.0, |before| before - left);
        self.left = Some(left);
        self.stalled.advance(tick);
        if self.gained < stride {
            return false;
        }
        self.gained = 0.0;
        self.stalled = Stopwatch::default();
        true
    }

    /// Measures from here on along another route, whose length is neither a gain nor a loss.
    pub(super) const fn change_route(&mut self) {
        self.left = None;
    }

    /// Follows a route that has become longer by `metres`.
    pub(super) fn lengthen(&mut self, metres: f32) {
        self.left = self.left.map(|left| left + metres);
    }

    /// Ground that was given up on purpose need not be won back before a stride counts.
    pub(super) fn forgive(&mut self) {
        self.gained = crate::math::max(self.gained, 0.0);
    }
}

/// Snapshots of simulation revision 1 hold where the body last got to, and the time since.
pub(super) fn retired_milestone(fields: &mut dyn Fields) {
    let mut milestone = Vec3::ZERO;
    milestone.visit("milestone", fields);
    Stopwatch::default().visit("since", fields);
}
