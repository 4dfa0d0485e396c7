//! Standing, walking, running and sprinting.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::launch;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::flags::named_enum;
use crate::impl_state;
use crate::input::{Button, Hysteresis};
use crate::math::{Acceleration, Curve, Glide, flatten, limit_length, max, min, sqrt};
use crate::motor::Motion;
use crate::settings::{choice_setting, table};

named_enum! {
    /// How speed builds on the ground.
    pub enum GroundLaw {
        /// At `acceleration` and `deceleration`.
        Constant = "constant",
        /// In proportion to the missing speed, by `response` and `drag`.
        Proportional = "proportional",
        /// As constant, with the acceleration scaled by `curve`.
        Curve = "curve",
    }
}
choice_setting!(GroundLaw);

table! {
    /// Walking and running.
    pub struct GroundTuning in "ground" {
        /// The speed at full tilt, measured along the ground.
        speed: f32 = 5.0, "m/s", 0.0, 1000.0;
        /// How speed builds: `constant` is crisp, `proportional` starts hard and eases in, and `curve` is
        /// drawn by you.
        law: GroundLaw = GroundLaw::Constant;
        /// Speeding up and turning, under the constant and curve laws. Too low feels heavy.
        acceleration: f32 = 40.0, "m/s²", 0.0, 10000.0;
        /// Slowing down, under the constant and curve laws. Too low feels slippery.
        deceleration: f32 = 40.0, "m/s²", 0.0, 10000.0;
        /// Under the proportional law, how fast the missing speed is gained: 95% in 3 / response seconds.
        response: f32 = 9.986, "1/s", 0.0, 10000.0;
        /// Under the proportional law, how fast excess speed is lost: a stop takes speed / drag metres.
        drag: f32 = 9.986, "1/s", 0.0, 10000.0;
        /// Under the curve law, the share of the acceleration at each share of the speed.
        curve: Curve = Curve::known(&[(0.0, 1.0), (1.0, 0.25)]), "", 0.0, 100.0;
        /// A cap on running and sliding, whatever the speed came from.
        max_speed: f32 = 1000.0, "m/s", 0.0, 10000.0;
        /// Whether a ramp or a crest sends a fast run or slide off with its velocity along the surface. Otherwise
        /// the body follows a crest down, and leaves a ramp level.
        launch: bool = false;
        /// The shortest flight that a launch makes. Too low, and rough ground is a run of little hops.
        launch_time: f32 = 0.25, "s", 0.01, 10.0;
    }
}

table! {
    /// Sprinting.
    pub struct SprintTuning in "sprint" {
        /// Whether the sprint button does anything.
        enabled: bool = true;
        /// The sprint's speed as a multiple of `ground.speed`.
        speed_scale: f32 = 1.6, "", 1.0, 100.0;
    }
}

impl GroundTuning {
    /// The law that these settings describe, for use without a character.
    pub const fn law(&self) -> Acceleration {
        match self.law {
            GroundLaw::Constant => Acceleration::constant(self.acceleration, self.deceleration),
            GroundLaw::Proportional => Acceleration::proportional(self.response, self.drag),
            GroundLaw::Curve => {
                Acceleration::curved(self.acceleration, self.deceleration, self.curve, self.speed)
            }
        }
        .capped(self.max_speed)
    }
}

