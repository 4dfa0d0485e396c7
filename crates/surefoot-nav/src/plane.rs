//! Geometry as seen from above, in the mesh's own axes.

use surefoot::math::{Vec2, Vec3, clamp, max};

/// Metres within which a point counts as lying on a line. It is well over the rounding of `f32` at a kilometre.
pub(crate) const TOUCH: f32 = 1e-3;

/// Metres across a triangle, under which rounding decides where a point is in it.
const THIN: f32 = 0.2 * TOUCH;

/// A point without its height.
#[inline(always)]
pub(crate) fn level(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

#[inline(always)]
pub(crate) fn at_height(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// Positive if `point` is left of the line from `from` through `to`, which is the inside of a polygon's edge. It is
/// twice the area of their triangle.
#[inline(always)]
pub(crate) fn left_of(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    (point - from).perp_dot(to - from)
}

/// How far along a segment its nearest point to `point` is, from 0 to 1.
#[inline(always)]
pub(crate) fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    let span = to - from;
    // With no length this is NaN, which `clamp` makes 0.
    clamp((point - from).dot(span) / span.length_squared(), 0.0, 1.0)
}

/// The point at `share` of a segment. Both ends come out exactly.
#[inline(always)]
pub(crate) fn between(from: Vec2, to: Vec2, share: f32) -> Vec2 {
    if share >= 1.0 { to } else { from + (to - from) * share }
}

#[inline(always)]
pub(crate) fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    between(from, to, share_along(from, to, point))
}

/// Whether a segment comes nearer to `point` than `reach`.
#[inline(always)]
pub(crate) fn passes_within(from: Vec2, to: Vec2, point: Vec2, reach: f32) -> bool {
    nearest_on(from, to, point).distance_squared(point) < reach * reach
}

/// The height at `point` of the triangle under it, or else of the one that comes closest to being so.
#[inline]
pub(crate) fn height_on(triangles: impl Iterator<Item = [Vec3; 3]> + Clone, point: Vec2) -> Option<f32> {
    let is_under = |corners: &[Vec3; 3]| {
        let sides = sides(*corners, point);
        sides.min_element() >= 0.0 || sides.max_element() <= 0.0
    };
    // Nearly always one is under it, and is found with no division.
    let under = triangles.clone().filter(is_under).find_map(|corners| weighed(corners, point));
    let ([a, b, c], weights) = under.or_else(|| {
        let all = triangles.filter_map(|corners| weighed(corners, point));
        all.reduce(|best, next| if next.1.min_element() > best.1.min_element() { next } else { best })
    })?;
    // Beside a thin triangle its plane runs far from the ground, so it is not followed outward.
    let weights = weights.max(Vec3::ZERO);
    Some(a.y + (weights.y * (b.y - a.y) + weights.z * (c.y - a.y)) / weights.element_sum())
}

/// How far `point` is on the left of the edge opposite each corner.
#[inline(always)]
fn sides(corners: [Vec3; 3], point: Vec2) -> Vec3 {
    let [a, b, c] = [level(corners[0]), level(corners[1]), level(corners[2])];
    Vec3::new(left_of(b, c, point), left_of(c, a, point), left_of(a, b, point))
}

/// A triangle with the barycentric weights of its corners at `point`.
#[inline]
fn weighed(corners: [Vec3; 3], point: Vec2) -> Option<([Vec3; 3], Vec3)> {
    let [a, b, c] = corners.map(level);
    let area = left_of(a, b, c);
    let weights = sides(corners, point) / area;
    // Corners that lie in one line, as along a split edge, make a triangle that says nothing of the height.
    let is_thin = area * area <= THIN * THIN * max(a.distance_squared(b), a.distance_squared(c));
    (!is_thin && weights.max_element() > 0.0).then_some((corners, weights))
}
