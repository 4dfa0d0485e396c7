//! The displacement nearest to a wish that lies beyond several planes. Unlike [`Planes`](super::planes::Planes), these
//! need not pass through the body, since what moves can demand that it go somewhere.

use glam::Vec3;

use super::probe::Blocked;
use crate::math::{level_unit, max};

/// Surfaces that close at a narrow angle would shoot a body out from between them. Past this many metres for each metre
/// that they close, they crush it instead.
const MOST_LEVERAGE: f32 = 10.0;

/// Metres by which rounding may leave a solution short of a plane.
const SLACK: f32 = 2e-5;

/// Who gives way when a body has no room. The weakest passes through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Firmness {
    /// It moves, and not with the body.
    Mover,
    /// It moves with the body's frame, as the floor and the walls of a train do.
    Vehicle,
    /// It stands still, and never gives way.
    Level,
}

/// A demand that the body's displacement along a hit's normal be at least so much.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfSpace {
    pub(super) hit: Blocked,
    pub(super) least: f32,
    /// Of the surface, in the world.
    pub(super) velocity: Vec3,
    pub(super) firmness: Firmness,
}

impl HalfSpace {
    /// How far `displacement` falls short.
    pub(super) fn depth_at(&self, displacement: Vec3) -> f32 {
        self.least - displacement.dot(self.hit.normal)
    }

    /// The upright plane that asks as much at the height of `displacement`, if this one faces upward at all.
    pub(super) fn upright(mut self, up: Vec3, displacement: Vec3) -> Self {
        let normal = self.hit.normal;
        if let Some(level) = level_unit(normal, up).filter(|_| normal.dot(up) > 0.0) {
            self.least = displacement.dot(level) + self.depth_at(displacement) / level.dot(normal);
            self.hit.normal = level;
        }
        self
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct HalfSpaces(heapless::Vec<HalfSpace, 6>);

impl HalfSpaces {
    /// Returns `false` if there is no room.
    pub(super) fn add(&mut self, limit: HalfSpace) -> bool {
        self.0.push(limit).is_ok()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.is_full()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &HalfSpace> {
        self.0.iter()
    }

    /// Takes out the latest of the least firm, unless all are the level.
    pub(super) fn remove_weakest(&mut self) -> Option<HalfSpace> {
        let (index, weakest) = self.0.iter().enumerate().rev().min_by_key(|(_, limit)| limit.firmness)?;
        (weakest.firmness < Firmness::Level).then(|| self.0.remove(index))
    }

    /// Only those that `displacement` lies on.
    pub(super) fn pressing_at(mut self, displacement: Vec3) -> Self {
        self.0.retain(|limit| limit.depth_at(displacement) > -10.0 * SLACK);
        self
    }

    /// The allowed displacement nearest to `wish`, if there is one within reason.
    pub(super) fn nearest(&self, wish: Vec3) -> Option<Vec3> {
        let mut best: Option<Vec3> = None;
        let mut consider = |change: Vec3| {
            let slack = SLACK * max(wish.length() + change.length(), 1.0);
            let is_allowed = self.iter().all(|limit| limit.depth_at(wish + change) <= slack);
            if is_allowed && best.is_none_or(|best| change.length_squared() < best.length_squared()) {
                best = Some(change);
            }
        };
        // The nearest point lies on none of the planes, on one, on the line where two meet, or at the corner of three.
        consider(Vec3::ZERO);
        let plane = |index: usize| (self.0[index].hit.normal, self.0[index].depth_at(wish));
        for first in 0..self.0.len() {
            let (a, a_depth) = plane(first);
            consider(a * a_depth);
            for second in 0..first {
                let (b, b_depth) = plane(second);
                corner([(a, a_depth), (b, b_depth), (a.cross(b), 0.0)]).into_iter().for_each(&mut consider);
                for third in 0..second {
                    corner([(a, a_depth), (b, b_depth), plane(third)]).into_iter().for_each(&mut consider);
                }
            }
        }
        let deepest = self.iter().map(|limit| limit.depth_at(wish)).fold(0.0, max);
        let all_level = self.iter().all(|limit| limit.firmness == Firmness::Level);
        best.filter(|change| all_level || change.length() <= MOST_LEVERAGE * deepest)
            .map(|change| wish + change)
    }
}

/// Where three planes meet, by Cramer's rule. Each is a normal and its product with that point.
fn corner([(a, on_a), (b, on_b), (c, on_c)]: [(Vec3, f32); 3]) -> Option<Vec3> {
    let determinant = a.dot(b.cross(c));
    (determinant.abs() > 1e-6)
        .then(|| (b.cross(c) * on_a + c.cross(a) * on_b + a.cross(b) * on_c) / determinant)
}
