//! An agent in a scene.

use std::f32::consts::TAU;

use glam::Vec3;
use surefoot::agent::{Agent, AgentTuning, NavMesh, Plan, Route, Status, Surroundings};
use surefoot::intent::Blow;
use surefoot::root_motion::{Delta, Gait, GaitPhase, Key, Track};
use surefoot::steering::Path;

use crate::Scene;

/// A 0.7 s stride at a mean of `speed`, which surges by a quarter with each step.
pub fn bumpy_gait(speed: f32) -> Vec<Key> {
    let key = |share: f32| {
        Key::new(
            0.7 * share,
            Vec3::Z * 0.7 * speed * (share + 0.25 * (2.0 * TAU * share).sin() / (2.0 * TAU)),
            0.0,
        )
    };
    (0..=84).map(|index| key(index as f32 / 84.0)).collect()
}

/// A character that an agent drives.
pub struct Walker {
    /// The character and its level.
    pub scene: Scene,
    /// The agent.
    pub agent: Agent,
    /// Every plan so far.
    pub plans: Vec<Plan>,
    /// The route's radius.
    pub radius: f32,
    /// The route's links.
    pub links: Vec<u32>,
    /// The navmesh.
    pub mesh: Option<Box<dyn NavMesh>>,
    /// Root motion that takes over on every tick.
    pub action: Option<Delta>,
    /// A blow for the next tick.
    pub blow: Option<Blow>,
    points: Vec<Vec3>,
    tuning: AgentTuning,
    keys: Vec<Key>,
    phase: GaitPhase,
}

impl Walker {
    /// Sets off through `points`, with no animation.
    pub fn new(scene: Scene, points: &[Vec3]) -> Self {
        let mut agent = Agent::default();
        agent.follow();
        let (tuning, keys, phase) = Default::default();
        Self {
            scene,
            agent,
            plans: Vec::new(),
            radius: 0.5,
            links: Vec::new(),
            mesh: None,
            action: None,
            blow: None,
            points: points.to_vec(),
            tuning,
            keys,
            phase,
        }
    }

    /// Gives it a gait.
    pub fn playing(self, keys: Vec<Key>) -> Self {
        Self { keys, ..self }
    }

    /// Changes the agent's tuning.
    pub fn tune(mut self, change: impl FnOnce(&mut AgentTuning)) -> Self {
        change(&mut self.tuning);
        self
    }

    fn step(&mut self) {
        let (profile, tick) = (self.tuning.build().unwrap(), self.scene.tick());
        let body = self.scene.log.last().map_or(self.scene.hero.feedback(), |frame| frame.report.feedback);
        let mut around = Surroundings::along(
            Route::along(Path::new(&self.points).within(self.radius)).linked(&self.links),
        );
        around.mesh = self.mesh.as_deref().map(|mesh| mesh as _);
        let plan = self.agent.plan(&profile, &body, &around, tick);
        let played = Track::new(&self.keys)
            .ok()
            .map(|track| self.phase.advance(&[Gait::new(track, 1)], plan.speed_share(), tick).delta);
        let mut intent = match self.action {
            Some(action) => plan.hold(action.intent(&body)),
            None => self.agent.drive(&profile, &plan, played),
        };
        intent.blow = self.blow.take();
        self.scene.give(intent).ticks(1);
        self.plans.push(plan);
    }

    /// Plays for a while.
    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / self.scene.tick().seconds()).round() as u32).for_each(|_| self.step());
        self
    }

    /// Plays until the agent has `status`, which must be within a minute.
    #[track_caller]
    pub fn until(&mut self, status: Status) -> &mut Self {
        let limit = self.scene.time() + 60.0;
        while self.agent.status() != status {
            assert!(self.scene.time() < limit, "still {} at {}", self.agent.status(), self.scene.position());
            self.step();
        }
        self
    }
}
