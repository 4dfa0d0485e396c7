//! `surefoot run`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};
use surefoot::Mode;
use surefoot::math::Vec3;
use surefoot::motor::Warnings;
use surefoot_sim::{Actor, Plot, Scenario, Simulation, Trace};

use crate::answer::{Answer, Failure, Outputs, file_name, number, vector};
use crate::progress::Progress;

/// The text lists this many characters, and the JSON lists all.
const LISTED: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Run {
    /// A TOML or JSON file
    scenario: PathBuf,
    #[command(flatten)]
    records: Records,
}

#[derive(clap::Args)]
pub(crate) struct Records {
    /// Write every character's state in every tick
    #[arg(long, value_name = "F.csv")]
    trace: Option<PathBuf>,
    /// Draw the level, the paths, speed and height
    #[arg(long, value_name = "F.svg")]
    pub(crate) plot: Option<PathBuf>,
}

impl Run {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let scenario = Scenario::load(&self.scenario)?;
        self.records.play(&scenario, &file_name(&self.scenario), Outputs::sparing(scenario.sources()))
    }
}

impl Records {
    pub(crate) fn play(
        &self,
        scenario: &Scenario,
        title: &str,
        mut outputs: Outputs,
    ) -> Result<Answer, Failure> {
        let mut trace = outputs.optional(self.trace.as_ref())?.map(Trace::new);
        let mut plot = outputs.optional(self.plot.as_ref())?.map(|output| (Plot::new(scenario), output));
        let mut simulation = Simulation::new(scenario);
        let mut tallies: Vec<_> = simulation.actors().iter().map(Tally::new).collect();
        let (progress, stride) =
            (Progress::new(scenario.ticks().into(), "ticks"), 1 + 4096 / tallies.len() as u32);
        loop {
            trace.iter_mut().try_for_each(|trace| trace.record(&simulation))?;
            plot.iter_mut().for_each(|(plot, _)| plot.record(&simulation));
            if !simulation.step() {
                break;
            }
            tallies.iter_mut().zip(simulation.actors()).for_each(|(tally, actor)| tally.add(actor));
            if simulation.tick().is_multiple_of(stride) {
                progress.advance(stride.into());
            }
        }
        drop(progress);
        trace.map(|trace| trace.into_inner().finish()).transpose()?;
        plot.map(|(plot, output)| output.finish_with(plot.to_svg(title))).transpose()?;

        let (hash, seconds) = (format!("{:016x}", simulation.hash()), scenario.tick().seconds());
        let mut text =
            format!("{title}: {} ticks, {:.2} s, hash {hash}\n", simulation.tick(), simulation.time());
        text.extend(tallies.iter().take(LISTED).enumerate().map(|(index, tally)| tally.text(index, seconds)));
        if tallies.len() > LISTED {
            text += &format!("and {} more characters\n", tallies.len() - LISTED);
        }
        let characters: Value = tallies.iter().map(|tally| tally.json(seconds)).collect();
        let json = json!({ "ticks": simulation.tick(), "hash": hash, "characters": characters });
        Ok(Answer { text: text + &outputs.listing(), json, passed: true })
    }
}

/// What one character has done.
struct Tally {
    position: Vec3,
    distance: f64,
    ticks: BTreeMap<Mode, u32>,
    events: BTreeMap<&'static str, u32>,
    warnings: Warnings,
}

impl Tally {
    fn new(actor: &Actor) -> Self {
        Self {
            position: actor.position(),
            distance: 0.0,
            ticks: BTreeMap::new(),
            events: BTreeMap::new(),
            warnings: Warnings::NONE,
        }
    }

    fn add(&mut self, actor: &Actor) {
        self.distance +=
            f64::from(std::mem::replace(&mut self.position, actor.position()).distance(actor.position()));
        *self.ticks.entry(actor.character().mode()).or_default() += 1;
        actor.events().for_each(|event| *self.events.entry(event).or_default() += 1);
        self.warnings |= actor.report().map_or(Warnings::NONE, surefoot::Report::warnings);
    }

    fn warnings(&self) -> Vec<&'static str> {
        self.warnings.named().map(|(_, name)| name).collect()
    }

    fn text(&self, index: usize, tick: f32) -> String {
        let modes = self.ticks.iter().map(|(mode, ticks)| format!("{mode} {:.2}", *ticks as f32 * tick));
        let events = self.events.iter().map(|(event, count)| format!("{event} {count}"));
        let mut text =
            format!("character {index} went {:.2} m and ended at {:.3}\n", self.distance, self.position);
        let warnings = self.warnings().into_iter().map(String::from).collect();
        for (label, items) in
            [("seconds", modes.collect::<Vec<_>>()), ("events", events.collect()), ("warnings", warnings)]
        {
            for (row, items) in items.chunks(8).enumerate() {
                text += &format!("  {:9}{}\n", if row == 0 { label } else { "" }, items.join(", "));
            }
        }
        text
    }

    fn json(&self, tick: f32) -> Value {
        let modes: BTreeMap<_, _> =
            self.ticks.iter().map(|(mode, ticks)| (mode.name(), number(*ticks as f32 * tick))).collect();
        json!({
            "position": vector(self.position),
            "distance": number(self.distance as f32),
            "seconds_in": modes,
            "events": self.events,
            "warnings": self.warnings(),
        })
    }
}
