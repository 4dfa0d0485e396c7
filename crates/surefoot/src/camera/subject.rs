//! What a camera is given each frame.

use glam::Vec3;

use crate::intent::{Climbed, Feedback};
use crate::math::{clamp, max, vector};
use crate::world::{Filter, Tags};

/// What a camera follows. [`Report::subject`](crate::Report::subject) makes one for a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("FollowTarget", "ViewTarget"))]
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
    /// The feet of what it is locked on to, for a camera with `lock.enabled`.
    pub target: Option<Vec3>,
    /// What steps have done to it, if it comes from a character's report.
    pub(crate) steps: Option<Steps>,
}

/// What a first-person view needs to tell the jolts of steps from smooth motion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Steps {
    /// By the end of the last tick.
    pub(crate) climbed: Climbed,
    /// The part of that which came in the last tick.
    pub(crate) rise: f32,
    /// The feet before and after that tick.
    pub(crate) way: [Vec3; 2],
}

impl Steps {
    /// The total for feet that are drawn at `position`, which may be part of the way through the last tick.
    pub(crate) fn climbed_at(&self, position: Vec3) -> Climbed {
        let [start, end] = self.way;
        let undrawn =
            clamp((end - position).dot(end - start) / max(start.distance_squared(end), 1e-12), 0.0, 1.0);
        self.climbed.plus(-self.rise * undrawn)
    }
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
            target: None,
            steps: None,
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
