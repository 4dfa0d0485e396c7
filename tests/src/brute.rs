//! An independent check: plain `f64` geometry over every triangle nearby, sharing no code with the product.

use std::collections::HashMap;

use glam::{DAffine3, DVec3, Vec3};
use surefoot::world::Tags;
use surefoot_level::Level;

type Triangle = [DVec3; 3];

const CELL: f64 = 4.0;

/// Solid triangles, listed by the columns that their bounds cross.
pub struct Soup {
    triangles: Vec<Triangle>,
    columns: HashMap<(i64, i64), Vec<usize>>,
}

fn columns(min: DVec3, max: DVec3) -> impl Iterator<Item = (i64, i64)> {
    let cell = |value: f64| (value / CELL).floor() as i64;
    (cell(min.x)..=cell(max.x)).flat_map(move |x| (cell(min.z)..=cell(max.z)).map(move |z| (x, z)))
}

fn bounds([a, b, c]: &Triangle) -> (DVec3, DVec3) {
    (a.min(*b).min(*c), a.max(*b).max(*c))
}

impl Soup {
    /// From triangles as a file gives them.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let has_area = |[a, b, c]: &Triangle| (*b - *a).cross(*c - *a).length() > 1e-9;
        let triangles: Vec<Triangle> =
            triangles.into_iter().map(|t| t.map(|corner| corner.as_dvec3())).filter(has_area).collect();
        let mut by_column: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (min, max)) in triangles.iter().map(bounds).enumerate() {
            columns(min, max).for_each(|column| by_column.entry(column).or_default().push(index));
        }
        Self { triangles, columns: by_column }
    }

    /// From the triangles of `level` that block from every side.
    pub fn of(level: &Level<'_>) -> Self {
        let soft = Tags::WATER | Tags::NO_COLLISION | Tags::ONE_WAY;
        Self::new(
            level
                .triangles()
                .filter(|(_, surface)| !surface.tags.intersects(soft))
                .map(|(corners, _)| corners),
        )
    }

    fn near(&self, a: DVec3, b: DVec3, reach: f64) -> impl Iterator<Item = &Triangle> {
        let (min, max) = (a.min(b) - reach, a.max(b) + reach);
        let listed = columns(min, max).filter_map(|column| self.columns.get(&column)).flatten();
        listed
            .map(|index| &self.triangles[*index])
            .filter(move |t| bounds(t).0.cmple(max).all() && bounds(t).1.cmpge(min).all())
    }

    /// The distance from a segment to the nearest triangle, or `reach` if that is less.
    pub fn distance(&self, a: DVec3, b: DVec3, reach: f64) -> f64 {
        self.near(a, b, reach).map(|triangle| segment_to_triangle(a, b, triangle)).fold(reach, f64::min)
    }

    /// How deep a capsule is in the triangles, or zero.
    pub fn depth(&self, feet: Vec3, up: Vec3, radius: f32, height: f32) -> f32 {
        let at = |lift: f32| feet.as_dvec3() + (up * lift).as_dvec3();
        radius - self.distance(at(radius), at((height - radius).max(radius)), radius.into()) as f32
    }

    /// Whether a triangle lies between two points.
    pub fn separates(&self, a: Vec3, b: Vec3) -> bool {
        self.near(a.as_dvec3(), b.as_dvec3(), 0.0)
            .any(|triangle| crosses(a.as_dvec3(), b.as_dvec3(), triangle))
    }
}

fn is_over(point: DVec3, [a, b, c]: &Triangle) -> bool {
    let normal = (*b - *a).cross(*c - *a);
    [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (**to - **from).cross(point - **from).dot(normal) >= 0.0)
}

fn height_over(point: DVec3, [a, b, c]: &Triangle) -> f64 {
    (point - *a).dot((*b - *a).cross(*c - *a).normalize())
}

fn crosses(a: DVec3, b: DVec3, triangle: &Triangle) -> bool {
    let (from, to) = (height_over(a, triangle), height_over(b, triangle));
    from * to < 0.0 && is_over(a.lerp(b, from / (from - to)), triangle)
}

fn point_to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b).max(1e-30)).clamp(0.0, 1.0)))
}

