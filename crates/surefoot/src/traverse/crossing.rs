//! Playing a technique, a tick at a time.

use glam::Vec3;

use super::Technique;
use super::landing::{SAME_LEVEL, footing, stick_to_land};
use crate::agent::NavMesh;
use crate::input::Stopwatch;
use crate::math::{flatten, min, unit};
use crate::{Button, Feedback, Intent, Mode, Profile, Tick, impl_state};

/// The metres ahead on its line that a run-up aims for.
const LOOK_AHEAD: f32 = 0.8;
/// The radii to the side of that line beyond which a body does not take off.
const OFF_LINE: f32 = 1.0;
/// The level metres from a link's end within which a body has come down at it.
const NEAR_END: f32 = 3.0;

/// One body's way over one link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    from: Vec3,
    /// A baker that is trying a technique does not yet know where it ends.
    to: Option<Vec3>,
    technique: Technique,
    time: Stopwatch,
    /// The height of the take-off over the start, once that has been passed.
    take_off: Option<f32>,
    has_left_mesh: bool,
    holds_jump: bool,
    air_jumps: u32,
    has_dashed: bool,
}

impl_state!(Crossing {
    from,
    to,
    technique,
    time,
    take_off,
    has_left_mesh,
    holds_jump,
    air_jumps,
    has_dashed
});

/// What a crossing asks for in a tick, or how it has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "the core cannot box, and this is returned and never stored")]
pub enum Progress {
    /// Step the body with this.
    Going(Intent),
    /// It is on the mesh again, near the link's end and in sight of it.
    Across,
    /// It is on the mesh again at this point, which is somewhere else.
    Strayed(Vec3),
    /// It was too slow or too far aside to take off. Halt it at once, since it is at the brink.
    Balked,
    /// A blow has ended it.
    Struck,
}

impl Crossing {
    /// For a body that is at `from`, on its way `to` the link's end.
    pub fn new(from: Vec3, to: Option<Vec3>, technique: Technique) -> Self {
        Self { from, to, technique, ..Self::default() }
    }

    /// How long it has been going. Nothing else ends a crossing that never gets back to the mesh.
    pub fn seconds(&self) -> f32 {
        self.time.seconds()
    }

    /// Whether the run-up is over.
    pub const fn has_taken_off(&self) -> bool {
        self.take_off.is_some()
    }

    /// Follows a world that has been moved by `offset`.
    pub fn shift_origin(&mut self, offset: Vec3) {
        self.from += offset;
        self.to = self.to.map(|to| to + offset);
    }

    /// Decides the coming tick, from the body and its mode as they are now.
    pub fn step(
        &mut self,
        (body, mode): (&Feedback, Mode),
        profile: &Profile,
        mesh: &dyn NavMesh,
        tick: Tick,
    ) -> Progress {
        if matches!(mode, Mode::Stunned | Mode::Launched) {
            return Progress::Struck;
        }
        self.time.advance(tick);
        let Some(take_off) = self.take_off else { return self.run_up(body, tick) };
        let is_in_move = matches!(mode, Mode::Climb | Mode::Mantle | Mode::Vault | Mode::Dash);
        match footing(mesh, body, mode == Mode::Swim).filter(|_| !is_in_move) {
            Some(place) if self.has_left_mesh => return self.ending(place, body, mesh),
            Some(_) => {}
            None => self.has_left_mesh = true,
        }
        let mut intent = match mode {
            Mode::Jump | Mode::Fall if !body.grounded => self.fly(body, profile, take_off, tick),
            Mode::Idle | Mode::Run | Mode::Sprint | Mode::Swim => self.walk_on(body),
            _ => Intent::toward(self.technique.heading),
        };
        if self.holds_jump {
            intent = intent.holding(Button::Jump);
        }
        Progress::Going(intent)
    }

    fn at_pace(&self, direction: Vec3) -> Intent {
        let intent = Intent::toward(direction * min(self.technique.pace, 1.0));
        if self.technique.pace > 1.0 { intent.holding(Button::Sprint) } else { intent }
    }

    fn run_up(&mut self, body: &Feedback, tick: Tick) -> Progress {
        let Technique { heading, run_up, take_off_speed, jump_height, .. } = self.technique;
        let offset = flatten(body.position - self.from, body.up);
        let along = offset.dot(heading);
        let aside = offset - heading * along;
        let speed = body.velocity.dot(heading);
        // Half a stride early, so that it takes off at the same place at any rate.
        if along + 0.5 * speed * tick.seconds() < run_up {
            return Progress::Going(self.at_pace(unit(heading * LOOK_AHEAD - aside).unwrap_or(heading)));
        }
        if body.grounded && (speed < take_off_speed || aside.length() > OFF_LINE * body.radius) {
            return Progress::Balked;
        }
        self.take_off = Some((body.position - self.from).dot(body.up));
        self.holds_jump = jump_height > 0.0;
        let intent = self.at_pace(heading);
        Progress::Going(if self.holds_jump { intent.holding(Button::Jump) } else { intent })
    }

    fn fly(&mut self, body: &Feedback, profile: &Profile, take_off: f32, tick: Tick) -> Intent {
        let Technique { heading, jump_height, air_jumps, dashes, steers, .. } = self.technique;
        let rising = body.velocity.dot(body.up);
        let jump = &profile.tuning().jump;
        if jump_height < jump.height {
            let cut = jump.cut * rising;
            let risen = (body.position - self.from).dot(body.up) - take_off;
            self.holds_jump &= risen + 0.5 * cut * cut / profile.gravity().rising < jump_height;
        }
        let has_more = self.air_jumps < air_jumps || (dashes && !self.has_dashed);
        let stick = match self.to {
            Some(to) if steers && !has_more => stick_to_land(body, profile, to),
            _ => heading,
        };
        // A body that brakes in the air should not turn its back on where it is going.
        let facing = profile.tuning().facing.turning().turn(body.facing, heading, body.up, tick.seconds());
        let intent = Intent::toward(stick).facing(facing);
        if rising > 0.0 || !has_more {
            return intent;
        }
        if self.air_jumps < air_jumps {
            // The button must be up for a tick before it can be pressed again.
            self.holds_jump = !self.holds_jump;
            self.air_jumps += u32::from(self.holds_jump);
            return intent;
        }
        self.has_dashed = true;
        intent.holding(Button::Dash)
    }

    /// On foot or swimming: before the edge, or on a lip that the mesh leaves out.
    fn walk_on(&self, body: &Feedback) -> Intent {
        let is_beside = |to: &Vec3| {
            let way = *to - body.position;
            self.has_left_mesh && way.length() < NEAR_END && way.dot(body.up).abs() < SAME_LEVEL * body.height
        };
        match self.to.filter(is_beside).and_then(|to| unit(flatten(to - body.position, body.up))) {
            Some(toward) => Intent::toward(toward),
            None => self.at_pace(self.technique.heading),
        }
    }

    fn ending(&self, place: Vec3, body: &Feedback, mesh: &dyn NavMesh) -> Progress {
        let is_at = |to: Vec3| {
            flatten(to - place, body.up).length() < NEAR_END && mesh.is_clear(place, to) != Some(false)
        };
        if self.to.is_some_and(is_at) { Progress::Across } else { Progress::Strayed(place) }
    }
}
