//! The smallest world.

use glam::Vec3;

use super::{Capsule, Contact, Hit, Overlap, Surface, Sweep, Tags, World};
use crate::math::{max, unit, vector};

/// An endless plane through the origin, solid underneath and on every layer. It serves examples and tests,
/// and shows what a [`World`] must do. By default it faces +Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    normal: Vec3,
}

impl Floor {
    /// A floor that faces `normal`.
    pub fn facing(normal: impl Into<[f32; 3]>) -> Self {
        Self { normal: unit(vector(normal)).unwrap_or(Vec3::Y) }
    }

    /// The centre of the cap that is nearer the floor, and the gap under it.
    fn lowest(&self, capsule: &Capsule) -> (Vec3, f32) {
        let along = if capsule.up.dot(self.normal) < 0.0 { capsule.length } else { 0.0 };
        let offset = capsule.offset + capsule.up * along;
        (
            capsule.anchor + offset,
            capsule.anchor.dot(self.normal) + (offset.dot(self.normal) - capsule.radius),
        )
    }
}

impl Default for Floor {
    fn default() -> Self {
        Self { normal: Vec3::Y }
    }
}

impl World for Floor {
    fn sweep(&self, query: &Sweep) -> Option<Hit> {
        let (center, gap) = self.lowest(&query.capsule);
        let approach = -query.direction.dot(self.normal);
        let distance = max(gap / approach, 0.0);
        let point = center + query.direction * distance - self.normal * query.capsule.radius;
        (approach > 1e-6 && distance <= query.distance && query.filter.accepts(Surface::default(), u32::MAX))
            .then(|| Hit::new(distance, point, self.normal, Surface::default()))
    }

    fn contacts(&self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        let (center, gap) = self.lowest(&query.capsule);
        if gap < query.margin && query.filter.accepts(Surface::default(), u32::MAX) {
            let point = center - self.normal * (gap + query.capsule.radius);
            found(Contact::new(gap, point, self.normal, Surface::default()));
        }
    }

    fn tags(&self) -> Tags {
        Tags::NONE
    }
}
