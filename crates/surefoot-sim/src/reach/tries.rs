//! What is tried from a place: walks first, then jumps where a walk was stopped, then everything else.

use glam::Vec3;
use surefoot::world::Tags;
use surefoot::{Button, Mode};

use super::flight::AirMoves;
use super::run::Run;
use super::search::Attempt;
use crate::dice::{Dice, heading};
use crate::episode::RATE;

const HEADINGS: u16 = 8;
const HEADING_DEGREES: f32 = 360.0 / HEADINGS as f32;
/// The patches that one walk covers, which is enough to leave its own.
const STRIDE: f32 = 1.2;
/// The most ticks of one walk, and of a run at an edge.
const WALK_TICKS: u32 = 3 * RATE;
const APPROACH_TICKS: u32 = 5 * RATE;
/// A body that gains under this share of a patch in `STALL_TICKS` has been stopped.
const LEAST_GAIN: f32 = 0.05;
const STALL_TICKS: u32 = 10;
/// A run-up is doubled until the body has this share of its top speed, or it would be `LONGEST_RUN_UP` metres.
const NEAR_TOP_SPEED: f32 = 0.98;
const LONGEST_RUN_UP: f32 = 64.0;
/// The patches from the goal within which a walk goes all the way to it.
const HOME_STRETCH: f32 = 4.0;
const RANDOM_TICKS: u32 = 4 * RATE;

/// In the order in which they are tried from one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    Walk,
    Jump,
    /// Sprints, dashes, jumps in the air and crawls.
    Daring,
    Random,
}

impl Effort {
    /// The seconds of walking that are preferred to it, so that a proof uses the plainest moves.
    pub(super) const fn reluctance(self) -> f32 {
        match self {
            Self::Walk => 0.0,
            Self::Jump => 1.0,
            Self::Daring => 6.0,
            Self::Random => 15.0,
        }
    }
}

/// How a walk or a run along a heading ended.
enum Stopped {
    No,
    /// The run is the last one that was still on the ground.
    AtEdge(Box<Run>),
    AtWall,
}

