//! Operations on single numbers.

/// The smaller of two numbers. Unlike `f32::min`, it picks the same zero on every platform.
/// If either is NaN, the result is `b`.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger of two numbers. Unlike `f32::max`, it picks the same zero on every platform.
/// If either is NaN, the result is `b`.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `value` held within `low..=high`. NaN gives `low`, and nothing panics.
#[inline]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// Eases a `share` from 0 to 1 in and out. It is not clamped.
#[inline]
pub fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

/// Moves `value` toward `target`, halving the difference every `half_life` seconds at any tick rate.
/// A half-life of zero arrives at once.
pub fn damp(value: f32, target: f32, half_life: f32, seconds: f32) -> f32 {
    let left = (value - target) * decay(half_life, seconds);
    // Some hosts flush denormals, so a decaying value must reach zero long before them.
    if left.abs() > 1e-6 { target + left } else { target }
}

/// The share of a difference that is left after `seconds`.
pub(crate) fn decay(half_life: f32, seconds: f32) -> f32 {
    if half_life > 0.0 { libm::exp2f(-clamp(seconds / half_life, 0.0, 60.0)) } else { 0.0 }
}

/// The square root, with zero for a negative that rounding produced.
#[inline]
pub(crate) fn sqrt(value: f32) -> f32 {
    libm::sqrtf(max(value, 0.0))
}
