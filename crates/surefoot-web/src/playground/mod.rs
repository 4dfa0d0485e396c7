//! The game behind the playground's page. The page only draws it, and passes input on.

mod cast;
mod reports;
mod stage;
mod timeline;

use cast::{Cast, Direction, GUARD, PLAYER, SCOUT};
use serde_json::json;
use stage::Stage;
use surefoot::Tuning;
use surefoot::agent::AgentTuning;
use surefoot::camera::{CameraProfile, CameraTuning, Look};
use surefoot::input::FixedStep;
use surefoot::intent::{Drive, Facing};
use surefoot::math::Vec3;
use surefoot::settings::Settings;
use surefoot::world::{Ray, World};
use surefoot_adapter::Operator;
use surefoot_sim::{Feel, course, parse_settings, tuning_to_toml};
use timeline::Timeline;
use wasm_bindgen::prelude::*;

use crate::{Input, tuning};

const RATE: u32 = 60;

/// Which settings are meant.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Group {
    Character,
    Camera,
    Agents,
}

/// Evaluates an expression with a group's type of settings, and with its profile.
macro_rules! in_group {
    ($playground:ident, $group:ident, |$kind:ident, $profile:ident| $body:expr) => {
        match $group {
            Group::Character => in_group!($kind = Tuning, $profile = $playground.how.player, $body),
            Group::Camera => in_group!($kind = CameraTuning, $profile = $playground.camera, $body),
            Group::Agents => in_group!($kind = AgentTuning, $profile = $playground.how.agent, $body),
        }
    };
    ($kind:ident = $settings:ty, $profile:ident = $place:expr, $body:expr) => {{
        type $kind = $settings;
        let $profile = &mut $place;
        $body
    }};
}

/// A tape and its hash.
#[wasm_bindgen(getter_with_clone)]
pub struct Recording {
    pub bytes: Vec<u8>,
    pub hash: String,
}

