//! The arguments that name a level.

use std::path::{Path, PathBuf};

use surefoot::math::Vec3;
use surefoot_sim::{Geometry, LevelOptions, UpAxis};

use crate::answer::{Failure, warn};

#[derive(clap::Args)]
pub(crate) struct LevelArguments {
    /// An OBJ, glTF or GLB file
    #[arg(value_name = "LEVEL")]
    pub(crate) source: PathBuf,
    /// Metres to each of the file's units
    #[arg(long, value_name = "S", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f32,
    /// The axis that is up in the file. The level is turned so that Y is [default: y]
    #[arg(long, value_name = "y|z")]
    up: Option<UpAxis>,
}

impl LevelArguments {
    pub(crate) fn options(&self) -> LevelOptions {
        LevelOptions::scaled(self.scale).with_up(self.up)
    }

    /// Reads it, and prints its warnings.
    pub(crate) fn load(&self) -> Result<Geometry, Failure> {
        let geometry = Geometry::load_with(&self.source, self.options())?;
        geometry.warnings().iter().for_each(warn);
        Ok(geometry)
    }

    /// The files that it was read from, which no output may replace.
    pub(crate) fn files<'a>(&'a self, geometry: &'a Geometry) -> impl Iterator<Item = &'a Path> {
        geometry.buffer_files().chain([&*self.source])
    }

    pub(crate) fn blame(&self, error: surefoot_sim::Error) -> String {
        format!("{}: {error}", self.source.display())
    }
}

/// A place in a level, as an argument.
pub(crate) fn point(text: &str) -> Result<Vec3, &'static str> {
    let number = |part: &str| part.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    match text.split(',').map(number).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(z)] => Ok(Vec3::new(x, y, z)),
        _ => Err("it must be three numbers, such as 0,1.5,-2"),
    }
}
