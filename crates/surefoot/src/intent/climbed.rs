//! A running total of the rise of steps.

use crate::impl_state;

/// The total wraps round at this many metres either way, so that it stays exact on an endless stair.
const WRAP: f32 = 64.0;

/// How far steps have raised a body. A view that compares this from frame to frame misses none, however many ticks lie
/// between two frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Climbed {
    metres: f32,
}

impl_state!(Climbed { metres });

impl Climbed {
    #[inline]
    pub(crate) fn plus(self, rise: f32) -> Self {
        if rise == 0.0 { self } else { Self { metres: libm::remainderf(self.metres + rise, 2.0 * WRAP) } }
    }

    /// The metres from an `earlier` total to this.
    pub(crate) fn since(self, earlier: Self) -> f32 {
        self.plus(-earlier.metres).metres
    }
}
