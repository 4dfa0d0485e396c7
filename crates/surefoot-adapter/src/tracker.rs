//! The velocity of a collider that a game moves by its transform.

use surefoot::math::{Pose, Vec3};
use surefoot::world::Movement;

/// A collider that goes faster than this many m/s, or turns by this many radians at once, has been put somewhere else.
const TELEPORT_SPEED: f32 = 60.0;
const TELEPORT_TURN: f32 = 1.0;

/// Follows a pose from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracker {
    movement: Movement,
    has_moved: bool,
}

impl Tracker {
    /// At rest in `pose`.
    pub const fn at(pose: Pose) -> Self {
        Self { movement: Movement::at(pose), has_moved: false }
    }

    /// Notes where it is after `seconds` more. A teleport gives it no velocity.
    pub fn follow(&mut self, pose: Pose, seconds: f32) {
        let before = core::mem::replace(&mut self.movement, Movement::at(pose)).pose;
        if pose == before || seconds <= 0.0 {
            return;
        }
        let velocity = (pose.position - before.position) / seconds;
        let turn = if pose.rotation == before.rotation { Vec3::ZERO } else { turn_between(before, pose) };
        if velocity.length() <= TELEPORT_SPEED && turn.length() <= TELEPORT_TURN {
            self.movement = self.movement.moving(velocity).spinning(turn / seconds);
            self.has_moved = true;
        }
    }

    /// Its pose, and its mean velocity over the last tick.
    pub const fn movement(&self) -> Movement {
        self.movement
    }

    /// Whether it has ever moved, other than by a teleport.
    pub const fn has_moved(&self) -> bool {
        self.has_moved
    }
}

/// The axis, scaled by radians.
fn turn_between(before: Pose, after: Pose) -> Vec3 {
    let [x, y, z, w] = (after.rotation * before.rotation.inverse()).into();
    let axis = Vec3::new(x, y, z) * w.signum();
    axis.normalize_or_zero() * (2.0 * libm::atan2f(axis.length(), w.abs()))
}
