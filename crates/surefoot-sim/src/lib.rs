//! Surefoot with files: levels, scenarios, traces and plots. The `surefoot` command is a thin shell over it.
//!
//! ```
//! use surefoot_sim::{Scenario, Simulation};
//!
//! let scenario = Scenario::parse(
//!     "format = 1
//!      seconds = 2
//!      platform = [{ size = [40, 1, 40], position = [0, -0.5, 0] }]
//!      character = [{ spawn = [0, 0, 0], input = [{ at = 0, move = [1, 0, 0] }] }]",
//!     "walk.toml",
//! )?;
//! let mut simulation = Simulation::new(&scenario);
//! while simulation.step() {}
//! assert!(simulation.actors()[0].character().position().x > 9.5);
//! # Ok::<(), surefoot_sim::Error>(())
//! ```

#![forbid(unsafe_code)]

mod actor;
mod clip;
pub mod conformance;
pub mod course;
mod error;
mod feel;
mod files;
mod geometry;
pub mod invariants;
pub mod limits;
mod navigation;
mod plot;
mod scenario;
mod simulation;
pub mod soak;
#[cfg(feature = "proptest")]
pub mod strategies;
pub mod tape;
mod trace;

pub use actor::Actor;
pub use clip::{Clip, ClipOptions, Frames};
pub use error::Error;
pub use feel::{Expectation, Feel};
pub use files::{Output, load_tuning, parse_tuning, tuning_to_toml};
pub use geometry::{Geometry, Part, tags_in_name};
pub use navigation::{Navigation, Planned};
pub use plot::Plot;
pub use scenario::Scenario;
pub use simulation::Simulation;
pub use trace::Trace;
