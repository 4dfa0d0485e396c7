//! Motion in any direction, as a swimmer or a climber has, and what every kind of sweep shares.

use glam::Vec3;

use super::Motor;
use super::frame::MovingPlanes;
use super::planes::Planes;
use super::probe::Blocked;
use crate::math::{max, unit};
use crate::world::ColliderId;

impl Motor<'_> {
    /// Free motion. It ends on the ground only if it presses on it.
    #[inline(never)]
    pub(super) fn float(&mut self, wish: Vec3, holding: Option<ColliderId>) {
        let start = self.body.place;
        let velocity = self.body.velocity;
        self.body.ground = None;
        self.body.fallen = 0.0;
        let mut floor = false;
        let mut moving = MovingPlanes::default();
        let planes = self.slide(wish, |motor, hit| {
            let theirs = motor.note_touch(hit, velocity);
            moving.note(hit.normal, theirs, motor.body.carried);
            floor |= motor.is_walkable(hit.normal);
        });
        self.outcome.travel += start.to(self.body.place.position) + self.body.place.remainder;
        // A climber's frame is its hold's, whatever else it bumps into.
        if holding.is_none() {
            self.body.match_planes(&moving.still_touched(&planes));
        }
        self.body.velocity = planes.clip(self.body.velocity);
        self.body.shove = planes.clip(self.body.shove);
        if floor && self.find_ground(self.shape.skin) {
            return;
        }
        match holding {
            Some(collider) => self.hold_on_to(collider),
            None => self.body.platform = None,
        }
    }

    /// Covers the first leg of a motion that has two.
    #[inline(never)]
    pub(super) fn slide_first(&mut self, offset: Vec3) {
        let start = self.body.place;
        self.slide(self.body.in_plane(offset), |_, _| {});
        self.outcome.travel += start.to(self.body.place.position) + self.body.place.remainder;
    }

    /// The way that free motion along `wish` would go. The body stays where it is.
    pub(crate) fn preview(&mut self, wish: Vec3) -> Vec3 {
        let before = *self.body;
        self.slide(before.in_plane(wish), |_, _| {});
        let way = before.place.to(self.body.place.position) + self.body.place.remainder;
        *self.body = before;
        way
    }

    /// Sweeps along `wish`, sliding on each surface as it really lies. Returns the planes still touched.
    pub(super) fn slide(&mut self, wish: Vec3, mut touched: impl FnMut(&mut Self, &Blocked)) -> Planes {
        let (mut planes, mut left) = (Planes::default(), 1.0);
        for _ in 0..5 {
            let way = planes.clip(wish) * left;
            let Some(direction) = unit(way) else { break };
            let length = way.length();
            let Some(hit) = self.cast(self.body.place, direction, length) else {
                self.shift(way);
                break;
            };
            let distance = max(hit.distance, 0.0);
            self.shift(direction * distance);
            left *= 1.0 - distance / length;
            touched(self, &hit.after(direction * distance));
            self.meet(&mut planes, hit.normal, direction, distance);
        }
        planes
    }

    /// Adds a plane that was met after moving `distance` along `direction`, and forgets those left behind.
    pub(super) fn meet(&self, planes: &mut Planes, normal: Vec3, direction: Vec3, distance: f32) {
        if distance > self.shape.margin {
            planes.clear();
        }
        // Being stopped by a plane that the motion already follows means that its normal is a little off.
        // Leaning it against the motion gets clear.
        let grazing = direction.dot(normal) > -1e-3;
        planes.add(if grazing { (normal - direction * 0.01).normalize() } else { normal });
    }

    /// Reports a touch by a body whose own velocity is `velocity`, and gives the velocity of what it touched.
    pub(super) fn note_touch(&mut self, hit: &Blocked, velocity: Vec3) -> Vec3 {
        let point = self.body.place.moved(hit.point).position;
        let theirs = self.velocity_of(hit.surface.collider, point);
        let closing = velocity + self.body.carried - theirs;
        self.outcome.touch(super::Touch {
            point,
            normal: hit.normal,
            speed: max(-closing.dot(hit.normal), 0.0),
            surface: hit.surface,
            surface_velocity: theirs,
        });
        theirs
    }
}
