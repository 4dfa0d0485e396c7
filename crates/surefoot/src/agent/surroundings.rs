//! What an agent is told each tick: its route, the navmesh and its neighbours.

use glam::Vec3;

use crate::flags::named_enum;
use crate::math::vector;
use crate::steering::{Neighbours, Path};

/// Walkable ground, already shrunk by the body's radius.
pub trait NavMesh {
    /// Gives the point of the mesh that is nearest to `point`, if any is near, and calls `border` for each
    /// border within `reach` metres of there on the same storey. Seen from above, the mesh is on the left of
    /// each, from its first end to its second. The order does not matter.
    fn survey(&self, point: Vec3, reach: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3>;

    /// Whether the straight line between two places stays on the mesh and ends on the storey of `to`, if the mesh can
    /// tell. A mesh with costs also refuses a line over ground that is dearer than both ends.
    /// Either end may lie on a border. With an answer, a chaser mends its route and seldom needs a new one.
    fn is_clear(&self, from: Vec3, to: Vec3) -> Option<bool> {
        let _ = (from, to);
        None
    }

    /// The body that the mesh was made for, if that is known.
    fn baked_for(&self) -> Option<BakedFor> {
        None
    }
}

/// The size of the body that a navmesh suits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakedFor {
    /// Metres.
    pub radius: f32,
    /// Metres.
    pub height: f32,
}

impl BakedFor {
    /// A body of this size.
    pub const fn new(radius: f32, height: f32) -> Self {
        Self { radius, height }
    }
}

named_enum! {
    /// What a route does about bodies that stand in the way.
    #[derive(Default)]
    pub enum Passage {
        /// Nothing: the planner did not know of them, or found no way past.
        #[default]
        Plain = "plain",
        /// It goes round them.
        Round = "round",
        /// It goes through agents at rest, who will step aside.
        Through = "through",
        /// It ends as near to a taken goal as they allow.
        Short = "short",
    }
}

/// A path from any planner. The game keeps the points, and shows the agent the same route on every tick until
/// it next calls [`Agent::follow`](super::Agent::follow).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route<'a> {
    /// The corners.
    pub path: Path<'a>,
    /// The indices of the points at which an off-mesh link begins, in order. Each ends at the next point.
    pub links: &'a [u32],
    /// Whether it stops short of the goal. Its end is then no arrival.
    pub partial: bool,
    /// Whether its last leg leaves the mesh on purpose, for a goal close to a wall.
    pub ends_off_mesh: bool,
    /// What it does about bodies that stand in the way.
    pub passage: Passage,
}

impl<'a> Route<'a> {
    /// A whole route through `points`.
    pub const fn new(points: &'a [Vec3]) -> Self {
        Self::along(Path::new(points))
    }

    /// A whole route along `path`, which may repeat.
    pub const fn along(path: Path<'a>) -> Self {
        Self { path, links: &[], partial: false, ends_off_mesh: false, passage: Passage::Plain }
    }

    /// The same with off-mesh links.
    #[must_use]
    pub const fn linked(mut self, links: &'a [u32]) -> Self {
        self.links = links;
        self
    }
}

/// How to come up to a link that the body is to cross by its own moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkEntry {
    /// The most m/s at which to pass its start.
    pub speed: f32,
    /// A place nearby to stand at instead, as while someone else is on it.
    pub wait_at: Option<Vec3>,
}

impl LinkEntry {
    /// The level metres from a link's start within which its crossing begins.
    pub const TOLERANCE: f32 = 0.2;

    /// One with these parts.
    pub const fn new(speed: f32, wait_at: Option<Vec3>) -> Self {
        Self { speed, wait_at }
    }
}

/// Everything round an agent in one tick.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Surroundings<'a> {
    /// The route. It may be empty while the agent has none.
    pub route: Route<'a>,
    /// The ground to keep to.
    pub mesh: Option<&'a dyn NavMesh>,
    /// Those to avoid.
    pub neighbours: Option<&'a Neighbours<'a>>,
    /// A point to face, whichever way it goes and also at rest.
    pub face: Option<Vec3>,
    /// The metres before its stop by which it must have slowed, and the m/s to slow to, for a stop's clip to take over.
    pub stop_clip: Option<(f32, f32)>,
    /// For the route's next link. Without it, the agent comes to rest at the link's start.
    pub link_entry: Option<LinkEntry>,
}

impl<'a> Surroundings<'a> {
    /// A route over open ground.
    pub const fn along(route: Route<'a>) -> Self {
        Self { route, mesh: None, neighbours: None, face: None, stop_clip: None, link_entry: None }
    }

    /// The same, held to `mesh`.
    #[must_use]
    pub const fn on(mut self, mesh: &'a dyn NavMesh) -> Self {
        self.mesh = Some(mesh);
        self
    }

    /// The same, among `neighbours`.
    #[must_use]
    pub const fn among(mut self, neighbours: &'a Neighbours<'a>) -> Self {
        self.neighbours = Some(neighbours);
        self
    }

    /// The same, facing `point`. The agent then strafes and backs along its route.
    #[must_use]
    #[doc(alias("look_at", "strafe"))]
    pub fn facing(mut self, point: impl Into<[f32; 3]>) -> Self {
        self.face = Some(vector(point));
        self
    }
}
