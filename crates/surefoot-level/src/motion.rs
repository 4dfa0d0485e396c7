//! The space that something takes up as it moves and turns.

use surefoot::math::{Rotation, Vec3, max, min};
use surefoot::world::Movement;

use crate::aabb::Aabb;
use crate::lanes::Native;

/// The world's box round a turned box that reaches `half` each way from `center`, wider by `margin`. There is none if
/// it is not finite.
#[inline]
pub(crate) fn turned_bounds(
    center: Vec3,
    rotation: Rotation,
    half: Vec3,
    margin: f32,
) -> Option<Aabb<Native>> {
    let extent = if rotation == Rotation::IDENTITY { half } else { turned_extent(rotation, half) };
    Some(Aabb::round(center, extent + margin)).filter(Aabb::is_finite)
}

#[inline(never)]
fn turned_extent(rotation: Rotation, half: Vec3) -> Vec3 {
    // The columns of the rotation's matrix, halved.
    let [x, y, z, w]: [f32; 4] = rotation.into();
    let across = Vec3::new(0.5 - y * y - z * z, x * y + z * w, x * z - y * w);
    let upward = Vec3::new(x * y - z * w, 0.5 - x * x - z * z, y * z + x * w);
    let along = Vec3::new(x * z + y * w, y * z - x * w, 0.5 - x * x - y * y);
    2.0 * (across.abs() * half.x + upward.abs() * half.y + along.abs() * half.z)
}

/// A speed that no point within `radius` of the origin exceeds. Motion that is not finite counts as none.
#[inline]
pub(crate) fn top_speed(movement: &Movement, radius: f32) -> f32 {
    // A sum of parts is never less than the length, and needs no root.
    let speed = movement.velocity.abs().element_sum() + movement.spin.abs().element_sum() * radius;
    if speed.is_finite() { speed } else { 0.0 }
}

/// A box round wherever something has been in the last `seconds`. It is now in `bounds`, and within `radius` of its
/// origin. Even with rounding, a longer time never gives a smaller box.
#[inline]
pub(crate) fn wake(bounds: Aabb<Native>, movement: &Movement, radius: f32, seconds: f32) -> Aabb<Native> {
    if top_speed(movement, radius) == 0.0 {
        return bounds;
    }
    let seconds = max(seconds, 0.0);
    // However far it turns, no point gets further away than the other side of its circle.
    let swing = radius * min(movement.spin.abs().element_sum() * seconds, 2.0);
    bounds.grown(swing).swept(movement.velocity, -seconds)
}
