//! Questions about walkable polygons: where a point is, what borders are near, and what can be seen.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use surefoot::motor::BodyTuning;

/// Metres along a side of the squares that list polygons.
const SQUARE: f32 = 2.0;
/// The most squares away that the mesh is looked for.
const RINGS: i32 = 3;

/// Convex, and anticlockwise from above.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    pub(super) corners: Vec<Vec3>,
    /// The corners' numbers, which neighbours share.
    pub(super) vertices: Vec<u16>,
    /// Across the edge that begins at each corner.
    pub(super) neighbours: Vec<Option<u32>>,
    /// Triangles that follow the ground's height more closely.
    pub(super) relief: Vec<[Vec3; 3]>,
}

/// A point on a polygon.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) polygon: u32,
    pub(super) point: Vec3,
}

/// Positive on the walkable side of an edge.
fn inside(from: Vec3, to: Vec3, point: Vec2) -> f32 {
    (point - from.xz()).perp_dot((to - from).xz())
}

fn nearest_on(from: Vec3, to: Vec3, point: Vec2) -> Vec2 {
    let span = (to - from).xz();
    from.xz() + span * surefoot::math::clamp((point - from.xz()).dot(span) / span.length_squared(), 0.0, 1.0)
}

/// The height at `point` of whichever triangle comes closest to lying under it.
pub(super) fn height_on(triangles: impl Iterator<Item = [Vec3; 3]>, point: Vec2) -> Option<f32> {
    let weighed = triangles.filter_map(|[a, b, c]| {
        let weights =
            Vec3::new(inside(b, c, point), inside(c, a, point), inside(a, b, point)) / inside(a, b, c.xz());
        weights.is_finite().then(|| (weights.min_element(), weights.dot(Vec3::new(a.y, b.y, c.y))))
    });
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3, Option<u32>)> + '_ {
        let ends = self.corners.iter().skip(1).chain(self.corners.first());
        self.corners.iter().zip(ends).zip(&self.neighbours).map(|((from, to), beyond)| (*from, *to, *beyond))
    }

    fn nearest(&self, point: Vec2) -> Vec2 {
        let outside = self.edges().filter(|(from, to, _)| inside(*from, *to, point) < 0.0);
        let rim = outside.map(|(from, to, _)| nearest_on(from, to, point));
        rim.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    pub(super) fn has_area(&self) -> bool {
        self.edges().map(|(from, to, _)| inside(from, to, self.corners[0].xz())).sum::<f32>() > 1e-8
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Polygons {
    pub(super) all: Vec<Polygon>,
    squares: BTreeMap<[i32; 2], Vec<u32>>,
    /// The metres between the feet and the mesh that mean nothing, and the most that there can be.
    slack: (f32, f32),
}

fn square(point: Vec2) -> [i32; 2] {
    (point / SQUARE).to_array().map(|part| part.floor().clamp(-1e9, 1e9) as i32)
}

impl Polygons {
    pub(super) fn new(all: Vec<Polygon>, body: &BodyTuning) -> Self {
        let mut squares: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (polygon, index) in all.iter().zip(0..).filter(|(polygon, _)| polygon.has_area()) {
            let corners = || polygon.corners.iter().map(|corner| corner.xz());
            let (low, high) =
                (square(corners().fold(Vec2::MAX, Vec2::min)), square(corners().fold(Vec2::MIN, Vec2::max)));
            for key in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z])) {
                let center = (Vec2::from(key.map(|part| part as f32)) + 0.5) * SQUARE;
                if polygon.nearest(center).distance(center) < 0.71 * SQUARE {
                    squares.entry(key).or_default().push(index);
                }
            }
        }
        Self { all, squares, slack: (body.step_height.min(body.radius) + 0.5 * body.radius, body.height) }
    }

    /// The nearest spot, where being on another storey counts as far.
    pub(super) fn locate(&self, point: Vec3) -> Option<Spot> {
        let ([x, z], mut best) = (square(point.xz()), None::<(f32, Spot)>);
        for ring in [0, 1, RINGS] {
            let keys = (x - ring..=x + ring).flat_map(|x| (z - ring..=z + ring).map(move |z| [x, z]));
            for &index in keys.filter_map(|key| self.squares.get(&key)).flatten() {
                let polygon = &self.all[index as usize];
                let nearest = polygon.nearest(point.xz());
                let level = nearest.distance(point.xz());
                if best.is_some_and(|best| best.0 <= level) {
                    continue;
                }
                let height =
                    height_on(polygon.relief.iter().copied(), nearest).unwrap_or(polygon.corners[0].y);
                let rise = (height - point.y).abs();
                let cost = level + 2.0 * (rise - self.slack.0).max(0.0);
                if rise < self.slack.1 + level && best.is_none_or(|best| cost < best.0) {
                    best =
                        Some((cost, Spot { polygon: index, point: Vec3::new(nearest.x, height, nearest.y) }));
                }
            }
            if best.is_some_and(|best| best.0 <= ring as f32 * SQUARE) {
                break;
            }
        }
        best.map(|best| best.1)
    }

    /// Spreads from polygon to polygon, so that another storey's borders are never listed.
    pub(super) fn borders(&self, spot: Spot, reach: f32, found: &mut dyn FnMut([Vec3; 2])) {
        let (mut seen, mut count, center) = ([spot.polygon; 64], 1, spot.point.xz());
        for next in 0..seen.len() {
            let Some(polygon) = seen[..count].get(next).map(|index| &self.all[*index as usize]) else {
                break;
            };
            for (from, to, beyond) in polygon.edges().filter(|(from, to, _)| {
                nearest_on(*from, *to, center).distance_squared(center) < reach * reach
            }) {
                match beyond {
                    None => found([from, to]),
                    Some(other) if count < seen.len() && !seen[..count].contains(&other) => {
                        (seen[count], count) = (other, count + 1)
                    }
                    Some(_) => {}
                }
            }
        }
    }

    /// Whether the straight line between two spots stays on the mesh.
    pub(super) fn sees(&self, from: Spot, to: Spot) -> bool {
        let (start, end, mut at) = (from.point.xz(), to.point.xz(), from.polygon);
        for _ in 0..self.all.len() {
            if at == to.polygon {
                return true;
            }
            let exits = self.all[at as usize].edges().filter_map(|(a, b, beyond)| {
                let (before, after) = (inside(a, b, start), inside(a, b, end));
                // Of two edges in line, the one to leave by is the one that the line crosses.
                let miss =
                    |share: f32| nearest_on(a, b, start.lerp(end, share)).distance(start.lerp(end, share));
                (after < 0.0 && before > after).then(|| (miss(before / (before - after)), beyond))
            });
            match exits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, Some(beyond))) => at = beyond,
                _ => return false,
            }
        }
        false
    }
}
