//! Root motion: the travel and the turn that an animation gives its character, sampled in the fixed tick.
//!
//! A clip's frame is glTF's: +Z is ahead, +Y is up and +X is to the character's left.
//!
//! ```
//! use surefoot::root_motion::{Key, Playhead, Track};
//! use surefoot::{Character, Tick, Tuning, world::Floor};
//!
//! let keys = [Key::new(0.0, [0.0; 3], 0.0), Key::new(1.0, [0.0, 0.0, 1.5], 0.0)];
//! let (walk, mut playhead) = (Track::new(&keys)?.looping(), Playhead::default());
//! let (profile, mut hero, tick) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]), Tick::hz(60));
//! for _ in 0..120 {
//!     let intent = playhead.advance(&walk, 1.0, tick).delta.intent(&hero.feedback());
//!     hero.step(&profile, &intent, &Floor::default(), tick);
//! }
//! assert!((hero.position().length() - 3.0).abs() < 1e-3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checked;
mod delta;
mod directions;
mod footfalls;
mod gaits;
mod matching;
mod playhead;
mod track;
mod warp;

pub use checked::CheckedKeys;
pub use delta::{CrossFade, Delta};
pub use footfalls::{Footfalls, Toes};
pub use gaits::{Gait, GaitBlend, GaitPhase};
pub use matching::DistanceCurve;
pub use playhead::{Played, Playhead};
pub use track::{Axes, Key, Marker, Track, TrackError};
pub use warp::Warp;
