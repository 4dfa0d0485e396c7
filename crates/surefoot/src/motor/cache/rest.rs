//! Sparing a standing body its queries.
//!
//! It asks the same two things in every step: whether it overlaps anything, and where the ground is. If neither answer
//! changed it, then neither will again, for as long as the body and the world round it stay as they are.

use glam::Vec3;

use super::Key;
use crate::math::is_zero;
use crate::motor::{Ground, Motor, Place, Shape};
use crate::world::{Contact, Material};

impl Motor<'_> {
    /// As [`recover`](Self::recover), for the start of a step, unless that is known to do nothing.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(in crate::motor) fn recover_unless_clear(&mut self) -> Option<Contact> {
        self.recall.rest = core::mem::replace(&mut self.body.cache.rest, Key::NONE);
        if is_zero(self.body.velocity) {
            self.recall.clear = self.situation();
            if self.recall.clear.matches(self.recall.rest) {
                return None;
            }
        }
        if self.begins_in_patch() {
            return None;
        }
        let stuck = self.recover();
        if stuck.is_some() {
            self.recall.clear = Key::NONE;
        }
        stuck
    }

    /// Walks no distance, unless that is known to do nothing.
    #[inline(never)]
    pub(in crate::motor) fn stand(&mut self) {
        // The moves have had their turn since the step began, and may have changed the body.
        let now = self.situation();
        if !now.matches(self.recall.rest) {
            self.walk(Vec3::ZERO);
            let is_unchanged = now.matches(self.recall.clear) && now.matches(self.situation());
            if !(is_unchanged && self.warnings.get().is_empty()) {
                return;
            }
        }
        self.body.cache.rest = now;
    }

    /// A hash of all that those two queries, and what is made of their answers, depend on. There is none unless the body
    /// stands by itself where nothing moves.
    #[inline(never)]
    fn situation(&self) -> Key {
        let body = &*self.body;
        let (Some((stamp, _)), Some(Ground { normal, surface, rise })) = (self.recall.still, body.ground)
        else {
            return Key::NONE;
        };
        if self.fences.is_some() || body.platform.is_some() || !body.crushers.is_empty() {
            return Key::NONE;
        }
        let Place { position, remainder } = body.place;
        let Material { grip, speed_scale, velocity: belt, id } = body.material;
        // The other settings follow from these.
        let Shape { radius, skin, step_height, snap, slope_cos, slope_tan, .. } = *self.shape;
        let layers = body.collision_layers();
        Key(stamp)
            .with(position, body.height.to_bits())
            .with(remainder, layers.filters)
            .with(body.up, layers.memberships)
            .with(body.lock, self.dropped.bits())
            .with(body.velocity, surface.tags.bits())
            .with(body.carried, grip.to_bits())
            .with(belt, speed_scale.to_bits())
            .with(normal, rise.to_bits())
            .with(Vec3::new(radius, skin, step_height), id)
            .with(Vec3::new(snap, slope_cos, slope_tan), 0)
            .with_halves(surface.collider.0, 0)
    }
}
