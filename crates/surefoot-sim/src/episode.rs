//! A stick and buttons over time, which a scenario can play again.

use glam::Vec3;
use surefoot::{Button, Tuning};

use crate::files::Choice;
use crate::files::document::FORMAT;
use crate::scenario::file::{CharacterFile, Held, Input, ScenarioFile, Triple};

pub(crate) const RATE: u32 = 60;

/// A tick's time in a scenario's file. Three decimals name the tick well enough, and read better.
pub(crate) fn time_of(tick: u32) -> f64 {
    (f64::from(tick) / f64::from(RATE) * 1e3).round() / 1e3
}

/// A stick and buttons, held from a tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Press {
    pub(crate) tick: u32,
    pub(crate) stick: Vec3,
    pub(crate) held: Vec<Button>,
}

impl Press {
    /// As an entry of a scenario's `input`.
    pub(crate) fn to_input(&self) -> Input {
        let hold = self.held.iter().copied().map(Held).collect();
        Input { at: time_of(self.tick), stick: Triple(self.stick), hold, aim: None }
    }
}

/// All that is needed to play a character's outing again.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Episode {
    pub(crate) start: Vec3,
    pub(crate) presses: Vec<Press>,
    pub(crate) ticks: u32,
}

impl Episode {
    /// A scenario with no level yet.
    pub(crate) fn to_file(&self, tuning: &Tuning) -> ScenarioFile {
        let bot = CharacterFile {
            spawn: Triple(self.start),
            tuning: Some(Choice::Given(Box::new(*tuning))),
            input: Some(self.presses.iter().map(Press::to_input).collect()),
            ..CharacterFile::default()
        };
        ScenarioFile {
            format: FORMAT.into(),
            rate: Some(RATE.into()),
            seconds: time_of(self.ticks),
            character: vec![bot],
            ..ScenarioFile::default()
        }
    }
}
