//! The grid of places at which the body is tried, and the triangles that lie on it.

use glam::{DVec2, IVec2, Vec2, Vec3};
use surefoot::motor::{BodyTuning, Shape};
use surefoot::world::Tags;

use crate::error::{Error, refuse};

/// Cells along a side of a tile.
pub(super) const TILE: i32 = 64;
/// The steps to a point's neighbours, in rerecast's order. Each is a quarter turn anticlockwise from the last.
pub(super) const DIRECTIONS: [IVec2; 4] = [IVec2::NEG_X, IVec2::Y, IVec2::X, IVec2::NEG_Y];

/// The most cells in a radius. rerecast counts distances from a wall in eight bits.
const FINEST: f32 = 100.0;

pub(super) const fn opposite(direction: usize) -> usize {
    (direction + 2) % 4
}

/// A solid triangle in the mesh's own axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub(super) corners: [Vec3; 3],
    /// The number of the part that it came from.
    pub(super) part: u32,
    pub(super) tags: Tags,
    pub(super) area: u8,
}

impl Face {
    /// The unit normal on its upper side. A triangle is solid on both, so its winding says nothing.
    pub(super) fn normal(&self) -> Option<Vec3> {
        let [a, b, c] = self.corners;
        let normal = (b - a).cross(c - a).try_normalize()?;
        Some(if normal.y < 0.0 { -normal } else { normal })
    }
}

/// A body, and the sizes that follow from it and from the cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) body: BodyTuning,
    pub(super) shape: Shape,
    /// Metres between neighbouring points.
    pub(super) cell: f32,
}

impl Grid {
    pub(super) fn new(body: BodyTuning, cell_size: Option<f32>) -> Result<Self, Error> {
        let shape = body.build().map_err(Error::new)?;
        let cell = cell_size.unwrap_or(0.25 * body.radius);
        let least = body.radius / FINEST;
        if !(cell >= least && cell.is_finite()) {
            refuse!(
                "a navmesh with cells of {cell} m is past the limit of {FINEST} to the body's radius: make the cell size (`navmesh.cell_size`, or `--cell-size`) at least {least}"
            );
        }
        Ok(Self { body, shape, cell })
    }

    /// The length by which tolerances go: a cell, unless that is coarse beside the body.
    pub(super) fn detail(&self) -> f32 {
        self.cell.min(0.25 * self.body.radius)
    }

    /// How far the border is kept from a wall or a drop where there is room. Straightening it may use this up.
    pub(super) fn inset(&self) -> f32 {
        0.3 * self.detail()
    }

    /// How far the mesh may be above or below the ground.
    pub(super) fn height_error(&self) -> f32 {
        0.3 * self.body.radius
    }

    /// The cells from anything uneven beyond which the body cannot touch it.
    pub(super) fn reach(&self) -> i32 {
        /// rerecast measures distance by straight and diagonal steps, which overstates it by up to this.
        const OVERSTATED: f32 = 1.12;
        (OVERSTATED * (self.body.radius + self.inset()) / self.cell - 0.5).ceil().max(1.0) as i32
    }

    /// The cells beyond its tile in which the body also walks, so that it comes to a step on a seam from below,
    /// and knows of a cliff beside one.
    pub(super) fn apron(&self) -> i32 {
        (self.body.radius / self.cell).round().max(1.0) as i32
    }

    /// The cells round a tile that bear on it.
    pub(super) fn margin(&self) -> i32 {
        self.apron() + self.reach()
    }

    /// The headroom that is enough on any slope up to 45°, where an upright capsule needs more than its height.
    pub(super) fn ample_headroom(&self) -> f32 {
        self.body.height + 1.5 * self.body.radius
    }

    /// Whether the body can stand on a face, by the motor's own rule.
    pub(super) fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= libm::cosf((self.body.max_slope_degrees + 0.05).to_radians())
    }

    /// The place that lies a number of `cells` from the corner of `tile`. Two tiles give a shared place the same bits.
    pub(super) fn place(&self, tile: IVec2, cells: Vec2) -> Vec2 {
        let whole: DVec2 = tile.as_dvec2() * f64::from(TILE) + cells.as_dvec2();
        (whole * f64::from(self.cell)).as_vec2()
    }

    /// The tile that a place is in.
    pub(super) fn tile_at(&self, place: Vec2) -> IVec2 {
        (place / (self.cell * TILE as f32)).floor().as_ivec2()
    }
}
