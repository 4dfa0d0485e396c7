//! Time in the air, and the forks that it offers: to land early, to jump again, to dash, or to leap off a wall.

use glam::Vec3;
use surefoot::traverse::stick_to_land;
use surefoot::world::{Ray, World};
use surefoot::{Button, Mode};

use super::run::Run;
use super::search::Attempt;
use crate::episode::RATE;

const MOST_TICKS: u32 = 20 * RATE;
/// The ticks between looks at the ground below, and between leaps off a wall.
const LOOK_TICKS: u32 = 4;
const WALL_TICKS: u32 = 24;
/// The ticks between looks to the side in a fall.
const FALL_TICKS: u32 = 10;
/// The most forks to land early in one flight, and the most others in a flight and all of its forks.
const MOST_LANDINGS: usize = 4;
const MOST_FORKS: u32 = 16;
/// The patches from the goal within which a flight is also steered to it.
const GOAL_RANGE: f32 = 20.0;
/// The metres that a flight looks down for ground.
const LOOK_DEPTH: f32 = 100.0;

/// Whether a flight forks to use the moves that it has in the air.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AirMoves {
    None,
    All,
}

/// A flight that waits to be played, with what it still has to spend.
struct Fork {
    run: Run,
    way: Vec3,
    air_jumps: u32,
    may_dash: bool,
}

