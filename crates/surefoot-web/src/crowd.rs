//! Agents, and the navmesh that they find their way over.

use surefoot::agent::{AgentProfile, AgentTuning};
use surefoot::math::Vec3;
use surefoot::{Intent, Profile, Tick};
use surefoot_adapter::nav::BakedMesh;
use surefoot_adapter::{Brief, Errand, NavPlanner, Performer, Planner, Roster, Throng};
use wasm_bindgen::prelude::*;

use crate::{Character, Input, Level, Tuning, tuning};

/// Where one size of body can walk.
#[wasm_bindgen]
#[derive(Debug)]
pub struct NavMesh(BakedMesh);

#[wasm_bindgen]
impl NavMesh {
    /// From the bytes that `surefoot bake --navmesh` writes.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(BakedMesh::from_bytes(crate::level::file(bytes)?)?))
    }

    /// The nearest point of it, if there is one within 6 m.
    pub fn nearest(&self, x: f32, y: f32, z: f32) -> Option<Vec<f32>> {
        Some(self.0.mesh().nearest(Vec3::new(x, y, z))?.point.to_array().into())
    }

    /// The corners of the way between two points, after the first, with three numbers to each, if they are connected.
    pub fn route(&self, x: f32, y: f32, z: f32, to_x: f32, to_y: f32, to_z: f32) -> Option<Vec<f32>> {
        let way = NavPlanner::new(self.0.mesh()).way(Vec3::new(x, y, z), Vec3::new(to_x, to_y, to_z))?;
        Some(way.points.iter().flat_map(Vec3::to_array).collect())
    }
}

/// Agents that share their tunings, and keep out of each other's way. Each is known by the number that `add` gave it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Crowd {
    body: Profile,
    agent: AgentProfile,
    performers: Vec<Performer>,
    errands: Vec<Errand<'static>>,
    throng: Throng,
}

/// The agents, and after them a player if there is one.
struct Everyone<'a> {
    agents: &'a mut [Performer],
    body: &'a Profile,
    player: Option<(&'a mut Performer, &'a Profile)>,
}

impl Roster for Everyone<'_> {
    type Move = ();

    fn count(&self) -> usize {
        self.agents.len() + usize::from(self.player.is_some())
    }

    fn performer(&mut self, index: usize) -> (&mut Performer, &Profile) {
        match &mut self.player {
            Some((player, profile)) if index == self.agents.len() => (player, profile),
            _ => (&mut self.agents[index], self.body),
        }
    }
}

#[wasm_bindgen]
impl Crowd {
    /// With nobody in it. Their bodies move by `tuning` as it is now, and they travel by a preset: `humanoid`, which is the default,
    /// `large` or `combat`.
    #[wasm_bindgen(constructor)]
    pub fn new(tuning: &Tuning, preset: Option<String>) -> Result<Self, JsError> {
        let agent = tuning::preset::<AgentTuning>(preset)?.build()?;
        Ok(Self {
            body: tuning.0,
            agent,
            performers: Vec::new(),
            errands: Vec::new(),
            throng: Throng::default(),
        })
    }

