//! A capsule against the three edges of a triangle, one edge to a lane.
//!
//! Everything is measured from the lower end of the capsule's segment, so it stays exact far from the origin.

use surefoot::math::{Vec3, max};

use crate::lanes::{Lanes, Vectors};
use crate::planes::time_to_close;

/// A capsule whose segment runs from the origin along `up`.
#[derive(Clone, Copy)]
pub(crate) struct Rod {
    pub(crate) up: Vec3,
    pub(crate) length: f32,
    pub(crate) radius: f32,
}

/// The edges. The fourth lane repeats the first.
#[derive(Clone, Copy)]
pub(crate) struct Edges<L> {
    pub(crate) start: Vectors<L>,
    pub(crate) span: Vectors<L>,
}

/// The closest approach of each edge to the segment.
#[derive(Clone, Copy)]
pub(crate) struct Approach<L> {
    point: Vectors<L>,
    /// From the edge to the segment.
    pub(crate) apart: Vectors<L>,
    pub(crate) squared: L,
}

impl<L: Lanes> Approach<L> {
    /// The point on the nearest edge, the way from there to the segment, and its length.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn nearest(&self) -> (Vec3, Vec3, f32) {
        let [a, b, c, _] = self.squared.to_array();
        let (lane, least) = if b < a { (1, b) } else { (0, a) };
        let (lane, least) = if c < least { (2, c) } else { (lane, least) };
        (self.point.lane(lane), self.apart.lane(lane), libm::sqrtf(least))
    }
}