#[wasm_bindgen]
pub struct Playground {
    stage: Stage,
    timeline: Timeline,
    how: Direction,
    camera: CameraProfile,
    operator: Operator,
    clock: FixedStep,
}

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        let (stage, mut strolling, mut view) =
            (Stage::course()?, AgentTuning::HUMANOID, CameraTuning::FOLLOW);
        (strolling.travel.speed, view.orbit.height, view.orbit.behind, view.follow.max_distance) =
            (2.5, 2.8, 4.5, 7.0);
        let (player, agent, body) = (course::TUNING.build()?, strolling.build()?, Tuning::ADVENTURE.build()?);
        Ok(Self {
            timeline: Timeline::new(Cast::new(&stage)),
            stage,
            how: Direction { player, agent, body, root_motion: true, clips: cast::guards_clips()? },
            camera: view.build()?,
            operator: Operator::default(),
            clock: FixedStep::hz(RATE).catching_up(15),
        })
    }

    /// Lets `seconds` of the game pass, with a stick to the `right` of the screen and `away` from the player.
    pub fn advance(&mut self, input: &mut Input, right: f32, away: f32, seconds: f32) {
        let steering = self.operator.steering([right, away]);
        (input.0.drive, input.0.aim) = (Drive::Stick(steering.movement), steering.aim);
        input.0.facing = steering.facing.map_or(Facing::Motion, Facing::Toward);
        for _ in 0..self.clock.advance(seconds) {
            self.timeline.advance(|cast| cast.step(&self.stage, &self.how, input.0, self.clock.tick()));
            self.timeline.now().actors[PLAYER]
                .performer
                .report()
                .iter()
                .for_each(|report| self.operator.feel(report));
        }
    }

    /// Moves the camera for a frame, and gives all that is to be drawn.
    pub fn frame(&mut self, seconds: f32, right: f32, up: f32, paused: bool) -> String {
        let (cast, blend) = (self.timeline.now(), if paused { 1.0 } else { self.clock.blend() });
        let player = &cast.actors[PLAYER];
        let shot = player.performer.report().map(|report| {
            let (subject, tick) =
                (report.subject().at(reports::drawn(player, blend)), surefoot::Tick::new(seconds));
            self.operator.step(&self.camera, 0.3, &subject, Look::new(right, up), &self.stage.level, tick)
        });
        let actors: Vec<_> = cast.actors.iter().map(|actor| reports::actor(actor, blend)).collect();
        let (cursor, length) = (self.timeline.cursor(), self.timeline.length());
        json!({ "actors": actors, "camera": shot.as_ref().map(reports::camera), "slip": cast.slip, "cursor": cursor, "length": length })
            .to_string()
    }

    /// The debug lines of the player, the scout and the guard.
    pub fn lines(&self) -> Vec<f32> {
        let mut lines = reports::Lines::default();
        for (index, actor) in self.timeline.now().actors.iter().enumerate().take(GUARD + 1) {
            actor.performer.draw(if index == PLAYER { &self.how.player } else { &self.how.body }, &mut lines);
        }
        lines.0
    }

    /// Sends the scout to where a ray meets the level.
    pub fn send(&mut self, origin: &[f32], direction: &[f32]) -> Result<(), JsError> {
        let ray = Ray::new(<[f32; 3]>::try_from(origin)?, <[f32; 3]>::try_from(direction)?, 1e3);
        if let Some((hit, scout)) =
            self.stage.level.ray(&ray).zip(self.timeline.now_mut().actors.get_mut(SCOUT))
        {
            let under = self.stage.level.ray(&Ray::new(hit.point + hit.normal * 0.6, Vec3::NEG_Y, 1e3));
            scout.goal = Some(under.unwrap_or(hit).point);
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = setRootMotion)]
    pub fn set_root_motion(&mut self, on: bool) {
        self.how.root_motion = on;
    }

    pub fn seek(&mut self, cursor: usize) {
        self.timeline.seek(cursor);
    }

    pub fn respawn(&mut self) {
        let player = &mut self.timeline.now_mut().actors[PLAYER].performer;
        player.teleport(self.stage.spawn);
        player.character.set_facing(Vec3::X);
        self.operator = Operator::default();
    }

    pub fn tape(&self) -> Result<Recording, JsError> {
        let (bytes, hash) = self.timeline.tape(&self.stage.level, self.clock.tick())?;
        Ok(Recording { bytes, hash: format!("{hash:016x}") })
    }

    /// Swaps the level for a file's, or for the course. If the file is refused, nothing changes.
    #[wasm_bindgen(js_name = loadLevel)]
    pub fn load_level(&mut self, bytes: Option<Vec<u8>>, name: &str, scale: f32) -> Result<(), JsError> {
        self.stage = bytes.map_or_else(Stage::course, |bytes| Stage::from_file(&bytes, name, scale))?;
        (self.timeline, self.operator) = (Timeline::new(Cast::new(&self.stage)), Operator::default());
        Ok(())
    }

    /// The most bytes in a level's file.
    #[wasm_bindgen(js_name = levelLimit)]
    pub fn level_limit() -> f64 {
        surefoot_sim::limits::ASSET_BYTES as f64
    }

    pub fn parts(&self) -> String {
        reports::parts(&self.stage.geometry).to_string()
    }

    /// The corners of every part in turn.
    pub fn corners(&self) -> Vec<f32> {
        let triangles = self.stage.geometry.parts.iter().flat_map(|part| part.triangles.as_flattened());
        triangles.flat_map(|corner| corner.to_array()).collect()
    }

    pub fn feel(&self) -> Result<String, JsError> {
        Ok(reports::feel(&Feel::measure(self.how.player.tuning(), RATE)?).to_string())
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

    #[wasm_bindgen(js_name = usePreset)]
    pub fn use_preset(&mut self, group: Group, name: String) -> Result<(), JsError> {
        in_group!(self, group, |S, profile| *profile = tuning::preset::<S>(Some(name))?.profile()?);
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
}
