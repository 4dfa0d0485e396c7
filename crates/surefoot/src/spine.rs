//! The segment within a body's capsule, for measuring between bodies.

use glam::Vec3;

use crate::math::{clamp, max, min};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spine {
    bottom: Vec3,
    up: Vec3,
    length: f32,
}

impl Spine {
    pub(crate) fn of(feet: Vec3, up: Vec3, radius: f32, height: f32) -> Self {
        Self { bottom: feet + up * radius, up, length: max(height - 2.0 * radius, 0.0) }
    }

    pub(crate) fn middle(&self) -> Vec3 {
        self.bottom + self.up * (0.5 * self.length)
    }

    pub(crate) fn moved(self, offset: Vec3) -> Self {
        Self { bottom: self.bottom + offset, ..self }
    }

    /// How far the whole of it lies beyond the whole of `other`, along the unit vector `normal`.
    pub(crate) fn beyond(&self, other: &Self, normal: Vec3) -> f32 {
        let (mine, theirs) = (self.length * self.up.dot(normal), other.length * other.up.dot(normal));
        (self.bottom - other.bottom).dot(normal) + min(mine, 0.0) - max(theirs, 0.0)
    }

    /// The shortest way from `other` to this, between the closest points of the two segments.
    pub(crate) fn apart_from(&self, other: &Self) -> Vec3 {
        let between = self.bottom - other.bottom;
        let cos = self.up.dot(other.up);
        let (on_mine, on_theirs) = (between.dot(self.up), between.dot(other.up));
        // Closest as lines, then each held to its ends in turn. Parallel lines may start anywhere.
        let sin_squared = 1.0 - cos * cos;
        let mine = if sin_squared > 1e-6 { (cos * on_theirs - on_mine) / sin_squared } else { 0.0 };
        let theirs = clamp(on_theirs + cos * clamp(mine, 0.0, self.length), 0.0, other.length);
        let mine = clamp(cos * theirs - on_mine, 0.0, self.length);
        between + self.up * mine - other.up * theirs
    }
}
