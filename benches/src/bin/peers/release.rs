//! The plain workload beside the baseline release. Each side is a build of `lap.rs`, and they take turns.

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;
use surefoot::Tuning;
use surefoot::settings::{Field, Settings, Value};
use surefoot_tests::bot;

use crate::characters::{SPEED, Scene, Venue};
use crate::timing::{Lap, ROUNDS, Race};

fn lap(program: &Path, scene: &str) -> Result<Lap, Box<dyn Error>> {
    let mut child =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(|error| {
            format!("cannot start {}: {error}. `cargo xtask bench` builds it", program.display())
        })?;
    child.stdin.take().ok_or("a lap has no input")?.write_all(scene.as_bytes())?;
    let [ns, speed, grounded]: [f64; 3] = serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    Ok(Lap { ns, work: vec![("speed", speed), ("grounded", grounded)] })
}

/// Where the bots' tuning differs from the default.
fn settings() -> Vec<(&'static str, &'static str, f32)> {
    let tuning = bot::tuning(SPEED);
    let changed = Tuning::fields().filter(|field| tuning.get(field) != Tuning::ADVENTURE.get(field));
    let entry = |field: &Field| match tuning.get(field) {
        Some(Value::Number(number)) => Some((field.table, field.name, number)),
        _ => None,
    };
    changed.filter_map(entry).collect()
}

fn race(venue: &Venue, scene: Scene<'_>) -> Result<Race, Box<dyn Error>> {
    eprintln!("timing {}", scene.name);
    let corners = |triangle: &[glam::Vec3; 3]| triangle.map(|corner| corner.to_array());
    let meshes: Vec<_> = (venue.geometry.parts.iter())
        .map(|part| (part.tags.bits(), part.triangles.iter().map(corners).collect::<Vec<_>>()))
        .collect();
    let players: Vec<Vec<_>> = (scene.players.iter())
        .map(|inputs| inputs.iter().map(|(stick, jump)| (stick.to_array(), *jump)).collect())
        .collect();
    let input = json!([meshes, venue.spawn.to_array(), settings(), players]).to_string();

    let this = std::env::current_exe()?;
    let [ours, released] = ["lap", "released_lap"]
        .map(|name| this.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION));
    let (mut our_laps, mut released_laps) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        our_laps.push(lap(&ours, &input)?);
        released_laps.push(lap(&released, &input)?);
    }
    Ok(Race::between(scene.name, &Lap::median(our_laps), &Lap::median(released_laps)))
}

pub(crate) fn races(venues: &[Venue], wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Race>, Box<dyn Error>> {
    let scenes = venues.iter().map(|venue| (venue, Scene::new("release", 0, venue)));
    scenes.filter(|(_, scene)| wanted(&scene.name)).map(|(venue, scene)| race(venue, scene)).collect()
}
