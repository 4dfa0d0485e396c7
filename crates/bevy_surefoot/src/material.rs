//! How a collider feels underfoot.

use bevy::prelude::*;
use surefoot::world::Material;

use crate::convert;

/// Makes a collider ice, mud or a conveyor, or gives [`Water`](crate::Water) a current. On a rigid body or a scene's
/// node, it holds for each collider under it that has none of its own. Without one, a low `Friction` is slippery.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[doc(alias("PhysicsMaterial", "friction", "conveyor"))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SurfaceMaterial {
    /// Scales a character's acceleration and deceleration, from 0 to 100. Ice is about 0.1.
    pub grip: f32,
    /// Scales the speed of walking and of swimming, from 0 to 100. Mud is about 0.5.
    pub speed_scale: f32,
    /// The velocity of a conveyor or of a current, in m/s in the world's axes.
    pub velocity: Vec3,
    /// The game's own number, as for the sound of a footstep.
    pub id: u32,
}

impl SurfaceMaterial {
    /// The same with this grip.
    #[must_use]
    pub const fn with_grip(self, grip: f32) -> Self {
        Self { grip, ..self }
    }

    /// The same with this scale of speed.
    #[must_use]
    pub const fn with_speed_scale(self, speed_scale: f32) -> Self {
        Self { speed_scale, ..self }
    }

    /// The same as a conveyor or a current.
    #[must_use]
    pub const fn with_velocity(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// The same with the game's own number.
    #[must_use]
    pub const fn with_id(self, id: u32) -> Self {
        Self { id, ..self }
    }
}

impl Default for SurfaceMaterial {
    fn default() -> Self {
        Material::PLAIN.into()
    }
}

impl From<Material> for SurfaceMaterial {
    fn from(Material { grip, speed_scale, velocity, id, .. }: Material) -> Self {
        Self { grip, speed_scale, velocity: convert(velocity), id }
    }
}

impl From<SurfaceMaterial> for Material {
    fn from(SurfaceMaterial { grip, speed_scale, velocity, id }: SurfaceMaterial) -> Self {
        Self::PLAIN.with_grip(grip).with_speed_scale(speed_scale).with_velocity(velocity).with_id(id)
    }
}