impl Attempt<'_> {
    /// Lets go of everything until it lands.
    pub(super) fn fall_from(&mut self, run: Run) {
        self.fly(run, Vec3::ZERO, &[], AirMoves::None);
    }

    pub(super) fn jump(&mut self, mut run: Run, way: Vec3, air_moves: AirMoves) {
        if self.search.profile.tuning().jump.enabled && self.press_jump(&mut run, way) {
            self.fly(run, way, &[Button::Jump], air_moves);
        }
    }

    fn press_jump(&mut self, run: &mut Run, way: Vec3) -> bool {
        (!run.holds(Button::Jump) || self.step(run, way, &[])) && self.step(run, way, &[Button::Jump])
    }

    /// Pushes along `way` until it is supported again.
    pub(super) fn fly(&mut self, run: Run, way: Vec3, held: &[Button], air_moves: AirMoves) {
        let tuning = self.search.profile.tuning();
        if way != Vec3::ZERO && self.search.goal.distance(run.feet()) < GOAL_RANGE * self.search.patch_size {
            self.land_on(run.clone(), self.search.goal, held);
        }
        let is_daring = air_moves == AirMoves::All;
        let air_jumps = if is_daring { tuning.jump.air_jumps } else { 0 };
        let mut forks = vec![Fork { run, way, air_jumps, may_dash: is_daring && tuning.dash.enabled }];
        for _ in 0..MOST_FORKS {
            let Some(fork) = forks.pop() else { break };
            self.play_fork(fork, held, &mut forks);
        }
    }

    fn play_fork(
        &mut self,
        Fork { mut run, way, air_jumps, may_dash }: Fork,
        held: &[Button],
        forks: &mut Vec<Fork>,
    ) {
        let take_off = run.feet().y;
        let mut landings = Vec::new();
        let mut wall_ticks = 0;
        let mut stuck_ticks = 0;
        for tick in 0..MOST_TICKS {
            let feet_before = run.feet();
            let was_rising = run.body.velocity().y > 0.0;
            if !self.step(&mut run, way, held) || run.is_supported() {
                return;
            }
            stuck_ticks = if run.feet() == feet_before { stuck_ticks + 1 } else { 0 };
            if stuck_ticks > RATE / 2 {
                return;
            }
            if tick % LOOK_TICKS == 0 && landings.len() < MOST_LANDINGS {
                self.look_below(&run, held, &mut landings);
            }
            // The top of a jump is the moment for height, and the end of it the moment for length.
            let is_at_top = was_rising && run.body.velocity().y <= 0.0;
            let is_at_end = feet_before.y > take_off && run.feet().y <= take_off;
            if is_at_top || is_at_end {
                if may_dash {
                    let mut dashed = run.clone();
                    if self.step(&mut dashed, way, &[Button::Dash]) {
                        forks.push(Fork { run: dashed, way, air_jumps, may_dash: false });
                    }
                }
                if let Some(air_jumps) = air_jumps.checked_sub(1) {
                    forks.extend(self.jumped(&run, way).map(|run| Fork { run, way, air_jumps, may_dash }));
                }
            }
            // There may be a shelf under the edge that it has left.
            if may_dash && feet_before.y < take_off - 0.5 && tick % FALL_TICKS == 0 {
                let to_goal = (self.search.goal - run.feet()).with_y(0.0).normalize_or(way);
                for way in [-way, to_goal] {
                    let mut dashed = run.clone();
                    if self.is_ground_along(&run, way) && self.step(&mut dashed, way, &[Button::Dash]) {
                        forks.push(Fork { run: dashed, way, air_jumps, may_dash: false });
                    }
                }
            }
            let mode = run.body.mode();
            wall_ticks = if matches!(mode, Mode::WallRun | Mode::WallSlide) { wall_ticks + 1 } else { 0 };
            if wall_ticks == 1 && mode == Mode::WallSlide {
                // Up one wall, or to and fro between two.
                for way in [way, -way] {
                    forks.extend(self.jumped(&run, way).map(|run| Fork { run, way, air_jumps, may_dash }));
                }
            } else if mode == Mode::WallRun && wall_ticks % WALL_TICKS == 0 {
                let Some(run) = self.jumped(&run, way) else { continue };
                let off = run.body.velocity().with_y(0.0).normalize_or(way);
                forks.extend([way, off].map(|way| Fork { run: run.clone(), way, air_jumps, may_dash }));
            }
        }
    }

    /// Whether a dash along `way` would end over ground where nobody has been.
    fn is_ground_along(&self, run: &Run, way: Vec3) -> bool {
        let distance = self.search.profile.tuning().dash.distance;
        [0.5, 1.0].into_iter().any(|share| {
            let hit = self.search.level.ray(&Ray::new(
                run.feet() + way * share * distance,
                Vec3::NEG_Y,
                LOOK_DEPTH,
            ));
            hit.is_some_and(|hit| self.is_new((self.search.patch_at(hit.point), false)))
        })
    }

    fn jumped(&mut self, run: &Run, way: Vec3) -> Option<Run> {
        let mut run = run.clone();
        self.press_jump(&mut run, way).then_some(run)
    }

    /// Forks to come down on ground below where nobody has been, such as the top of a post.
    fn look_below(&mut self, run: &Run, held: &[Button], tried: &mut Vec<[i32; 3]>) {
        // It looks ahead by as much as it would need to brake.
        let ahead = run.feet() + run.body.velocity().with_y(0.0) * 0.3;
        let Some(hit) = self.search.level.ray(&Ray::new(ahead, Vec3::NEG_Y, LOOK_DEPTH)) else { return };
        let patch = self.search.patch_at(hit.point);
        let steepest = self.search.profile.tuning().body.max_slope_degrees.to_radians();
        if hit.normal.y > libm::cosf(steepest) && self.is_new((patch, false)) && !tried.contains(&patch) {
            tried.push(patch);
            self.land_on(run.clone(), hit.point, held);
        }
    }

    fn land_on(&mut self, mut run: Run, target: Vec3, held: &[Button]) {
        let mut stick = Vec3::ZERO;
        for tick in 0..MOST_TICKS / 4 {
            // A stick that changed in every tick would make a proof hard to read.
            if tick % 3 == 0 {
                stick = stick_to_land(&run.body.feedback(), self.search.profile, target);
            }
            if !self.step(&mut run, stick, held) || run.is_supported() {
                return;
            }
        }
    }
}
