//! `surefoot soak`.

mod folder;

use std::path::{Path, PathBuf};

use folder::Folder;
use serde_json::json;
use surefoot::math::Vec3;
use surefoot_sim::load_tuning;
use surefoot_sim::soak::Soak;

use crate::answer::{Answer, Failure, Outputs, file_name, number, vector, warn};
use crate::level::{LevelArguments, point};
use crate::progress::Progress;

/// Under this share of the ground, finding no fault means little.
const LITTLE_COVERAGE: f32 = 0.5;
/// Square metres. More ground than this is likelier to be a level in centimetres.
const VAST: f32 = 250_000.0;

#[derive(clap::Args)]
pub(crate) struct Search {
    #[command(flatten)]
    level: LevelArguments,
    /// A preset's name, or a tuning file
    #[arg(long, default_value = "adventure")]
    tuning: String,
    /// Where the bots start, in metres [default: in the largest open place]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    spawn: Option<Vec3>,
    /// Every choice follows from this
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The steps of all the bots together
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    steps: u64,
    /// Put moving platforms and other characters among the bots
    #[arg(long)]
    lively: bool,
    /// The folder for the map, and for a scenario of each fault
    #[arg(long, value_name = "FOLDER", default_value = "surefoot-soak")]
    out: PathBuf,
}

impl Search {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let geometry = self.level.load()?;
        let mut soak = Soak::new(self.steps);
        soak.tuning = load_tuning(&self.tuning)?;
        soak.spawn = self.spawn;
        soak.seed = self.seed;
        soak.lively = self.lively;
        let progress = Progress::new(self.steps, "steps");
        let findings =
            soak.run(&geometry, &|steps| progress.advance(steps)).map_err(|why| self.level.blame(why))?;
        drop(progress);

        let name = file_name(&self.level.source);
        let covered = format!(
            "{:.0}% of its {:.0} m² of walkable ground",
            100.0 * findings.coverage,
            findings.walkable_area
        );
        if findings.coverage < LITTLE_COVERAGE {
            let elsewhere = findings.missed.map(|at| {
                format!(", or a spawn where none got to: --spawn {:.1},{:.1},{:.1}", at.x, at.y, at.z)
            });
            let scale = if findings.walkable_area > VAST {
                ". If it is not meant to be so large, check --scale"
            } else {
                ""
            };
            warn(format_args!(
                "{name}: the bots covered only {covered}: give them more --steps{}{scale}",
                elsewhere.unwrap_or_default()
            ));
        }
        let mut text = format!(
            "{name}: {} steps from {:.2} stood on {} patches of ground, and found {} faults\nThey covered {covered}\n",
            self.steps,
            findings.spawn,
            findings.visited.len(),
            findings.faults.len()
        );
        let folder = Folder::cleared(&self.out)?;
        let mut outputs = Outputs::sparing(self.level.files(&geometry).chain([Path::new(&self.tuning)]));
        let level = std::path::absolute(&self.level.source)?;
        let mut faults = Vec::new();
        for (fault, number) in findings.faults.iter().zip(1..) {
            let scenario = fault.scenario_with(&level.to_string_lossy(), self.level.options());
            let file =
                folder.write(&mut outputs, (&format!("{number}-{}", fault.kind), "toml"), &scenario)?;
            text += &format!(
                "{number:3}  {:12}at {:.2}, seen {} times: {}\n",
                fault.kind,
                fault.position,
                fault.count,
                file.display()
            );
            text.extend(fault.detail().map(|detail| format!("     {detail}\n")));
            faults.push(json!({
                "kind": fault.kind.to_string(),
                "position": vector(fault.position),
                "count": fault.count,
                "detail": fault.detail(),
                "scenario": file.to_string_lossy(),
            }));
        }
        if findings.unlisted > 0 {
            text += &format!("and {} more sightings elsewhere\n", findings.unlisted);
        }
        let map = folder.write(
            &mut outputs,
            ("map", "svg"),
            &findings.map(&geometry, &format!("Soak of {name}")),
        )?;
        let json = json!({
            "steps": self.steps,
            "patches": findings.visited.len(),
            "coverage": number(findings.coverage),
            "walkable_area": number(findings.walkable_area),
            "faults": faults,
            "unlisted": findings.unlisted,
            "spawn": vector(findings.spawn),
            "map": map.to_string_lossy(),
        });
        Ok(Answer {
            text: format!("{text}Wrote {}\n", map.display()),
            json,
            passed: findings.faults.is_empty(),
        })
    }
}
