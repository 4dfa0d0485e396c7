//! Steering: behaviours, waypoint paths and crowds. Each gives a velocity for
//! [`Intent::at_velocity`](crate::Intent::at_velocity), and works without a character.
//!
//! ```
//! use surefoot::steering::{Path, Progress, Vehicle};
//! use surefoot::{Tick, math::Vec3};
//!
//! // A flyer that closes its velocity error at 12 a second.
//! let flyer = Vehicle::new(20.0).responding(12.0);
//! let points = [Vec3::new(40.0, 10.0, 0.0), Vec3::new(40.0, 30.0, 40.0)];
//! let (path, tick) = (Path::new(&points).within(2.0), Tick::hz(60));
//! let (mut position, mut velocity, mut progress) = (Vec3::ZERO, Vec3::ZERO, Progress::default());
//! for _ in 0..600 {
//!     let desired = progress.follow(&path, &flyer, position, tick);
//!     let glide = flyer.steer(velocity, desired, tick);
//!     (position, velocity) = (position + glide.displacement, glide.velocity);
//! }
//! assert!(position.distance(points[1]) < 0.01);
//! ```

mod avoid;
mod behaviours;
mod claim;
mod crowd;
mod detour;
mod heap;
mod lanes;
mod leaning;
mod neighbours;
mod others;
mod path;
mod plane;
mod ring;
mod search;
mod solver;
mod vehicle;

pub(crate) use avoid::AvoidanceStyle;
pub use avoid::{Avoidance, Wish};
pub use behaviours::{
    Wander, alignment, by_priority, by_weight, cohesion, evade, flee, pursue, seek, separation,
};
pub use claim::{Claim, Stance};
pub use crowd::{Crowd, Member, Slot, StorageError};
pub use neighbours::Neighbours;
pub(crate) use path::Corner;
pub use path::{Path, Progress, Repeat};
pub(crate) use plane::Edge;
pub use ring::Ring;
pub use vehicle::Vehicle;
