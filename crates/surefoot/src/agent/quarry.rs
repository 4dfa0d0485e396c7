//! The pace of a goal that moves.

use glam::Vec3;

use crate::impl_state;
use crate::input::Tick;
use crate::math::{damp, flatten, max};

/// Seconds. It is long enough to even out the surge of a stride.
const HALF_LIFE: f32 = 0.15;
/// A goal that is slower than this many m/s is at rest.
const AT_REST: f32 = 0.05;
/// The seconds for which a goal may keep still and still count as moving. A game need not move it on every tick.
const PAUSE: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Quarry {
    /// How far the goal has moved since the last plan.
    moved: Vec3,
    /// Smoothed, in m/s.
    pub(super) velocity: Vec3,
    /// The seconds since it last moved.
    rested: f32,
    /// Whether it ever has.
    pub(super) has_moved: bool,
}

impl_state!(Quarry { moved, velocity, rested, has_moved });

impl Quarry {
    pub(super) fn note(&mut self, moved: Vec3) {
        self.moved += moved;
        self.has_moved = true;
    }

    pub(super) fn advance(&mut self, up: Vec3, tick: Tick) {
        // A jump on the spot is no reason to run.
        let moved = flatten(core::mem::take(&mut self.moved), up);
        if moved == Vec3::ZERO && self.velocity == Vec3::ZERO {
            return;
        }
        let seconds = max(tick.seconds(), 1e-4);
        self.velocity =
            moved / seconds + (self.velocity - moved / seconds) * damp(1.0, 0.0, HALF_LIFE, seconds);
        self.rested = if moved == Vec3::ZERO { self.rested + seconds } else { 0.0 };
        if self.rested > PAUSE {
            self.velocity = Vec3::ZERO;
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.velocity.length_squared() > AT_REST * AT_REST
    }
}
