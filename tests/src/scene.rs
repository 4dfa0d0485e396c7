//! Playing a scene, and asking what happened.

use std::rc::Rc;

use glam::Vec3;
use surefoot::moves::{EventKind, Move};
use surefoot::world::{Movement, World};
use surefoot::{Button, Character, Intent, Mode, Profile, Report, Tick, Tuning};
use surefoot_level::BakedLevel;

use crate::brute::Soup;
use crate::host::Host;
use crate::noisy::Noisy;
use crate::stage::StageOn;

pub(crate) type Script = Rc<dyn Fn(f32) -> Movement>;

/// The state after one tick.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The feet.
    pub position: Vec3,
    /// The way that they moved in the tick.
    pub moved: Vec3,
    /// The velocity in the world.
    pub velocity: Vec3,
    /// The capsule's height.
    pub height: f32,
    /// The step's report.
    pub report: Report,
}

/// A character on a stage.
pub struct Scene<M = ()> {
    /// The character.
    pub hero: Character<M>,
    /// Its profile.
    pub profile: Profile,
    /// What it is given on each tick.
    pub intent: Intent,
    /// Every tick so far, or since [`forget`](Self::forget).
    pub log: Vec<Frame>,
    /// The triangles.
    pub level: BakedLevel,
    host: Box<dyn Host>,
    scripts: Vec<Script>,
    rate: u32,
    noise: Option<(f32, f32)>,
    ticks: u32,
}

impl Scene {
    pub(crate) fn new(stage: StageOn<impl Host>, hero: Character) -> Self {
        let (profile, level, host) =
            (stage.tuning.build().unwrap(), stage.builder().build().unwrap(), stage.host());
        let (scripts, rate, noise) =
            (stage.movers.into_iter().map(|it| it.1).collect(), stage.rate, stage.noise);
        let mut scene = Self {
            hero,
            profile,
            intent: Intent::IDLE,
            log: Vec::new(),
            level,
            host,
            scripts,
            rate,
            noise,
            ticks: 0,
        };
        if !scene.scripts.is_empty() {
            scene.move_platforms();
            scene.host.visit(&mut |world| scene.hero.settle(&profile, world));
        }
        scene
    }

    /// Gives the character a move of its own.
    pub fn with_move<M: Move>(self, own: M) -> Scene<M> {
        let Self { hero, profile, intent, log, level, host, scripts, rate, noise, ticks } = self;
        Scene { hero: hero.with_move(own), profile, intent, log, level, host, scripts, rate, noise, ticks }
    }
}

impl<M: Move<Tuning: Default>> Scene<M> {
    fn move_platforms(&mut self) {
        let movements: Vec<_> = self.scripts.iter().map(|script| script(self.time())).collect();
        if !movements.is_empty() {
            self.host.move_platforms(&movements, self.tick().seconds());
        }
    }

    /// Swaps the solids for those of `stage`.
    pub fn restage(&mut self, stage: &StageOn<impl Host>) {
        (self.level, self.host) = (stage.builder().build().unwrap(), stage.host());
    }

    /// The seconds played.
    pub fn time(&self) -> f32 {
        self.ticks as f32 / self.rate as f32
    }

    /// The length of a tick.
    pub fn tick(&self) -> Tick {
        Tick::hz(self.rate)
    }

    /// Holds the stick, and no buttons.
    pub fn hold(&mut self, stick: Vec3) -> &mut Self {
        self.give(Intent::toward(stick))
    }

    /// Replaces the intent.
    pub fn give(&mut self, intent: Intent) -> &mut Self {
        self.intent = intent;
        self
    }

    /// Also holds `button`.
    pub fn press(&mut self, button: Button) -> &mut Self {
        self.intent.buttons.set(button, true);
        self
    }

    /// Lets `button` go.
    pub fn release(&mut self, button: Button) -> &mut Self {
        self.intent.buttons.set(button, false);
        self
    }

