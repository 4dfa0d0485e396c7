//! One tile, from triangles to polygons.

use glam::{IVec2, Vec3};

use super::convex::{self, Polygon};
use super::grid::{Face, Grid, TILE};
use super::outline::{self, Corner, PARTS, Stretch};
use super::pieces::Pieces;
use super::survey::Survey;
use super::walker::{self, Walker};
use super::{regions, relief, voxels};
use crate::error::Error;

#[derive(Clone, Default)]
struct Region {
    stretches: Vec<Stretch>,
    /// A point of the ground in each of its cells.
    ground: Vec<Vec3>,
    area: u8,
}

pub(super) fn bake(
    grid: &Grid,
    tile: IVec2,
    faces: impl Iterator<Item = Face>,
) -> Result<Vec<Polygon>, Error> {
    // Near the origin, the motor and the voxels are as exact in every tile.
    let corner = convex::at_height(grid.place(tile, glam::Vec2::ZERO), 0.0);
    let faces: Vec<Face> =
        faces.map(|face| Face { corners: face.corners.map(|it| it - corner), ..face }).collect();
    let (mut survey, doubtful) = Survey::new(grid, &voxels::find(grid, &faces)?);
    if !survey.is_settled(&doubtful) {
        let level = walker::world_of(&faces)?;
        survey.walk(Walker { grid, world: &level.level() }, doubtful);
    }
    drop_specks(grid, &mut survey);
    let pieces = Pieces::new(&mut survey);
    let region_of = regions::assign(&pieces);

    let mut regions = vec![Region::default(); region_of.iter().max().map_or(0, |last| last + 1)];
    for (index, piece) in pieces.all.iter().enumerate() {
        let region = &mut regions[region_of[index]];
        outline::add_stretches(&pieces, &region_of, index, &mut region.stretches);
        let node = piece.nodes.iter().flatten().next().map(|node| &survey.nodes[*node as usize]);
        region
            .ground
            .extend(node.map(|node| convex::at_height(grid.place(tile, node.point.as_vec2()), node.height)));
        region.area = piece.area;
    }
    let outlines: Vec<_> =
        regions.iter_mut().map(|region| outline::trace(&survey, &mut region.stretches)).collect();
    let cut = |is_smooth| outlines.iter().map(move |outline| outline::polygons(grid, outline, is_smooth));
    let shapes = cut(true)
        .collect::<Option<Vec<_>>>()
        .unwrap_or_else(|| cut(false).map(Option::unwrap_or_default).collect());

    let point = |corner: &Corner| {
        convex::at_height(grid.place(tile, corner.place.as_vec2() / PARTS as f32), corner.height)
    };
    let mut polygons = Vec::new();
    for (region, shapes) in regions.iter().zip(shapes) {
        for shape in shapes.iter().filter(|shape| outline::twice_area(shape) > 0) {
            let corners: Vec<Vec3> = shape.iter().map(point).collect();
            let relief = relief::of(grid, &corners, &region.ground);
            polygons.push(Polygon { corners, relief, area: region.area });
        }
    }
    Ok(polygons)
}

/// Drops islands that are too small to take a step on, such as the top of a post.
fn drop_specks(grid: &Grid, survey: &mut Survey<'_>) {
    let fewest = (grid.body.radius / grid.cell).powi(2) as usize;
    let mut is_seen = vec![false; survey.nodes.len()];
    let mut island = Vec::new();
    for first in 0..survey.nodes.len() {
        if survey.nodes[first].is_dropped || std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        island.clear();
        island.push(first);
        let mut next = 0;
        while let Some(&node) = island.get(next) {
            let neighbours = (0..4).filter_map(|direction| survey.neighbour(node, direction));
            island.extend(neighbours.filter(|other| !std::mem::replace(&mut is_seen[*other], true)));
            next += 1;
        }
        // What reaches the end of the survey may go on in the next tile.
        let is_inner = |node: &usize| {
            let point = survey.nodes[*node].point;
            point.min_element() > -grid.apron() && point.max_element() < TILE + grid.apron()
        };
        if island.len() < fewest && island.iter().all(is_inner) {
            island.iter().for_each(|node| survey.nodes[*node].is_dropped = true);
        }
    }
}
