//! The bounding volume hierarchy by which a point finds its polygon, built by median splits. Its size follows the count
//! of polygons and not their extent.

use alloc::vec::Vec;

use surefoot::math::Vec3;

use super::face::Face;
use crate::format::LEAF;

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) low: Vec3,
    pub(super) high: Vec3,
    /// A leaf's polygon, or the first branch that is not under this one.
    pub(super) last: u32,
}

/// The branches in depth-first order.
pub(super) fn grow(faces: &[Face], relief: &[[Vec3; 3]]) -> Vec<Branch> {
    let leaf = |(face, index): (&Face, u32)| {
        let mut low = face.corners.iter().copied().reduce(Vec3::min)?;
        let mut high = face.corners.iter().copied().reduce(Vec3::max)?;
        for corner in face.triangles(relief).as_flattened() {
            low = low.min(low.with_y(corner.y));
            high = high.max(high.with_y(corner.y));
        }
        Some(Branch { low, high, last: LEAF | index })
    };
    let mut leaves: Vec<_> = faces.iter().zip(0..).filter_map(leaf).collect();
    let mut branches = Vec::with_capacity(2 * leaves.len());
    divide(&mut leaves, &mut branches);
    branches
}

/// Halves `leaves` along the axis on which their middles are most spread.
fn divide(leaves: &mut [Branch], branches: &mut Vec<Branch>) {
    if leaves.len() <= 1 {
        branches.extend_from_slice(leaves);
        return;
    }
    let bounds = |corner: fn(&Branch) -> [Vec3; 2]| {
        leaves
            .iter()
            .map(corner)
            .fold([Vec3::MAX, Vec3::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])])
    };
    let [low, high] = bounds(|leaf| [leaf.low, leaf.high]);
    let [least, most] = bounds(|leaf| [leaf.low + leaf.high; 2]);
    let axis = (most - least).max_position();
    let middle = |leaf: &Branch| leaf.low[axis] + leaf.high[axis];
    let half = leaves.len() / 2;
    // The order is total, so each half holds the same leaves whatever the library's method.
    leaves.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)).then(a.last.cmp(&b.last)));
    let index = branches.len();
    branches.push(Branch { low, high, last: 0 });
    let (first, second) = leaves.split_at_mut(half);
    divide(first, branches);
    divide(second, branches);
    branches[index].last = branches.len() as u32;
}
