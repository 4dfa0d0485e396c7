//! Deterministic character movement for any engine: `no_std`, no allocation, the same bits everywhere.
//!
//! ```
//! use surefoot::{Button, Character, Intent, Tick, Tuning, math::Vec3, world::Floor};
//!
//! let profile = Tuning::ADVENTURE.build()?;
//! let mut hero = Character::at(Vec3::ZERO);
//! let intent = Intent::toward(Vec3::X).holding(Button::Jump);
//! for _ in 0..30 {
//!     hero.step(&profile, &intent, &Floor::default(), Tick::hz(60));
//! }
//! assert!(hero.position().y > 1.9);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```
//!
//! # Layers
//!
//! Every source of motion makes an [`Intent`], the active move turns it into a motion, and only the motor
//! changes position. Each layer imports only those above it in this table, and works without those below.
//!
//! | Modules | Job |
//! |---|---|
//! | [`math`], [`input`], [`world`], [`settings`], [`state`], [`debug`] | Closed-form laws, timers, queries, tunings as data, hashes, debug shapes |
//! | [`intent`] | What is asked of a character, and what it answers |
//! | [`motor`] | The capsule that sweeps, slides, steps and snaps |
//! | [`moves`] | The [`Character`], its modes and its [`Report`] |
//! | [`steering`], [`root_motion`], [`agent`] | Sources of intents: paths, crowds, clips and navigation. They import neither the motor nor the moves |
//! | [`traverse`] | The stick and buttons that take a body over a navmesh's link |
//! | [`wire`] | Intents and state as small packets, with prediction and interpolation |
//! | [`group`] | Characters that the world pushes into each other |
//! | [`dynamics`] | Momentum between a character and an engine's dynamic bodies |
//! | [`animation`], [`camera`], [`feet`] | What follows a character: values for a blend tree, a view, and feet on the ground |

#![no_std]
#![forbid(unsafe_code)]
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod agent;
pub mod animation;
pub mod camera;
pub mod debug;
pub mod dynamics;
pub mod feet;
mod flags;
pub mod group;
pub mod input;
pub mod intent;
mod list;
pub mod math;
pub mod motor;
pub mod moves;
mod report_camera;
pub mod root_motion;
pub mod settings;
mod spine;
pub mod state;
pub mod steering;
pub mod traverse;
pub mod wire;
pub mod world;

pub use glam;
pub use input::{Button, Buttons, Tick};
pub use intent::{Feedback, Intent};
pub use moves::{Character, Mode, Profile, Report, Tuning};

/// Rises whenever a fix changes the bits of a result. Hashes from another revision do not apply.
pub const SIMULATION_REVISION: u32 = 2;
