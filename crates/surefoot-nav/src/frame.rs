//! The mesh's own axes: +Y is up, and the origin is nearby.

use surefoot::math::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) origin: Vec3,
    pub(crate) axes: [Vec3; 3],
}

impl Frame {
    /// `up` is a unit vector.
    #[cfg(feature = "alloc")]
    pub(crate) fn new(origin: Vec3, up: Vec3) -> Self {
        let not_up = if up.x.abs() < 0.9 { Vec3::X } else { Vec3::Y };
        let side = surefoot::math::flatten(not_up, up).normalize();
        Self { origin, axes: [side, up, side.cross(up)] }
    }

    #[inline]
    pub(crate) fn local(&self, point: Vec3) -> Vec3 {
        let [x, y, z] = self.axes;
        let offset = point - self.origin;
        Vec3::new(x.dot(offset), y.dot(offset), z.dot(offset))
    }

    #[inline]
    pub(crate) fn world(&self, point: Vec3) -> Vec3 {
        self.origin + self.world_direction(point)
    }

    #[inline]
    pub(crate) fn world_direction(&self, direction: Vec3) -> Vec3 {
        self.axes[0] * direction.x + self.axes[1] * direction.y + self.axes[2] * direction.z
    }
}
