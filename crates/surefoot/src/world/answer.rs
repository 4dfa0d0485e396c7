//! What a world answers. Points and normals are in world space.

use glam::Vec3;

use super::surface::Surface;
use crate::math::{Pose, Rotation, vector};

/// Where a sweep or a ray stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The metres travelled before touching.
    pub distance: f32,
    /// The point touched, on the surface.
    pub point: Vec3,
    /// The unit direction from that point toward the capsule's segment.
    pub normal: Vec3,
    /// The unit normal of the face touched, on the capsule's side. It differs from `normal` at an edge or a
    /// corner, where it belongs to the face that is most nearly level for the capsule's `up`.
    pub face_normal: Vec3,
    /// What was touched.
    pub surface: Surface,
}

crate::impl_state!(Hit { distance, point, normal, face_normal, surface });

impl Hit {
    /// A hit on the inside of a face.
    pub fn new(
        distance: f32,
        point: impl Into<[f32; 3]>,
        normal: impl Into<[f32; 3]>,
        surface: Surface,
    ) -> Self {
        let normal = vector(normal);
        Self { distance, point: vector(point), normal, face_normal: normal, surface }
    }

    /// The same hit on an edge or corner of a face with this normal.
    #[must_use]
    pub fn on_edge_of(mut self, face_normal: impl Into<[f32; 3]>) -> Self {
        self.face_normal = vector(face_normal);
        self
    }
}

/// The closest approach of a capsule to one surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The metres between them. An overlap is negative.
    pub gap: f32,
    /// The closest point on the surface.
    pub point: Vec3,
    /// The unit direction in which the capsule moves to widen the gap.
    pub normal: Vec3,
    /// What it is.
    pub surface: Surface,
}

crate::impl_state!(Contact { gap, point, normal, surface });

impl Contact {
    /// A contact.
    pub fn new(gap: f32, point: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>, surface: Surface) -> Self {
        Self { gap, point: vector(point), normal: vector(normal), surface }
    }
}

/// Where a collider is and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// Its pose now. A body that rides it is carried by the change of pose from tick to tick.
    pub pose: Pose,
    /// The velocity of its origin, in m/s. A body that leaves it takes this along. With the spin, it also tells
    /// where the collider was a tick ago, so where the motion changes abruptly, give the mean over the tick.
    pub velocity: Vec3,
    /// Its spin: the axis, scaled by radians a second.
    pub spin: Vec3,
}

crate::impl_state!(Movement { pose, velocity, spin });

impl Movement {
    /// At rest in `pose`.
    pub const fn at(pose: Pose) -> Self {
        Self { pose, velocity: Vec3::ZERO, spin: Vec3::ZERO }
    }

    /// The same with this velocity.
    #[must_use]
    pub fn moving(mut self, velocity: impl Into<[f32; 3]>) -> Self {
        self.velocity = vector(velocity);
        self
    }

    /// The same with this spin.
    #[must_use]
    pub fn spinning(mut self, spin: impl Into<[f32; 3]>) -> Self {
        self.spin = vector(spin);
        self
    }

    /// The velocity of the collider's material at `point`.
    pub fn velocity_at(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.velocity + self.spin.cross(vector(point) - self.pose.position)
    }

    /// How far the collider has moved whatever was at `point` in the last `seconds`, if its motion was steady.
    pub fn displacement_of(&self, point: impl Into<[f32; 3]>, seconds: f32) -> Vec3 {
        let shift = self.velocity * seconds;
        if self.spin == Vec3::ZERO {
            return shift;
        }
        let from_origin = vector(point) - (self.pose.position - shift);
        shift + Rotation::about(self.spin, self.spin.length() * seconds).displace(from_origin)
    }

    /// Whether it neither moves nor spins.
    pub fn is_at_rest(&self) -> bool {
        self.velocity == Vec3::ZERO && self.spin == Vec3::ZERO
    }
}
