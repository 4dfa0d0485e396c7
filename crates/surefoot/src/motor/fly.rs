//! Moving through the air, and landing.

use glam::Vec3;

use super::frame::MovingPlanes;
use super::lip::{Overhead, WALL_SINE};
use super::planes::Planes;
use super::probe::Blocked;
use super::{Ground, Landing, Motor};
use crate::math::{flatten, level_unit, max, min, sqrt, unit};

/// How a flight's sweeps ended.
#[derive(Default)]
struct Flight {
    /// The planes that take velocity.
    planes: Planes,
    /// Every surface that it hit, with its velocity.
    moving: MovingPlanes,
    /// The ground that it came down on, and the share of the wish still unspent.
    landed: Option<(Ground, f32)>,
}

impl Motor<'_> {
    /// Flies `wish`. The body's velocity has changed from `before` over the tick.
    #[inline(never)]
    pub(super) fn fly(&mut self, wish: Vec3, before: Vec3, seconds: f32) {
        let up = self.body.up;
        let mut flight = Flight::default();
        self.sweep_air(&mut flight, wish, before, seconds);
        if flight.landed.is_none() && flight.planes.normals().is_empty() {
            return;
        }
        let landed = flight.landed.or_else(|| {
            let pinched = flight.planes.normals().len() > 1 && wish.dot(up) < 0.0;
            pinched.then(|| self.wedge(self.body.place)).flatten().map(|ground| (ground, 0.0))
        });
        // Under steady gravity, the square of the speed changes evenly with the distance.
        let (start, end) = (max(-before.dot(up), 0.0), max(-self.body.velocity.dot(up), 0.0));
        let falling = |left: f32| sqrt(end * end + (start * start - end * end) * left);
        // The frame's fall counts toward an impact too. Below, the frame changes.
        let frame_falling = -self.body.carried.dot(up);
        self.hit_planes(&flight);
        let Some((ground, left)) = landed else { return };

        self.land_on(ground);
        let impact_speed = max(falling(left) + frame_falling + self.body.carried.dot(up), 0.0);
        self.outcome.landing =
            Some(Landing { impact_speed, fall_height: self.body.fallen, surface: ground.surface });
        if left > 0.0 {
            self.walk(flatten(self.slide_in_air(&flight.planes, wish), up) * left);
        }
    }

    /// Spends the rest of a walk that has run out of ground.
    #[cold]
    pub(super) fn glide_on(&mut self, wish: Vec3) {
        let mut flight = Flight::default();
        self.sweep_air(&mut flight, wish, self.body.velocity, 0.0);
        self.hit_planes(&flight);
        if let Some((ground, _)) = flight.landed {
            self.land_on(ground);
        }
    }

    /// Takes away the velocity that goes into what the flight hit, as each of those sees it.
    #[inline]
    fn hit_planes(&mut self, flight: &Flight) {
        if !flight.planes.normals().is_empty() {
            self.body.match_planes(&flight.moving.clone().still_touched(&flight.planes));
            let felt = flight.planes.map(|normal| match self.overhead(normal, self.body.velocity) {
                Some(Overhead::Nudges(away)) => Some(away),
                _ => Some(normal),
            });
            self.clip_flight(&felt);
        }
    }

    /// Stands on `ground`, with the level velocity that the body had in the world.
    fn land_on(&mut self, ground: Ground) {
        let flight_frame = self.body.carried;
        self.stand_on(ground);
        let ground_frame = core::mem::replace(&mut self.body.carried, flight_frame);
        self.body.change_frame(ground_frame);
        self.body.velocity = flatten(self.body.velocity, self.body.up);
        self.body.shove = flatten(self.body.shove, self.body.up);
    }

    fn sweep_air(&mut self, flight: &mut Flight, mut wish: Vec3, before: Vec3, seconds: f32) {
        let up = self.body.up;
        let velocity = self.body.velocity + self.body.shove;
        let Flight { planes, moving, landed } = flight;
        let mut lips = Planes::default();
        let mut left = 1.0;
        let mut may_rise = seconds > 0.0;
        for _ in 0..6 {
            let way = self.slide_in_air(planes, wish) * left;
            let Some(direction) = unit(way) else { break };
            let length = way.length();
            if self.travels_in_patch(way, direction) {
                break;
            }
            let Some(hit) = self.cast_inlined(direction, length) else {
                self.travel(way);
                break;
            };
            let distance = max(hit.distance, 0.0);
            self.travel(direction * distance);
            left *= 1.0 - distance / length;
            let hit = hit.after(direction * distance);
            let landing = self.landing_on(&hit);
            let is_underfoot = hit.normal.dot(up) > WALL_SINE;
            if may_rise && landing.is_none() && is_underfoot && wish.dot(up) > 0.0 && left > 0.0 {
                may_rise = false;
                let pull = (before - self.body.velocity).dot(up) / seconds;
                if let Some(lift) = self.rise_past_lip(&hit, way * (1.0 - distance / length), pull) {
                    wish -= up * min(lift / left, wish.dot(up));
                    continue;
                }
            }
            let theirs = self.note_touch(&hit, velocity);
            moving.note(hit.normal, theirs, self.body.carried);
            if let Some(ground) = landing {
                *landed = Some((ground, left));
                break;
            }
            if wish.dot(up) > 0.0 && self.is_walkable(hit.face) {
                // A rising body may yet clear this lip, so it is held back but keeps its velocity.
                lips.add(hit.normal);
            } else if let Some(away) = level_unit(hit.normal, up).filter(|_| is_underfoot) {
                // Steering into a steep slope must not brake the slide down it.
                let braked = max(before.dot(away), 0.0) - self.body.velocity.dot(away);
                if before.dot(away) > 0.0 && braked > 0.0 {
                    self.body.velocity += away * braked;
                    wish += away * (0.5 * braked * seconds);
                }
            }
            self.meet(planes, hit.normal, direction, distance);
            if let Some(Overhead::Stops) = self.overhead(hit.normal, velocity + self.body.carried - theirs) {
                planes.add(-up);
                moving.note(-up, theirs, self.body.carried);
            }
        }
        if !lips.normals().is_empty() {
            *planes = planes.map(|normal| (!lips.has(normal)).then_some(normal));
        }
    }

    /// An edge catches only feet that have been as high as it is, so a jump mounts no more than its height.
    fn landing_on(&self, hit: &Blocked) -> Option<Ground> {
        let cleared = |ground: &Ground| {
            let ridge = !self.is_walkable(hit.face);
            let hang = if ridge { hit.point.dot(self.body.up) } else { ground.rise };
            hang <= self.body.fallen + 0.5 * self.shape.skin
        };
        self.ground_of(hit).filter(|ground| self.is_firm(hit) && cleared(ground))
    }

    /// A steep slope first stops level motion as an upright wall would, so that it launches nothing.
    /// What is left, such as a fall, then slides along it as it really lies.
    #[inline]
    fn slide_in_air(&self, planes: &Planes, wish: Vec3) -> Vec3 {
        if planes.normals().is_empty() {
            return wish;
        }
        let up = self.body.up;
        let upright = planes.map(|normal| level_unit(normal, up).filter(|_| normal.dot(up) > -WALL_SINE));
        planes.clip(flatten(upright.clip(flatten(wish, up)), up) + up * wish.dot(up))
    }

    pub(super) fn clip_flight(&mut self, planes: &Planes) {
        if planes.normals().is_empty() {
            return;
        }
        self.body.velocity = self.slide_in_air(planes, self.body.velocity);
        self.body.shove = flatten(self.slide_in_air(planes, self.body.shove), self.body.up);
    }
}
