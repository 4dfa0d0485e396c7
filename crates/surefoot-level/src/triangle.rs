//! A capsule against one triangle: its face first, and its edges only if it must.

use surefoot::math::{Vec3, max, min};

use crate::edges::{Edges, Rod};
use crate::lanes::{Lanes, Vectors};

/// Hits within about this many metres of each other are a tie. A face then wins over an edge, and at an edge
/// the most level face wins.
pub(crate) const TIE: f32 = 1e-4;

/// The metres by which a lower bound widens the capsule, so that rounding rules out no real hit.
const BOUND_SLACK: f32 = 2e-4;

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

pub(crate) enum FaceSweep {
    Hit(Touch),
    Miss,
    /// The face itself is missed. An edge may be hit.
    Edges,
}

/// How a segment lies against a plane.
struct Lie {
    /// The plane's normal on the side of the segment's middle.
    facing: Vec3,
    /// The distance of the nearer end, negative if it has passed through.
    near: f32,
    /// That end, or the point of passing through.
    point: Vec3,
}

impl<L: Lanes> Triangle<L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn lie(&self, rod: &Rod) -> Lie {
        let top = self.height + rod.length * rod.up.dot(self.normal);
        let side = if self.height + top < 0.0 { -1.0 } else { 1.0 };
        let (low, high) = (self.height * side, top * side);
        let (near, share) = if high < low - 1e-6 { (high, 1.0) } else { (low, 0.0) };
        let share = if near < 0.0 && (low - high).abs() > 1e-6 { low / (low - high) } else { share };
        Lie { facing: self.normal * side, near, point: rod.up * (rod.length * share) }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn sweep_face(&self, rod: &Rod, direction: Vec3) -> FaceSweep {
        let Lie { facing, near, point } = self.lie(rod);
        let (gap, closing) = (near - rod.radius, -direction.dot(facing));
        if gap > 0.0 && closing <= 0.0 {
            return FaceSweep::Miss;
        }
        let distance = if gap > 0.0 { gap / closing } else { 0.0 };
        let end = point + direction * distance;
        if !self.edges.surround(end, self.normal) {
            return FaceSweep::Edges;
        }
        if gap <= 0.0 && closing <= 1e-6 {
            return FaceSweep::Miss;
        }
        FaceSweep::Hit(Touch {
            distance,
            point: end - facing * min(max(near, 0.0), rod.radius),
            normal: facing,
            face: facing,
        })
    }

    /// A distance before which the rod cannot touch the triangle, or infinity. It is far cheaper than a sweep.
    ///
    /// Seen along an edge, the edge is a point and the triangle a half-line behind it. Any plane through the edge
    /// that leans away from the triangle separates the two until the rod reaches it. This takes the plane that
    /// faces the rod when it has gone `guess` metres, so the bound is tightest for a touch about there.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn earliest_touch(&self, rod: &Rod, direction: Vec3, guess: f32) -> f32 {
        let Edges { start, span } = self.edges;
        let zero = L::splat(0.0);
        // Vectors in each edge's cross-section: out from the triangle within its plane, and along its normal.
        let outward = span.cross(Vectors::splat(self.normal)) * (L::splat(1.0) / span.dot(span).sqrt());
        let section = |vector: Vec3| [Vectors::splat(vector).dot(outward), L::splat(vector.dot(self.normal))];
        let dot = |a: [L; 2], b: [L; 2]| a[0] * b[0] + a[1] * b[1];
        let along = |from: [L; 2], way: [L; 2], far: L| [from[0] + way[0] * far, from[1] + way[1] * far];
        let foot = [zero - start.dot(outward), L::splat(self.height)];
        let shaft = section(rod.up * rod.length);
        let way = section(direction);

        let moved = along(foot, way, L::splat(guess));
        let share = ((zero - dot(moved, shaft)) / dot(shaft, shaft)).within(L::splat(1.0));
        let nearest = along(moved, shaft, share);
        // Not of unit length, which cancels in the quotient.
        let plane = [nearest[0].max(zero), nearest[1]];
        let reach = L::splat(rod.radius + BOUND_SLACK) * dot(plane, plane).sqrt();
        let gap = dot(plane, foot) + dot(plane, shaft).min(zero) - reach;
        let closing = (zero - dot(plane, way)).max(zero);
        let [a, b, c, _] = (gap / closing).max(zero).to_array();
        max(max(a, b), c)
    }

    /// The closest approach.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn closest(&self, rod: &Rod) -> Touch {
        let Lie { facing, near, point } = self.lie(rod);
        if self.edges.surround(point, self.normal) {
            return Touch {
                distance: near - rod.radius,
                point: point - facing * max(near, 0.0),
                normal: facing,
                face: facing,
            };
        }
        closest_edge(&self.edges, rod, facing)
    }

    /// The first touch of the face, or of an edge within `limit`, with what orders it among other hits.
    pub(crate) fn sweep(&self, rod: &Rod, direction: Vec3, limit: f32) -> Option<(f32, Touch)> {
        match self.sweep_face(rod, direction) {
            FaceSweep::Hit(touch) => Some((touch.distance, touch)),
            FaceSweep::Miss => None,
            FaceSweep::Edges => {
                self.sweep_edges(rod, direction, limit).map(|touch| (edge_key(&touch, rod.up), touch))
            }
        }
    }

    /// The first touch of an edge within `limit`.
    #[inline]
    pub(crate) fn sweep_edges(&self, rod: &Rod, direction: Vec3, limit: f32) -> Option<Touch> {
        let mut touch = sweep_edges(&self.edges, rod, direction, limit, self.lie(rod).facing)?;
        // Seen exactly edge on, a face counts as a top.
        let seen = self.normal.dot(touch.normal);
        let side = if seen.abs() > 1e-3 { seen } else { self.normal.dot(rod.up) };
        touch.face = if side < 0.0 { -self.normal } else { self.normal };
        Some(touch)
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
    let travel = direction * distance;
    let touch = closest_edge(&edges.moved(-travel), rod, fallback);
    (!overlapping || direction.dot(touch.normal) < -1e-6).then_some(Touch {
        distance,
        point: touch.point + travel,
        ..touch
    })
}

/// What orders a hit on an edge among other hits.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn edge_key(touch: &Touch, up: Vec3) -> f32 {
    touch.distance + TIE * (2.0 - touch.face.dot(up))
}
