//! Sparing a body on open ground its queries.
//!
//! The world is asked once for the [`Clearing`] round the body. Within that patch the body overlaps nothing, meets nothing,
//! and rests on the same face. A face that a body already rests on is taken as touching it exactly, so no bit of the real
//! answers would have been used. `measure` decides when to ask.

use glam::Vec3;

use super::{Key, Whereabouts};
use crate::motor::{Ground, Motor, Place};
use crate::world::{Clearing, ColliderId, Surface, Tags};

/// Of the gap that counts as resting on a face, the body's height over the patch may drift by this share. Measured along up on
/// the steepest patch that is a tenth, and the world's tolerance takes most of the rest.
const ROUNDING_SHARE: f32 = 0.07;

/// A piece of open ground.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) key: Key,
    /// Where the feet were when it was measured.
    pub(super) center: Place,
    pub(super) clearing: Clearing,
    pub(super) surface: Surface,
    /// The steps until the next is asked for.
    pub(super) wait: u8,
    /// The wait after the last patch that was refused or did not pay.
    pub(super) back_off: u8,
    /// The steps that have begun in it.
    pub(super) uses: u8,
}

impl Patch {
    pub(super) const NONE: Self = Self {
        key: Key::NONE,
        center: Place { position: Vec3::ZERO, remainder: Vec3::ZERO },
        clearing: Clearing::NONE,
        surface: Surface::new(ColliderId(0), Tags::NONE),
        wait: 0,
        back_off: 0,
        uses: 0,
    };

    #[inline]
    pub(super) fn exists(&self) -> bool {
        self.clearing.radius() > 0.0
    }

    #[inline]
    pub(super) fn may_hold(&self, feet: Vec3) -> bool {
        self.clearing.contains(feet - self.center.position)
    }

    /// The height over it of feet that are `aside` from `place`, if they are within it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn height_of(&self, place: Place, aside: Vec3) -> Option<f32> {
        let offset = self.center.to(place.position) + place.remainder + aside;
        self.clearing.contains(offset).then(|| offset.dot(self.clearing.ground()))
    }
}

impl Motor<'_> {
    /// Whether the body is on its patch or over it as the step begins, and so overlaps nothing.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn begins_in_patch(&mut self) -> bool {
        let patch = &self.body.cache.patch;
        if !patch.exists() {
            return false;
        }
        let Some(height) = patch.height_of(self.body.place, Vec3::ZERO) else { return false };
        let is_its_ground =
            |ground: &Ground| ground.normal == patch.clearing.ground() && ground.surface == patch.surface;
        let is_usable = self.patch_key().matches(patch.key)
            && self.body.ground.as_ref().is_none_or(is_its_ground)
            && self.is_right_height(height);
        if is_usable {
            self.recall.patch = Whereabouts::Inside;
            self.body.cache.patch.uses = patch.uses.saturating_add(1);
        }
        is_usable
    }

    /// Whether the body is sure to meet nothing on its `way` along the unit `direction`. If so, it goes there.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(in crate::motor) fn travels_in_patch(&mut self, way: Vec3, direction: Vec3) -> bool {
        // A patch is convex, so a sweep is within it if both ends are. A sweep looks further ahead than it goes.
        let is_clear = self.is_in_patch() && self.would_be_in_patch(way + direction * self.shape.lookahead);
        if is_clear {
            self.travel(way);
            self.recall.patch = Whereabouts::Inside;
        }
        is_clear
    }

    /// Whether the patch has the answers where the body is. A walking body then still rests on the same ground.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(in crate::motor) fn is_in_patch(&self) -> bool {
        self.fences.is_none()
            && match self.recall.patch {
                Whereabouts::NoPatch => false,
                Whereabouts::Inside => true,
                Whereabouts::Unknown => self.would_be_in_patch(Vec3::ZERO),
            }
    }

    /// The same for a walking body that is moved by `way` over the ground.
    #[inline]
    pub(crate) fn would_rest_in_patch(&self, way: Vec3) -> bool {
        self.is_in_patch() && self.would_be_in_patch(way)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn would_be_in_patch(&self, displacement: Vec3) -> bool {
        let Some((_, reach)) = self.recall.still else { return false };
        let height = self.body.cache.patch.height_of(self.body.place, displacement);
        // Beyond the reach, something may be moving.
        height.is_some_and(|height| self.is_right_height(height))
            && reach.is_sure_of(self.body.place.position + displacement)
    }

    /// Whether feet that are `height` over the patch rest on it, or for a body in the air, are clear of it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn is_right_height(&self, height: f32) -> bool {
        height > -self.rounding() && (height < self.rounding() || self.body.ground.is_none())
    }

    fn rounding(&self) -> f32 {
        ROUNDING_SHARE * self.shape.resting_gap()
    }

    /// A hash of all that a patch depends on. There is none unless the body is free where nothing moves.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn patch_key(&self) -> Key {
        let body = &*self.body;
        let Some((stamp, _)) = self.recall.still else { return Key::NONE };
        if body.is_locked() || body.platform.is_some() || !body.crushers.is_empty() {
            return Key::NONE;
        }
        let layers = body.collision_layers();
        let size = Vec3::new(self.shape.radius, self.shape.skin, body.height);
        // A new profile may make the patch too steep to stand on.
        let steepest = u64::from(self.shape.edge_cos.to_bits());
        Key(stamp).with(body.up, layers.memberships).with(size, layers.filters).with_halves(steepest, 0)
    }
}
