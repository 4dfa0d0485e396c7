//! Everyone on the stage, at one tick.

use std::f32::consts::TAU;

use surefoot::agent::{AgentProfile, AgentTuning, Coupling, Status};
use surefoot::math::{Pose, Vec3, damp};
use surefoot::root_motion::TrackError;
use surefoot::steering::{Path, Repeat};
use surefoot::{Intent, Profile, Tick};
use surefoot_adapter::{Brief, ClipId, Errand, Performer, Repertoire, RootClip, Throng};

use super::stage::Stage;
use super::timeline::Take;

pub(super) const PLAYER: usize = 0;
/// The agent that a click sends.
pub(super) const SCOUT: usize = 1;
pub(super) const GUARD: usize = 2;
const CROWD: usize = 14;

/// The seconds in a stride of the guard's clip.
const STRIDE: f32 = 0.8;

#[derive(Clone)]
pub(super) struct Actor {
    pub(super) performer: Performer,
    pub(super) goal: Option<Vec3>,
    /// How far its legs are through a stride, from 0 to 1.
    pub(super) stride: f32,
    journeys: usize,
}

#[derive(Clone)]
pub(super) struct Cast {
    pub(super) actors: Vec<Actor>,
    /// The guard's foot slip, smoothed, in m/s.
    pub(super) slip: f32,
}

/// How everyone moves.
pub(super) struct Direction {
    pub(super) player: Profile,
    pub(super) agent: AgentProfile,
    pub(super) body: Profile,
    pub(super) root_motion: bool,
    pub(super) clips: Repertoire,
}

/// A heavy walk of 2.25 m/s that surges with each step, as a real one does.
pub(super) fn guards_clips() -> Result<Repertoire, TrackError> {
    let root = |time: f32| Pose::at(Vec3::Z * (2.25 * time + 0.05 * (2.0 * TAU * time / STRIDE).sin()));
    let mut clips = Repertoire::default();
    clips.add_gait(RootClip::sample(STRIDE, root)?, 1);
    Ok(clips)
}

impl Direction {
    /// Either way it is asked for 2.6 m/s. At a fixed speed the clip plays as it was made, as in most games.
    fn guard(&self) -> AgentProfile {
        let mut tuning = AgentTuning::HUMANOID;
        tuning.travel.speed = 2.6;
        if !self.root_motion {
            (tuning.gait.coupling, tuning.gait.min_rate, tuning.gait.max_rate) = (Coupling::Agent, 1.0, 1.0);
        }
        tuning.build().unwrap_or(self.agent)
    }
}

impl Cast {
    pub(super) fn new(stage: &Stage) -> Self {
        let beside = stage.haunts.iter().copied().min_by_key(|at| at.distance(stage.spawn) as u32);
        let named =
            [Some(stage.spawn), beside, stage.beat.first().copied()].into_iter().map_while(|place| place);
        let mut places: Vec<_> = named.collect();
        let free: Vec<_> =
            stage.haunts.iter().filter(|at| !places.contains(at)).step_by(3).take(CROWD).copied().collect();
        places.extend(free);
        let actors = places.into_iter().map(|place| {
            let mut performer = Performer::default();
            performer.teleport(place);
            performer.character.set_facing(Vec3::X);
            Actor { performer, goal: None, stride: 0.0, journeys: 0 }
        });
        Self { actors: actors.collect(), slip: 0.0 }
    }

    /// Plays one tick, and gives what decided the player's step.
    pub(super) fn step(&mut self, stage: &Stage, how: &Direction, intent: Intent, tick: Tick) -> Take {
        let (guard, mut throng) = (how.guard(), Throng::default());
        let members = self.actors.iter().zip(0..).map(|(actor, id)| actor.performer.member(id, &how.body));
        let crowd = throng.gather(members, Vec3::Y);
        let near = |index: usize| crowd.as_ref().map(|crowd| crowd.neighbours(index));

        let player = &mut self.actors[PLAYER].performer;
        if player.character.position().y < stage.bottom {
            player.teleport(stage.spawn);
        }
        let intent = near(PLAYER).map_or(intent, |near| intent.within(near.fences(tick)));
        let take = Take { before: player.character, profile: how.player, intent };
        player.step(&Brief::new(&how.player), intent, &stage.level, tick);

        for (index, actor) in self.actors.iter_mut().enumerate().skip(SCOUT) {
            if index > GUARD && actor.performer.agent().status() != Status::Moving {
                actor.journeys += 1;
                actor.goal = Some(stage.haunts[(7 * index + 23 * actor.journeys) % stage.haunts.len()]);
            }
            let (mut brief, near) = (Brief::new(&how.body), near(index));
            brief.errand = Some((&how.agent, actor.goal.map_or(Errand::Rest, Errand::Go)));
            if index == GUARD {
                brief.errand = Some((&guard, Errand::Patrol(Path::new(&stage.beat).repeating(Repeat::Loop))));
                brief.repertoire = Some(&how.clips);
            }
            brief.planner = Some(stage);
            brief.neighbours = near.as_ref();
            actor.performer.step(&brief, Intent::IDLE, &stage.level, tick);
        }
        self.move_legs(&how.clips, tick);
        take
    }

    fn move_legs(&mut self, clips: &Repertoire, tick: Tick) {
        for actor in &mut self.actors {
            let travel = actor.performer.report().map_or(0.0, |report| report.feedback.travel.length());
            actor.stride = (actor.stride + travel / (1.0 + 0.35 * travel / tick.seconds())).fract();
        }
        if let Some(guard) = self.actors.get_mut(GUARD) {
            let gait =
                guard.performer.layers(clips, 0.0).into_iter().find(|layer| layer.clip_id == ClipId::Gait(0));
            guard.stride = gait.map_or(0.0, |layer| layer.time / STRIDE);
            self.slip = damp(self.slip, guard.performer.slip() / tick.seconds(), 0.3, tick.seconds());
        }
    }
}
