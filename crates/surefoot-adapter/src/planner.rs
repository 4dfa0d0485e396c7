//! What a performer asks of a navmesh.

use alloc::vec::Vec;

use surefoot::agent::NavMesh;
use surefoot::math::Vec3;

/// A planner's answer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("NavMeshPath", "Corridor"))]
pub struct Way {
    /// The corners after the start. If the last is short of the goal, the route is a partial one.
    pub points: Vec<Vec3>,
    /// The indices of the points at which an off-mesh link begins.
    pub links: Vec<u32>,
    /// Whether the planner knows that it stops short of the goal, however near. Its end is then no arrival.
    pub partial: bool,
    /// Whether its last leg leaves the mesh on purpose, for a goal close to a wall.
    pub ends_off_mesh: bool,
}

impl Way {
    /// A way with no links.
    pub const fn through(points: Vec<Vec3>) -> Self {
        Self { points, links: Vec::new(), partial: false, ends_off_mesh: false }
    }

    /// Empties it, and keeps its storage.
    pub(crate) fn clear(&mut self) {
        let Self { points, links, partial, ends_off_mesh } = self;
        points.clear();
        links.clear();
        *partial = false;
        *ends_off_mesh = false;
    }

    /// Goes on along `next`, and ends as that does.
    pub(crate) fn append(&mut self, next: &Self) {
        let Self { points, links, partial, ends_off_mesh } = next;
        let before = self.points.len() as u32;
        self.links.extend(links.iter().map(|link| link.saturating_add(before)));
        self.points.extend_from_slice(points);
        self.partial = *partial;
        self.ends_off_mesh = *ends_off_mesh;
    }
}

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

/// How a slice of a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Searched {
    /// There is a way, which may be a partial one.
    Found,
    /// There is none.
    NoWay,
    /// The budget ran out. Ask again for the next slice.
    Unfinished,
}

/// The storage in which a search works. It grows as needed and is used again.
///
/// It is only a cache. If it does not hold the earlier slices of a search, as after a rollback, they are done again.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scratch {}

/// An engine's navmesh.
#[doc(alias("Pathfinder", "NavMeshQuery"))]
pub trait Planner {
    /// The ground to keep to.
    fn mesh(&self) -> &dyn NavMesh;

    /// The way between two places, if there is one.
    fn way(&self, from: Vec3, to: Vec3) -> Option<Way>;

    /// As [`way`](Self::way), into an empty `way` whose storage is used again and again. Returns whether there is
    /// one. Performers call this, so a planner that overrides it can search without allocating.
    fn way_into(&self, from: Vec3, to: Vec3, way: &mut Way) -> bool {
        let Some(found) = self.way(from, to) else { return false };
        *way = found;
        true
    }

    /// Does one slice of a search into `way`, which is empty unless one is found.
    ///
    /// The answer depends only on the planner, the request and the sum of the slice's two counts, and the way
    /// does not depend on how the search was sliced. By default the whole of [`way_into`](Self::way_into) is done
    /// at once, and obstacles are ignored.
    fn search(&self, request: &Request<'_>, slice: Slice, scratch: &mut Scratch, way: &mut Way) -> Searched {
        let _ = (slice, scratch);
        way.clear();
        if self.way_into(request.from, request.to, way) { Searched::Found } else { Searched::NoWay }
    }

    /// A number that changes whenever the answers might, as when a door closes.
    fn stamp(&self) -> u64 {
        0
    }
}
