//! The length of a step.

use crate::math::clamp;

/// Timers count in these. The rate divides evenly by 30, 50, 60, 64, 72, 90, 120, 128, 144 and 240.
pub(super) const UNITS_A_SECOND: f32 = 1_440_000.0;

/// Seconds as timer units, up to about 49 minutes.
pub(super) fn units(seconds: f32) -> u32 {
    (seconds * UNITS_A_SECOND + 0.5) as u32
}

/// How much time one step covers: game time, which slow motion scales, and the player's real time.
///
/// A length that is negative or not finite counts as zero, and one over a second counts as a second.
/// Either way the tick [is not sound](Self::is_sound), and a character's report says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    seconds: f32,
    unscaled: f32,
    units: u32,
    sound: bool,
}

crate::impl_state!(Tick { seconds, unscaled, units, sound });

impl Tick {
    /// One tick at `rate` ticks a second.
    pub fn hz(rate: u32) -> Self {
        Self::new(1.0 / rate as f32)
    }

    /// A tick of `seconds`. Zero is a pause.
    pub fn new(seconds: f32) -> Self {
        Self::split(seconds, seconds)
    }

    /// A tick in which the game advances by `seconds` while `unscaled` seconds pass for the player.
    pub fn split(seconds: f32, unscaled: f32) -> Self {
        // A sliver of time would make velocities overflow and timers stand still.
        let usable = |time: f32| if time.is_finite() && time >= 1e-6 { clamp(time, 0.0, 1.0) } else { 0.0 };
        let sound = (0.0..=1.0).contains(&seconds) && (0.0..=1.0).contains(&unscaled);
        Self { seconds: usable(seconds), unscaled: usable(unscaled), units: units(usable(seconds)), sound }
    }

    /// The same real time, with the game running at `scale` times its speed.
    #[must_use]
    pub fn scaled(self, scale: f32) -> Self {
        let scaled = Self::split(self.unscaled * scale, self.unscaled);
        Self { sound: self.sound && scaled.sound, ..scaled }
    }

    /// The tick as the player feels it, for buffers that ignore slow motion.
    #[must_use]
    pub fn unscaled(self) -> Self {
        Self { seconds: self.unscaled, units: units(self.unscaled), ..self }
    }

    /// Game time, in seconds.
    pub const fn seconds(self) -> f32 {
        self.seconds
    }

    /// Whether the tick is what was asked for, with nothing replaced.
    pub const fn is_sound(self) -> bool {
        self.sound
    }

    pub(super) const fn units(self) -> u32 {
        self.units
    }

    /// What timers forgive, so that rounding at an odd rate never adds a tick to a window.
    pub(super) const fn slack(self) -> u32 {
        self.units / 16
    }
}
