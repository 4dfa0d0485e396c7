//! One character in a simulation, with whatever drives it.

use glam::Vec3;
use surefoot::agent::{Agent, Mistakes, Plan, Route, Status, Surroundings};
use surefoot::camera::{Look, Rig, Shot, Subject};
use surefoot::debug::Sink;
use surefoot::intent::{Drive, Facing};
use surefoot::math::flatten;
use surefoot::root_motion::{Gait, GaitBlend, GaitPhase, Playhead, Track};
use surefoot::steering::{Member, Neighbours};
use surefoot::world::World;
use surefoot::{Character, Feedback, Intent, Profile, Report, Tick};

use crate::navigation::Planned;
use crate::scenario::Role;

/// One character in a [`Simulation`](crate::Simulation).
#[derive(Clone, Debug)]
pub struct Actor<'a> {
    role: &'a Role,
    character: Character,
    report: Option<Report>,
    pub(crate) hash: u64,
    agent: Option<Agent>,
    planned: Planned,
    gaits: Vec<Gait<'a>>,
    phase: GaitPhase,
    /// The speed that a stick has built up in the gaits.
    pace: f32,
    action: Option<(Track<'a>, Playhead)>,
    news: News,
    /// Boxed, since most characters of a crowd have neither.
    camera: Option<Box<(Rig, Shot)>>,
    plan: Option<Box<Plan>>,
}

/// What lasts for one tick.
#[derive(Clone, Copy, Debug, Default)]
struct News {
    event: Option<&'static str>,
    mistakes: Mistakes,
    gait: Option<GaitBlend>,
}

impl<'a> Actor<'a> {
    pub(crate) fn new(role: &'a Role, world: &dyn World, watched: bool) -> Self {
        let (mut character, mut agent) = (role.start, Agent::default());
        character.settle(&role.profile, world);
        match role.goal {
            Some(goal) => agent.go_to(goal),
            None if !role.points.is_empty() => agent.follow(),
            None => {}
        }
        let camera = role.camera.as_ref().map(|profile| {
            let (mut rig, subject) = (Rig::default(), Subject::new(&character.feedback(), 1.0));
            let shot = rig.step(profile, &subject, Look::NONE, world, Tick::new(0.0));
            Box::new((rig, shot))
        });
        let plan = watched.then(|| {
            Box::new(Agent::default().plan(
                &role.agent,
                &character.feedback(),
                &Surroundings::along(Route::new(&[])),
                Tick::new(0.0),
            ))
        });
        Self {
            camera,
            plan,
            role,
            character,
            report: None,
            hash: 0,
            agent: (role.goal.is_some() || role.path().is_some()).then_some(agent),
            planned: Planned::default(),
            gaits: role
                .gaits
                .iter()
                .map(|(clip, strides)| Gait::new(clip.straight_track(), *strides))
                .collect(),
            phase: GaitPhase::default(),
            pace: 0.0,
            action: None,
            news: News::default(),
        }
    }

    fn feedback(&self) -> Feedback {
        self.report.as_ref().map_or_else(|| self.character.feedback(), |report| report.feedback)
    }

    pub(crate) fn member(&self, id: u32) -> Member {
        Member::of(id, &self.feedback()).yielding(self.agent.is_some_and(|agent| agent.is_travelling()))
    }

