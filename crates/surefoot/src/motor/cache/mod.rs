//! What a body remembers of a world that does not move, so that it need not ask again.
//!
//! A cache only stands in for queries whose answers it is sure of. The step is the same with it and without it, to the
//! bit. So it is no part of the state: it is not stored, hashed or compared, and losing it costs only time.
//!
//! Each entry holds a hash of all that it depends on, the world's [stamp](crate::world::World::stamp_within) included.
//! Nothing has to remember to clear it.

mod measure;
mod patch;
mod rest;

use core::fmt;

use glam::Vec3;

use super::Reach;
use crate::state::{Fields, State};
use patch::Patch;

/// What lasts from step to step.
#[derive(Clone, Copy)]
pub(super) struct Cache {
    /// The situation in which the last step left the body at rest.
    rest: Key,
    patch: Patch,
    /// Whether nothing moved within the last step's reach. The patch is of no use while something does.
    pub(super) was_still: bool,
}

impl Cache {
    pub(super) const EMPTY: Self = Self { rest: Key::NONE, patch: Patch::NONE, was_still: false };

    /// Whether a step that ends with the feet at `end` is likely to need no query.
    #[inline]
    pub(super) fn may_cover(&self, end: Vec3) -> bool {
        self.rest != Key::NONE || (self.was_still && self.patch.may_hold(end))
    }
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("_")
    }
}

impl State for Cache {
    fn visit(&mut self, _: &'static str, _: &mut dyn Fields) {}
}

/// What one step has learned of its cache.
#[derive(Clone, Copy)]
pub(super) struct Recall<'a> {
    /// The world's stamp for the step's reach, if nothing there moves.
    still: Option<(u64, &'a Reach)>,
    /// The cache's `rest` as the step began.
    rest: Key,
    /// The situation in which this step found the body clear of everything.
    clear: Key,
    patch: Whereabouts,
}

/// Where the body is, as far as its patch goes.
#[derive(Clone, Copy, PartialEq)]
enum Whereabouts {
    /// It has none for this world, this capsule and this ground.
    NoPatch,
    Inside,
    /// It was inside, and has since made a move that the patch did not vouch for.
    Unknown,
}

impl<'a> Recall<'a> {
    pub(super) const NOTHING: Self =
        Self { still: None, rest: Key::NONE, clear: Key::NONE, patch: Whereabouts::NoPatch };

    /// For a step within `reach`, of which the world gave `stamp`.
    #[inline]
    pub(super) fn new(stamp: Option<u64>, reach: &'a Reach) -> Self {
        Self { still: stamp.map(|stamp| (stamp, reach)), ..Self::NOTHING }
    }

    /// Whether nothing moves within the step's reach.
    #[inline]
    pub(super) const fn is_still(&self) -> bool {
        self.still.is_some()
    }

    /// The capsule or its ground has changed since the step began.
    #[inline]
    pub(super) const fn leave_patch(&mut self) {
        self.patch = Whereabouts::NoPatch;
    }

    /// The body has moved.
    #[inline]
    pub(super) fn note_move(&mut self) {
        if self.patch == Whereabouts::Inside {
            self.patch = Whereabouts::Unknown;
        }
    }
}

/// A hash that takes four words at a time, by a folded multiplication. The state's own takes one, and would cost as much as
/// the queries that it saves.
#[derive(Clone, Copy, PartialEq)]
struct Key(u64);

impl Key {
    const NONE: Self = Self(0);

    #[inline(always)]
    fn with(self, vector: Vec3, word: u32) -> Self {
        let [x, y, z] = vector.to_array().map(|part| u64::from(part.to_bits()));
        self.with_halves(x | y << 32, z | u64::from(word) << 32)
    }

    #[inline(always)]
    fn with_halves(self, first: u64, second: u64) -> Self {
        // The low word of the second constant is a NaN, which no state holds. So that factor is never zero.
        let product =
            u128::from(first ^ self.0 ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second ^ 0xd1b5_4a32_7fd1_92ed);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    fn matches(self, other: Self) -> bool {
        self != Self::NONE && self == other
    }
}
