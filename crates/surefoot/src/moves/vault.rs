//! Vaulting: going over or onto a low obstacle without breaking stride.
//!
//! The obstacle is seen while it is still `vault.time` away, and the body rises as it runs the rest of the way there.

use glam::Vec3;

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::ledge_search::LedgeSearch;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use crate::impl_state;
use crate::math::{Glide, flatten, max, min, tilt, unit};
use crate::motor::{Blocked, Motion};
use crate::settings::table;
use crate::world::{ColliderId, Tags};

table! {
    /// Vaulting: running at an obstacle that is too high for a step goes over or onto it, at the same speed.
    pub struct VaultTuning in "vault" {
        /// Whether the character vaults.
        enabled: bool = false;
        /// Whether every obstacle will do, and not only those tagged `ledge`.
        any_surface: bool = true;
        /// The highest obstacle, over the ground at its foot.
        height: f32 = 1.2, "m", 0.0, 100.0;
        /// The speed that a vault needs. A run at full tilt is always enough.
        min_speed: f32 = 2.0, "m/s", 0.1, 1000.0;
        /// The time that the rise takes. It begins this long before the obstacle: too high, and a fast runner
        /// leaves the ground a long way off.
        time: f32 = 0.18, "s", 0.01, 10.0;
    }
}

/// An obstacle that is seen late is risen to at no more than the runner's own speed and this many m/s.
const SPRING: f32 = 4.0;
/// Frames that differ by less than this many m/s are the same.
const SAME_FRAME: f32 = 0.01;
/// The stick must point within 60° of the run.
const STICK_COSINE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vault {
    /// Level, and the same throughout.
    velocity: Vec3,
    /// The seconds of rising that are left, and the metres to go up and ahead in them.
    time: f32,
    rise: f32,
    approach: f32,
    /// The metres to go after that, to be over the top.
    forward: f32,
    collider: ColliderId,
}

impl_state!(Vault { velocity, time, rise, approach, forward, collider });

/// The obstacle within `distance` along the level unit vector `heading`, and the way along the ground to its foot.
fn find_obstacle(cx: &mut Context<'_>, heading: Vec3, distance: f32) -> Option<(Vec3, Ledge)> {
    let (tuning, shape, up) = (&cx.profile.tuning().vault, &cx.profile.shape, cx.up());
    let ground = cx.body().ground;
    let along = ground.map_or(heading, |ground| tilt(heading, ground.normal, up));
    let is_obstacle =
        |hit: &Blocked| !cx.motor.is_walkable(hit.normal) || (ground.is_none() && hit.is_edge());
    let hit = cx.motor.cast(cx.body().place, along, distance).filter(is_obstacle)?;
    let to_foot = along * max(hit.distance, 0.0);
    if cx.motor.would_step_up(to_foot, &hit) {
        return None;
    }
    // The height of the ground at the obstacle, over the feet. In the air this is what keeps a jump from
    // vaulting a wall that is too high to vault from the ground.
    let floor = match ground {
        Some(ground) => -ground.height_of(heading * shape.radius, up),
        None => {
            let clear_of_edge = cx.body().place.moved(to_foot - heading * shape.radius);
            -cx.motor.cast(clear_of_edge, -up, tuning.height + shape.radius)?.distance
        }
    };
    let search = LedgeSearch {
        aside: to_foot,
        any_surface: tuning.any_surface,
        squares_up: false,
        ..LedgeSearch::new(heading, shape.skin, floor + tuning.height + 0.5 * shape.skin)
    };
    let ledge = search.find(&cx.motor)?;
    (ledge.height - floor > shape.step_height).then_some((to_foot, ledge))
}

impl Vault {
    /// Stands on the top, unless that is a rail that the body has already passed and would only trip on.
    fn touch_down(&self, cx: &mut Context<'_>) {
        let reach = cx.profile.shape.step_height;
        let under = cx.motor.cast(cx.body().place, -cx.up(), reach);
        if !under.is_some_and(|hit| hit.is_edge() && hit.normal.dot(self.velocity) > 0.0) {
            cx.motor.find_ground(reach);
        }
    }

