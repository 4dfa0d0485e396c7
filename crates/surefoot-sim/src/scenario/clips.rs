//! A character's clips, from the files that it names.

use surefoot_adapter::{ActionOptions, Repertoire, Transition};

use super::file::{CharacterFile, ClipFile, ScenarioFile};
use super::library::Library;
use crate::error::Error;

/// Gaits that are slower than this many m/s go nowhere.
const STILL: f32 = 0.05;

#[derive(Default)]
pub(super) struct Clips {
    pub(super) repertoire: Option<Repertoire>,
    /// Each action's name, with the tick at which it starts, in order.
    pub(super) actions: Vec<(u32, String)>,
    /// The m/s of the fastest gait, if any travels.
    pub(super) top_speed: Option<f32>,
}

impl Clips {
    pub(super) fn load(
        file: &CharacterFile,
        scenario: &ScenarioFile,
        library: &mut Library<'_>,
    ) -> Result<Self, Error> {
        let mut clips = Self::default();
        let mut load = |key: &str, index: usize, entry: &ClipFile| {
            library.clip(entry).map_err(|error| error.under(format_args!("{key}[{index}]")))
        };
        for (index, entry) in file.gaits.iter().enumerate() {
            let loaded = load("gaits", index, entry)?;
            let strides = entry.strides.map_or(loaded.strides, |strides| strides.round() as u32);
            let clip = loaded.clip.clone().at_speed(entry.speed.unwrap_or_default());
            if clip.speed() > clips.top_speed.unwrap_or(STILL) {
                clips.top_speed = Some(clip.speed());
            }
            clips.repertoire.get_or_insert_default().add_gait(clip, strides);
        }
        for (key, kind, entries) in file.transitions() {
            for (index, entry) in entries.iter().enumerate() {
                let clip = load(key, index, entry)?.clip.clone();
                if clips.repertoire.get_or_insert_default().add_transition(kind, clip).is_none() {
                    let need =
                        if kind == Transition::Turn { "turn by over 10°" } else { "travel over 5 cm" };
                    let why = format_args!("its root must {need}: check its `frames`, `root` and `scale`");
                    return Err(Error::new(why).under(format_args!("{key}[{index}]")));
                }
            }
        }
        for (index, entry) in file.actions.iter().enumerate() {
            // Under its file's name, a clip called `attack` would also start with every attack.
            let name = format!("actions[{index}]");
            let mut options = ActionOptions::default();
            options.keeps_vertical = entry.vertical.unwrap_or_default();
            if let Some([from, to]) = entry.cancel {
                options.cancel_window = from..=to;
            }
            let clip = load("actions", index, entry)?.clip.clone();
            clips.repertoire.get_or_insert_default().add_action_with(&name, clip, options);
            clips.actions.push((scenario.tick_at(entry.at.unwrap_or_default()), name));
        }
        clips.actions.sort_by_key(|action| action.0);
        Ok(clips)
    }
}

impl CharacterFile {
    /// Each list of them, with its key.
    pub(super) fn transitions(&self) -> [(&'static str, Transition, &[ClipFile]); 3] {
        [
            ("starts", Transition::Start, &self.starts),
            ("stops", Transition::Stop, &self.stops),
            ("turns", Transition::Turn, &self.turns),
        ]
    }
}
