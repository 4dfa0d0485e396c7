//! What a performer asks of a navmesh.

use alloc::vec::Vec;

use surefoot::agent::NavMesh;
use surefoot::math::Vec3;
use surefoot_nav::{Link, Request, Slice};

use crate::nav_planner::Scratch;

/// A planner's answer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("NavMeshPath", "Corridor"))]
pub struct Way {
    /// The corners after the start. If the last is short of the goal, the route is a partial one.
    pub points: Vec<Vec3>,
    /// The indices of the points at which an off-mesh link begins.
    pub links: Vec<u32>,
    /// For each of those, what [`Planner::link`] knows it by. A planner that knows nothing of its links leaves this empty.
    pub link_indices: Vec<u32>,
    /// Whether the planner knows that it stops short of the goal, however near. Its end is then no arrival.
    pub partial: bool,
    /// Whether its last leg leaves the mesh on purpose, for a goal close to a wall.
    pub ends_off_mesh: bool,
}

impl Way {
    /// A way with no links.
    pub const fn through(points: Vec<Vec3>) -> Self {
        Self { points, links: Vec::new(), link_indices: Vec::new(), partial: false, ends_off_mesh: false }
    }

    /// Empties it, and keeps its storage.
    pub(crate) fn clear(&mut self) {
        let Self { points, links, link_indices, partial, ends_off_mesh } = self;
        points.clear();
        links.clear();
        link_indices.clear();
        *partial = false;
        *ends_off_mesh = false;
    }

    /// Goes on along `next`, and ends as that does.
    pub(crate) fn append(&mut self, next: &Self) {
        let Self { points, links, link_indices, partial, ends_off_mesh } = next;
        let before = self.points.len() as u32;
        self.links.extend(links.iter().map(|link| link.saturating_add(before)));
        self.link_indices.extend_from_slice(link_indices);
        self.points.extend_from_slice(points);
        self.partial = *partial;
        self.ends_off_mesh = *ends_off_mesh;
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

    /// One of a way's [links](Way::link_indices).
    fn link(&self, index: u32) -> Option<Link> {
        let _ = index;
        None
    }

    /// As [`Mesh::links_for`](crate::nav::Mesh::links_for).
    fn links_for(&self) -> Option<u32> {
        None
    }

    /// A number that changes whenever the answers might, as when a door closes.
    fn stamp(&self) -> u64 {
        0
    }
}

/// [`Planner::way`] for a planner that has a search of its own.
pub(crate) fn whole_way(planner: &impl Planner, from: Vec3, to: Vec3) -> Option<Way> {
    let mut way = Way::default();
    let searched = planner.search(&Request::new(from, to), Slice::WHOLE, &mut Scratch::default(), &mut way);
    (searched == Searched::Found).then_some(way)
}
