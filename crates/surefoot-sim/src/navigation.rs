//! A level's navmesh, ready for agents.

use std::fmt;

use glam::Vec3;
use surefoot::agent::{BakedFor, NavMesh, Route};
use surefoot::motor::BodyTuning;
use surefoot::world::World;
use surefoot_adapter::{NavPlanner, Planner, Way};
use surefoot_nav::{BakedMesh, Mesh};

use crate::bake::NavBaker;
use crate::error::Error;
use crate::geometry::Geometry;

/// Where one size of body can walk in a level. For more choices than [`bake`](Self::bake) has, convert one from
/// what a [`NavBaker`] gives.
#[derive(Clone)]
pub struct Navigation(BakedMesh);

/// A route that owns its points. It converts into the [`Way`] that a [`Planner`] answers with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Planned(Way);

impl Planned {
    /// The route, to show an agent.
    pub fn route(&self) -> Route<'_> {
        let mut route = Route::new(&self.0.points).linked(&self.0.links);
        route.partial = self.0.partial;
        route.ends_off_mesh = self.0.ends_off_mesh;
        route
    }
}

impl From<Planned> for Way {
    fn from(planned: Planned) -> Self {
        planned.0
    }
}

impl From<BakedMesh> for Navigation {
    fn from(baked: BakedMesh) -> Self {
        Self(baked)
    }
}

impl Navigation {
    /// Bakes the whole of a level for `body`. Cells are a quarter of its radius by default.
    ///
    /// # Errors
    /// If the body is not valid, or the level needs more than the [limit](crate::limits::CELLS) of cells.
    pub fn bake(
        geometry: &Geometry,
        body: &BodyTuning,
        up: impl Into<[f32; 3]>,
        cell_size: Option<f32>,
    ) -> Result<Self, Error> {
        NavBaker::new(body).up(up).cell_size(cell_size).add_geometry(geometry, |_| 0).bake().map(Self)
    }

    /// The mesh, for any query.
    pub fn mesh(&self) -> Mesh<'_> {
        self.0.mesh()
    }

    /// The bytes, to store for [`Mesh::from_bytes`].
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Each convex polygon's corners, for drawing.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<Vec3>> + '_ {
        self.mesh().polygons().map(|polygon| polygon.corners().collect())
    }

    /// The planner to put in a performer's brief. `world` is as for [`plan`](Self::plan).
    pub fn planner<'a>(&'a self, world: &'a dyn World) -> impl Planner + 'a {
        NavPlanner::new(self.mesh()).walking_in(world)
    }

    /// The way from one place to another, if they are connected.
    ///
    /// A goal just off the mesh is tried on foot in `world`. If the body can get there the route does, and
    /// otherwise it is a partial one to the nearest place.
    pub fn plan(
        &self,
        from: impl Into<[f32; 3]>,
        to: impl Into<[f32; 3]>,
        world: &dyn World,
    ) -> Option<Planned> {
        self.planner(world).way(from.into().into(), to.into().into()).map(Planned)
    }
}

impl NavMesh for Navigation {
    fn survey(&self, point: Vec3, reach: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3> {
        self.mesh().survey(point, reach, border)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> Option<bool> {
        self.mesh().is_clear(from, to)
    }

    fn baked_for(&self) -> Option<BakedFor> {
        self.mesh().baked_for()
    }
}

impl fmt::Debug for Navigation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigation")
            .field("polygons", &self.mesh().polygons().count())
            .field("body", &self.mesh().body())
            .finish_non_exhaustive()
    }
}
