//! `surefoot run`.

use std::path::PathBuf;

use serde_json::{Value, json};

use surefoot_sim::tape::Recorder;
use surefoot_sim::{Output, Plot, Scenario, Simulation, Trace};

use crate::answer::{Answer, Failure, Outputs, file_name, warn};
use crate::progress::Progress;
use crate::tally::Tally;

/// The text lists this many characters, and the JSON lists all.
const LISTED: usize = 8;
/// The steps, of all characters together, between two updates of the progress bar.
const PROGRESS_STEPS: u32 = 4096;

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
    /// Record a tape for `surefoot replay`
    #[arg(long, value_name = "F.tape")]
    record: Option<PathBuf>,
    /// Add debug lines to the plot: capsules, probes, contacts, routes and cameras
    #[arg(long)]
    debug: bool,
}

impl Run {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let scenario = Scenario::load(&self.scenario)?;
        scenario.warnings().iter().for_each(warn);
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
        if self.debug && self.plot.is_none() {
            return Err("--debug draws on a plot: add --plot F.svg".into());
        }
        let mut trace = outputs.optional(self.trace.as_ref())?.map(Trace::new);
        let mut plot = outputs.optional(self.plot.as_ref())?.map(|output| {
            (if self.debug { Plot::new(scenario).with_debug_lines() } else { Plot::new(scenario) }, output)
        });
        let mut tape = outputs.optional(self.record.as_ref())?.map(Recorder::new);
        let mut simulation = Simulation::new(scenario);
        let mut tallies: Vec<_> = simulation.actors().iter().map(Tally::new).collect();
        let progress = Progress::new(scenario.ticks().into(), "ticks");
        let stride = 1 + PROGRESS_STEPS / tallies.len() as u32;
        loop {
            trace.iter_mut().try_for_each(|trace| trace.record(&simulation))?;
            plot.iter_mut().for_each(|(plot, _)| plot.record(&simulation));
            let played = match &mut tape {
                Some(tape) => simulation.step_recorded(tape),
                None => simulation.step(),
            };
            if !played {
                break;
            }
            tallies.iter_mut().zip(simulation.actors()).for_each(|(tally, actor)| tally.add(actor));
            if simulation.tick().is_multiple_of(stride) {
                progress.advance(stride.into());
            }
        }
        drop(progress);
        tape.map(Recorder::finish).transpose()?.map(Output::finish).transpose()?;
        trace.map(|trace| trace.into_inner().finish()).transpose()?;
        plot.map(|(plot, output)| output.finish_with(plot.to_svg(title))).transpose()?;

        let hash = format!("{:016x}", simulation.hash());
        let seconds = scenario.tick().seconds();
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
