//! Windows and cooldowns. They count in integers and round up to whole ticks, so 0.1 s at 60 Hz is six
//! ticks every time.

use super::tick::{Tick, UNITS_A_SECOND, units};
use crate::impl_state;

/// A wait before something may happen again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cooldown {
    left: u32,
}

impl_state!(Cooldown { left });

impl Cooldown {
    /// Begins a wait of `seconds`, replacing any that was running.
    pub fn start(&mut self, seconds: f32) {
        self.left = units(seconds);
    }

    /// Lets a tick pass.
    #[inline]
    pub fn advance(&mut self, tick: Tick) {
        if self.is_ready() {
            return;
        }
        let left = self.left.saturating_sub(tick.units());
        self.left = if left > tick.slack() { left } else { 0 };
    }

    /// Whether the wait is over.
    pub const fn is_ready(self) -> bool {
        self.left == 0
    }

    /// The seconds still to wait.
    pub fn seconds_left(self) -> f32 {
        self.left as f32 / UNITS_A_SECOND
    }
}

/// Remembers a press until it can be used, or until it is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buffer {
    window: Cooldown,
}

impl_state!(Buffer { window });

impl Buffer {
    /// Lets a tick pass, and keeps a press for `window` seconds. A press always lasts for its own tick.
    /// Pass [`Tick::unscaled`] to keep the window the same for the player during slow motion.
    #[inline]
    pub fn update(&mut self, pressed: bool, window: f32, tick: Tick) {
        self.window.advance(tick);
        if pressed {
            self.window.left = units(window).max(1);
        }
    }

    /// Whether a press is waiting.
    pub const fn is_waiting(self) -> bool {
        !self.window.is_ready()
    }

    /// Spends the waiting press, if there is one.
    pub fn take(&mut self) -> bool {
        core::mem::take(self).is_waiting()
    }

    /// The seconds for which the press will still wait.
    pub fn seconds_left(self) -> f32 {
        self.window.seconds_left()
    }
}

/// Keeps a chance open for a moment after it has gone, such as a jump after an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coyote {
    window: Cooldown,
}

impl_state!(Coyote { window });

impl Coyote {
    /// Lets a tick pass. The chance is open while `supported`, and for `window` seconds after.
    #[inline]
    pub fn update(&mut self, supported: bool, window: f32, tick: Tick) {
        if supported {
            self.window.left = units(window).saturating_add(tick.units()).max(1);
        } else {
            self.window.advance(tick);
        }
    }

    /// Whether the chance is still there.
    pub const fn is_open(self) -> bool {
        !self.window.is_ready()
    }

    /// Spends the chance, if it is there.
    pub fn take(&mut self) -> bool {
        core::mem::take(self).is_open()
    }

    /// The seconds for which the chance will stay open.
    pub fn seconds_left(self) -> f32 {
        self.window.seconds_left()
    }
}

/// The time since something began, up to about 49 minutes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stopwatch {
    elapsed: u32,
}

impl_state!(Stopwatch { elapsed });

impl Stopwatch {
    /// Lets a tick pass.
    pub fn advance(&mut self, tick: Tick) {
        self.elapsed = self.elapsed.saturating_add(tick.units());
    }

    /// Whether `seconds` have passed, counted in ticks of this length.
    pub fn has_run(self, seconds: f32, tick: Tick) -> bool {
        self.elapsed.saturating_add(tick.slack()) >= units(seconds)
    }

    /// The seconds that have passed.
    pub fn seconds(self) -> f32 {
        self.elapsed as f32 / UNITS_A_SECOND
    }
}

/// A switch with two thresholds, so that a value which hovers near one does not make it flicker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hysteresis {
    on: bool,
}

impl_state!(Hysteresis { on });

impl Hysteresis {
    /// A switch that starts on or off.
    pub const fn new(on: bool) -> Self {
        Self { on }
    }

    /// Turns on above `high` and off at or below `low`, and says whether it is on.
    pub fn update(&mut self, value: f32, low: f32, high: f32) -> bool {
        self.on = value > high || (self.on && value > low);
        self.on
    }

    /// Whether it is on.
    pub const fn is_on(self) -> bool {
        self.on
    }
}
