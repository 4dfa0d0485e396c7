//! Changes to a whole pose: raising it, twisting it, stooping, and putting its feet somewhere else.

use surefoot::feet::Leg;
use surefoot::math::{Rotation, Vec3, min};

use super::{JointPose, LegJoints, Skeleton};

/// How many joints of the spine share a twist or a lean.
const BENDING_JOINTS: usize = 3;
/// A stoop bends the knees by at most this share of a leg, and the back by at most this many radians.
const DEEPEST_SQUAT: f32 = 0.55;
const MOST_LEAN: f32 = 1.2;

impl Skeleton {
    /// The joint that moves the whole body.
    fn carrier(&self) -> usize {
        let holds_all = |joint: &usize| self.spine.first().is_none_or(|spine| self.is_under(*spine, *joint));
        match self.legs {
            Some([left, _]) if !self.is_under(left.hip, self.root) => {
                self.chain(left.hip).skip(1).find(holds_all).unwrap_or(self.root)
            }
            _ => self.root,
        }
    }

    pub(super) fn raise(&self, metres: f32, locals: &mut [JointPose]) {
        let joint = self.carrier();
        let raised = self.in_model(joint, locals).position + Vec3::Y * metres;
        locals[joint].position = self.above(joint, locals).inward(raised);
    }

    /// Turns the hips and legs to the left, and leaves the chest facing ahead.
    pub(super) fn twist_hips(&self, radians: f32, locals: &mut [JointPose]) {
        self.turn(self.carrier(), Rotation::about(Vec3::Y, radians), locals);
        self.bend_spine(Vec3::Y, -radians, locals);
    }

    fn bend_spine(&self, axis: Vec3, radians: f32, locals: &mut [JointPose]) {
        let joints = &self.spine[..self.spine.len().min(BENDING_JOINTS)];
        for joint in joints {
            self.turn(*joint, Rotation::about(axis, radians / joints.len() as f32), locals);
        }
    }

    /// Brings the head down by about `metres`, with the knees and then with the back.
    pub(super) fn stoop(&self, metres: f32, locals: &mut [JointPose]) {
        let Some(legs) = self.legs else { return };
        let squat = min(0.6 * metres, DEEPEST_SQUAT * legs[0].length);
        let ankles = legs.map(|leg| self.in_model(leg.ankle, locals).position);
        self.raise(-squat, locals);
        for (leg, ankle) in legs.iter().zip(ankles) {
            self.reach(leg, ankle, Rotation::IDENTITY, locals);
        }
        // The body above the hips is about as long as a leg, and each radian of lean takes about a third of that.
        self.bend_spine(Vec3::X, min(3.0 * (metres - squat) / legs[0].length, MOST_LEAN), locals);
    }

    /// A leg in the model's space.
    pub(super) fn leg(&self, leg: &LegJoints, locals: &[JointPose]) -> Leg {
        let [hip, knee, ankle, toe] =
            [leg.hip, leg.knee, leg.ankle, leg.toe].map(|joint| self.in_model(joint, locals));
        let from_rest = ankle.rotation * self.rest[leg.ankle].rotation.inverse();
        // A toe stays flat while the foot rolls over it.
        let to_ball = if leg.toe == leg.ankle { from_rest * leg.to_ball } else { leg.to_ball };
        Leg::new(
            [hip.position, knee.position, ankle.position],
            [ankle.position + from_rest * leg.to_heel, toe.position + to_ball],
        )
    }

    /// Bends a leg so that its ankle is at `goal`. The foot keeps its own turn, with `tilt` added.
    pub(super) fn reach(&self, leg: &LegJoints, goal: Vec3, tilt: Rotation, locals: &mut [JointPose]) {
        let from_rest = self.in_model(leg.hip, locals).rotation * self.rest[leg.hip].rotation.inverse();
        let [thigh, shin] = self.leg(leg, locals).bend(goal, from_rest * Vec3::Z);
        self.turn(leg.hip, thigh, locals);
        self.turn(leg.knee, shin * thigh.inverse(), locals);
        self.turn(leg.ankle, tilt * shin.inverse(), locals);
    }
}
