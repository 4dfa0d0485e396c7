//! One character in a simulation: a script, and the performer that plays it.

use glam::Vec3;
use surefoot::agent::{Agent, Mistakes, Route, Status};
use surefoot::camera::Shot;
use surefoot::debug::Sink;
use surefoot::intent::Cues;
use surefoot::moves::Move;
use surefoot::root_motion::GaitBlend;
use surefoot::steering::Neighbours;
use surefoot::world::World;
use surefoot::{Character, Intent, Profile, Report, Tick};
use surefoot_adapter::{Brief, Errand, Performer, Planner};

use crate::aims::Aims;
use crate::camera::Camera;
use crate::scenario::Role;
use crate::scenario::file::Wind;

/// One character in a [`Simulation`](crate::Simulation). `M` is the game's own [`Move`], if it has one.
#[derive(Clone, Debug)]
pub struct Actor<'a, M = ()> {
    pub(crate) role: &'a Role,
    performer: Performer<M>,
    /// The character's hash after its last step.
    pub(crate) hash: u64,
    /// How its journey ended or failed in the last tick, as traces spell it.
    agent_event: Option<&'static str>,
    /// Boxed, since most characters of a crowd have none.
    camera: Option<Box<Camera>>,
    /// Whether there are few enough characters to draw its agent's plan.
    draws_plan: bool,
    /// What it chases and faces in the coming tick.
    pub(crate) aims: Aims,
}

impl<'a> Actor<'a> {
    pub(crate) fn new(role: &'a Role, world: &dyn World, draws_plan: bool) -> Self {
        let mut performer = Performer::default();
        performer.character = role.start;
        performer.character.settle(&role.profile, world);
        // The first step gives the same order. It is given now for the status in a trace's tick 0.
        match role.errand() {
            Some(Errand::Go(goal) | Errand::Chase(goal)) => performer.agent_mut().go_to(goal),
            Some(Errand::Follow(_)) => performer.agent_mut().follow(),
            _ => {}
        }
        let body = performer.character.feedback();
        let camera =
            role.camera.map(|profile| Box::new(Camera::new(profile, &body, role.first_faced, world)));
        Self { role, performer, hash: 0, agent_event: None, camera, draws_plan, aims: Aims::default() }
    }

    pub(crate) fn with_move<M: Move>(self, own: M) -> Actor<'a, M> {
        let Self { role, performer, hash, agent_event, camera, draws_plan, aims } = self;
        Actor { role, performer: performer.with_move(own), hash, agent_event, camera, draws_plan, aims }
    }
}

impl<M: Move> Actor<'_, M> {
    pub(crate) fn with_profile(&mut self) -> (&mut Performer<M>, &Profile) {
        (&mut self.performer, &self.role.profile)
    }

    /// Gives the next step the acceleration of each wind that the middle of the body is in.
    pub(crate) fn blow_on(&mut self, winds: &[Wind]) {
        let character = &mut self.performer.character;
        let body = character.body();
        let middle = body.position() + body.up() * (0.5 * body.height());
        for wind in winds.iter().filter(|wind| wind.contains(middle)) {
            character.add_acceleration(wind.acceleration.0);
        }
    }

    /// Plays the tick that follows tick `number`. `step` steps the character.
    pub(crate) fn step(
        &mut self,
        number: u32,
        (world, neighbours): (&dyn World, Option<&Neighbours<'_>>),
        tick: Tick,
        step: impl FnOnce(&mut Character<M>, &Profile, &Intent) -> Report,
    ) {
        let role = self.role;
        let planner = role.navigation.as_deref().map(|navigation| navigation.planner(world));
        let mut brief = Brief::new(&role.profile);
        brief.repertoire = role.clips.as_ref();
        brief.errand =
            self.aims.chase.map(Errand::Chase).or(role.errand()).map(|errand| (&role.agent, errand));
        brief.face = self.aims.face;
        brief.planner = planner.as_ref().map(|planner| planner as &dyn Planner);
        brief.neighbours = neighbours;
        brief.stick_root_motion = Some(&role.agent);
        // The navmesh never changes, so a second search would find what the first did.
        brief.retry_time = None;

        if let Some(name) = role.action_at(number) {
            self.performer.perform(name, None);
        }
        let scripted = role.scripted(number);
        let given = self.camera.as_ref().map_or(scripted, |camera| camera.steer(scripted));
        let status_before = self.performer.agent().status();
        let report = self.performer.step_through(&brief, given, tick, |character, intent| {
            // A scenario's actions are not its attacks' clips, so the end of one does not cut an attack short.
            let mut intent = *intent;
            intent.cues = Cues::from_bits(intent.cues.bits() & !Cues::ACTION_END.bits());
            step(character, &role.profile, &intent)
        });
        if let Some(camera) = &mut self.camera {
            camera.follow(report, (scripted.aim, self.aims.face), world, tick);
        }
        self.agent_event = self.performer.plan().and_then(|plan| match plan.status {
            _ if plan.arrived => Some("arrived"),
            Status::Unreachable | Status::Stuck | Status::Blocked if plan.status != status_before => {
                Some(plan.status.name())
            }
            _ => None,
        });
        self.hash = self.performer.character.hash();
    }

    /// The character, its agent and its clips, as an engine would hold them.
    pub const fn performer(&self) -> &Performer<M> {
        &self.performer
    }

    /// Its state.
    pub const fn character(&self) -> &Character<M> {
        &self.performer.character
    }

    /// Its feet, in metres. Before the first step this is the spawn, even if the body has settled a little way
    /// from it.
    pub const fn position(&self) -> Vec3 {
        if self.report().is_some() { self.character().position() } else { self.role.start.position() }
    }

    /// What its last step did.
    pub const fn report(&self) -> Option<&Report> {
        self.performer.report()
    }

    /// Its agent, if a path or a goal drives it.
    pub const fn agent(&self) -> Option<&Agent> {
        if self.role.has_errand() { Some(self.performer.agent()) } else { None }
    }

    /// What its camera sees, if it has one.
    pub fn shot(&self) -> Option<&Shot> {
        self.camera.as_ref().map(|camera| &camera.shot)
    }

    /// Draws its body and its camera. With up to a dozen characters, it also draws its agent's plan and route.
    pub fn draw(&self, sink: &mut dyn Sink) {
        if self.draws_plan {
            self.performer.draw(&self.role.profile, sink);
            if let Some(Errand::Follow(Route { path, .. })) = self.role.errand() {
                path.draw(sink);
            }
        } else if let Some(report) = self.report() {
            self.character().draw(&self.role.profile, report, sink);
        }
        if let Some(shot) = self.shot() {
            shot.draw(sink);
        }
    }

    /// What its agent found wrong in the last tick.
    pub const fn mistakes(&self) -> Mistakes {
        match self.performer.plan() {
            Some(plan) => plan.mistakes,
            None => Mistakes::NONE,
        }
    }

    /// What its gaits played in the last tick.
    pub const fn gait(&self) -> Option<&GaitBlend> {
        self.performer.gait()
    }

    /// The metres by which its feet slid in the last tick: how far its travel over the ground was from that
    /// of its gaits, in length and heading.
    pub fn slip(&self) -> f32 {
        self.performer.slip()
    }

    /// The names of what happened to it in the last tick.
    pub fn events(&self) -> impl Iterator<Item = &'static str> + '_ {
        let of_step = self.report().into_iter().flat_map(Report::events);
        of_step.map(|event| event.kind.name()).chain(self.agent_event)
    }
}
