//! Levels as files describe them: named, tagged triangles.

mod deform;
mod doubts;
mod extras;
mod gltf;
mod node;
mod obj;
mod properties;
mod shapes;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use doubts::Doubt;
pub(crate) use doubts::PASSABLE;
use glam::Vec3;
pub use node::NodeSurface;
pub(crate) use properties::{Properties, tag_named};
use surefoot::math::Pose;
use surefoot::world::{Material, Tags};
use surefoot_adapter::tags_in_name;
use surefoot_level::{BakedLevel, LevelBuilder};

use crate::error::{Error, refuse};
use crate::files::gltf::is_gltf;
use crate::files::input::{self, Source};
use crate::files::{UpAxis, Z_UP_CURE};
use crate::limits;

/// The most warnings of one kind. A file with a mistake on every node must not flood the terminal.
const MOST_WARNINGS: usize = 10;

/// How to read a level's file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelOptions {
    /// Metres to each of the file's units.
    pub scale: f32,
    /// The file's up. If it is not stated it is +Y, and a level that looks otherwise is warned of.
    pub up: Option<UpAxis>,
}

impl LevelOptions {
    /// With `scale` metres to each of the file's units.
    pub const fn scaled(scale: f32) -> Self {
        Self { scale, up: None }
    }

    /// With this axis up.
    #[must_use]
    pub fn with_up(self, up: impl Into<Option<UpAxis>>) -> Self {
        Self { up: up.into(), ..self }
    }
}

/// The triangles of a level, before baking.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Geometry {
    /// Its parts, in the file's order.
    pub parts: Vec<Part>,
    warnings: Vec<String>,
    buffer_files: Vec<PathBuf>,
}

/// The triangles of one object that share their tags and their material.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// What the file calls it.
    pub name: String,
    /// What its surfaces allow.
    pub tags: Tags,
    /// How its surfaces feel: their grip, and whether they slow or carry a body.
    pub material: Material,
    /// Its corners, in metres.
    pub triangles: Vec<[Vec3; 3]>,
    pub(crate) doubt: Option<Doubt>,
}

fn check_count(triangles: u64) -> Result<(), Error> {
    if triangles > limits::TRIANGLES as u64 {
        refuse!(
            "it has more than the limit of {} triangles: export a simpler mesh for collision",
            limits::TRIANGLES
        );
    }
    Ok(())
}

impl Geometry {
    /// Reads an OBJ, glTF or GLB file, with `scale` metres to each of its units.
    ///
    /// # Errors
    /// If the file is missing, damaged, empty or past a [limit](limits).
    pub fn load(path: impl AsRef<Path>, scale: f32) -> Result<Self, Error> {
        Self::load_with(path, LevelOptions::scaled(scale))
    }

    /// As [`load`](Self::load), with more choices.
    ///
    /// # Errors
    /// As `load`.
    pub fn load_with(path: impl AsRef<Path>, options: LevelOptions) -> Result<Self, Error> {
        Ok(Self::load_for_scenario(path.as_ref(), options)?.warned_of_names(path.as_ref()))
    }

    /// With no warnings of names yet, since a scenario may still give those parts their tags.
    pub(crate) fn load_for_scenario(path: &Path, options: LevelOptions) -> Result<Self, Error> {
        Self::read(&mut *input::open(path, limits::ASSET_BYTES)?, path, Some(path), options)
    }

