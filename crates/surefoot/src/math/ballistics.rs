//! Rising and falling, in closed form.

use glam::Vec3;

use super::acceleration::Glide;
use super::scalar::{clamp, max, min, sqrt};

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
        self.glide_through([(self.rising, 0.0), (self.falling, -self.max_fall_speed)], speed, up, seconds)
    }

    /// The same with a lighter pull about the apex.
    pub(crate) fn glide_hanging(&self, apex: Apex, speed: f32, up: Vec3, seconds: f32) -> Glide {
        let phases = [
            (self.rising, apex.speed),
            (self.rising * apex.scale, 0.0),
            (self.falling * apex.scale, -min(apex.speed, self.max_fall_speed)),
            (self.falling, -self.max_fall_speed),
        ];
        self.glide_through(phases, speed, up, seconds)
    }

    /// Each phase is a pull, and the upward speed at which it ends.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn glide_through<const N: usize>(
        &self,
        phases: [(f32, f32); N],
        speed: f32,
        up: Vec3,
        seconds: f32,
    ) -> Glide {
        let mut speed = if speed.is_finite() { max(speed, -self.max_fall_speed) } else { 0.0 };
        let (mut left, mut rise) = (clamp(seconds, 0.0, 1e6), 0.0);
        for (pull, until) in phases {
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

/// A hang at the top of a jump: gravity is scaled by `scale` while the vertical speed is under `speed`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Apex {
    pub(crate) speed: f32,
    pub(crate) scale: f32,
}

impl Apex {
    /// How much longer the hang takes than the same change of speed would under full gravity, as a share.
    fn stretch(self) -> f32 {
        1.0 / self.scale - 1.0
    }

    /// As [`launch_speed`], allowing for the height that the hang adds.
    pub(crate) fn launch_speed(self, height: f32, gravity: f32) -> f32 {
        let all_hang = launch_speed(height, gravity * self.scale);
        if all_hang <= self.speed {
            return all_hang;
        }
        sqrt(2.0 * gravity * height - self.speed * self.speed * self.stretch())
    }

    /// As [`Gravity::for_jump`], allowing for the time and the height that the hang adds.
    pub(crate) fn gravity_for_jump(self, height: f32, time: f32) -> Gravity {
        let plain = Gravity::for_jump(height, time);
        if self.speed == 0.0 {
            return plain;
        }
        if plain.rising * time <= self.speed {
            return Gravity::new(plain.rising / self.scale);
        }
        // The launch speed is `pull * time - lead`. Setting that equal to the one above gives a quadratic in the pull.
        let lead = self.speed * self.stretch();
        let middle = height + lead * time;
        let root = sqrt(middle * middle - time * time * lead * self.speed / self.scale);
        Gravity::new((middle + root) / (time * time))
    }
}