    /// Presses `button` and lets it go, between two ticks.
    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.intent.buttons.tap(button);
        self
    }

    /// Swaps the tuning.
    pub fn retune(&mut self, change: impl FnOnce(&mut Tuning)) -> &mut Self {
        let mut tuning = *self.profile.tuning();
        change(&mut tuning);
        self.profile = tuning.build().unwrap();
        self
    }

    /// Plays `count` ticks. A blow or a cue lasts for the first alone.
    pub fn ticks(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.ticks += 1;
            self.move_platforms();
            let (before, tick, mut report) = (self.hero.position(), self.tick(), None);
            self.host.visit(&mut |world| {
                let noisy = self.noise.map(|(metres, degrees)| Noisy { world, metres, degrees });
                let world: &dyn World = noisy.as_ref().map_or(world, |noisy| noisy);
                report = Some(self.hero.step(&self.profile, &self.intent, world, tick));
            });
            let report = report.unwrap();
            let (position, velocity, height) =
                (self.hero.position(), self.hero.velocity(), self.hero.body().height());
            self.log.push(Frame { position, moved: position - before, velocity, height, report });
            (self.intent.blow, self.intent.cues) = (None, Intent::IDLE.cues);
        }
        self
    }

    /// Plays for a while.
    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        self.ticks((seconds * self.rate as f32).round() as u32)
    }

    /// Plays until `done`, which must be within a minute.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Character<M>) -> bool) -> &mut Self {
        for _ in 0..60 * self.rate {
            if done(&self.ticks(1).hero) {
                return self;
            }
        }
        panic!("still waiting at {} after {:?}", self.position(), self.modes());
    }

    /// Plays until the character is in `mode`.
    #[track_caller]
    pub fn until_mode(&mut self, mode: Mode) -> &mut Self {
        self.until(|hero| hero.mode() == mode)
    }

    /// Plays until the character is no longer in `mode`.
    #[track_caller]
    pub fn through(&mut self, mode: Mode) -> &mut Self {
        self.until(|hero| hero.mode() != mode)
    }

    /// Empties the log.
    pub fn forget(&mut self) -> &mut Self {
        self.log.clear();
        self
    }

    /// The feet.
    pub fn position(&self) -> Vec3 {
        self.hero.position()
    }

    /// The velocity in the world.
    pub fn velocity(&self) -> Vec3 {
        self.hero.velocity()
    }

    /// The last tick.
    pub fn last(&self) -> &Frame {
        self.log.last().unwrap()
    }

    /// The greatest value over the log.
    pub fn most(&self, measure: impl Fn(&Frame) -> f32) -> f32 {
        self.log.iter().map(measure).max_by(f32::total_cmp).unwrap()
    }

    /// The least value over the log.
    pub fn least(&self, measure: impl Fn(&Frame) -> f32) -> f32 {
        -self.most(|frame| -measure(frame))
    }

    /// The highest that the feet have been.
    pub fn peak(&self) -> f32 {
        self.most(|frame| frame.position.y)
    }

    /// Whether every tick ended on the ground.
    pub fn always_grounded(&self) -> bool {
        self.log.iter().all(|frame| frame.report.feedback.grounded)
    }

    /// The modes in order, without repeats.
    pub fn modes(&self) -> Vec<Mode> {
        let mut modes: Vec<_> = self.log.iter().map(|frame| frame.report.mode).collect();
        modes.dedup();
        modes
    }

    /// The ticks that ended in `mode`.
    pub fn frames_in(&self, mode: Mode) -> impl Iterator<Item = &Frame> {
        self.log.iter().filter(move |frame| frame.report.mode == mode)
    }

    /// The length of the path in `mode`.
    pub fn travel_in(&self, mode: Mode) -> f32 {
        self.frames_in(mode).map(|frame| frame.moved.length()).sum()
    }

    /// The events with this name.
    pub fn events(&self, name: &str) -> Vec<EventKind> {
        self.log
            .iter()
            .flat_map(|frame| frame.report.events())
            .map(|event| event.kind)
            .filter(|kind| kind.name() == name)
            .collect()
    }

    /// How deep the capsule has been in any solid triangle, by an independent check.
    pub fn deepest(&self) -> f32 {
        let (soup, radius) = (Soup::of(&self.level.level()), self.profile.tuning().body.radius);
        self.most(|frame| soup.depth(frame.position, frame.report.feedback.up, radius, frame.height))
    }
}
