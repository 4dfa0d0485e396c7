//! An agent that plans while an animation moves the body, so that the two never fight.
//!
//! Each tick has three steps. The [`Agent`] makes a [`Plan`] from where the body really is, an animator plays
//! what the plan asks for, and the agent turns that motion into an intent.
//!
//! ```
//! use surefoot::agent::{Agent, AgentTuning, Route, Status, Surroundings};
//! use surefoot::root_motion::{Gait, GaitPhase, Key, Track};
//! use surefoot::{Character, Tick, Tuning, math::Vec3, world::Floor};
//!
//! let keys = [Key::new(0.0, [0.0; 3], 0.0), Key::new(0.7, [0.0, 0.0, 2.3], 0.0)];
//! let (gaits, mut phase) = ([Gait::new(Track::new(&keys)?, 1)], GaitPhase::default());
//! let (body, mind, tick) = (Tuning::ADVENTURE.build()?, AgentTuning::HUMANOID.build()?, Tick::hz(60));
//! let points = [Vec3::new(6.0, 0.0, 0.0), Vec3::new(6.0, 0.0, 6.0)];
//!
//! let (mut guard, mut agent) = (Character::at(Vec3::ZERO), Agent::default());
//! agent.follow();
//! while agent.status() != Status::Arrived {
//!     let plan = agent.plan(&mind, &guard.feedback(), &Surroundings::along(Route::new(&points)), tick);
//!     let played = phase.advance(&gaits, plan.speed_share(), tick);
//!     guard.step(&body, &agent.drive(&mind, &plan, Some(played.delta)), &Floor::default(), tick);
//! }
//! assert!(guard.position().distance(points[1]) < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Read `plan` first. A tick goes through the other files in this order:
//
// 1. `borders` and `squeeze` look at the navmesh round the body.
// 2. `course` picks a point to aim for and a speed, with `corners`, `stop`, `blocking` and `headway`.
// 3. `give_way` settles who goes first, with `right_of_way` and `step_aside`. Then `avoid` runs ORCA.
// 4. `steer` limits the turn and the change of speed, and `brink` catches a body that slips off an edge.
// 5. `drive` makes an intent of the plan and the animation's motion.

mod avoid;
mod blocking;
mod borders;
mod brink;
mod context;
mod corners;
mod course;
mod drive;
mod give_way;
mod headway;
mod manners;
mod other;
mod plan;
mod quarry;
mod right_of_way;
mod squeeze;
mod state;
mod steer;
mod step_aside;
mod stop;
mod surroundings;
mod swivel;
mod tuning;

pub use plan::{Mistakes, Plan};
pub use state::{Agent, Status};
pub use surroundings::{BakedFor, LinkEntry, NavMesh, Passage, Route, Surroundings};
pub use tuning::{
    AgentProfile, AgentTuning, AvoidTuning, Coupling, GaitTuning, LinkTuning, RouteTuning, TravelTuning,
};
