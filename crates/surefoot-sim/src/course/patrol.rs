//! A round of the course by an agent, which finds its own jumps and climbs.

use std::path::Path;

use glam::Vec3;
use surefoot::agent::AgentTuning;

use super::{SPAWN, TUNING, geometry};
use crate::files::Choice;
use crate::files::document::FORMAT;
use crate::scenario::Scenario;
use crate::scenario::file::{CharacterFile, LevelFile, PathFile, ScenarioFile, Triple};

/// The stairs, the ramp beyond the gap, the tunnel's roof, the ledge, the tower, the far side of the pool, the top
/// shelf, the top crate, and home.
const STOPS: [[f32; 3]; 9] = [
    [10.0, 1.5, 0.0],
    [18.0, 1.5, 0.0],
    [36.0, 1.6, 0.0],
    [30.0, 3.7, 26.0],
    [25.0, 7.0, 26.0],
    [6.0, 0.0, 26.0],
    [16.0, 4.5, 16.5],
    [15.0, 2.6, 9.0],
    [0.0, 0.0, 4.0],
];

/// A scenario in which an agent with `route.traverse` is given only places to visit.
#[doc(hidden)] // Only for Surefoot's own crates.
pub fn agent_lap() -> Scenario {
    let mut agent = AgentTuning::COMBAT;
    agent.travel.speed = TUNING.ground.speed;
    agent.route.traverse = true;
    let points = STOPS.map(|stop| Triple(Vec3::from(stop))).into();
    let runner = CharacterFile {
        spawn: Triple(SPAWN),
        facing: Some(Triple(Vec3::X)),
        tuning: Some(Choice::Given(Box::new(TUNING))),
        agent: Some(Choice::Given(Box::new(agent))),
        path: Some(PathFile { points, looping: false, back_and_forth: false, radius: None }),
        ..CharacterFile::default()
    };
    let file = ScenarioFile {
        format: FORMAT.into(),
        seconds: 39.0,
        level: Some(LevelFile { file: "course.obj".to_owned(), ..LevelFile::default() }),
        character: vec![runner],
        ..ScenarioFile::default()
    };
    Scenario::new(file, Some(geometry()), Path::new("")).expect("the bundled course is sound")
}
