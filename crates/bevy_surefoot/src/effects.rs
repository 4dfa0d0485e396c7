//! The camera's sense of speed, through Bevy's post-processing.

use bevy::post_process::effect_stack::{ChromaticAberration, LensDistortion};
use bevy::post_process::motion_blur::MotionBlur;
use bevy::prelude::*;
use bevy::render::view::ColorGrading;

use crate::FollowCamera;

/// Applies a [`FollowCamera`]'s effects. Each field is the value at full strength.
#[derive(Component, Clone, Copy, Debug, Reflect)]
#[reflect(Component, Default)]
#[require(MotionBlur, ChromaticAberration, LensDistortion, ColorGrading)]
#[non_exhaustive]
pub struct SpeedEffects {
    /// The shutter angle of motion blur, as a share of a frame.
    pub shutter_angle: f32,
    /// The chromatic aberration, as a share of the screen.
    pub aberration: f32,
    /// The lens distortion, which stands in for radial blur: Bevy has none.
    pub distortion: f32,
    /// What is added to the saturation.
    pub saturation: f32,
}

impl Default for SpeedEffects {
    fn default() -> Self {
        Self { shutter_angle: 0.5, aberration: 0.01, distortion: -0.1, saturation: 0.15 }
    }
}

type Passes<'a> =
    (&'a mut MotionBlur, &'a mut ChromaticAberration, &'a mut LensDistortion, &'a mut ColorGrading);

pub(crate) fn apply(mut cameras: Query<(&FollowCamera, &SpeedEffects, Passes)>) {
    for (camera, full, (mut blur, mut fringe, mut lens, mut grading)) in &mut cameras {
        let now = camera.effects();
        blur.shutter_angle = full.shutter_angle * now.motion_blur;
        fringe.intensity = full.aberration * now.aberration;
        lens.intensity = full.distortion * now.radial_blur;
        grading.global.post_saturation = 1.0 + full.saturation * now.saturation;
    }
}
