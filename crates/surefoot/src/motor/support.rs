//! Deciding what holds a body up: faces, edges, steps and wedges.

use glam::Vec3;

use super::planes::Planes;
use super::probe::Blocked;
use super::{Ground, Motor, Place};
use crate::math::{flatten, level_unit, max, min, unit};

impl Motor<'_> {
    /// The ground that `hit` would be, if its face or its contact is level enough.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn ground_of(&self, hit: &Blocked) -> Option<Ground> {
        let normal = if self.is_walkable(hit.face) {
            hit.face
        } else {
            Some(hit.normal).filter(|normal| self.is_walkable(*normal))?
        };
        Some(Ground { normal, surface: hit.surface, rise: hit.point.dot(normal) / normal.dot(self.body.up) })
    }

    /// Whether `hit` is far enough under the round bottom to hold the body by itself.
    pub(crate) fn is_firm(&self, hit: &Blocked) -> bool {
        hit.normal.dot(self.body.up) >= if hit.is_edge() { self.shape.edge_cos } else { self.shape.slope_cos }
    }

    /// Puts a body that is not rising on firm ground within `reach` below it, if there is any.
    pub(crate) fn find_ground(&mut self, reach: f32) -> bool {
        let up = self.body.up;
        let Some(hit) = self.cast(self.body.place, -up, reach) else { return false };
        let rising = self.body.velocity.dot(up) > 1e-3 && self.body.velocity.dot(hit.normal) > 1e-3;
        let drop = -up * self.drop_to(&hit);
        let Some(ground) = self.ground_of(&hit.after(drop)).filter(|_| self.is_firm(&hit) && !rising) else {
            return false;
        };
        self.shift(drop);
        self.body.velocity = flatten(self.body.velocity, up);
        self.body.shove = flatten(self.body.shove, up);
        self.stand_on(ground);
        true
    }

    /// How far to sink to rest on `hit`. Rounding noise is dropped, so a standing body keeps its bits.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn drop_to(&self, hit: &Blocked) -> f32 {
        let noise = hit.distance.abs() < self.shape.resting_gap();
        if noise || (hit.distance < 0.0 && !self.is_firm(hit)) {
            return 0.0;
        }
        // Rising out of a lift a little in each tick would work the body through a ceiling.
        if hit.distance < 0.0 && self.body.platform.is_some() {
            -self.headroom(-hit.distance)
        } else {
            hit.distance
        }
    }

    /// Keeps a walking body on the ground after a level `stride`, or lets it fall.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn snap(&mut self, stride: Vec3) {
        if self.is_in_patch() {
            return self.stay_on_ground();
        }
        let Some(old) = self.body.ground else { return };
        let (up, length) = (self.body.up, stride.length());
        let reach = self.shape.snap_reach(length) + max(-old.rise, 0.0);
        let Some(hit) = self.cast_inlined(-up, reach) else { return self.body.take_off() };

        if hit.is_edge() || !self.is_walkable(hit.normal) {
            return self.snap_to_edge_or_steep(hit, stride);
        }
        let is_resting = hit.distance.abs() < self.shape.resting_gap();
        if is_resting && hit.face == old.normal && hit.surface == old.surface && !self.body.is_locked() {
            self.stay_on_ground();
            return self.look_for_patch(&old);
        }
        let drop = self.drop_to(&hit);
        let old = Ground { rise: old.rise + drop, ..old };
        let hit = hit.after(-up * drop);
        let Some(new) = self.ground_of(&hit) else { return self.body.take_off() };
        let step = self.step_down(&old, &new, stride);
        if step <= self.shape.snap { self.sink_onto(new, &hit, drop, step) } else { self.body.take_off() }
    }

    /// The body still rests on the face that it stood on. It is taken to touch that exactly, whatever a sweep's rounding says.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn stay_on_ground(&mut self) {
        let Some(old) = self.body.ground else { return };
        // The round bottom touches a slope uphill of the feet, so the plane passes under them.
        let rise = self.shape.radius * (1.0 - 1.0 / max(old.normal.dot(self.body.up), 1e-3));
        // The face may be another, parallel one, a step below the last.
        let step = old.rise - rise;
        if step > self.shape.snap {
            return self.body.take_off();
        }
        if step > self.shape.skin {
            self.outcome.step_height -= step;
        }
        self.stand_on(Ground { rise, ..old });
    }

    #[inline(never)]
    fn snap_to_edge_or_steep(&mut self, hit: Blocked, stride: Vec3) {
        let Some(old) = self.body.ground else { return };
        // The round bottom can graze a low edge that is still too high for a step.
        let too_high = hit.is_edge() && !self.is_step(&old, &hit);
        let drop = if too_high { max(self.drop_to(&hit), 0.0) } else { self.drop_to(&hit) };
        let old = Ground { rise: old.rise + drop, ..old };
        let hit = hit.after(-self.body.up * drop);
        let under = self.ground_of(&hit).filter(|_| !too_high);
        // Down a flight of stairs at speed, one stride may pass more than one tread.
        let stairs = hit.is_edge() && drop <= self.shape.snap + min(self.shape.snap, 0.5 * stride.length());
        let under_foot = under.filter(|new| stairs || self.step_down(&old, new, stride) <= self.shape.snap);
        let found = match under {
            Some(_) if self.is_firm(&hit) => under_foot,
            _ => self.steep_support(&old, &hit, under_foot, drop, stride),
        };
        let Some(new) = found else { return self.body.take_off() };
        self.sink_onto(new, &hit, drop, self.step_down(&old, &new, stride));
    }

    /// Sinks by `drop` onto `hit`, and stands on `new`, which is `step` below the old ground.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn sink_onto(&mut self, new: Ground, hit: &Blocked, drop: f32, step: f32) {
        let stepped = step > self.shape.skin;
        if stepped {
            self.outcome.step_height -= step;
        }
        if drop != 0.0 {
            self.travel(-self.body.up * drop);
            if stepped || hit.normal.dot(new.normal) < 0.9999 {
                self.outcome.step_rise -= drop;
            }
        }
        self.stand_on(new);
    }

    /// The drop from one plane to another, where they come closest along the stride that led here.
    /// A crest has none, however sharp it is.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn step_down(&self, old: &Ground, new: &Ground, stride: Vec3) -> f32 {
        let (here, up) = (old.rise - new.rise, self.body.up);
        if old.normal == new.normal {
            return here;
        }
        // The body may have been rolling over the crest since before this stride.
        let back = stride + unit(stride).unwrap_or_default() * self.shape.radius;
        min(here, here - old.climb(back, up) + new.climb(back, up))
    }

    /// A contact high on the round bottom holds the body only as part of a step, or of a wedge. So a body
    /// rolls smoothly over stairs, but does not hang below the edge of a cliff.
    fn steep_support(
        &self,
        old: &Ground,
        hit: &Blocked,
        edge: Option<Ground>,
        drop: f32,
        stride: Vec3,
    ) -> Option<Ground> {
        let up = self.body.up;
        let place = self.body.place.moved(-up * drop);

        if edge.is_some() && stride.dot(hit.normal) < 0.0 {
            return edge;
        }
        let beside = flatten(hit.point, up);
        let floor = level_unit(hit.normal, up).and_then(|away| {
            let clear = away * (max(self.shape.radius - beside.length(), 0.0) + self.shape.margin);
            let depth = self.shape.snap_reach(self.shape.radius) - old.rise;
            let floor = self.foothold(place, clear, max(depth, 0.0))?.1;
            (self.step_down(edge.as_ref().unwrap_or(old), &floor, -beside) <= self.shape.snap)
                .then_some(floor)
        });
        match floor {
            Some(floor) if edge.is_some() || self.ground_of(hit).is_none() || !self.is_step(old, hit) => {
                edge.or(Some(floor))
            }
            _ if drop <= self.shape.snap + max(drop - old.rise, 0.0) => self.wedge(place),
            _ => None,
        }
    }

    /// Where the body at `from` would come down after moving `aside`, if that is on something level enough.
    /// The result is measured from `from`.
    pub(super) fn foothold(&self, from: Place, aside: Vec3, depth: f32) -> Option<(Blocked, Ground)> {
        let direction = unit(aside)?;
        let aside = self
            .cast(from, direction, aside.length())
            .map_or(aside, |hit| direction * max(hit.distance, 0.0));
        let hit = self.cast(from.moved(aside), -self.body.up, depth)?.after(-aside);
        Some((hit, self.ground_of(&hit)?))
    }

    /// The support of steep faces that hold the body at `place` between them, as in a V.
    pub(super) fn wedge(&self, place: Place) -> Option<Ground> {
        let up = self.body.up;
        let contacts = self.touching(place, 0.5 * self.shape.skin);
        let mut planes = Planes::default();
        for contact in &contacts {
            planes.add(self.in_plane_normal(contact.normal));
        }
        let slide = planes.clip(-up);
        let normal = if slide.length_squared() < 1e-6 {
            up
        } else {
            // The crease of an inside corner may be gentle too, but only faces that oppose each other grip.
            let sides = planes.map(|normal| level_unit(normal, up).filter(|_| slide.dot(normal) < 1e-3));
            let opposed = sides.normals().iter().any(|a| sides.normals().iter().any(|b| a.dot(*b) < -0.5));
            unit(up + slide).filter(|normal| opposed && self.is_walkable(*normal))?
        };
        let holding = contacts.iter().find(|contact| contact.normal.dot(up) > 0.0)?;
        Some(Ground { normal, surface: holding.surface, rise: 0.0 })
    }
}
