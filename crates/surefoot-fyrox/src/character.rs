//! The character's script.

use fyrox::core::algebra::Vector3;
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::BinaryBlob;
use fyrox::core::visitor::prelude::*;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use surefoot::agent::Status;
use surefoot::animation::AnimationValues;
use surefoot::intent::Blow;
use surefoot::math::{Pose, Vec3};
use surefoot::moves::Move;
use surefoot::{Button, Buttons, Intent, Mode};
use surefoot_adapter::Hosted;
use surefoot_adapter::mirror::Checked;

use crate::MaterialScript;
use crate::animation::{Animations, Baked};
use crate::dynamics::Unsolved;
use crate::space::convert;
use crate::tuning::{AgentTuning, Tuning};

/// Something that happened to a character.
pub type Happening = surefoot_adapter::Happening<Vector3<f32>, Handle<Node>>;

/// A character's input. Set it on any frame: a tap between two ticks is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// The stick, as a world direction whose length, up to 1, is its tilt.
    pub movement: Vector3<f32>,
    /// The direction to face, or `None` to follow the motion.
    pub facing: Option<Vector3<f32>>,
    /// A point to turn to and keep facing, such as an enemy. The character then strafes, and its attacks go for that.
    pub face: Option<Vector3<f32>>,
    /// Where the player looks, or zero. It steers a wall run up and down.
    pub aim: Vector3<f32>,
    /// The buttons.
    pub buttons: Buttons,
    blow: Option<Blow>,
}

impl Controls {
    /// A stick held in a world direction.
    pub fn toward(movement: Vector3<f32>) -> Self {
        Self { movement, ..Self::default() }
    }

    /// Records whether `button` is down now.
    pub fn set(&mut self, button: Button, down: bool) {
        self.buttons.set(button, down);
    }

    /// Lands a blow in the next tick. It gives `velocity` in m/s, and takes control away for `stun` seconds or
    /// else for the tuned time.
    pub fn strike(&mut self, velocity: Vector3<f32>, stun: Option<f32>) {
        self.blow = Some(stun.into_iter().fold(Blow::new(velocity), Blow::stunning));
    }

    pub(crate) fn take_intent(&mut self) -> Intent {
        let mut intent = Intent::toward(self.movement).aiming(self.aim).with_buttons(self.buttons);
        intent.blow = self.blow.take();
        self.facing.map_or(intent, |facing| intent.facing(facing))
    }
}

/// Moves its node as a capsule whose feet are at the node's origin, facing its look vector. Setting the node's
/// position teleports it. For other bodies to collide with it, make the node a kinematic rigid body with a collider.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c2a6e-7b1d-4c58-9a43-0e6d1f2b8c01")]
#[visit(optional)]
pub struct CharacterScript {
    /// How it moves.
    pub tuning: InheritableVariable<Tuning>,
    /// Whether the keyboard and the mouse control it.
    pub player: InheritableVariable<bool>,
    /// The kilograms with which it pushes dynamic bodies.
    pub mass: InheritableVariable<f32>,
    /// Whether dynamic bodies act on it by their mass and its own. A boulder then shoves it, a ball hardly does, and its
    /// weight tilts a see-saw. Meanwhile its own colliders are in no solver group.
    pub pushable: InheritableVariable<bool>,
    /// Its clips.
    pub animations: InheritableVariable<Animations>,
    /// Whether to draw its capsule, probes and route.
    pub debug_lines: InheritableVariable<bool>,
    /// Its input.
    #[reflect(hidden)]
    #[visit(skip)]
    pub controls: Controls,
    #[reflect(hidden)]
    pub(crate) live: Box<Live>,
}

/// What a character has only while the game runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Live {
    pub(crate) hosted: Hosted,
    /// For every tick of the next update.
    pub(crate) acceleration: Vec3,
    pub(crate) unsolved: Unsolved,
    pub(crate) tuning: Checked<Tuning>,
    pub(crate) agent: Checked<AgentTuning>,
    pub(crate) clips: Option<Baked>,
    pub(crate) happenings: Vec<Happening>,
    /// The feet and the facing before the last tick.
    pub(crate) before: (Vec3, Vec3),
    /// What the node was last given, to tell the game's changes from these.
    pub(crate) drawn: Option<Pose>,
    /// The pose that it had when the last update began, which Fyrox may give back to a rigid body.
    pub(crate) found: Option<Pose>,
}

