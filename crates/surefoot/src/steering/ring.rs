//! Places round a target.

use core::f32::consts::TAU;

use glam::Vec3;

use crate::math::{flatten, perpendicular, rotate_level, signed_angle, unit, vector};

/// A level circle round a target. Send an agent to a place on it, and have it face the target.
///
/// ```
/// use surefoot::{math::Vec3, steering::Ring};
///
/// let ring = Ring::new(Vec3::ZERO, 2.0, Vec3::Y);
/// assert_eq!(ring.nearest(Vec3::X * 0.5), Vec3::X * 2.0);
///
/// let attackers = [Vec3::new(9.0, 0.0, 1.0), Vec3::new(9.0, 0.0, -1.0)];
/// let places = [0, 1].map(|index| ring.place(&attackers, index));
/// assert!(places[0].distance(Vec3::Z * 2.0) < 1e-4 && places[1].distance(Vec3::Z * -2.0) < 1e-4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("surround", "slots", "orbit", "strafe"))]
pub struct Ring {
    centre: Vec3,
    radius: f32,
    up: Vec3,
}

impl Ring {
    /// A circle of `radius` metres across `up`.
    pub fn new(centre: impl Into<[f32; 3]>, radius: f32, up: impl Into<[f32; 3]>) -> Self {
        Self { centre: vector(centre), radius, up: unit(vector(up)).unwrap_or(Vec3::Y) }
    }

    fn bearing(&self, position: Vec3) -> Vec3 {
        unit(flatten(position - self.centre, self.up)).unwrap_or_else(|| perpendicular(self.up))
    }

    /// The place nearest to `position`. One who goes there keeps its distance, and backs away from a target that
    /// comes closer.
    pub fn nearest(&self, position: impl Into<[f32; 3]>) -> Vec3 {
        self.centre + self.bearing(vector(position)) * self.radius
    }

    /// The place that is `radians` anticlockwise of the nearest. One who goes there, asking again on every tick,
    /// circles the target. About 0.4 radians keeps it on the ring.
    pub fn turned(&self, position: impl Into<[f32; 3]>, radians: f32) -> Vec3 {
        self.centre + rotate_level(self.bearing(vector(position)), self.up, radians) * self.radius
    }

    /// The place of the attacker at `index`, or the centre if there is none. Places are evenly spaced, and keep the
    /// attackers' order round the target, so that their ways do not cross.
    pub fn place(&self, attackers: &[Vec3], index: usize) -> Vec3 {
        let Some(own) = attackers.get(index) else { return self.centre };
        let ahead = self.bearing(*own);
        // Each of the others asks for the turn that would put it on its own place. The mean of those suits all best,
        // and is the same whichever attacker the angles are measured from.
        let mut sum = 0.0;
        for (other, position) in attackers.iter().enumerate().filter(|(other, _)| *other != index) {
            let bearing = self.bearing(*position);
            let angle = if bearing == ahead { 0.0 } else { signed_angle(ahead, bearing, self.up) };
            let is_behind = angle < 0.0 || (angle == 0.0 && other < index);
            sum += if is_behind { angle + TAU } else { angle };
        }
        let count = attackers.len() as f32;
        let even_sum = 0.5 * TAU * (count - 1.0);
        self.centre + rotate_level(ahead, self.up, (sum - even_sum) / count) * self.radius
    }
}
