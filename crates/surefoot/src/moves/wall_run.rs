//! Running along walls.

use glam::Vec3;

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::math::{Glide, clamp, damp, flatten, level_unit, max, min, unit};
use crate::motor::{Blocked, Motion};
use crate::settings::table;
use crate::world::Tags;

table! {
    /// Running along a wall, from the air with the stick forward.
    pub struct WallRunTuning in "wall_run" {
        /// Whether the character runs along walls.
        enabled: bool = false;
        /// Whether every wall will do, and not only those tagged `wall_run`.
        any_surface: bool = false;
        /// The speed along the wall that a run needs. The speed that it starts with is sustained.
        min_speed: f32 = 3.0, "m/s", 0.1, 1000.0;
        /// How far from the body a wall is found.
        reach: f32 = 0.4, "m", 0.0, 100.0;
        /// The gap that is held between the body and the wall. Bumps lower than this are not felt.
        gap: f32 = 0.05, "m", 0.0, 100.0;
        /// The longest run.
        max_time: f32 = 2.0, "s", 0.0, 600.0;
        /// Scales gravity during the run.
        gravity_scale: f32 = 0.15, "", 0.0, 10.0;
        /// The most upward speed that a run starts with. A fall is stopped.
        entry_rise: f32 = 2.5, "m/s", 0.0, 1000.0;
        /// Whether a faster rise is kept, and fades under full gravity until it is down to `entry_rise`. A jump
        /// at a wall is then never lower than one in the open.
        keep_rise: bool = false;
        /// How hard pulling the stick back slows the run, which ends under `min_speed`. At zero it cannot be
        /// slowed.
        brake: f32 = 0.0, "m/s²", 0.0, 10000.0;
        /// How hard input steers: up by aiming up or pushing into the wall, down by the opposite.
        steer: f32 = 4.0, "m/s²", 0.0, 10000.0;
        /// The speed off the wall when the stick pushes away from it.
        kick_speed: f32 = 3.0, "m/s", 0.0, 1000.0;
        /// The height of a wall jump.
        jump_height: f32 = 1.5, "m", 0.0, 1000.0;
        /// The speed of a wall jump away from the wall.
        jump_away: f32 = 6.0, "m/s", 0.0, 1000.0;
        /// How long after a run a wall jump still works.
        coyote_time: f32 = 0.15, "s", 0.0, 10.0;
        /// Wall jumps between landings, from runs and wall slides together.
        jumps: u32 = 250, "", 0.0, 250.0;
    }
}

/// The wall last run along. It cannot be run again before a landing or another wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SpentWall {
    normal: Vec3,
    /// From the wall to the feet.
    pub(super) offset: Vec3,
}

impl_state!(SpentWall { normal, offset });

impl SpentWall {
    /// A chord of a flat or evenly curved wall is at right angles to the mean of the normals at its ends.
    fn is(&self, wall: &Wall, radius: f32) -> bool {
        let chord = self.offset - wall.normal * (wall.gap + radius);
        self.normal.dot(wall.normal) > 0.5 && chord.dot(self.normal + wall.normal).abs() < 2.0 * radius
    }
}

#[derive(Clone, Copy)]
struct Wall {
    normal: Vec3,
    gap: f32,
    /// In the world.
    velocity: Vec3,
}

impl Wall {
    fn spent(self, cx: &Context<'_>) -> SpentWall {
        SpentWall { normal: self.normal, offset: self.normal * (self.gap + cx.profile.shape.radius) }
    }
}

/// Each probe's height as a share of the body's, and its lead along the wall in radii.
pub(super) const PROBES: [(f32, f32); 3] = [(0.3, -1.0), (0.55, 0.0), (0.8, 1.0)];

