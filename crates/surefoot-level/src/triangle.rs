//! A capsule against one triangle: its face first, and its edges only if it must.

use surefoot::math::{Vec3, clamp, max};

use crate::edges::{Edges, Rod};
use crate::lanes::{Lanes, Vectors};
use crate::planes::Planes;

/// Hits within about this many metres of each other are a tie. A face then wins over an edge, and at an edge
/// the most level face wins.
pub(crate) const TIE: f32 = 1e-4;

/// A capsule that overlaps already is stopped only if it goes deeper by more than this for each metre.
pub(crate) const LEAST_CLOSING: f32 = 1e-6;

/// A face is seen edge on from within this many radians of its plane.
const EDGE_ON: f32 = 1e-3;

/// A triangle, measured from the lower end of a capsule's segment.
#[derive(Clone, Copy)]
pub(crate) struct Triangle<L> {
    pub(crate) edges: Edges<L>,
    /// The corners wind anticlockwise about it.
    pub(crate) normal: Vec3,
    /// The signed distance of the origin from the plane.
    pub(crate) height: f32,
}

/// Where a capsule touches or comes closest.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// Along a sweep, or the gap of a contact.
    pub(crate) distance: f32,
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) face: Vec3,
}

impl Touch {
    /// A sweep's touch of the inside of a face, when the nearest point of the segment has come to `center`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn on_face(distance: f32, center: Vec3, facing: Vec3, clearance: f32) -> Self {
        Self { distance, point: center - facing * clearance, normal: facing, face: facing }
    }
}

impl<L: Lanes> Triangle<L> {
    /// Its plane, in every lane.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn plane(&self, rod: &Rod) -> Planes<L> {
        Planes::new(Vectors::splat(self.normal), L::splat(self.height), Vectors::splat(rod.up * rod.length))
    }

    /// The closest approach.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn closest(&self, rod: &Rod) -> Touch {
        let plane = self.plane(rod);
        let nearest = plane.nearest();
        let (center, facing) = (nearest.center.lane(0), nearest.facing.lane(0));
        if !self.edges.surround(center, self.normal) {
            return closest_edge(&self.edges, rod, facing);
        }
        let clearance = plane.clearance().to_array()[0];
        Touch::on_face(clearance - rod.radius, center, facing, max(clearance, 0.0))
    }

    /// The first touch of the face, or of an edge within `limit`, with its rank among other hits.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn sweep(&self, rod: &Rod, direction: Vec3, limit: f32) -> Option<(f32, Touch)> {
        let plane = self.plane(rod);
        let way = Vectors::splat(direction);
        let distance = plane.reach(way, L::splat(rod.radius)).to_array()[0];
        if distance == f32::INFINITY {
            return None;
        }
        let nearest = plane.nearest();
        let center = nearest.center.lane(0) + direction * distance;
        let facing = nearest.facing.lane(0);
        if !self.edges.surround(center, self.normal) {
            return Some(self.rank_edge(sweep_edges(&self.edges, rod, direction, limit, facing)?, rod.up));
        }
        if distance == 0.0 && plane.closing(way).to_array()[0] <= LEAST_CLOSING {
            return None;
        }
        let clearance = clamp(plane.clearance().to_array()[0], 0.0, rod.radius);
        Some((distance, Touch::on_face(distance, center, facing, clearance)))
    }

    /// Gives a touch of one of its edges its face and its rank.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn rank_edge(&self, touch: Touch, up: Vec3) -> (f32, Touch) {
        // Seen edge on, a face counts as a top.
        let seen = self.normal.dot(touch.normal);
        let side = if seen.abs() > EDGE_ON { seen } else { self.normal.dot(up) };
        let face = if side < 0.0 { -self.normal } else { self.normal };
        (edge_rank(touch.distance, face, up), Touch { face, ..touch })
    }
}

/// The closest approach to any edge. `fallback` is the normal if the segment itself is touched.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn closest_edge<L: Lanes>(edges: &Edges<L>, rod: &Rod, fallback: Vec3) -> Touch {
    let (point, apart, length) = edges.approach(rod).nearest();
    let normal = if length > 1e-7 { apart / length } else { fallback };
    Touch { distance: length - rod.radius, point, normal, face: normal }
}

#[inline]
pub(crate) fn sweep_edges<L: Lanes>(
    edges: &Edges<L>,
    rod: &Rod,
    direction: Vec3,
    limit: f32,
    fallback: Vec3,
) -> Option<Touch> {
    // The plane through each closest point separates the capsule from that edge. Most sweeps never reach it.
    let approach = edges.approach(rod);
    let (radius, length) = (L::splat(rod.radius), approach.squared.sqrt());
    let closing = L::splat(0.0) - approach.apart.dot(Vectors::splat(direction));
    let overlapping = L::bits(length.le(radius)) != 0;
    if !overlapping && L::bits(((length - radius) * length).le(closing * L::splat(limit))) == 0 {
        return None;
    }
    let distance = if overlapping { 0.0 } else { edges.first_touch(rod, direction, limit) };
    if distance > limit {
        return None;
    }
    let touch = touch_after(edges, rod, direction, distance, fallback);
    (!overlapping || direction.dot(touch.normal) < -LEAST_CLOSING).then_some(touch)
}

/// Where the rod touches the edges once it has gone `distance`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn touch_after<L: Lanes>(
    edges: &Edges<L>,
    rod: &Rod,
    direction: Vec3,
    distance: f32,
    fallback: Vec3,
) -> Touch {
    let travel = direction * distance;
    let touch = closest_edge(&edges.moved(-travel), rod, fallback);
    Touch { distance, point: touch.point + travel, ..touch }
}

/// The rank of a hit on an edge: one [`TIE`] after a face, and up to two more if its own face is not level.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn edge_rank(distance: f32, face: Vec3, up: Vec3) -> f32 {
    distance + TIE * (2.0 - face.dot(up))
}
