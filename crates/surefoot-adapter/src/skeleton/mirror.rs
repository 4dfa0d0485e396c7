//! Playing a pose on the other side.

use alloc::vec::Vec;

use surefoot::math::{Rotation, Vec3, max};

use super::{JointPose, Skeleton};

/// Twins are each other's reflections to within this share of the model's size. A captured skeleton is not quite even.
const TOLERANCE: f32 = 0.06;

/// Each joint's twin: of the children of its parent's twin, the one that rests nearest to its reflection.
pub(super) fn twins(skeleton: &Skeleton) -> Vec<usize> {
    let at = |joint: usize| skeleton.rest[joint].position;
    let count = skeleton.joints.len();
    let size = (0..count).map(|joint| at(joint).distance(at(0))).fold(0.0, max);
    // Twins may rest on one spot, as a captured skeleton's hip joints do. What hangs from them tells them apart.
    let mut sums: Vec<_> = (0..count).map(|joint| (at(joint), 1.0)).collect();
    for joint in (0..count).rev() {
        if let Some(parent) = skeleton.joints[joint].parent {
            sums[parent] = (sums[parent].0 + sums[joint].0, sums[parent].1 + sums[joint].1);
        }
    }
    let middle = |joint: usize| sums[joint].0 / sums[joint].1;
    let mut twins = Vec::with_capacity(count);
    for joint in 0..count {
        let miss = |other: &usize| middle(*other).distance(reflected(middle(joint)));
        let siblings =
            skeleton.joints[joint].parent.into_iter().flat_map(|parent| skeleton.children(twins[parent]));
        let nearest = siblings.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        twins.push(nearest.filter(|twin| miss(twin) <= TOLERANCE * size).unwrap_or(joint));
    }
    twins
}

fn reflected(point: Vec3) -> Vec3 {
    point.with_x(-point.x)
}

/// Swaps left and right in `locals`. `model` is scratch.
pub(super) fn mirror(skeleton: &Skeleton, locals: &mut [JointPose], model: &mut Vec<JointPose>) {
    model.clear();
    for (joint, local) in skeleton.joints.iter().zip(&*locals) {
        model.push(joint.parent.map_or(*local, |parent| model[parent].then(local)));
    }
    // Twins' own axes need not be reflections of each other, so it is the turn from rest that is reflected.
    let rotation = |joint: usize| {
        let twin = skeleton.twins[joint];
        let [x, y, z, w] = (model[twin].rotation * skeleton.rest[twin].rotation.inverse()).into();
        Rotation::new([x, -y, -z, w]) * skeleton.rest[joint].rotation
    };
    for joint in 0..locals.len() {
        let Some(parent) = skeleton.joints[joint].parent else { continue };
        locals[joint].rotation = rotation(parent).inverse() * rotation(joint);
        // A limb keeps the lengths of its bones. What carries the body sways to the other side.
        if skeleton.legs.is_some_and(|legs| legs.iter().all(|leg| skeleton.is_under(leg.hip, joint))) {
            locals[joint].position = skeleton.above(joint, locals).inward(reflected(model[joint].position));
        }
    }
}
