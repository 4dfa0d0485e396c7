//! What a search is asked, and how much of it to do.

use surefoot::agent::AgentTuning;
use surefoot::math::{Vec3, clamp, max};
use surefoot::traverse::{LinkKinds, Traversal};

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

/// Which of the links that a body crosses by itself a search may take, and what their time is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkFilter {
    /// The m/s at which the body walks. A link costs the metres that it would walk in the link's time.
    pub speed: f32,
    /// The moves that it may use.
    pub kinds: LinkKinds,
    /// The most metres that a link may take it down.
    pub max_drop: f32,
}

impl LinkFilter {
    /// One with these parts.
    pub const fn new(speed: f32, kinds: LinkKinds, max_drop: f32) -> Self {
        Self { speed, kinds, max_drop }
    }

    /// As an agent's settings ask, if they have `route.traverse`.
    pub fn of(tuning: &AgentTuning) -> Self {
        Self::new(tuning.travel.speed, LinkKinds::allowed_by(&tuning.links), tuning.links.max_drop)
    }

    /// The metres that a link of `length` metres counts as, if it may be taken. That is never under its length, or the
    /// search's estimates would be too high.
    pub fn cost(&self, traversal: &Traversal, length: f32) -> Option<f32> {
        let is_allowed = self.kinds.contains(traversal.kinds) && traversal.drop <= self.max_drop;
        is_allowed.then(|| max(traversal.seconds * clamp(self.speed, 0.0, 1e4), length))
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
    /// Without this, it takes only the links that the game crosses.
    pub traversals: Option<LinkFilter>,
    /// The indices of links not to take. Any after the fourth are ignored.
    pub avoided_links: &'a [u32],
}

impl<'a> Request<'a> {
    /// The whole way between two places, with nothing to keep out of.
    pub const fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, obstacles: &[], may_fall_short: false, traversals: None, avoided_links: &[] }
    }

    /// The same, keeping out of `obstacles`.
    #[must_use]
    pub const fn avoiding(mut self, obstacles: &'a [Obstacle]) -> Self {
        self.obstacles = obstacles;
        self
    }

    /// The same, over the links that `filter` allows too.
    #[must_use]
    pub const fn traversing(mut self, filter: LinkFilter) -> Self {
        self.traversals = Some(filter);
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

/// What a search keeps of its request's rules for links.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LinkRules {
    pub(crate) filter: Option<LinkFilter>,
    pub(crate) avoided: [Option<u32>; 4],
}

impl LinkRules {
    pub(crate) fn of(request: &Request<'_>) -> Self {
        Self {
            filter: request.traversals,
            avoided: core::array::from_fn(|nth| request.avoided_links.get(nth).copied()),
        }
    }
}
