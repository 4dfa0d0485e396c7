//! `surefoot replay`.

use std::path::PathBuf;

use serde_json::json;
use surefoot_sim::tape::Tape;

use crate::answer::{Answer, Failure, file_name};
use crate::progress::Progress;

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// A file from `surefoot run --record`, or from a game's recorder
    tape: PathBuf,
}

impl Replay {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let mut tape = Tape::open(&self.tape)?;
        let progress = Progress::new(100, "parts");
        let replayed = tape.replay(|share| progress.set((100.0 * share) as u64))?;
        let verdict = match (&replayed.mismatch, replayed.other_revision) {
            (Some(mismatch), _) => format!("It differs from the recording at {mismatch}"),
            (_, Some(revision)) => format!(
                "It is from simulation revision {revision}, and this is {}, so its hashes no longer apply",
                surefoot::SIMULATION_REVISION
            ),
            _ => "Every step matches the recording".to_owned(),
        };
        let hash = format!("{:016x}", replayed.hash);
        let mismatch = replayed.mismatch.as_ref().map(|at| json!({ "tick": at.tick, "character": at.character, "field": at.field, "recorded": at.recorded, "replayed": at.replayed }));
        Ok(Answer {
            text: format!("{}: {} ticks, hash {hash}\n{verdict}\n", file_name(&self.tape), replayed.ticks),
            passed: mismatch.is_none(),
            json: json!({ "ticks": replayed.ticks, "hash": hash, "mismatch": mismatch, "hashes_apply": replayed.other_revision.is_none() }),
        })
    }
}
