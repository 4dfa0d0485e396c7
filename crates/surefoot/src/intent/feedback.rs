//! What a source of motion learns back.

use glam::Vec3;

use crate::math::vector;

/// What happened to a body, for whatever steers it or follows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    /// The feet, in metres.
    pub position: Vec3,
    /// The velocity over whatever carries the body, in m/s.
    pub velocity: Vec3,
    /// The metres that the body moved by itself in the tick, without what a platform or an overlap added.
    pub travel: Vec3,
    /// The level unit vector that it faces.
    pub facing: Vec3,
    /// Its unit up vector.
    pub up: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// Whether it follows its intent. It does not while stunned, launched, dashing, mantling or attacking.
    pub in_control: bool,
    /// Half its width, in metres.
    pub radius: f32,
    /// Its height now, in metres.
    pub height: f32,
    /// The `speed_scale` of the ground underfoot, or 1.
    pub speed_scale: f32,
    /// Where the feet were as the step began, if this comes from a step. If that is not where the step before
    /// left them, something else has moved the body.
    pub start: Option<Vec3>,
}

impl Feedback {
    /// A body that stands still at `position` with +Y up, facing -Z.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self {
            position: vector(position),
            velocity: Vec3::ZERO,
            travel: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            up: Vec3::Y,
            grounded: true,
            in_control: true,
            radius: 0.4,
            height: 1.8,
            speed_scale: 1.0,
            start: None,
        }
    }

    /// Whether it can be computed with: finite, not huge, and with units for directions.
    pub(crate) fn is_sound(&self) -> bool {
        [self.position, self.velocity, self.travel, Vec3::new(self.radius, self.height, self.speed_scale)]
            .iter()
            .all(|part| part.length_squared() < 1e19)
            && [self.facing, self.up].iter().all(|way| (way.length_squared() - 1.0).abs() < 0.05)
    }
}
