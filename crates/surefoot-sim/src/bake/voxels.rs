//! A tile's floors as rerecast sees them: where there may be one, and where there is no doubt.

use glam::{IVec2, Vec3};
use rerecast::{Aabb3d, AreaType, Heightfield, HeightfieldBuilder};
use surefoot::world::Tags;

use super::grid::{Face, Grid, TILE};
use crate::error::Error;

/// Layers in the headroom that is asked of plain ground. rerecast keeps headroom in eight bits.
const HEADROOM_LAYERS: f32 = 250.0;
/// The most layers in a tile. rerecast keeps heights in sixteen bits.
const MOST_LAYERS: f32 = 60_000.0;

/// A floor under a point of the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Voxel {
    pub(super) point: IVec2,
    pub(super) height: f32,
    pub(super) area: u8,
}

pub(super) struct Voxels {
    /// Floors that are even, wide and high enough for the body to touch nothing else.
    pub(super) plain: Vec<Voxel>,
    /// Every floor on which it might stand, with those.
    pub(super) possible: Vec<Voxel>,
    /// The most that neighbouring plain floors differ by.
    pub(super) rise: f32,
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::new(format_args!(
        "the navmesh could not be baked ({error}): try another cell size (`navmesh.cell_size`, or `--cell-size`)"
    ))
}

/// `faces` are measured from the tile's corner, and each point of the grid is in the middle of a column.
pub(super) fn find(grid: &Grid, faces: &[Face]) -> Result<Voxels, Error> {
    let body = &grid.body;
    let heights = || faces.iter().flat_map(|face| face.corners).map(|corner| corner.y);
    let lowest = heights().fold(f32::MAX, f32::min);
    let highest = heights().fold(f32::MIN, f32::max) + body.height;
    let layer = (grid.ample_headroom() / HEADROOM_LAYERS).max((highest - lowest) / MOST_LAYERS);
    let near = -(grid.margin() as f32 + 0.5) * grid.cell;
    let far = TILE as f32 * grid.cell - near;
    // The lowest floor is in the middle of a layer, so that rounding cannot make it uneven.
    let min = Vec3::new(near, lowest - 1.5 * layer, near);
    let aabb = Aabb3d { min: min.to_array().into(), max: [far, highest, far].into() };
    let mut field =
        HeightfieldBuilder { aabb, cell_size: grid.cell, cell_height: layer }.build().map_err(failed)?;
    rasterize(grid, faces, &mut field)?;

    let voxel = |point: IVec2, top: u16, area: AreaType| Voxel {
        point,
        height: min.y + (f32::from(top) - 0.5) * layer,
        area: area.0 - 1,
    };
    let walked = -grid.apron()..=TILE + grid.apron();
    let points = || walked.clone().flat_map(|z| walked.clone().map(move |x| IVec2::new(x, z)));
    let column = |point: IVec2| (point + grid.margin()).to_array().map(|index| index as u16);

    // A column's floor is the highest in it and its ceiling the lowest, so it understates the headroom.
    let has_one_way = faces.iter().any(|face| face.tags.contains(Tags::ONE_WAY));
    let least_headroom = if has_one_way { 0.0 } else { 0.5 * body.height / layer };
    let mut possible = Vec::new();
    for point in points() {
        let mut next = field.span_at(column(point)[0], column(point)[1]);
        while let Some(span) = next {
            next = span.next.map(|key| field.span(key));
            let has_room =
                next.is_none_or(|above| f32::from(above.min) - f32::from(span.max) >= least_headroom);
            if span.area.is_walkable() && has_room {
                possible.push(voxel(point, span.max, span.area));
            }
        }
    }

    // Anything more abrupt than a walkable slope, or than a low step, is left to the motor.
    let slope = libm::tanf(body.max_slope_degrees.min(45.0).to_radians());
    let rise = ((grid.cell * slope).min(0.25 * body.radius) + layer).min(body.step_height);
    let headroom = (grid.ample_headroom() / layer).ceil() as u16;
    let mut plain = Vec::new();
    // With more storeys than rerecast can join, all of them are left to the motor.
    if let Ok(mut compact) = field.into_compact(headroom, (rise / layer) as u16) {
        compact.erode_walkable_area(grid.reach() as u16);
        for point in points() {
            let spans = compact.cell_at(column(point)[0], column(point)[1]).index_range();
            let kept = spans.filter(|span| compact.areas[*span].is_walkable());
            plain.extend(kept.map(|span| voxel(point, compact.spans[span].y, compact.areas[span])));
        }
    }
    Ok(Voxels { plain, possible, rise: rise + layer })
}

fn rasterize(grid: &Grid, faces: &[Face], field: &mut Heightfield) -> Result<(), Error> {
    /// The layers within which a wall's top and a floor count as that floor.
    const FLUSH: u16 = 1;
    // rerecast lets a floor that comes later make the wall over it walkable, so the floors go first.
    for walkable in [true, false] {
        for face in faces {
            if face.normal().is_some_and(|normal| grid.is_walkable(normal) == walkable) {
                let area =
                    if walkable { AreaType(face.area.saturating_add(1)) } else { AreaType::NOT_WALKABLE };
                let corners = face.corners.map(|corner| corner.to_array().into());
                field.rasterize_triangle(corners, area, FLUSH).map_err(failed)?;
            }
        }
    }
    Ok(())
}
