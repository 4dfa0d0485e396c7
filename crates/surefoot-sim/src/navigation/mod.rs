//! A navmesh: baked by rerecast, searched by landmass, and shown to agents.

mod bake;
mod polygons;
mod regions;
mod search;

use std::fmt;

pub(crate) use bake::Recipe;
use glam::Vec3;
use polygons::Polygons;
use search::Search;
use surefoot::Tick;
use surefoot::agent::{BakedFor, NavMesh, Route};
use surefoot::math::{Glide, flatten, limit_length};
use surefoot::motor::{Body, BodyTuning, Motion, Shape};
use surefoot::world::World;
use surefoot_adapter::{Planner, Way};

use crate::error::Error;
use crate::geometry::Geometry;

/// Where one size of body can walk in a level.
pub struct Navigation {
    frame: Frame,
    polygons: Polygons,
    search: Search,
    body: BodyTuning,
    shape: Shape,
    cropped: bool,
}

/// The mesh's own axes: +Y is up, and the origin is nearby.
#[derive(Clone, Copy, Debug)]
struct Frame {
    origin: Vec3,
    axes: [Vec3; 3],
}

impl Frame {
    fn new(origin: Vec3, up: Vec3) -> Self {
        let side = flatten(if up.x.abs() < 0.9 { Vec3::X } else { Vec3::Y }, up).normalize();
        Self { origin, axes: [side, up, side.cross(up)] }
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(point - self.origin)).into()
    }

    fn world(&self, point: Vec3) -> Vec3 {
        self.origin + (self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * point.z)
    }
}

/// A route that owns its points. It converts into the [`Way`] that a [`Planner`] answers with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Planned {
    points: Vec<Vec3>,
    partial: bool,
    ends_off_mesh: bool,
}

impl Planned {
    /// The route, to show an agent.
    pub fn route(&self) -> Route<'_> {
        let mut route = Route::new(&self.points);
        (route.partial, route.ends_off_mesh) = (self.partial, self.ends_off_mesh);
        route
    }
}

impl From<Planned> for Way {
    fn from(planned: Planned) -> Self {
        let Planned { points, partial, ends_off_mesh } = planned;
        let mut way = Self::through(points);
        way.partial = partial;
        way.ends_off_mesh = ends_off_mesh;
        way
    }
}

/// A navmesh with the world in which it tries a goal that lies just off it.
struct LevelPlanner<'a> {
    navigation: &'a Navigation,
    world: &'a dyn World,
}

impl Planner for LevelPlanner<'_> {
    fn mesh(&self) -> &dyn NavMesh {
        self.navigation
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        self.navigation.plan(from, to, self.world).map(Way::from)
    }
}

impl Navigation {
    /// Bakes the whole of a level for `body`. Cells are a quarter of its radius by default, or larger if the
    /// level would otherwise need over two million.
    ///
    /// # Errors
    /// If the body is not valid, or the level needs more than the [limit](crate::limits::CELLS) of cells.
    pub fn bake(
        geometry: &Geometry,
        body: &BodyTuning,
        up: impl Into<[f32; 3]>,
        cell_size: Option<f32>,
    ) -> Result<Self, Error> {
        let up = surefoot::math::unit(up.into().into()).unwrap_or(Vec3::Y);
        Self::from_recipe(
            &Recipe { body: *body, up, cell_size, window: None, fine: false },
            &geometry.solid().collect::<Vec<_>>(),
        )
    }

    pub(crate) fn from_recipe(recipe: &Recipe, triangles: &[[Vec3; 3]]) -> Result<Self, Error> {
        let shape = recipe.body.build().map_err(Error::new)?;
        let (frame, polygons, cropped) = recipe.bake(triangles)?;
        Ok(Self { frame, search: Search::new(&polygons)?, polygons, body: recipe.body, shape, cropped })
    }

    /// Whether some of the level was left out.
    pub(crate) const fn is_cropped(&self) -> bool {
        self.cropped
    }

    /// Each convex polygon's corners, for drawing.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<Vec3>> + '_ {
        self.polygons
            .all
            .iter()
            .map(|polygon| polygon.corners.iter().map(|corner| self.frame.world(*corner)).collect())
    }

    /// The planner to put in a performer's brief. `world` is as for [`plan`](Self::plan).
    pub fn planner<'a>(&'a self, world: &'a dyn World) -> impl Planner + 'a {
        LevelPlanner { navigation: self, world }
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
        let (up, goal) = (self.frame.axes[1], Vec3::from(to.into()));
        let (start, end) = (
            self.polygons.locate(self.frame.local(from.into().into()))?,
            self.polygons.locate(self.frame.local(goal))?,
        );
        let corners = self.search.corners(&self.polygons, start, end)?;
        let mut points: Vec<_> = corners.into_iter().map(|corner| self.frame.world(corner)).collect();
        let last = points.pop()?;
        let short = flatten(goal - last, up).length();
        let mut planned = Planned::default();
        if short > 1e-3 {
            planned.ends_off_mesh = self.can_walk(last, goal, world);
            planned.partial = !planned.ends_off_mesh;
            points.push(last);
        }
        if !planned.partial {
            points.push(goal + up * (last - goal).dot(up));
        }
        (!planned.partial || short < 2.0 * self.body.radius).then_some(Planned { points, ..planned })
    }

    fn can_walk(&self, from: Vec3, to: Vec3, world: &dyn World) -> bool {
        let (up, tick) = (self.frame.axes[1], Tick::hz(60));
        let mut body = Body::at(from + up * 0.3 * self.body.radius);
        body.set_up(up);
        for _ in 0..200 {
            let way = flatten(to - body.position(), up);
            let motion = match body.ground() {
                Some(_) if way.length() < 0.005 => {
                    return (to - body.position()).dot(up).abs() < 0.5 * self.body.height;
                }
                Some(_) => Motion::walk(Glide::new(limit_length(way, 0.1 * self.body.radius), Vec3::ZERO)),
                None => Motion::fall(Glide::new(up * -0.25 * self.body.radius, Vec3::ZERO)),
            };
            body.step(&self.shape, &motion, world, tick);
        }
        false
    }
}

impl NavMesh for Navigation {
    fn survey(&self, point: Vec3, reach: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3> {
        let local = self.frame.local(point);
        let spot = self.polygons.locate(local)?;
        self.polygons.borders(spot, reach, &mut |ends| border(ends.map(|end| self.frame.world(end))));
        Some(point + (self.frame.world(spot.point) - self.frame.world(local)))
    }

    fn baked_for(&self) -> Option<BakedFor> {
        Some(BakedFor::new(self.body.radius, self.body.height))
    }
}

impl fmt::Debug for Navigation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigation")
            .field("polygons", &self.polygons.all.len())
            .field("body", &self.body)
            .finish_non_exhaustive()
    }
}
