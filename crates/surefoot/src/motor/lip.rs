//! Grazing an edge in a jump, with the feet or with the head.
//!
//! The capsule's ends are round. Left to slide, a foot would stop dead at a lip that the jump clears, and a head would
//! turn the whole rise into sideways speed.

use glam::Vec3;

use super::Motor;
use super::probe::Blocked;
use crate::math::{flatten, level_unit, max, min, sqrt, unit};

/// A normal that points down by more than this, which is 45°, is a ceiling's. With less, the head slips past.
const CEILING_SINE: f32 = 0.707;
/// A normal within this of level is a wall's.
pub(super) const WALL_SINE: f32 = 0.02;

/// What an overhead surface does to a rise that it would turn into sideways speed.
pub(super) enum Overhead {
    /// It ends the rise, as a flat ceiling does.
    Stops,
    /// It moves the body aside. To the velocity it is an upright wall with this normal.
    Nudges(Vec3),
}

impl Motor<'_> {
    /// How to treat the plane with `normal`, if sliding along it would fling a body that has `velocity`.
    pub(super) fn overhead(&self, normal: Vec3, velocity: Vec3) -> Option<Overhead> {
        let up = self.body.up;
        if normal.dot(up) > -WALL_SINE || velocity.dot(up) <= 0.0 {
            return None;
        }
        let away = level_unit(normal, up)?;
        let deflected = velocity - normal * min(velocity.dot(normal), 0.0);
        if deflected.dot(away) <= max(velocity.dot(away), 0.0) {
            return None;
        }
        Some(if normal.dot(up) < -CEILING_SINE { Overhead::Stops } else { Overhead::Nudges(away) })
    }

    /// Lifts a rising body just enough for the level part of `way` to pass the lip `hit`, if the flight was going to
    /// get that high anyway. `pull` is gravity, in m/s². Gives the metres that it rose.
    #[inline(never)]
    pub(super) fn rise_past_lip(&mut self, hit: &Blocked, way: Vec3, pull: f32) -> Option<f32> {
        let (up, radius, place) = (self.body.up, self.shape.radius, self.body.place);
        let away = level_unit(hit.normal, up)?;
        let rising = max(self.body.velocity.dot(up), 0.0);
        let to_apex = if pull > 0.0 { way.dot(up) + rising * rising / (2.0 * pull) } else { f32::MAX };
        // Only the round bottom grazes. A bevel may go on a little above the point that it touches.
        let most = self.headroom(min(to_apex, hit.point.dot(up) + 0.5 * radius));
        let raised = place.moved(up * most);
        let (top, _) = self.foothold(raised, -away * radius, most)?;
        if top.point.dot(up) > 0.0 || !self.is_firm(&top) {
            return None;
        }

        let level = flatten(way, up);
        let direction = unit(level)?;
        // A long stride passes the whole lip, and must clear its top. A short one ends part-way round it.
        let needed = if -level.dot(away) >= flatten(hit.point, up).length() {
            most + top.point.dot(up)
        } else {
            if self.cast(raised, direction, level.length()).is_some() {
                return None;
            }
            most - self.cast(raised.moved(level), -up, most)?.distance
        };
        let lift = min(needed + self.shape.margin, most);
        if lift <= 0.0 {
            return None;
        }
        self.travel(up * lift);
        // Height that comes early is paid for in speed, so the jump peaks where it would have.
        let early = max(lift - way.dot(up), 0.0);
        self.body.velocity += up * (sqrt(rising * rising - 2.0 * max(pull, 0.0) * early) - rising);
        self.outcome.step_rise += early;
        Some(lift)
    }
}
