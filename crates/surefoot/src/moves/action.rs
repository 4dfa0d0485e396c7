//! What a move asks for in one tick.

use glam::Vec3;

use super::report::JumpKind;
use crate::impl_state;
use crate::intent::SPEED_LIMIT;
use crate::math::{clamp, tame, vector};
use crate::motor::Motion;

/// A move's answer for one tick. It lasts for that tick alone, so leaving a move has nothing to restore.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// What the motor is to do.
    pub motion: Motion,
    /// The capsule's height in metres, or `None` for standing or crouching as the player asks.
    pub height: Option<f32>,
    /// The direction to turn toward, or `None` to follow the intent's motion. Zero keeps the facing.
    pub face: Option<Vec3>,
    /// The jump that the move allows.
    pub leap: Option<Leap>,
    /// The normal of the wall that the move uses, for animation and the camera.
    pub wall: Option<Vec3>,
    /// Whether the character follows its intent.
    pub in_control: bool,
    /// Whether to report the character as invulnerable.
    pub invulnerable: bool,
}

impl Action {
    /// Moving by `motion`, in control.
    pub const fn new(motion: Motion) -> Self {
        Self {
            motion,
            height: None,
            face: None,
            leap: None,
            wall: None,
            in_control: true,
            invulnerable: false,
        }
    }

    /// Also turns toward `direction`.
    #[must_use]
    pub fn facing(mut self, direction: impl Into<[f32; 3]>) -> Self {
        self.face = Some(vector(direction));
        self
    }

    /// Also allows `leap`.
    #[must_use]
    pub const fn offering(mut self, leap: Leap) -> Self {
        self.leap = Some(leap);
        self
    }

    /// Also reports a wall with this normal.
    #[must_use]
    pub fn on_wall(mut self, normal: impl Into<[f32; 3]>) -> Self {
        self.wall = Some(vector(normal));
        self
    }

    /// Also reports that the character does not follow its intent.
    #[must_use]
    pub const fn committed(mut self) -> Self {
        self.in_control = false;
        self
    }
}

/// A jump that a move allows. The character's own buffer, cooldown and cut apply to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub(super) kind: JumpKind,
    pub(super) velocity: Vec3,
    pub(super) coyote_time: f32,
}

impl_state!(Leap { kind, velocity, coyote_time });

impl Leap {
    /// A jump whose upward speed is that of `velocity`, and which adds its level part, in m/s.
    pub fn new(kind: JumpKind, velocity: impl Into<[f32; 3]>) -> Self {
        Self { kind, velocity: tame(vector(velocity), SPEED_LIMIT).unwrap_or_default(), coyote_time: 0.0 }
    }

    /// Still works for `seconds` after the move last offered it.
    #[must_use]
    pub fn lasting(mut self, seconds: f32) -> Self {
        self.coyote_time = clamp(seconds, 0.0, 600.0);
        self
    }
}
