//! A run as CSV.

use std::io::{self, Write};

use crate::simulation::Simulation;

/// Writes one row for each character in each tick. Numbers read back as the same `f32`, and no text in it
/// comes from the user.
#[derive(Debug)]
pub struct Trace<W> {
    writer: W,
    begun: bool,
}

impl<W: Write> Trace<W> {
    /// A trace into `writer`, which should be buffered.
    pub const fn new(writer: W) -> Self {
        Self { writer, begun: false }
    }

    /// Writes the rows of the tick that `simulation` has reached, after the header if they are the first.
    ///
    /// # Errors
    /// If the writer fails.
    pub fn record(&mut self, simulation: &Simulation<'_>) -> io::Result<()> {
        let out = &mut self.writer;
        if !std::mem::replace(&mut self.begun, true) {
            writeln!(
                out,
                "tick,time,character,x,y,z,vx,vy,vz,facing_x,facing_y,facing_z,height,grounded,mode,events,status,play_rate,slip"
            )?;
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
                Some(gait) => writeln!(out, ",{status},{},{}", gait.rate, actor.slip())?,
                None => writeln!(out, ",{status},,")?,
            }
        }
        Ok(())
    }

    /// The writer.
    pub fn into_inner(self) -> W {
        self.writer
    }
}
