//! A performer in a scene.

use std::f32::consts::TAU;

use glam::Vec3;
use surefoot::Intent;
use surefoot::agent::{Agent, AgentTuning, NavMesh, Plan, Route, Status};
use surefoot::intent::Blow;
use surefoot::root_motion::{Delta, Key};
use surefoot::steering::Path;
use surefoot_adapter::{Brief, Errand, Performer, Planner, Repertoire, RootClip, Way};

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

/// A navmesh that is never searched, since a walker brings its own route.
struct MeshOnly<'a>(&'a dyn NavMesh);

impl Planner for MeshOnly<'_> {
    fn mesh(&self) -> &dyn NavMesh {
        self.0
    }

    fn way(&self, _: Vec3, _: Vec3) -> Option<Way> {
        None
    }
}

/// A performer that follows a route through a scene.
pub struct Walker {
    /// The character and its level.
    pub scene: Scene,
    /// Every plan so far.
    pub plans: Vec<Plan>,
    /// The route's radius.
    pub radius: f32,
    /// The route's links.
    pub links: Vec<u32>,
    /// The navmesh.
    pub mesh: Option<Box<dyn NavMesh>>,
    /// A blow for the next tick.
    pub blow: Option<Blow>,
    performer: Performer,
    points: Vec<Vec3>,
    tuning: AgentTuning,
    clips: Repertoire,
}

impl Walker {
    /// Sets off through `points`, with no animation.
    pub fn new(scene: Scene, points: &[Vec3]) -> Self {
        Self {
            scene,
            plans: Vec::new(),
            radius: 0.5,
            links: Vec::new(),
            mesh: None,
            blow: None,
            performer: Performer::default(),
            points: points.to_vec(),
            tuning: AgentTuning::default(),
            clips: Repertoire::default(),
        }
    }

    /// Replaces its clips with one gait.
    pub fn playing(mut self, keys: Vec<Key>) -> Self {
        self.clips = Repertoire::default();
        self.clips.add_gait(RootClip::from_keys(&keys).unwrap(), 1);
        self
    }

    /// Changes the agent's tuning.
    pub fn tune(mut self, change: impl FnOnce(&mut AgentTuning)) -> Self {
        change(&mut self.tuning);
        self
    }

    /// Starts an action that moves the body by `each_tick` on every tick of two seconds.
    pub fn act(&mut self, each_tick: Delta) -> &mut Self {
        let seconds = self.scene.tick().seconds();
        let mut keys = Vec::new();
        let mut total = Delta::ZERO;
        for tick in 0..=(2.0 / seconds).round() as u32 {
            keys.push(Key::new(tick as f32 * seconds, total.translation, total.turn));
            total = total.then(each_tick);
        }
        self.clips.add_action("act", RootClip::from_keys(&keys).unwrap());
        self.performer.perform("act", None);
        self
    }

    /// The agent.
    pub fn agent(&mut self) -> &mut Agent {
        self.performer.agent_mut()
    }

    fn step(&mut self) {
        let body = self.scene.profile;
        let mind = self.tuning.build().unwrap();
        let route = Route::along(Path::new(&self.points).within(self.radius)).linked(&self.links);
        let planner = self.mesh.as_deref().map(MeshOnly);
        let mut brief = Brief::new(&body);
        brief.repertoire = Some(&self.clips);
        brief.errand = Some((&mind, Errand::Follow(route)));
        brief.planner = planner.as_ref().map(|planner| planner as &dyn Planner);
        let mut given = Intent::IDLE;
        given.blow = self.blow.take();

        // The scene keeps the character, so that it logs each step and a test can move the body in between.
        self.performer.character = self.scene.hero;
        self.performer.step_through(&brief, given, self.scene.tick(), |character, intent| {
            self.scene.give(*intent).ticks(1);
            *character = self.scene.hero;
            self.scene.last().report.clone()
        });
        self.plans.extend(self.performer.plan().cloned());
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
        while self.agent().status() != status {
            let now = self.agent().status();
            assert!(self.scene.time() < limit, "still {now} at {}", self.scene.position());
            self.step();
        }
        self
    }
}
