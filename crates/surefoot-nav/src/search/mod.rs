//! Routes: A* over the edges between polygons, a funnel through those that it chose, and rays to straighten that.

mod corners;
mod expand;
mod fallback;
mod funnel;
mod nodes;
mod progress;
mod sight;
mod straighten;

pub use corners::Corner;
use corners::{Corners, Full};
pub use nodes::Node;
use progress::{Progress, Stage};
use surefoot::state::{Fields, Hasher};

use crate::mesh::Mesh;
use crate::request::{Obstacle, Request, Slice};

/// Where a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// At the goal.
    AtGoal,
    /// At the nearest point of the mesh to a goal that lies off it.
    BesideGoal,
    /// At the nearest point that can be reached. Only a request that may fall short ends so.
    Short,
}

/// A route, in the caller's buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found<'a> {
    /// The corners after the start. There is at least one.
    pub corners: &'a [Corner],
    /// Where the last of them is.
    pub ending: Ending,
}

/// How a slice of a search ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status<'a> {
    /// There is a route.
    Found(Found<'a>),
    /// There is none.
    NoWay,
    /// The budget ran out. Ask again for the next slice.
    Unfinished,
    /// The search needs more nodes than it was given.
    NodesFull,
    /// The route needs a longer buffer, which also holds the start and the corners that straightening removes. The
    /// search is kept, so asking again costs little.
    CornersFull,
}

/// A route search over the caller's storage, which is an array, a slice or a vector of [`Node`]s.
///
/// What it remembers between slices only ever saves time.
#[derive(Clone, Debug, Default)]
#[doc(alias("NavMeshQuery", "find_path"))]
pub struct Search<S> {
    storage: S,
    progress: Progress,
    /// The hash of the mesh and the request that `progress` is for, and the nodes that it was allowed.
    held: Option<(u64, u32)>,
}

impl<S: AsMut<[Node]>> Search<S> {
    /// A search that has done nothing yet.
    pub fn new(storage: S) -> Self {
        Self { storage, progress: Progress::default(), held: None }
    }

    /// The storage, so that it can be enlarged. The search in it is forgotten.
    pub const fn storage_mut(&mut self) -> &mut S {
        self.held = None;
        &mut self.storage
    }

    /// Does one slice of a search, and writes the route into `corners` if that finishes it.
    ///
    /// Given room enough, the answer depends only on the mesh, the request and the sum of the slice's two counts. If the
    /// earlier slices are not held here, they are done again. A goal in plain sight, or on another island, takes no
    /// nodes.
    pub fn run<'a>(
        &mut self,
        mesh: &Mesh<'_>,
        request: &Request<'_>,
        slice: Slice,
        corners: &'a mut [Corner],
    ) -> Status<'a> {
        let hash = hash(mesh, request);
        let allowed = slice.spent.saturating_add(slice.budget);
        let room = self.storage.as_mut();
        if !self.held.is_some_and(|(held, done)| held == hash && done <= allowed) {
            self.progress.begin(mesh, request, room);
        }
        self.held = Some((hash, allowed));
        match self.progress.advance(mesh, room, allowed) {
            Stage::Searching => Status::Unfinished,
            Stage::NoWay => Status::NoWay,
            Stage::Overflowed => Status::NodesFull,
            Stage::Found(end) => match self.progress.route(mesh, room, end, Corners::new(corners)) {
                Ok(corners) => Status::Found(Found { corners, ending: end.ending }),
                Err(Full) => Status::CornersFull,
            },
        }
    }
}

fn hash(mesh: &Mesh<'_>, request: &Request<'_>) -> u64 {
    let Request { from, to, obstacles, may_fall_short, traversals, avoided_links } = *request;
    let mut hasher = Hasher::new();
    let mut add = |mut word: u32| hasher.word("", &mut word);
    add(mesh.stamp() as u32);
    add((mesh.stamp() >> 32) as u32);
    add(u32::from(may_fall_short));
    if let Some(filter) = traversals {
        [filter.speed.to_bits(), filter.kinds.bits(), filter.max_drop.to_bits()]
            .into_iter()
            .for_each(&mut add);
    }
    avoided_links.iter().copied().for_each(&mut add);
    for point in [from, to] {
        point.to_array().into_iter().for_each(|part| add(part.to_bits()));
    }
    for &Obstacle { position, radius } in obstacles.iter().take(Obstacle::LIMIT) {
        [position.x, position.y, position.z, radius].into_iter().for_each(|part| add(part.to_bits()));
    }
    hasher.finish()
}
