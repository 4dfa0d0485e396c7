//! Fixed ticks under a varying frame rate.

use super::tick::{Tick, units};

/// Turns frame times into a whole number of equal ticks.
///
/// ```
/// use surefoot::input::FixedStep;
///
/// let mut clock = FixedStep::hz(60);
/// assert_eq!(clock.advance(0.025), 1); // step the game once with `clock.tick()`
/// assert_eq!(clock.blend(), 0.5); // draw half-way from the last pose but one to the last
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    tick: Tick,
    most: u32,
    saved: u32,
}

impl FixedStep {
    /// A clock of `rate` ticks a second, from 1 to 10,000, that catches up by at most eight a frame.
    pub fn hz(rate: u32) -> Self {
        Self { tick: Tick::hz(rate.clamp(1, 10_000)), most: 8, saved: 0 }
    }

    /// Runs at most `ticks` in one frame. Time beyond that is dropped, so a stall slows the game down
    /// instead of making the next frame longer still.
    #[must_use]
    pub fn catching_up(mut self, ticks: u32) -> Self {
        self.most = ticks.max(1);
        self
    }

    /// Adds a frame of `seconds` and returns how many ticks to run now.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        let total = self.saved.saturating_add(if seconds.is_finite() { units(seconds) } else { 0 });
        self.saved = total % self.tick.units();
        (total / self.tick.units()).min(self.most)
    }

    /// The tick to step with.
    pub const fn tick(&self) -> Tick {
        self.tick
    }

    /// How far the frame is past the last tick, from 0 to 1: the factor for interpolated drawing.
    pub fn blend(&self) -> f32 {
        self.saved as f32 / self.tick.units() as f32
    }
}
