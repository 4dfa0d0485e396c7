//! `surefoot clip`.

use std::path::PathBuf;

use serde_json::{Value, json};
use surefoot_sim::{Clip, ClipOptions, Frames, UpAxis};

use crate::answer::{Answer, Failure, number, vector, warn};

#[derive(clap::Args)]
pub(crate) struct Measure {
    /// A glTF, GLB or BVH file
    file: PathBuf,
    /// Only this clip
    #[arg(long, value_name = "CLIP")]
    name: Option<String>,
    /// The node or joint that carries the motion, if the one that is found is wrong
    #[arg(long, value_name = "NODE")]
    root: Option<String>,
    /// Metres to each of the file's units
    #[arg(long, value_name = "S", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f32,
    /// Only these frames. They count from 0 and include both ends
    #[arg(long, value_name = "A..B")]
    frames: Option<Frames>,
    /// The axis that is up in the file. The clip is turned so that Y is [default: y]
    #[arg(long, value_name = "y|z")]
    up: Option<UpAxis>,
}

impl Measure {
    pub(crate) fn run(self) -> Result<Answer, Failure> {
        let mut options = ClipOptions::default();
        options.name = self.name;
        options.root = self.root;
        options.scale = self.scale;
        options.frames = self.frames;
        options.up = self.up;
        let clips = Clip::load(&self.file, &options)?;

        let plain = |name: &str| name.replace(char::is_control, " ");
        let width = |name: fn(&Clip) -> &str| {
            clips.iter().map(|clip| name(clip).chars().count()).fold(4, usize::max).min(60)
        };
        let (names, roots) = (width(Clip::name), width(Clip::root));
        let mut text =
            format!("{:names$}  {:roots$}  seconds    metres       m/s     turn  feet m/s\n", "clip", "root");
        let mut rows = Vec::new();
        for clip in &clips {
            let name = plain(clip.name());
            let root = plain(clip.root());
            let track = clip.track();
            let duration = track.duration();
            let turn = track.total().turn.to_degrees();
            let note = if clip.is_in_place() { "  in place" } else { "" };
            let feet = clip.ground_speed().map_or_else(|| "none".to_owned(), |speed| format!("{speed:.4}"));
            text += &format!(
                "{name:names$}  {root:roots$}  {duration:7.4} {:9.4} {:9.4} {turn:7.1}° {feet:>9}{note}\n",
                clip.distance(),
                clip.speed()
            );
            clip.warnings().iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
            rows.push(json!({
                "name": clip.name(),
                "root": clip.root(),
                "duration": number(duration),
                "distance": number(clip.distance()),
                "speed": number(clip.speed()),
                "ground_speed": clip.ground_speed().map(number),
                "turn_degrees": number(turn),
                "in_place": clip.is_in_place(),
                "travel": vector(clip.keys().last().map(|key| key.position).unwrap_or_default()),
                "frames": clip.keys().len(),
                "strides": clip.strides(),
                "warnings": clip.warnings(),
            }));
        }
        Ok(Answer { text, json: json!({ "clips": Value::Array(rows) }), passed: true })
    }
}
