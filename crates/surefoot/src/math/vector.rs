//! Operations on vectors, with no axis assumed to be up.

use glam::Vec3;

use super::scalar::{clamp, decay, max, sqrt};

/// `vector` without its part along the unit vector `axis`.
#[inline]
pub fn flatten(vector: Vec3, axis: Vec3) -> Vec3 {
    vector - axis * vector.dot(axis)
}

/// The direction of `vector`, or `None` if it is too short, too long or not finite.
#[inline]
pub fn unit(vector: Vec3) -> Option<Vec3> {
    let squared = vector.length_squared();
    (squared > 1e-16 && squared < 1e30).then(|| vector / libm::sqrtf(squared))
}

/// `vector`, shortened to `limit` if it is longer. Diagonals are no different from axes.
#[inline]
pub fn limit_length(vector: Vec3, limit: f32) -> Vec3 {
    let squared = vector.length_squared();
    if squared > limit * limit { vector * (limit / sqrt(squared)) } else { vector }
}

/// The radians from `from` to `to`, anticlockwise when seen from the unit vector `up`.
pub fn signed_angle(from: Vec3, to: Vec3, up: Vec3) -> f32 {
    libm::atan2f(from.cross(to).dot(up), from.dot(to) - from.dot(up) * to.dot(up))
}

/// As `vector == Vec3::ZERO`, in one branch where that takes six. A step asks it some twenty times.
#[inline]
pub(crate) fn is_zero(vector: Vec3) -> bool {
    // The shift drops the sign, so that -0 counts.
    (vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits()) << 1 == 0
}

/// Any engine's vector as ours.
#[inline]
pub(crate) fn vector(value: impl Into<[f32; 3]>) -> Vec3 {
    Vec3::from_array(value.into())
}

/// `vector` shortened to `limit` without overflowing, or `None` if it is not finite.
#[inline]
pub(crate) fn tame(vector: Vec3, limit: f32) -> Option<Vec3> {
    if vector.length_squared() <= limit * limit {
        return Some(vector);
    }
    let largest = max(max(vector.x.abs(), vector.y.abs()), vector.z.abs());
    vector.is_finite().then(|| (vector / largest).normalize() * limit)
}

/// The heading of `vector` in the plane across `up`, unless it is nearly vertical.
#[inline]
pub(crate) fn level_unit(vector: Vec3, up: Vec3) -> Option<Vec3> {
    let level = flatten(vector, up);
    if level.length_squared() > vector.length_squared() * 1e-6 { unit(level) } else { None }
}

/// Some unit vector at right angles to the unit vector `axis`: -Z where that is possible.
pub(crate) fn perpendicular(axis: Vec3) -> Vec3 {
    let hint = if axis.z.abs() < 0.9 { Vec3::NEG_Z } else { Vec3::Y };
    flatten(hint, axis).normalize()
}

/// A level vector laid onto a slope with its heading and its length kept.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn tilt(level: Vec3, normal: Vec3, up: Vec3) -> Vec3 {
    let into = level.dot(normal);
    if into == 0.0 {
        return level;
    }
    let flatness = max(normal.dot(up), 1e-3);
    let squared = level.length_squared();
    // This way along the slope needs no division.
    let along = level * flatness - up * into;
    along * sqrt(squared / max(squared * (flatness * flatness) + into * into, 1e-30))
}

/// A level vector turned anticlockwise about `up`.
pub(crate) fn rotate_level(level: Vec3, up: Vec3, radians: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(radians);
    level * cos + up.cross(level) * sin
}

/// How a facing turns toward a direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Turning {
    /// At this many radians a second.
    Rate(f32),
    /// Halving the angle that is left in this many seconds.
    HalfLife(f32),
}

impl Turning {
    /// The level unit vector `facing` after turning toward `target` for `seconds`.
    /// A target with no heading leaves it as it is.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn turn(self, facing: Vec3, target: Vec3, up: Vec3, seconds: f32) -> Vec3 {
        level_unit(target, up).map_or(facing, |heading| self.turn_to_heading(facing, heading, up, seconds))
    }

    /// The same toward a level unit vector.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn turn_to_heading(self, facing: Vec3, target: Vec3, up: Vec3, seconds: f32) -> Vec3 {
        let chord = facing.distance_squared(target);
        // Rounding must not make a steady facing tremble.
        if chord < 1e-12 {
            return facing;
        }
        // An arc is at most 1.6 times its chord, which spares most ticks of a gentle turn the arctangent.
        let sure_chord =
            if let Self::Rate(rate) = self { max(rate * seconds, 0.0) * (1.0 / 1.6) } else { 0.0 };
        if chord < max(sure_chord * sure_chord, 1e-8) {
            return target;
        }
        self.swing(facing, target, up, seconds)
    }

    #[inline(never)]
    fn swing(self, facing: Vec3, target: Vec3, up: Vec3, seconds: f32) -> Vec3 {
        let angle = signed_angle(facing, target, up);
        let turn = match self {
            Self::Rate(rate) => {
                let most = max(rate * seconds, 0.0);
                clamp(angle, -most, most)
            }
            Self::HalfLife(half_life) => angle * (1.0 - decay(half_life, seconds)),
        };
        if turn == angle { target } else { level_unit(rotate_level(facing, up, turn), up).unwrap_or(facing) }
    }
}
