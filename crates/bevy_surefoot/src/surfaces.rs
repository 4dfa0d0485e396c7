//! What a collider allows.

use avian3d::prelude::Sensor;
use bevy::prelude::*;
use surefoot::world::Tags;

/// What a collider allows, as the bits of [`Tags`]. On a rigid body or a scene's node, it holds for all under it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SurfaceTags(u32);

impl SurfaceTags {
    /// It can be run along.
    pub const WALL_RUN: Self = Self::new(Tags::WALL_RUN);
    /// It can be climbed.
    pub const CLIMB: Self = Self::new(Tags::CLIMB);
    /// Its top edge can be grabbed.
    pub const LEDGE: Self = Self::new(Tags::LEDGE);
    /// It stops a character only from above.
    pub const ONE_WAY: Self = Self::new(Tags::ONE_WAY);
    /// Cameras pass through it.
    pub const CAMERA_IGNORE: Self = Self::new(Tags::CAMERA_IGNORE);

    /// Any set of tags.
    pub const fn new(tags: Tags) -> Self {
        Self(tags.bits())
    }

    /// The tags that stand as words in a name, such as `Tower_Climb.001`.
    pub fn in_name(name: &str) -> Self {
        Self::new(surefoot_adapter::tags_in_name(name))
    }

    /// The tags.
    pub const fn tags(self) -> Tags {
        Tags::from_bits(self.0)
    }
}

impl std::ops::BitOr for SurfaceTags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Makes a collider a volume of water.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Sensor)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Water;

/// Every tag in the world, so that moves can skip their probes for the rest.
#[derive(Resource)]
pub(crate) struct TagsInUse(pub(crate) Tags);

pub(crate) fn gather_tags(
    mut in_use: ResMut<TagsInUse>,
    tags: Query<&SurfaceTags>,
    water: Query<(), With<Water>>,
) {
    let wet = if water.is_empty() { Tags::NONE } else { Tags::WATER };
    in_use.0 = tags.iter().fold(wet | Tags::NO_COLLISION, |all, own| all | own.tags());
}
