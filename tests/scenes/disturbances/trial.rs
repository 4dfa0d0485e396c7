//! One character under the driver that engines run, among boxes that can all move or vanish.

use glam::{Quat, Vec3};
use surefoot::math::{Glide, Pose, Rotation};
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, EventKind, Move, Reason};
use surefoot::steering::Member;
use surefoot::world::{ColliderId, Movement, Tags};
use surefoot::{Button, Character, Intent, Mode, Tick, Tuning, impl_state};
use surefoot_adapter::{Brief, Performer, Repertoire, RootClip, Throng};
use surefoot_level::{Level, Mover};

/// The least corner, the greatest, and the tags.
pub(super) type Block = ([f32; 3], [f32; 3], Tags);

const FLOOR: Block = ([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0], Tags::NONE);

/// A cube of this size, turned about Z by this much and half sunk in the floor, makes a bank that is too steep to stand on.
const BANK_SIZE: f32 = 20.0;
const BANK_DEGREES: f32 = 55.0;
const BANK_CENTER: Vec3 = Vec3::new(13.5, 0.0, 0.0);

/// A game's own move: drifts up and ahead while its button is held, easing from whatever velocity it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Balloon {}
impl_state!(Balloon {});

impl Move for Balloon {
    type Tuning = ();

    fn enter(&mut self, (): &(), cx: &mut Context<'_>) -> bool {
        cx.pressed(Button::Spare1)
    }

    fn step(&mut self, (): &(), cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (body, seconds) = (cx.body(), cx.tick().seconds());
        let velocity = cx.level_velocity() + body.up() * cx.rising_speed();
        let glide = Glide::easing(velocity, body.up() * 2.0 + Vec3::X, 4.0, seconds);
        if cx.held(Button::Spare1) { Ok(Action::new(Motion::fall(glide))) } else { Err(Reason::LetGo) }
    }
}

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) performer: Performer<Balloon>,
    pub(super) tuning: Tuning,
    /// A blow lasts for one tick.
    pub(super) intent: Intent,
    pub(super) blocks: Vec<Block>,
    pub(super) has_steep_bank: bool,
    /// Where the blocks' origin has got to.
    pub(super) origin: Vec3,
    pub(super) neighbour: Option<Member>,
    /// How deep the body has been in any solid block.
    pub(super) deepest: f32,
    velocity: Vec3,
    clips: Repertoire,
}

impl Trial {
    /// Gravity is 20, a jump is 1.2 m, and every move is on but those that would take over another's scene.
    pub(super) fn new(blocks: &[Block], velocity: Vec3) -> Self {
        let mut tuning = Tuning::ADVENTURE;
        tuning.air.gravity = 20.0;
        tuning.jump.height = 1.2;
        tuning.slide.enabled = true;
        tuning.wall_run.enabled = true;
        let mut clips = Repertoire::default();
        clips.add_action("sidestep", RootClip::sample(0.1, |time| Pose::at(Vec3::X * 5.0 * time)).unwrap());
        let mut trial = Self {
            performer: Performer::default().with_move(Balloon {}),
            tuning,
            intent: Intent::IDLE,
            blocks: [&[FLOOR], blocks].concat(),
            has_steep_bank: false,
            origin: Vec3::ZERO,
            neighbour: None,
            deepest: 0.0,
            velocity,
            clips,
        };
        let movers = trial.movers();
        let hero = &mut trial.performer.character;
        hero.set_facing(Vec3::X);
        hero.settle(&tuning.build().unwrap(), &Level::default().with_movers(&movers));
        trial
    }

