//! What every engine adapter needs and no engine should have to write: the order of a tick for a character with
//! clips and an errand, owned storage for the core's borrowed types, and settings in an engine's own structs.
//!
//! ```
//! use surefoot::{Intent, Tick, Tuning, agent::AgentTuning, math::Vec3, world::Floor};
//! use surefoot_adapter::{Brief, Errand, Performer};
//!
//! let (body, mind) = (Tuning::ADVENTURE.build()?, AgentTuning::HUMANOID.build()?);
//! let (mut guard, mut brief) = (Performer::default(), Brief::new(&body));
//! brief.errand = Some((&mind, Errand::Go(Vec3::X * 4.0)));
//! for _ in 0..240 {
//!     guard.step(&brief, Intent::IDLE, &Floor::default(), Tick::hz(60));
//! }
//! assert!(guard.character.position().distance(Vec3::X * 4.0) < 0.02);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```
//!
//! The crate is `no_std` with `alloc`, and a steady tick allocates nothing.

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

extern crate alloc;

mod brief;
mod clips;
mod event;
mod hosted;
pub mod mirror;
mod names;
mod nav_planner;
mod operator;
mod parry;
mod performer;
mod pilot;
mod planner;
mod playback;
mod rings;
mod search_queue;
mod skeleton;
mod throng;
mod tracker;
mod walkable;

pub use brief::{Brief, Errand};
pub use clips::{
    ActionOptions, ClipId, ClipRole, Matched, Purpose, Repertoire, RootClip, Transition, WarpLimits,
};
pub use event::Happening;
pub use hosted::Hosted;
pub use names::{number_in, sort_by_number, tags_in_name, tags_negated_in_name};
pub use nav_planner::{NavPlanner, Scratch};
pub use operator::{Operator, Steering};
pub use performer::{BoxedMove, Performer};
pub use planner::{Planner, Searched, Way};
pub use playback::Layer;
pub use rings::{RingPlace, Rings};
pub use skeleton::{Frame, Joint, JointPose, Poser, Skeleton, SkeletonError};
pub use surefoot;
pub use surefoot_level::pieces;
pub use surefoot_nav as nav;
pub use surefoot_nav::{Obstacle, Request, Slice};
pub use throng::{Roster, Throng};
pub use tracker::Tracker;
pub use walkable::Walkable;
