//! Choosing gaits by the direction in which the body goes: ahead, sideways or back.

use core::f32::consts::{FRAC_PI_4, PI, TAU};

use super::gaits::Gait;
use crate::math::clamp;

/// Two directions that are further apart than this have no blend that looks like a step between them.
const WIDEST_BLEND: f32 = 0.6 * PI;
/// The hips turn this far to follow the motion before the gait is played backward instead, and this much less before
/// it goes forward again. A plain strafe, at a right angle, stays forward.
const MOST_TWIST: f32 = 0.6 * PI;
const TWIST_SLACK: f32 = 0.08 * PI;

/// Gaits within the same eighth of a circle go the same way, and are blended by speed.
pub(super) fn sector(gait: &Gait<'_>) -> i32 {
    (libm::roundf(gait.direction() / FRAC_PI_4) as i32).rem_euclid(8)
}

/// How to go in one direction with the gaits that there are.
pub(super) struct Choice {
    /// One sector or two, each with the share of the speed that it gives along its own direction.
    pub(super) sectors: [(i32, f32); 2],
    pub(super) is_reversed: bool,
    /// The radians to the left by which the hips must turn to make up what the gaits lack.
    pub(super) twist: f32,
}

/// `direction` is in radians to the left of the facing.
pub(super) fn choose<'a>(
    gaits: impl Iterator<Item = Gait<'a>> + Clone,
    direction: f32,
    was_reversed: bool,
) -> Option<Choice> {
    let to = |sector: i32| libm::remainderf(sector as f32 * FRAC_PI_4 - direction, TAU);
    let sectors = || gaits.clone().map(|gait| sector(&gait));
    let nearer = |a: &i32, b: &i32| to(*a).abs().total_cmp(&to(*b).abs());
    let nearest = sectors().min_by(nearer)?;
    let off = to(nearest);

    let across = sectors().filter(|sector| to(*sector) * off < 0.0).min_by(nearer);
    if let Some(across) = across.filter(|across| off.abs() + to(*across).abs() < WIDEST_BLEND) {
        // By the law of sines, these two velocities add up to one along the direction.
        let whole = libm::sinf(off.abs() + to(across).abs());
        let shares = [to(across), off].map(|angle| clamp(libm::sinf(angle.abs()) / whole, 0.0, 2.0));
        return Some(Choice {
            sectors: [(nearest, shares[0]), (across, shares[1])],
            is_reversed: false,
            twist: 0.0,
        });
    }
    let is_reversed = off.abs() > MOST_TWIST - if was_reversed { TWIST_SLACK } else { 0.0 };
    let twist = if is_reversed { libm::remainderf(PI - off, TAU) } else { -off };
    Some(Choice { sectors: [(nearest, 1.0), (nearest, 0.0)], is_reversed, twist })
}
