//! Rising and falling.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::jump;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::impl_state;
use crate::input::Button;
use crate::math::{Glide, max};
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
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Air {
    /// Whether the body is still rising from a jump.
    jumping: bool,
    /// Whether letting go of the button would still cut that jump.
    cuttable: bool,
}

impl_state!(Air { jumping, cuttable });

impl BuiltIn for Air {
    /// A jump. A fall needs no entry, since it is where moves end up when there is no ground.
    #[inline]
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        jump::take_off(cx).then_some(Self { jumping: true, cuttable: true })
    }

    #[inline]
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, mut rising) = (cx.tuning(), cx.rising_speed());
        self.jumping &= rising > 0.0;
        self.cuttable &= self.jumping;
        if self.cuttable && !cx.held(Button::Jump) {
            self.cuttable = false;
            rising *= tuning.jump.cut;
        }
        let mut gravity = cx.gravity();
        if cx.held(Button::FastFall) {
            gravity.falling *= tuning.air.fast_fall;
        }
        let level = if let Some(glide) = cx.dictated() { glide } else { steer(cx) };
        Ok(Action::new(Motion::fall(level + gravity.glide(rising, cx.up(), cx.seconds()))))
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

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn steer(cx: &Context<'_>) -> Glide {
    let (air, velocity, stick) = (&cx.tuning().air, cx.level_velocity(), cx.stick());
    // Most of a flight is spent steering the way that it already goes.
    if velocity == stick * air.speed && stick != Vec3::ZERO {
        return Glide::steady(velocity, cx.seconds());
    }
    let tilt = stick.length();
    if tilt < 1e-4 {
        return Glide::toward(velocity, Vec3::ZERO, air.deceleration, cx.seconds());
    }
    let target = stick * max(air.speed, velocity.length() / tilt);
    Glide::toward(velocity, target, air.acceleration * air.control, cx.seconds())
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

    /// Keeping the level velocity.
    pub(super) fn coasting(&self) -> Glide {
        Glide::steady(self.level_velocity(), self.seconds())
    }
}
