//! Scenarios: a level, platforms, wind, and characters with what drives them.

pub(crate) mod check;
mod clips;
pub(crate) mod file;
mod library;
mod motion;
mod navmeshes;
mod platform;
mod role;
mod surfaces;
mod target;
mod wind;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use file::ScenarioFile;
use glam::Vec3;
use library::Library;
pub(crate) use platform::{Platform, Shape};
pub(crate) use role::Role;
use surefoot::Tick;
use surefoot_level::BakedLevel;

pub(crate) use target::Target;

use crate::error::Error;
use crate::files::{UpAxis, document, input};
use crate::geometry::{Geometry, LevelOptions};
use crate::limits;

/// A checked scenario, with every file that it names loaded. A [`Simulation`](crate::Simulation) plays it.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) file: ScenarioFile,
    pub(crate) geometry: Geometry,
    pub(crate) level: Arc<BakedLevel>,
    pub(crate) platforms: Vec<Platform>,
    pub(crate) roles: Vec<Role>,
    sources: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Scenario {
    /// Reads a TOML or JSON file.
    ///
    /// # Errors
    /// If it, or a file that it names, is missing, wrong or past a [limit](limits).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&input::read_text(path.as_ref(), limits::TEXT_BYTES)?, path)
    }

    /// Reads TOML or JSON text as if it were the file at `path`, which need not exist.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        document::parse(text)
            .and_then(|file| Self::new(file, None, path))
            .map_err(|error| error.in_file(path))
    }

    /// `geometry` stands in for the level's file.
    pub(crate) fn new(file: ScenarioFile, geometry: Option<Geometry>, home: &Path) -> Result<Self, Error> {
        file.check()?;
        let mut library = Library::new(home);
        let mut roles = file.roles(&mut library)?;
        let geometry = match (geometry, &file.level) {
            (None, Some(level)) => {
                // In a world whose up is not Y, the level is taken to be built for that.
                let up = level.up.or((file.up() != Vec3::Y).then_some(UpAxis::Y));
                let options = LevelOptions::scaled(level.scale.unwrap_or(1.0)).with_up(up);
                let loaded = library.geometry(&level.file, options, &level.surfaces);
                loaded.map_err(|error| error.under(format_args!("`level` in {}", home.display())))?
            }
            (given, _) => given.unwrap_or_default(),
        };
        let platforms = file.platforms(&mut library)?;
        let level = Arc::new(geometry.bake()?);
        navmeshes::bake_for(&mut roles, &file, &platforms, &geometry, &mut library.warnings)?;
        let Library { sources, warnings, .. } = library;
        Ok(Self { file, geometry, level, platforms, roles, sources, warnings })
    }

    /// One of many scenes on a level that is already baked. It has no geometry to draw, and no navmesh for a goal.
    pub(crate) fn on_level(file: ScenarioFile, level: &Arc<BakedLevel>) -> Result<Self, Error> {
        file.check()?;
        let mut library = Library::new(Path::new(""));
        Ok(Self {
            geometry: Geometry::default(),
            level: Arc::clone(level),
            roles: file.roles(&mut library)?,
            platforms: file.platforms(&mut library)?,
            sources: Vec::new(),
            warnings: library.warnings,
            file,
        })
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u32 {
        self.file.tick_at(self.file.seconds)
    }

    /// The length of each.
    pub fn tick(&self) -> Tick {
        Tick::new((1.0 / self.file.rate()) as f32)
    }

    /// The level's triangles.
    pub const fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The files that it was read from.
    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.sources.iter().map(PathBuf::as_path)
    }

    /// What looks wrong with its clips and its surfaces, though it can be played.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The scenario as a file.
    pub fn to_toml(&self) -> String {
        self.file.to_toml()
    }
}

impl ScenarioFile {
    fn roles(&self, library: &mut Library<'_>) -> Result<Vec<Role>, Error> {
        let role = |(index, character)| {
            Role::new(character, self, library)
                .map_err(|error| error.under(format_args!("character[{index}]")))
        };
        self.character.iter().enumerate().map(role).collect()
    }

    fn platforms(&self, library: &mut Library<'_>) -> Result<Vec<Platform>, Error> {
        let platform = |(index, platform)| {
            Platform::new(platform, self.up(), library)
                .map_err(|error| error.under(format_args!("platform[{index}]")))
        };
        self.platform.iter().enumerate().map(platform).collect()
    }
}
