//! Everyone on the stage, at one tick.

use std::f32::consts::TAU;

use surefoot::agent::{AgentProfile, Coupling, Status};
use surefoot::math::{Pose, Vec3, damp};
use surefoot::root_motion::TrackError;
use surefoot::steering::{Path, Repeat};
use surefoot::world::World;
use surefoot::{Intent, Profile, Tick};
use surefoot_adapter::{
    Brief, ClipId, Errand, NavPlanner, Performer, Repertoire, Rings, RootClip, Roster, Throng,
};
use wasm_bindgen::prelude::*;

use super::stage::Stage;
use super::timeline::PlayerStep;
use super::yard;

pub(super) const PLAYER: usize = 0;
/// The agent that follows the player, or that a click sends.
pub(super) const SCOUT: usize = 1;
pub(super) const GUARD: usize = 2;
const CROWD: usize = 14;

/// The seconds in a stride of the guard's clip.
const STRIDE: f32 = 0.8;
/// The metres from the player at which the crowd gathers.
const RING: f32 = 3.0;
const FOLLOWING_DISTANCE: f32 = 2.5;

/// What the crowd does.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CrowdOrder {
    Stroll,
    /// Into the hut, which only the course has.
    Queue,
    Gather,
}

#[derive(Clone)]
pub(super) struct Actor {
    pub(super) performer: Performer,
    pub(super) goal: Option<Vec3>,
    /// How far its legs are through a stride, from 0 to 1.
    pub(super) stride: f32,
    /// The height at which it last stood.
    pub(super) take_off: f32,
    journeys: usize,
}

#[derive(Clone)]
pub(super) struct Actors {
    pub(super) all: Vec<Actor>,
    /// The guard's foot slip, smoothed, in m/s.
    pub(super) slip: f32,
    /// The ticks that have been played.
    pub(super) ticks: u32,
}

/// How everyone moves.
pub(super) struct Rules {
    pub(super) player: Profile,
    pub(super) agent: AgentProfile,
    pub(super) body: Profile,
    pub(super) root_motion: bool,
    pub(super) scout_follows: bool,
    pub(super) crowd: CrowdOrder,
    pub(super) clips: Repertoire,
}

/// A heavy walk of 2.25 m/s that surges with each step, as a real one does.
pub(super) fn guards_clips() -> Result<Repertoire, TrackError> {
    let root = |time: f32| Pose::at(Vec3::Z * (2.25 * time + 0.05 * (2.0 * TAU * time / STRIDE).sin()));
    let mut clips = Repertoire::default();
    clips.add_gait(RootClip::sample(STRIDE, root)?, 1);
    Ok(clips)
}

impl Rules {
    /// Without root motion, the clip plays as it was made whatever the speed, as in most games.
    fn guard(&self) -> AgentProfile {
        let mut tuning = *self.agent.tuning();
        if !self.root_motion {
            tuning.gait.coupling = Coupling::Agent;
            tuning.gait.min_rate = 1.0;
            tuning.gait.max_rate = 1.0;
        }
        tuning.build().unwrap_or(self.agent)
    }

    /// It takes links, and hurries to keep up.
    fn scout(&self) -> AgentProfile {
        let mut tuning = *self.agent.tuning();
        tuning.route.traverse = true;
        tuning.travel.speed *= 2.0;
        if self.scout_follows {
            tuning.route.stop_distance += FOLLOWING_DISTANCE;
        }
        tuning.build().unwrap_or(self.agent)
    }

    pub(super) const fn profile(&self, index: usize) -> &Profile {
        if index == PLAYER { &self.player } else { &self.body }
    }
}

struct Everyone<'a>(&'a mut [Actor], &'a Rules);

impl Roster for Everyone<'_> {
    type Move = ();

    fn count(&self) -> usize {
        self.0.len()
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        (&mut self.0[index].performer, self.1.profile(index))
    }
}

impl Actor {
    pub(super) fn place(&mut self, [feet, facing]: [Vec3; 2], profile: &Profile, world: &dyn World) {
        self.performer.teleport(feet);
        self.performer.character.set_facing(facing);
        self.performer.character.settle(profile, world);
        self.take_off = self.performer.character.position().y;
    }
}

impl Actors {
    pub(super) fn new(stage: &Stage, rules: &Rules) -> Self {
        let beside = stage.stops.iter().copied().min_by_key(|at| at.distance(stage.spawn) as u32);
        let post = stage.patrol.first().copied().filter(|post| Some(*post) != beside);
        let mut places: Vec<_> =
            [Some(stage.spawn), beside, post].into_iter().map_while(|place| place).collect();
        let free: Vec<_> =
            stage.stops.iter().filter(|at| !places.contains(at)).step_by(3).take(CROWD).copied().collect();
        places.extend(free);
        let all = places.into_iter().enumerate().map(|(index, place)| {
            let mut actor = Actor {
                performer: Performer::default(),
                goal: None,
                stride: 0.0,
                take_off: 0.0,
                journeys: 0,
            };
            actor.place([place, Vec3::X], rules.profile(index), &stage.level);
            actor
        });
        Self { all: all.collect(), slip: 0.0, ticks: 0 }
    }

