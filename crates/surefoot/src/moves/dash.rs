//! Dashing and dodging.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::corners;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::impl_state;
use crate::input::Stopwatch;
use crate::intent::Cues;
use crate::math::{Glide, flatten, level_unit, max, min, unit};
use crate::motor::Motion;
use crate::settings::table;

table! {
    /// Dashing and dodging: a burst along the stick, or else the facing.
    pub struct DashTuning in "dash" {
        /// Whether the dash button does anything.
        enabled: bool = true;
        /// The way covered, at any tick rate.
        distance: f32 = 5.0, "m", 0.0, 1000.0;
        /// The time that it takes.
        duration: f32 = 0.2, "s", 0.01, 60.0;
        /// The least time from the start of one dash to the next.
        cooldown: f32 = 2.0, "s", 0.0, 600.0;
        /// How long a press waits for the dash to be possible.
        buffer_time: f32 = 0.1, "s", 0.0, 10.0;
        /// Dashes in the air between landings.
        air_charges: u32 = 1, "", 0.0, 250.0;
        /// When invulnerability begins, from the start of the dash.
        invulnerable_from: f32 = 0.0, "s", 0.0, 60.0;
        /// When it ends, at the latest with the dash.
        invulnerable_until: f32 = 0.15, "s", 0.0, 60.0;
        /// The share of the starting speed that is handed back at the end, along the dash: upward, if it went up.
        keep_speed: f32 = 1.0, "", 0.0, 100.0;
        /// The least speed at the end.
        exit_speed: f32 = 0.0, "m/s", 0.0, 1000.0;
        /// Whether the character turns to face the dash. Off makes it a dodge.
        turns: bool = true;
        /// Whether it goes along the intent's aim, up and down too. With no aim it follows the stick, whose
        /// vertical part then counts. Otherwise a dash is level.
        along_aim: bool = false;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Dash {
    direction: Vec3,
    left: f32,
    entry_speed: f32,
    time: Stopwatch,
}

impl_state!(Dash { direction, left, entry_speed, time });

impl Dash {
    /// Leaves the body with the speed that it is to have after the dash.
    pub(super) fn hand_back_speed(&self, cx: &mut Context<'_>) {
        let dash = &cx.profile.tuning().dash;
        let direction = if cx.grounded() { flatten(self.direction, cx.up()) } else { self.direction };
        cx.motor.body.velocity = direction * max(self.entry_speed * dash.keep_speed, dash.exit_speed);
    }
}

/// A direction that rises by less than this sine, which is 3°, keeps to the ground.
const LEAST_RISE: f32 = 0.05;

/// The unit direction of a dash that begins now.
fn choose_direction(cx: &Context<'_>) -> Option<Vec3> {
    let level = || cx.asked_heading().or_else(|| unit(cx.body().in_plane(cx.body().facing)));
    if !cx.tuning().dash.along_aim {
        return level();
    }
    let Some(aim) = unit(cx.body().in_plane(cx.intent.aim)).or_else(|| unit(cx.tilt)) else { return level() };
    if leaves_ground(aim, cx) { Some(aim) } else { level_unit(aim, cx.up()).or_else(level) }
}

/// Whether a dash along `direction` goes through the air.
fn leaves_ground(direction: Vec3, cx: &Context<'_>) -> bool {
    cx.body()
        .ground
        .is_none_or(|ground| min(direction.dot(cx.up()), direction.dot(ground.normal)) > LEAST_RISE)
}

impl BuiltIn for Dash {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        cx.memory.dash_press.is_waiting() && cx.memory.dash_wait.is_ready() && cx.tuning().dash.enabled
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let dash = &cx.profile.tuning().dash;
        if cx.intent.cues.contains(Cues::COMMITTED) {
            return None;
        }
        let direction = choose_direction(cx)?;
        if !cx.grounded() {
            if u32::from(cx.memory.spent.air_dashes) >= dash.air_charges {
                return None;
            }
            cx.memory.spent.air_dashes += 1;
        }
        cx.memory.dash_press.take();
        cx.memory.dash_wait.start(dash.cooldown);
        Some(Self {
            direction,
            left: dash.distance,
            entry_speed: cx.level_velocity().length(),
            time: Stopwatch::default(),
        })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let dash = &cx.profile.tuning().dash;
        if self.left <= 0.0 || dash.distance == 0.0 || !dash.enabled {
            self.hand_back_speed(cx);
            return Err(if dash.enabled { Reason::Finished } else { Reason::Disabled });
        }
        let invulnerable = self.time.has_run(dash.invulnerable_from, cx.tick)
            && !self.time.has_run(dash.invulnerable_until, cx.tick);
        self.time.advance(cx.tick);
        let speed = dash.distance / dash.duration;
        let stride = speed * cx.seconds();
        // The last tick takes whatever is left, so the distance is exact at any rate.
        let stride = if self.left < 1.001 * stride || self.time.has_run(dash.duration, cx.tick) {
            self.left
        } else {
            stride
        };
        self.left -= stride;

        // A ground dash that crosses a small dip finds the ground again.
        if !cx.grounded() {
            cx.motor.body.velocity = self.direction * speed;
            cx.motor.find_ground(cx.profile.shape.skin);
        }
        let glide = Glide::new(self.direction * stride, self.direction * speed);
        let motion = if leaves_ground(self.direction, cx) {
            corners::corrected(cx, glide)
        } else {
            Motion::walk(glide)
        };
        let face = if dash.turns { self.direction } else { Vec3::ZERO };
        Ok(Action { invulnerable, ..Action::new(motion).facing(face).committed() })
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Dash
    }

    fn inertia(&self) -> Inertia {
        Inertia::Sets
    }

    fn footing(&self) -> Footing {
        Footing::Either
    }
}
