//! From triangles to a navmesh.
//!
//! The level is divided into [`blocks`], and each is baked by itself. Open ground is a rectangle at once. In any other
//! [`tile`], rerecast's [`voxels`] find the plain ground and the motor [`survey`]s the rest. The walkable [`pieces`]
//! of the cells are gathered into [`regions`], and rerecast cuts the [`outline`] of each into convex polygons.

mod baking;
mod blocks;
mod convex;
mod grid;
mod open;
mod outline;
mod pieces;
mod regions;
mod relief;
mod survey;
mod tile;
mod voxels;
mod walker;

pub(crate) use baking::Baking;
use glam::Vec3;
use grid::Face;
use surefoot::motor::BodyTuning;
use surefoot::world::{Region, Tags};
use surefoot_nav::{BakedMesh, MeshBuilder, NewLink};

use crate::error::Error;

/// Bakes a navmesh for one size of body from plain triangles. All points are in world space.
///
/// ```
/// use surefoot::motor::BodyTuning;
/// use surefoot::world::Tags;
/// use surefoot_sim::NavBaker;
///
/// let [a, b, c, d] = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
/// let baked = NavBaker::new(&BodyTuning::DEFAULT).add_mesh([[a, b, c], [a, c, d]], Tags::NONE, 0).bake()?;
/// assert!(baked.mesh().nearest([3.0, 0.0, 4.0].into()).is_some());
/// # Ok::<(), surefoot_sim::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("NavMeshSurface", "NavMeshBuilder", "Recast"))]
pub struct NavBaker {
    body: BodyTuning,
    up: Vec3,
    cell_size: Option<f32>,
    window: Option<Region>,
    /// In world space.
    faces: Vec<Face>,
    parts: u32,
    /// Holds the links and the boxes.
    builder: MeshBuilder,
}

impl NavBaker {
    /// A baker with no triangles, for a level in which +Y is up.
    pub fn new(body: &BodyTuning) -> Self {
        Self {
            body: *body,
            up: Vec3::Y,
            cell_size: None,
            window: None,
            faces: Vec::new(),
            parts: 0,
            builder: MeshBuilder::new(),
        }
    }

    /// Says which way is up. A vector with no direction means +Y.
    pub fn up(&mut self, up: impl Into<[f32; 3]>) -> &mut Self {
        self.up = surefoot::math::unit(up.into().into()).unwrap_or(Vec3::Y);
        self
    }

    /// Sets the metres between the places at which the body is tried. The default is a quarter of its radius, whatever
    /// the size of the level. Twice that bakes about three times as fast, and has rougher borders.
    pub fn cell_size(&mut self, metres: impl Into<Option<f32>>) -> &mut Self {
        self.cell_size = metres.into();
        self
    }

    /// Bakes only the tiles that lie over or under a box. A tile is 64 cells wide.
    pub const fn window(&mut self, window: Region) -> &mut Self {
        self.window = Some(window);
        self
    }

    /// Adds triangles, whose winding does not matter. The ground that they make is of `area`, which is 0 unless it
    /// is to be given a cost or closed. Those that are tagged as water or as having no collision are left out.
    pub fn add_mesh<V: Into<[f32; 3]>>(
        &mut self,
        triangles: impl IntoIterator<Item = [V; 3]>,
        tags: Tags,
        area: u8,
    ) -> &mut Self {
        if !tags.intersects(Tags::WATER | Tags::NO_COLLISION) {
            let part = self.parts;
            let face =
                |corners: [V; 3]| Face { corners: corners.map(|it| it.into().into()), part, tags, area };
            self.faces.extend(triangles.into_iter().map(face));
        }
        self.parts += 1;
        self
    }

    /// Adds each part of a level, with the area that `area_of` gives it.
    #[cfg(feature = "full")]
    pub fn add_geometry(
        &mut self,
        geometry: &crate::Geometry,
        area_of: impl Fn(&crate::Part) -> u8,
    ) -> &mut Self {
        for part in &geometry.parts {
            self.add_mesh(part.triangles.iter().copied(), part.tags, area_of(part));
        }
        self
    }

    /// Gives the ground inside a box its own area, as [`MeshBuilder::mark_box`] does.
    pub fn mark_box(
        &mut self,
        center: impl Into<[f32; 3]>,
        size: impl Into<[f32; 3]>,
        area: u8,
    ) -> &mut Self {
        self.builder.mark_box(center.into().into(), size.into().into(), area);
        self
    }

    /// Adds an off-mesh link, as [`MeshBuilder::add_link`] does.
    pub fn add_link(&mut self, from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, area: u8) -> NewLink<'_> {
        self.builder.add_link(from.into().into(), to.into().into(), area)
    }

    /// Bakes on all the threads of rayon's pool. The bytes are the same however many there are.
    ///
    /// # Errors
    /// If the body, the cell size, the window, a corner, a box or a link is unusable, or the level is past a
    /// [limit](crate::limits::CELLS).
    pub fn bake(&self) -> Result<BakedMesh, Error> {
        self.bake_with_progress(&|_, _| {})
    }

    /// As [`bake`](Self::bake). After each tile, `progress` is told how many are done and how many there are. It is
    /// called from any thread, but from one at a time.
    ///
    /// # Errors
    /// As `bake`.
    pub fn bake_with_progress(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<BakedMesh, Error> {
        Baking::new(self, self.window)?.bake(&|_| true, progress)
    }
}

impl std::fmt::Debug for NavBaker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NavBaker")
            .field("body", &self.body)
            .field("triangles", &self.faces.len())
            .finish_non_exhaustive()
    }
}
