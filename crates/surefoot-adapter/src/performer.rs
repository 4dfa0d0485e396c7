//! The order of a tick for a character with clips and an errand.

use surefoot::agent::{Agent, AgentProfile, Mistakes, Plan, Status};
use surefoot::animation::AnimationValues;
use surefoot::debug::Sink;
use surefoot::math::Vec3;
use surefoot::moves::{EventKind, Move};
use surefoot::root_motion::Delta;
use surefoot::state::Hasher;
use surefoot::steering::{Member, Neighbours};
use surefoot::world::{ColliderId, World};
use surefoot::{Character, Feedback, Intent, Profile, Report, Tick};

use crate::event::Happening;
use crate::pilot::{Errand, Pilot, Planner};
use crate::playback::{Layer, Playback};
use crate::repertoire::Repertoire;

/// The half-life of the values for a blend tree, in seconds.
const SMOOTHING: f32 = 0.08;

/// What a [`Performer`] works from in one tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Brief<'a> {
    /// How it moves.
    pub profile: &'a Profile,
    /// Its clips.
    pub repertoire: Option<&'a Repertoire>,
    /// How it travels and where to. Without one, the given intent steers it.
    pub errand: Option<(&'a AgentProfile, Errand<'a>)>,
    /// The navmesh. Without one, it goes straight.
    pub planner: Option<&'a dyn Planner>,
    /// Those whom it cannot enter.
    pub neighbours: Option<&'a Neighbours<'a>>,
}

impl<'a> Brief<'a> {
    /// A lone character with no clips and no errand.
    pub const fn new(profile: &'a Profile) -> Self {
        Self { profile, repertoire: None, errand: None, planner: None, neighbours: None }
    }
}

/// A character with its agent and its place in its clips. A clone is a snapshot of all three.
///
/// `M` is the game's own [`Move`], if it has one.
#[derive(Clone, Debug)]
pub struct Performer<M = ()> {
    /// The body and its moves.
    pub character: Character<M>,
    pilot: Pilot,
    playback: Playback,
    values: AnimationValues,
    wanted: Option<(String, Option<Vec3>)>,
    report: Option<Report>,
    plan: Option<Box<Plan>>,
    markers: Vec<String>,
    /// What its gaits played for its agent in the last tick.
    strode: Option<Delta>,
    /// The agent's status and all its mistakes, as they were before the last tick.
    status: Status,
    mistakes: Mistakes,
}

impl Default for Performer {
    fn default() -> Self {
        Self {
            character: Character::at(Vec3::ZERO),
            pilot: Pilot::default(),
            playback: Playback::default(),
            values: AnimationValues::default(),
            wanted: None,
            report: None,
            plan: None,
            markers: Vec::new(),
            strode: None,
            status: Status::Idle,
            mistakes: Mistakes::NONE,
        }
    }
}

impl Performer {
    /// The same performer with a move of the game's own.
    pub fn with_move<M: Move>(self, own: M) -> Performer<M> {
        let Self {
            character,
            pilot,
            playback,
            values,
            wanted,
            report,
            plan,
            markers,
            strode,
            status,
            mistakes,
        } = self;
        let character = character.with_move(own);
        Performer {
            character,
            pilot,
            playback,
            values,
            wanted,
            report,
            plan,
            markers,
            strode,
            status,
            mistakes,
        }
    }
}

