//! Rising and falling, in closed form.

use glam::Vec3;

use super::acceleration::Glide;
use super::scalar::{clamp, max, sqrt};

/// The upward speed, in m/s, that peaks `height` metres up under `gravity` m/s².
pub fn launch_speed(height: f32, gravity: f32) -> f32 {
    sqrt(2.0 * gravity * height)
}

/// Gravity that may differ on the way up and down, with a limit on the fall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gravity {
    /// The pull while rising, in m/s².
    pub rising: f32,
    /// The pull while descending, in m/s².
    pub falling: f32,
    /// The fastest fall, in m/s.
    pub max_fall_speed: f32,
}

impl Gravity {
    /// The same pull both ways, in m/s², with no limit.
    pub const fn new(pull: f32) -> Self {
        Self { rising: pull, falling: pull, max_fall_speed: 1e9 }
    }

    /// The pull under which a jump of `height` metres peaks after `time_to_apex` seconds.
    pub const fn for_jump(height: f32, time_to_apex: f32) -> Self {
        Self::new(2.0 * height / (time_to_apex * time_to_apex))
    }

    /// The vertical motion over `seconds` of a body that rises at `speed`. It is exact even when the apex
    /// or the fall limit comes part-way through.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn glide(&self, speed: f32, up: Vec3, seconds: f32) -> Glide {
        let mut speed = if speed.is_finite() { max(speed, -self.max_fall_speed) } else { 0.0 };
        let (mut left, mut rise) = (clamp(seconds, 0.0, 1e6), 0.0);
        for (pull, until) in [(self.rising, 0.0), (self.falling, -self.max_fall_speed)] {
            if speed > until {
                let free = speed - pull * left;
                let (end, spent) = if free >= until { (free, left) } else { (until, (speed - until) / pull) };
                rise += (speed + end) * 0.5 * spent;
                left = max(left - spent, 0.0);
                speed = end;
            }
        }
        Glide { displacement: up * (rise + speed * left), velocity: up * speed }
    }
}
