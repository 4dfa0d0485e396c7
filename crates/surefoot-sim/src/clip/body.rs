//! A clip's whole skeleton in every frame.

use glam::{DQuat, DVec3};
use surefoot_adapter::{Joint, JointPose, Skeleton};

/// A file's clips keep this many poses of joints in all. Past that they have only their roots.
pub(super) const MOST_POSES: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Body {
    pub(super) skeleton: Skeleton,
    /// Seconds from the first frame.
    times: Vec<f32>,
    /// For each of those, the pose of every joint but the top one, which only scales.
    poses: Vec<JointPose>,
}

pub(super) fn joint_pose((scale, rotation, position): (DVec3, DQuat, DVec3)) -> JointPose {
    JointPose::new(position.as_vec3(), rotation.to_array().map(|part| part as f32), scale.as_vec3())
}

impl Body {
    /// `joints` are in the file's units, and `poses` holds all of theirs at each of the `times`.
    pub(super) fn new(
        joints: Vec<Joint>,
        root: usize,
        scale: f32,
        times: &[f64],
        poses: Vec<JointPose>,
    ) -> Option<Self> {
        let top = Joint::new("", None, JointPose::new([0.0; 3], [0.0, 0.0, 0.0, 1.0], [scale; 3]));
        let lowered = joints.into_iter().map(|mut joint| {
            joint.parent = Some(joint.parent.map_or(0, |parent| parent + 1));
            joint
        });
        let skeleton = Skeleton::new([top].into_iter().chain(lowered).collect(), root + 1).ok()?;
        let start = times.first()?;
        Some(Self { skeleton, times: times.iter().map(|time| (time - start) as f32).collect(), poses })
    }

    pub(super) fn pose(&self, time: f32, joint: usize) -> Option<JointPose> {
        let count = self.skeleton.joints().len() - 1;
        let joint = joint.checked_sub(1).filter(|joint| *joint < count)?;
        let next = self.times.partition_point(|key| *key <= time);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let share = if span > 0.0 { (time - self.times[before]) / span } else { 0.0 };
        Some(self.poses.get(before * count + joint)?.toward(self.poses.get(after * count + joint)?, share))
    }
}
