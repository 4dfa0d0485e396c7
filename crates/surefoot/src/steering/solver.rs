//! ORCA's linear program: the velocity nearest to a wish, within some half-planes and a top speed. It is solved
//! incrementally, one half-plane at a time.

use glam::Vec2;

use super::lanes::{Lanes, Vectors};
use crate::math::{clamp, max, min, sqrt};

const MOST: usize = 16;

/// Half-planes, the most important first. Each allows the velocities `v` for which `v · (x, y) >= least`.
pub(super) struct Limits {
    /// With room for four more than are kept.
    x: [f32; MOST + 4],
    y: [f32; MOST + 4],
    least: [f32; MOST + 4],
    count: usize,
}

impl Limits {
    #[inline(always)]
    pub(super) const fn new() -> Self {
        Self { x: [0.0; _], y: [0.0; _], least: [0.0; _], count: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, normal: Vec2, least: f32) {
        let at = self.count.min(MOST);
        self.x[at] = normal.x;
        self.y[at] = normal.y;
        self.least[at] = least;
        self.count = MOST.min(at + 1);
    }

    /// Adds the first `count` of four.
    #[inline(always)]
    pub(super) fn push_four(&mut self, normal: Vectors, least: Lanes, count: usize) {
        let at = self.count.min(MOST);
        self.x[at..at + 4].copy_from_slice(&normal.x.0);
        self.y[at..at + 4].copy_from_slice(&normal.y.0);
        self.least[at..at + 4].copy_from_slice(&least.0);
        self.count = MOST.min(at + count.min(4));
    }

    #[inline(always)]
    fn allows(&self, index: usize, velocity: Vec2) -> bool {
        velocity.x * self.x[index] + velocity.y * self.y[index] >= self.least[index]
    }

    #[inline(always)]
    pub(super) fn allow(&self, velocity: Vec2) -> bool {
        (0..self.count.min(MOST)).all(|index| self.allows(index, velocity))
    }

    /// Adds one limit at a time: when the best so far breaks the next, the new best lies on that one's line.
    /// A limit that those before it rule out is dropped, so in a crush the nearest neighbours count.
    #[inline(always)]
    pub(super) fn nearest(&mut self, wish: Vec2, max_speed: f32) -> Vec2 {
        let mut best = wish;
        for index in 0..self.count.min(MOST) {
            if !self.allows(index, best) {
                best = self.along(index, wish, max_speed).unwrap_or(best);
            }
        }
        best
    }

    /// The point on one limit's line that is nearest to `wish` and keeps those before it.
    #[inline(always)]
    fn along(&mut self, index: usize, wish: Vec2, max_speed: f32) -> Option<Vec2> {
        let normal = Vec2::new(self.x[index], self.y[index]);
        let least = min(self.least[index], max_speed);
        let foot = normal * least;
        let along = normal.perp();
        let half = sqrt(max_speed * max_speed - least * least);
        let (mut low, mut high) = (-half, half);
        for earlier in 0..index {
            let normal = Vec2::new(self.x[earlier], self.y[earlier]);
            let slope = along.dot(normal);
            let lack = self.least[earlier] - foot.dot(normal) - 1e-6;
            let bound = lack / max(slope.abs(), 1e-9);
            // Whichever end the limit does not bound gets a bound that is far away.
            let far = 1e30f32.copysign(slope);
            (low, high) = (max(low, min(bound, far)), min(high, max(-bound, far)));
        }
        if low > high {
            // It cannot be kept with the earlier ones, so from here on it allows everything.
            self.least[index] = -1e9;
        }
        (low <= high).then(|| foot + along * clamp(wish.dot(along), low, high))
    }
}