    /// As [`load`](Self::load), for a file in memory that needs no other. `name` is for messages.
    ///
    /// # Errors
    /// As `load`.
    pub fn from_bytes(bytes: &[u8], name: &str, scale: f32) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, name, LevelOptions::scaled(scale))
    }

    /// As [`from_bytes`](Self::from_bytes), with more choices.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes_with(bytes: &[u8], name: &str, options: LevelOptions) -> Result<Self, Error> {
        let name = Path::new(name);
        input::check_size(bytes.len() as u64, limits::ASSET_BYTES).map_err(|error| error.in_file(name))?;
        Ok(Self::read(&mut Cursor::new(bytes), name, None, options)?.warned_of_names(name))
    }

    pub(crate) fn warned_of_names(mut self, file: &Path) -> Self {
        let warnings = self.warnings_of_names();
        self.warnings.extend(warnings.iter().map(|warning| format!("{}: {warning}", file.display())));
        self
    }

    fn read(
        source: &mut dyn Source,
        name: &Path,
        home: Option<&Path>,
        LevelOptions { scale, up }: LevelOptions,
    ) -> Result<Self, Error> {
        if !(scale > 0.0 && scale.is_finite()) {
            refuse!("scale is {scale}, but must be above 0");
        }
        let mut read = || {
            let mut geometry =
                if is_gltf(source, name)? { gltf::read(source, home)? } else { obj::read(source)? };
            geometry.parts.retain(|part| !part.triangles.is_empty());
            if geometry.parts.is_empty() {
                refuse!("it has no triangles: a level is an OBJ, glTF or GLB file with faces");
            }
            let stand = |vector: Vec3| up.unwrap_or_default().stand(vector.as_dvec3()).as_vec3();
            for Part { name, triangles, material, .. } in &mut geometry.parts {
                material.velocity = stand(material.velocity);
                for corner in triangles.as_flattened_mut() {
                    *corner = stand(*corner) * scale;
                    if !limits::is_in_range(*corner) {
                        refuse!(
                            "`{name}` has a corner at {corner}, but corners must be finite and within {} m of the origin: check the scale",
                            limits::COORDINATE
                        );
                    }
                }
            }
            if up.is_none() && geometry.looks_z_up() {
                geometry.warnings.push(format!("it looks as if it lies on its side: {Z_UP_CURE}"));
            }
            for warning in &mut geometry.warnings {
                *warning = format!("{}: {warning}", name.display());
            }
            Ok(geometry)
        };
        read().map_err(|error: Error| error.in_file(name))
    }

    /// What its file says that could not be used, and what looks like a mistake, with the cure.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The other files that its own file named and that were read: a glTF file's buffers.
    #[doc(hidden)] // Only for Surefoot's own crates.
    pub fn buffer_files(&self) -> impl Iterator<Item = &Path> {
        self.buffer_files.iter().map(PathBuf::as_path)
    }

    /// Adds triangles, tagged by the [words in their name](tags_in_name).
    pub fn add(&mut self, name: &str, triangles: impl IntoIterator<Item = [Vec3; 3]>) -> &mut Self {
        self.push(Part {
            name: name.to_owned(),
            tags: tags_in_name(name),
            material: Material::PLAIN,
            triangles: triangles.into_iter().collect(),
            doubt: None,
        });
        self
    }

    /// Joins the last part if it is alike, so that one object's materials still close a volume of water.
    fn push(&mut self, part: Part) {
        let is_alike =
            |last: &Part| last.name == part.name && last.tags == part.tags && last.material == part.material;
        match self.parts.last_mut().filter(|last| is_alike(last)) {
            Some(last) => last.triangles.extend(part.triangles),
            None => self.parts.push(part),
        }
    }

    /// Adds the parts of `other`, moved from its own frame to `pose`.
    pub(crate) fn add_placed(&mut self, other: &Self, pose: Pose) {
        let place = |corners: &[Vec3; 3]| corners.map(|corner| pose.position + pose.rotation * corner);
        self.parts.extend(other.parts.iter().map(|part| Part {
            name: part.name.clone(),
            triangles: part.triangles.iter().map(place).collect(),
            doubt: None,
            ..*part
        }));
    }

    pub(crate) fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    /// The triangles that a body cannot pass through from above.
    pub fn solid(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let solid = self.parts.iter().filter(|part| !part.tags.intersects(Tags::WATER | Tags::NO_COLLISION));
        solid.flat_map(|part| part.triangles.iter().copied())
    }

    /// The world that these triangles make.
    ///
    /// # Errors
    /// If a corner is unusable. What [`load`](Self::load) returns always bakes.
    pub fn bake(&self) -> Result<BakedLevel, Error> {
        let mut builder = LevelBuilder::new();
        for part in &self.parts {
            builder.add_mesh(part.triangles.iter().copied(), part.tags).with_material(part.material);
        }
        builder.build().map_err(Error::new)
    }

    /// The level as an OBJ file, whose corners read back to the same bits. It has no place for materials.
    pub fn to_obj(&self) -> String {
        obj::write(self)
    }
}
