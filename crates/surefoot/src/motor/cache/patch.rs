//! Sparing a body that walks on open ground its queries.
//!
//! The world is asked once how far the ground goes on as it is, with nothing near it. Within that patch the body overlaps
//! nothing, meets nothing, and rests on the same face. A face that a body already rests on is taken as touching it exactly,
//! so no bit of the real answers would have been used.

use glam::Vec3;

use super::Key;
use crate::math::{clamp, max};
use crate::motor::{Ground, Motor, Place};
use crate::world::{ColliderId, OpenGround, Surface, Tags};

/// Of the gap that counts as resting on a face, the body's height over the patch may take this share, and the world's
/// rounding as much again. Measured along up on the steepest patch, that is still within the gap.
const ROUNDING_SHARE: f32 = 0.325;
/// A patch is this much more level than ground must be, as a cosine, so that a hit on a seam is walkable too.
const SPARE_COSINE: f32 = 3e-4;
/// The least and the greatest radius to ask for, in metres.
const SMALLEST: f32 = 0.8;
const LARGEST: f32 = 6.0;
/// A patch pays for itself if it lasts this many strides.
const LEAST_STRIDES: f32 = 3.0;
/// One that served fewer steps than this did not pay, and counts as a refusal.
const LEAST_USES: u8 = 5;
/// After a refusal the body waits before it asks again, each time four times as long, up to this many steps.
const LONGEST_WAIT: u8 = 32;

/// A disc of open ground.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    key: Key,
    /// Where the feet were when it was measured.
    center: Place,
    radius: f32,
    /// The ground's.
    normal: Vec3,
    surface: Surface,
    /// The steps until the next is asked for, and how many that began as.
    wait: u8,
    last_wait: u8,
    /// The steps that have begun in it.
    uses: u8,
}

impl Patch {
    pub(super) const NONE: Self = Self {
        key: Key::NONE,
        center: Place { position: Vec3::ZERO, remainder: Vec3::ZERO },
        radius: 0.0,
        normal: Vec3::ZERO,
        surface: Surface::new(ColliderId(0), Tags::NONE),
        wait: 0,
        last_wait: 0,
        uses: 0,
    };

    /// No patch, and a longer wait for the next.
    fn given_up(self) -> Self {
        let wait = (4 * self.last_wait).clamp(2, LONGEST_WAIT);
        Self { wait, last_wait: wait, ..Self::NONE }
    }

    #[inline]
    pub(super) fn may_hold(&self, feet: Vec3) -> bool {
        feet.distance_squared(self.center.position) < self.radius * self.radius
    }
}

impl Motor<'_> {
    /// Whether the body is on its patch or over it as the step begins, and so overlaps nothing.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn begins_in_patch(&mut self) -> bool {
        if self.body.cache.patch.radius == 0.0 {
            return false;
        }
        let Some(height) = self.height_in_patch(Vec3::ZERO) else { return false };
        let patch = &self.body.cache.patch;
        let is_on_it = |ground: &Ground| ground.normal == patch.normal && ground.surface == patch.surface;
        self.recall.has_patch = self.patch_key().matches(patch.key)
            && self.body.ground.as_ref().map_or(height > -self.rounding(), |ground| {
                is_on_it(ground) && height.abs() < self.rounding()
            });
        let uses = &mut self.body.cache.patch.uses;
        *uses = uses.saturating_add(u8::from(self.recall.has_patch));
        self.recall.has_patch
    }

    /// Whether the body is sure to meet nothing on its way over the ground by `displacement`, and to rest on that same
    /// ground at the end.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(in crate::motor) fn walks_in_patch(&self, displacement: Vec3) -> bool {
        self.height_after(displacement).is_some_and(|height| height.abs() < self.rounding())
    }

    /// Whether it is sure to meet nothing on its way through the air by `displacement`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(in crate::motor) fn flies_in_patch(&self, displacement: Vec3) -> bool {
        // A sweep looks further ahead than it goes.
        self.height_after(displacement).is_some_and(|height| height > self.shape.lookahead)
    }

    /// The feet's height over the patch once they have moved by `displacement`, if it has the answers for that.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn height_after(&self, displacement: Vec3) -> Option<f32> {
        let (_, reach) = self.recall.still.filter(|_| self.recall.has_patch && self.fences.is_none())?;
        // Beyond the reach, something may be moving.
        self.height_in_patch(displacement)
            .filter(|_| reach.is_sure_of(self.body.place.position + displacement))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn height_in_patch(&self, displacement: Vec3) -> Option<f32> {
        let (Patch { center, radius, normal, .. }, place) = (&self.body.cache.patch, self.body.place);
        let offset = center.to(place.position) + place.remainder + displacement;
        (offset.length_squared() < radius * radius).then(|| offset.dot(*normal))
    }

    fn rounding(&self) -> f32 {
        ROUNDING_SHARE * self.shape.resting_gap()
    }

    /// A hash of all that a patch depends on. There is none unless the body is free where nothing moves.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn patch_key(&self) -> Key {
        let body = &*self.body;
        let Some((stamp, _)) = self.recall.still else { return Key::NONE };
        if body.is_locked() || body.platform.is_some() || !body.crushers.is_empty() {
            return Key::NONE;
        }
        let layers = body.collision_layers();
        let size = Vec3::new(self.shape.radius, self.shape.skin, body.height);
        Key(stamp).with(body.up, layers.memberships).with(size, layers.filters)
    }

    /// A sweep has found the body resting on its ground after a `stride` of that many metres. From time to time, this asks
    /// for a patch there.
    #[inline]
    pub(in crate::motor) fn look_for_patch(&mut self, stride: f32) {
        match self.body.cache.patch.wait.checked_sub(1) {
            Some(wait) => self.body.cache.patch.wait = wait,
            None if self.recall.is_still() && self.fences.is_none() => self.measure_patch(stride),
            None => {}
        }
    }

    #[inline(never)]
    fn measure_patch(&mut self, stride: f32) {
        let (key, last) = (self.patch_key(), self.body.cache.patch);
        let Some(Ground { normal, surface, .. }) = self.body.ground else { return };
        let is_plain = !surface.tags.contains(Tags::ONE_WAY)
            && normal.dot(self.body.up) >= self.shape.edge_cos + SPARE_COSINE;
        if key == Key::NONE || !is_plain {
            return;
        }
        if last.radius > 0.0 && last.uses < LEAST_USES {
            self.body.cache.patch = last.given_up();
            return;
        }
        let least = max(LEAST_STRIDES * stride, 0.25 * SMALLEST);
        let radius = self.world.open_ground(&OpenGround {
            capsule: self.capsule(self.body.place),
            normal,
            surface,
            tolerance: self.rounding(),
            // A sweep goes further than the move.
            clearance: self.shape.lookahead + self.shape.skin,
            least,
            // A wide search is dear, and a refusal costs about as much.
            most: clamp(2.0 * max(last.radius, least), SMALLEST, LARGEST),
            filter: self.body.solids(),
        });
        self.body.cache.patch = if radius >= least {
            Patch {
                key,
                center: self.body.place,
                radius,
                normal,
                surface,
                wait: 0,
                last_wait: last.last_wait / 2,
                uses: 0,
            }
        } else {
            last.given_up()
        };
        self.recall.leave_patch();
    }
}
