//! Scenarios: a level, platforms, and characters with what drives them.

pub(crate) mod check;
pub(crate) mod file;
mod library;
mod navmeshes;
mod role;

use std::path::{Path, PathBuf};

use file::ScenarioFile;
use library::Library;
pub(crate) use role::Role;
use surefoot::Tick;
use surefoot_level::BakedLevel;

use crate::error::Error;
use crate::files::{document, input};
use crate::geometry::Geometry;
use crate::limits;

/// A checked scenario, with every file that it names loaded. A [`Simulation`](crate::Simulation) plays it.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) file: ScenarioFile,
    pub(crate) geometry: Geometry,
    pub(crate) level: BakedLevel,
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
        let role = |(index, character)| {
            Role::new(character, &file, &mut library)
                .map_err(|error| error.under(format_args!("character[{index}]")))
        };
        let mut roles: Vec<_> = file.character.iter().enumerate().map(role).collect::<Result<_, _>>()?;
        let geometry = match (geometry, &file.level) {
            (None, Some(level)) => Geometry::load(library.locate(&level.file), level.scale.unwrap_or(1.0))
                .map_err(|error| error.under(format_args!("`level` in {}", home.display())))?,
            (given, _) => given.unwrap_or_default(),
        };
        let level = geometry.bake()?;
        navmeshes::bake_for(&mut roles, &file, &geometry, &level)?;
        Ok(Self { level, geometry, roles, sources: library.sources, warnings: library.warnings, file })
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

    /// What looks wrong with its clips, though they can be played.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The scenario as a file.
    pub fn to_toml(&self) -> String {
        self.file.to_toml()
    }
}

impl ScenarioFile {
    pub(crate) fn to_toml(&self) -> String {
        let mut text = toml::to_string(self).unwrap_or_default();
        // Lists of entries read best with one to a line, which the serialiser does not offer.
        if let Ok(mut document) = text.parse::<toml_edit::DocumentMut>() {
            let characters = document.get_mut("character").and_then(|item| item.as_array_of_tables_mut());
            for (mut key, item) in
                characters.into_iter().flat_map(|list| list.iter_mut()).flat_map(|table| table.iter_mut())
            {
                if item.is_array_of_tables() {
                    item.make_value();
                    key.fmt();
                    if let Some(list) = item.as_array_mut() {
                        list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n  "));
                        list.set_trailing(",\n");
                    }
                }
            }
            text = document.to_string();
        }
        text
    }
}
