//! What the motor is asked to do.

use glam::Vec3;

use crate::math::{Glide, flatten, vector};
use crate::world::ColliderId;

/// One tick's motion: the way to cover, the velocity to end with, and how to treat surfaces on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub(crate) glide: Glide,
    pub(super) travel: Travel,
    /// A way that is swept before the glide, so that one tick can go round a corner.
    pub(super) first: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Travel {
    Walk,
    Fall,
    Free { holding: Option<ColliderId> },
}

impl Motion {
    const fn new(glide: Glide, travel: Travel) -> Self {
        Self { glide, travel, first: Vec3::ZERO }
    }

    /// The same motion, after first moving by `offset`. That leaves the velocity alone.
    pub(crate) const fn after(mut self, offset: Vec3) -> Self {
        self.first = offset;
        self
    }

    /// Over the ground, following slopes, climbing steps and snapping down. Only the level part counts, and
    /// it is measured along the ground. With no ground underfoot, it is the same as [`fall`](Self::fall).
    pub const fn walk(glide: Glide) -> Self {
        Self::new(glide, Travel::Walk)
    }

    /// Through the air, landing on what is walkable and never climbing what is not. Gravity is the
    /// caller's to add.
    pub const fn fall(glide: Glide) -> Self {
        Self::new(glide, Travel::Fall)
    }

    /// In any direction, sliding along whatever is in the way, as a swimmer or a climber does.
    pub const fn free(glide: Glide) -> Self {
        Self::new(glide, Travel::Free { holding: None })
    }

    /// As [`free`](Self::free), holding on to `collider`, which carries the body if it moves.
    pub const fn holding(glide: Glide, collider: ColliderId) -> Self {
        Self::new(glide, Travel::Free { holding: Some(collider) })
    }

    /// The way to cover, and the velocity to end with.
    pub const fn glide(&self) -> Glide {
        self.glide
    }

    /// The same kind of motion with another glide.
    #[must_use]
    pub const fn with_glide(mut self, glide: Glide) -> Self {
        self.glide = glide;
        self
    }

    /// The same with the level part of `glide` in place of its own. Its rise or fall along the unit vector `up` stays.
    #[must_use]
    pub fn with_level(self, glide: Glide, up: impl Into<[f32; 3]>) -> Self {
        let up = vector(up);
        let join = |level, own| flatten(level, up) + up * up.dot(own);
        let displacement = join(glide.displacement, self.glide.displacement);
        self.with_glide(Glide::new(displacement, join(glide.velocity, self.glide.velocity)))
    }
}
