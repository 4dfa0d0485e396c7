//! Smooth, seeded noise.

use super::scalar::{clamp, smoothstep};
use crate::impl_state;

/// A place along an endless curve that passes through a random value at each whole step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Noise {
    seed: u32,
    step: u32,
    fraction: f32,
}

impl_state!(Noise { seed, step, fraction });

impl Noise {
    pub(crate) const fn new(seed: u32) -> Self {
        Self { seed, step: 0, fraction: 0.0 }
    }

    pub(crate) fn advance(&mut self, steps: f32) {
        let total = self.fraction + clamp(steps, 0.0, 1e6);
        (self.step, self.fraction) = (self.step.wrapping_add(total as u32), total - libm::floorf(total));
    }

    /// From -1 to 1. Each channel is a curve of its own.
    pub(crate) fn at(&self, channel: u32) -> f32 {
        let value =
            |step: u32| (crate::state::hash(&[self.seed, channel, step, 0]) >> 40) as f32 / 8_388_608.0 - 1.0;
        let (from, to, t) = (value(self.step), value(self.step.wrapping_add(1)), self.fraction);
        from + (to - from) * smoothstep(t)
    }
}
