//! Convex polygons as seen from above, anticlockwise, with a height at each corner.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// A polygon of the navmesh.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    pub(super) corners: Vec<Vec3>,
    /// Triangles that follow the ground more closely, if the corners are not enough.
    pub(super) relief: Vec<[Vec3; 3]>,
    pub(super) area: u8,
}

/// A level rectangle along the axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rectangle {
    pub(super) min: Vec2,
    pub(super) max: Vec2,
}

impl Rectangle {
    /// The smallest that holds all of `points`.
    pub(super) fn around(points: &[Vec3]) -> Self {
        let places = || points.iter().map(|point| point.xz());
        Self { min: places().fold(Vec2::MAX, Vec2::min), max: places().fold(Vec2::MIN, Vec2::max) }
    }

    pub(super) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(super) fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_y(self.max.y), self.max, self.max.with_y(self.min.y)]
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// Whether it meets a triangle, which may be flat or wound either way: the separating axis test.
    pub(super) fn meets(self, triangle: &[Vec3; 3]) -> bool {
        let middle = 0.5 * (self.min + self.max);
        let half = 0.5 * (self.max - self.min);
        let [a, b, c] = triangle.map(|corner| corner.xz() - middle);
        self.overlaps(Self::around(triangle))
            && [(a, b, c), (b, c, a), (c, a, b)].into_iter().all(|(from, to, third)| {
                let axis = (to - from).perp();
                let (edge, tip) = (axis.dot(from), axis.dot(third));
                let reach = axis.abs().dot(half);
                edge.min(tip) <= reach && edge.max(tip) >= -reach
            })
    }
}

pub(super) fn at_height(place: Vec2, height: f32) -> Vec3 {
    Vec3::new(place.x, height, place.y)
}

/// Twice the area of the triangle that `point` makes with an edge. It is positive on the inner side.
pub(super) fn inside(from: Vec3, to: Vec3, point: Vec2) -> f32 {
    (point - from.xz()).perp_dot((to - from).xz())
}

/// Each corner with the next.
pub(super) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Square metres, negative if it is clockwise.
pub(super) fn signed_area(corners: &[Vec3]) -> f32 {
    0.5 * fan(corners).map(|[a, b, c]| inside(a, b, c.xz())).sum::<f32>()
}

pub(super) fn fan(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> + '_ {
    corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]])
}

/// The height of a triangle over `place`, if it lies over it.
pub(super) fn height_on([a, b, c]: [Vec3; 3], place: Vec2) -> Option<f32> {
    /// The share of the triangle by which rounding may put a place on its edge outside it.
    const ROUNDING: f32 = 1e-3;
    let weights =
        Vec3::new(inside(b, c, place), inside(c, a, place), inside(a, b, place)) / inside(a, b, c.xz());
    (weights.is_finite() && weights.min_element() > -ROUNDING).then(|| weights.dot(Vec3::new(a.y, b.y, c.y)))
}

/// The parts where `depth`, which is linear, is above zero and where it is below. Either may have no corners.
pub(super) fn split(corners: &[Vec3], depth: impl Fn(Vec3) -> f32) -> [Vec<Vec3>; 2] {
    if corners.iter().all(|corner| depth(*corner) >= 0.0) {
        return [corners.to_vec(), Vec::new()];
    }
    if corners.iter().all(|corner| depth(*corner) <= 0.0) {
        return [Vec::new(), corners.to_vec()];
    }
    let mut within = Vec::new();
    let mut beyond = Vec::new();
    for (from, to) in edges(corners) {
        let (before, after) = (depth(from), depth(to));
        if before >= 0.0 {
            within.push(from);
        }
        if before <= 0.0 {
            beyond.push(from);
        }
        if before * after < 0.0 {
            let crossing = from + (to - from) * (before / (before - after));
            within.push(crossing);
            beyond.push(crossing);
        }
    }
    [within, beyond]
}
