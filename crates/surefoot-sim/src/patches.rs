//! The grid by which `soak` and `reach` tell one place in a level from another.

use glam::Vec3;

/// The metres along a side of a patch, for a body of this radius. A patch is a little narrower than the body, so that
/// none lies on both sides of a wall.
pub(crate) fn size_for(radius: f32) -> f32 {
    1.9 * radius
}

/// The patch that `point` is in.
pub(crate) fn key(point: Vec3, size: f32) -> [i32; 3] {
    (point / size).round().to_array().map(|part| part as i32)
}
