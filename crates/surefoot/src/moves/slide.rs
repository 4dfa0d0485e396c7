//! Sliding.

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::math::{Glide, Turning, max, min, tilt, unit};
use crate::motor::Motion;
use crate::settings::table;

table! {
    /// Sliding: crouching at speed. It uses `crouch.height`.
    pub struct SlideTuning in "slide" {
        /// Whether crouching at speed slides.
        enabled: bool = false;
        /// The speed that a slide needs, as a share of `ground.speed`. It is always above a crouch's.
        min_speed_share: f32 = 0.6, "", 0.0, 100.0;
        /// The speed added at the start. It never takes the character more than this past its running speed.
        boost: f32 = 4.0, "m/s", 0.0, 1000.0;
        /// The least time from one boost to the next.
        boost_cooldown: f32 = 1.0, "s", 0.0, 600.0;
        /// How fast speed wears off on level ground.
        friction: f32 = 12.0, "m/s²", 0.0, 10000.0;
        /// Scales gravity's pull along a slope, which adds speed downhill and takes it uphill.
        slope_scale: f32 = 1.5, "", 0.0, 100.0;
        /// The slide ends at this speed.
        end_speed: f32 = 1.5, "m/s", 0.0, 1000.0;
        /// How long a slide lasts after a mere tap.
        min_time: f32 = 0.2, "s", 0.0, 60.0;
        /// How fast the stick bends the slide.
        steer_degrees: f32 = 60.0, "degrees/s", 0.0, 100000.0;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Slide {
    time: Stopwatch,
}

impl_state!(Slide { time });

impl BuiltIn for Slide {
    #[inline]
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let (tuning, slide) = (cx.profile.tuning(), &cx.profile.tuning().slide);
        if !(slide.enabled && cx.grounded() && (cx.held(Button::Crouch) || cx.pressed(Button::Crouch))) {
            return None;
        }
        // The speed that a clip gives a croucher is not a run-up.
        if cx.mode == Mode::Crouch && cx.dictated().is_some() {
            return None;
        }
        // Neither a crouched walk nor the end of a slide is fast enough to start one.
        let crouched = min(tuning.crouch.speed, tuning.ground.speed);
        let least =
            max(slide.min_speed_share * tuning.ground.speed, 1.1 * max(slide.end_speed, crouched) + 0.01);
        let speed = cx.body().velocity.length();
        if speed < least
            || !(cx.pressed(Button::Crouch) || tuning.crouch.enabled || cx.memory.boost_wait.is_ready())
        {
            return None;
        }
        if cx.memory.boost_wait.is_ready() {
            cx.memory.boost_wait.start(slide.boost_cooldown);
            cx.motor.body.velocity *= max(min(speed, cx.top_speed()) + slide.boost, speed) / speed;
        }
        Some(Self::default())
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (slide, up, seconds) = (&cx.profile.tuning().slide, cx.up(), cx.seconds());
        let ground = cx.body().ground.ok_or(Reason::LeftGround)?;
        if !slide.enabled {
            return Err(Reason::Disabled);
        }
        let released = !cx.held(Button::Crouch) && self.time.has_run(slide.min_time, cx.tick);
        if released && cx.motor.has_room_for(cx.profile.shape.height) {
            return Err(Reason::LetGo);
        }
        self.time.advance(cx.tick);

        let heading = unit(cx.body().velocity).ok_or(Reason::Slowed)?;
        let heading = Turning::Rate(slide.steer_degrees.to_radians()).turn(heading, cx.stick(), up, seconds);
        let pull = -cx.gravity().rising * slide.slope_scale * tilt(heading, ground.normal, up).dot(up);
        let (cap, change) = (cx.tuning().ground.max_speed, (pull - slide.friction * cx.grip()) * seconds);
        let speed = min(cx.body().velocity.length(), cap);
        // Ending on the nearest tick keeps the length the same at every rate.
        if speed + 0.5 * change <= slide.end_speed {
            return Err(Reason::Slowed);
        }
        let end = crate::math::clamp(speed + change, 0.0, cap);
        let glide = Glide::new(heading * (0.5 * (speed + end) * seconds), heading * end);
        Ok(Action {
            height: Some(cx.profile.crouch_height()),
            ..Action::new(Motion::walk(glide)).facing(heading)
        })
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Slide
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        Footing::Ground
    }
}
