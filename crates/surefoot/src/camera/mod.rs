//! A follow camera. It is stepped on frame time, and gives a pose and a lens with no engine in them.
//!
//! ```
//! use surefoot::camera::{CameraTuning, Look, Rig, Subject};
//! use surefoot::{Feedback, Tick, math::Vec3, world::Floor};
//!
//! let (profile, mut rig) = (CameraTuning::FOLLOW.build()?, Rig::default());
//! let subject = Subject::new(&Feedback::at(Vec3::ZERO), 5.0);
//! let shot = rig.step(&profile, &subject, Look::NONE, &Floor::default(), Tick::new(0.007));
//! assert!(shot.position.distance(Vec3::new(0.0, 2.0, 3.0)) < 1e-4 && shot.forward().z < -0.9);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

mod boom;
mod director;
mod effects;
mod follow;
mod lock;
mod rig;
mod shot;
mod subject;
mod tuning;

pub use director::{Candidate, Director};
pub use rig::Rig;
pub use shot::{Effects, Lens, Shot};
pub(crate) use subject::Steps;
pub use subject::{Look, Subject};
pub use tuning::{
    AimTuning, CameraProfile, CameraTuning, CollisionTuning, ComfortTuning, FollowTuning, LensTuning,
    LockTuning, OrbitTuning, ShakeTuning,
};