    /// Plays one tick, and gives what decided the player's step.
    pub(super) fn step(
        &mut self,
        stage: &Stage,
        rules: &Rules,
        input: PlayerInput,
        tick: Tick,
    ) -> PlayerStep {
        self.ticks += 1;
        if self.all[PLAYER].performer.character.position().y < stage.bottom {
            self.all[PLAYER].place([stage.spawn, Vec3::X], &rules.player, &stage.level);
        }
        let step = stage.with_world(self.ticks, tick, |world| self.step_in(world, stage, rules, input, tick));
        self.follow_steps(&rules.clips, tick);
        step
    }

    fn step_in(
        &mut self,
        world: &dyn World,
        stage: &Stage,
        rules: &Rules,
        input: PlayerInput,
        tick: Tick,
    ) -> PlayerStep {
        let rings = self.share_out_ring(rules);
        let mut throng = Throng::default();
        let crowd = throng.begin_tick(&mut Everyone(&mut self.all, rules), world, Vec3::Y, tick);
        let near = |index: usize| crowd.as_ref().map(|crowd| crowd.neighbours(index));

        let player = &mut self.all[PLAYER].performer;
        let mut step = PlayerStep {
            before: player.character,
            profile: rules.player,
            intent: input.intent,
            ticks: self.ticks,
        };
        let neighbours = near(PLAYER);
        let mut brief = Brief::new(&rules.player);
        brief.neighbours = neighbours.as_ref();
        brief.face = input.face;
        player.step_through(&brief, input.intent, tick, |character, intent| {
            step.before = *character;
            step.intent = *intent;
            character.step(&rules.player, intent, world, tick)
        });

        let (guard, scout) = (rules.guard(), rules.scout());
        let quarry = player.character.position();
        let planner = NavPlanner::new(stage.navmesh.mesh()).walking_in(&stage.level);
        for (index, actor) in self.all.iter_mut().enumerate().skip(SCOUT) {
            let neighbours = near(index);
            let mut brief = Brief::new(&rules.body);
            brief.planner = Some(&planner);
            brief.neighbours = neighbours.as_ref();
            brief.errand = Some(if index == GUARD {
                brief.repertoire = Some(&rules.clips);
                (&guard, Errand::Patrol(Path::new(&stage.patrol).repeating(Repeat::Loop)))
            } else if index == SCOUT {
                actor.goal = actor.goal.filter(|_| !rules.scout_follows);
                // A chase goes as near as it can, even to a click at the foot of a wall.
                (
                    &scout,
                    actor.goal.or(rules.scout_follows.then_some(quarry)).map_or(Errand::Rest, Errand::Chase),
                )
            } else if let Some(place) = rings.place_of(index) {
                brief.face = place.face;
                (&rules.agent, Errand::Chase(place.point))
            } else {
                actor.choose_goal(index, stage, rules.crowd);
                (&rules.agent, actor.goal.map_or(Errand::Rest, Errand::Go))
            });
            actor.performer.step(&brief, Intent::IDLE, world, tick);
        }
        step
    }

    fn share_out_ring(&self, rules: &Rules) -> Rings {
        let feet = |index: usize| self.all[index].performer.character.position();
        let mut rings = Rings::default();
        if rules.crowd == CrowdOrder::Gather {
            (GUARD + 1..self.all.len()).for_each(|index| rings.join(index, feet(index), 0, RING));
        }
        rings.share_out(Vec3::Y, |_| Some(feet(PLAYER)));
        rings
    }

    /// Brings what is only shown up to date.
    fn follow_steps(&mut self, clips: &Repertoire, tick: Tick) {
        for actor in &mut self.all {
            let travel = actor.performer.report().map_or(0.0, |report| report.feedback.travel.length());
            actor.stride = (actor.stride + travel / (1.0 + 0.35 * travel / tick.seconds())).fract();
            if actor.performer.character.is_grounded() {
                actor.take_off = actor.performer.character.position().y;
            }
        }
        if let Some(guard) = self.all.get_mut(GUARD) {
            let gait =
                guard.performer.layers(clips, 0.0).into_iter().find(|layer| layer.clip_id == ClipId::Gait(0));
            guard.stride = gait.map_or(0.0, |layer| layer.time / STRIDE);
            self.slip = damp(self.slip, guard.performer.slip() / tick.seconds(), 0.3, tick.seconds());
        }
    }
}

/// What the player asks for in a tick.
#[derive(Clone, Copy)]
pub(super) struct PlayerInput {
    pub(super) intent: Intent,
    /// What the camera is locked on to.
    pub(super) face: Option<Vec3>,
}

impl Actor {
    fn choose_goal(&mut self, index: usize, stage: &Stage, order: CrowdOrder) {
        let is_done = !matches!(self.performer.agent().status(), Status::Moving | Status::Pending);
        let seat = yard::seat(index - GUARD - 1);
        if order == CrowdOrder::Queue && stage.is_course {
            self.goal = Some(seat);
        } else if is_done || self.goal.is_none_or(|goal| goal == seat) {
            self.journeys += 1;
            self.goal = Some(stage.stops[(7 * index + 23 * self.journeys) % stage.stops.len()]);
        }
    }
}
