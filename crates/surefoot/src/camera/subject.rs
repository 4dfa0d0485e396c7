//! What a camera is given each frame.

use glam::Vec3;

use crate::intent::Feedback;
use crate::math::vector;
use crate::world::{Filter, Tags};

/// What a camera follows. [`Report::subject`](crate::Report::subject) makes one for a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// The body. Its position should be the one that is drawn in this frame.
    pub body: Feedback,
    /// The speed that counts as full, in m/s.
    pub run_speed: f32,
    /// -1 during a wall run with the wall on the left, 1 with it on the right, and otherwise 0.
    pub wall_side: f32,
    /// Whether it is dashing.
    pub dashing: bool,
    /// What blocks the camera. If the world holds the character's own collider, ignore it here.
    pub filter: Filter,
}

impl Subject {
    /// A body that runs at `run_speed`.
    pub const fn new(body: &Feedback, run_speed: f32) -> Self {
        Self {
            body: *body,
            run_speed,
            wall_side: 0.0,
            dashing: false,
            filter: Filter::SOLID.skipping(Tags::CAMERA_IGNORE),
        }
    }

    /// The same with its feet at `position`, such as one that is interpolated between two ticks.
    #[must_use]
    pub fn at(mut self, position: impl Into<[f32; 3]>) -> Self {
        self.body.position = vector(position);
        self
    }

    /// The point at `share` of its height.
    pub(super) fn pivot(&self, share: f32) -> Vec3 {
        self.body.position + self.body.up * (share * self.body.height)
    }
}

/// How far the player turns the view in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Radians to the right.
    pub right: f32,
    /// Radians upward.
    pub up: f32,
}

impl Look {
    /// No turn.
    pub const NONE: Self = Self::new(0.0, 0.0);

    /// A turn in radians.
    pub const fn new(right: f32, up: f32) -> Self {
        Self { right, up }
    }
}
