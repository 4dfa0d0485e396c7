//! The level plane, in which crowds and navmesh borders are two-dimensional.

use glam::{Vec2, Vec3};

use crate::intent::Fence;
use crate::math::{clamp, flatten, max, perpendicular, unit};

/// Two axes across up. Anticlockwise in the plane is anticlockwise from above.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    first: Vec3,
    second: Vec3,
    pub(super) up: Vec3,
}

impl Plane {
    pub(super) fn new(up: Vec3) -> Self {
        let first = perpendicular(up);
        Self { first, second: up.cross(first), up }
    }

    #[inline]
    pub(super) fn flat(&self, vector: Vec3) -> Vec2 {
        Vec2::new(vector.dot(self.first), vector.dot(self.second))
    }

    #[inline]
    pub(super) fn solid(&self, vector: Vec2) -> Vec3 {
        self.first * vector.x + self.second * vector.y
    }
}

/// A border of walkable ground, level and measured from a body that is on its walkable side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    start: Vec3,
    along: Vec3,
    length: f32,
    /// Toward the walkable side.
    normal: Vec3,
    /// To its nearest point.
    pub(crate) distance: f32,
}

impl Edge {
    /// Rounding may leave a body this far over a border that still holds it.
    pub(crate) const SLACK: f32 = 0.01;

    /// The ground is on the left from `ends[0]` to `ends[1]`. A border that faces away is nothing to the body:
    /// to get behind it, the body would first cross another.
    pub(crate) fn seen_from(position: Vec3, ends: [Vec3; 2], up: Vec3) -> Option<Self> {
        let (start, span) = (flatten(ends[0] - position, up), flatten(ends[1] - ends[0], up));
        let along = unit(span)?;
        let mut edge = Self { start, along, length: span.length(), normal: up.cross(along), distance: 0.0 };
        edge.distance = edge.nearest().length();
        let least_clearance = if edge.is_abreast() { -Self::SLACK } else { 0.0 };
        (edge.clearance() > least_clearance && edge.distance < 1e9).then_some(edge)
    }

    /// Whether the body is beside it and not beyond an end, to within rounding.
    fn is_abreast(&self) -> bool {
        self.distance < self.clearance().abs() + 1e-4
    }

    /// Adds the edge to a list that holds the nearest, nearest first.
    pub(crate) fn keep_if_near<const N: usize>(self, edges: &mut heapless::Vec<Self, N>) {
        let key = |edge: &Self| (edge.distance.to_bits(), edge.start.to_array().map(f32::to_bits));
        let place = edges.partition_point(|known| key(known) <= key(&self));
        if place < N {
            edges.truncate(N - 1);
            // There is room, since the farthest has just made way.
            let _ = edges.insert(place, self);
        }
    }

    /// From the body.
    pub(crate) fn ends(&self) -> [Vec3; 2] {
        [self.start, self.start + self.along * self.length]
    }

    fn nearest(&self) -> Vec3 {
        self.start + self.along * clamp(-self.start.dot(self.along), 0.0, self.length)
    }

    /// The metres from `point`, which is measured from the body.
    pub(crate) fn distance_to(&self, point: Vec3) -> f32 {
        let from_start = point - self.start;
        from_start.distance(self.along * clamp(from_start.dot(self.along), 0.0, self.length))
    }

    /// From its line.
    fn clearance(&self) -> f32 {
        -self.start.dot(self.normal)
    }

    /// A plane between the body and the edge. Beside an end there is a choice: the one that `way` meets later.
    pub(crate) fn fence(&self, way: Vec3) -> Fence {
        let line = Fence { normal: self.normal, gap: max(self.clearance(), 0.0) };
        // For a body that touches the edge, the way to it is only rounding, and a plane across that would let it out.
        let end = unit(-self.nearest())
            .filter(|_| self.clearance() > 0.0 && !self.is_abreast())
            .map(|normal| Fence { normal, gap: self.distance });
        end.filter(|end| -way.dot(end.normal) * line.gap < -way.dot(line.normal) * end.gap).unwrap_or(line)
    }

    /// The metres along the unit vector `direction` from `from` at which the edge is crossed outward.
    pub(crate) fn crossing(&self, from: Vec3, direction: Vec3) -> Option<f32> {
        let (clearance, closing) = (self.clearance() + from.dot(self.normal), -direction.dot(self.normal));
        let distance = max(clearance, 0.0) / closing;
        let at = (from + direction * distance - self.start).dot(self.along);
        (closing > 1e-3 && clearance > -Self::SLACK && at > 1e-3 && at < self.length - 1e-3)
            .then_some(distance)
    }

    /// How far along `direction` from `from` the ground goes on, up to `limit`.
    pub(crate) fn room(edges: &[Self], from: Vec3, direction: Vec3, limit: f32) -> f32 {
        edges.iter().filter_map(|edge| edge.crossing(from, direction)).fold(limit, crate::math::min)
    }
}
