//! State and input as small packets, and the helpers that an online game needs round them. Nothing here allocates.
//!
//! ```
//! use surefoot::wire::{PackedIntent, read_delta, write_delta};
//! use surefoot::{Character, Intent, Tick, Tuning, world::Floor};
//!
//! let (profile, acknowledged) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]));
//! // Every peer simulates the rounded intent, and never the raw one.
//! let input = PackedIntent::new(&Intent::toward([0.3, 0.0, 0.9]))?;
//! let mut hero = acknowledged;
//! hero.step(&profile, &input.intent(), &Floor::default(), Tick::hz(60));
//!
//! let mut buffer = [0; 512];
//! let packet = write_delta(&acknowledged, &hero, &mut buffer)?;
//! assert_eq!(read_delta(&acknowledged, packet)?, hero);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod delta;
mod intent;
mod prediction;
mod remote;

use core::fmt;

pub use delta::{read_delta, write_delta};
pub use intent::PackedIntent;
pub use prediction::{ErrorFade, Prediction};
pub use remote::{Between, Snapshots};

/// Why something could not be packed or unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WireError {
    /// The buffer is shorter than this many bytes.
    NeedsRoom(usize),
    /// The packet is damaged or cut short, or was written against another state or by another revision.
    Refused,
    /// The intent has more than a player's stick, facing, aim and buttons.
    NotAPlayersIntent,
}

impl fmt::Display for WireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NeedsRoom(bytes) => write!(f, "the packet needs a buffer of {bytes} bytes"),
            Self::Refused => f.write_str(
                "the packet is damaged or cut short, or is a difference from another state, or is from another revision",
            ),
            Self::NotAPlayersIntent => f.write_str(
                "only a stick, a facing, an aim and buttons can be packed: add blows, cues and fences after unpacking",
            ),
        }
    }
}

impl core::error::Error for WireError {}
