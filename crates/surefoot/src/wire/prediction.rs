//! A client's own character: running ahead of the server, and being put right by it.

use glam::Vec3;

use super::PackedIntent;
use crate::math::{damp, vector};
use crate::{Intent, Tick};

/// The inputs that the server has not yet confirmed, with the hash that each led to here.
///
/// It holds `N` ticks, which must cover the longest round trip: 64 is a second at 60 Hz. Ticks are counted by the inputs,
/// from 1, so the state of tick 0 is the spawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("InputBuffer", "reconciliation", "client_side_prediction"))]
pub struct Prediction<const N: usize> {
    /// By tick, in a ring.
    entries: [(PackedIntent, u64); N],
    confirmed: u32,
    latest: u32,
}

impl<const N: usize> Default for Prediction<N> {
    fn default() -> Self {
        Self::after(0)
    }
}

impl<const N: usize> Prediction<N> {
    /// For a client that has been given the state after `tick`, and goes on from there.
    pub fn after(tick: u32) -> Self {
        const { assert!(N > 0, "a prediction must hold at least one tick") };
        Self { entries: [(PackedIntent::default(), 0); N], confirmed: tick, latest: tick }
    }

    /// The tick of the last input.
    pub const fn latest(&self) -> u32 {
        self.latest
    }

    /// Plays the next tick and keeps its input. `step` steps the character, and gives its hash.
    ///
    /// If `N` inputs are unconfirmed, it does nothing and returns false: the character waits for the server.
    pub fn predict(&mut self, input: PackedIntent, step: impl FnOnce(&Intent) -> u64) -> bool {
        let has_room = ((self.latest - self.confirmed) as usize) < N && self.latest < u32::MAX;
        if has_room {
            self.latest += 1;
            self.entries[self.latest as usize % N] = (input, step(&input.intent()));
        }
        has_room
    }

    /// Each unconfirmed input with its tick, the oldest first. Send them all in every packet, and a lost one costs nothing.
    pub fn unconfirmed(&self) -> impl ExactSizeIterator<Item = (u32, PackedIntent)> + '_ {
        (self.confirmed..self.latest).map(|before| (before + 1, self.entries[(before + 1) as usize % N].0))
    }

    /// Learns the hash of the server's state after `tick`. Returns true if it was predicted wrongly: then take the server's
    /// state and [`replay`](Self::replay). A tick that is old news is ignored.
    ///
    /// A server that has played filler for a silent client may be past its last input. The client then goes on from there.
    pub fn confirm(&mut self, tick: u32, hash: u64) -> bool {
        if tick <= self.confirmed {
            return false;
        }
        let is_unforeseen = tick > self.latest || self.entries[tick as usize % N].1 != hash;
        self.confirmed = tick;
        self.latest = self.latest.max(tick);
        is_unforeseen
    }

    /// Plays the unconfirmed inputs again. `step` is given each with its tick, and gives the new hash.
    pub fn replay(&mut self, mut step: impl FnMut(u32, &Intent) -> u64) {
        for before in self.confirmed..self.latest {
            let (input, hash) = &mut self.entries[(before + 1) as usize % N];
            *hash = step(before + 1, &input.intent());
        }
    }
}

/// Hides a correction, by drawing the character where it was and letting the difference fade.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias("error_smoothing", "visual_correction"))]
pub struct ErrorFade {
    offset: Vec3,
}

impl ErrorFade {
    /// Metres under which what is left is dropped.
    const GONE: f32 = 1e-4;

    /// Takes note that a correction has moved the feet from `before` to `after`. If that leaves over `most` metres to
    /// hide, as after a respawn, it jumps there instead.
    pub fn correct(&mut self, before: impl Into<[f32; 3]>, after: impl Into<[f32; 3]>, most: f32) {
        let offset = self.offset + vector(before) - vector(after);
        self.offset = if offset.length() <= most && offset.is_finite() { offset } else { Vec3::ZERO };
    }

    /// Lets a frame pass. The error halves in `half_life` seconds: about 0.08 is neither a jerk nor a drift.
    pub fn advance(&mut self, half_life: f32, frame: Tick) {
        let offset = self.offset * damp(1.0, 0.0, half_life, frame.seconds());
        self.offset = if offset.length() > Self::GONE { offset } else { Vec3::ZERO };
    }

    /// What to add to the feet for drawing.
    pub const fn offset(&self) -> Vec3 {
        self.offset
    }
}
