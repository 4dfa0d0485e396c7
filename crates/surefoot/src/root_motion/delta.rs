//! A piece of root motion, and ways to join and mix pieces.

use glam::Vec3;

use crate::impl_state;
use crate::input::Tick;
use crate::intent::{Feedback, Intent};
use crate::math::{clamp, flatten, max, rotate_level, vector};

/// Travel and turn, in the frame that the character had at the start. An engine's own animator can make one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "RootMotion")]
pub struct Delta {
    /// Metres: `x` to the left, `y` up and `z` ahead.
    pub translation: Vec3,
    /// Radians to the left.
    pub turn: f32,
}

impl Delta {
    /// No motion.
    pub const ZERO: Self = Self { translation: Vec3::ZERO, turn: 0.0 };

    /// From metres to the left, up and ahead, and radians to the left.
    pub fn new(translation: impl Into<[f32; 3]>, turn: f32) -> Self {
        Self { translation: vector(translation), turn }
    }

    /// From a displacement in the world of the body that `feedback` describes.
    pub fn from_world(displacement: impl Into<[f32; 3]>, turn: f32, feedback: &Feedback) -> Self {
        let (way, Feedback { facing, up, .. }) = (vector(displacement), *feedback);
        Self::new([way.dot(up.cross(facing)), way.dot(up), way.dot(facing)], turn)
    }

    /// The displacement in the world of a body with these unit directions.
    pub fn displacement(&self, facing: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>) -> Vec3 {
        let (facing, up, own) = (vector(facing), vector(up), self.translation);
        up.cross(facing) * own.x + up * own.y + facing * own.z
    }

    /// The intent that moves and turns a body by this, with gravity in place of its rise.
    pub fn intent(&self, feedback: &Feedback) -> Intent {
        Intent::displaced(self.displacement(feedback.facing, feedback.up)).turning(self.turn)
    }

    /// The same with its rise, and no gravity: for a vault or a mantle.
    pub fn lifting_intent(&self, feedback: &Feedback) -> Intent {
        Intent::lifted(self.displacement(feedback.facing, feedback.up)).turning(self.turn)
    }

    /// The metres by which the feet slid in a step that played this, and in which steps lifted the body by
    /// `step_rise`: how far its travel over the ground was from this, in length and heading.
    pub fn slip(&self, feedback: &Feedback, step_rise: f32) -> f32 {
        let Feedback { travel, facing, up, grounded, .. } = *feedback;
        let (level, asked) = (flatten(travel, up), flatten(self.displacement(facing, up), up));
        // On a slope a stride is measured along the ground, and on steps it is level.
        let along = if grounded { (travel - up * step_rise).length() } else { level.length() };
        let stride = clamp(asked.length(), level.length(), max(along, level.length()));
        (level.normalize_or_zero() * stride).distance(asked)
    }

    /// This, and then `next` from where it ends.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            translation: self.translation + turned(next.translation, self.turn),
            turn: self.turn + next.turn,
        }
    }

    /// What undoes this.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { translation: -turned(self.translation, -self.turn), turn: -self.turn }
    }

    /// From this at a `weight` of 0 to `other` at 1. Both are in the character's frame, so it does not
    /// matter how far either clip has turned.
    #[must_use]
    pub fn mix(self, other: Self, weight: f32) -> Self {
        let (theirs, ours) = (clamp(weight, 0.0, 1.0), 1.0 - clamp(weight, 0.0, 1.0));
        Self {
            translation: self.translation * ours + other.translation * theirs,
            turn: self.turn * ours + other.turn * theirs,
        }
    }

    /// This `times` over, or undone for a negative count. It is exponentiation by squaring.
    pub(super) fn repeated(self, times: i32) -> Self {
        let mut power = if times < 0 { self.inverse() } else { self };
        let mut total = Self::ZERO;
        for bit in 0..32 - times.unsigned_abs().leading_zeros() {
            total = if times.unsigned_abs() >> bit & 1 == 0 { total } else { total.then(power) };
            power = power.then(power);
        }
        total
    }
}

/// `vector` turned to the left.
pub(super) fn turned(vector: Vec3, radians: f32) -> Vec3 {
    if radians == 0.0 { vector } else { rotate_level(vector.with_y(0.0), Vec3::Y, radians).with_y(vector.y) }
}

/// An even fade from one clip's motion to another's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrossFade {
    seconds: f32,
    elapsed: f32,
}

impl_state!(CrossFade { seconds, elapsed });

impl CrossFade {
    /// A fade that takes `seconds`.
    pub fn new(seconds: f32) -> Self {
        Self { seconds: clamp(seconds, 0.0, 1e3), elapsed: 0.0 }
    }

    /// The weight of the new clip, from 0 to 1.
    pub fn weight(&self) -> f32 {
        if self.elapsed < self.seconds { self.elapsed / self.seconds } else { 1.0 }
    }

    /// Lets a tick pass, and mixes what the old and the new clip did in it.
    pub fn mix(&mut self, old: Delta, new: Delta, tick: Tick) -> Delta {
        let before = self.weight();
        let fading = clamp(self.seconds - self.elapsed, 0.0, tick.seconds());
        self.elapsed += fading;
        // The mean weight over the tick makes the total the same at every rate.
        let share = if fading > 0.0 { fading / tick.seconds() } else { 0.0 };
        old.mix(new, 1.0 - share * (1.0 - 0.5 * (before + self.weight())))
    }
}
