//! The bundled course: a walled yard with a lap, and a line to take at speed.
//!
//! ```
//! use surefoot_sim::{Simulation, course};
//!
//! let lap = course::demo();
//! assert_eq!(Simulation::new(&lap).actors()[0].position(), course::SPAWN);
//! ```

mod lap;
mod legs;
mod line;
mod patrol;
mod yard;

use glam::Vec3;
pub use lap::{demo, lap};
pub use line::freerun_line;
pub use patrol::agent_lap;
use surefoot::Tuning;
pub use yard::geometry;

/// Where the lap starts. It sets off along +X.
pub const SPAWN: Vec3 = Vec3::ZERO;

/// The adventure preset at 6 m/s, with slides and wall runs switched on.
pub const TUNING: Tuning = {
    let mut tuning = Tuning::ADVENTURE;
    tuning.ground.speed = 6.0;
    tuning.slide.enabled = true;
    tuning.wall_run.enabled = true;
    tuning
};
