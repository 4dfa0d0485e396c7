//! The [`Character`]: a state machine of moves over the motor.
//!
//! Each move has a file with its tuning, its state, its entry test and its step. Moves never call each
//! other: one priority table makes every transition. A game adds moves of its own through [`Move`] and [`Moves`].
//!
//! ```
//! use surefoot::moves::EventKind;
//! use surefoot::{Button, Character, Intent, Mode, Tick, Tuning, world::Floor};
//!
//! let profile = Tuning::PARKOUR.build()?;
//! let mut hero = Character::at([0.0; 3]);
//! let report = hero.step(&profile, &Intent::IDLE.holding(Button::Dash), &Floor::default(), Tick::hz(60));
//! assert!(matches!(report.events()[0].kind, EventKind::ModeChanged { to: Mode::Dash, .. }));
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

mod action;
mod air;
mod attack;
mod built_in;
mod character;
mod climb;
mod context;
mod corners;
mod crouch;
mod custom;
mod dash;
mod draw;
mod facing;
mod forces;
mod ground;
mod hang;
mod hurt;
mod jump;
mod launch;
mod ledge;
mod ledge_search;
mod mantle;
mod memory;
mod modes;
mod report;
mod set;
mod slide;
mod slip;
mod step;
mod swim;
mod transitions;
mod tuning;
mod vault;
mod wall_run;
mod wall_slide;
mod water;

pub use action::{Action, Leap};
pub use air::AirTuning;
pub use attack::AttackTuning;
pub use character::Character;
pub use climb::ClimbTuning;
pub use context::{Context, StickTuning};
pub use crouch::CrouchTuning;
pub use custom::Move;
pub use dash::DashTuning;
pub use facing::FacingTuning;
pub use ground::{GroundLaw, GroundTuning, SprintTuning};
pub use hurt::HurtTuning;
pub use jump::JumpTuning;
pub use ledge::{Ledge, LedgeTuning};
pub use modes::{Mode, Priority};
pub use report::{Event, EventKind, JumpKind, Reason, Report};
pub use set::Moves;
pub use slide::SlideTuning;
pub use slip::SlipTuning;
pub use swim::SwimTuning;
pub use tuning::{Profile, Tuning};
pub use vault::VaultTuning;
pub use wall_run::WallRunTuning;
pub use wall_slide::WallSlideTuning;
