//! A run as CSV.

use std::io::{self, Write};

use crate::simulation::Simulation;

/// Writes one row for each character in each tick. Numbers read back as the same `f32`, and no text in it
/// comes from the user.
#[derive(Debug)]
pub struct Trace<W> {
    writer: W,
    /// Once the header is written, whether it has a camera's columns.
    filmed: Option<bool>,
}

impl<W: Write> Trace<W> {
    /// A trace into `writer`, which should be buffered.
    pub const fn new(writer: W) -> Self {
        Self { writer, filmed: None }
    }

    /// Writes the rows of the tick that `simulation` has reached, after the header if they are the first.
    ///
    /// # Errors
    /// If the writer fails.
    pub fn record(&mut self, simulation: &Simulation<'_>) -> io::Result<()> {
        let out = &mut self.writer;
        if self.filmed.is_none() {
            write!(
                out,
                "tick,time,character,x,y,z,vx,vy,vz,facing_x,facing_y,facing_z,height,grounded,mode,events,status,play_rate,slip"
            )?;
            let filmed = *self.filmed.insert(simulation.actors().iter().any(|actor| actor.shot().is_some()));
            writeln!(out, "{}", if filmed { ",camera_x,camera_y,camera_z,fov_degrees" } else { "" })?;
        }
        for (index, actor) in simulation.actors().iter().enumerate() {
            let character = actor.character();
            write!(out, "{},{},{index}", simulation.tick(), simulation.time())?;
            for vector in [actor.position(), character.velocity(), character.facing()] {
                write!(out, ",{},{},{}", vector.x, vector.y, vector.z)?;
            }
            write!(
                out,
                ",{},{},{},",
                character.body().height(),
                u8::from(character.is_grounded()),
                character.mode()
            )?;
            for (nth, event) in actor.events().enumerate() {
                write!(out, "{}{event}", if nth == 0 { "" } else { " " })?;
            }
            let status = actor.agent().map_or("", |agent| agent.status().name());
            match actor.gait() {
                Some(gait) => write!(out, ",{status},{},{}", gait.rate, actor.slip())?,
                None => write!(out, ",{status},,")?,
            }
            match actor.shot().map(|shot| (shot.position, shot.lens.fov.to_degrees())) {
                Some((at, fov)) => writeln!(out, ",{},{},{},{fov}", at.x, at.y, at.z)?,
                None => writeln!(out, "{}", if self.filmed == Some(true) { ",,,," } else { "" })?,
            }
        }
        Ok(())
    }

    /// The writer.
    pub fn into_inner(self) -> W {
        self.writer
    }
}