impl Context<'_> {
    fn is_sprinting(&self) -> bool {
        self.held(Button::Sprint) && self.tuning().sprint.enabled
    }

    /// The speed of a standing character at full tilt.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn top_speed(&self) -> f32 {
        self.tuning().ground.speed * if self.is_sprinting() { self.tuning().sprint.speed_scale } else { 1.0 }
    }

    /// Slowing to rest under the ground's law.
    pub(super) fn braking(&self) -> Glide {
        self.running_toward(Vec3::ZERO)
    }

    /// Closing on a level `target` velocity, as fast as the ground's law and its grip allow.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn running_toward(&self, target: Vec3) -> Glide {
        if self.grip() == 1.0 {
            return self.profile.law.glide(self.level_velocity(), target, self.seconds());
        }
        self.skating_toward(target)
    }

    /// The same on ground with more or less than full grip.
    #[cold]
    fn skating_toward(&self, target: Vec3) -> Glide {
        let (velocity, seconds) = (self.level_velocity(), self.seconds());
        let law = self.profile.law.scaled(self.grip());
        let Some(Skid { pull, friction }) = self.skid() else { return law.glide(velocity, target, seconds) };
        let end = if target == Vec3::ZERO {
            // Friction is all that holds it, so braking as well would count that twice.
            Glide::toward(velocity + pull * seconds, Vec3::ZERO, friction, seconds).velocity
        } else {
            let net = Glide::toward(pull * seconds, Vec3::ZERO, friction, seconds).velocity;
            law.glide(velocity, target, seconds).velocity + net
        };
        let end = limit_length(
            end,
            min(self.tuning().ground.max_speed, max(self.gravity().max_fall_speed, target.length())),
        );
        Glide::new((velocity + end) * (0.5 * seconds), end)
    }

    /// What acts on a body on a slope that is too slippery to hold it. Friction is Coulomb's, with a coefficient that
    /// at full grip just holds on the steepest slope that can be stood on.
    fn skid(&self) -> Option<Skid> {
        let (normal, up, gravity) = (self.body().ground?.normal, self.up(), self.gravity().rising);
        let steepest_cos = self.profile.shape.slope_cos;
        let coefficient = self.grip() * sqrt(1.0 - steepest_cos * steepest_cos) / steepest_cos;
        // The level part of the normal points downhill, and is as long as the sine of the slope.
        let pull = flatten(normal, up) * gravity;
        let friction = coefficient * normal.dot(up) * gravity;
        (pull.length() > friction).then_some(Skid { pull, friction })
    }
}

/// Accelerations along a slope, in m/s².
struct Skid {
    /// Downhill, as a level vector.
    pull: Vec3,
    friction: f32,
}

/// Standing or running.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Ground {
    /// The downward speed of a landing in the last tick, in m/s, which a slide can turn into its own.
    pub(super) impact: f32,
}

impl Ground {
    pub(super) const STANDING: Self = Self { impact: 0.0 };
}

impl_state!(Ground { impact });

impl BuiltIn for Ground {
    /// It never interrupts: it is where moves end up.
    fn may_enter(_: &Active, _: &Context<'_>) -> bool {
        false
    }

    fn enter(_: &Active, _: &mut Context<'_>) -> Option<Self> {
        None
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        self.impact = 0.0;
        let scale = cx.body().material().map_or(1.0, |material| material.speed_scale);
        if let Some(glide) = cx.dictated() {
            return Ok(Action::new(Motion::walk(Glide::new(
                glide.displacement * scale,
                glide.velocity * scale,
            ))));
        }
        let tuning = cx.tuning();
        let speed =
            if cx.is_crouching() { min(tuning.crouch.speed, tuning.ground.speed) } else { cx.top_speed() };
        let glide = cx.running_toward(cx.stick() * (speed * scale));
        Ok(Action::new(launch::walk_or_launch(cx, glide)))
    }

    /// Idle and run have two thresholds, so that a speed near one does not flicker between them.
    #[inline]
    fn mode(&self, cx: &Context<'_>) -> Mode {
        let start = min(0.2, 0.2 * cx.tuning().ground.speed);
        let mut speed_squared = cx.body().velocity.length_squared();
        let is_touching = !cx.motor.outcome.touches().is_empty();
        // A body that pushes into something may have one free tick between two that are blocked.
        if cx.mode == Mode::Idle && cx.memory.bumped && !is_touching {
            speed_squared = 0.0;
        }
        // Setting off after another move, or reversing, passes through rest without standing.
        if cx.mode != Mode::Idle && speed_squared < start * start && !is_touching {
            speed_squared = max(speed_squared, (cx.stick() * cx.tuning().ground.speed).length_squared());
        }
        let moving =
            Hysteresis::new(cx.mode != Mode::Idle).update(speed_squared, 0.25 * start * start, start * start);
        match () {
            () if cx.is_crouching() => Mode::Crouch,
            () if !moving => Mode::Idle,
            () if cx.is_sprinting() => Mode::Sprint,
            () => Mode::Run,
        }
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        Footing::Ground
    }
}
