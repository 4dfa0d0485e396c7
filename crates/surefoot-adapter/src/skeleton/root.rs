//! Finding the joint that carries the clips' travel.

use alloc::vec;
use alloc::vec::Vec;

use surefoot::math::max;

use super::{JointPose, Skeleton};

/// A joint that ends within this share of the model's height of where it began has only swayed.
const SWAY: f32 = 0.15;

impl Skeleton {
    /// The joint that carries the travel of some clips, or `None` if they play in place. Of the joints that most of the
    /// model hangs from, it is the topmost that goes a good part of the way.
    ///
    /// Given a clip's place among the `durations`, a time and a joint, `sample` changes whatever the clip moves.
    pub fn travelling_joint(
        &self,
        durations: &[f32],
        mut sample: impl FnMut(usize, f32, usize, &mut JointPose),
    ) -> Option<usize> {
        let mut sizes = vec![1; self.joints.len()];
        for (index, joint) in self.joints.iter().enumerate().rev() {
            joint.parent.into_iter().for_each(|parent| sizes[parent] += sizes[index]);
        }
        let mut place = |clip: usize, time: f32, joint: usize| {
            let local = |joint: usize| {
                let mut pose = self.joints[joint].rest;
                sample(clip, time, joint, &mut pose);
                pose
            };
            self.compose(joint, local).position.with_y(0.0)
        };
        let mut travel = |joint: usize| {
            let ways = durations.iter().enumerate();
            ways.map(|(clip, end)| place(clip, 0.0, joint).distance(place(clip, *end, joint))).fold(0.0, max)
        };
        let trunk = (0..sizes.len()).filter(|joint| 2 * sizes[*joint] >= sizes.len());
        let travels: Vec<_> = trunk.map(|joint| (joint, travel(joint))).collect();
        let farthest = travels.iter().map(|travel| travel.1).fold(0.0, max);
        let enough = max(0.5 * farthest, SWAY * self.height());
        travels.iter().find(|travel| travel.1 > enough).map(|travel| travel.0)
    }

    /// The metres from its lowest joint to its highest, at rest.
    pub fn height(&self) -> f32 {
        let most = |way: f32| self.rest.iter().map(|joint| way * joint.position.y).fold(f32::MIN, max);
        most(1.0) + most(-1.0)
    }

    /// Takes this joint for the one that carries the travel. One that it does not have is ignored.
    pub const fn set_root(&mut self, joint: usize) {
        if joint < self.joints.len() {
            self.root = joint;
        }
    }
}
