//! One character's part in a scenario, with its files loaded.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use surefoot::intent::Blow;
use surefoot::{Button, Character, Intent, Profile, Tuning};

use super::file::{CharacterFile, Held, ScenarioFile};
use crate::error::Error;
use crate::files::{Choice, input};

/// The files beside a scenario, each read once however many characters name it.
pub(super) struct Library<'a> {
    home: &'a Path,
    profiles: HashMap<String, Arc<Profile>>,
    pub(super) sources: Vec<PathBuf>,
}

impl<'a> Library<'a> {
    pub(super) fn new(home: &'a Path) -> Self {
        Self { home, profiles: HashMap::new(), sources: vec![home.to_owned()] }
    }

    pub(super) fn locate(&mut self, name: &str) -> PathBuf {
        self.sources.push(input::beside(self.home, name));
        input::beside(self.home, name)
    }

    fn profile(&mut self, choice: &Choice<Tuning>) -> Result<Arc<Profile>, Error> {
        let home = self.home;
        let build = || choice.resolve(home)?.build().map(Arc::new).map_err(Error::new);
        let Choice::Named(name) = choice else { return build() };
        if !self.profiles.contains_key(name) {
            self.locate(name);
            self.profiles.insert(name.clone(), build()?);
        }
        Ok(Arc::clone(&self.profiles[name]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub(crate) start: Character,
    pub(crate) profile: Arc<Profile>,
    /// Each intent with the tick from which it holds, in order.
    pub(crate) script: Vec<(u32, Intent)>,
    /// In order, and at most one to a tick.
    pub(crate) blows: Vec<(u32, Blow)>,
}

impl Role {
    pub(super) fn new(
        file: &CharacterFile,
        scenario: &ScenarioFile,
        library: &mut Library<'_>,
    ) -> Result<Self, Error> {
        let mut start = Character::at(file.spawn.0);
        start.set_up(scenario.up());
        start.set_facing(file.facing.unwrap_or_default().0);
        start.lock_to_plane(file.plane.unwrap_or_default().0);
        let default = Choice::Named("adventure".to_owned());
        let profile = library
            .profile(file.tuning.as_ref().unwrap_or(&default))
            .map_err(|error| error.under("tuning"))?;

        // The buttons count presses, so one that is held for less than a tick still acts.
        let mut buttons = Intent::IDLE.buttons;
        let script = file.input.iter().flatten().map(|input| {
            Button::ALL.iter().for_each(|&button| buttons.set(button, input.hold.contains(&Held(button))));
            let intent =
                Intent::toward(input.stick.0).with_buttons(buttons).aiming(input.aim.unwrap_or_default().0);
            (scenario.tick_at(input.at), intent)
        });

        let blow =
            |hit: &super::file::Hit| hit.stun.into_iter().fold(Blow::new(hit.velocity.0), Blow::stunning);
        let mut blows: Vec<_> = file.hits.iter().map(|hit| (scenario.tick_at(hit.at), blow(hit))).collect();
        blows.sort_by_key(|blow| blow.0);
        blows.dedup_by(|later, earlier| {
            if later.0 == earlier.0 {
                earlier.1.velocity += later.1.velocity;
            }
            later.0 == earlier.0
        });
        Ok(Self { start, profile, script: script.collect(), blows })
    }

    /// What the script and the hits ask for in the step that follows `tick`.
    pub(crate) fn scripted(&self, tick: u32) -> Intent {
        let mut intent = self.script[..self.script.partition_point(|entry| entry.0 <= tick)]
            .last()
            .map_or(Intent::IDLE, |entry| entry.1);
        intent.blow =
            self.blows.binary_search_by_key(&tick, |blow| blow.0).ok().map(|index| self.blows[index].1);
        intent
    }
}
