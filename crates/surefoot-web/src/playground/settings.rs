//! The playground's settings, by group.

use surefoot::Tuning;
use surefoot::agent::AgentTuning;
use surefoot::camera::CameraTuning;
use surefoot::settings::Settings;
use surefoot_sim::{Feel, parse_settings, tuning_to_toml};
use wasm_bindgen::prelude::*;

use super::{Playground, RATE, reports};
use crate::tuning;

/// Which settings are meant. Each view has a camera of its own.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Character,
    Agents,
    ThirdPerson,
    FirstPerson,
    LockOn,
}

impl Group {
    /// The view that a camera makes.
    fn of_camera(camera: &CameraTuning) -> Self {
        match (camera.orbit.first_person, camera.lock.enabled) {
            (true, _) => Self::FirstPerson,
            (false, true) => Self::LockOn,
            (false, false) => Self::ThirdPerson,
        }
    }
}

/// Evaluates an expression with a group's type of settings, and with its profile.
macro_rules! in_group {
    ($game:ident, $group:ident, |$kind:ident, $profile:ident| $body:expr) => {
        match $group {
            Group::Character => in_group!($kind = Tuning, $profile = $game.rules.player, $body),
            Group::Agents => in_group!($kind = AgentTuning, $profile = $game.rules.agent, $body),
            Group::ThirdPerson => {
                in_group!($kind = CameraTuning, $profile = $game.cameras.third_person, $body)
            }
            Group::FirstPerson => {
                in_group!($kind = CameraTuning, $profile = $game.cameras.first_person, $body)
            }
            Group::LockOn => in_group!($kind = CameraTuning, $profile = $game.cameras.lock_on, $body),
        }
    };
    ($kind:ident = $settings:ty, $profile:ident = $place:expr, $body:expr) => {{
        type $kind = $settings;
        let $profile = &mut $place;
        $body
    }};
}

/// How many of a kind's tables a file names.
fn likeness<S: Settings>(bytes: &[u8]) -> usize {
    let text = String::from_utf8_lossy(bytes);
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    S::TABLES.iter().filter(|table| words.contains(&table.name)).count()
}

#[wasm_bindgen]
impl Playground {
    pub fn feel(&self) -> Result<String, JsError> {
        Ok(reports::feel(&Feel::measure(self.rules.player.tuning(), RATE)?).to_string())
    }

    pub fn schema(&mut self, group: Group) -> String {
        in_group!(self, group, |S, _profile| reports::schema::<S>().to_string())
    }

    #[wasm_bindgen(unchecked_return_type = "Setting")]
    pub fn get(&mut self, group: Group, name: &str) -> Result<JsValue, JsError> {
        in_group!(self, group, |S, profile| tuning::get::<S>(profile.tuning(), name))
    }

    pub fn set(
        &mut self,
        group: Group,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Setting")] value: &JsValue,
    ) -> Result<(), JsError> {
        in_group!(self, group, |S, profile| *profile =
            tuning::with::<S>(*profile.tuning(), name, value)?.profile()?);
        Ok(())
    }

    #[wasm_bindgen(js_name = exportToml)]
    pub fn export_toml(&mut self, group: Group) -> String {
        in_group!(self, group, |S, profile| tuning_to_toml::<S>(profile.tuning()))
    }

    #[wasm_bindgen(js_name = importToml)]
    pub fn import_toml(&mut self, group: Group, bytes: &[u8]) -> Result<(), JsError> {
        in_group!(self, group, |S, profile| *profile = parse_settings::<S>(bytes)?.profile()?);
        Ok(())
    }

    /// Every group that a file could be for. If there is none, the error is that of the kind that it is most like.
    #[wasm_bindgen(js_name = groupsOf)]
    pub fn groups_of(bytes: &[u8]) -> Result<Vec<Group>, JsError> {
        let readings = [
            (likeness::<AgentTuning>(bytes), parse_settings::<AgentTuning>(bytes).map(|_| Group::Agents)),
            (likeness::<CameraTuning>(bytes), parse_settings(bytes).map(|camera| Group::of_camera(&camera))),
            (likeness::<Tuning>(bytes), parse_settings::<Tuning>(bytes).map(|_| Group::Character)),
        ];
        let groups: Vec<_> =
            readings.iter().rev().filter_map(|(_, read)| read.as_ref().ok().copied()).collect();
        match readings.into_iter().max_by_key(|(likeness, _)| *likeness) {
            Some((_, Err(error))) if groups.is_empty() => Err(error.into()),
            _ => Ok(groups),
        }
    }
}
