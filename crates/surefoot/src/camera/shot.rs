//! What a camera gives each frame.

use glam::Vec3;

use crate::debug::{Role, Sink};
use crate::impl_state;
use crate::input::View;
use crate::math::Rotation;

/// A camera's pose and lens for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("CameraPose", "CameraState"))]
pub struct Shot {
    /// Where the camera is, in metres.
    pub position: Vec3,
    /// Its turn from looking along -Z with +Y at the top of the screen.
    pub rotation: Rotation,
    /// The point in the character that it has a clear line to. Fade the character when the two are close.
    pub pivot: Vec3,
    /// The radius that is clear along that line, in metres, or zero if the camera does not collide.
    pub clearance: f32,
    /// The lens.
    pub lens: Lens,
    /// Strengths for the engine's own effects.
    pub effects: Effects,
}

impl_state!(Shot { position, rotation, pivot, clearance, lens, effects });

/// A perspective projection.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// The vertical field of view, in radians.
    pub fov: f32,
    /// The near plane, in metres.
    pub near: f32,
}

impl_state!(Lens { fov, near });

/// Each runs from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Effects {
    /// Rises with speed.
    pub motion_blur: f32,
    /// Rises on dashes and fast turns of the view.
    pub radial_blur: f32,
    /// Chromatic aberration, which rises near and above running speed.
    pub aberration: f32,
    /// How much to add to the saturation. It rises with speed.
    pub saturation: f32,
}

impl_state!(Effects { motion_blur, radial_blur, aberration, saturation });

impl Effects {
    pub(super) fn combine(self, other: Self, each: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            motion_blur: each(self.motion_blur, other.motion_blur),
            radial_blur: each(self.radial_blur, other.radial_blur),
            aberration: each(self.aberration, other.aberration),
            saturation: each(self.saturation, other.saturation),
        }
    }
}

impl Shot {
    /// The unit direction in which it looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The unit direction of the top of the screen.
    pub fn screen_up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// What turns a stick into a world direction, for a character with this `up`.
    pub fn view(&self, up: impl Into<[f32; 3]>) -> View {
        View::new(self.forward(), self.screen_up(), up)
    }

    /// Draws the camera's probe and its gaze.
    pub fn draw(&self, sink: &mut dyn Sink) {
        sink.line(self.pivot, self.position, Role::Camera);
        sink.sphere(self.position, self.clearance, Role::Camera);
        sink.line(self.position, self.position + self.forward(), Role::Camera);
    }
}
