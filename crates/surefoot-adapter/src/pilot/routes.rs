//! The storage of a pilot's route, and of the search for its next.

use alloc::vec::Vec;

use surefoot::agent::{Passage, Route};

use crate::{Obstacle, Scratch, Way};

/// Room for the points, and for the links, of most routes. A longer one allocates once.
const ROOM: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Routes {
    pub(crate) current: Way,
    /// The bodies that the latest search went round, or is going round.
    pub(crate) obstacles: Vec<Obstacle>,
    /// What the planner writes in, so that a search that fails leaves the current route whole. It is not state.
    pub(super) found: Way,
    /// Only a cache. In a large crowd, a [`Throng`](crate::Throng) lends it to whoever's turn it is.
    pub(crate) scratch: Scratch,
    pub(crate) is_lent: bool,
    /// The nodes that a throng has granted for the coming tick. It is not state.
    pub(crate) grant: Option<u32>,
}

// A rollback takes a clone on every tick, and must not copy a whole search each time.
impl Clone for Routes {
    fn clone(&self) -> Self {
        let Self { current, obstacles, found: _, scratch: _, is_lent: _, grant } = self;
        Self { current: current.clone(), obstacles: obstacles.clone(), grant: *grant, ..Self::default() }
    }
}

impl Routes {
    /// Allocates in the first tick of an errand, so that a search in a later one need not.
    pub(super) fn make_room(&mut self) {
        if self.current.points.capacity() >= ROOM {
            return;
        }
        for way in [&mut self.current, &mut self.found] {
            way.points.reserve(ROOM);
            way.links.reserve(ROOM);
            way.link_indices.reserve(ROOM);
        }
        self.obstacles.reserve(Obstacle::LIMIT);
    }

    pub(crate) fn clear(&mut self) {
        self.current.clear();
        self.obstacles.clear();
        self.grant = None;
    }

    /// Makes the way that was last found the current one.
    pub(super) fn accept(&mut self) {
        self.current.clear();
        self.current.append(&self.found);
    }

    pub(super) fn route(&self, passage: Passage) -> Route<'_> {
        let Way { points, links, link_indices: _, partial, ends_off_mesh } = &self.current;
        let mut route = Route::new(points).linked(links);
        route.partial = *partial;
        route.ends_off_mesh = *ends_off_mesh;
        route.passage = passage;
        route
    }
}
