//! A run as CSV.

use std::io::{self, Write};

use surefoot::moves::Move;

use crate::simulation::Simulation;

const CAMERA_COLUMNS: &str =
    ",camera_x,camera_y,camera_z,fov_degrees,camera_forward_x,camera_forward_y,camera_forward_z";

/// Writes one row for each character in each tick. Numbers read back as the same `f32`.
///
/// The names of a game's own moves and events are quoted where CSV needs it. A cell that a spreadsheet would run as
/// a formula begins with an added `'`.
#[derive(Debug)]
pub struct Trace<W> {
    writer: W,
    /// Once the header is written, whether it has a camera's columns.
    has_camera: Option<bool>,
}

impl<W: Write> Trace<W> {
    /// A trace into `writer`, which should be buffered.
    pub const fn new(writer: W) -> Self {
        Self { writer, has_camera: None }
    }

    /// Writes the rows of the tick that `simulation` has reached, after the header if they are the first.
    ///
    /// # Errors
    /// If the writer fails.
    pub fn record(&mut self, simulation: &Simulation<'_, impl Move>) -> io::Result<()> {
        let out = &mut self.writer;
        if self.has_camera.is_none() {
            write!(
                out,
                "tick,time,character,x,y,z,vx,vy,vz,facing_x,facing_y,facing_z,height,grounded,mode,events,status,play_rate,slip"
            )?;
            let has_camera =
                *self.has_camera.insert(simulation.actors().iter().any(|actor| actor.shot().is_some()));
            writeln!(out, "{}", if has_camera { CAMERA_COLUMNS } else { "" })?;
        }
        let mut events = String::new();
        for (index, actor) in simulation.actors().iter().enumerate() {
            let character = actor.character();
            write!(out, "{},{},{index}", simulation.tick(), simulation.time())?;
            for vector in [actor.position(), character.velocity(), character.facing()] {
                write!(out, ",{},{},{}", vector.x, vector.y, vector.z)?;
            }
            write!(out, ",{},{}", character.body().height(), u8::from(character.is_grounded()))?;
            write_text(out, character.mode_name())?;
            events.clear();
            for event in actor.events() {
                if !events.is_empty() {
                    events.push(' ');
                }
                events.push_str(event);
            }
            write_text(out, &events)?;
            let status = actor.agent().map_or("", |agent| agent.status().name());
            match actor.gait() {
                Some(gait) => write!(out, ",{status},{},{}", gait.rate, actor.slip())?,
                None => write!(out, ",{status},,")?,
            }
            match actor.shot().map(|shot| (shot.position, shot.lens.fov.to_degrees(), shot.forward())) {
                Some((at, fov, ahead)) => {
                    writeln!(out, ",{},{},{},{fov},{},{},{}", at.x, at.y, at.z, ahead.x, ahead.y, ahead.z)?
                }
                None => writeln!(out, "{}", if self.has_camera == Some(true) { ",,,,,,," } else { "" })?,
            }
        }
        Ok(())
    }

    /// The writer.
    pub fn into_inner(self) -> W {
        self.writer
    }
}

/// Writes a comma, and then a cell that every reader takes as text.
fn write_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    // Spreadsheets skip white space before they look for a formula.
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let guard = if is_formula { "'" } else { "" };
    // In some locales a spreadsheet also splits at semicolons and tabs.
    if text.contains([',', '"', '\n', '\r', ';', '\t']) {
        write!(out, ",\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        write!(out, ",{guard}{text}")
    }
}
