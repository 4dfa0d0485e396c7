//! Maths that gives the same bits on every platform and the same motion at every tick rate.
//!
//! ```
//! use surefoot::math::{Acceleration, Vec3};
//!
//! // The ground law on its own, for a rigid body of 80 kg.
//! let law = Acceleration::constant(50.0, 40.0);
//! let force = law.force(Vec3::ZERO, Vec3::X * 10.0, 80.0, 1.0 / 60.0);
//! assert!((force.x - 80.0 * 50.0).abs() < 0.1);
//! ```

mod acceleration;
mod ballistics;
mod curve;
mod noise;
mod pose;
mod scalar;
mod vector;

pub use acceleration::{Acceleration, Glide};
pub(crate) use ballistics::Apex;
pub use ballistics::{Gravity, launch_speed};
pub use curve::Curve;
pub use glam::{Vec2, Vec3};
pub(crate) use noise::Noise;
pub use pose::{Pose, Rotation};
pub(crate) use scalar::sqrt;
pub use scalar::{clamp, damp, max, min, smoothstep};
pub use vector::{Turning, flatten, limit_length, signed_angle, unit};
pub(crate) use vector::{is_zero, level_unit, perpendicular, rotate_level, tame, tilt, vector};
