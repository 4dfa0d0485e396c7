//! An engine's navmesh, as the ground that agents keep to and find their way over.

use surefoot::agent::NavMesh;
use surefoot::math::Vec3;
use surefoot::world::Tags;
use surefoot_level::{BuildError, LevelBuilder};
use surefoot_nav::{BakedMesh, Ending, MeshBuilder, Request, Slice};

use crate::nav_planner::{NavPlanner, Scratch};
use crate::planner::{Planner, Searched, Way, whole_way};

/// The metres from the mesh within which a goal stands for the nearest place on it.
const STRAY: f32 = 3.0;

/// Triangles with +Y up, already shrunk by the body's radius.
///
/// As a [`Planner`], it takes a goal within 3 m of the triangles to mean the nearest place on them.
#[derive(Clone, Debug)]
#[doc(alias = "NavMesh")]
pub struct Walkable(BakedMesh);

impl Walkable {
    /// Joins `triangles`, which may wind either way, may overlap, and may come in separate islands.
    ///
    /// # Errors
    /// If a corner is not finite, or there are too many.
    pub fn new(triangles: &[[Vec3; 3]]) -> Result<Self, BuildError> {
        check(triangles)?;
        let mut builder = MeshBuilder::new();
        for &[a, b, c] in triangles {
            let is_anticlockwise = (b - a).cross(c - a).y > 0.0;
            builder.add_polygon(&if is_anticlockwise { [a, b, c] } else { [a, c, b] }, &[], 0);
        }
        // Triangles are convex and their corners were checked, so only their count is left to be refused.
        builder.trim_overlaps().build().map(Self).map_err(|_| BuildError::TooManyTriangles)
    }

    /// The triangles as a navmesh, to query, to store or to add to.
    pub const fn baked(&self) -> &BakedMesh {
        &self.0
    }
}

/// Refuses what a level would, and with the same error.
fn check(triangles: &[[Vec3; 3]]) -> Result<(), BuildError> {
    if triangles.len() > LevelBuilder::MAX_TRIANGLES {
        return Err(BuildError::TooManyTriangles);
    }
    let is_in_range = |corner: &Vec3| corner.abs().cmple(Vec3::splat(LevelBuilder::MAX_COORDINATE)).all();
    let Some(bad) = triangles.iter().position(|corners| !corners.iter().all(is_in_range)) else {
        return Ok(());
    };
    // Only a level's builder can make the error that names a triangle.
    let mut builder = LevelBuilder::new();
    builder.add_mesh(triangles[..=bad].iter().copied(), Tags::NONE);
    builder.build().map(drop)
}

impl NavMesh for Walkable {
    fn survey(&self, point: Vec3, reach: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3> {
        self.0.mesh().survey(point, reach, border)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> Option<bool> {
        self.0.mesh().is_clear(from, to)
    }
}

impl Planner for Walkable {
    fn mesh(&self) -> &dyn NavMesh {
        self
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        whole_way(self, from, to)
    }

    fn search(&self, request: &Request<'_>, slice: Slice, scratch: &mut Scratch, way: &mut Way) -> Searched {
        let ending = match NavPlanner::new(self.0.mesh()).search_mesh(request, slice, scratch, way) {
            Ok(ending) => ending,
            Err(searched) => return searched,
        };
        let is_far = |end: &Vec3| (*end - request.to).with_y(0.0).length() > STRAY;
        way.partial |= ending == Ending::BesideGoal && way.points.last().is_some_and(is_far);
        if way.partial && !request.may_fall_short {
            way.clear();
            return Searched::NoWay;
        }
        Searched::Found
    }

    fn stamp(&self) -> u64 {
        self.0.mesh().stamp()
    }
}
