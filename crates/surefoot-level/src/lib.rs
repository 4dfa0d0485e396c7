//! The built-in [`World`](surefoot::world::World): closed-form capsule sweeps, contacts and rays over tagged
//! triangles, with placed levels and moving boxes and capsules. Queries allocate nothing and give the same bits everywhere.
//!
//! ```
//! use surefoot::world::Tags;
//! use surefoot::{Character, Intent, Tick, Tuning};
//! use surefoot_level::{Level, LevelBuilder};
//!
//! let mut builder = LevelBuilder::new();
//! builder.add_box([0.0, -0.5, 0.0], [20.0, 1.0, 20.0], Tags::NONE);
//! builder.add_box([3.5, 1.0, 0.0], [1.0, 2.0, 20.0], Tags::NONE);
//! let baked = builder.build()?;
//!
//! // The bytes can be stored, or linked into firmware, and used where they lie.
//! let level = Level::from_bytes(baked.as_bytes())?;
//! let (profile, mut hero) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]));
//! for _ in 0..60 {
//!     hero.step(&profile, &Intent::toward([1.0, 0.0, 0.0]), &level, Tick::hz(60));
//! }
//! assert!((hero.position().x - 2.6).abs() < 1e-3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Queries are forced inline only on 64-bit targets. On microcontrollers and the web that would double their size.
#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

mod aabb;
#[cfg(feature = "alloc")]
mod bake;
mod cuboid;
mod edges;
mod extent;
mod first_hit;
mod format;
mod hull;
mod index;
mod label;
mod lanes;
mod level;
mod motion;
mod mover;
mod nearby;
mod object;
mod objects;
pub mod pieces;
mod placement;
mod planes;
mod probe;
mod room;
mod search;
mod tree;
mod triangle;
mod view;

#[cfg(feature = "alloc")]
pub use bake::{BakedLevel, BuildError, LevelBuilder, Mesh};
pub use format::FormatError;
pub use index::{Index, IndexError, index_size};
pub use level::Level;
pub use mover::Mover;
pub use placement::Placement;
