//! Exact projection onto the planes that a body touches.

use glam::Vec3;

use crate::math::unit;

/// Unit normals of planes that motion may not enter.
#[derive(Clone, Debug, Default)]
pub(super) struct Planes {
    normals: heapless::Vec<Vec3, 8>,
}

impl Planes {
    /// Adds a plane. Returns `false` if it is one that was there already, or if there is no room.
    pub(super) fn add(&mut self, normal: Vec3) -> bool {
        !self.has(normal) && self.normals.push(normal).is_ok()
    }

    pub(super) fn has(&self, normal: Vec3) -> bool {
        self.normals.iter().any(|known| known.distance_squared(normal) < 1e-8)
    }

    pub(super) fn clear(&mut self) {
        self.normals.clear();
    }

    pub(super) fn normals(&self) -> &[Vec3] {
        &self.normals
    }

    /// The same planes with each normal changed, or dropped.
    pub(super) fn map(&self, change: impl Fn(Vec3) -> Option<Vec3>) -> Self {
        Self { normals: self.normals.iter().filter_map(|normal| change(*normal)).collect() }
    }

    /// The allowed vector nearest to `wish`: itself, along a face, along a crease, or nothing.
    #[inline]
    pub(super) fn clip(&self, wish: Vec3) -> Vec3 {
        if self.normals.is_empty() { wish } else { self.project(wish) }
    }

    fn project(&self, wish: Vec3) -> Vec3 {
        let tolerance = -1e-5 * wish.length();
        let allowed = |vector: Vec3| self.normals.iter().all(|normal| vector.dot(*normal) >= tolerance);
        if allowed(wish) {
            return wish;
        }
        for normal in &self.normals {
            let into = wish.dot(*normal);
            if into < 0.0 && allowed(wish - *normal * into) {
                return wish - *normal * into;
            }
        }
        // Of the projections onto creases, the longest is the nearest.
        let mut best = Vec3::ZERO;
        for (index, first) in self.normals.iter().enumerate() {
            for crease in self.normals[..index].iter().filter_map(|second| unit(first.cross(*second))) {
                let along = crease * wish.dot(crease);
                if along.length_squared() > best.length_squared() && allowed(along) {
                    best = along;
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clip(normals: &[Vec3], wish: Vec3) -> Vec3 {
        let mut planes = Planes::default();
        for normal in normals {
            planes.add(normal.normalize());
        }
        planes.clip(wish)
    }

    #[test]
    fn a_face_a_crease_and_a_corner_each_take_one_more_freedom() {
        let wish = Vec3::new(-1.0, -2.0, -3.0);
        assert_eq!(clip(&[Vec3::X], wish), Vec3::new(0.0, -2.0, -3.0));
        assert_eq!(clip(&[Vec3::X, Vec3::Y], wish), Vec3::new(0.0, 0.0, -3.0));
        assert_eq!(clip(&[Vec3::X, Vec3::Y, Vec3::Z], wish), Vec3::ZERO);
    }

    #[test]
    fn a_plane_that_the_motion_leaves_takes_nothing() {
        let wish = Vec3::new(1.0, -2.0, 3.0);
        assert_eq!(clip(&[Vec3::X, Vec3::Y, Vec3::Z], wish), Vec3::new(1.0, 0.0, 3.0));
    }

    #[test]
    fn sliding_along_one_wall_of_a_sharp_corner_does_not_enter_the_other() {
        let walls = [Vec3::new(-1.0, 0.0, 4.0), Vec3::new(-1.0, 0.0, -4.0)];
        assert!(clip(&walls, Vec3::new(1.0, -0.5, 0.1)).distance(Vec3::new(0.0, -0.5, 0.0)) < 1e-6);
    }
}
