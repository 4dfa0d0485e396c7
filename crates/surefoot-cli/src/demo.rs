//! `surefoot demo`.

use std::path::{Path, PathBuf};

use surefoot_sim::course;

use crate::answer::{Answer, Failure, Outputs};
use crate::run::Records;

#[derive(clap::Args)]
pub(crate) struct Demo {
    #[command(flatten)]
    records: Records,
    /// Take the course's parkour line with the freerun preset, in place of the lap
    #[arg(long)]
    freerun: bool,
    /// Send an agent round it, by the links that it finds, in place of the lap
    #[arg(long, conflicts_with = "freerun")]
    agent: bool,
    /// Also write the course and its scenario into this folder, as a start for your own
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
}

impl Demo {
    pub(crate) fn run(mut self) -> Result<Answer, Failure> {
        let (scenario, file, title) = if self.freerun {
            (course::freerun_line(), "freerun.toml", "The parkour line of the bundled course")
        } else if self.agent {
            (course::agent_lap(), "agent.toml", "An agent's way round the bundled course")
        } else {
            (course::demo(), "course.toml", "One lap of the bundled course")
        };
        let mut outputs = Outputs::sparing([]);
        if let Some(folder) = &self.export {
            export(
                folder,
                [("course.obj", scenario.geometry().to_obj()), (file, scenario.to_toml())],
                &mut outputs,
            )?;
        }
        self.records.plot.get_or_insert_with(|| "surefoot-demo.svg".into());
        self.records.play(&scenario, title, outputs)
    }
}

fn export(folder: &Path, files: [(&str, String); 2], outputs: &mut Outputs) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| format!("{}: cannot create the folder: {error}", folder.display()))?;
    let edited = |(name, text): &&(&str, String)| {
        std::fs::read(folder.join(name)).is_ok_and(|old| old != text.as_bytes())
    };
    if let Some((name, _)) = files.iter().find(edited) {
        return Err(format!(
            "{}: it exists and differs: move it, or export elsewhere",
            folder.join(name).display()
        )
        .into());
    }
    files
        .into_iter()
        .try_for_each(|(name, text)| Ok(outputs.create(&folder.join(name))?.finish_with(text)?))
}
