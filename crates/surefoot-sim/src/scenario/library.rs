//! The files beside a scenario, each read once however often it is named.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use surefoot::settings::Settings;
use surefoot::{Profile, Tuning};
use surefoot_adapter::RootClip;

use super::file::{ClipFile, PlatformFile, SurfaceFile, Tag};
use super::platform::Mesh;
use super::surfaces;
use crate::clip::{Clip, ClipOptions};
use crate::error::{Error, refuse};
use crate::files::{Choice, input};
use crate::geometry::{Geometry, LevelOptions};
use crate::limits;

/// A clip as a performer plays it. Characters share its keys.
pub(super) struct LoadedClip {
    pub(super) clip: RootClip,
    pub(super) strides: u32,
}

/// A cache of the tunings, clips and meshes that a scenario names. `home` is the scenario's own file.
pub(super) struct Library<'a> {
    home: &'a Path,
    profiles: HashMap<String, Arc<Profile>>,
    clips: HashMap<String, Arc<LoadedClip>>,
    meshes: HashMap<String, Arc<Mesh>>,
    /// Of all the meshes together.
    mesh_triangles: usize,
    pub(super) sources: Vec<PathBuf>,
    pub(super) warnings: Vec<String>,
}

impl<'a> Library<'a> {
    pub(super) fn new(home: &'a Path) -> Self {
        Self {
            home,
            profiles: HashMap::new(),
            clips: HashMap::new(),
            meshes: HashMap::new(),
            mesh_triangles: 0,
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

    /// The parts in the file `name`, as `surfaces` changes them. It warns of each entry that matches none.
    pub(super) fn geometry(
        &mut self,
        name: &str,
        options: LevelOptions,
        surfaces: &[SurfaceFile],
    ) -> Result<Geometry, Error> {
        let path = self.locate(name);
        let mut geometry = Geometry::load_for_scenario(&path, options)?;
        for entry in surfaces {
            if let Err(miss) = surfaces::apply(entry, &mut geometry) {
                self.warnings.push(miss.in_file(Path::new(name)).to_string());
            }
        }
        let geometry = geometry.warned_of_names(&path);
        self.warnings.extend_from_slice(geometry.warnings());
        Ok(geometry)
    }

    /// The mesh in the file `name`, as `platform` wants it. Tags and surfaces are baked in, so platforms share a mesh
    /// when they agree on those and on the scale.
    pub(super) fn mesh(&mut self, name: &str, platform: &PlatformFile) -> Result<Arc<Mesh>, Error> {
        // A sail or a wall may well be thin along Z, so a platform gets no hint.
        let options =
            LevelOptions::scaled(platform.scale.unwrap_or(1.0)).with_up(platform.up.unwrap_or_default());
        let tags = Tag::all_of(&platform.tags);
        // `ship.obj` and `./ship.obj` are one file.
        let path = input::beside(self.home, name);
        let path = path.canonicalize().unwrap_or(path);
        let key = format!("{path:?} {options:?} {tags:?} {:?}", platform.surfaces);
        if let Some(known) = self.meshes.get(&key) {
            return Ok(Arc::clone(known));
        }
        let mut geometry = self.geometry(name, options, &platform.surfaces)?;
        self.mesh_triangles += geometry.triangle_count();
        if self.mesh_triangles > limits::TRIANGLES {
            refuse!(
                "the platforms' meshes have more than the limit of {} triangles in all: use simpler or fewer meshes",
                limits::TRIANGLES
            );
        }
        geometry.parts.iter_mut().for_each(|part| part.tags |= tags);
        let mesh = Arc::new(Mesh { baked: geometry.bake()?, geometry });
        self.meshes.insert(key, Arc::clone(&mesh));
        Ok(mesh)
    }

    pub(super) fn clip(&mut self, file: &ClipFile) -> Result<Arc<LoadedClip>, Error> {
        let frames = file.frames.as_deref().map(str::parse).transpose()?;
        let options = ClipOptions {
            name: file.name.clone(),
            root: file.root.clone(),
            scale: file.scale.unwrap_or(1.0),
            frames,
            up: file.up,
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
        let clip = Arc::new(LoadedClip { clip: clip.root_clip().clone(), strides: clip.strides() });
        self.clips.insert(key, Arc::clone(&clip));
        Ok(clip)
    }
}
