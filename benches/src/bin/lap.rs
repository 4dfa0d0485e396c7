//! Plays one lap of the plain workload, from JSON on its input, and prints its figures as JSON.
//!
//! `cargo xtask bench` builds this file twice: here, and in a copy of the baseline release. So it may use only what that
//! release has.

use std::error::Error;
use std::hint::black_box;
use std::io;

use cpu_time::ThreadTime;
use serde_json::json;
use surefoot::settings::{Settings, Value};
use surefoot::world::Tags;
use surefoot::{Button, Buttons, Character, Intent, Tick, Tuning};
use surefoot_level::LevelBuilder;

type Point = [f32; 3];
/// The tags and the triangles.
type Mesh = (u32, Vec<[Point; 3]>);
/// The table and the name of a setting that differs from the default, and its value.
type Setting = (String, String, f32);
/// One player's stick in each tick, and whether it jumps.
type Inputs = Vec<(Point, bool)>;

fn main() -> Result<(), Box<dyn Error>> {
    let (meshes, spawn, settings, players): (Vec<Mesh>, Point, Vec<Setting>, Vec<Inputs>) =
        serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let mut builder = LevelBuilder::new();
    for (tags, triangles) in meshes {
        builder.add_mesh(triangles, Tags::from_bits(tags));
    }
    let baked = builder.build()?;
    let level = baked.level();
    let lowest = level.bounds().ok_or("the level has no triangles")?.min.y - 2.0;
    let mut tuning = Tuning::ADVENTURE;
    for (table, name, number) in settings {
        tuning.set(Tuning::field(&table, &name).ok_or(name)?, Value::Number(number))?;
    }
    let profile = tuning.build()?;
    let ticks = players.first().map_or(0, Vec::len);

    let mut bodies = vec![Character::at(spawn); players.len()];
    let mut metres = 0.0;
    let mut grounded = 0u32;
    let start = ThreadTime::now();
    for tick in 0..ticks {
        for (inputs, body) in players.iter().zip(&mut bodies) {
            let (stick, jump) = inputs[tick];
            let buttons = if jump { Buttons::NONE.holding(Button::Jump) } else { Buttons::NONE };
            let intent = Intent::toward(stick).with_buttons(buttons);
            // Nothing about the intent or the report may be optimised away.
            let report = body.step(&profile, black_box(&intent), &level, black_box(Tick::hz(60)));
            let feedback = &black_box(&report).feedback;
            metres += f64::from(feedback.travel.with_y(0.0).length());
            grounded += u32::from(feedback.grounded);
            if feedback.position.y < lowest {
                *body = Character::at(spawn);
            }
        }
    }
    let ns = start.elapsed().as_nanos() as f64;
    let steps = (ticks * players.len()) as f64;
    println!("{}", json!([ns / steps, metres * 60.0 / steps, f64::from(grounded) / steps]));
    Ok(())
}
