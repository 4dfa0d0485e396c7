//! The follow camera.

use surefoot::Tick;
use surefoot::camera::{CameraProfile, CameraTuning, Look, Rig, Shot};
use surefoot::intent::Drive;
use surefoot::math::Vec3;
use wasm_bindgen::prelude::*;

use crate::{Character, Input, Level, tuning};

/// A camera that follows a character. It looks along its own -Z, as three.js's does.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Camera {
    profile: CameraProfile,
    rig: Rig,
    shot: Shot,
    shaken: u32,
}

#[wasm_bindgen]
impl Camera {
    /// A preset: `follow`, which is the default, `parkour`, `combat`, `first_person`, `lock_on` or `aim`.
    #[wasm_bindgen(constructor)]
    pub fn new(name: Option<String>) -> Result<Self, JsError> {
        let profile = tuning::preset::<CameraTuning>(name)?.build()?;
        Ok(Self { profile, rig: Rig::default(), shot: Shot::default(), shaken: 0 })
    }

    /// Changes a setting, such as `orbit.behind`. A value that is refused changes nothing.
    pub fn set(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Setting")] value: &JsValue,
    ) -> Result<(), JsError> {
        self.profile = tuning::with(*self.profile.tuning(), name, value)?.build()?;
        Ok(())
    }

    /// Moves it for a frame of `seconds`, drawn `blend` of the way through the character's last step, in which the
    /// player turns the view by radians to the `right` and `up`.
    pub fn step(
        &mut self,
        character: &Character,
        level: &Level,
        seconds: f32,
        blend: f32,
        right: f32,
        up: f32,
    ) {
        let Some(report) = &character.report else { return };
        if std::mem::replace(&mut self.shaken, report.tick) != report.tick {
            report.shake(&mut self.rig, &self.profile);
        }
        let subject = report.subject().at(character.drawn(blend));
        self.shot =
            self.rig.step(&self.profile, &subject, Look::new(right, up), &level.world(), Tick::new(seconds));
    }

    /// Holds the stick of `input` to the `right` of the screen and `away` from the player.
    pub fn steer(&self, input: &mut Input, right: f32, away: f32) {
        input.0.drive = Drive::Stick(self.shot.view(Vec3::Y).direction([right, away]));
    }

    /// Where it is, in metres.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Vec<f32> {
        self.shot.position.to_array().into()
    }

    /// Its rotation, as a quaternion's x, y, z and w.
    #[wasm_bindgen(getter)]
    pub fn rotation(&self) -> Vec<f32> {
        <[f32; 4]>::from(self.shot.rotation).into()
    }

    /// Its vertical field of view, in degrees.
    #[wasm_bindgen(getter, js_name = fovDegrees)]
    pub fn fov_degrees(&self) -> f32 {
        self.shot.lens.fov.to_degrees()
    }
}
