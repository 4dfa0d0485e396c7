//! A turn that builds up and eases out.

use glam::Vec3;

use super::tuning::TravelTuning;
use crate::impl_state;
use crate::math::{Turning, clamp, level_unit, max, min, rotate_level, signed_angle, sqrt};

/// How fast a direction is turning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Swivel {
    /// Radians a second to the left.
    speed: f32,
}

impl_state!(Swivel { speed });

impl Swivel {
    /// The level unit vector `from` after a tick of turning toward `target`. With a target of zero, the turn runs down.
    pub(super) fn turn(
        &mut self,
        tuning: &TravelTuning,
        from: Vec3,
        target: Vec3,
        up: Vec3,
        seconds: f32,
    ) -> Vec3 {
        let (fastest, acceleration) =
            (tuning.turn_degrees.to_radians(), tuning.turn_acceleration_degrees.to_radians());
        if acceleration == 0.0 {
            self.speed = 0.0;
            return Turning::Rate(fastest).turn(from, target, up, seconds);
        }
        let angle = level_unit(target, up).map_or(0.0, |target| signed_angle(from, target, up));
        let change = acceleration * seconds;
        // The fastest from which braking by `change` in each tick ends on the target.
        let stoppable = sqrt(0.25 * change * change + 2.0 * acceleration * angle.abs()) - 0.5 * change;
        let wanted = min(min(stoppable, angle.abs() / seconds), fastest).copysign(angle);
        self.speed = clamp(wanted, self.speed - change, self.speed + change);
        if self.speed == 0.0 {
            return from;
        }
        level_unit(rotate_level(from, up, self.speed * seconds), up).unwrap_or(from)
    }
}

/// The mean radians a second of a turn by `angle`, from rest to rest.
pub(super) fn mean_rate(tuning: &TravelTuning, angle: f32) -> f32 {
    let (fastest, acceleration) =
        (tuning.turn_degrees.to_radians(), tuning.turn_acceleration_degrees.to_radians());
    if acceleration == 0.0 {
        return fastest;
    }
    let peak = min(sqrt(acceleration * angle), fastest);
    angle / max(angle / max(peak, 1e-6) + peak / acceleration, 1e-6)
}
