//! The files beside a scenario, each read once however many characters name it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use surefoot::settings::Settings;
use surefoot::{Profile, Tuning};
use surefoot_adapter::RootClip;

use super::file::ClipFile;
use crate::clip::{Clip, ClipOptions};
use crate::error::{Error, refuse};
use crate::files::{Choice, input};

/// A clip as it was read, and in the two forms that a performer plays. Characters share the keys of each.
pub(super) struct LoadedClip {
    pub(super) source: Clip,
    pub(super) gait: RootClip,
    pub(super) action: RootClip,
}

pub(super) struct Library<'a> {
    home: &'a Path,
    profiles: HashMap<String, Arc<Profile>>,
    clips: HashMap<String, Arc<LoadedClip>>,
    pub(super) sources: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Library<'a> {
    pub(super) fn new(home: &'a Path) -> Self {
        Self {
            home,
            profiles: HashMap::new(),
            clips: HashMap::new(),
            sources: vec![home.to_owned()],
            warnings: Vec::new(),
        }
    }

    pub(super) fn locate(&mut self, name: &str) -> PathBuf {
        self.sources.push(input::beside(self.home, name));
        input::beside(self.home, name)
    }

    pub(super) fn settings<S: Settings + DeserializeOwned>(
        &mut self,
        choice: &Choice<S>,
    ) -> Result<S, Error> {
        if let Choice::Named(name) = choice
            && S::preset(name).is_none()
        {
            self.locate(name);
        }
        choice.resolve(self.home)
    }

    pub(super) fn profile(&mut self, choice: &Choice<Tuning>) -> Result<Arc<Profile>, Error> {
        let name = if let Choice::Named(name) = choice { Some(name) } else { None };
        if let Some(known) = name.and_then(|name| self.profiles.get(name)) {
            return Ok(Arc::clone(known));
        }
        let profile = Arc::new(self.settings(choice)?.build().map_err(Error::new)?);
        self.profiles.extend(name.map(|name| (name.clone(), Arc::clone(&profile))));
        Ok(profile)
    }

    pub(super) fn clip(&mut self, file: &ClipFile) -> Result<Arc<LoadedClip>, Error> {
        let frames = file.frames.as_deref().map(str::parse).transpose()?;
        let options = ClipOptions {
            name: file.name.clone(),
            root: file.root.clone(),
            scale: file.scale.unwrap_or(1.0),
            frames,
        };
        let key = format!("{} {options:?}", file.file);
        if let Some(known) = self.clips.get(&key) {
            return Ok(Arc::clone(known));
        }
        let path = self.locate(&file.file);
        let clip = match <[Clip; 1]>::try_from(Clip::load(&path, &options)?) {
            Ok([clip]) => clip,
            Err(all) => {
                let names: Vec<_> = all.iter().map(Clip::name).collect();
                refuse!(
                    "{} holds {} clips: add a `name` from `{}`",
                    file.file,
                    names.len(),
                    names.join("`, `")
                );
            }
        };
        self.warnings.extend(clip.warnings().iter().map(|warning| format!("{}: {warning}", path.display())));
        let gait = RootClip::from_keys(clip.straight_keys()).map_err(Error::new)?;
        let action = RootClip::from_keys(clip.keys()).map_err(Error::new)?;
        let clip = Arc::new(LoadedClip { source: clip, gait, action });
        self.clips.insert(key, Arc::clone(&clip));
        Ok(clip)
    }
}
