//! Time, sticks, buttons and forgiving timers. Each works without a character.
//!
//! ```
//! use surefoot::input::{Buffer, Coyote, Tick};
//!
//! let (mut coyote, mut jump) = (Coyote::default(), Buffer::default());
//! let tick = Tick::hz(60);
//! coyote.update(true, 0.1, tick);
//! coyote.update(false, 0.1, tick); // just off the edge
//! jump.update(true, 0.1, tick);
//! assert!(coyote.is_open() && jump.take());
//! ```

mod buttons;
mod combo;
mod fixed_step;
mod gap;
mod stick;
mod tick;
mod timers;

pub use buttons::{Button, Buttons, Presses};
pub use combo::{ComboQueue, Queued};
pub use fixed_step::FixedStep;
pub(crate) use gap::Gap;
pub use stick::{View, dead_zone, shape_stick};
pub use tick::Tick;
pub use timers::{Buffer, Cooldown, Coyote, Hysteresis, Stopwatch};
