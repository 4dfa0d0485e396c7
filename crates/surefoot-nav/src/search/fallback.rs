//! Where a route ends when it cannot get to its goal.

use surefoot::math::{Vec2, Vec3};

use super::expand::Expansion;
use crate::discs::{Disc, members};
use crate::plane::{TOUCH, between, level, nearest_on};
use crate::polygon::Place;

/// Metres by which a ring round a body may stand off it. It is not worth walking round the body to gain this.
const RING_ERROR: f32 = 0.02;

/// The place nearest to the goal of those that a search has reached.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fallback {
    /// The node from which it is in sight.
    pub(super) node: u32,
    pub(super) place: Place,
    /// Metres from the goal.
    pub(super) gap: f32,
    /// The cost from the start.
    pub(super) cost: f32,
}

impl Fallback {
    /// Tries each point of the node's polygon that could be the nearest to `goal` in a piece of free ground.
    pub(super) fn improve(&mut self, from: &Expansion<'_>, goal: Vec3) {
        let outline = from.mesh.parts.outline(from.visit.place.polygon);
        let aim = level(goal);
        let nearest = outline.nearest(aim);
        if nearest.distance_squared(aim) >= self.gap * self.gap {
            return;
        }
        self.consider(from, nearest, goal);
        if from.near == 0 {
            return;
        }
        self.consider(from, from.visit.place.point, goal);
        for edge in outline.edges() {
            from.discs.free_stretches(from.near, edge.from, edge.to, |shares| {
                let [start, end] = shares.map(|share| between(edge.from, edge.to, share));
                self.consider(from, nearest_on(start, end, aim), goal);
            });
        }
        let mut consider_if_inside = |point: Vec2| {
            if point.distance_squared(aim) < self.gap * self.gap && outline.nearest(point) == point {
                self.consider(from, point, goal);
            }
        };
        for index in members(from.near) {
            let disc = from.discs.get(index);
            // Every point of a rim is as near to a goal in the very middle, so the side of the node is taken.
            let is_central = aim.distance_squared(disc.center) < TOUCH * TOUCH;
            let toward = if is_central { from.visit.place.point } else { aim };
            consider_if_inside(
                disc.center + (toward - disc.center).normalize_or_zero() * disc.outer_radius(),
            );
            for other in members(from.near).take_while(|other| *other < index) {
                notches(disc, from.discs.get(other)).into_iter().flatten().for_each(&mut consider_if_inside);
            }
        }
    }

    fn consider(&mut self, from: &Expansion<'_>, point: Vec2, goal: Vec3) {
        // The first of several that are as near is the cheapest to get to.
        let to_beat = self.gap - if from.near == 0 { TOUCH } else { RING_ERROR };
        if point.distance(level(goal)) >= to_beat || !from.sees(point) {
            return;
        }
        let place = Place { polygon: from.visit.place.polygon, point };
        let gap = from.mesh.parts.on_ground(place).distance(goal);
        if gap < to_beat {
            *self = Self { node: from.node, place, gap, cost: from.cost_to(point) };
        }
    }
}

/// The points at which the circles round two rings cross.
fn notches(a: &Disc, b: &Disc) -> Option<[Vec2; 2]> {
    let span = b.center - a.center;
    let squared = span.length_squared();
    let [near, far] = [a, b].map(|disc| disc.outer_radius() * disc.outer_radius());
    // Both are measured in spans.
    let along = 0.5 * (squared + near - far) / squared;
    let across_squared = near / squared - along * along;
    (squared > TOUCH * TOUCH && across_squared > 0.0).then(|| {
        let middle = a.center + span * along;
        let across = span.perp() * libm::sqrtf(across_squared);
        [middle + across, middle - across]
    })
}
