//! A straight line along the mesh, from polygon to polygon.
//!
//! Routes begin and end on corners and run along borders, so a line that touches a corner is the usual case. Such a
//! line goes on in whichever polygon round that corner takes it further.

use surefoot::math::{Vec2, clamp, max, min};

use crate::areas::ANY_OPEN;
use crate::discs::Discs;
use crate::format::beyond;
use crate::mesh::Mesh;
use crate::plane::{TOUCH, passes_within};
use crate::polygon::Place;

/// What stopped a line.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stop {
    /// A border, with its next corners to the left and to the right.
    Border([Vec2; 2]),
    Disc(usize),
}

/// How far a line went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Raycast {
    pub(crate) end: Place,
    /// Its metres, each at its area's cost.
    pub(crate) cost: f32,
    /// The greatest cost of an area that it crossed.
    pub(crate) dearest: f32,
    pub(crate) stop: Option<Stop>,
}

struct Line {
    from: Vec2,
    direction: Vec2,
}

/// Where a line leaves a polygon.
#[derive(Clone, Copy)]
struct Exit {
    distance: f32,
    edge: u32,
    /// Whether it leaves by the corner at which the edge begins.
    at_corner: bool,
}

impl Line {
    /// The metres by which `point` is on the left.
    #[inline(always)]
    fn offset(&self, point: Vec2) -> f32 {
        (point - self.from).perp_dot(self.direction)
    }

    #[inline(always)]
    fn distance_to(&self, point: Vec2) -> f32 {
        (point - self.from).dot(self.direction)
    }

    fn at(&self, distance: f32) -> Vec2 {
        self.from + self.direction * distance
    }
}

impl Mesh<'_> {
    /// Follows the line from `from` toward `to`, over areas that cost at most `ceiling` and outside `discs`.
    pub(crate) fn raycast(&self, from: Place, to: Vec2, ceiling: f32, discs: &Discs) -> Raycast {
        let length = from.point.distance(to);
        let mut cast = Raycast { end: Place { point: to, ..from }, cost: 0.0, dearest: 1.0, stop: None };
        if length < TOUCH {
            return cast;
        }
        let line = Line { from: from.point, direction: (to - from.point) / length };
        let crossed = discs.crossed_by(discs.all(), from.point, to);
        let mut border = [from.point; 2];
        let mut gone = 0.0;
        let mut way_out = self.exit(from.polygon, &line);
        // A line meets a convex polygon once. The bound is for polygons that are not convex.
        for _ in 0..self.parts.polygons.len() {
            let Some(exit) = way_out else { break };
            let polygon = cast.end.polygon;
            let edge = self.parts.outline(polygon).edge(exit.edge);
            // At a shallow angle, rounding moves the crossing far along an edge on which the line ends.
            let ends_here = exit.distance >= length - TOUCH || passes_within(edge.from, edge.to, to, TOUCH);
            let reached = if ends_here { length } else { clamp(exit.distance, gone, length) };
            if crossed != 0 {
                let met = discs.crossed_by(crossed, line.at(gone), line.at(reached));
                if let Some(disc) = discs.first_on_storey(met, self, polygon) {
                    cast.end.point = line.at(gone);
                    cast.stop = Some(Stop::Disc(disc));
                    return cast;
                }
            }
            let rate = self.rate_along(polygon, &line);
            cast.cost += (reached - gone) * rate;
            if reached - gone > TOUCH {
                cast.dearest = max(cast.dearest, rate);
            }
            gone = reached;
            if ends_here {
                return cast;
            }
            way_out = None;
            if exit.at_corner {
                let ends = self.round_corner(polygon, exit.edge, ceiling, |other| {
                    let further = self.exit(other, &line).filter(|next| next.distance > exit.distance);
                    if way_out.is_none() && further.is_some() {
                        way_out = further;
                        cast.end.polygon = other;
                    }
                });
                border = ends.unwrap_or([edge.from; 2]);
            } else if self.leads_on(edge.entry, ceiling) {
                cast.end.polygon = beyond(edge.entry);
                way_out = self.exit(cast.end.polygon, &line);
            } else {
                border = [edge.to, edge.from];
            }
        }
        cast.end.point = line.at(gone);
        cast.stop = Some(Stop::Border(border));
        cast
    }

    /// Whether a line got all the way to `to`, and not to another storey over or under it.
    pub(crate) fn arrives(&self, cast: &Raycast, to: Place) -> bool {
        cast.stop.is_none() && (cast.end.polygon == to.polygon || self.meet_at(cast.end.polygon, to))
    }

    /// Whether `place` is on an edge or a corner by which its polygon is joined to `other`.
    fn meet_at(&self, other: u32, place: Place) -> bool {
        // A line that ends this near to a corner may have stopped in any polygon round it.
        const NEAR: f32 = 4.0 * TOUCH;
        let mut seen = heapless::Vec::<u32, 32>::from_array([place.polygon]);
        let mut next = 0;
        while let Some(&polygon) = seen.get(next) {
            next += 1;
            for edge in self.parts.outline(polygon).edges() {
                let is_way = self.leads_on(edge.entry, ANY_OPEN)
                    && passes_within(edge.from, edge.to, place.point, NEAR);
                if is_way && beyond(edge.entry) == other {
                    return true;
                }
                if is_way && !seen.contains(&beyond(edge.entry)) && seen.push(beyond(edge.entry)).is_err() {
                    return false;
                }
            }
        }
        false
    }

    /// The furthest point at which the line touches a polygon.
    #[inline]
    fn exit(&self, polygon: u32, line: &Line) -> Option<Exit> {
        let mut best: Option<Exit> = None;
        for edge in self.parts.outline(polygon).edges() {
            let right = -line.offset(edge.from);
            let left = line.offset(edge.to);
            let at_corner = right.abs() <= TOUCH;
            let distance = if at_corner {
                line.distance_to(edge.from)
            } else if right > TOUCH && left > TOUCH {
                let start = line.distance_to(edge.from);
                start + (line.distance_to(edge.to) - start) * (right / (right + left))
            } else {
                continue;
            };
            if best.is_none_or(|best| distance > best.distance) {
                best = Some(Exit { distance, edge: edge.index, at_corner });
            }
        }
        best
    }

    /// The cost of a metre of the line in a polygon. Along an edge it is that of the cheaper side.
    #[inline]
    fn rate_along(&self, polygon: u32, line: &Line) -> f32 {
        let own = self.rate(polygon);
        if own <= 1.0 {
            return own;
        }
        let is_on_line = |point: Vec2| line.offset(point).abs() <= TOUCH;
        let edges = self.parts.outline(polygon).edges();
        edges
            .filter(|edge| is_on_line(edge.from) && is_on_line(edge.to) && self.leads_on(edge.entry, own))
            .fold(own, |rate, edge| min(rate, self.rate(beyond(edge.entry))))
    }
}
