//! Sliding.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::launch;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::math::{Glide, Turning, clamp, flatten, max, min, sqrt, tilt, unit};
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
        /// Scales gravity's pull across a slope, which curves the slide downhill. At 1 it curves as a sledge
        /// would, and at zero it keeps its heading.
        curve_scale: f32 = 0.0, "", 0.0, 100.0;
        /// The share of a fall's energy that becomes speed, when the character lands straight into a slide.
        landing_share: f32 = 0.0, "", 0.0, 1.0;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Slide {
    time: Stopwatch,
}

impl_state!(Slide { time });

/// The level unit `heading` after gravity has bent it down the slope with `normal` for `seconds`.
fn curved(cx: &Context<'_>, heading: Vec3, normal: Vec3, seconds: f32) -> Vec3 {
    let scale = cx.tuning().slide.curve_scale;
    if scale == 0.0 {
        return heading;
    }
    let across = flatten(flatten(normal, cx.up()), heading) * (cx.gravity().rising * scale);
    unit(heading * cx.body().velocity.length() + cx.body().in_plane(across) * seconds).unwrap_or(heading)
}

impl BuiltIn for Slide {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        (cx.held(Button::Crouch) || cx.pressed(Button::Crouch)) && cx.tuning().slide.enabled && cx.grounded()
    }

    fn enter(from: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let (tuning, slide) = (cx.profile.tuning(), &cx.profile.tuning().slide);
        // The speed that a clip gives a croucher is not a run-up.
        if cx.mode == Mode::Crouch && cx.dictated().is_some() {
            return None;
        }
        // Neither a crouched walk nor the end of a slide is fast enough to start one.
        let crouched = min(tuning.crouch.speed, tuning.ground.speed);
        let least =
            max(slide.min_speed_share * tuning.ground.speed, 1.1 * max(slide.end_speed, crouched) + 0.01);
        let impact = match from {
            Active::Ground(ground) if slide.landing_share > 0.0 => ground.impact,
            _ => 0.0,
        };
        // A slope turns part of a fall downhill. The level part of its normal is as long as that share.
        let deflected = cx.body().velocity + flatten(cx.body().ground?.normal, cx.up()) * impact;
        if deflected.length() < least
            || !(cx.pressed(Button::Crouch) || tuning.crouch.enabled || cx.memory.boost_wait.is_ready())
        {
            return None;
        }
        if impact > 0.0 {
            let energy = cx.body().velocity.length_squared() + slide.landing_share * impact * impact;
            cx.motor.body.velocity = unit(cx.body().in_plane(deflected))? * sqrt(energy);
        }
        let speed = cx.body().velocity.length();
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
        // The way is laid along the heading at the middle of the tick, so the curve is the same at any rate.
        let heading = curved(cx, heading, ground.normal, 0.5 * seconds);
        let pull = -cx.gravity().rising * slide.slope_scale * tilt(heading, ground.normal, up).dot(up);
        let (cap, change) = (cx.tuning().ground.max_speed, (pull - slide.friction * cx.grip()) * seconds);
        let speed = min(cx.body().velocity.length(), cap);
        // Ending on the nearest tick keeps the length the same at every rate.
        if speed + 0.5 * change <= slide.end_speed {
            return Err(Reason::Slowed);
        }
        let end = clamp(speed + change, 0.0, cap);
        let way = heading * (0.5 * (speed + end) * seconds);
        let glide = Glide::new(way, curved(cx, heading, ground.normal, 0.5 * seconds) * end);
        Ok(Action {
            height: Some(cx.profile.crouch_height()),
            ..Action::new(launch::walk_or_launch(cx, glide)).facing(heading)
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
