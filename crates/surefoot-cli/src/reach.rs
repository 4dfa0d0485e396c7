//! `surefoot reach`.

use std::path::{Path, PathBuf};

use serde_json::json;
use surefoot::math::Vec3;
use surefoot_sim::reach::{Proof, Reach, Verdict};
use surefoot_sim::{Geometry, Plot, Simulation, load_tuning};

use crate::answer::{Answer, Failure, Outputs, file_name, number, vector, warn};
use crate::level::{LevelArguments, point};
use crate::progress::Progress;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Expected {
    Reachable,
    Unreachable,
}

#[derive(clap::Args)]
pub(crate) struct Ask {
    #[command(flatten)]
    level: LevelArguments,
    /// The feet at the start, in metres
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    from: Vec3,
    /// Where the feet are to get within 0.5 m of
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    to: Vec3,
    /// A preset's name, or a tuning file
    #[arg(long, default_value = "adventure")]
    tuning: String,
    /// Write a scenario that plays the way, if there is one
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// Draw the way, or else what can be reached
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Exit with 1 if the answer is the other one
    #[arg(long)]
    expect: Option<Expected>,
    /// Give up after this many steps
    #[arg(long, value_name = "N", default_value_t = 100_000_000)]
    steps: u64,
}

fn plot(proof: &Proof, geometry: &Geometry, title: &str) -> Result<String, Failure> {
    let scenario = proof.scenario_on(geometry)?;
    let mut simulation = Simulation::new(&scenario);
    let mut plot = Plot::new(&scenario);
    plot.record(&simulation);
    while simulation.step() {
        plot.record(&simulation);
    }
    Ok(plot.to_svg(title))
}

impl Ask {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let geometry = self.level.load()?;
        let mut reach = Reach::new(self.from, self.to);
        reach.tuning = load_tuning(&self.tuning)?;
        reach.steps = self.steps;
        for (end, feet) in [("start", self.from), ("goal", self.to)] {
            if let Some(part) = geometry.part_around(feet + Vec3::Y * 0.5 * reach.tuning.body.height) {
                warn(format_args!("the {end} is inside `{}`", part.name.escape_debug()));
            }
        }
        let mut outputs = Outputs::sparing(self.level.files(&geometry).chain([Path::new(&self.tuning)]));
        let scenario_file = outputs.optional(self.out.as_ref())?;
        let plot_file = outputs.optional(self.plot.as_ref())?;
        let progress = Progress::new(self.steps, "steps at most");
        let verdict =
            reach.run(&geometry, &|steps| progress.advance(steps)).map_err(|why| self.level.blame(why))?;
        drop(progress);

        let name = file_name(&self.level.source);
        let mut text = self.describe(&name, &verdict);
        if let Some((file, path)) = scenario_file.zip(self.out.as_ref()) {
            match &verdict.proof {
                Some(proof) => {
                    // A proof that is kept beside its level should still play on another machine.
                    let (level, proof_path) =
                        (std::path::absolute(&self.level.source)?, std::path::absolute(path)?);
                    let level = proof_path
                        .parent()
                        .and_then(|folder| level.strip_prefix(folder).ok())
                        .unwrap_or(&level);
                    file.finish_with(proof.scenario(&level.to_string_lossy(), self.level.options()))?;
                    text += &format!("Wrote {}\n", path.display());
                }
                None if path.exists() => {
                    warn(format_args!("{} is from an earlier run: there is no way to write", path.display()))
                }
                None => {}
            }
        }
        if let Some((file, path)) = plot_file.zip(self.plot.as_ref()) {
            file.finish_with(match &verdict.proof {
                Some(proof) => plot(proof, &geometry, &format!("A way through {name}"))?,
                None => verdict.map(&geometry, &format!("No way was found through {name}")),
            })?;
            text += &format!("Wrote {}\n", path.display());
        }

        let proof = verdict.proof.as_ref();
        // A search that was cut short says nothing of whether a place is shut.
        let passed = match self.expect {
            Some(Expected::Reachable) => proof.is_some(),
            Some(Expected::Unreachable) => proof.is_none() && !verdict.gave_up,
            None => true,
        };
        if !passed {
            text += "That is not what --expect asks for\n";
        }
        let json = json!({
            "reachable": proof.is_some(),
            "seconds": proof.map(|proof| number(proof.seconds)),
            "moves": proof.iter().flat_map(|proof| &proof.moves).map(|mode| mode.name()).collect::<Vec<_>>(),
            "nearest": proof.is_none().then(|| vector(verdict.nearest)),
            "patches": verdict.reached.len(),
            "steps": verdict.steps,
            "gave_up": verdict.gave_up,
        });
        Ok(Answer { text, json, passed })
    }

    fn describe(&self, name: &str, verdict: &Verdict) -> String {
        let Self { from, to, .. } = self;
        if let Some(proof) = &verdict.proof {
            let moves: Vec<_> = proof.moves.iter().map(|mode| mode.name()).collect();
            let by = if moves.is_empty() { "standing still".to_owned() } else { moves.join(", ") };
            return format!("{name}: {to} can be reached from {from} in {:.2} s, by {by}\n", proof.seconds);
        }
        let mut text = format!(
            "{name}: no way was found from {from} to {to}\nThe nearest of {} places where the feet can rest is {:.2}, {:.2} m from it\n",
            verdict.reached.len(),
            verdict.nearest,
            verdict.nearest.distance(*to)
        );
        if verdict.gave_up {
            text += &format!("It gave up after {} steps, with more to try: raise --steps\n", self.steps);
        }
        text
    }
}
