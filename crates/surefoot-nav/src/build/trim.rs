//! Cuts from each polygon what an earlier one covers on the same storey, so that the two meet along an edge.

use alloc::vec::Vec;

use surefoot::math::{Vec2, Vec3};

use super::face::Face;
use super::join::Tolerance;
use super::tree::{self, Branch};
use crate::format::BranchKind;
use crate::plane::{height_on, left_of, level};

/// What is left of a polygon keeps its index if it is one piece. Further pieces go at the end.
pub(super) fn trim_overlaps(faces: &mut Vec<Face>, relief: &[[Vec3; 3]], tolerance: Tolerance) {
    let whole = faces.clone();
    let branches = tree::grow(&whole, relief);
    for leaf in &branches {
        let BranchKind::Leaf { polygon } = BranchKind::from_word(leaf.last) else { continue };
        let index = polygon as usize;
        let mut pieces = alloc::vec![whole[index].clone()];
        for cover in overlapping(&branches, leaf, tolerance).filter(|other| *other < index) {
            pieces = pieces.into_iter().flat_map(|piece| subtract(piece, &whole[cover], tolerance)).collect();
        }
        faces[index].corners = pieces.pop().map(|piece| piece.corners).unwrap_or_default();
        faces.append(&mut pieces);
    }
}

/// The polygons whose boxes reach into that of `leaf`.
fn overlapping(branches: &[Branch], leaf: &Branch, tolerance: Tolerance) -> impl Iterator<Item = usize> {
    let reach = Vec3::new(-tolerance.level, tolerance.height, -tolerance.level);
    let mut at = 0;
    core::iter::from_fn(move || {
        loop {
            let branch = branches.get(at)?;
            let is_near = (branch.low - leaf.high).max(leaf.low - branch.high).cmple(reach).all();
            at += 1;
            match BranchKind::from_word(branch.last) {
                BranchKind::Inner { skip_to } if !is_near => at = skip_to,
                BranchKind::Leaf { polygon } if is_near => return Some(polygon as usize),
                _ => {}
            }
        }
    })
}

/// The convex pieces of `face` that lie outside `cover`.
fn subtract(face: Face, cover: &Face, tolerance: Tolerance) -> Vec<Face> {
    let beyond = |[from, to]: [Vec2; 2], corner: Vec3| -left_of(from, to, level(corner)) / from.distance(to);
    let sides = |face: &Face| -> Vec<[Vec2; 2]> {
        face.edges().map(|ends| ends.map(level)).filter(|[from, to]| from != to).collect()
    };
    // Two convex polygons that do not overlap are parted by a side of one of them.
    let parts = |a: &Face, b: &Face| {
        sides(a)
            .into_iter()
            .any(|side| b.corners.iter().all(|corner| beyond(side, *corner) >= -tolerance.level))
    };
    if !cover.has_area() || parts(cover, &face) || parts(&face, cover) {
        return alloc::vec![face];
    }
    let mut inside = face.clone();
    let mut pieces: Vec<_> = sides(cover)
        .into_iter()
        .map(|side| inside.cut_off(|corner| beyond(side, corner), tolerance.level))
        .collect();
    let is_on_cover = |corner: &Vec3| {
        let fan = cover.edges().map(|[from, to]| [cover.corners[0], from, to]);
        height_on(fan, level(*corner)).is_some_and(|height| (height - corner.y).abs() <= tolerance.height)
    };
    if !(inside.has_area() && inside.corners.iter().all(is_on_cover)) {
        return alloc::vec![face];
    }
    pieces.retain(Face::has_area);
    pieces
}
