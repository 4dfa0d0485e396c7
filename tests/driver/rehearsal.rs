//! One performer on an endless floor, and all that it has reported.

use glam::Vec3;
use surefoot::agent::AgentTuning;
use surefoot::moves::Move;
use surefoot::world::{ColliderId, Floor};
use surefoot::{Intent, Profile, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, Performer, Planner, Repertoire};

pub type Happening = surefoot_adapter::Happening<Vec3, ColliderId>;

pub struct Rehearsal<'a, M = ()> {
    pub performer: Performer<M>,
    pub body: Profile,
    pub mind: AgentTuning,
    pub clips: Repertoire,
    pub errand: Option<Errand<'a>>,
    pub planner: Option<&'a dyn Planner>,
    pub stick_root_motion: bool,
    pub retry_time: Option<f32>,
    pub search_budget: u32,
    pub given: Intent,
    pub heard: Vec<Happening>,
}

impl Rehearsal<'_> {
    pub fn new() -> Self {
        Self::with_move(())
    }
}

impl<M: Move<Tuning: Default>> Rehearsal<'_, M> {
    pub fn with_move(own: M) -> Self {
        let body = Tuning::ADVENTURE.build().unwrap();
        Self {
            performer: Performer::default().with_move(own),
            body,
            mind: AgentTuning::HUMANOID,
            clips: Repertoire::default(),
            errand: None,
            planner: None,
            stick_root_motion: false,
            retry_time: Brief::new(&body).retry_time,
            search_budget: Brief::new(&body).search_budget,
            given: Intent::IDLE,
            heard: Vec::new(),
        }
    }

    pub fn step(&mut self, tick: Tick) -> &mut Self {
        let mind = self.mind.build().unwrap();
        let mut brief = Brief::new(&self.body);
        brief.repertoire = Some(&self.clips);
        brief.errand = self.errand.map(|errand| (&mind, errand));
        brief.planner = self.planner;
        brief.stick_root_motion = self.stick_root_motion.then_some(&mind);
        brief.retry_time = self.retry_time;
        brief.search_budget = self.search_budget;
        self.performer.step(&brief, self.given, &Floor::default(), tick);
        self.given.blow = None;
        self.heard.extend(self.performer.happenings(Some));
        self
    }

    pub fn ticks(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.step(Tick::hz(60));
        }
        self
    }

    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        self.ticks((60.0 * seconds).round() as u32)
    }

    /// The level metres travelled, as the crow flies, in the next `seconds`.
    pub fn travel(&mut self, seconds: f32) -> f32 {
        let start = self.position();
        (self.seconds(seconds).position() - start).with_y(0.0).length()
    }

    pub fn position(&self) -> Vec3 {
        self.performer.character.position()
    }

    pub fn count(&self, wanted: &Happening) -> usize {
        self.heard.iter().filter(|happening| *happening == wanted).count()
    }
}
