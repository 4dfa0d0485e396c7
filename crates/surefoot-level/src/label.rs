//! The collider ids of placed levels.
//!
//! From the top, an id's bits are 01, the placement's own id (32) and a part (30). Part 0 is the placement as a whole.
//! Meshes count down from the greatest part, as baked meshes do, so that ties between them go the same way.

use surefoot::world::{ColliderId, Tags};

const PLACED: u64 = 1 << 62;
const PART_BITS: u32 = 30;
const PART: u64 = (1 << PART_BITS) - 1;

/// What a placement calls the meshes of its level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Label {
    pub(crate) id: u32,
    /// The solid meshes of a moving placement are one collider, since the motor rides one and is crushed by few.
    pub(crate) is_moving: bool,
}

impl Label {
    /// The collider of the placement as a whole.
    #[inline]
    pub(crate) const fn whole(self) -> ColliderId {
        whole(self.id)
    }

    /// The collider of a mesh that has these tags.
    #[inline]
    pub(crate) fn collider(self, mesh: u32, tags: Tags) -> ColliderId {
        // Water keeps its own ids, because a point in a volume does not show which volume that is.
        if self.is_moving && !tags.contains(Tags::WATER) {
            return self.whole();
        }
        ColliderId(self.whole().0 | (!u64::from(mesh) & PART))
    }
}

/// The collider of the placement with this id, as a whole.
#[inline]
pub(crate) const fn whole(id: u32) -> ColliderId {
    ColliderId(PLACED | (id as u64) << PART_BITS)
}

/// The id of the placement that `collider` would belong to.
#[inline]
pub(crate) const fn placement_of(collider: ColliderId) -> Option<u32> {
    if collider.0 >> 62 == 1 { Some((collider.0 >> PART_BITS) as u32) } else { None }
}

/// The index of the mesh that a placement's `collider` stands for, unless it stands for the whole.
pub(crate) fn mesh_of(collider: ColliderId) -> Option<u32> {
    (collider.0 & PART != 0).then_some((!collider.0 & PART) as u32)
}
