//! The mouth of a funnel, carried along with each node.
//!
//! Costs that are summed from the middle of one edge to the next zigzag, and so pick the wrong way round things. Here a
//! cost is measured straight from the last corner at which the way had to bend.

use surefoot::math::{Vec2, clamp};

use crate::plane::{between, left_of, share_along};

/// What can be seen from a way's last corner, through the edges that it has crossed since.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    apex: Vec2,
    /// The cost from the start to the apex.
    cost: f32,
    /// The corners that bound the view. One that is at the apex bounds nothing.
    left: Vec2,
    right: Vec2,
}

/// The share of an edge at which the shortest way from `from` to `goal` by that edge touches it.
#[inline(always)]
pub(super) fn best_share([right, left]: [Vec2; 2], from: Vec2, goal: Vec2) -> f32 {
    let before = left_of(right, left, from).abs();
    let after = left_of(right, left, goal).abs();
    if before + after <= 0.0 {
        return share_along(right, left, from);
    }
    // With both distances taken as positive, a goal on the near side is mirrored in the edge.
    let span = left - right;
    let along = (from - right).dot(span) * after + (goal - right).dot(span) * before;
    clamp(along / ((before + after) * span.length_squared()), 0.0, 1.0)
}

impl Sight {
    pub(super) const fn all_round(apex: Vec2, cost: f32) -> Self {
        Self { apex, cost, left: apex, right: apex }
    }

    /// The view on through an edge, given as its right end and its left. `gate` is the last edge that was crossed.
    #[inline(always)]
    pub(super) fn through(mut self, gate: [Vec2; 2], [right, left]: [Vec2; 2], rate: f32) -> Self {
        // The way may bend at a corner that bounds the view, and then once more at an end of the gate.
        for _ in 0..2 {
            let Some(bend) = self.hides([right, left]) else { break };
            let cost = self.cost + self.apex.distance(bend) * rate;
            self = Self { apex: bend, cost, right: gate[0], left: gate[1] };
        }
        if left_of(self.apex, self.left, left) <= 0.0 {
            self.left = left;
        }
        if left_of(self.apex, self.right, right) >= 0.0 {
            self.right = right;
        }
        self
    }

    /// The corner behind which all of an edge is hidden.
    #[inline(always)]
    fn hides(&self, [right, left]: [Vec2; 2]) -> Option<Vec2> {
        let is_left = |point| left_of(self.apex, self.left, point) > 0.0;
        let is_right = |point| left_of(self.apex, self.right, point) < 0.0;
        if is_left(right) && !is_right(right) {
            Some(self.left)
        } else if is_right(left) && !is_left(left) {
            Some(self.right)
        } else if is_left(right) {
            // It is behind the apex, and the nearer corner is the way to it.
            let left_is_nearer = self.left.distance_squared(left) < self.right.distance_squared(right);
            Some(if left_is_nearer { self.left } else { self.right })
        } else {
            None
        }
    }

    /// The best point for `goal` on the edge that was last seen through, and the cost from the start to there.
    #[inline(always)]
    pub(super) fn crossing(&self, edge: [Vec2; 2], goal: Vec2, rate: f32) -> (Vec2, f32) {
        let point = between(edge[0], edge[1], best_share(edge, self.apex, goal));
        let bend = if left_of(self.apex, self.left, point) > 0.0 {
            self.left
        } else if left_of(self.apex, self.right, point) < 0.0 {
            self.right
        } else {
            return (point, self.cost + self.apex.distance(point) * rate);
        };
        let point = between(edge[0], edge[1], best_share(edge, bend, goal));
        (point, self.cost + (self.apex.distance(bend) + bend.distance(point)) * rate)
    }

    /// The cost from the start to a point in the polygon beyond `gate`.
    pub(super) fn cost_to(self, gate: [Vec2; 2], point: Vec2, rate: f32) -> f32 {
        let sight = self.through(gate, [point; 2], rate);
        sight.cost + sight.apex.distance(point) * rate
    }
}
