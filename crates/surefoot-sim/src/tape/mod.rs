//! Tapes: everything that decided each step, and the state that came of it.
//!
//! A tape holds the world's answers, so it plays with no level and no engine.
//!
//! ```
//! use surefoot::{Character, Intent, Tick, Tuning, world::Floor};
//! use surefoot_sim::tape::{Recorder, Tape};
//!
//! let (profile, mut hero) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]));
//! let mut recorder = Recorder::new(Vec::new());
//! for _ in 0..60 {
//!     recorder.step(0, &mut hero, &profile, &Intent::toward([1.0, 0.0, 0.0]), &Floor::default(), Tick::hz(60));
//!     recorder.end_tick();
//! }
//! let (hash, bytes) = (recorder.hash(), recorder.finish()?);
//! let replayed = Tape::from_bytes(bytes)?.replay(|_| {})?;
//! assert_eq!((replayed.ticks, replayed.hash, replayed.mismatch), (60, hash, None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Format
//!
//! Eight bytes of magic, the format and the simulation revision, a deflate stream of records, and a CRC-32 of all
//! that. Numbers are little-endian and 32 bits wide. A record is a kind byte, a character's id, a length, and that
//! many bytes, each exclusive-ored with the one at its place in the character's last record of the kind.

mod answers;
mod record;
#[cfg(test)]
mod released;
mod replay;
mod words;

pub use record::Recorder;
pub use replay::{Mismatch, Replayed, Tape};

const MAGIC: &[u8; 8] = b"SFTAPE\r\n";
const FORMAT: u32 = 1;
/// The most bytes in one record.
const LONGEST: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    /// The type of the game's own move, as text.
    Move,
    /// A tuning file.
    Tuning,
    /// A snapshot of a new character, or of one that the game has changed between steps.
    Start,
    /// The tick, the intent and the world's answers.
    Step,
    /// A snapshot after that step.
    Result,
    EndOfTick,
}

const KINDS: [Kind; 6] = [Kind::Move, Kind::Tuning, Kind::Start, Kind::Step, Kind::Result, Kind::EndOfTick];

/// Each character's last record of each kind. Most of a record is the same as the last, and so becomes zeros.
#[derive(Debug, Default)]
struct History(std::collections::HashMap<(Kind, u32), Vec<u8>>);

impl History {
    fn last(&mut self, kind: Kind, id: u32) -> &mut Vec<u8> {
        self.0.entry((kind, id)).or_default()
    }
}

/// Exclusive-ors a record with the `last` of its kind. Doing so again gives the record back.
fn mask(bytes: &mut [u8], last: &[u8]) {
    bytes.iter_mut().zip(last).for_each(|(byte, last)| *byte ^= last);
}
