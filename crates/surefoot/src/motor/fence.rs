//! An intent's fences, as surfaces that a sweep can meet.

use glam::Vec3;

use super::probe::Blocked;
use super::{Motor, Place};
use crate::math::max;
use crate::world::{ColliderId, Surface, Tags};

impl Motor<'_> {
    /// The first fence within `distance`.
    #[inline(never)]
    pub(super) fn cast_fences(&self, from: Place, direction: Vec3, distance: f32) -> Option<Blocked> {
        let (fences, start) = self.fences;
        let moved = start.to(from.position) + from.remainder;
        let reached = fences.iter().filter_map(|fence| {
            let closing = -direction.dot(fence.normal);
            (closing > 1e-4).then(|| (max(fence.gap + moved.dot(fence.normal), 0.0) / closing, fence.normal))
        });
        let (distance, normal) = reached.filter(|hit| hit.0 < distance).min_by(|a, b| a.0.total_cmp(&b.0))?;
        // An upright fence touches the upper cap, so that it is never taken for a step.
        let (up, radius) = (self.body.up, self.shape.radius);
        let cap = if normal.dot(up) > 0.01 {
            radius
        } else {
            max(self.body.height - radius, 2.0 * self.shape.step_height)
        };
        Some(Blocked {
            distance,
            normal: self.in_plane_normal(normal),
            face: self.in_plane_normal(normal),
            point: direction * distance + up * cap - normal * radius,
            surface: Surface::new(ColliderId::FENCE, Tags::NONE),
        })
    }
}
