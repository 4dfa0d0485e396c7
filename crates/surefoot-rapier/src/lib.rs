//! Surefoot in a Rapier world, for any engine.
//!
//! ```
//! use rapier3d::prelude::*;
//! use surefoot::{Character, Intent, Tick, Tuning};
//!
//! let mut physics = PhysicsWorld::new();
//! physics.insert_collider(ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vector::Y * -0.5), None);
//! let (profile, mut hero) = (Tuning::ADVENTURE.build()?, Character::at(Vector::ZERO));
//! for _ in 0..60 {
//!     physics.step();
//!     let world = surefoot_rapier::world(physics.query_pipeline());
//!     let report = hero.step(&profile, &Intent::toward(Vector::X), &world, Tick::hz(60));
//!     surefoot_rapier::push(&report, 80.0, &mut physics.bodies, &physics.colliders);
//! }
//! assert!(hero.is_grounded() && surefoot_rapier::pose(&hero).translation.x > 4.0);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

#![forbid(unsafe_code)]

mod bodies;
mod colliders;
mod dynamics;

pub use bodies::{collider, pose, push};
pub use colliders::{handle, user_data, user_data_tags, world, world_tagged, world_with};
pub use dynamics::{apply_impulses, rigid_bodies};
pub use {rapier3d, surefoot};
