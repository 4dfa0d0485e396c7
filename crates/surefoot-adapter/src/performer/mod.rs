//! The one place where a character, its agent and its clips meet.

mod actions;
mod boxed_move;
mod delta;
mod gaits;
mod output;
mod snapshot;
mod step;

use alloc::boxed::Box;

pub use boxed_move::BoxedMove;
use output::Output;
pub(crate) use snapshot::encode_fields;
use surefoot::agent::{Agent, Mistakes, Plan, Status};
use surefoot::animation::AnimationValues;
use surefoot::math::Vec3;
use surefoot::motor::Warnings;
use surefoot::moves::Move;
use surefoot::steering::Member;
use surefoot::world::World;
use surefoot::{Buttons, Character, Feedback, Profile, impl_state};

use crate::clips::NameHash;
use crate::pilot::{Pilot, Routes};
use crate::playback::Playback;

/// A character with its agent and its place in its clips. A clone is a snapshot of all three, and
/// [`encode`](Self::encode) gives one as bytes.
///
/// `M` is the game's own [`Move`], if it has one. Two performers are equal if their state is, and so will go on
/// alike. What they say of their last tick, such as the [`report`](Self::report), is not state.
#[derive(Clone, Debug)]
#[doc(alias("CharacterController", "Driver", "Pawn"))]
pub struct Performer<M = ()> {
    /// The body and its moves.
    pub character: Character<M>,
    memory: Memory,
    pub(crate) routes: Routes,
    output: Output,
    /// The agent's last plan. It is large, and a player's character never has one.
    plan: Option<Box<Plan>>,
}

/// All of a performer's state but its character and the points of its route.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Memory {
    pilot: Pilot,
    playback: Playback,
    values: AnimationValues,
    wanted: Option<WantedAction>,
    last_step: Option<LastStep>,
    /// The status that the game was last told of.
    status: Status,
    /// Every mistake that it has been told of.
    mistakes: Mistakes,
    /// The warnings that it has been told of and that still hold.
    warnings: Warnings,
}

impl_state!(Memory { pilot, playback, values, wanted, last_step, status, mistakes, warnings });

/// An action that the game has asked for, and that has not yet begun.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct WantedAction {
    name: NameHash,
    target: Option<Vec3>,
}

impl_state!(WantedAction { name, target });

/// Where the feet were before and after the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct LastStep {
    start: Vec3,
    end: Vec3,
}

impl_state!(LastStep { start, end });

impl Default for Performer {
    fn default() -> Self {
        let memory = Memory {
            pilot: Pilot::default(),
            playback: Playback::default(),
            values: AnimationValues::default(),
            wanted: None,
            last_step: None,
            status: Status::Idle,
            mistakes: Mistakes::NONE,
            warnings: Warnings::NONE,
        };
        let character = Character::at(Vec3::ZERO);
        Self { character, memory, routes: Routes::default(), output: Output::default(), plan: None }
    }
}

impl Performer {
    /// The same performer with a move of the game's own.
    pub fn with_move<M: Move>(self, own: M) -> Performer<M> {
        let Self { character, memory, routes, output, plan } = self;
        Performer { character: character.with_move(own), memory, routes, output, plan }
    }
}

impl<M: Move> Performer<M> {
    /// Starts the action called `name` in the next tick that has clips, warped to end on `target` if there is one.
    /// A target that is not finite is ignored.
    ///
    /// It waits for a dash, a mantle, a vault or the crossing of a link to end. In a stun it is dropped.
    pub fn perform(&mut self, name: &str, target: Option<Vec3>) {
        let target = target.filter(|target| target.is_finite());
        self.memory.wanted = Some(WantedAction { name: NameHash::of(name), target });
    }

    pub(crate) const fn withdraw_action(&mut self) {
        self.memory.wanted = None;
    }

    /// Moves the target of the action that is playing or wanted. Call it on each tick for a target that moves.
    pub fn move_target(&mut self, target: Vec3) {
        match &mut self.memory.wanted {
            _ if !target.is_finite() => {}
            Some(wanted) => wanted.target = Some(target),
            None => self.memory.playback.action.move_target(target),
        }
    }

    /// Whether an action has taken over, or is about to. Neither the clip of the game's own move nor an
    /// action on a part of the body takes over.
    pub fn is_acting(&self) -> bool {
        self.memory.wanted.is_some() || self.memory.playback.action.in_charge().is_some()
    }

