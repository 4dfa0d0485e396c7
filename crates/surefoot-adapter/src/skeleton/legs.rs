//! Finding a skeleton's legs.

use alloc::vec::Vec;

use surefoot::math::{Vec3, min};

use super::Skeleton;

/// Words in the name of a foot, and in those of the handles that animators move feet by.
const FOOT_WORDS: [&str; 2] = ["foot", "ankle"];
const HANDLE_WORDS: [&str; 7] = ["ik", "control", "ctrl", "target", "pole", "roll", "front"];
/// In a skeleton without such names, an ankle is under this share of the height of its hip.
const ANKLE_HEIGHT: f32 = 0.2;
/// A joint within this many leg lengths of the foot's lowest is on the ground.
const ON_GROUND: f32 = 0.05;
/// A foot with no toe is taken to have its ball this many leg lengths ahead.
const BALL_AHEAD: f32 = 0.15;

/// The joints of one leg, and its measures at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LegJoints {
    pub(super) hip: usize,
    pub(super) knee: usize,
    pub(super) ankle: usize,
    /// The ball of the foot, or the ankle again if there is no such joint.
    pub(crate) toe: usize,
    pub(crate) length: f32,
    /// Whether the model rests on its origin, so that the ground is known to be there in its clips too.
    pub(crate) stands: bool,
    /// From the ankle to the sole under it, and from the toe to the sole under the ball, along the model's axes.
    pub(super) to_heel: Vec3,
    pub(super) to_ball: Vec3,
}

impl LegJoints {
    pub(super) fn ending_in(skeleton: &Skeleton, ankle: usize) -> Option<Self> {
        let mut above = skeleton.chain(ankle).skip(1);
        let (knee, hip, _pelvis) = (above.next()?, above.next()?, above.next()?);
        let at = |joint: usize| skeleton.rest[joint].position;
        if !(at(hip).y > at(knee).y && at(knee).y > at(ankle).y) {
            return None;
        }
        let length = at(hip).distance(at(knee)) + at(knee).distance(at(ankle));
        let foot = || (ankle..skeleton.joints.len()).filter(|joint| skeleton.is_under(*joint, ankle));
        let lowest = foot().map(|joint| at(joint).y).fold(f32::MAX, min);
        let toe = foot().skip(1).find(|joint| at(*joint).y < lowest + ON_GROUND * length).unwrap_or(ankle);
        // A model stands on its origin. Motion capture's skeleton hangs from it instead.
        let stands = lowest.abs() < ANKLE_HEIGHT * length;
        let ground = if stands { 0.0 } else { lowest };
        let ahead = if toe == ankle { Vec3::Z * (BALL_AHEAD * length) } else { Vec3::ZERO };
        let down_from = |joint: usize| Vec3::Y * (ground - at(joint).y);
        Some(Self {
            hip,
            knee,
            ankle,
            toe,
            length,
            stands,
            to_heel: down_from(ankle),
            to_ball: down_from(toe) + ahead,
        })
    }
}

/// The left leg and the right.
pub(super) fn find(skeleton: &Skeleton) -> Option<[LegJoints; 2]> {
    pair(skeleton, by_name(skeleton)).or_else(|| pair(skeleton, by_shape(skeleton)))
}

/// The longest leg on the left, and the longest on the right.
fn pair(skeleton: &Skeleton, ankles: Vec<usize>) -> Option<[LegJoints; 2]> {
    let legs: Vec<_> = ankles.into_iter().filter_map(|ankle| LegJoints::ending_in(skeleton, ankle)).collect();
    let leftward = |leg: &LegJoints| skeleton.rest[leg.ankle].position.x;
    let middle = legs.iter().map(leftward).sum::<f32>() / legs.len() as f32;
    let longest = |side: f32| {
        let on_side = legs.iter().filter(|leg| (leftward(leg) - middle) * side > 0.01 * leg.length);
        on_side.max_by(|a, b| a.length.total_cmp(&b.length)).copied()
    };
    Some([longest(1.0)?, longest(-1.0)?]).filter(|[left, right]| left.hip != right.hip)
}

/// The topmost joint of each limb that is called a foot.
fn by_name(skeleton: &Skeleton) -> Vec<usize> {
    let is_foot = |joint: &usize| {
        let name = skeleton.joints[*joint].name.to_lowercase();
        let is_handle =
            name.split(|letter: char| !letter.is_alphabetic()).any(|word| HANDLE_WORDS.contains(&word));
        FOOT_WORDS.iter().any(|word| name.contains(word)) && !is_handle
    };
    let feet = (0..skeleton.joints.len()).filter(is_foot);
    feet.filter(|foot| !skeleton.chain(*foot).skip(1).any(|above| is_foot(&above))).collect()
}

/// The topmost joint near the ground in each limb that has a twin.
fn by_shape(skeleton: &Skeleton) -> Vec<usize> {
    let height = |joint: usize| skeleton.rest[joint].position.y;
    let limbs = || (0..skeleton.joints.len()).filter(|joint| skeleton.twins[*joint] != *joint);
    let lowest = limbs().map(height).fold(f32::MAX, min);
    let is_ankle = |joint: &usize| {
        let mut above = skeleton.chain(*joint).skip(1);
        above.next().zip(above.next()).is_some_and(|(knee, hip)| {
            let band = lowest + ANKLE_HEIGHT * (height(hip) - lowest);
            height(*joint) <= band && height(knee) > band
        })
    };
    let ankles: Vec<_> = limbs().filter(is_ankle).collect();
    let is_topmost = |ankle: &usize| !skeleton.chain(*ankle).skip(1).any(|above| ankles.contains(&above));
    ankles.iter().copied().filter(is_topmost).collect()
}
