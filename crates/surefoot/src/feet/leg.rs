//! One leg, and two-bone inverse kinematics.

use glam::Vec3;

use crate::math::{Rotation, clamp, flatten, max, perpendicular, sqrt, unit};

/// A knee that is out of line by less than this share of the thigh does not say which way it bends.
const STRAIGHT: f32 = 0.01;

/// A leg as its clips pose it. Points are measured from the character's feet, along the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// The top of the thigh.
    pub hip: Vec3,
    /// The top of the shin.
    pub knee: Vec3,
    /// The top of the foot.
    pub ankle: Vec3,
    /// The point of the sole under the ankle.
    pub heel: Vec3,
    /// The point of the sole under the ball of the foot.
    pub toe: Vec3,
}

impl Leg {
    /// From the joints, top down, and the sole's heel and toe.
    pub const fn new([hip, knee, ankle]: [Vec3; 3], [heel, toe]: [Vec3; 2]) -> Self {
        Self { hip, knee, ankle, heel, toe }
    }

    /// The thigh and the shin together, in metres.
    pub fn length(&self) -> f32 {
        self.hip.distance(self.knee) + self.knee.distance(self.ankle)
    }

    /// The turns of the thigh and of the shin, along the world's axes, that bring the ankle to `goal` or as near as it
    /// reaches. The knee goes on pointing the way that it does, or along `ahead` if the leg is straight.
    #[doc(alias("two_bone_ik", "ik"))]
    pub fn bend(&self, goal: Vec3, ahead: Vec3) -> [Rotation; 2] {
        let (thigh, shin) = (self.knee - self.hip, self.ankle - self.knee);
        let (Some(was), Some(toward)) = (unit(self.ankle - self.hip), unit(goal - self.hip)) else {
            return [Rotation::IDENTITY; 2];
        };
        let (upper, lower) = (thigh.length(), shin.length());
        let reach = clamp(self.hip.distance(goal), (upper - lower).abs() + 1e-4 * upper, upper + lower);
        // The law of cosines gives how far along the leg the knee is, and so how far out.
        let along = (upper * upper - lower * lower + reach * reach) / max(2.0 * reach, 1e-9);
        let out = sqrt(upper * upper - along * along);

        let pole = flatten(thigh + ahead * (STRAIGHT * upper), was);
        let swing = Rotation::between(was, toward);
        let knee = toward * along + swing * unit(pole).unwrap_or_else(|| perpendicular(was)) * out;
        let thigh_turn = Rotation::between(swing * thigh, knee) * swing;
        [thigh_turn, Rotation::between(thigh_turn * shin, toward * reach - knee) * thigh_turn]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ankle_after(leg: &Leg, goal: Vec3) -> (Vec3, Vec3) {
        let [thigh, shin] = leg.bend(goal, Vec3::Z);
        let knee = leg.hip + thigh * (leg.knee - leg.hip);
        (knee, knee + shin * (leg.ankle - leg.knee))
    }

    #[test]
    fn a_straight_leg_bends_ahead_into_a_three_four_five_triangle_and_stops_at_its_reach() {
        let leg = Leg::new([Vec3::Y, Vec3::Y * 0.5, Vec3::ZERO], [Vec3::ZERO; 2]);
        let (knee, ankle) = ankle_after(&leg, Vec3::Y * 0.2);
        assert!(knee.distance(Vec3::new(0.0, 0.6, 0.3)) < 1e-5 && ankle.distance(Vec3::Y * 0.2) < 1e-5);
        assert!(ankle_after(&leg, Vec3::new(3.0, -3.0, 0.0)).1.distance(Vec3::new(0.6, 0.2, 0.0)) < 1e-4);
    }
}
