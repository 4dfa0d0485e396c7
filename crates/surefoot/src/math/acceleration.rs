//! Laws that bring a velocity toward a target.

use glam::Vec3;

use super::curve::Curve;
use super::scalar::{clamp, max, min, sqrt};
use super::vector::limit_length;

/// The result of moving for a while under some law.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Glide {
    /// The way covered, in metres.
    pub displacement: Vec3,
    /// The velocity at the end, in m/s.
    pub velocity: Vec3,
}

impl Glide {
    /// Covering `displacement` and ending at `velocity`.
    pub const fn new(displacement: Vec3, velocity: Vec3) -> Self {
        Self { displacement, velocity }
    }

    /// Moving at an unchanging `velocity`.
    pub fn steady(velocity: Vec3, seconds: f32) -> Self {
        Self { displacement: velocity * seconds, velocity }
    }

    /// Closing on `target` at `rate` m/s², then holding it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn toward(velocity: Vec3, target: Vec3, rate: f32, seconds: f32) -> Self {
        let missing = target - velocity;
        let squared = missing.length_squared();
        if squared < 1e-12 {
            return Self::steady(target, seconds);
        }
        let (gap, change) = (sqrt(squared), max(rate, 0.0) * seconds);
        if change >= gap {
            return Self {
                displacement: target * seconds - missing * (gap * (0.5 / rate)),
                velocity: target,
            };
        }
        let end = velocity + missing * (change / gap);
        Self { displacement: (velocity + end) * (0.5 * seconds), velocity: end }
    }

    /// Closing on `target` at `rate` times the velocity still missing, each second.
    pub fn easing(velocity: Vec3, target: Vec3, rate: f32, seconds: f32) -> Self {
        let missing = target - velocity;
        // An exponential never arrives, so the last millimetre a second is dropped.
        if missing.length_squared() < 1e-6 {
            return Self::steady(target, seconds);
        }
        if rate.is_nan() || rate < 1e-6 {
            return Self::steady(velocity, seconds);
        }
        let closed = -libm::expm1f(-rate * seconds);
        Self {
            displacement: target * seconds - missing * (closed / rate),
            velocity: velocity + missing * closed,
        }
    }
}

/// Two motions at once, such as a level one and a vertical one.
impl core::ops::Add for Glide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            displacement: self.displacement + other.displacement,
            velocity: self.velocity + other.velocity,
        }
    }
}

/// How a body speeds up, slows down and changes direction. It acts on whole vectors, so diagonals are no
/// different from axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Acceleration {
    shape: Shape,
    gaining: f32,
    losing: f32,
    cap: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Constant,
    Proportional,
    Curved { curve: Curve, top_speed: f32 },
}

impl Acceleration {
    /// Speeds up at `acceleration` and slows at `deceleration`, both in m/s².
    pub const fn constant(acceleration: f32, deceleration: f32) -> Self {
        Self { shape: Shape::Constant, gaining: acceleration, losing: deceleration, cap: f32::INFINITY }
    }

    /// Speeds up by `response` times the missing speed each second, and loses `drag` times any excess.
    /// It reaches 95% in `3 / response` seconds and stops in `speed / drag` metres.
    pub const fn proportional(response: f32, drag: f32) -> Self {
        Self { shape: Shape::Proportional, ..Self::constant(response, drag) }
    }

    /// As [`constant`](Self::constant), with the acceleration scaled by `curve` at `speed / top_speed`.
    pub const fn curved(acceleration: f32, deceleration: f32, curve: Curve, top_speed: f32) -> Self {
        Self { shape: Shape::Curved { curve, top_speed }, ..Self::constant(acceleration, deceleration) }
    }

    /// Speeds up and slows down `scale` times as hard, as on ground with that much grip.
    #[must_use]
    pub const fn scaled(mut self, scale: f32) -> Self {
        self.gaining *= scale;
        self.losing *= scale;
        self
    }

    /// Never goes faster than `speed`, whatever the start or the target.
    #[must_use]
    pub const fn capped(mut self, speed: f32) -> Self {
        self.cap = speed;
        self
    }

    /// Moves for `seconds` from `velocity` toward `target`. A non-finite input counts as zero.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn glide(&self, velocity: Vec3, target: Vec3, seconds: f32) -> Glide {
        let most = min(self.cap * self.cap, 1e17);
        let is_plain = velocity.length_squared() <= most
            && target.length_squared() <= most
            && (0.0..=1.0).contains(&seconds);
        if is_plain && let Shape::Constant = self.shape {
            return Glide::toward(velocity, target, self.rate(velocity, target), seconds);
        }
        self.change(velocity, target, seconds)
    }

    #[inline]
    fn rate(&self, velocity: Vec3, target: Vec3) -> f32 {
        if is_slowing(velocity, target) { self.losing } else { self.gaining }
    }

    #[inline(never)]
    fn change(&self, velocity: Vec3, target: Vec3, seconds: f32) -> Glide {
        let sound = |v: Vec3| if v.length_squared() < 1e18 { limit_length(v, self.cap) } else { Vec3::ZERO };
        let (velocity, target, seconds) = (sound(velocity), sound(target), clamp(seconds, 0.0, 1e6));
        let rate = self.rate(velocity, target);
        match &self.shape {
            Shape::Proportional => Glide::easing(velocity, target, rate, seconds),
            Shape::Curved { curve, top_speed } if !is_slowing(velocity, target) => {
                along_curve(velocity, target, seconds, |speed| rate * curve.at(speed / top_speed))
            }
            _ => Glide::toward(velocity, target, rate, seconds),
        }
    }

    /// The steady force, in newtons, that gives a rigid body of `mass` kg the same change of velocity.
    pub fn force(&self, velocity: Vec3, target: Vec3, mass: f32, seconds: f32) -> Vec3 {
        let force = (self.glide(velocity, target, seconds).velocity - velocity) * (mass / seconds);
        if seconds > 0.0 && force.is_finite() { force } else { Vec3::ZERO }
    }
}

/// It gives one answer all the way to the target, so the tick rate cannot change it.
#[inline]
fn is_slowing(velocity: Vec3, target: Vec3) -> bool {
    velocity.dot(target) >= target.length_squared()
}

/// A keyframed rate has no closed form once the heading turns, so it takes midpoint steps of about 2 ms.
fn along_curve(velocity: Vec3, target: Vec3, seconds: f32, rate_at: impl Fn(f32) -> f32) -> Glide {
    let pieces = clamp(seconds * 480.0 + 0.5, 1.0, 64.0) as u32;
    let piece = seconds / pieces as f32;
    let mut total = Glide { displacement: Vec3::ZERO, velocity };
    for _ in 0..pieces {
        let midway = Glide::toward(total.velocity, target, rate_at(total.velocity.length()), piece * 0.5);
        let next = Glide::toward(total.velocity, target, rate_at(midway.velocity.length()), piece);
        total = Glide { displacement: total.displacement + next.displacement, velocity: next.velocity };
    }
    total
}
