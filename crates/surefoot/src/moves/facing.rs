//! The one writer of facing.

use glam::Vec3;

use super::context::Context;
use crate::intent::{Drive, Facing};
use crate::math::{Turning, level_unit, rotate_level, unit};
use crate::settings::table;

/// Steering at under this many m/s does not turn the body.
const SLOWEST: f32 = 0.05;

table! {
    /// Turning to face the motion.
    pub struct FacingTuning in "facing" {
        /// The fastest turn. Too low, and the character runs sideways after a change of direction.
        rate_degrees: f32 = 720.0, "degrees/s", 0.0, 100000.0;
        /// Above zero, the turn is damped instead: the angle that is left halves in this time.
        half_life: f32 = 0.0, "s", 0.0, 10.0;
        /// Tilts under this do not turn the character, so a stick that springs back does not spin it.
        min_tilt: f32 = 0.05, "", 0.0, 1.0;
    }
}

impl FacingTuning {
    /// The way of turning that these settings describe, for use without a character.
    pub const fn turning(&self) -> Turning {
        if self.half_life > 0.0 {
            Turning::HalfLife(self.half_life)
        } else {
            Turning::Rate(self.rate_degrees.to_radians())
        }
    }
}

/// Turns the body as the intent asks, or else toward what the move `wants`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(super) fn turn(cx: &mut Context<'_>, wants: Option<Vec3>) {
    let (facing, up) = (cx.body().facing, cx.up());
    match cx.intent.facing {
        Facing::Toward(direction) => cx.motor.body.set_facing(direction),
        Facing::Turn(0.0) => {}
        Facing::Turn(radians) => cx.motor.body.set_facing(rotate_level(facing, up, radians)),
        Facing::Motion => {
            let least = cx.tuning().facing.min_tilt;
            let heading = match (wants, cx.intent.drive) {
                (Some(wanted), _) => level_unit(wanted, up),
                (_, Drive::Stick(stick)) if stick.length_squared() > least * least => {
                    // What rounding leaves of a stick that points straight up is no heading.
                    unit(cx.stick()).filter(|_| cx.stick().length_squared() > 1e-6 * cx.tilt.length_squared())
                }
                _ => cx
                    .dictated()
                    .filter(|glide| glide.velocity.length_squared() > SLOWEST * SLOWEST)
                    .and_then(|glide| unit(glide.velocity)),
            };
            if let Some(heading) = heading {
                cx.motor.body.facing = cx.profile.turning.turn_to_heading(facing, heading, up, cx.seconds());
            }
        }
    }
}