    fn movers(&self) -> Vec<Mover> {
        let mover = |(&(min, max, tags), id): (&Block, u64)| {
            let (min, max) = (Vec3::from(min), Vec3::from(max));
            let mut mover =
                Mover::cuboid(ColliderId(id), max - min).tagged(tags).at(self.origin + (min + max) * 0.5);
            mover.movement.velocity = self.velocity;
            mover
        };
        let mut bank = Mover::cuboid(ColliderId(99), Vec3::splat(BANK_SIZE));
        let turn = Rotation::about(Vec3::Z, BANK_DEGREES.to_radians());
        bank.movement = Movement::at(Pose::at(self.origin + BANK_CENTER).turned(turn)).moving(self.velocity);
        self.blocks.iter().zip(0..).map(mover).chain(self.has_steep_bank.then_some(bank)).collect()
    }

    pub(super) fn step(&mut self, tick: Tick) {
        self.origin += self.velocity * tick.seconds();
        let (profile, movers, mut throng) = (self.tuning.build().unwrap(), self.movers(), Throng::default());
        let crowd =
            throng.gather([self.performer.member(0, &profile)].into_iter().chain(self.neighbour), Vec3::Y);
        let near = crowd.as_ref().map(|crowd| crowd.neighbours(0));
        let mut brief = Brief::new(&profile);
        brief.repertoire = Some(&self.clips);
        brief.neighbours = near.as_ref();
        self.performer.step(&brief, self.intent, &Level::default().with_movers(&movers), tick);
        self.intent.blow = None;
        self.deepest = self.deepest.max(self.depth());
    }

    pub(super) fn ticks(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.step(Tick::hz(60)));
        self
    }

    /// Plays until it is in `mode`, or for five seconds.
    pub(super) fn until(&mut self, mode: Mode) -> &mut Self {
        let mut ticks = 0;
        while self.mode() != mode && ticks < 300 {
            self.ticks(1);
            ticks += 1;
        }
        assert!(self.mode() == mode || self.velocity != Vec3::ZERO, "never got into {mode}");
        self
    }

    pub(super) fn nudge(&mut self, offset: Vec3) {
        let movers = self.movers();
        self.performer.character.nudge(
            &self.tuning.build().unwrap(),
            offset,
            &Level::default().with_movers(&movers),
        );
    }

    pub(super) const fn hero(&self) -> &Character<Balloon> {
        &self.performer.character
    }

    pub(super) const fn position(&self) -> Vec3 {
        self.hero().position()
    }

    pub(super) const fn mode(&self) -> Mode {
        self.hero().mode()
    }

    /// Those of the last tick.
    pub(super) fn events(&self) -> impl Iterator<Item = EventKind> {
        self.performer.report().into_iter().flat_map(|report| report.events()).map(|event| event.kind)
    }

    /// Points along the segment within the capsule.
    fn spine(&self) -> impl Iterator<Item = Vec3> {
        let body = self.hero().body();
        let length = body.height() - 2.0 * body.radius();
        (0..=20).map(move |step| body.position() + body.up() * (body.radius() + length * step as f32 / 20.0))
    }

    /// By clamping points to the boxes, which shares nothing with the product's queries.
    fn depth(&self) -> f32 {
        let solids = self.blocks.iter().filter(|block| block.2 != Tags::WATER);
        let distances = solids.flat_map(|&(min, max, _)| {
            self.spine()
                .map(move |point| point - self.origin)
                .map(move |at| at.distance(at.clamp(min.into(), max.into())))
        });
        let to_bank = self.spine().filter(|_| self.has_steep_bank).map(|point| {
            let at = Quat::from_rotation_z(-BANK_DEGREES.to_radians()) * (point - self.origin - BANK_CENTER);
            (at.abs() - 0.5 * BANK_SIZE).max(Vec3::ZERO).length()
        });
        self.hero().body().radius() - distances.chain(to_bank).fold(f32::MAX, f32::min)
    }

    /// The metres to an upright body of the default size.
    pub(super) fn gap_to(&self, other: &Member) -> f32 {
        let (bottom, top) = (other.position + Vec3::Y * 0.4, other.position + Vec3::Y * 1.4);
        self.spine().map(|at| at.distance(at.clamp(bottom, top))).fold(f32::MAX, f32::min) - 0.8
    }
}
