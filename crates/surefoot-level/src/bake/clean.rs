//! From a mesh as it was drawn to faces that are safe to collide with.

use alloc::vec::Vec;

use glam::DVec3;
use surefoot::math::Vec3;
use surefoot::world::{Region, Tags};

use super::Mesh;
use super::shells::{Winding, windings};
use crate::format::ONE_SIDED;

pub(super) struct Face {
    pub(super) corners: [Vec3; 3],
    pub(super) normal: Vec3,
    pub(super) bounds: Region,
    /// The mesh's index, and whether the face is one-sided.
    pub(super) surface: u32,
}

pub(super) fn add_faces(mesh: &Mesh, index: u32, faces: &mut Vec<Face>) {
    let may_be_one_sided = mesh.surface.tags.intersects(Tags::WATER | Tags::ONE_WAY);
    let windings = if may_be_one_sided { windings(&mesh.triangles) } else { Vec::new() };
    for (triangle, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        let winding = windings.get(triangle).copied().unwrap_or(Winding::Open);
        // Adding zero turns -0 into 0, so that the bytes do not depend on how a platform picks between them.
        let corners =
            if winding == Winding::Reversed { [a, c, b] } else { [a, b, c] }.map(|corner| corner + 0.0);
        if let Some(normal) = normal_of(corners) {
            let bounds =
                union(Region::between(corners[0], corners[1]), Region::between(corners[2], corners[2]));
            faces.push(Face {
                corners,
                normal,
                bounds,
                surface: index | if winding == Winding::Open { 0 } else { ONE_SIDED },
            });
        }
    }
}

pub(super) fn union(a: Region, b: Region) -> Region {
    Region::between(a.min.min(b.min), a.max.max(b.max))
}

/// A sliver has no normal worth trusting, and its neighbours' edges already cover it.
fn normal_of(corners: [Vec3; 3]) -> Option<Vec3> {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let cross = (b - a).cross(c - a);
    let (area, sides) =
        (libm::sqrt(cross.length_squared()), [b - a, c - b, a - c].map(DVec3::length_squared));
    sides.iter().all(|side| area > 1e-6 * side + 1e-14).then(|| (cross / area).as_vec3())
}