    /// Plays the tick that follows tick `number`. `step` steps the character.
    pub(crate) fn step(
        &mut self,
        number: u32,
        (world, near): (&dyn World, Option<&Neighbours<'_>>),
        tick: Tick,
        step: impl FnOnce(&mut Character, &Profile, &Intent) -> Report,
    ) {
        let (body, scripted) = (self.feedback(), self.role.scripted(number));
        self.news = News::default();
        let action = self.act(number, &body, scripted.blow.is_some(), tick);
        let mut intent = match self.agent {
            Some(mut agent) => {
                let plan = self.plan(&mut agent, action.is_some(), world, near, tick);
                let intent = match action {
                    Some(action) => plan.hold(action),
                    None => agent.drive(
                        &self.role.agent,
                        &plan,
                        self.play_gaits(plan.speed_share(), tick).map(|gait| gait.delta),
                    ),
                };
                self.agent = Some(agent);
                self.plan.iter_mut().for_each(|kept| **kept = plan.clone());
                intent
            }
            None => {
                let intent = action.unwrap_or_else(|| self.follow_stick(scripted, &body, tick));
                near.map_or(intent, |near| intent.within(near.fences(tick)))
            }
        };
        intent.blow = scripted.blow;
        let report = self.report.insert(step(&mut self.character, &self.role.profile, &intent));
        if let Some(((rig, shot), profile)) = self.camera.as_deref_mut().zip(self.role.camera.as_ref()) {
            report.shake(rig, profile);
            *shot = rig.step(profile, &report.subject(), Look::NONE, world, tick);
        }
        self.hash = self.character.hash();
    }

    /// The intent of the clip that has taken over, if one has. A blow ends it.
    fn act(&mut self, number: u32, body: &Feedback, struck: bool, tick: Tick) -> Option<Intent> {
        let begun = &self.role.actions[..self.role.actions.partition_point(|action| action.0 <= number)];
        if let Some((_, clip)) = begun.last().filter(|action| action.0 == number) {
            self.action = Some((clip.track(), Playhead::default()));
        }
        let (track, mut playhead) = self.action.take().filter(|_| !struck)?;
        // The tick after the clip's end holds still, so that the body does not coast on.
        let resting = playhead.time() >= track.duration();
        let played = playhead.advance(&track, 1.0, tick);
        self.action = (!resting).then_some((track, playhead));
        Some(played.delta.intent(body))
    }

    fn plan(
        &mut self,
        agent: &mut Agent,
        acting: bool,
        world: &dyn World,
        near: Option<&Neighbours<'_>>,
        tick: Tick,
    ) -> Plan {
        let (role, body, before) = (self.role, self.feedback(), agent.status());
        if acting {
            agent.stop()
        } else {
            agent.resume()
        }
        // A body in the air does not yet know which ground it will start from.
        if let Some((goal, navigation)) =
            agent.request().filter(|_| body.grounded).zip(role.navigation.as_ref())
        {
            match navigation.plan(body.position, goal, world) {
                Some(planned) => {
                    self.planned = planned;
                    agent.follow();
                }
                None => agent.give_up(),
            }
        }
        let mut around = Surroundings::along(role.path().map_or_else(|| self.planned.route(), Route::along));
        (around.mesh, around.neighbours) = (role.navigation.as_deref().map(|mesh| mesh as _), near);
        let plan = agent.plan(&role.agent, &body, &around, tick);
        self.news.mistakes = plan.mistakes;
        self.news.event = match plan.status {
            _ if plan.arrived => Some("arrived"),
            Status::Unreachable | Status::Stuck if plan.status != before => Some(plan.status.name()),
            _ => None,
        };
        plan
    }

    fn play_gaits(&mut self, share: f32, tick: Tick) -> Option<GaitBlend> {
        self.news.gait = (!self.gaits.is_empty()).then(|| self.phase.advance(&self.gaits, share, tick));
        self.news.gait
    }

    /// With gaits, a stick on the ground turns the body and picks their speed, and they do the moving.
    fn follow_stick(&mut self, mut intent: Intent, body: &Feedback, tick: Tick) -> Intent {
        let fastest = self.gaits.iter().map(Gait::speed).fold(0.0, f32::max);
        let (Drive::Stick(stick), true) = (intent.drive, fastest > 0.05 && body.grounded) else {
            return intent;
        };
        let (tuning, stick) = (self.role.profile.tuning(), flatten(stick, body.up).clamp_length_max(1.0));
        let glide = tuning.ground.law().glide(
            Vec3::X * self.pace,
            Vec3::X * (stick.length() * self.role.agent.tuning().travel.speed),
            tick.seconds(),
        );
        self.pace = glide.velocity.x;
        let facing = tuning.facing.turning().turn(body.facing, stick, body.up, tick.seconds());
        let delta = self
            .play_gaits(glide.displacement.x / (tick.seconds() * fastest), tick)
            .unwrap_or_default()
            .delta;
        (intent.drive, intent.facing) =
            (Drive::Displacement(delta.displacement(facing, body.up)), Facing::Toward(facing));
        intent
    }

    /// Its state.
    pub const fn character(&self) -> &Character {
        &self.character
    }

    /// Its feet, in metres. Before the first step this is the spawn, even if the body has settled a little way
    /// from it.
    pub const fn position(&self) -> Vec3 {
        if self.report.is_some() { self.character.position() } else { self.role.start.position() }
    }

    /// What its last step did.
    pub const fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Its agent, if a path or a goal drives it.
    pub const fn agent(&self) -> Option<&Agent> {
        self.agent.as_ref()
    }

    /// What its camera sees, if it has one.
    pub fn shot(&self) -> Option<&Shot> {
        self.camera.as_ref().map(|camera| &camera.1)
    }

    /// Draws its body and its camera. In a cast of up to a dozen, it also draws its agent's plan and route.
    pub fn draw(&self, sink: &mut dyn Sink) {
        self.report.iter().for_each(|report| self.character.draw(&self.role.profile, report, sink));
        self.shot().into_iter().for_each(|shot| shot.draw(sink));
        if let Some(plan) = self.plan.as_ref().filter(|_| self.agent.is_some()) {
            self.role.path().unwrap_or(self.planned.route().path).draw(sink);
            plan.draw(sink);
        }
    }

    /// What its agent found wrong in the last tick.
    pub const fn mistakes(&self) -> Mistakes {
        self.news.mistakes
    }

    /// What its gaits played in the last tick.
    pub const fn gait(&self) -> Option<&GaitBlend> {
        self.news.gait.as_ref()
    }

    /// The metres by which its feet slid in the last tick: how far its travel over the ground was from that
    /// of its gaits, in length and heading.
    pub fn slip(&self) -> f32 {
        let both = self.gait().zip(self.report());
        both.map_or(0.0, |(gait, report)| gait.delta.slip(&report.feedback, report.outcome.step_rise))
    }

    /// The names of what happened to it in the last tick.
    pub fn events(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.report.iter().flat_map(Report::events).map(|event| event.kind.name()).chain(self.news.event)
    }
}
