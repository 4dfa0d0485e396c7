//! An engine's triangles, and a query as seen from their collider's frame.

use surefoot::math::{Vec3, max, min, unit};
use surefoot::world::Region;

use crate::aabb::Aabb;
use crate::edges::{Edges, Rod};
use crate::lanes::Native;
use crate::triangle::Triangle;

/// The metres by which a quick rejection widens the capsule, so that rounding rules out no real touch.
const SLACK: f32 = 5e-4;

/// A triangle in its collider's frame, with what every query needs of it.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    bounds: Aabb<Native>,
    corners: [Vec3; 3],
    pub(super) normal: Vec3,
}

impl Facet {
    /// A sliver has no normal, and is left out.
    #[inline]
    pub(super) fn new(corners: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let cross = (b - a).cross(c - a);
        let longest = max(max(a.distance_squared(b), b.distance_squared(c)), c.distance_squared(a));
        let normal = unit(cross).filter(|_| cross.length() > 1e-6 * longest)?;
        Some(Self { bounds: Aabb::round_corners(corners), corners, normal })
    }

    #[inline]
    pub(super) fn seen_from(&self, from: Vec3) -> Triangle<Native> {
        let [a, b, c] = self.corners;
        Triangle {
            edges: Edges::of([a - from, b - from, c - from]),
            normal: self.normal,
            height: (from - a).dot(self.normal),
        }
    }
}

/// All that a capsule passes through as it travels. It rules out most facets for far less than an exact test costs.
pub(super) struct Reach {
    /// Round the capsule's segment.
    bounds: Aabb<Native>,
    from: Vec3,
    shaft: Vec3,
    travel: Vec3,
    radius: f32,
}

impl Reach {
    #[inline]
    pub(super) fn new(from: Vec3, rod: &Rod, travel: Vec3, margin: f32) -> Self {
        let shaft = rod.up * rod.length;
        let bounds =
            Aabb::of(&Region::between(from, from)).swept(shaft, 1.0).swept(travel, 1.0).rounded_out();
        Self { bounds, from, shaft, travel, radius: rod.radius + max(margin, 0.0) + SLACK }
    }

    #[inline]
    pub(super) fn may_touch(&self, facet: &Facet) -> bool {
        if self.bounds.squared_gap(&facet.bounds) > self.radius * self.radius {
            return false;
        }
        let height = (self.from - facet.corners[0]).dot(facet.normal);
        let (by_shaft, by_travel) = (self.shaft.dot(facet.normal), self.travel.dot(facet.normal));
        let lowest = height + min(by_shaft, 0.0) + min(by_travel, 0.0);
        let highest = height + max(by_shaft, 0.0) + max(by_travel, 0.0);
        lowest <= self.radius && highest >= -self.radius
    }
}
