//! A model's joints, and what they are for.

mod blend;
mod legs;
mod mirror;
mod poser;
mod root;
mod seam;
mod stance;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use legs::LegJoints;
pub use poser::{Frame, Poser};
use surefoot::math::{Rotation, Vec3};

/// Finding each joint's twin compares every pair.
const MOST_JOINTS: usize = 2048;

/// Where a joint is, in the space of its parent or of the model.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("Transform", "BonePose"))]
pub struct JointPose {
    /// Its origin.
    pub position: Vec3,
    /// Its turn.
    pub rotation: Rotation,
    /// Its scale along its own axes.
    pub scale: Vec3,
}

impl JointPose {
    /// No change.
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Rotation::IDENTITY, scale: Vec3::ONE };

    /// From any engine's types. The rotation is `[x, y, z, w]`.
    pub fn new(
        position: impl Into<[f32; 3]>,
        rotation: impl Into<[f32; 4]>,
        scale: impl Into<[f32; 3]>,
    ) -> Self {
        Self {
            position: position.into().into(),
            rotation: Rotation::new(rotation),
            scale: scale.into().into(),
        }
    }

    /// A `child` that is given in this one's space, in the space that this one is given in.
    #[must_use]
    pub fn then(&self, child: &Self) -> Self {
        Self {
            position: self.position + self.rotation * (self.scale * child.position),
            rotation: self.rotation * child.rotation,
            scale: self.scale * child.scale,
        }
    }

    /// From this at a `share` of 0 to `other` at 1.
    #[must_use]
    pub fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.toward(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    /// The place in this one's space of a `point` outside it.
    fn inward(&self, point: Vec3) -> Vec3 {
        let inside = self.rotation.inverse() * (point - self.position) / self.scale;
        if inside.is_finite() { inside } else { Vec3::ZERO }
    }
}

/// One joint of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Bone")]
pub struct Joint {
    /// What the model calls it.
    pub name: String,
    /// The index of its parent, which comes before it.
    pub parent: Option<usize>,
    /// Its pose in its parent's space when no clip moves it.
    pub rest: JointPose,
}

impl Joint {
    /// A joint.
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: JointPose) -> Self {
        Self { name: name.into(), parent, rest }
    }
}

/// Why joints are not a skeleton.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkeletonError {
    /// There are over 2,048.
    TooManyJoints,
    /// The joint with this name comes before its parent, or its rest pose is not finite.
    BadJoint(String),
    /// The root's index is not that of a joint.
    NoRoot,
    /// No joint has this name, or it is not at the end of a thigh and a shin.
    NoFoot(String),
}

impl fmt::Display for SkeletonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyJoints => write!(f, "a skeleton has at most {MOST_JOINTS} joints"),
            Self::BadJoint(name) => {
                write!(f, "joint `{name}` must come after its parent, and have a finite pose")
            }
            Self::NoRoot => f.write_str("the root must be one of the joints"),
            Self::NoFoot(name) => write!(f, "`{name}` must be a joint under a shin, a thigh and the pelvis"),
        }
    }
}

impl core::error::Error for SkeletonError {}

/// A model's joints, with its legs, its spine and its two sides found.
///
/// The model's space is a clip's frame: metres, with the feet at the origin, +Z ahead and +Y up. If the model's own is
/// another, put a joint that turns and scales it at the top.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("Armature", "Rig"))]
pub struct Skeleton {
    joints: Vec<Joint>,
    /// In the model's space.
    rest: Vec<JointPose>,
    root: usize,
    /// The left and the right.
    legs: Option<[LegJoints; 2]>,
    /// Each joint's counterpart on the other side. One in the middle is its own.
    twins: Vec<usize>,
    /// From above the pelvis up to the head.
    spine: Vec<usize>,
}

