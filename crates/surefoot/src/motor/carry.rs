//! Riding what moves, and free motion.

use glam::Vec3;

use super::Motor;
use super::body::Platform;
use super::planes::Planes;
use super::probe::Blocked;
use crate::intent::SPEED_LIMIT;
use crate::math::{level_unit, max, tame, unit};
use crate::world::{ColliderId, Movement};

impl Motor<'_> {
    /// Moves the body as its platform has moved since the last tick. It is a sweep, so a wall still stops it.
    pub(super) fn carry(&mut self) {
        let Some(Platform { collider, pose: before }) = self.body.platform else { return };
        let Some(now) = self.ride(Some(collider)).map(|movement| movement.pose).filter(|now| *now != before)
        else {
            return;
        };
        let mut displacement = now.position - before.position;
        if now.rotation != before.rotation {
            let turn = now.rotation * before.rotation.inverse();
            displacement += turn.displace(-self.body.place.to(before.position));
            self.body.facing = level_unit(turn * self.body.facing, self.body.up).unwrap_or(self.body.facing);
        }
        let (filter, ground) = (self.filter, self.body.ground);
        self.filter = filter.ignoring(collider);
        self.slide(self.body.in_plane(displacement), |_, _| {});
        // The ground came along, so its plane is where it was.
        (self.filter, self.body.ground) = (filter, ground);
        self.ride(Some(collider));
        self.ridden = self.body.carried;
    }

    /// Lets `collider` carry the body from now on, if it can move.
    pub(super) fn ride(&mut self, collider: Option<ColliderId>) -> Option<Movement> {
        let movement = collider.and_then(|collider| self.world.movement(collider)).filter(|movement| {
            let parts = [movement.pose.position, movement.velocity, movement.spin];
            let sound = parts.iter().all(|part| part.length_squared() < 1e20);
            if !sound {
                self.warn(super::Warnings::BAD_ANSWER);
            }
            sound
        });
        let body = &mut *self.body;
        body.platform =
            collider.zip(movement).map(|(collider, Movement { pose, .. })| Platform { collider, pose });
        let velocity =
            movement.and_then(|movement| tame(movement.velocity_at(body.place.position), SPEED_LIMIT));
        body.carried = velocity.map_or(Vec3::ZERO, |velocity| body.in_plane(velocity));
        movement
    }

    /// Free motion. It ends on the ground only if it presses on it.
    pub(super) fn float(&mut self, wish: Vec3, holding: Option<ColliderId>) {
        let (start, velocity) = (self.body.place, self.body.velocity);
        self.body.ground = None;
        self.body.fallen = 0.0;
        let mut floor = false;
        let planes = self.slide(wish, |motor, hit| {
            motor.note_touch(hit, velocity);
            floor |= motor.is_walkable(hit.normal);
        });
        self.outcome.travel += start.to(self.body.place.position) + self.body.place.remainder;
        self.body.velocity = planes.clip(velocity);
        self.body.shove = planes.clip(self.body.shove);
        if !(floor && self.find_ground(self.shape.skin)) {
            self.ride(holding);
        }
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

    pub(super) fn note_touch(&mut self, hit: &Blocked, velocity: Vec3) {
        self.outcome.touch(super::Touch {
            point: self.body.place.moved(hit.point).position,
            normal: hit.normal,
            speed: max(-velocity.dot(hit.normal), 0.0),
            surface: hit.surface,
        });
    }
}
