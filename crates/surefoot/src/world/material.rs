//! How a surface feels underfoot.

use glam::Vec3;

use crate::intent::SPEED_LIMIT;
use crate::math::{clamp, tame, vector};

/// What a surface does to a body that stands on it, or water to one that swims in it. The default does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("PhysicsMaterial", "friction", "conveyor"))]
pub struct Material {
    /// Scales acceleration and deceleration, from 0 to 100. Ice is about 0.1. A body slides down a slope whose
    /// gradient is over this share of the steepest that it can stand on.
    pub grip: f32,
    /// Scales the speed of walking and of swimming, from 0 to 100. Mud is about 0.5.
    pub speed_scale: f32,
    /// The velocity of a conveyor or of a current, in m/s in the world's axes. It adds to the collider's own.
    pub velocity: Vec3,
    /// The game's own number, as for the sound of a footstep.
    pub id: u32,
}

crate::impl_state!(Material { grip, speed_scale, velocity, id });

impl Material {
    /// From a physics engine's coefficient of friction. The usual 0.5 is plain, and so is more.
    pub fn of_friction(coefficient: f32) -> Self {
        // With no grip at all a body could never move off.
        Self::PLAIN.with_grip(crate::math::clamp(coefficient / 0.5, 0.05, 1.0))
    }

    /// Ordinary ground.
    pub const PLAIN: Self = Self { grip: 1.0, speed_scale: 1.0, velocity: Vec3::ZERO, id: 0 };

    /// The greatest grip, and the greatest scale of speed.
    pub const MOST: f32 = 100.0;

    /// The same with this grip.
    #[must_use]
    pub const fn with_grip(mut self, grip: f32) -> Self {
        self.grip = grip;
        self
    }

    /// The same with this scale of speed.
    #[must_use]
    pub const fn with_speed_scale(mut self, speed_scale: f32) -> Self {
        self.speed_scale = speed_scale;
        self
    }

    /// The same as a conveyor or a current.
    #[must_use]
    pub fn with_velocity(mut self, velocity: impl Into<[f32; 3]>) -> Self {
        self.velocity = vector(velocity);
        self
    }

    /// The same with the game's own number.
    #[must_use]
    pub const fn with_id(mut self, id: u32) -> Self {
        self.id = id;
        self
    }

    /// The nearest that is within range, unless some part is not finite.
    pub(crate) fn tamed(self) -> Option<Self> {
        let velocity = tame(self.velocity, SPEED_LIMIT)?;
        (self.grip.is_finite() && self.speed_scale.is_finite()).then(|| Self {
            grip: clamp(self.grip, 0.0, Self::MOST),
            speed_scale: clamp(self.speed_scale, 0.0, Self::MOST),
            velocity,
            id: self.id,
        })
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::PLAIN
    }
}
