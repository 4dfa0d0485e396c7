//! Dividing a level into squares of tiles: a quadtree that leaves out what is empty and stops at open ground.

use glam::{IVec2, Vec2, Vec3};

use super::convex::Rectangle;
use super::grid::{Face, Grid, TILE};
use super::open::{self, Floor};
use crate::error::Error;
use crate::limits;

/// The most tiles along a side of an open block. A larger polygon would blur the points that are worked out on it.
const WIDEST: i32 = 64;

/// A square of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Square {
    corner: [i32; 2],
    tiles: i32,
}

impl Square {
    /// Its first tile.
    pub(super) fn corner(self) -> IVec2 {
        self.corner.into()
    }

    pub(super) fn rectangle(self, grid: &Grid) -> Rectangle {
        let end = self.corner() + self.tiles;
        Rectangle { min: grid.place(self.corner(), Vec2::ZERO), max: grid.place(end, Vec2::ZERO) }
    }

    fn quarters(self) -> [Self; 4] {
        let tiles = self.tiles / 2;
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|step| Self { corner: (self.corner() + step * tiles).into(), tiles })
    }
}

/// What there is to bake in a square.
pub(super) enum Content {
    /// Planes that cover it, with nothing in the way.
    Open(Vec<Floor>),
    /// The faces that bear on a single tile.
    Faces(Vec<u32>),
}

/// The blocks of a level that are wanted, in an order that depends on nothing else.
pub(super) struct Blocks {
    pub(super) wanted: Vec<(Square, Content)>,
    /// The squares that hold something and were not wanted.
    pub(super) skipped: Vec<Square>,
}

struct Divider<'a> {
    grid: &'a Grid,
    faces: &'a [Face],
    /// The first and the last tile.
    range: [IVec2; 2],
    is_wanted: &'a dyn Fn(Rectangle) -> bool,
    blocks: Blocks,
}

/// Finds the blocks within `window` that `is_wanted` accepts, as it must any rectangle round one of them.
pub(super) fn divide(
    grid: &Grid,
    faces: &[Face],
    window: Option<Rectangle>,
    is_wanted: &dyn Fn(Rectangle) -> bool,
) -> Result<Blocks, Error> {
    let blocks = Blocks { wanted: Vec::new(), skipped: Vec::new() };
    let places = faces.iter().map(|face| Rectangle::around(&face.corners));
    let Some(all) = places.reduce(|a, b| Rectangle { min: a.min.min(b.min), max: a.max.max(b.max) }) else {
        return Ok(blocks);
    };
    let bounds =
        window.map_or(all, |window| Rectangle { min: all.min.max(window.min), max: all.max.min(window.max) });
    if bounds.min.cmpgt(bounds.max).any() {
        return Ok(blocks);
    }
    // The body may stand a little beyond the last triangle.
    let bounds = bounds.grown(grid.cell);
    let range = [grid.tile_at(bounds.min), grid.tile_at(bounds.max)];
    let span = range[1].saturating_sub(range[0]).max_element().saturating_add(1);
    if span > i32::MAX / 4 {
        return Err(too_large(grid));
    }
    let root = Square { corner: range[0].into(), tiles: (span as u32).next_power_of_two() as i32 };
    let mut divider = Divider { grid, faces, range, is_wanted, blocks };
    divider.visit(root, &(0..faces.len() as u32).collect::<Vec<_>>())?;
    Ok(divider.blocks)
}

fn too_large(grid: &Grid) -> Error {
    Error::new(format_args!(
        "a navmesh with cells of {} m would need over the limit of {} of them: check the scale, or raise the cell size (`navmesh.cell_size`, or `--cell-size`)",
        grid.cell,
        limits::CELLS
    ))
}

impl Divider<'_> {
    fn visit(&mut self, square: Square, candidates: &[u32]) -> Result<(), Error> {
        let grid = self.grid;
        if square.corner().cmpgt(self.range[1]).any() {
            return Ok(());
        }
        let rectangle = square.rectangle(grid);
        let near = rectangle.grown((grid.margin() + 1) as f32 * grid.cell);
        let corners = |index: &u32| -> &[Vec3; 3] { &self.faces[*index as usize].corners };
        let faces: Vec<u32> = candidates.iter().copied().filter(|index| near.meets(corners(index))).collect();
        if faces.is_empty() {
            return Ok(());
        }
        if !(self.is_wanted)(rectangle) {
            self.blocks.skipped.push(square);
            return Ok(());
        }
        let is_whole =
            square.tiles <= WIDEST && (square.corner() + square.tiles - 1).cmple(self.range[1]).all();
        if is_whole && let Some(floors) = open::floors(grid, self.faces, &faces, near) {
            return self.add(square, Content::Open(floors));
        }
        if square.tiles == 1 {
            return self.add(square, Content::Faces(faces));
        }
        square.quarters().into_iter().try_for_each(|quarter| self.visit(quarter, &faces))
    }

    /// Counts an open block as one tile, which bounds the polygons as well as the time.
    fn add(&mut self, square: Square, content: Content) -> Result<(), Error> {
        self.blocks.wanted.push((square, content));
        let side = (TILE + 2 * self.grid.margin()) as u64;
        if self.blocks.wanted.len() as u64 * side * side > limits::CELLS {
            return Err(too_large(self.grid));
        }
        Ok(())
    }
}
