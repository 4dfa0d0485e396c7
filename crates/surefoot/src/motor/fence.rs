//! An intent's fences, as surfaces that a sweep can meet.

use glam::Vec3;

use super::probe::Blocked;
use super::{Motor, Place};
use crate::intent::Fence;
use crate::math::{max, min};
use crate::world::{ColliderId, Surface, Tags};

/// What limits the body's own motion, with the place and the height from which that is measured.
#[derive(Clone, Copy)]
pub(super) struct Fenced<'a> {
    fences: &'a [Fence],
    start: Place,
    height: f32,
}

impl<'a> Motor<'a> {
    /// Holds the body within `fences` for the rest of the step.
    #[inline]
    pub(crate) fn fence_in(&mut self, fences: &'a [Fence]) {
        if !fences.is_empty() {
            self.fences = Some(Fenced { fences, start: self.body.place, height: self.body.height });
        }
    }

    /// The first fence within `distance`.
    #[inline(never)]
    pub(super) fn cast_fences(&self, from: Place, direction: Vec3, distance: f32) -> Option<Blocked> {
        let Fenced { fences, start, height } = self.fences?;
        let moved = start.to(from.position) + from.remainder;
        // Growing uses up the room overhead as rising does.
        let grown = self.body.up * max(self.body.height - height, 0.0);
        let reached = fences.iter().filter_map(|fence| {
            let closing = -direction.dot(fence.normal);
            let gap = fence.gap + moved.dot(fence.normal) + min(grown.dot(fence.normal), 0.0);
            (closing > 1e-4).then(|| (max(gap, 0.0) / closing, fence.normal))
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
