//! A clip's whole skeleton in every frame.

use glam::{DQuat, DVec3, Vec3};
use surefoot_adapter::{Joint, JointPose, Skeleton};

use super::ClipOptions;

/// A file's clips keep this many poses of joints in all. Past that they have only their roots.
pub(super) const MOST_POSES: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Body {
    pub(super) skeleton: Skeleton,
    root: usize,
    /// Seconds from the first frame.
    times: Vec<f32>,
    /// For each of those, the pose of every joint but the top one, which only scales it and stands it up.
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
        options: &ClipOptions,
        times: &[f64],
        poses: Vec<JointPose>,
    ) -> Option<Self> {
        let scale = DVec3::splat(options.scale.into());
        let top =
            Joint::new("", None, joint_pose((scale, options.up.unwrap_or_default().turn(), DVec3::ZERO)));
        let lowered = joints.into_iter().map(|mut joint| {
            joint.parent = Some(joint.parent.map_or(0, |parent| parent + 1));
            joint
        });
        let skeleton = Skeleton::new([top].into_iter().chain(lowered).collect(), root + 1).ok()?;
        let start = times.first()?;
        Some(Self {
            skeleton,
            root: root + 1,
            times: times.iter().map(|time| (time - start) as f32).collect(),
            poses,
        })
    }

    /// The size of the box round its root and the joints under that, in the first frame.
    pub(super) fn size(&self) -> Vec3 {
        let mut places: Vec<(JointPose, bool)> = Vec::new();
        for (index, joint) in self.skeleton.joints().iter().enumerate() {
            let local = self.pose(0.0, index).unwrap_or(joint.rest);
            let above = joint.parent.map(|parent| places[parent]);
            let is_in_body = index == self.root || above.is_some_and(|above| above.1);
            places.push((above.map_or(local, |above| above.0.then(&local)), is_in_body));
        }
        let points = places.iter().filter(|place| place.1).map(|place| place.0.position);
        let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        max - min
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