/// Probes at knee, waist and shoulder vote on the wall. They are staggered along it too, so an upright gap
/// or bump fools only one at a time.
fn find_wall(cx: &Context<'_>, toward: Vec3) -> Option<Wall> {
    let (tuning, radius, up) = (&cx.tuning().wall_run, cx.profile.shape.radius, cx.up());
    let probe = |(height, lead): (f32, f32)| {
        let from = up * (height * cx.body().height) + up.cross(toward) * (lead * radius);
        let hit = cx.ray(from, toward, radius + max(tuning.reach, 2.0 * tuning.gap))?;
        let allowed = tuning.any_surface || hit.surface.tags.contains(Tags::WALL_RUN);
        let normal =
            level_unit(hit.face_normal, up).filter(|_| allowed && hit.face_normal.dot(up).abs() < 0.35)?;
        let square = -toward.dot(normal);
        let velocity = || cx.motor.velocity_of(hit.surface.collider, hit.point);
        (square > 0.5).then(|| Wall { normal, gap: hit.distance * square - radius, velocity: velocity() })
    };
    let (knee, waist) = (probe(PROBES[0]), probe(PROBES[1]));
    // One vote is not enough, so the last ray is often spared.
    knee.or(waist)?;
    let shoulder = probe(PROBES[2]);
    let (gap, sum) = match [knee, waist, shoulder] {
        [Some(a), Some(b), Some(c)] => {
            (clamp(c.gap, min(a.gap, b.gap), max(a.gap, b.gap)), a.normal + b.normal + c.normal)
        }
        [Some(a), Some(b), None] | [Some(a), None, Some(b)] | [None, Some(a), Some(b)] => {
            (min(a.gap, b.gap), a.normal + b.normal)
        }
        _ => return None,
    };
    Some(Wall { normal: unit(sum)?, gap, velocity: waist.or(knee).or(shoulder)?.velocity })
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct WallRun {
    normal: Vec3,
    /// Signed, along `up × normal`.
    speed: f32,
    time: Stopwatch,
}

impl_state!(WallRun { normal, speed, time });

/// A run ends when it is left with less than this share of its speed.
const BLOCKED_SHARE: f32 = 0.25;

impl WallRun {
    /// A rising body keeps its velocity against a lip that it may yet clear, so the way ahead is felt too.
    fn is_blocked(&self, cx: &Context<'_>) -> bool {
        let ahead = cx.up().cross(self.normal) * self.speed.signum();
        let is_head_on = |hit: Blocked| 1.0 - hit.normal.dot(ahead) * hit.normal.dot(ahead) < BLOCKED_SHARE;
        cx.level_velocity().dot(ahead) < BLOCKED_SHARE * self.speed.abs()
            || (cx.memory.bumped
                && cx.motor.cast(cx.body().place, ahead, cx.profile.shape.margin).is_some_and(is_head_on))
    }

    /// The motion `along` the wall, less what a stick that pulls back takes off it.
    fn brake(&mut self, along: Vec3, cx: &Context<'_>) -> Result<Glide, Reason> {
        let (tuning, speed) = (&cx.tuning().wall_run, self.speed.abs());
        let braking = tuning.brake * -cx.stick().dot(along) / speed;
        if braking <= 0.0 {
            return Ok(Glide::steady(along, cx.seconds()));
        }
        // Ending on the nearest tick keeps the length the same at every rate.
        if speed - 0.5 * braking * cx.seconds() < tuning.min_speed {
            return Err(Reason::Slowed);
        }
        let slowest = along * (0.5 * tuning.min_speed / speed);
        let glide = Glide::toward(along, slowest, braking, cx.seconds());
        self.speed *= glide.velocity.length() / speed;
        Ok(glide)
    }
}

/// The vertical motion on a wall with this normal.
fn rise_or_sink(cx: &Context<'_>, normal: Vec3) -> Glide {
    let (tuning, gravity, up) = (&cx.tuning().wall_run, cx.gravity(), cx.up());
    let steer = clamp((cx.tilt + cx.intent.aim).dot(up) - cx.stick().dot(normal), -1.0, 1.0);
    let pull = steer * tuning.steer - gravity.rising * tuning.gravity_scale;
    let limit = up * if pull < 0.0 { -gravity.max_fall_speed } else { gravity.max_fall_speed };
    let excess = cx.rising_speed() - tuning.entry_rise;
    if !(tuning.keep_rise && excess > 0.0 && gravity.rising > 0.0) {
        return Glide::toward(up * cx.rising_speed(), limit, pull.abs(), cx.seconds());
    }
    let fading_time = min(excess / gravity.rising, cx.seconds());
    let fading = gravity.glide(cx.rising_speed(), up, fading_time);
    let after = Glide::toward(fading.velocity, limit, pull.abs(), cx.seconds() - fading_time);
    Glide::new(fading.displacement + after.displacement, after.velocity)
}

impl BuiltIn for WallRun {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        let tuning = &cx.tuning().wall_run;
        let is_able = tuning.enabled && cx.may_find(Tags::WALL_RUN, tuning.any_surface);
        is_able && !cx.grounded() && !cx.held(Button::Crouch)
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let tuning = &cx.profile.tuning().wall_run;
        let (up, velocity, stick) = (cx.up(), cx.level_velocity(), unit(cx.stick())?);
        let right = unit(velocity)?.cross(up);
        let (wall, speed) =
            [right, -right].into_iter().filter_map(|side| find_wall(cx, side)).find_map(|wall| {
                let along = up.cross(wall.normal);
                let velocity = velocity + cx.body().carried - wall.velocity;
                let speed = velocity.dot(along);
                let forward = stick.dot(along) * speed > 0.3 * speed.abs() && stick.dot(wall.normal) < 0.3;
                let leaving = velocity.dot(wall.normal) > 0.2 * speed.abs();
                let spent =
                    cx.memory.spent.wall.is_some_and(|spent| spent.is(&wall, cx.profile.shape.radius));
                (speed.abs() >= tuning.min_speed && forward && !leaving && !spent).then_some((wall, speed))
            })?;
        cx.motor.drift_with(wall.velocity);
        let most_rise = if tuning.keep_rise { f32::MAX } else { tuning.entry_rise };
        cx.set_velocity(cx.level_velocity() + up * clamp(cx.rising_speed(), 0.0, most_rise));
        cx.memory.spent.wall = Some(wall.spent(cx));
        Some(Self { normal: wall.normal, speed, time: Stopwatch::default() })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (&cx.profile.tuning().wall_run, cx.up(), cx.seconds());
        match () {
            () if !tuning.enabled => return Err(Reason::Disabled),
            () if cx.held(Button::Crouch) => return Err(Reason::LetGo),
            () if self.time.has_run(tuning.max_time, cx.tick) => return Err(Reason::TimedOut),
            () if self.is_blocked(cx) => return Err(Reason::Slowed),
            () => self.time.advance(cx.tick),
        }
        let wall @ Wall { normal, gap, velocity } =
            find_wall(cx, -self.normal).ok_or(Reason::SurfaceEnded)?;
        cx.motor.drift_with(velocity);
        self.normal = normal;
        cx.memory.spent.wall = Some(wall.spent(cx));
        if cx.stick().dot(normal) > 0.6 {
            cx.set_velocity(flatten(cx.body().velocity, normal) + normal * tuning.kick_speed);
            return Err(Reason::LetGo);
        }

        let along = up.cross(normal) * self.speed;
        let level = self.brake(along, cx)?;
        let vertical = rise_or_sink(cx, normal);
        // Halving every 20 ms leaves under 1% of an error after 0.15 s.
        let closing = Glide::new(normal * (damp(gap, tuning.gap, 0.02, seconds) - gap), Vec3::ZERO);
        let jump = normal * tuning.jump_away + up * cx.profile.speed_to_reach(tuning.jump_height);
        Ok(Action::new(Motion::fall(level + vertical + closing))
            .facing(along)
            .on_wall(normal)
            .offering(Leap::new(JumpKind::Wall, jump).lasting(tuning.coyote_time)))
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::WallRun
    }

    fn inertia(&self) -> Inertia {
        Inertia::KeepsVertical
    }

    fn footing(&self) -> Footing {
        Footing::Air
    }
}