impl<M: Move> Performer<M> {
    /// Plays one tick. An action, or else an errand, replaces the motion and the facing of `given`. Its buttons
    /// and its blow always count, and a blow ends an action.
    pub fn step(&mut self, brief: &Brief<'_>, given: Intent, world: &dyn World, tick: Tick) -> &Report
    where
        M::Tuning: Default,
    {
        self.step_with(&M::Tuning::default(), brief, given, world, tick)
    }

    /// As [`step`](Self::step), with the tuning of the game's own move.
    pub fn step_with(
        &mut self,
        own: &M::Tuning,
        brief: &Brief<'_>,
        given: Intent,
        world: &dyn World,
        tick: Tick,
    ) -> &Report {
        let (empty, body) = (Repertoire::default(), self.feedback());
        let clips = brief.repertoire.unwrap_or(&empty);
        self.markers.clear();
        if let Some(plan) = &self.plan {
            (self.status, self.mistakes) = (plan.status, self.mistakes | plan.mistakes);
        }
        if let Some((name, target)) = self.wanted.take_if(|_| brief.repertoire.is_some()) {
            clips.action_named(&name).into_iter().for_each(|action| self.playback.start(action, target));
        }
        let was_acting = self.playback.action().is_some();
        if given.blow.is_some() {
            self.playback.stop();
        }
        let action = self.playback.act(clips, &body, tick, &mut self.markers);
        let steered = self.steer(brief, clips, action, tick).unwrap_or(given);
        if was_acting && self.playback.action().is_none() {
            self.pilot.agent.resume();
        }
        let mut intent = given.cued(steered.cues).within(steered.fences);
        (intent.drive, intent.facing) = (steered.drive, steered.facing);
        if let Some(near) = brief.neighbours.filter(|_| brief.errand.is_none()) {
            intent.fences = near.fences(tick);
        }

        let report = self.report.insert(self.character.step_with(own, brief.profile, &intent, world, tick));
        self.values.update(report, SMOOTHING, tick);
        if brief.errand.is_none() && !clips.gaits.is_empty() {
            self.playback.keep_up(clips, report, tick, &mut self.markers);
        }
        for event in report.events() {
            if let EventKind::Attacked { button, .. } = event.kind
                && let Some(action) = clips.action_named(button.name())
                && self.playback.action() != Some(action)
            {
                self.playback.start(action, None);
            }
        }
        report
    }

    fn steer(
        &mut self,
        brief: &Brief<'_>,
        clips: &Repertoire,
        action: Option<Intent>,
        tick: Tick,
    ) -> Option<Intent> {
        let Some(errand) = brief.errand else {
            (self.pilot, self.plan, self.strode) = (Pilot::default(), None, None);
            return action;
        };
        if action.is_some() {
            self.pilot.agent.stop();
        }
        let plan = self.pilot.plan(errand, &self.feedback(), (brief.planner, brief.neighbours), tick);
        let played = self.playback.stride(clips, plan.speed_share(), tick, &mut self.markers);
        let intent =
            action.map_or_else(|| self.pilot.agent.drive(errand.0, &plan, played), |own| plan.hold(own));
        (self.plan, self.strode) = (Some(Box::new(plan)), played.filter(|_| action.is_none()));
        Some(intent)
    }

    /// Starts the action called `name` in the next tick that has clips, warped to end on `target` if there is one.
    pub fn perform(&mut self, name: &str, target: Option<Vec3>) {
        self.wanted = Some((name.to_owned(), target));
    }

    /// Whether an action is playing, or is about to.
    pub fn is_acting(&self) -> bool {
        self.wanted.is_some() || self.playback.action().is_some()
    }

    /// Puts the feet at `position`, at rest. It ends an action, and the crossing of an off-mesh link.
    pub fn teleport(&mut self, position: impl Into<[f32; 3]>) {
        self.character.teleport(position);
        self.playback.stop();
        self.pilot.agent.teleported();
        self.pilot.agent.resume();
    }

    /// Follows a world that has been moved by `offset`.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = Some(Vec3::from(offset.into())).filter(|offset| offset.is_finite()).unwrap_or_default();
        self.character.shift_origin(offset);
        self.pilot.shift_origin(offset);
        self.playback.shift_origin(offset);
    }

    fn feedback(&self) -> Feedback {
        let now = self.character.feedback();
        let stepped = self.report.as_ref().map(|report| report.feedback);
        stepped
            .filter(|then| (then.position, then.facing, then.up) == (now.position, now.facing, now.up))
            .unwrap_or(now)
    }

    /// The body as a member of a crowd. Before its first step it takes its size from `profile`.
    pub fn member(&self, id: u32, profile: &Profile) -> Member {
        let mut member = Member::of(id, &self.feedback()).yielding(self.pilot.agent.is_travelling());
        if self.report.is_none() {
            (member.radius, member.height) = (profile.tuning().body.radius, profile.tuning().body.height);
        }
        member
    }

    /// What its last step did.
    pub const fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Its agent.
    pub const fn agent(&self) -> &Agent {
        &self.pilot.agent
    }

    /// What happened in the last tick. `name` gives the engine's name for a collider.
    pub fn happenings<V: From<[f32; 3]>, C>(
        &self,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Happening<V, C>> {
        let status = self.plan.as_ref().map(|plan| plan.status).filter(|status| *status != self.status);
        let fresh = self.plan.as_ref().map_or(0, |plan| plan.mistakes.bits() & !self.mistakes.bits());
        let moves = self.report.as_ref().map(|report| Happening::all_in(report, name));
        (moves.into_iter().flatten())
            .chain(self.markers.iter().cloned().map(Happening::Marker))
            .chain(status.map(Happening::Status))
            .chain((fresh != 0).then(|| Happening::Mistakes(Mistakes::from_bits(fresh))))
    }

    /// The metres by which an agent's feet slid in the last tick.
    pub fn slip(&self) -> f32 {
        self.strode
            .zip(self.report())
            .map_or(0.0, |(gait, report)| gait.slip(&report.feedback, report.outcome.step_rise))
    }

    /// Smoothed values for a blend tree of the game's own.
    pub const fn values(&self) -> &AnimationValues {
        &self.values
    }

    /// The clips to show in a frame that is drawn `lag` seconds behind the last tick.
    pub fn layers(&self, repertoire: &Repertoire, lag: f32) -> Vec<Layer> {
        self.playback.layers(repertoire, lag)
    }

    /// A hash of the character, the agent and the clips' phase, the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher::new();
        hasher.add(&(self.character, self.pilot.agent));
        hasher.add(&(self.playback, self.pilot.visited));
        hasher.finish()
    }

    /// Draws the body, and the agent's route and plan.
    pub fn draw(&self, profile: &Profile, sink: &mut dyn Sink) {
        self.report.iter().for_each(|report| self.character.draw(profile, report, sink));
        if let Some(plan) = &self.plan {
            self.pilot.path().within(0.1).draw(sink);
            plan.draw(sink);
        }
    }
}