/// A saved game keeps the state of a character that has stepped. A scene from the editor has none.
impl Visit for Live {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes = if self.hosted.has_stepped() { self.hosted.encode() } else { Vec::new() };
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        if visitor.is_reading() && !bytes.is_empty() {
            match Hosted::decode(&bytes) {
                Ok(hosted) => *self = Self { hosted, ..Self::default() },
                Err(why) => Log::warn(format!("a saved character starts afresh: {why}")),
            }
        }
        Ok(())
    }
}

impl Default for CharacterScript {
    fn default() -> Self {
        Self {
            tuning: Default::default(),
            player: false.into(),
            mass: 80.0.into(),
            pushable: false.into(),
            animations: Default::default(),
            debug_lines: false.into(),
            controls: Controls::default(),
            live: Box::default(),
        }
    }
}

impl ScriptTrait for CharacterScript {}

impl CharacterScript {
    /// The feet after the last tick, in metres.
    pub fn position(&self) -> Vector3<f32> {
        convert(self.state().position())
    }

    /// The velocity in the world, in m/s.
    pub fn velocity(&self) -> Vector3<f32> {
        convert(self.state().velocity())
    }

    /// The level unit vector that it faces.
    pub fn facing(&self) -> Vector3<f32> {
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

    /// How the ground underfoot feels, with its number for footsteps, if there is any.
    pub fn material(&self) -> Option<MaterialScript> {
        self.state().body().material().map(MaterialScript::from)
    }

    /// Whether it is in a dash's window of invulnerability.
    pub fn is_invulnerable(&self) -> bool {
        self.live.hosted.performer.report().is_some_and(|report| report.invulnerable)
    }

    /// Its smoothed speed as a share of `ground.speed`, for a blend space.
    pub fn speed_share(&self) -> f32 {
        self.live.hosted.performer.values().speed
    }

    /// Smoothed values for a blend tree of the game's own.
    pub fn animation_values(&self) -> &AnimationValues {
        self.live.hosted.performer.values()
    }

    /// The collider that it stands on, unless that is another character.
    pub fn ground(&self) -> Option<Handle<Node>> {
        let body = self.state().body();
        body.ground()
            .filter(|_| !body.is_on_another())
            .map(|ground| crate::colliders::node(ground.surface.collider))
    }

    /// What it is doing.
    pub fn mode(&self) -> Mode {
        self.state().mode()
    }

    /// The mode's name, or that of the game's move while one is active.
    pub fn mode_name(&self) -> &'static str {
        let own = self.live.hosted.performer.report().and_then(|report| report.own_move);
        own.unwrap_or(self.mode().name())
    }

    /// Gives it a move of the game's own, or a set of [`Moves`](surefoot::moves::Moves), in place of any that it had.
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
    pub fn nudge(&mut self, offset: Vector3<f32>) {
        self.live.hosted.nudge(offset);
    }

    /// Adds `acceleration`, in m/s², throughout the next update, however many ticks that has. For wind, call it in each
    /// update. It acts as [the core's](surefoot::Character::add_acceleration) does, which lasts for one tick.
    pub fn add_acceleration(&mut self, acceleration: Vector3<f32>) {
        let acceleration: Vec3 = convert(acceleration);
        if acceleration.is_finite() {
            self.live.acceleration += acceleration;
        }
    }

    /// What its agent is doing.
    pub fn status(&self) -> Status {
        self.live.hosted.performer.agent().status()
    }

    /// What happened in the last update, with the names of the animations' signals as markers.
    pub fn happenings(&self) -> &[Happening] {
        &self.live.happenings
    }

    /// Plays the action called `name`, warped to end on `target` if there is one.
    pub fn perform(&mut self, name: &str, target: Option<Vector3<f32>>) {
        self.live.hosted.perform(name, target.map(convert));
    }

    /// Moves the target of the action that is playing. Call it in each update for a target that moves.
    pub fn move_target(&mut self, target: Vector3<f32>) {
        self.live.hosted.performer.move_target(convert(target));
    }

    /// Whether an action is playing, or is about to.
    pub fn is_acting(&self) -> bool {
        self.live.hosted.performer.is_acting()
    }

    /// The core's character, for all else.
    pub fn state(&self) -> &surefoot::Character {
        &self.live.hosted.performer.character
    }

    /// The core's character, to add an impulse, or to set its velocity, its layers or its up. Those take Fyrox's vectors.
    #[doc(alias("add_impulse", "set_velocity", "set_world_velocity"))]
    pub fn state_mut(&mut self) -> &mut surefoot::Character {
        &mut self.live.hosted.performer.character
    }
}
