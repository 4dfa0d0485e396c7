//! Rotations and poses, written out over `Vec3` so that their bits are the same everywhere.

use core::ops::Mul;

use glam::Vec3;

use super::scalar::sqrt;
use super::vector::{perpendicular, unit, vector};
use crate::impl_state;

/// A unit quaternion. It converts to and from `[x, y, z, w]`, and so to any engine's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    xyz: Vec3,
    w: f32,
}

impl_state!(Rotation { xyz, w });

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self { xyz: Vec3::ZERO, w: 1.0 };

    /// From `[x, y, z, w]` of any length. Zero or non-finite input gives the identity.
    pub fn new(quaternion: impl Into<[f32; 4]>) -> Self {
        let [x, y, z, w] = quaternion.into();
        let length = sqrt(x * x + y * y + z * z + w * w);
        if length > 1e-6 && length.is_finite() {
            Self { xyz: Vec3::new(x, y, z) / length, w: w / length }
        } else {
            Self::IDENTITY
        }
    }

    /// A turn of `radians` anticlockwise about `axis`.
    pub fn about(axis: impl Into<[f32; 3]>, radians: f32) -> Self {
        let (sin, cos) = libm::sincosf(radians * 0.5);
        match unit(vector(axis)) {
            Some(axis) if radians.is_finite() => Self { xyz: axis * sin, w: cos },
            _ => Self::IDENTITY,
        }
    }

    /// The rotation that takes -Z to the unit vector `forward`, and +Y to the unit vector `up` across it.
    pub fn facing(forward: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>) -> Self {
        let (z, y) = (-vector(forward), vector(up));
        let x = y.cross(z);
        // Each row is the quaternion times one of its parts. The row of the largest part is the most exact.
        let rows = [
            [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
            [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
            [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
            [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
        ];
        Self::new(
            rows[(1..4).fold(0, |best, row| if rows[row][row] > rows[best][best] { row } else { best })],
        )
    }

    /// The least turn that takes the direction `from` to the direction `to`. They may have any length.
    pub fn between(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Self {
        let (Some(from), Some(to)) = (unit(vector(from)), unit(vector(to))) else { return Self::IDENTITY };
        let Some(halfway) = unit(from + to).filter(|_| from.dot(to) > -0.999_999) else {
            return Self { xyz: perpendicular(from), w: 0.0 };
        };
        Self { xyz: from.cross(halfway), w: from.dot(halfway) }
    }

    /// Part of the short way round to `other`, from this at a `share` of 0 to that at 1.
    #[must_use]
    pub fn toward(self, other: Self, share: f32) -> Self {
        let theirs = if self.xyz.dot(other.xyz) + self.w * other.w < 0.0 { -share } else { share };
        let xyz = self.xyz * (1.0 - share) + other.xyz * theirs;
        Self::new([xyz.x, xyz.y, xyz.z, self.w * (1.0 - share) + other.w * theirs])
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self { xyz: -self.xyz, w: self.w }
    }

    /// How far the rotation moves the tip of `vector`. For small turns this is far more exact than
    /// rotating and subtracting.
    pub(crate) fn displace(self, vector: Vec3) -> Vec3 {
        let twice = self.xyz.cross(vector) * 2.0;
        twice * self.w + self.xyz.cross(twice)
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;

    #[expect(
        clippy::suspicious_arithmetic_impl,
        reason = "a rotated vector is the vector plus its tip's move"
    )]
    fn mul(self, vector: Vec3) -> Vec3 {
        vector + self.displace(vector)
    }
}

/// `a * b` applies `b` first.
impl Mul for Rotation {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let xyz = other.xyz * self.w + self.xyz * other.w + self.xyz.cross(other.xyz);
        Self::new([xyz.x, xyz.y, xyz.z, self.w * other.w - self.xyz.dot(other.xyz)])
    }
}

impl From<Rotation> for [f32; 4] {
    fn from(Rotation { xyz, w }: Rotation) -> Self {
        [xyz.x, xyz.y, xyz.z, w]
    }
}

/// Where something is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Its origin, in metres.
    pub position: Vec3,
    /// Its turn about that origin.
    pub rotation: Rotation,
}

impl_state!(Pose { position, rotation });

impl Pose {
    /// A pose at `position`, not turned.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self { position: vector(position), rotation: Rotation::IDENTITY }
    }

    /// The same place with another rotation.
    #[must_use]
    pub const fn turned(mut self, rotation: Rotation) -> Self {
        self.rotation = rotation;
        self
    }
}