impl<L: Lanes> Edges<L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn between(start: Vectors<L>, end: Vectors<L>) -> Self {
        Self { start, span: end - start }
    }

    pub(crate) fn of([a, b, c]: [Vec3; 3]) -> Self {
        let lanes =
            |corners: [Vec3; 4]| Vectors([0, 1, 2].map(|axis| L::new(corners.map(|corner| corner[axis]))));
        Self::between(lanes([a, b, c, a]), lanes([b, c, a, b]))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn moved(self, by: Vec3) -> Self {
        Self { start: self.start + Vectors::splat(by), ..self }
    }

    /// Whether `point` is over the triangle, whose corners wind anticlockwise about `normal`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn surround(&self, point: Vec3, normal: Vec3) -> bool {
        let side = self.span.cross(Vectors::splat(point) - self.start).dot(Vectors::splat(normal));
        L::bits(side.lt(L::splat(0.0))) == 0
    }

    /// As [`surround`](Self::surround), wider by its own rounding error, so that no ray slips between
    /// neighbours.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn nearly_surround(&self, point: Vec3, normal: Vec3) -> bool {
        let size = |Vectors([x, y, z]): Vectors<L>| x.abs() + y.abs() + z.abs();
        let side = self.span.cross(Vectors::splat(point) - self.start).dot(Vectors::splat(normal));
        let error = size(self.span) * (size(self.start) + size(Vectors::splat(point))) * L::splat(-4e-7);
        L::bits(side.lt(error)) == 0
    }

    /// A distance before which a capsule cannot touch the triangle, or infinity. It is far cheaper than a sweep.
    ///
    /// Seen along an edge, the edge is a point and the triangle a half-line behind it. Any plane through the edge
    /// that leans away from the triangle separates the two until the capsule reaches it. This takes the plane that
    /// faces the capsule when it has gone `guess` metres, so the bound is tightest for a touch about there.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn earliest_touch(
        &self,
        normal: Vectors<L>,
        shaft: Vectors<L>,
        way: Vectors<L>,
        radius: L,
        guess: L,
    ) -> f32 {
        let zero = L::splat(0.0);
        let one = L::splat(1.0);
        // Each edge's cross-section has two axes: out from the triangle within its plane, and along its normal.
        let outward = self.span.cross(normal);
        let to_unit = one / self.span.dot(self.span).sqrt();
        let section = |vector: Vectors<L>| [vector.dot(outward) * to_unit, vector.dot(normal)];
        let dot = |a: [L; 2], b: [L; 2]| a[0] * b[0] + a[1] * b[1];
        let along = |from: [L; 2], way: [L; 2], far: L| [from[0] + way[0] * far, from[1] + way[1] * far];
        let foot = section(self.start).map(|part| zero - part);
        let shaft = section(shaft);
        let way = section(way);

        let moved = along(foot, way, guess);
        let share = ((zero - dot(moved, shaft)) / dot(shaft, shaft)).within(one);
        let nearest = along(moved, shaft, share);
        // The plane's normal is not of unit length, but its length cancels in the quotient.
        let plane = [nearest[0].max(zero), nearest[1]];
        let gap = dot(plane, foot) + dot(plane, shaft).min(zero) - radius * dot(plane, plane).sqrt();
        let [a, b, c, _] = time_to_close(gap, zero - dot(plane, way)).to_array();
        max(max(a, b), c)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn approach(&self, rod: &Rod) -> Approach<L> {
        let (up, one) = (Vectors::<L>::splat(rod.up), L::splat(1.0));
        let (start_height, rise) = (self.start.dot(up), self.span.dot(up));
        if L::bits(L::splat(0.0).lt(start_height)) == 0 {
            // Only the lower end can be nearest to what is all under it, as a floor is.
            let point = self.start
                + self.span
                    * ((L::splat(0.0) - self.start.dot(self.span)) / self.span.dot(self.span)).within(one);
            return Approach { point, apart: Vectors::splat(Vec3::ZERO) - point, squared: point.dot(point) };
        }
        let across = self.span - up * rise;
        // Closest as lines, then each held to its ends in turn. An upright edge gives NaN, and so its start.
        let share = ((up * start_height - self.start).dot(across) / across.dot(across)).within(one);
        let height = (start_height + rise * share).within(L::splat(rod.length));
        let share = ((up * height - self.start).dot(self.span) / self.span.dot(self.span)).within(one);
        let point = self.start + self.span * share;
        let apart = up * point.dot(up).within(L::splat(rod.length)) - point;
        Approach { point, apart, squared: apart.dot(apart) }
    }

    /// How far a rod that is clear of the edges moves along `direction` before it touches one, or anything over
    /// `limit` if that is further.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn first_touch(&self, rod: &Rod, direction: Vec3, limit: f32) -> f32 {
        let (zero, one, never) = (L::splat(0.0), L::splat(1.0), L::splat(f32::INFINITY));
        let (up, way) = (Vectors::<L>::splat(rod.up), Vectors::<L>::splat(direction));
        let (radius, length) = (L::splat(rod.radius), L::splat(rod.length));
        let keep = |time: L, along: L, end: L| L::select(zero.le(along) & along.le(end), time, never);
        // When a point at `from`, moving at `speed`, comes within the radius of the origin. The cross product
        // keeps the discriminant exact for a distant start.
        let meet = |from: Vectors<L>, speed: Vectors<L>| {
            let (closing, miss) = (zero - from.dot(speed), from.cross(speed));
            let room = speed.dot(speed) * radius * radius - miss.dot(miss);
            let time = (from.dot(from) - radius * radius) / (closing + room.sqrt());
            L::select(zero.lt(closing) & zero.lt(room), time.max(zero), never)
        };

        // Each cap against the edges, and against the corners.
        let inverse = one / self.span.dot(self.span);
        let way_along = way.dot(self.span) * inverse;
        let way_across = way - self.span * way_along;
        let cap = |height: L| {
            let from = up * height - self.start;
            let along = from.dot(self.span) * inverse;
            let time = meet(from - self.span * along, way_across);
            meet(from, way).min(keep(time, along + way_along * time, one))
        };
        let least = |times: L| {
            let [a, b, c, _] = times.to_array();
            surefoot::math::min(surefoot::math::min(a, b), c)
        };
        let mut first = cap(zero);
        let (start_height, rise, climb) = (self.start.dot(up), self.span.dot(up), way.dot(up));
        let lowest = (climb * first.min(L::splat(limit))).min(zero);
        let is_under = start_height.le(lowest) & (start_height + rise).le(lowest);
        if L::bits(is_under) == 15 {
            return least(first);
        }
        let under_top = lowest + length;
        if L::bits(start_height.le(under_top) & (start_height + rise).le(under_top)) != 15 {
            first = cap(length).min(first);
        }

        // The shaft against the corners, and against the edges.
        let (from, level_way, across) =
            (up * start_height - self.start, way - up * climb, self.span - up * rise);
        let time = meet(from, level_way);
        first = keep(time, start_height - climb * time, length).min(first);

        let (side, width) = (across.cross(up), across.dot(across));
        let (offset, speed) = (from.dot(side), level_way.dot(side));
        let time = ((offset.abs() - radius * width.sqrt()) / speed.abs()).max(zero);
        let time =
            L::select((offset * speed).lt(zero) & (L::splat(1e-10) * rise * rise).lt(width), time, never);
        let share = (from + level_way * time).dot(across) / width;
        first = keep(keep(time, share, one), start_height + rise * share - climb * time, length).min(first);

        least(first)
    }
}