    /// Puts the feet at `position`, at rest. It ends an action, and the crossing of an off-mesh link.
    pub fn teleport(&mut self, position: impl Into<[f32; 3]>) {
        self.character.teleport(position);
        let Memory { pilot, playback, last_step, .. } = &mut self.memory;
        playback.action.interrupt();
        playback.action.show_move(None);
        playback.partial.interrupt();
        playback.gaits.take_up(0.0);
        playback.transition.interrupt(0.0);
        pilot.end_crossing();
        pilot.agent.teleported();
        pilot.agent.resume();
        if let Some(step) = last_step {
            step.end = self.character.position();
        }
    }

    /// Sweeps the body by `offset`, as [`Character::nudge`] does, and gives the way that it moved. Its velocity,
    /// its move, its action and its agent all go on from there.
    pub fn nudge(&mut self, profile: &Profile, offset: impl Into<[f32; 3]>, world: &dyn World) -> Vec3 {
        let before = self.character.body().start();
        let moved = self.character.nudge(profile, offset, world);
        // It counts as part of the last step, so the agent sees no second writer in it.
        if let Some(step) = &mut self.memory.last_step {
            step.end = self.character.body().start() + (step.end - before);
        }
        // An agent that is at rest on its goal only looks at the distance again when it is told to.
        let agent = &mut self.memory.pilot.agent;
        if agent.status() == Status::Arrived {
            agent.teleported();
        }
        moved
    }

    /// Takes `buttons` as already seen, as [`Character::adopt_buttons`] does. Call it with the live buttons after
    /// loading a save or rewinding.
    pub fn adopt_buttons(&mut self, buttons: Buttons) {
        self.character.adopt_buttons(buttons);
    }

    /// Follows a world that has been moved by `offset`.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = Vec3::from(offset.into());
        if !offset.is_finite() {
            return;
        }
        self.character.shift_origin(offset);
        let Memory { pilot, playback, wanted, last_step, .. } = &mut self.memory;
        pilot.shift_origin(&mut self.routes, offset);
        playback.action.shift_origin(offset);
        if let Some(WantedAction { target: Some(target), .. }) = wanted {
            *target += offset;
        }
        if let Some(step) = last_step {
            step.start += offset;
            step.end += offset;
        }
    }

    /// The body as the agent and the clips see it before a step.
    fn feedback(&self) -> Feedback {
        let mut body = self.character.feedback();
        // The agent expects the last step to have begun where it last saw the body. Adding whatever has moved the
        // body since that step lets it notice a second writer.
        body.start =
            self.memory.last_step.map(|step| step.start + (self.character.body().start() - step.end));
        body
    }

    /// How long its search has taken, if one is under way: whether it has begun, and the ticks that it has waited.
    pub(crate) fn search_age(&self) -> Option<(bool, u32)> {
        self.memory.pilot.search.map(|search| (search.spent > 0, search.waited))
    }

    /// The body as a member of a crowd. Before its first step it takes its size from `profile`.
    pub fn member(&self, id: u32, profile: &Profile) -> Member {
        let mut member = Member::of(id, &self.character.feedback()).claiming(self.agent().claim());
        member.layers = self.character.body().collision_layers();
        if self.memory.last_step.is_none() {
            member.radius = profile.tuning().body.radius;
            member.height = profile.tuning().body.height;
        }
        member
    }

    /// Brakes and suspends its agent, which keeps its errand.
    pub const fn stop(&mut self) {
        self.memory.pilot.agent.stop();
    }

    /// Sends its agent on after a [`stop`](Self::stop) or from a link, wherever the body now is.
    pub const fn resume(&mut self) {
        self.memory.pilot.agent.resume();
    }

    /// Its agent.
    pub const fn agent(&self) -> &Agent {
        &self.memory.pilot.agent
    }

    /// Its agent, to give orders to. A step with no errand resets it.
    pub const fn agent_mut(&mut self) -> &mut Agent {
        &mut self.memory.pilot.agent
    }

    /// Whether the body is crossing a link by its own moves.
    pub const fn is_crossing(&self) -> bool {
        self.memory.pilot.is_crossing()
    }

    /// Smoothed values for a blend tree of the game's own.
    pub const fn values(&self) -> &AnimationValues {
        &self.memory.values
    }
}
