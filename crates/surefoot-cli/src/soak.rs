//! `surefoot soak`.

use std::path::{Path, PathBuf};

use serde_json::json;
use surefoot::math::Vec3;
use surefoot_sim::soak::Soak;
use surefoot_sim::{Geometry, load_tuning};

use crate::answer::{Answer, Failure, Outputs, file_name, vector, warn};
use crate::progress::Progress;

#[derive(clap::Args)]
pub(crate) struct Search {
    /// An OBJ, glTF or GLB file with +Y up
    level: PathBuf,
    /// A preset's name, or a tuning file
    #[arg(long, default_value = "adventure")]
    tuning: String,
    /// Metres to each of the file's units
    #[arg(long, value_name = "S", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f32,
    /// Where the bots start, in metres [default: the origin, or else the widest floor]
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

fn point(text: &str) -> Result<Vec3, &'static str> {
    match text
        .split(',')
        .map(|part| part.trim().parse::<f32>().ok().filter(|number| number.is_finite()))
        .collect::<Vec<_>>()[..]
    {
        [Some(x), Some(y), Some(z)] => Ok(Vec3::new(x, y, z)),
        _ => Err("it must be three numbers, such as 0,1.5,-2"),
    }
}

impl Search {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let (geometry, mut soak) = (Geometry::load(&self.level, self.scale)?, Soak::new(self.steps));
        (soak.tuning, soak.spawn, soak.seed) = (load_tuning(&self.tuning)?, self.spawn, self.seed);
        soak.lively = self.lively;
        geometry.warnings().iter().for_each(warn);
        let progress = Progress::new(self.steps, "steps");
        let findings = soak
            .run(&geometry, &|steps| progress.advance(steps))
            .map_err(|error| format!("{}: {error}", self.level.display()))?;
        drop(progress);

        std::fs::create_dir_all(&self.out)
            .map_err(|error| format!("{}: cannot create the folder: {error}", self.out.display()))?;
        let (mut outputs, name, map) = (
            Outputs::sparing([&*self.level, Path::new(&self.tuning)]),
            file_name(&self.level),
            self.out.join("map.svg"),
        );
        let heading = format!(
            "{name}: {} steps from {:.2} stood on {} patches of ground, and found {} faults",
            self.steps,
            findings.spawn,
            findings.visited.len(),
            findings.faults.len()
        );
        let (mut text, mut faults, level) =
            (format!("{heading}\n"), Vec::new(), std::path::absolute(&self.level)?);
        for (fault, number) in findings.faults.iter().zip(1..) {
            let file = self.out.join(format!("{number}-{}.toml", fault.kind));
            outputs.create(&file)?.finish_with(fault.scenario(&level.to_string_lossy(), self.scale))?;
            text += &format!(
                "{number:3}  {:12}at {:.2}, seen {} times: {}\n",
                fault.kind,
                fault.position,
                fault.count,
                file.display()
            );
            text.extend(fault.detail().map(|detail| format!("     {detail}\n")));
            faults.push(json!({ "kind": fault.kind.to_string(), "position": vector(fault.position), "count": fault.count, "detail": fault.detail(), "scenario": file.to_string_lossy() }));
        }
        if findings.unlisted > 0 {
            text += &format!("and {} more sightings elsewhere\n", findings.unlisted);
        }
        outputs.create(&map)?.finish_with(findings.map(&geometry, &format!("Soak of {name}")))?;
        let json = json!({ "steps": self.steps, "patches": findings.visited.len(), "faults": faults, "unlisted": findings.unlisted, "spawn": vector(findings.spawn), "map": map.to_string_lossy() });
        Ok(Answer {
            text: format!("{text}Wrote {}\n", map.display()),
            json,
            passed: findings.faults.is_empty(),
        })
    }
}
