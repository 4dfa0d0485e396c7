//! A character, its input and its clock.

use surefoot::input::FixedStep;
use surefoot::intent::{Blow, Drive, Facing};
use surefoot::math::Vec3;
use surefoot::{Button, Intent, Report, Tick, state};
use wasm_bindgen::prelude::*;

use crate::{Level, Tuning};

#[wasm_bindgen(typescript_custom_section)]
const BUTTON: &str = r#"
export type Button = "jump" | "sprint" | "crouch" | "dash" | "attack" | "heavy_attack" | "fast_fall" | "drop"
  | "spare_1" | "spare_2" | "spare_3" | "spare_4";
"#;

/// What a player asks of a character. Keep one and update it on any frame: a tap between two ticks is kept.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Input(pub(crate) Intent);

#[wasm_bindgen]
impl Input {
    /// No input.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds the stick in a world direction whose length, up to 1, is its tilt.
    #[wasm_bindgen(js_name = setStick)]
    pub fn set_stick(&mut self, x: f32, y: f32, z: f32) {
        self.0.drive = Drive::Stick(Vec3::new(x, y, z));
    }

    /// Faces and aims along a direction. With zero, the facing follows the motion.
    #[wasm_bindgen(js_name = setAim)]
    pub fn set_aim(&mut self, x: f32, y: f32, z: f32) {
        self.0.aim = Vec3::new(x, y, z);
        self.0.facing = if self.0.aim == Vec3::ZERO { Facing::Motion } else { Facing::Toward(self.0.aim) };
    }

    /// Records whether a button is down now.
    #[wasm_bindgen(js_name = setButton)]
    pub fn set_button(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Button")] name: &str,
        down: bool,
    ) -> Result<(), JsError> {
        let unknown = || JsError::new(&format!("`{name}` is not one of {}", Button::NAMES.join(", ")));
        self.0.buttons.set(Button::from_name(name).ok_or_else(unknown)?, down);
        Ok(())
    }

    /// Lands a blow of this velocity, in m/s, in the next step.
    pub fn strike(&mut self, x: f32, y: f32, z: f32) {
        self.0.blow = Some(Blow::new([x, y, z]));
    }
}

/// Turns frame times into a whole number of equal ticks.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Clock(FixedStep);

#[wasm_bindgen]
impl Clock {
    /// A clock of `rate` ticks a second.
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32) -> Self {
        Self(FixedStep::hz(rate))
    }

    /// Adds a frame of `seconds`, and gives the ticks to run now.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.0.advance(seconds)
    }

    /// How far the frame is past the last tick, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn blend(&self) -> f32 {
        self.0.blend()
    }
}

/// A capsule with +Y up, and its moves.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Character {
    pub(crate) state: surefoot::Character,
    pub(crate) report: Option<Report>,
}

#[wasm_bindgen]
impl Character {
    /// At rest with its feet at a place, facing -Z.
    #[wasm_bindgen(constructor)]
    pub fn new(x: f32, y: f32, z: f32) -> Self {
        Self { state: surefoot::Character::at([x, y, z]), report: None }
    }

    /// Moves it for a tick of `seconds`.
    pub fn step(&mut self, tuning: &Tuning, input: &mut Input, level: &Level, seconds: f32) {
        self.report = Some(self.state.step(&tuning.0, &input.0, &level.world(), Tick::new(seconds)));
        input.0.blow = None;
    }

    /// Puts its feet at a place, at rest.
    pub fn teleport(&mut self, x: f32, y: f32, z: f32) {
        self.state.teleport([x, y, z]);
    }

    /// Its feet, in metres.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Vec<f32> {
        self.state.position().to_array().into()
    }

    /// Its feet `blend` of the way through the last step, for drawing between ticks.
    #[wasm_bindgen(js_name = positionAt)]
    pub fn position_at(&self, blend: f32) -> Vec<f32> {
        self.drawn(blend).to_array().into()
    }

    /// Its velocity, in m/s.
    #[wasm_bindgen(getter)]
    pub fn velocity(&self) -> Vec<f32> {
        self.state.velocity().to_array().into()
    }

    /// The level unit vector that it faces.
    #[wasm_bindgen(getter)]
    pub fn facing(&self) -> Vec<f32> {
        self.state.facing().to_array().into()
    }

    /// Its height now, in metres.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> f32 {
        self.state.body().height()
    }

    /// Whether it stands on something.
    #[wasm_bindgen(getter)]
    pub fn grounded(&self) -> bool {
        self.state.is_grounded()
    }

    /// The `material` of the surface that it stands on, if it stands.
    #[wasm_bindgen(getter)]
    pub fn material(&self) -> Option<u32> {
        self.state.body().material().map(|material| material.id)
    }

    /// What it is doing, such as `run` or `wall_run`.
    #[wasm_bindgen(getter)]
    pub fn mode(&self) -> String {
        self.state.mode().name().into()
    }

    /// The names of what happened in the last step, such as `jumped` and `landed`.
    #[wasm_bindgen(getter)]
    pub fn events(&self) -> Vec<String> {
        self.report.iter().flat_map(Report::events).map(|event| event.kind.name().into()).collect()
    }

    /// A hash of its state, the same as on any other platform.
    #[wasm_bindgen(getter)]
    pub fn hash(&self) -> u64 {
        self.state.hash()
    }

    /// Its state as bytes.
    pub fn snapshot(&self) -> Result<Vec<u8>, JsError> {
        Ok(state::encode(&self.state, &mut [0; 2048])?.to_vec())
    }

    /// Goes back to a snapshot. A damaged one is refused.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), JsError> {
        self.state = state::decode(snapshot, self.state)?;
        self.report = None;
        Ok(())
    }
}

impl Character {
    pub(crate) fn drawn(&self, blend: f32) -> Vec3 {
        let start = self.report.as_ref().and_then(|report| report.feedback.start);
        start.map_or(self.state.position(), |start| start.lerp(self.state.position(), blend))
    }
}