    /// Changes a setting of the agents, such as `travel.speed`. A value that is refused changes nothing.
    pub fn set(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "Setting")] value: &JsValue,
    ) -> Result<(), JsError> {
        self.agent = tuning::with(*self.agent.tuning(), name, value)?.build()?;
        Ok(())
    }

    /// Adds an agent with its feet at a place, and gives its number.
    pub fn add(&mut self, x: f32, y: f32, z: f32) -> usize {
        let mut performer = Performer::default();
        performer.teleport([x, y, z]);
        self.performers.push(performer);
        self.errands.push(Errand::Rest);
        self.performers.len() - 1
    }

    /// Takes an agent away. The last one takes over its number.
    pub fn remove(&mut self, agent: f64) -> Result<(), JsError> {
        let agent = self.checked(agent)?;
        self.performers.swap_remove(agent);
        self.errands.swap_remove(agent);
        Ok(())
    }

    /// Sends an agent to a place. Call it on every tick to chase something that moves.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, agent: f64, x: f32, y: f32, z: f32) -> Result<(), JsError> {
        self.order(agent, Errand::Go(Vec3::new(x, y, z)))
    }

    /// Makes an agent brake and stand.
    pub fn rest(&mut self, agent: f64) -> Result<(), JsError> {
        self.order(agent, Errand::Rest)
    }

    /// Moves every agent for a tick of `seconds`.
    pub fn step(&mut self, level: &Level, navmesh: &NavMesh, seconds: f32) {
        self.step_all(None, level, navmesh, Tick::new(seconds));
    }

    /// As `step`, and steps a player's character among them, in place of its own `step`. They cannot enter each other.
    #[wasm_bindgen(js_name = stepWith)]
    pub fn step_with(
        &mut self,
        character: &mut Character,
        tuning: &Tuning,
        input: &mut Input,
        level: &Level,
        navmesh: &NavMesh,
        seconds: f32,
    ) {
        let mut player = Performer::default();
        player.character = character.state;
        self.step_all(Some((&mut player, &tuning.0, input.0)), level, navmesh, Tick::new(seconds));
        character.state = player.character;
        character.report = player.report().cloned();
        input.0.blow = None;
    }

    /// What an agent is doing, such as `moving`, `arrived`, `blocked` or `unreachable`.
    pub fn status(&self, agent: f64) -> Result<String, JsError> {
        Ok(self.performers[self.checked(agent)?].agent().status().name().into())
    }

    /// Copies an agent's body into `character`, to be read and drawn. One character serves for all of them in turn.
    pub fn read(&self, agent: f64, character: &mut Character) -> Result<(), JsError> {
        let performer = &self.performers[self.checked(agent)?];
        character.state = performer.character;
        character.report = performer.report().cloned();
        Ok(())
    }

    /// How many agents there are.
    #[wasm_bindgen(getter)]
    pub fn count(&self) -> usize {
        self.performers.len()
    }
}

impl Crowd {
    /// JavaScript would turn `undefined` into a whole number, and that into agent 0.
    fn checked(&self, agent: f64) -> Result<usize, JsError> {
        let index = agent as usize;
        if index as f64 == agent && index < self.count() {
            Ok(index)
        } else {
            Err(JsError::new("there is no such agent"))
        }
    }

    fn order(&mut self, agent: f64, errand: Errand<'static>) -> Result<(), JsError> {
        let agent = self.checked(agent)?;
        self.errands[agent] = errand;
        Ok(())
    }

    fn step_all(
        &mut self,
        mut player: Option<(&mut Performer, &Profile, Intent)>,
        level: &Level,
        navmesh: &NavMesh,
        tick: Tick,
    ) {
        let world = level.world();
        let mut everyone = Everyone {
            agents: &mut self.performers,
            body: &self.body,
            player: player.as_mut().map(|(performer, profile, _)| (&mut **performer, *profile)),
        };
        let crowd = self.throng.begin_tick(&mut everyone, &world, Vec3::Y, tick);
        let near = |index: usize| crowd.as_ref().map(|crowd| crowd.neighbours(index));
        let planner = NavPlanner::new(navmesh.0.mesh()).walking_in(&world);
        for (index, performer) in self.performers.iter_mut().enumerate() {
            let neighbours = near(index);
            let mut brief = Brief::new(&self.body);
            brief.errand = Some((&self.agent, self.errands[index]));
            brief.planner = Some(&planner);
            brief.neighbours = neighbours.as_ref();
            performer.step(&brief, Intent::IDLE, &world, tick);
        }
        if let Some((performer, profile, intent)) = player {
            let neighbours = near(self.performers.len());
            let mut brief = Brief::new(profile);
            brief.neighbours = neighbours.as_ref();
            performer.step(&brief, intent, &world, tick);
        }
    }
}
