//! Slipping down ground that is too steep to stand on.

use glam::Vec3;

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{EventKind, JumpKind, Reason};
use crate::impl_state;
use crate::math::{Glide, flatten, launch_speed, level_unit, max, min, unit};
use crate::motor::{Blocked, Motion};
use crate::settings::table;

table! {
    /// Slipping down ground that is steeper than `body.max_slope_degrees`, up to 80°. It is no fall, and its end
    /// reports none.
    pub struct SlipTuning in "slip" {
        /// Whether the character slips. If not, it falls along the slope.
        enabled: bool = false;
        /// The speed that a slip settles at, along the slope.
        speed: f32 = 10.0, "m/s", 0.0, 1000.0;
        /// How hard the stick steers across the slope. It never leads uphill.
        steer: f32 = 10.0, "m/s²", 0.0, 10000.0;
        /// The speed across the slope that the stick can build.
        side_speed: f32 = 4.0, "m/s", 0.0, 1000.0;
        /// The height of a jump out of a slip. At zero there is none.
        jump_height: f32 = 0.0, "m", 0.0, 1000.0;
        /// The speed of that jump away from the slope. Too low, and jumps climb it.
        jump_away: f32 = 5.0, "m/s", 0.0, 1000.0;
    }
}

/// A slip begins on a normal that points up by more than this, which is a slope of 80°, and goes on up to 85°.
const BEGIN_COSINE: f32 = 0.17;
const GO_ON_COSINE: f32 = 0.087;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Slip {
    /// Of the slope.
    normal: Vec3,
}

impl_state!(Slip { normal });

impl Slip {
    /// The slope, which is kept over a small hop so that a rough one does not make the mode flicker.
    fn find_slope(&self, cx: &Context<'_>) -> Option<Blocked> {
        let hit = cx.motor.cast(cx.body().place, unit(-self.normal)?, cx.profile.shape.radius);
        hit.filter(|hit| hit.normal.dot(cx.up()) > GO_ON_COSINE)
    }
}

impl BuiltIn for Slip {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        cx.tuning().slip.enabled && cx.memory.bumped && cx.rising_speed() <= 0.0
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let (shape, up) = (&cx.profile.shape, cx.up());
        let hit = cx.motor.cast(cx.body().place, -up, shape.skin)?;
        // The round foot also meets a steep normal as it rolls off the edge of level ground.
        if cx.motor.is_walkable(hit.face)
            || cx.motor.is_walkable(hit.normal)
            || hit.normal.dot(up) < BEGIN_COSINE
        {
            return None;
        }
        // A real fall onto the slope ends here. The motor has already turned its speed, so that follows from its height.
        let fall_height = cx.body().fallen;
        if fall_height > shape.step_height + shape.radius {
            let impact_speed =
                min(launch_speed(fall_height, cx.gravity().falling), cx.gravity().max_fall_speed);
            cx.announce(EventKind::Landed { impact_speed, fall_height, surface: hit.surface });
        }
        Some(Self { normal: hit.normal })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (&cx.profile.tuning().slip, cx.up(), cx.seconds());
        if !tuning.enabled {
            return Err(Reason::Disabled);
        }
        let slope = self.find_slope(cx).ok_or(Reason::SurfaceEnded)?;
        // Level ground that comes near at the bottom is not the slope. The slip goes on until it lands there.
        if !cx.motor.is_walkable(slope.normal) {
            self.normal = slope.normal;
        }
        let velocity = cx.body().velocity;
        // A spring or a gust has thrown it off.
        if velocity.dot(up) > 1.0 && velocity.dot(self.normal) > 1.0 {
            return Err(Reason::Thrown);
        }
        let away = level_unit(self.normal, up).ok_or(Reason::SurfaceEnded)?;
        let down = unit(flatten(-up, self.normal)).ok_or(Reason::SurfaceEnded)?;
        let side = up.cross(away);
        cx.break_fall();

        // Gravity is split along the slope, where the speed has a limit, and into it, which keeps the body on it.
        let gravity = cx.gravity().falling;
        let downhill =
            Glide::toward(down * velocity.dot(down), down * tuning.speed, gravity * -down.dot(up), seconds);
        let leaving = velocity.dot(self.normal);
        let pull = gravity * self.normal.dot(up);
        let is_touching = slope.distance < cx.profile.shape.skin && leaving < pull * seconds;
        let into = if is_touching {
            Glide::new(self.normal * -max(slope.distance, 0.0), Vec3::ZERO)
        } else {
            let mean = leaving - 0.5 * pull * seconds;
            Glide::new(self.normal * (mean * seconds), self.normal * (leaving - pull * seconds))
        };
        let asked = cx.stick().dot(side);
        let sideways = velocity.dot(side);
        let target = side * (asked.signum() * max(tuning.side_speed, sideways * asked.signum()));
        let across = Glide::toward(side * sideways, target, tuning.steer * asked.abs(), seconds);

        let mut action = Action::new(Motion::fall(downhill + into + across)).facing(flatten(velocity, up));
        if tuning.jump_height > 0.0 {
            let jump = away * tuning.jump_away + up * cx.profile.speed_to_reach(tuning.jump_height);
            action = action.offering(Leap::new(JumpKind::Ground, jump));
        }
        Ok(action)
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Slip
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        Footing::Air
    }
}
