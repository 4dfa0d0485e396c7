//! A scenario's platforms, checked and with their meshes loaded.

use std::sync::Arc;

use glam::Vec3;
use surefoot::math::Pose;
use surefoot::world::{Region, Tags};
use surefoot_level::BakedLevel;

use super::check::{bounded, box_size, time, within};
use super::file::{Key, PlatformFile, Tag};
use super::library::Library;
use super::motion::Motion;
use super::surfaces;
use crate::error::{Error, refuse};
use crate::geometry::Geometry;
use crate::limits;

/// The most degrees in a key: a day at the fastest spin.
const MOST_TURN_DEGREES: f32 = limits::SPIN_DEGREES * limits::SECONDS as f32;

#[derive(Clone, Debug)]
pub(crate) struct Platform {
    pub(crate) shape: Shape,
    pub(crate) motion: Motion,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Box { size: Vec3, tags: Tags },
    Mesh(Arc<Mesh>),
}

/// A mesh in its own frame, which any number of platforms share.
#[derive(Debug)]
pub(crate) struct Mesh {
    pub(crate) geometry: Geometry,
    pub(crate) baked: BakedLevel,
}

impl Platform {
    /// `file` has been checked.
    pub(super) fn new(file: &PlatformFile, up: Vec3, library: &mut Library<'_>) -> Result<Self, Error> {
        let shape = match &file.file {
            Some(name) => Shape::Mesh(library.mesh(name, file)?),
            None => Shape::Box { size: file.size.unwrap_or_default().0, tags: Tag::all_of(&file.tags) },
        };
        Ok(Self { shape, motion: file.motion(up) })
    }

    pub(crate) fn triangle_count(&self) -> usize {
        match &self.shape {
            Shape::Box { .. } => 12,
            Shape::Mesh(mesh) => mesh.geometry.triangle_count(),
        }
    }

    /// The box round it, in its own frame.
    pub(crate) fn bounds(&self) -> Region {
        match &self.shape {
            Shape::Box { size, .. } => Region::between(-0.5 * size, 0.5 * size),
            Shape::Mesh(mesh) => {
                mesh.baked.level().bounds().unwrap_or(Region::between(Vec3::ZERO, Vec3::ZERO))
            }
        }
    }

    /// Adds its triangles as they lie when it has `pose`.
    pub(crate) fn add_to(&self, geometry: &mut Geometry, pose: Pose) {
        match &self.shape {
            Shape::Box { size, tags } => {
                let mut own = Geometry::default();
                own.add_box("", -0.5 * size, 0.5 * size);
                own.parts.iter_mut().for_each(|part| part.tags = *tags);
                geometry.add_placed(&own, pose);
            }
            Shape::Mesh(mesh) => geometry.add_placed(&mesh.geometry, pose),
        }
    }
}

impl PlatformFile {
    pub(crate) fn motion(&self, up: Vec3) -> Motion {
        match &self.keys {
            Some(keys) => Motion::Keys(keys.clone()),
            None => Motion::Steady {
                position: self.position.unwrap_or_default().0,
                velocity: self.velocity.unwrap_or_default().0,
                up,
                spin_degrees: self.spin_degrees.unwrap_or(0.0),
            },
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_shape()?;
        let Some(keys) = &self.keys else { return self.check_steady_motion() };
        let steady = [
            ("position", self.position.is_some()),
            ("velocity", self.velocity.is_some()),
            ("spin_degrees", self.spin_degrees.is_some()),
        ];
        if let Some((key, _)) = steady.into_iter().find(|(_, is_given)| *is_given) {
            refuse!("it has both `keys` and `{key}`, but the keys give its whole motion: remove one");
        }
        check_keys(keys)
    }

    fn check_shape(&self) -> Result<(), Error> {
        match (self.size, &self.file) {
            (Some(_), Some(_)) => {
                refuse!("it has both `size` and `file`, but is a box or a mesh: remove one")
            }
            (None, None) => refuse!("`size` is missing: add it for a box, or add a `file` for a mesh"),
            (Some(_), None) if self.scale.is_some() => {
                refuse!("it has a `scale`, which only a `file` has: remove it, and change `size`")
            }
            (Some(_), None) if self.up.is_some() => {
                refuse!("it has an `up`, which only a `file` has: remove it")
            }
            (Some(_), None) if !self.surfaces.is_empty() => {
                refuse!("it has `surfaces`, but a box has no named parts: use a `file` in place of `size`")
            }
            (Some(size), None) => box_size(size),
            (None, Some(_)) => surfaces::check(&self.surfaces),
        }
    }

    fn check_steady_motion(&self) -> Result<(), Error> {
        // A mesh may have been modelled where it belongs.
        if self.position.is_none() && self.file.is_none() {
            refuse!("`position` is missing: add it, or add `keys`");
        }
        bounded("position", self.position.unwrap_or_default(), limits::COORDINATE)?;
        bounded("velocity", self.velocity.unwrap_or_default(), limits::SPEED)?;
        within("spin_degrees", self.spin_degrees.unwrap_or(0.0), -limits::SPIN_DEGREES..=limits::SPIN_DEGREES)
    }
}

fn check_keys(keys: &[Key]) -> Result<(), Error> {
    if keys.is_empty() {
        refuse!("`keys` is empty: add one such as `{{ at = 0, position = [0, 0, 0] }}`");
    }
    for (index, key) in keys.iter().enumerate() {
        time(format_args!("keys[{index}].at"), key.at)?;
        bounded(format_args!("keys[{index}].position"), key.position, limits::COORDINATE)?;
        bounded(format_args!("keys[{index}].turn_degrees"), key.turn_degrees, MOST_TURN_DEGREES)?;
    }
    for (index, (before, key)) in (1..).zip(keys.iter().zip(&keys[1..])) {
        if key.at <= before.at {
            refuse!(
                "keys[{index}].at is {}, which is not after the key above it: put them in order, each at its own time",
                key.at
            );
        }
        let fastest =
            |from: Vec3, to: Vec3| (f64::from((to - from).abs().max_element()) / (key.at - before.at)) as f32;
        let speed = fastest(before.position.0, key.position.0);
        if speed > limits::SPEED {
            refuse!(
                "keys[{index}] is reached at {speed} m/s, but the limit is {}: give it more time",
                limits::SPEED
            );
        }
        let spin = fastest(before.turn_degrees.0, key.turn_degrees.0);
        if spin > limits::SPIN_DEGREES {
            refuse!(
                "keys[{index}] is reached at {spin} degrees a second, but the limit is {}: give it more time",
                limits::SPIN_DEGREES
            );
        }
    }
    Ok(())
}
