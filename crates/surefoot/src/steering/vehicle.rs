//! The limits under which a velocity changes.

use glam::Vec3;

use crate::input::Tick;
use crate::math::{Glide, clamp, flatten, max, min, perpendicular, sqrt, tame, unit, vector};

/// Something that steers: a walker, a car or a flyer. A limit is off when it is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// The top speed, in m/s.
    pub max_speed: f32,
    /// Kilograms.
    pub mass: f32,
    /// The most force, in newtons.
    pub max_force: f32,
    /// The share of the velocity's error that is closed each second. Low values feel heavy.
    pub response: f32,
    /// The fastest turn of the velocity, in radians a second.
    pub turn_rate: f32,
    /// The unit up vector of a vehicle that keeps to the ground, or `None` for one that moves in 3D.
    pub up: Option<Vec3>,
}

/// Stands in for a limit that is off.
const AMPLE: f32 = 1e6;

impl Vehicle {
    /// Moves in 3D, with no limit but `max_speed`.
    pub const fn new(max_speed: f32) -> Self {
        let off = f32::INFINITY;
        Self { max_speed, mass: 1.0, max_force: off, response: off, turn_rate: off, up: None }
    }

    /// The same with a mass in kilograms and a most force in newtons.
    #[must_use]
    pub const fn powered(mut self, mass: f32, max_force: f32) -> Self {
        (self.mass, self.max_force) = (mass, max_force);
        self
    }

    /// The same with this response.
    #[must_use]
    pub const fn responding(mut self, response: f32) -> Self {
        self.response = response;
        self
    }

    /// The same with this turn rate, in radians a second.
    #[must_use]
    pub const fn turning(mut self, turn_rate: f32) -> Self {
        self.turn_rate = turn_rate;
        self
    }

    /// The same on the ground: it ignores height along `up`.
    #[must_use]
    pub fn walking(mut self, up: impl Into<[f32; 3]>) -> Self {
        self.up = unit(vector(up));
        self
    }

    /// The part of `vector` that the vehicle can move along. It is zero if that is not finite.
    pub(super) fn free_part(&self, vector: Vec3) -> Vec3 {
        tame(self.up.map_or(vector, |up| flatten(vector, up)), 1e9).unwrap_or_default()
    }

    pub(crate) fn top_speed(&self) -> f32 {
        clamp(self.max_speed, 0.0, AMPLE)
    }

    fn acceleration(&self) -> f32 {
        clamp(self.max_force / self.mass, 1e-6, AMPLE)
    }

    /// The speed from which the vehicle can slow to `end` within `distance`.
    pub(crate) fn approach_speed(&self, end: f32, distance: f32, tick: Tick) -> f32 {
        // A speed that is held for a tick, or reached with a lag, must be lower by what that costs.
        let lag = 1.0 / clamp(self.response, 1e-3, AMPLE);
        let (braking, delay) = (self.acceleration(), tick.seconds() + lag);
        let squared = end * end + 2.0 * braking * max(distance, 0.0);
        let by_force = squared / (braking * delay + sqrt(braking * delay * braking * delay + squared) + 1e-9);
        // At a quarter of the response, the approach is critically damped.
        let by_lag = end + max(distance, 0.0) / max(4.0 * lag + tick.seconds(), 1e-6);
        clamp(min(by_force, by_lag), min(end, self.top_speed()), self.top_speed())
    }

    /// The speed at which the vehicle can hold a circle of `radius`.
    pub(super) fn circling_speed(&self, radius: f32) -> f32 {
        let rate = clamp(min(self.turn_rate, self.response), 0.0, AMPLE);
        min(min(rate * radius, sqrt(self.acceleration() * radius)), self.top_speed())
    }

    /// The velocity that brings it from `position` to rest on `target` with no overshoot.
    pub fn arrive(&self, position: impl Into<[f32; 3]>, target: impl Into<[f32; 3]>, tick: Tick) -> Vec3 {
        let way = self.free_part(vector(target) - vector(position));
        unit(way).map_or(Vec3::ZERO, |direction| direction * self.approach_speed(0.0, way.length(), tick))
    }

    /// One tick's motion from `velocity` toward `desired`, within every limit.
    pub fn steer(&self, velocity: impl Into<[f32; 3]>, desired: impl Into<[f32; 3]>, tick: Tick) -> Glide {
        let (velocity, seconds) = (self.free_part(vector(velocity)), tick.seconds());
        let desired = tame(self.free_part(vector(desired)), self.top_speed()).unwrap_or_default();
        let (braking, response) = (self.acceleration(), clamp(self.response, 1e-3, AMPLE));
        // The force is at its limit until the error is small enough for the response to take over.
        let forced = clamp((velocity.distance(desired) - braking / response) / braking, 0.0, seconds);
        let first = Glide::toward(velocity, desired, braking, forced);
        let second = Glide::easing(first.velocity, desired, response, seconds - forced);
        match limit_turn(velocity, second.velocity, self.turn_rate * seconds, self.up) {
            Some(end) => Glide::new((velocity + end) * (0.5 * seconds), end),
            None => Glide::new(first.displacement + second.displacement, second.velocity),
        }
    }

    /// The steady force, in newtons, that gives a rigid body the change that [`steer`](Self::steer) does.
    pub fn force(&self, velocity: impl Into<[f32; 3]>, desired: impl Into<[f32; 3]>, tick: Tick) -> Vec3 {
        let velocity = self.free_part(vector(velocity));
        self.free_part(
            (self.steer(velocity, desired, tick).velocity - velocity) * (self.mass / tick.seconds()),
        )
    }
}

/// `to` turned back to within `radians` of `from`, if it is further than that. What is nearly at rest can set
/// off any way.
#[inline]
pub(super) fn limit_turn(from: Vec3, to: Vec3, radians: f32, up: Option<Vec3>) -> Option<Vec3> {
    let (along, squared) = (from.dot(to), from.length_squared());
    // The tangent is over the angle, so this spares most calls their trigonometry.
    let slight = along > 0.0 && from.cross(to).length_squared() <= along * along * radians * radians;
    if slight || squared < 1e-4 || radians.is_nan() || radians >= core::f32::consts::PI {
        return None;
    }
    let heading = from / sqrt(squared);
    let (sin, cos) = libm::sincosf(max(radians, 0.0));
    (heading.dot(to) < cos * to.length()).then(|| {
        let side = unit(flatten(to, heading))
            .or(up.map(|up| heading.cross(up)))
            .unwrap_or_else(|| perpendicular(heading));
        let limit = heading * cos + side * sin;
        // The nearest velocity on that heading, so that a change within the force's limit stays within it.
        limit * max(limit.dot(to), 0.0)
    })
}
