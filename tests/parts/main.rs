//! Each part of the core, used alone.

mod conformance;
mod input;
mod laws;
mod level;
mod root_motion;
mod settings;
mod snapshots;
mod steering;
mod tapes;
mod wire;
