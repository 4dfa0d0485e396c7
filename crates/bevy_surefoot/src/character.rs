//! The character's component.

use std::hash::{Hash, Hasher};

use avian3d::prelude::{Collider, CustomPositionIntegration, RigidBody};
use bevy::prelude::*;
use surefoot::Mode;
use surefoot::agent::Status;
use surefoot::animation::AnimationValues;
use surefoot::moves::Move;
use surefoot_adapter::Performer;

use crate::placement::{self, CapsuleSize, Placed};
use crate::saving::CharacterState;
use crate::step::Turn;
use crate::tuning::{InUse, Tuning};
use crate::{Controls, SurfaceMaterial, convert};

/// A kinematic capsule whose feet are at its `Transform`, facing that transform's forward. It should have no parent.
///
/// Setting the transform teleports it. This component is the whole of its state, with its agent's, its clips' and its
/// own move's, so a clone or a saved scene has all of it. Its [`Hash`] leaves out entities, which differ between peers.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Controls, Tuning, InUse<Tuning>, Placed, CapsuleSize, Turn, CustomPositionIntegration)]
#[component(on_insert = placement::arrive)]
#[require(RigidBody::Kinematic, Collider::sphere(0.01))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Character {
    /// The kilograms with which it pushes dynamic bodies, and with which it resists them if it is
    /// [`Pushable`](crate::Pushable). At zero it gives them no impulse.
    pub mass: f32,
    /// The collision layers that stop it, one to a bit. Its `CollisionLayers` count too, if it has any.
    pub layers: u32,
    #[reflect(default)]
    pub(crate) live: CharacterState,
}

impl Default for Character {
    fn default() -> Self {
        Self { mass: 80.0, layers: u32::MAX, live: default() }
    }
}

impl Character {
    /// The same with a move of the game's own, as from [`set_move`](Self::set_move).
    #[must_use]
    pub fn with_move<M>(mut self, own: M, tuning: M::Tuning) -> Self
    where
        M: Move<Tuning: Clone + Send + Sync> + Send + Sync + 'static,
    {
        self.set_move(own, tuning);
        self
    }

    /// The feet after the last tick, in metres.
    pub fn position(&self) -> Vec3 {
        convert(self.state().position())
    }

    /// The velocity in the world, in m/s.
    pub fn velocity(&self) -> Vec3 {
        convert(self.state().velocity())
    }

    /// The level unit vector that it faces.
    pub fn facing(&self) -> Vec3 {
        convert(self.state().facing())
    }

    /// The capsule's height now, in metres.
    pub fn height(&self) -> f32 {
        self.state().body().height()
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.state().is_grounded()
    }

    /// The collider that it stands on, unless that is another character.
    pub const fn ground(&self) -> Option<Entity> {
        self.live.ground
    }

    /// The normal of the ground that it stands on.
    pub fn ground_normal(&self) -> Option<Vec3> {
        self.state().body().ground().map(|ground| convert(ground.normal))
    }

    /// How the ground underfoot feels, with its number for footsteps, if there is any.
    pub fn material(&self) -> Option<SurfaceMaterial> {
        self.state().body().material().map(SurfaceMaterial::from)
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.state().mode()
    }

    /// The mode's name, or that of the game's move while one is active.
    pub fn mode_name(&self) -> &'static str {
        let own = self.performer().report().and_then(|report| report.own_move);
        own.unwrap_or(self.mode().name())
    }

    /// Gives it a move of the game's own, or a set of [`Moves`](surefoot::moves::Moves), in place of any that it had.
    /// Straight after a scene has been loaded, the move goes on from where it was saved.
    pub fn set_move<M>(&mut self, own: M, tuning: M::Tuning)
    where
        M: Move<Tuning: Clone + Send + Sync> + Send + Sync + 'static,
    {
        self.live.hosted.set_move(own, tuning);
    }

    /// The game's move and its tuning, if it has one of this type.
    pub fn own_move<M: Move + 'static>(&self) -> Option<(&M, &M::Tuning)> {
        self.live.hosted.own_move.get()
    }

    /// The same, to change.
    pub fn own_move_mut<M: Move + 'static>(&mut self) -> Option<(&mut M, &mut M::Tuning)> {
        self.live.hosted.own_move.get_mut()
    }

    /// Sweeps it by `offset` before its next step, keeping its velocity and its move.
    pub fn nudge(&mut self, offset: Vec3) {
        self.live.hosted.nudge(offset);
    }

    /// Changes its velocity at once by this many m/s, as a spring or a blast does.
    pub fn add_impulse(&mut self, velocity: Vec3) {
        self.state_mut().add_impulse(velocity);
    }

    /// Accelerates it by this many m/s² in the next tick. For wind, call it from `FixedUpdate`.
    pub fn add_acceleration(&mut self, acceleration: Vec3) {
        self.state_mut().add_acceleration(acceleration);
    }

    /// Whether it is in a dash's window of invulnerability.
    pub fn is_invulnerable(&self) -> bool {
        self.performer().report().is_some_and(|report| report.invulnerable)
    }

    /// Its smoothed speed as a share of `ground.speed`, for a blend tree.
    pub fn speed_share(&self) -> f32 {
        self.performer().values().speed
    }

    /// Smoothed values for a blend tree of the game's own.
    pub const fn animation_values(&self) -> &AnimationValues {
        self.performer().values()
    }

    /// What its [`Agent`](crate::Agent) is doing.
    pub fn status(&self) -> Status {
        self.performer().agent().status()
    }

    /// The ends of the off-mesh link that its agent waits at. An action or a teleport crosses it.
    pub fn link(&self) -> Option<[Vec3; 2]> {
        self.performer().agent().link().map(|ends| ends.map(convert))
    }

    /// Plays the animator's action called `name`, warped to end on `target` if there is one. If it has no such
    /// action, that is logged.
    pub fn perform(&mut self, name: &str, target: Option<Vec3>) {
        self.live.hosted.perform(name, target.map(convert));
    }

    /// Moves the target of the action that is playing. Call it on each tick for a target that moves.
    pub fn move_target(&mut self, target: Vec3) {
        self.live.hosted.performer.move_target(convert(target));
    }

    /// Whether an action is playing, or is about to.
    pub fn is_acting(&self) -> bool {
        self.performer().is_acting()
    }

    /// Puts the feet at `position`, at rest.
    pub fn teleport(&mut self, position: Vec3) {
        self.live.hosted.teleport(position);
    }

    /// Follows a world that has been moved by `offset`. Move the transform by the same.
    pub fn shift_origin(&mut self, offset: Vec3) {
        self.live.hosted.performer.shift_origin(offset);
        self.live.hosted.own_move.shift_origin(offset);
    }

    pub(crate) const fn performer(&self) -> &Performer {
        &self.live.hosted.performer
    }

    /// The core's character, for all else.
    pub const fn state(&self) -> &surefoot::Character {
        &self.performer().character
    }

    /// The core's character, to set its velocity, its up or its locked plane. Those take Bevy's vectors.
    #[doc(alias("set_velocity", "set_world_velocity"))]
    pub const fn state_mut(&mut self) -> &mut surefoot::Character {
        &mut self.live.hosted.performer.character
    }
}

impl Hash for Character {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let motion =
            [self.position(), self.velocity(), self.facing()].map(|part| part.to_array().map(f32::to_bits));
        (motion, self.mode_name(), self.status().name(), self.is_acting()).hash(hasher);
    }
}
