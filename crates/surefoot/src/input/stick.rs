//! From a stick in the hand to a direction in the world.

use glam::{Vec2, Vec3};

use crate::math::{Curve, clamp, flatten, level_unit, max, perpendicular, tame, unit, vector};

/// A radial dead zone: tilts up to `inner` give nothing, those from `outer` give 1, and the direction is
/// kept. A non-finite stick gives zero.
pub fn dead_zone(stick: impl Into<[f32; 2]>, inner: f32, outer: f32) -> Vec2 {
    let [x, y] = stick.into();
    let shaped = shape_stick([x, y, 0.0], inner, outer, &Curve::LINEAR);
    Vec2::new(shaped.x, shaped.y)
}

/// A radial dead zone from `inner` to `outer`, then `response` over the tilt that is left.
pub fn shape_stick(stick: impl Into<[f32; 3]>, inner: f32, outer: f32, response: &Curve) -> Vec3 {
    let stick = tame(vector(stick), 1e3).unwrap_or(Vec3::ZERO);
    let tilt = stick.length();
    if tilt <= max(inner, 1e-6) {
        return Vec3::ZERO;
    }
    stick * (response.at(clamp((tilt - inner) / max(outer - inner, 1e-6), 0.0, 1.0)) / tilt)
}

/// The ground directions that a camera's screen stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    forward: Vec3,
    right: Vec3,
}

impl View {
    /// From the way a camera looks, the top of its screen, and the character's up.
    /// It holds for a camera that looks straight down or up, and ignores roll.
    pub fn new(
        looking: impl Into<[f32; 3]>,
        screen_up: impl Into<[f32; 3]>,
        up: impl Into<[f32; 3]>,
    ) -> Self {
        let up = unit(vector(up)).unwrap_or(Vec3::Y);
        let looking = unit(vector(looking)).unwrap_or(-up);
        // Where the gaze has no heading, the top of the screen has one.
        let heading = match flatten(looking, up) {
            level if level.length_squared() > 1e-4 => level,
            _ => vector(screen_up) * -looking.dot(up),
        };
        let forward = level_unit(heading, up).unwrap_or_else(|| perpendicular(up));
        Self { forward, right: forward.cross(up) }
    }

    /// The world direction of a stick whose `x` is right and whose `y` is away from the player.
    /// Its length is the stick's, up to 1.
    pub fn direction(&self, stick: impl Into<[f32; 2]>) -> Vec3 {
        let [x, y] = stick.into();
        tame(self.right * x + self.forward * y, 1.0).unwrap_or(Vec3::ZERO)
    }
}
