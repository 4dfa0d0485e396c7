//! Triangles that follow the ground where a polygon's own corners do not.

use glam::{Vec3, Vec3Swizzles};

use super::convex::{self, Rectangle};
use super::grid::Grid;

/// The relief of a polygon, or nothing if it needs none. `ground` is the points of its region.
pub(super) fn of(grid: &Grid, corners: &[Vec3], ground: &[Vec3]) -> Vec<[Vec3; 3]> {
    let near = near(grid, corners, ground);
    let mut relief = Vec::new();
    if !fits(grid, corners, &near) {
        halve(grid, corners, &near, &mut relief);
    }
    relief
}

fn near(grid: &Grid, corners: &[Vec3], ground: &[Vec3]) -> Vec<Vec3> {
    let bounds = Rectangle::around(corners).grown(grid.cell);
    ground
        .iter()
        .copied()
        .filter(|point| bounds.overlaps(Rectangle { min: point.xz(), max: point.xz() }))
        .collect()
}

fn fits(grid: &Grid, corners: &[Vec3], ground: &[Vec3]) -> bool {
    let heights = || corners.iter().chain(ground).map(|point| point.y);
    let range = heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min);
    range <= grid.height_error()
        || convex::fan(corners).all(|triangle| {
            let is_near = |point: &Vec3| {
                convex::height_on(triangle, point.xz())
                    .is_none_or(|height| (height - point.y).abs() <= grid.height_error())
            };
            ground.iter().all(is_near)
        })
}

/// Cuts a polygon across its length, sets the new corners on the ground, and goes on with each half that does not fit.
fn halve(grid: &Grid, corners: &[Vec3], ground: &[Vec3], relief: &mut Vec<[Vec3; 3]>) {
    let bounds = Rectangle::around(corners);
    let size = bounds.max - bounds.min;
    let axis = size.max_position();
    let middle = bounds.min[axis] + 0.5 * size[axis];
    // The edge of a step is never matched, however small the triangles are.
    let is_smallest = size[axis] < 6.0 * grid.cell;
    for mut half in convex::split(corners, |corner| corner.xz()[axis] - middle) {
        for corner in half.iter_mut().filter(|corner| !corners.contains(corner)) {
            let distance = |point: &&Vec3| point.xz().distance_squared(corner.xz());
            let nearest = ground.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            corner.y = nearest.map_or(corner.y, |point| point.y);
        }
        let near = near(grid, &half, ground);
        if is_smallest || fits(grid, &half, &near) {
            relief.extend(convex::fan(&half).filter(|triangle| convex::signed_area(triangle) > 0.0));
        } else {
            halve(grid, &half, &near, relief);
        }
    }
}
