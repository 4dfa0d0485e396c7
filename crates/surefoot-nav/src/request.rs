//! What a search is asked, and how much of it to do.

use surefoot::math::Vec3;

/// A disc on the ground that a route's line must stay out of, such as a body that stands still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    /// The middle, at the feet. The disc counts only on this storey.
    pub position: Vec3,
    /// Metres. For a body, it is the sum of its radius and the walker's.
    pub radius: f32,
}

impl Obstacle {
    /// The most that a search keeps out of. It ignores any after these.
    pub const LIMIT: usize = 32;
    /// Metres. A greater radius counts as this.
    pub const MAX_RADIUS: f32 = 1000.0;

    /// A disc of `radius` metres round `position`.
    pub const fn new(position: Vec3, radius: f32) -> Self {
        Self { position, radius }
    }
}

/// What a search is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The start. If it is inside an obstacle, the route may leave that.
    pub from: Vec3,
    /// The goal.
    pub to: Vec3,
    /// What to keep out of, up to [`Obstacle::LIMIT`].
    pub obstacles: &'a [Obstacle],
    /// Whether a goal that cannot be reached gives a partial way to the nearest place that can, rather than none.
    pub may_fall_short: bool,
}

impl<'a> Request<'a> {
    /// The whole way between two places, with nothing to keep out of.
    pub const fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, obstacles: &[], may_fall_short: false }
    }

    /// The same, keeping out of `obstacles`.
    #[must_use]
    pub const fn avoiding(mut self, obstacles: &'a [Obstacle]) -> Self {
        self.obstacles = obstacles;
        self
    }

    /// The same, content with the nearest place that can be reached.
    #[must_use]
    pub const fn or_nearest(mut self) -> Self {
        self.may_fall_short = true;
        self
    }
}

/// A share of a search's work. It is counted in nodes and not in time, so that it is the same on every peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The sum of the budgets of this search's earlier slices.
    pub spent: u32,
    /// The nodes to search now.
    pub budget: u32,
}

impl Slice {
    /// All of a search at once.
    pub const WHOLE: Self = Self::new(0, u32::MAX);

    /// `budget` more nodes, after `spent`.
    pub const fn new(spent: u32, budget: u32) -> Self {
        Self { spent, budget }
    }
}