/// The least is at one of the four ends, or where the lines are closest.
fn segment_to_segment(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> f64 {
    let ends = [
        point_to_segment(a, c, d),
        point_to_segment(b, c, d),
        point_to_segment(c, a, b),
        point_to_segment(d, a, b),
    ];
    let across = (b - a).cross(d - c);
    let share = ((c - a).cross(d - c).dot(across) / across.length_squared().max(1e-30)).clamp(0.0, 1.0);
    ends.into_iter().fold(point_to_segment(a.lerp(b, share), c, d), f64::min)
}

fn segment_to_triangle(a: DVec3, b: DVec3, triangle: &Triangle) -> f64 {
    if crosses(a, b, triangle) {
        return 0.0;
    }
    let faces =
        [a, b].into_iter().filter(|end| is_over(*end, triangle)).map(|end| height_over(end, triangle).abs());
    faces
        .chain((0..3).map(|edge| segment_to_segment(a, b, triangle[edge], triangle[(edge + 1) % 3])))
        .fold(f64::MAX, f64::min)
}

/// A body at one moment. Up is +Y.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Its lowest point.
    pub feet: Vec3,
    /// In metres.
    pub radius: f32,
    /// From the feet to the top of the head.
    pub height: f32,
}

impl Figure {
    fn spine(&self) -> [DVec3; 2] {
        [self.radius, (self.height - self.radius).max(self.radius)]
            .map(|lift| self.feet.as_dvec3() + DVec3::Y * f64::from(lift))
    }

    /// The centre of its round bottom.
    pub fn base(&self) -> DVec3 {
        self.spine()[0]
    }

    /// How deep it is in another body. It is negative if they are apart.
    pub fn depth_in(&self, other: &Self) -> f64 {
        let [a, b] = self.spine();
        let [c, d] = other.spine();
        f64::from(self.radius + other.radius) - segment_to_segment(a, b, c, d)
    }
}

/// A convex solid, such as a box, at one moment.
pub struct Block(Vec<Triangle>);

impl Block {
    /// From the triangles round it.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self(triangles.into_iter().map(|corners| corners.map(|corner| corner.as_dvec3())).collect())
    }

    fn middle(&self) -> DVec3 {
        self.0.iter().flatten().sum::<DVec3>() / (3 * self.0.len()) as f64
    }

    /// How deep a body is in it, up to the body's radius. It is negative if they are apart.
    pub fn depth_of(&self, figure: &Figure) -> f64 {
        let [a, b] = figure.spine();
        let middle = self.middle();
        let is_inside = self.0.iter().all(|face| height_over(a, face) * height_over(middle, face) > 0.0);
        let nearest = self.0.iter().map(|face| segment_to_triangle(a, b, face)).fold(f64::MAX, f64::min);
        f64::from(figure.radius) - if is_inside { 0.0 } else { nearest }
    }

    /// Whether a point that went from `from` to `to`, while the solid went from `self` to `later`, crossed a face over
    /// `margin` metres from that face's edges. Nearer to an edge, it may have gone round.
    pub fn was_crossed(&self, later: &Self, from: DVec3, to: DVec3, margin: f64) -> bool {
        // The widest triangle gives a frame, in which `from` is taken along.
        let frame = |[a, b, c]: Triangle| {
            let along = (b - a).normalize();
            let normal = along.cross(c - a).normalize();
            DAffine3::from_cols(along, normal.cross(along), normal, a)
        };
        let area = |index: &usize| {
            let [a, b, c] = self.0[*index];
            (b - a).cross(c - a).length()
        };
        let widest = (0..self.0.len()).max_by(|a, b| area(a).total_cmp(&area(b))).unwrap();
        let from = (frame(later.0[widest]) * frame(self.0[widest]).inverse()).transform_point3(from);
        let Some(way) = (to - from).try_normalize() else { return false };
        let (across, over) = way.any_orthonormal_pair();
        [across, -across, over, -over]
            .map(|side| side * margin)
            .iter()
            .all(|aside| later.0.iter().any(|face| crosses(from + *aside, to + *aside, face)))
    }
}