impl Attempt<'_> {
    /// Gives what to try from there next, with the headings along which a walk was stopped.
    pub(super) fn try_from(&mut self, run: &Run, effort: Effort, stopped: u16) -> Option<(Effort, u16)> {
        let mut dice = Dice(surefoot::state::hash(&(run.feet(), effort as u32)));
        // Each place has slants of its own, so that a long edge is tried at every angle.
        let mut ways: Vec<_> = (0..HEADINGS)
            .filter(|nth| stopped >> nth & 1 != 0)
            .map(|nth| {
                heading(
                    f32::from(nth) * HEADING_DEGREES
                        + if dice.one_in(2) { 0.0 } else { dice.between(-22.0, 22.0) },
                )
            })
            .collect();
        let to_goal = (self.search.goal - run.feet()).with_y(0.0).try_normalize();
        if stopped != 0 {
            ways.extend(to_goal);
        }
        match effort {
            Effort::Walk => {
                let stopped = self.walk_every_way(run, to_goal);
                Some((if stopped == 0 { Effort::Daring } else { Effort::Jump }, stopped))
            }
            Effort::Jump => {
                ways.iter().for_each(|way| self.run_and_jump(run, *way, &[], AirMoves::None));
                Some((Effort::Daring, stopped))
            }
            Effort::Daring => {
                // There may be something overhead, even where nothing stops a walk.
                let is_goal_near =
                    self.search.goal.distance(run.feet()) < 3.0 * HOME_STRETCH * self.search.patch_size;
                let way = if is_goal_near { to_goal.unwrap_or_default() } else { dice.heading() };
                self.jump(run.clone(), way, AirMoves::All);
                ways.iter().for_each(|way| self.dare(run, *way));
                (stopped != 0).then_some((Effort::Random, stopped))
            }
            Effort::Random => {
                self.play_at_random(run.clone(), &mut dice);
                None
            }
        }
    }

    fn walk_every_way(&mut self, run: &Run, to_goal: Option<Vec3>) -> u16 {
        let stride = STRIDE * self.search.patch_size;
        let left = self.search.goal.distance(run.feet());
        if let Some(way) = to_goal {
            let is_near = left < HOME_STRETCH * self.search.patch_size;
            self.walk(&mut run.clone(), way, &[], if is_near { left + stride } else { stride });
        }
        let mut stopped = 0;
        for nth in 0..HEADINGS {
            let way = heading(f32::from(nth) * HEADING_DEGREES);
            let is_stopped = !matches!(self.walk(&mut run.clone(), way, &[], stride), Stopped::No);
            stopped |= u16::from(is_stopped) << nth;
            if run.body.mode() == Mode::Swim {
                self.walk(&mut run.clone(), way, &[Button::Crouch], stride);
            }
        }
        if run.body.body().ground().is_some_and(|ground| ground.surface.tags.contains(Tags::ONE_WAY)) {
            self.walk(&mut run.clone(), Vec3::ZERO, &[Button::Drop], stride);
        }
        stopped
    }

    /// Goes `metres` with the stick held along `way`, and on through any fall that this leads to.
    fn walk(&mut self, run: &mut Run, way: Vec3, held: &[Button], metres: f32) -> Stopped {
        let stopped = self.go(run, way, held, metres, WALK_TICKS);
        if matches!(stopped, Stopped::AtEdge(_)) {
            self.fly(run.clone(), way, held, AirMoves::None);
        }
        stopped
    }

    /// The same, as far as the first tick in the air.
    fn go(&mut self, run: &mut Run, way: Vec3, held: &[Button], metres: f32, most_ticks: u32) -> Stopped {
        let start = run.feet();
        let mut last_gain = (start, 0);
        for tick in 0..most_ticks {
            let before = run.clone();
            if !self.step(run, way, held) {
                break;
            }
            match run.body.mode() {
                Mode::Fall | Mode::Slip | Mode::Jump => return Stopped::AtEdge(Box::new(before)),
                Mode::Mantle | Mode::Vault | Mode::Dash => last_gain.1 = tick,
                // A hang waits before it pulls up.
                Mode::Hang if tick < RATE => last_gain.1 = tick,
                _ if (run.feet() - start).dot(way).max((run.feet().y - start.y).abs()) >= metres => break,
                _ => {}
            }
            let gain = run.feet() - last_gain.0;
            // Sliding along a wall that it meets at a slant is no headway.
            let is_climbing =
                matches!(run.body.mode(), Mode::Climb | Mode::Hang | Mode::Swim) && gain.length() > 0.1;
            if is_climbing || gain.dot(way) > LEAST_GAIN * self.search.patch_size {
                last_gain = (run.feet(), tick);
            } else if tick > last_gain.1 + STALL_TICKS && run.body.velocity().dot(way) > -0.1 {
                return Stopped::AtWall;
            }
        }
        Stopped::No
    }

    /// Runs along `way` until it is stopped, and jumps there.
    fn run_and_jump(&mut self, from: &Run, way: Vec3, held: &[Button], air_moves: AirMoves) {
        let near = 3.0 * self.search.patch_size;
        let mut run = from.clone();
        match self.go(&mut run, way, held, near, WALK_TICKS) {
            Stopped::No => {}
            Stopped::AtWall => self.jump(run, way, air_moves),
            Stopped::AtEdge(brink) => {
                if air_moves == AirMoves::All {
                    self.fly(run, way, &[], air_moves);
                }
                let brink = self.with_run_up(from, way, held, &brink).unwrap_or(*brink);
                self.jump(brink.clone(), way, air_moves);
                // The longest jump is made at the very end of the coyote time.
                let mut late = brink;
                let coyote_ticks = (self.search.profile.tuning().jump.coyote_time * RATE as f32) as u32;
                if coyote_ticks > 1 && (1..coyote_ticks).all(|_| self.step(&mut late, way, held)) {
                    self.jump(late, way, air_moves);
                }
            }
        }
    }

    /// The same brink at more speed, by backing off first, if that helps.
    fn with_run_up(&mut self, from: &Run, way: Vec3, held: &[Button], brink: &Run) -> Option<Run> {
        let tuning = self.search.profile.tuning();
        let top = tuning.ground.speed
            * if held.contains(&Button::Sprint) { tuning.sprint.speed_scale } else { 1.0 };
        let speed = |run: &Run| run.body.velocity().dot(way);
        let mut best: Option<Run> = None;
        let mut metres = self.search.patch_size;
        while speed(best.as_ref().unwrap_or(brink)) < NEAR_TOP_SPEED * top && metres < LONGEST_RUN_UP {
            let mut run = from.clone();
            let backed = self.go(&mut run, -way, &[], metres, APPROACH_TICKS);
            if matches!(backed, Stopped::AtEdge(_)) {
                break;
            }
            match self.go(&mut run, way, held, 2.0 * metres + 6.0 * self.search.patch_size, APPROACH_TICKS) {
                Stopped::AtEdge(faster) if speed(&faster) > speed(best.as_ref().unwrap_or(brink)) => {
                    best = Some(*faster)
                }
                _ => break,
            }
            metres *= 2.0;
        }
        best
    }

    fn dare(&mut self, from: &Run, way: Vec3) {
        let tuning = self.search.profile.tuning();
        if tuning.crouch.enabled {
            self.walk(&mut from.clone(), way, &[Button::Crouch], STRIDE * self.search.patch_size);
        }
        let mut rested = from.clone();
        while rested.body.dash_cooldown() > 0.0
            && rested.is_supported()
            && self.step(&mut rested, Vec3::ZERO, &[])
        {}
        let held: &[Button] = if tuning.sprint.enabled { &[Button::Sprint] } else { &[] };
        self.run_and_jump(if rested.is_supported() { &rested } else { from }, way, held, AirMoves::All);
        if tuning.dash.enabled && self.step(&mut rested, way, &[Button::Dash]) {
            self.fly(rested, way, &[], AirMoves::None);
        }
    }

    /// For whatever nobody has thought of.
    fn play_at_random(&mut self, mut run: Run, dice: &mut Dice) {
        let end = run.ticks + RANDOM_TICKS;
        while run.ticks < end {
            let stick = dice.heading();
            let mut held = dice.buttons();
            held.extend((dice.one_in(2) && !held.contains(&Button::Jump)).then_some(Button::Jump));
            if !(0..8 + dice.below(40)).all(|_| self.step(&mut run, stick, &held)) {
                return;
            }
        }
        self.fall_from(run);
    }
}
