//! Rising and falling.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use super::{corners, jump};
use crate::impl_state;
use crate::input::{Button, Cooldown};
use crate::math::{Glide, max, min};
use crate::motor::Motion;
use crate::settings::table;

table! {
    /// Gravity, and control in the air.
    pub struct AirTuning in "air" {
        /// The pull downward. Too low feels floaty. Jumps keep their height when it changes.
        gravity: f32 = 15.0, "m/s²", 0.0, 10000.0;
        /// Scales gravity while descending. Around 2, a jump hangs and then drops.
        fall_scale: f32 = 1.0, "", 0.01, 100.0;
        /// Scales gravity again while descending with the fast-fall button held.
        fast_fall: f32 = 1.5, "", 0.01, 100.0;
        /// The fastest fall.
        max_fall_speed: f32 = 50.0, "m/s", 0.0, 1000.0;
        /// The level speed that the stick can build in the air. It never cuts the take-off speed.
        speed: f32 = 5.0, "m/s", 0.0, 1000.0;
        /// How hard the stick steers in the air.
        acceleration: f32 = 20.0, "m/s²", 0.0, 10000.0;
        /// Scales the acceleration. At zero, a jump is committed.
        control: f32 = 0.5, "", 0.0, 100.0;
        /// How fast level speed fades with the stick released. At zero it is kept.
        deceleration: f32 = 0.0, "m/s²", 0.0, 10000.0;
        /// A jump whose button is still held hangs at its apex, while it rises or falls slower than this. It
        /// keeps its height. At zero there is no hang, and around 2 gives time to aim a landing.
        apex_speed: f32 = 0.0, "m/s", 0.0, 1000.0;
        /// Scales gravity during that hang.
        apex_scale: f32 = 0.5, "", 0.01, 1.0;
        /// A jump or a dash that would clip a corner by up to this much, with its head or its feet, is moved
        /// round it and loses no speed. At most the body's radius is used.
        corner_correction: f32 = 0.0, "m", 0.0, 100.0;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Air {
    /// Whether the body is still rising from a jump.
    jumping: bool,
    /// Whether letting go of the button would still cut that jump.
    cuttable: bool,
    /// Whether the button has been held since the jump, which then hangs at its apex.
    hangs: bool,
    /// The stick cannot steer back to a wall straight after a jump off it.
    steer_wait: Cooldown,
}

impl_state!(Air { jumping, cuttable, hangs, steer_wait });

impl BuiltIn for Air {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        jump::is_asked_for(cx) && cx.memory.jump_wait.is_ready()
    }

    /// A jump. A fall needs no entry, since it is where moves end up when there is no ground.
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let kind = jump::take_off(cx)?;
        let mut steer_wait = Cooldown::default();
        let wall_slide = &cx.tuning().wall_slide;
        if kind == JumpKind::Wall && wall_slide.enabled && cx.mode != Mode::WallRun {
            steer_wait.start(wall_slide.push_time);
        }
        Some(Self { jumping: true, cuttable: true, hangs: cx.profile.apex.speed > 0.0, steer_wait })
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (cx.profile.tuning(), cx.up(), cx.seconds());
        let mut rising = cx.rising_speed();
        self.jumping &= rising > 0.0;
        self.cuttable &= self.jumping;
        self.hangs &= cx.held(Button::Jump);
        if self.cuttable && !cx.held(Button::Jump) {
            self.cuttable = false;
            rising *= tuning.jump.cut;
            // The motor takes the change of velocity over the tick for gravity, so the cut comes before that.
            cx.motor.body.velocity = cx.level_velocity() + up * rising;
        }
        let mut gravity = cx.gravity();
        if cx.held(Button::FastFall) {
            gravity.falling *= tuning.air.fast_fall;
        }
        let vertical = if self.hangs {
            gravity.glide_hanging(cx.profile.apex, rising, up, seconds)
        } else {
            gravity.glide(rising, up, seconds)
        };
        let level = match cx.dictated() {
            Some(glide) => glide,
            None if self.steer_wait.is_ready() => steer(cx, seconds),
            None => self.coast_then_steer(cx),
        };
        Ok(Action::new(corners::corrected(cx, level + vertical)))
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        if self.jumping { Mode::Jump } else { Mode::Fall }
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        Footing::Air
    }
}

impl Air {
    /// The wait ends part-way through a tick, so that a wall jump goes as far at any rate.
    fn coast_then_steer(&mut self, cx: &Context<'_>) -> Glide {
        let velocity = cx.level_velocity();
        let coasting = min(self.steer_wait.seconds_left(), cx.seconds());
        self.steer_wait.advance(cx.tick);
        let steered = steer(cx, cx.seconds() - coasting);
        Glide::new(velocity * coasting + steered.displacement, steered.velocity)
    }
}

/// Level motion in the air, under the stick.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn steer(cx: &Context<'_>, seconds: f32) -> Glide {
    let (air, velocity, stick) = (&cx.tuning().air, cx.level_velocity(), cx.stick());
    // Most of a flight is spent steering the way that it already goes.
    if velocity == stick * air.speed && stick != Vec3::ZERO {
        return Glide::steady(velocity, seconds);
    }
    let tilt = stick.length();
    if tilt < 1e-4 {
        return Glide::toward(velocity, Vec3::ZERO, air.deceleration, seconds);
    }
    let target = stick * max(air.speed, velocity.length() / tilt);
    Glide::toward(velocity, target, air.acceleration * air.control, seconds)
}

impl Context<'_> {
    /// `on_ground` while there is ground, and otherwise `in_air` with gravity.
    pub(super) fn walk_or_fall(&self, on_ground: Glide, in_air: Glide) -> Motion {
        if self.grounded() {
            Motion::walk(on_ground)
        } else {
            Motion::fall(in_air + self.gravity().glide(self.rising_speed(), self.up(), self.seconds()))
        }
    }

    /// Forgets the height fallen so far, for a move that slides down in control. A radius of it is kept, since the
    /// motor lets an edge catch only feet that have been as high as it is.
    pub(super) fn break_fall(&mut self) {
        self.motor.body.fallen = min(self.body().fallen, self.profile.shape.radius);
    }

    /// Keeping the level velocity.
    pub(super) fn coasting(&self) -> Glide {
        Glide::steady(self.level_velocity(), self.seconds())
    }
}
