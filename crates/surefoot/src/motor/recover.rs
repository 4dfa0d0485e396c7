//! Getting out of overlaps. The push never becomes velocity.

use glam::Vec3;

use super::Motor;
use super::planes::Planes;
use crate::math::{level_unit, max, min, unit};
use crate::world::Contact;

/// Two surfaces that meet at less than this sine, which is 14°, are a narrow wedge.
const WEDGE_SINE: f32 = 0.25;

impl Motor<'_> {
    /// Leaves the deepest overlap first, one at a time, by at most a radius in all. Gives an overlap that is deeper than
    /// the skin and has no way out.
    #[inline(never)]
    pub(super) fn recover(&mut self) -> Option<Contact> {
        let first = self.deepest_overlap()?;
        self.push_out(first)
    }

    /// Overlaps of up to this many metres are rounding.
    pub(super) fn slop(&self) -> f32 {
        0.25 * self.shape.margin
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn deepest_overlap(&self) -> Option<Contact> {
        self.deepest_contact(-self.slop()).filter(|contact| contact.gap < -self.slop())
    }

    #[inline(never)]
    fn push_out(&mut self, mut deepest: Contact) -> Option<Contact> {
        let slop = self.slop();
        let mut allowance = self.shape.radius;
        for round in 0..=4 {
            let push = if round < 4 { self.way_out(&deepest, allowance) } else { Vec3::ZERO };
            if push.length_squared() < 0.01 * slop * slop {
                return (-deepest.gap > self.shape.skin).then_some(deepest);
            }
            allowance -= push.length() + 1e-6;
            self.shift(push);
            self.body.is_reshaped |= push.length() > self.shape.margin;
            deepest = self.deepest_overlap().filter(|_| allowance > 0.0)?;
        }
        None
    }

    /// Whether a slight `overlap` is with something that a walking body may not step onto.
    fn is_over_step(&self, overlap: &Contact) -> bool {
        let (point, limit) = (self.body.place.to(overlap.point), self.shape.step_height + self.shape.margin);
        let slight = overlap.gap > -2.0 * self.shape.margin;
        slight && self.body.ground.is_some_and(|ground| ground.height_of(point, self.body.up) > limit)
    }

    /// The push that clears `overlap` without entering any surface that is still outside the skin.
    /// So a body that a mover squeezes against a wall stays on this side of the wall.
    #[inline(never)]
    fn way_out(&self, overlap: &Contact, allowance: f32) -> Vec3 {
        let (up, normal) = (self.body.up, overlap.normal);
        // Straight up out of the ground, so as not to creep downhill, and level out of a steep slope, so as
        // not to climb it.
        let wish = match normal.dot(up) {
            rise if rise >= max(self.shape.slope_cos, 0.5) && !self.is_over_step(overlap) => up,
            rise if rise > 0.0 => level_unit(normal, up).unwrap_or(normal),
            _ => normal,
        };
        let wish = self.body.in_plane(wish);
        let others = self.touching(self.body.place, min(-4.0 * overlap.gap, allowance));
        let firm = || others.iter().filter(|other| other.gap > -self.shape.skin && other.normal != normal);

        let mut planes = Planes::default();
        for other in firm().filter(|other| other.gap < 0.25 * self.shape.margin) {
            planes.add(self.in_plane_normal(other.normal));
        }
        let escape = |wish: Vec3| unit(planes.clip(wish)).filter(|way| way.dot(normal) > 0.05);
        let Some(direction) = escape(wish).or_else(|| escape(self.body.in_plane(normal))) else {
            return Vec3::ZERO;
        };
        // In a narrow wedge, the thin sweep lets the body in by up to its margin. The way out of that is many times as
        // long, and the next stride would lead back in, so the body would shake.
        if direction.dot(normal) < WEDGE_SINE && overlap.gap > -2.0 * self.shape.margin {
            return Vec3::ZERO;
        }

        let mut distance = min(-overlap.gap / max(direction.dot(normal), WEDGE_SINE), allowance);
        for other in firm() {
            let approach = -direction.dot(other.normal);
            if approach > 1e-4 {
                distance = min(distance, max(other.gap, 0.0) / approach);
            }
        }
        direction * distance
    }
}
