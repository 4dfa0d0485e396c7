//! A bake under way. It keeps the blocks that it has done, so that a mesh can be grown.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use surefoot::math::flatten;
use surefoot::world::Region;
use surefoot_nav::{BakedMesh, Mesh};

use super::blocks::{self, Content, Square};
use super::convex::{Polygon, Rectangle};
use super::grid::{Face, Grid, TILE};
use super::{NavBaker, tile};
use crate::error::{Error, refuse};
use crate::limits;

/// The mesh's own axes, as `MeshBuilder::frame` defines them.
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

    fn footprint(&self, Region { min, max, .. }: Region) -> Rectangle {
        let corner =
            |n: usize| self.local(Vec3::select([n & 1 == 0, n & 2 == 0, n & 4 == 0].into(), min, max));
        Rectangle::around(&std::array::from_fn::<_, 8, _>(corner))
    }
}

pub(crate) struct Baking<'a> {
    baker: &'a NavBaker,
    grid: Grid,
    frame: Frame,
    window: Option<Rectangle>,
    faces: Vec<Face>,
    done: BTreeMap<Square, Vec<Polygon>>,
    /// What the last mesh left out.
    skipped: Vec<Rectangle>,
}

/// The box round a baker's triangles.
fn checked_bounds(faces: &[Face]) -> Result<Region, Error> {
    if faces.len() > 2 * limits::TRIANGLES {
        refuse!("a navmesh has a limit of {} triangles: use simpler meshes", 2 * limits::TRIANGLES);
    }
    let corners = || faces.iter().flat_map(|face| face.corners.map(|corner| (face.part, corner)));
    let is_usable = |corner: Vec3| corner.abs().cmple(Vec3::splat(2.0 * limits::COORDINATE)).all();
    if let Some((part, corner)) = corners().find(|(_, corner)| !is_usable(*corner)) {
        refuse!(
            "mesh {part} has a corner at {corner}, but corners must be finite and within {} m of the origin",
            limits::COORDINATE
        );
    }
    let boxes = corners().map(|(_, corner)| Region::between(corner, corner));
    let bounds = boxes.reduce(|a, b| Region::between(a.min.min(b.min), a.max.max(b.max)));
    Ok(bounds.unwrap_or(Region::between(Vec3::ZERO, Vec3::ZERO)))
}

/// The origin of the grid: the middle of the level, unless `focus` is so far from there that floats would be coarse.
///
/// A way that the body only just manages depends on where the grid and its tiles lie. With one origin, a bake of part of
/// a level has the same ways as a bake of all of it.
fn grid_origin(grid: &Grid, level: Region, focus: Region) -> Vec3 {
    /// The tiles between the origins that a large level has.
    const SPACING: i32 = 128;
    let spacing = (SPACING * TILE) as f32 * grid.cell;
    // A window may be endless along an axis.
    let within = |point: Vec3| point.clamp(level.min, level.max);
    let middle = |region: Region| 0.5 * (within(region.min) + within(region.max));
    let shifts = ((middle(focus) - middle(level)) / spacing).round();
    middle(level).round() + shifts * spacing
}

impl<'a> Baking<'a> {
    /// The mesh is exact round `focus`, however large the level.
    pub(crate) fn new(baker: &'a NavBaker, focus: Option<Region>) -> Result<Self, Error> {
        let grid = Grid::new(baker.body, baker.cell_size)?;
        let all = checked_bounds(&baker.faces)?;
        if let Some(Region { min, max, .. }) = baker.window
            && !min.cmple(max).all()
        {
            refuse!("the window goes from {min} to {max}, but its least corner must come first");
        }
        let frame = Frame::new(grid_origin(&grid, all, focus.unwrap_or(all)), baker.up);
        let near = all.grown(grid.cell * 1e3);
        let cropped = |point: Vec3| point.clamp(near.min, near.max);
        let window =
            baker.window.map(|it| frame.footprint(Region::between(cropped(it.min), cropped(it.max))));
        let local = |face: &Face| Face { corners: face.corners.map(|corner| frame.local(corner)), ..*face };
        let faces = baker.faces.iter().map(local).collect();
        Ok(Self { baker, grid, frame, window, faces, done: BTreeMap::new(), skipped: Vec::new() })
    }

    /// The mesh of the squares that `is_wanted` accepts, each given by its least and greatest [`place`](Self::place).
    pub(crate) fn bake(
        &mut self,
        is_wanted: &dyn Fn([Vec2; 2]) -> bool,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<BakedMesh, Error> {
        let blocks = blocks::divide(&self.grid, &self.faces, self.window, &|it| is_wanted([it.min, it.max]))?;
        let new: Vec<_> =
            blocks.wanted.iter().filter(|(square, _)| !self.done.contains_key(square)).collect();
        let finished = Mutex::new(0);
        let bake = |(square, content): &&(Square, Content)| {
            let polygons = self.polygons(*square, content)?;
            let mut finished = finished.lock().unwrap_or_else(PoisonError::into_inner);
            *finished += 1;
            progress(*finished, new.len());
            Ok((*square, polygons))
        };
        let baked: Vec<_> = new.par_iter().map(bake).collect::<Result<_, Error>>()?;
        self.done.extend(baked);
        self.skipped = blocks.skipped.iter().map(|square| square.rectangle(&self.grid)).collect();

        let mut builder = self.baker.builder.clone();
        builder.frame(self.frame.origin, self.baker.up).body(&self.grid.body);
        for polygon in self.done.values().flatten() {
            builder.add_polygon(&polygon.corners, &polygon.relief, polygon.area);
        }
        builder.build().map_err(Error::new)
    }

    fn polygons(&self, square: Square, content: &Content) -> Result<Vec<Polygon>, Error> {
        match content {
            Content::Open(floors) => {
                Ok(floors.iter().map(|it| it.polygon(square.rectangle(&self.grid))).collect())
            }
            Content::Faces(near) => {
                tile::bake(&self.grid, square.corner(), near.iter().map(|index| self.faces[*index as usize]))
            }
        }
    }

    /// Where a point of the world is, seen from above in the mesh's own axes.
    pub(crate) fn place(&self, point: Vec3) -> Vec2 {
        self.frame.local(point).xz()
    }

    /// Whether the last mesh left nothing out.
    pub(crate) const fn is_whole(&self) -> bool {
        self.skipped.is_empty()
    }

    /// Whether an island of the last mesh comes to a square that was left out, and so may go on there.
    pub(crate) fn is_cut_short(&self, mesh: &Mesh<'_>, island: u32) -> bool {
        mesh.polygons().filter(|polygon| polygon.island() == island).any(|polygon| {
            let corners: Vec<Vec3> = polygon.corners().map(|corner| self.frame.local(corner)).collect();
            let bounds = Rectangle::around(&corners).grown(self.grid.cell);
            self.skipped.iter().any(|square| square.overlaps(bounds))
        })
    }
}
