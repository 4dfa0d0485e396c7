//! Loops whose ends do not match, as when they are cut from motion capture.

use surefoot::math::{Rotation, min, smoothstep};

use super::JointPose;

/// The difference between a loop's ends is made up over this share of it, or over this many seconds if that is less.
const SHARE: f32 = 0.3;
const SECONDS: f32 = 0.3;

/// A moment near the end of a loop.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    duration: f32,
    /// How much of the difference has been made up.
    share: f32,
}

impl Seam {
    pub(super) fn at(time: f32, duration: f32) -> Option<Self> {
        let window = min(SHARE * duration, SECONDS);
        let progress = min(1.0 - (duration - time) / window, 1.0);
        let is_near = window > 0.0 && progress > 0.0;
        is_near.then_some(Self { duration, share: smoothstep(progress) })
    }

    /// A loop whose ends match is left as it is. `at` gives the joint's pose at any time.
    pub(super) fn mend(self, pose: JointPose, mut at: impl FnMut(f32) -> JointPose) -> JointPose {
        let (first, last) = (at(0.0), at(self.duration));
        let turn = Rotation::IDENTITY.toward(first.rotation * last.rotation.inverse(), self.share);
        JointPose {
            position: pose.position + (first.position - last.position) * self.share,
            rotation: turn * pose.rotation,
            scale: pose.scale,
        }
    }
}
