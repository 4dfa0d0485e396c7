//! Cutting a scene down to what shows its fault.

use super::{SceneGenerator, Sighting, play};
use crate::scenario::Scenario;
use crate::scenario::file::ScenarioFile;

impl SceneGenerator {
    /// Takes things out of `file`, one at a time, for as long as it still shows a fault like `sighting`. Nothing is
    /// moved, so the scene still starts with nothing inside anything else.
    pub(in crate::soak) fn shrink(&self, file: &mut ScenarioFile, sighting: &mut Sighting) {
        end_on(file, sighting.tick);
        while let Some((simpler, seen)) = simpler_scenes(file).into_iter().find_map(|simpler| {
            let scenario = Scenario::on_level(simpler, &self.level).ok()?;
            let seen = play(&scenario, &mut |_| {}).filter(|seen| seen.is_like(sighting))?;
            Some((scenario.file, seen))
        }) {
            *file = simpler;
            *sighting = seen;
            end_on(file, sighting.tick);
        }
    }
}

/// Ends the scene with `tick`, and drops the input and the keys that come too late to matter.
fn end_on(file: &mut ScenarioFile, tick: u32) {
    let seconds = f64::from(tick) / file.rate();
    // Four places name a tick at any of the scenes' rates.
    file.seconds = (seconds * 1e4).round() / 1e4;
    for input in file.character.iter_mut().filter_map(|character| character.input.as_mut()) {
        input.retain(|entry| entry.at < seconds);
    }
    for keys in file.platform.iter_mut().filter_map(|platform| platform.keys.as_mut()) {
        keys.truncate(keys.partition_point(|key| key.at < seconds) + 1);
    }
}

/// Each scene that has one thing less than `file`, the largest cuts first.
fn simpler_scenes(file: &ScenarioFile) -> Vec<ScenarioFile> {
    let mut scenes = Vec::new();
    let mut add = |cut: &dyn Fn(&mut ScenarioFile)| {
        let mut scene = file.clone();
        cut(&mut scene);
        scenes.push(scene);
    };
    for index in 0..file.platform.len() {
        add(&|scene| drop(scene.platform.remove(index)));
    }
    for index in 0..file.character.len() {
        add(&|scene| drop(scene.character.remove(index)));
    }
    for (index, character) in file.character.iter().enumerate() {
        let Some(input) = &character.input else { continue };
        add(&|scene| scene.character[index].input = None);
        for (number, entry) in input.iter().enumerate() {
            add(&|scene| drop(scene.character[index].input.get_or_insert_default().remove(number)));
            for button in 0..entry.hold.len() {
                add(&|scene| {
                    scene.character[index].input.get_or_insert_default()[number].hold.remove(button);
                });
            }
        }
    }
    scenes
}
