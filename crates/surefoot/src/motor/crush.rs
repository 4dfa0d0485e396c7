//! A body that has no room. The level wins over a mover, so the mover passes through the body, and the report says so.

use glam::Vec3;

use super::probe::Blocked;
use super::{Motor, Place, Warnings};
use crate::world::{ColliderId, ColliderSet, Contact, Overlap, Sweep};

impl Motor<'_> {
    /// Ignores `collider` until it no longer overlaps the body. Otherwise its far side would soon be the nearer way out,
    /// and the body would pop through it.
    pub(super) fn let_pass(&mut self, collider: ColliderId) {
        self.body.crushers.insert(collider);
    }

    /// A crusher's floors still hold the body's sole. A ship is one collider, and its deck must not give way because its
    /// cabin wall has.
    #[inline(never)]
    pub(super) fn cast_crushers(&self, from: Place, direction: Vec3, distance: f32) -> Option<Blocked> {
        let sweep = Sweep::new(self.capsule(from), direction, distance + self.shape.lookahead);
        let floors = self.body.crushers.as_slice().iter().filter_map(|&collider| {
            let filter = self.body.solids().only_on(collider);
            // A world that lists no movers may not heed the filter.
            let hit = self
                .sweep_sole(sweep.filtered(filter), from)
                .filter(|hit| hit.surface.collider == collider)?;
            self.backed_off(&hit, from, direction, distance)
        });
        floors.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Reports a crush that is under way, and lets those that have passed be solid again.
    #[cold]
    pub(super) fn follow_crushers(&mut self) {
        let Some(&latest) = self.body.crushers.as_slice().last() else { return };
        self.report_crush(latest);
        let crushers = core::mem::replace(&mut self.body.crushers, ColliderSet::EMPTY);
        for &collider in crushers.as_slice() {
            let filter = self.body.solids().only_on(collider);
            let query = Overlap::new(self.capsule(self.body.place), -self.shape.margin).filtered(filter);
            let mut overlaps = false;
            // A world that lists no movers may not heed the filter.
            self.world.contacts(&query, &mut |contact| overlaps |= contact.surface.collider == collider);
            if overlaps {
                self.body.crushers.insert(collider);
            }
        }
    }

    /// Deals with an overlap that is deeper than the skin and has no way out.
    pub(super) fn crush(&mut self, overlap: &Contact) {
        let collider = overlap.surface.collider;
        self.report_crush(collider);
        let Some(movement) = self.movement_of(collider) else { return };
        // One that is at rest is as good as the level, unless the game moves it by its pose alone and so pushed it here.
        let is_alone =
            self.touching(self.body.place, -self.shape.skin).iter().all(|it| it.surface.collider == collider);
        if !movement.is_at_rest() || is_alone {
            self.let_pass(collider);
        }
    }

    fn report_crush(&mut self, collider: ColliderId) {
        self.warn(Warnings::CRUSHED);
        if !self.body.is_crushed {
            self.outcome.crusher.get_or_insert(collider);
        }
    }
}
