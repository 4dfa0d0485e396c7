//! What the motor is asked to do.

use crate::math::Glide;
use crate::world::ColliderId;

/// One tick's motion: the way to cover, the velocity to end with, and how to treat surfaces on the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub(crate) glide: Glide,
    pub(super) travel: Travel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Travel {
    Walk,
    Fall,
    Free { holding: Option<ColliderId> },
}

impl Motion {
    /// Over the ground, following slopes, climbing steps and snapping down. Only the level part counts, and
    /// it is measured along the ground. With no ground underfoot, it is the same as [`fall`](Self::fall).
    pub const fn walk(glide: Glide) -> Self {
        Self { glide, travel: Travel::Walk }
    }

    /// Through the air, landing on what is walkable and never climbing what is not. Gravity is the
    /// caller's to add.
    pub const fn fall(glide: Glide) -> Self {
        Self { glide, travel: Travel::Fall }
    }

    /// In any direction, sliding along whatever is in the way, as a swimmer or a climber does.
    pub const fn free(glide: Glide) -> Self {
        Self { glide, travel: Travel::Free { holding: None } }
    }

    /// As [`free`](Self::free), holding on to `collider`, which carries the body if it moves.
    pub const fn holding(glide: Glide, collider: ColliderId) -> Self {
        Self { glide, travel: Travel::Free { holding: Some(collider) } }
    }
}
