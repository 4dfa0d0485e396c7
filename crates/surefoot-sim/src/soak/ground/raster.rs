//! Where the lines of an upright grid meet the triangles that are not too steep to stand on.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use surefoot::motor::BodyTuning;

use crate::geometry::Geometry;

/// A large level gets a wider grid, so that there are about this many samples at most.
const MOST_SAMPLES: f64 = 200_000.0;
/// And so that no more than this many rows of triangles are scanned.
const MOST_ROWS: f64 = 20_000_000.0;
/// The grid is moved by this share of a cell, off the round numbers where walls and seams lie.
const SHIFT: f64 = 0.371;
/// Samples of one column within this many metres are one.
const FLUSH: f32 = 0.02;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) column: [i32; 2],
    pub(super) point: Vec3,
    /// The cosine of its slope.
    pub(super) levelness: f32,
}

pub(super) struct Raster {
    /// By column, and from the top down.
    pub(super) points: Vec<Sample>,
    pub(super) spacing: f32,
}

impl Raster {
    pub(super) fn new(geometry: &Geometry, body: &BodyTuning) -> Self {
        let steepest = libm::cos(f64::from(body.max_slope_degrees).to_radians()).max(0.01);
        let floors = || {
            let with_cross = |[a, b, c]: [DVec3; 3]| ([a, b, c], (b - a).cross(c - a));
            let all = geometry.solid().map(|corners| corners.map(|corner| corner.as_dvec3())).map(with_cross);
            all.filter(|(_, cross)| cross.y.abs() > steepest * cross.length())
        };
        let area: f64 = floors().map(|(_, cross)| 0.5 * cross.y.abs()).sum();
        let depth: f64 = floors().map(|([a, b, c], _)| a.z.max(b.z).max(c.z) - a.z.min(b.z).min(c.z)).sum();
        let spacing = f64::from(body.radius).max((area / MOST_SAMPLES).sqrt()).max(depth / MOST_ROWS);

        let mut points = Vec::new();
        for (corners, cross) in floors() {
            let levelness = (cross.y.abs() / cross.length()) as f32;
            for column in cells_in(corners.map(|corner| corner.xz() / spacing - SHIFT)) {
                let at = (DVec2::from(column.map(f64::from)) + SHIFT) * spacing;
                let height = corners[0].y - cross.xz().dot(at - corners[0].xz()) / cross.y;
                points.push(Sample { column, point: DVec3::new(at.x, height, at.y).as_vec3(), levelness });
            }
        }
        points.sort_by(|a, b| a.column.cmp(&b.column).then(b.point.y.total_cmp(&a.point.y)));
        points.dedup_by(|lower, upper| lower.column == upper.column && upper.point.y - lower.point.y < FLUSH);
        Self { points, spacing: spacing as f32 }
    }
}

/// The whole-numbered points in a flat triangle.
fn cells_in([a, b, c]: [DVec2; 3]) -> impl Iterator<Item = [i32; 2]> {
    let whole = |low: f64, high: f64| low.ceil() as i32..=high.floor() as i32;
    whole(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)).flat_map(move |row| {
        let crossing = |(from, to): (DVec2, DVec2)| {
            let share = (f64::from(row) - from.y) / (to.y - from.y);
            (0.0..=1.0).contains(&share).then_some(from.x + (to.x - from.x) * share)
        };
        let crossings = [(a, b), (b, c), (c, a)].into_iter().filter_map(crossing);
        let (left, right) =
            crossings.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
        whole(left, right).map(move |x| [x, row])
    })
}
