//! The allowed velocity that is nearest to a wish.

use glam::Vec2;

use crate::math::{clamp, max, min, sqrt};

/// Allows the velocities whose part along `normal` is at least `least`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limit {
    pub(super) normal: Vec2,
    pub(super) least: f32,
}

/// Most important first.
pub(super) struct Limits {
    limits: [Limit; 16],
    count: usize,
}

impl Limits {
    #[inline]
    pub(super) fn new() -> Self {
        Self { limits: [Limit::default(); 16], count: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, limit: Limit) {
        if let Some(free) = self.limits.get_mut(self.count) {
            (*free, self.count) = (limit, self.count + 1);
        }
    }

    #[inline]
    pub(super) fn allow(&self, velocity: Vec2) -> bool {
        self.limits
            .iter()
            .take(self.count)
            .fold(true, |all, limit| all & (velocity.dot(limit.normal) >= limit.least))
    }

    /// Adds one limit at a time: when the best so far breaks the next, the new best lies on that one's line.
    /// A limit that those before it rule out is dropped, so in a crush the nearest neighbours count.
    #[inline]
    pub(super) fn nearest(&mut self, wish: Vec2, max_speed: f32) -> Vec2 {
        let mut best = wish;
        for index in 0..self.count.min(16) {
            let Limit { normal, least } = self.limits[index];
            if best.dot(normal) >= least {
                continue;
            }
            let least = min(least, max_speed);
            let (foot, along, half) =
                (normal * least, normal.perp(), sqrt(max_speed * max_speed - least * least));
            let (mut low, mut high) = (-half, half);
            for earlier in &self.limits[..index] {
                let (slope, lack) =
                    (along.dot(earlier.normal), earlier.least - foot.dot(earlier.normal) - 1e-6);
                let bound = lack / max(slope.abs(), 1e-9);
                // Whichever end the limit does not bound gets a bound that is far away.
                let far = 1e30f32.copysign(slope);
                (low, high) = (max(low, min(bound, far)), min(high, max(-bound, far)));
            }
            if low <= high {
                best = foot + along * clamp(wish.dot(along), low, high);
            } else {
                self.limits[index].least = -1e9;
            }
        }
        best
    }
}
