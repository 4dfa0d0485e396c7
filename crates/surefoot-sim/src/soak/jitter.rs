//! The rule for jitter: a body that turns back in tick after tick.

use glam::Vec3;

/// So many reversals in a row are jitter.
pub(super) const SHAKES: u32 = 8;
/// A move of under this many metres is no shake.
pub(super) const LEAST_SHAKE: f32 = 1e-3;
/// The cosine of 120°. A move that turns further than that from the last one is a reversal.
const REVERSAL: f32 = -0.5;

/// Counts how often in a row a body has turned back.
#[derive(Clone, Copy, Default)]
pub(super) struct Shakes {
    last_move: Vec3,
    count: u32,
}

impl Shakes {
    /// Adds one tick's move, which counts only if it is over `least` metres. Returns whether there is now jitter.
    pub(super) fn add(&mut self, moved: Vec3, least: f32) -> bool {
        let has_turned_back = moved.dot(self.last_move) < REVERSAL * moved.length() * self.last_move.length();
        self.count = if has_turned_back && moved.length() > least { self.count + 1 } else { 0 };
        self.last_move = moved;
        self.count >= SHAKES
    }

    /// Counts from zero again. The next move is still compared with the last.
    pub(super) const fn restart_count(&mut self) {
        self.count = 0;
    }
}
