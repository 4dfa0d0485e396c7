//! Choices that all follow from a seed.

use glam::Vec3;
use surefoot::Button;

/// Each button that bots press, and one in how many of their choices holds it.
const BUTTON_ODDS: [(Button, u32); 5] =
    [(Button::Jump, 3), (Button::Sprint, 4), (Button::Crouch, 10), (Button::Dash, 10), (Button::Drop, 10)];

/// A random number generator: the 64-bit linear congruential one with Knuth's MMIX constants. It holds its state, which
/// begins as the seed.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// A whole number from 0 up to, but not including, `limit`. It comes from the high bits, which are the most random.
    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * u64::from(limit)) >> 32) as u32
    }

    pub(crate) fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// One of `options`, which is not empty.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize]
    }

    /// A number from `low` to `high`, in hundredths so that it reads well in a file.
    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        let share = self.below(10_001) as f32 / 10_000.0;
        ((low + (high - low) * share) * 100.0).round() / 100.0
    }

    /// A level direction.
    pub(crate) fn heading(&mut self) -> Vec3 {
        hundredths(heading(self.below(360) as f32))
    }

    pub(crate) fn buttons(&mut self) -> Vec<Button> {
        BUTTON_ODDS.into_iter().filter(|(_, odds)| self.one_in(*odds)).map(|(button, _)| button).collect()
    }
}

/// The level direction that is `degrees` from +X toward +Z.
pub(crate) fn heading(degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec3::new(cos, 0.0, sin)
}

pub(crate) fn hundredths(vector: Vec3) -> Vec3 {
    (vector * 100.0).round() / 100.0
}