    /// The vault is made in the obstacle's frame, so that the body keeps its velocity in the world.
    fn plan_in_its_frame(velocity: Vec3, cx: &mut Context<'_>) -> Option<Self> {
        let vault = Self::plan(velocity, cx)?;
        let theirs = cx.motor.velocity_of(vault.collider, cx.body().position());
        let drift = flatten(cx.body().carried - theirs, cx.up());
        if drift.length() < SAME_FRAME {
            return Some(vault);
        }
        Self::plan(velocity + drift, cx).filter(|again| again.collider == vault.collider)
    }

    /// The vault at this level velocity, if an obstacle is near enough and the way over it is clear.
    fn plan(velocity: Vec3, cx: &mut Context<'_>) -> Option<Self> {
        let (tuning, up) = (&cx.profile.tuning().vault, cx.up());
        let (heading, speed) = (unit(velocity)?, velocity.length());
        // Beginning on the nearest tick keeps the time the same at every rate.
        let (to_foot, ledge) =
            find_obstacle(cx, heading, speed * max(tuning.time + 0.5 * cx.seconds(), cx.seconds()))?;
        let approach = max(to_foot.dot(heading) + min(ledge.gap, 0.0), 0.0);
        let rise = max(to_foot.dot(up) + ledge.rise, 0.0);
        // The search has swept the way up and over at the obstacle. This is the way there.
        let place = cx.body().place;
        if cx.motor.cast(place, up, rise).is_some()
            || cx.motor.cast(place.moved(up * rise), heading, approach).is_some()
            || cx.is_taken(heading, approach + ledge.forward)
        {
            return None;
        }
        let time = max(approach / speed, min(rise / (speed + SPRING), tuning.time));
        Some(Self { velocity, time, rise, approach, forward: ledge.forward, collider: ledge.collider })
    }
}

impl BuiltIn for Vault {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        let tuning = &cx.tuning().vault;
        let is_able = tuning.enabled && cx.may_find(Tags::LEDGE, tuning.any_surface);
        is_able && !cx.is_crouching() && cx.rising_speed() <= 1e-3
    }

    /// From a run, or from the fall after one, so that hurdles can follow each other closely.
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let tuning = &cx.profile.tuning().vault;
        let (velocity, stick) = (cx.level_velocity(), cx.stick());
        let least = min(tuning.min_speed, 0.8 * cx.tuning().ground.speed);
        let is_running = velocity.length() >= least && unit(velocity)?.dot(unit(stick)?) >= STICK_COSINE;
        if is_running && let Some(vault) = Self::plan_in_its_frame(velocity, cx) {
            return Some(vault);
        }
        // A body that is pressed against the obstacle has lost its speed, or slides along it. The stick says what it means.
        let is_pressing = cx.memory.bumped && cx.grounded() && stick.length() * cx.top_speed() >= least;
        if is_pressing { Self::plan(unit(stick)? * max(velocity.length(), least), cx) } else { None }
    }

    /// The way is spent even if something has moved into it, so a vault always ends.
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (up, seconds, speed) = (cx.up(), cx.seconds(), self.velocity.length());
        if !cx.tuning().vault.enabled {
            cx.motor.body.velocity = cx.level_velocity();
            return Err(Reason::Disabled);
        }
        let Some(heading) = unit(self.velocity).filter(|_| self.forward > 0.0) else {
            self.touch_down(cx);
            return Err(Reason::Finished);
        };
        // The rise slows evenly to nothing, as a jump's does.
        let rising_time = min(self.time, seconds);
        let share_left = if self.time > seconds { 1.0 - seconds / self.time } else { 0.0 };
        let rise = self.rise * (1.0 - share_left * share_left);
        let approach = self.approach * (1.0 - share_left);
        let onward = speed * (seconds - rising_time);
        self.time -= rising_time;
        self.rise -= rise;
        self.approach -= approach;
        self.forward -= onward;

        // What is left of the last tick is already a fall, so the landing is in the same place at every rate.
        let fall = cx.gravity().glide(0.0, up, max(-self.forward, 0.0) / speed);
        // Like a step's, the rise is no velocity, so whatever ends the vault early does not throw the body upward.
        let glide = Glide::new(heading * (approach + onward), self.velocity) + fall;
        let jump = Leap { kind: JumpKind::Ground, ..cx.ground_leap() };
        Ok(Action::new(Motion::holding(glide, self.collider).after(up * rise))
            .facing(heading)
            .offering(jump)
            .committed())
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Vault
    }

    fn inertia(&self) -> Inertia {
        Inertia::Sets
    }

    fn footing(&self) -> Footing {
        Footing::Either
    }
}
