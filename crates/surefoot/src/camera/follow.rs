//! Damping with a dead zone, exact for a target that moves steadily through the frame.

use crate::math::{clamp, damp, max, min};

/// A damping time leaves 1% of a lag, so this is ln 100.
const RATE_TIMES_DAMPING: f32 = 4.605;

/// `value` after closing on `target` for `seconds`.
pub(super) fn ease(value: f32, target: f32, damping: f32, seconds: f32) -> f32 {
    damp(value, target, damping * (core::f32::consts::LN_2 / RATE_TIMES_DAMPING), seconds)
}

/// How far behind its target a follower is, after the target has `moved` in `seconds`.
///
/// Damping toward where the target ended would lag by less after a short frame than after a long one, and so
/// tremble.
pub(super) fn lag(behind: f32, moved: f32, dead_zone: f32, damping: f32, seconds: f32) -> f32 {
    if damping < 1e-4 {
        return clamp(behind + moved, -dead_zone, dead_zone);
    }
    // Mirrored so that the target moves forward.
    let sign = if moved < 0.0 || (moved == 0.0 && behind < 0.0) { -1.0 } else { 1.0 };
    let (rate, speed) = (RATE_TIMES_DAMPING / damping, moved.abs() / seconds);
    let mut behind = behind * sign;
    let mut left = seconds;
    let steady = speed / rate;
    let settle = |excess: f32, time: f32| ease(excess, steady, damping, time);
    // The frame has up to three parts: outside the dead zone on the far side, within it, and trailing beyond it.
    if behind < -dead_zone {
        let excess = behind + dead_zone;
        let spent = min(libm::log1pf(-excess / steady) / rate, left);
        behind = min(settle(excess, spent), 0.0) - dead_zone;
        left -= spent;
    }
    if behind < dead_zone && left > 0.0 {
        let spent = min((dead_zone - behind) / speed, left);
        behind += speed * spent;
        left -= spent;
    }
    sign * if left > 0.0 { dead_zone + settle(max(behind - dead_zone, 0.0), left) } else { behind }
}