impl Skeleton {
    /// `root` is the index of the joint that carries the clips' travel. Feet are found by their names, or else as the
    /// lowest ends of two limbs.
    ///
    /// # Errors
    /// If there are too many joints, one is out of order or not finite, or the root is none of them.
    pub fn new(joints: Vec<Joint>, root: usize) -> Result<Self, SkeletonError> {
        if joints.len() > MOST_JOINTS {
            return Err(SkeletonError::TooManyJoints);
        }
        let mut rest = Vec::<JointPose>::new();
        for joint in &joints {
            let parent = joint.parent.map_or(Some(&JointPose::IDENTITY), |parent| rest.get(parent));
            let pose = parent.map(|parent| parent.then(&joint.rest));
            let pose = pose.filter(|pose| pose.position.is_finite() && pose.scale.is_finite());
            rest.push(pose.ok_or_else(|| SkeletonError::BadJoint(joint.name.clone()))?);
        }
        if root >= joints.len() {
            return Err(SkeletonError::NoRoot);
        }
        let mut skeleton = Self { joints, rest, root, legs: None, twins: Vec::new(), spine: Vec::new() };
        skeleton.twins = mirror::twins(&skeleton);
        skeleton.set_legs(legs::find(&skeleton));
        Ok(skeleton)
    }

    /// Takes the joints with these names for the ankles, in place of those that were found.
    ///
    /// # Errors
    /// If either is missing, or is not at the end of a leg.
    pub fn set_feet(&mut self, left: &str, right: &str) -> Result<(), SkeletonError> {
        let leg = |name: &str| {
            let leg = self.find(name).and_then(|ankle| LegJoints::ending_in(self, ankle));
            leg.ok_or_else(|| SkeletonError::NoFoot(name.into()))
        };
        self.set_legs(Some([leg(left)?, leg(right)?]));
        Ok(())
    }

    fn set_legs(&mut self, legs: Option<[LegJoints; 2]>) {
        self.legs = legs;
        // The head is the highest joint in the middle.
        let middle = (0..self.joints.len()).filter(|joint| self.twins[*joint] == *joint);
        let head = middle.max_by(|a, b| self.rest[*a].position.y.total_cmp(&self.rest[*b].position.y));
        let holds_leg = |joint: usize| legs.is_none_or(|legs| self.is_under(legs[0].hip, joint));
        self.spine = head
            .into_iter()
            .flat_map(|head| self.chain(head))
            .take_while(|joint| !holds_leg(*joint))
            .collect();
        self.spine.reverse();
    }

    /// Its joints, each after its parent.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The index of the joint with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// The indices of the left and the right ankle, if it has legs.
    pub fn ankles(&self) -> Option<[usize; 2]> {
        Some(self.legs?.map(|leg| leg.ankle))
    }

    /// The pose of `joint` in the model's space, when each joint has its pose in `locals`.
    #[doc(alias("forward_kinematics", "global"))]
    pub fn in_model(&self, joint: usize, locals: &[JointPose]) -> JointPose {
        self.compose(joint, |joint| locals.get(joint).copied().unwrap_or(JointPose::IDENTITY))
    }

    /// The same, asking only for the joints from the top down to this one.
    pub(crate) fn compose(&self, joint: usize, mut local: impl FnMut(usize) -> JointPose) -> JointPose {
        self.chain(joint).fold(JointPose::IDENTITY, |below, joint| local(joint).then(&below))
    }

    /// The space in which `joint` is posed.
    fn above(&self, joint: usize, locals: &[JointPose]) -> JointPose {
        self.joints[joint].parent.map_or(JointPose::IDENTITY, |parent| self.in_model(parent, locals))
    }

    /// Turns `joint`, and all that hangs from it, along the model's axes.
    fn turn(&self, joint: usize, turn: Rotation, locals: &mut [JointPose]) {
        let above = self.above(joint, locals).rotation;
        locals[joint].rotation = above.inverse() * turn * above * locals[joint].rotation;
    }

    /// The joint, and then each one over it.
    fn chain(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        core::iter::successors(Some(joint).filter(|joint| *joint < self.joints.len()), |joint| {
            self.joints[*joint].parent
        })
    }

    /// Whether `joint` is `top` or hangs from it.
    fn is_under(&self, joint: usize, top: usize) -> bool {
        self.chain(joint).any(|above| above == top)
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        (parent + 1..self.joints.len()).filter(move |joint| self.joints[*joint].parent == Some(parent))
    }

    pub(crate) const fn root(&self) -> usize {
        self.root
    }

    pub(crate) const fn legs(&self) -> Option<[LegJoints; 2]> {
        self.legs
    }

    pub(crate) fn head(&self) -> Option<usize> {
        self.spine.last().copied()
    }
}
