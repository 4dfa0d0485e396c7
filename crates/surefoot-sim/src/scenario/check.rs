//! The ranges of a scenario's values. They are checked before any other file is opened.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec3;
use surefoot::math::{flatten, unit};

use super::file::{CharacterFile, ScenarioFile, Triple};
use super::surfaces;
use crate::error::{Error, refuse};
use crate::limits;

/// Refuses a `value` outside `range`, by its `key`.
pub(crate) fn within<T: PartialOrd + Display>(
    key: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if !range.contains(&value) {
        refuse!("{key} is {value}, but must be from {} to {}", range.start(), range.end());
    }
    Ok(())
}

/// Refuses a vector with a part beyond `limit` either way, by its `key`.
pub(crate) fn bounded(key: impl Display, Triple(vector): Triple, limit: f32) -> Result<(), Error> {
    if !vector.abs().cmple(Vec3::splat(limit)).all() {
        refuse!("{key} is {vector}, but each part must be from -{limit} to {limit}");
    }
    Ok(())
}

pub(super) fn box_size(size: Triple) -> Result<(), Error> {
    if size.0.min_element() <= 0.0 {
        refuse!("size is {}, but each part must be above 0", size.0);
    }
    bounded("size", size, limits::COORDINATE)
}

pub(super) fn time(key: impl Display, at: f64) -> Result<(), Error> {
    within(key, at, 0.0..=limits::SECONDS)
}

impl ScenarioFile {
    pub(super) fn check(&self) -> Result<(), Error> {
        within("rate", self.rate(), 1.0..=limits::RATE)?;
        time("seconds", self.seconds)?;
        if let Some(Triple(up)) = self.up.filter(|up| unit(up.0).is_none()) {
            refuse!("up is {up}, but must be a direction, such as [0, 1, 0]");
        }
        if let Some(cell_size) = self.navmesh.and_then(|navmesh| navmesh.cell_size) {
            within("navmesh.cell_size", cell_size, 0.005..=10.0)?;
        }
        if let Some(margin) = self.navmesh.and_then(|navmesh| navmesh.margin) {
            within("navmesh.margin", margin, 1.0..=limits::COORDINATE)?;
        }
        if self.character.is_empty() {
            refuse!("there is no character: add a `[[character]]` with a `spawn`");
        }
        within("the number of characters", self.character.len(), 1..=limits::CHARACTERS)?;
        within("the number of platforms", self.platform.len(), 0..=limits::PLATFORMS)?;
        within("the number of winds", self.wind.len(), 0..=limits::WINDS)?;
        let steps = u64::from(self.tick_at(self.seconds)) * self.character.len() as u64;
        within("seconds × rate × characters", steps, 0..=limits::STEPS)?;
        if let Some(level) = &self.level {
            surfaces::check(&level.surfaces).map_err(|error| error.under("level"))?;
        }
        for (index, wind) in self.wind.iter().enumerate() {
            wind.check().map_err(|error| error.under(format_args!("wind[{index}]")))?;
        }
        for (index, platform) in self.platform.iter().enumerate() {
            platform.check().map_err(|error| error.under(format_args!("platform[{index}]")))?;
        }
        for (index, character) in self.character.iter().enumerate() {
            character
                .check(self.up())
                .and_then(|()| character.check_targets(index, self.character.len()))
                .map_err(|error| error.under(format_args!("character[{index}]")))?;
        }
        Ok(())
    }
}

impl CharacterFile {
    fn check_driver(&self) -> Result<(), Error> {
        if [self.input.is_some(), self.path.is_some(), self.goal.is_some()]
            .iter()
            .filter(|given| **given)
            .count()
            > 1
        {
            refuse!("only one of `input`, `path` and `goal` can drive a character: remove the others");
        }
        if let Some(path) = &self.path {
            within("path.radius", path.radius.unwrap_or(0.0), 0.0..=1000.0)?;
            for (index, point) in path.points.iter().enumerate() {
                bounded(format_args!("path.points[{index}]"), *point, limits::COORDINATE)?;
            }
            if path.looping && path.back_and_forth {
                refuse!("path has both `loop` and `back_and_forth`: keep one");
            }
        }
        self.check_clips()
    }

    fn check_clips(&self) -> Result<(), Error> {
        let transitions = self.transitions().map(|(key, _, clips)| (key, clips));
        for (list, clips) in
            [("gaits", &self.gaits[..]), ("actions", &self.actions)].into_iter().chain(transitions)
        {
            for (index, clip) in clips.iter().enumerate() {
                let keys = [
                    ("strides", clip.strides.is_some(), "gaits"),
                    ("speed", clip.speed.is_some(), "gaits"),
                    ("at", clip.at.is_some(), "actions"),
                    ("cancel", clip.cancel.is_some(), "actions"),
                    ("vertical", clip.vertical.is_some(), "actions"),
                ];
                if let Some((key, _, home)) =
                    keys.iter().find(|(_, is_given, home)| *is_given && *home != list)
                {
                    refuse!(
                        "{list}[{index}] has `{key}`, which only `{home}` have: remove it, or move the clip there"
                    );
                }
                within(format_args!("{list}[{index}].strides"), clip.strides.unwrap_or(1.0), 1.0..=10_000.0)?;
                within(format_args!("{list}[{index}].speed"), clip.speed.unwrap_or(1.0), 0.1..=1000.0)?;
                if let Some([from, to]) = clip.cancel {
                    within(format_args!("{list}[{index}].cancel[0]"), from, 0.0..=1e6)?;
                    within(format_args!("{list}[{index}].cancel[1]"), to, from..=1e6)?;
                }
                match clip.at {
                    Some(at) => time(format_args!("{list}[{index}].at"), at)?,
                    None if list == "actions" => refuse!("actions[{index}].at is missing: add it"),
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn check_targets(&self, own: usize, count: usize) -> Result<(), Error> {
        for (key, target) in [("goal", self.goal), ("face", self.face)] {
            target.map_or(Ok(()), |target| target.check(key, own, count))?;
        }
        Ok(())
    }

    fn check(&self, up: Vec3) -> Result<(), Error> {
        bounded("spawn", self.spawn, limits::COORDINATE)?;
        for (key, direction) in [("facing", self.facing), ("plane", self.plane)] {
            let has_heading =
                |direction: Vec3| unit(direction).is_some_and(|way| flatten(way, up).length() > 2e-3);
            if let Some(Triple(direction)) = direction.filter(|direction| !has_heading(direction.0)) {
                refuse!("{key} is {direction}, but must be a direction across up, which is {up}");
            }
        }
        self.check_driver()?;
        let mut before = 0.0;
        for (index, input) in self.input.iter().flatten().enumerate() {
            time(format_args!("input[{index}].at"), input.at)?;
            if input.at < before {
                refuse!(
                    "input[{index}].at is {}, which is before the entry above it: put them in order",
                    input.at
                );
            }
            before = input.at;
        }
        for (index, hit) in self.hits.iter().enumerate() {
            time(format_args!("hits[{index}].at"), hit.at)?;
            bounded(format_args!("hits[{index}].velocity"), hit.velocity, limits::SPEED)?;
            within(format_args!("hits[{index}].stun"), hit.stun.unwrap_or(0.0), 0.0..=600.0)?;
        }
        Ok(())
    }
}
