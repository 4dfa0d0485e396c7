//! What a scenario's `surfaces` or a glTF node's `extras` may say about a part.

use glam::Vec3;
use surefoot::world::{Material, Tags};

use crate::error::{Error, refuse, suggest};
use crate::limits;
use crate::scenario::check::{bounded, within};
use crate::scenario::file::Triple;

/// Each that is given replaces what the part had.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Properties {
    pub(crate) tags: Option<Tags>,
    pub(crate) grip: Option<f32>,
    pub(crate) speed_scale: Option<f32>,
    pub(crate) velocity: Option<Vec3>,
    /// A whole number, which some tools can only write as `3.0`.
    pub(crate) material: Option<f64>,
}

impl Properties {
    pub(crate) fn check(&self) -> Result<(), Error> {
        within("grip", self.grip.unwrap_or(1.0), 0.0..=Material::MOST)?;
        within("speed_scale", self.speed_scale.unwrap_or(1.0), 0.0..=Material::MOST)?;
        bounded("velocity", Triple(self.velocity.unwrap_or_default()), limits::SPEED)?;
        let material = self.material.unwrap_or(0.0);
        if material.fract() != 0.0 || !(0.0..=f64::from(u32::MAX)).contains(&material) {
            refuse!("material is {material}, but must be a whole number from 0 to {}", u32::MAX);
        }
        Ok(())
    }

    pub(crate) fn apply(&self, tags: &mut Tags, material: &mut Material) {
        *tags = self.tags.unwrap_or(*tags);
        material.grip = self.grip.unwrap_or(material.grip);
        material.speed_scale = self.speed_scale.unwrap_or(material.speed_scale);
        material.velocity = self.velocity.unwrap_or(material.velocity);
        material.id = self.material.map_or(material.id, |id| id as u32);
    }
}

/// The tag with this name, in any letter case.
pub(crate) fn tag_named(name: &str) -> Result<Tags, Error> {
    match Tags::ALL.named().find(|(_, known)| known.eq_ignore_ascii_case(name)) {
        Some((tag, _)) => Ok(tag),
        None => refuse!("unknown tag `{name}`: {}", suggest(name, Tags::ALL.named().map(|(_, known)| known))),
    }
}
