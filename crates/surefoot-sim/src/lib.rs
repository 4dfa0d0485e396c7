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
#![cfg_attr(
    not(feature = "full"),
    allow(dead_code, reason = "the tuning reader and the baker share its parts")
)]

mod error;
mod files;
pub mod limits;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use error::Error;
pub use files::{load_tuning, parse_settings, parse_tuning, tuning_to_toml};

#[cfg(feature = "bake")]
mod bake;
#[cfg(feature = "bake")]
mod links;
#[cfg(feature = "bake")]
pub use {bake::NavBaker, links::find_links};

#[cfg(feature = "full")]
mod actor;
#[cfg(feature = "full")]
mod aims;
#[cfg(feature = "full")]
mod camera;
#[cfg(feature = "full")]
mod clip;
#[cfg(feature = "full")]
pub mod conformance;
#[cfg(feature = "full")]
pub mod course;
#[cfg(feature = "full")]
mod dice;
#[cfg(feature = "full")]
mod episode;
#[cfg(feature = "full")]
mod feel;
#[cfg(feature = "full")]
mod geometry;
#[cfg(feature = "full")]
pub mod invariants;
#[cfg(feature = "full")]
mod navigation;
#[cfg(feature = "full")]
mod patches;
#[cfg(feature = "full")]
mod plot;
#[cfg(feature = "full")]
pub mod reach;
#[cfg(feature = "full")]
mod scenario;
#[cfg(feature = "full")]
mod simulation;
#[cfg(feature = "full")]
pub mod soak;
#[cfg(feature = "full")]
mod stage;
#[cfg(feature = "full")]
pub mod tape;
#[cfg(feature = "full")]
mod trace;

#[cfg(feature = "full")]
pub use {
    actor::Actor,
    clip::{Clip, ClipOptions, Frames},
    feel::{Expectation, Feel},
    files::{Output, UpAxis},
    geometry::{Geometry, LevelOptions, NodeSurface, Part},
    navigation::{Navigation, Planned},
    plot::Plot,
    scenario::Scenario,
    simulation::Simulation,
    surefoot_adapter::tags_in_name,
    trace::Trace,
};
