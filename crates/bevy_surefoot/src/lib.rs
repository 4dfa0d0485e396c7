//! Surefoot's character movement for Bevy and Avian.
//!
//! ```
//! use avian3d::prelude::*;
//! use bevy::prelude::*;
//! use bevy_surefoot::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), SurefootPlugin::default()));
//! app.world_mut().spawn((RigidBody::Static, Collider::cuboid(20.0, 1.0, 20.0), Transform::from_xyz(0.0, -0.5, 0.0)));
//! app.world_mut().spawn((Character::default(), Controls::toward(Vec3::X)));
//! ```
//!
//! | Component | Gives |
//! |---|---|
//! | [`Character`] | A body that [`Controls`] move, by its [`Tuning`](tuning::Tuning) |
//! | `Level` | Colliders, surfaces and a [`Navmesh`] from a glTF or OBJ file |
//! | `Model` | A glTF character, with its clips matched by their names |
//! | `Player` | Controls from the keyboard, the mouse and a gamepad |
//! | [`Agent`] | Going to a place, chasing, surrounding, or patrolling [`Waypoints`] |
//! | `Animator` | Root motion, and an `AnimationPlayer` kept in phase |
//! | `FollowCamera`, `SpeedEffects` | The camera |
//! | [`SurfaceTags`], [`Water`] | What a collider allows |
//! | [`SurfaceMaterial`] | Ice, mud, conveyors and currents |
//! | [`Pushable`] | Dynamic bodies that shove a character, and bear its weight |
//! | `DebugLines` | Gizmos |

#![forbid(unsafe_code)]

mod agent;
#[cfg(feature = "animation")]
mod animation;
#[cfg(feature = "bindings")]
mod bindings;
#[cfg(feature = "camera")]
mod camera;
mod character;
mod clock;
mod colliders;
mod controls;
mod dynamics;
#[cfg(feature = "effects")]
mod effects;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "level")]
mod level;
mod loading;
mod material;
mod navigation;
mod placement;
mod plugin;
mod publish;
#[cfg(feature = "rollback")]
mod rollback;
mod saving;
mod step;
mod surfaces;
pub mod tuning;

pub use agent::{Agent, Waypoints};
#[cfg(feature = "animation")]
pub use animation::Animator;
#[cfg(feature = "model")]
pub use animation::Model;
#[cfg(feature = "agents")]
pub use bevy_landmass;
#[cfg(feature = "bindings")]
pub use bindings::{MouseCapturePlugin, Player};
#[cfg(feature = "camera")]
pub use camera::FollowCamera;
pub use character::Character;
pub use colliders::Colliders;
pub use controls::Controls;
pub use dynamics::Pushable;
#[cfg(feature = "effects")]
pub use effects::SpeedEffects;
#[cfg(feature = "gizmos")]
pub use gizmos::DebugLines;
#[cfg(feature = "level")]
pub use level::Level;
pub use loading::LevelState;
pub use material::SurfaceMaterial;
pub use navigation::{Navmesh, OnNavmesh};
pub use plugin::{SurefootPlugin, SurefootSystems};
pub use publish::{CharacterEvent, Happening};
pub use surefoot;
pub use surefoot_adapter::{ActionOptions, ClipRole, Transition, WarpLimits};
pub use surfaces::{SurfaceTags, Water};

/// What most games need.
pub mod prelude {
    pub use surefoot::agent::Status;
    pub use surefoot::steering::Repeat;
    pub use surefoot::{Button as Action, Mode};

    #[cfg(feature = "animation")]
    pub use crate::Animator;
    #[cfg(feature = "gizmos")]
    pub use crate::DebugLines;
    #[cfg(feature = "camera")]
    pub use crate::FollowCamera;
    #[cfg(feature = "level")]
    pub use crate::Level;
    #[cfg(feature = "model")]
    pub use crate::Model;
    #[cfg(feature = "effects")]
    pub use crate::SpeedEffects;
    pub use crate::tuning::{AgentTuning, CameraTuning, Tuning, TuningFile};
    pub use crate::{
        ActionOptions, Agent, Character, CharacterEvent, ClipRole, Controls, Happening, LevelState, Navmesh,
        OnNavmesh, Pushable, SurefootPlugin, SurefootSystems, SurfaceMaterial, SurfaceTags, Transition,
        WarpLimits, Water, Waypoints,
    };
    #[cfg(feature = "bindings")]
    pub use crate::{MouseCapturePlugin, Player};
}

/// The tutorial's code.
#[cfg(all(doctest, feature = "rollback"))]
#[doc = include_str!("../../../docs/bevy.md")]
struct Tutorial;

/// A vector in the other version of glam.
fn convert<T: From<[f32; 3]>>(vector: impl Into<[f32; 3]>) -> T {
    vector.into().into()
}
