//! Finds which polygons are neighbours.
//!
//! Corners that nearly coincide are welded, edges that lie along part of another are split, and then edges with the
//! same two ends are paired. So the two sides of a join are always the very same segment from above.

use alloc::vec::Vec;

use surefoot::math::{Vec2, Vec3};
use surefoot::motor::BodyTuning;

use super::face::Face;
use crate::plane::{at_height, left_of, level, passes_within, share_along};

/// Metres across the strips in which points are sorted.
const STRIP: f32 = 2.0;

/// The metres by which two things may differ and still be one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tolerance {
    pub(super) level: f32,
    pub(super) height: f32,
}

impl Tolerance {
    pub(super) fn of(body: &BodyTuning) -> Self {
        Self { level: body.radius / 40.0, height: body.step_height + 0.5 * body.radius }
    }
}

/// An edge, or the corner at which it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EdgeId {
    pub(super) face: u32,
    pub(super) at: u32,
}

/// For each edge of each polygon, the edge that it is joined to.
pub(super) type Twins = Vec<Vec<Option<EdgeId>>>;

struct Joiner<'a> {
    faces: &'a mut [Face],
    relief: &'a [[Vec3; 3]],
    tolerance: Tolerance,
    may_join: &'a dyn Fn(u32, u32) -> bool,
}

/// Joins `faces`. `may_join` is asked about their sources.
pub(super) fn join(
    faces: &mut [Face],
    relief: &[[Vec3; 3]],
    tolerance: Tolerance,
    may_join: &dyn Fn(u32, u32) -> bool,
) -> Twins {
    let mut joiner = Joiner { faces, relief, tolerance, may_join };
    joiner.drop_degenerate();
    let twins = joiner.pair();
    joiner.weld(&twins);
    joiner.drop_degenerate();
    let twins = joiner.pair();
    joiner.split(&twins);
    joiner.pair()
}

/// The edges that are joined to nothing.
fn loose(twins: &Twins) -> impl Iterator<Item = EdgeId> + '_ {
    twins.iter().zip(0..).flat_map(|(edges, face)| {
        edges.iter().zip(0..).filter(|(twin, _)| twin.is_none()).map(move |(_, at)| EdgeId { face, at })
    })
}

/// A key that is the same for equal points, whatever the signs of their zeros.
fn bits(point: Vec3) -> [u32; 2] {
    [(point.x + 0.0).to_bits(), (point.z + 0.0).to_bits()]
}

impl Joiner<'_> {
    fn ends(&self, edge: EdgeId) -> [Vec3; 2] {
        self.faces[edge.face as usize].edge(edge.at as usize)
    }

    fn all_edges(&self) -> impl Iterator<Item = EdgeId> + '_ {
        let faces = self.faces.iter().zip(0..);
        faces.flat_map(|(own, face)| (0..own.corners.len() as u32).map(move |at| EdgeId { face, at }))
    }

    fn drop_degenerate(&mut self) {
        for face in &mut *self.faces {
            face.corners.dedup_by_key(|corner| bits(*corner));
            if face.corners.first().copied().map(bits) == face.corners.last().copied().map(bits) {
                face.corners.pop();
            }
            if !face.has_area() {
                face.corners.clear();
            }
        }
    }

    /// Moves the corners of loose edges, from above, onto an earlier one that is within the tolerance. Corners that
    /// coincide move together, so no join is undone.
    fn weld(&mut self, twins: &Twins) {
        let mut points: Vec<Vec3> = loose(twins).flat_map(|edge| self.ends(edge)).collect();
        points.sort_unstable_by_key(|point| (bits(*point), point.y.to_bits()));
        points.dedup();
        let strips = Strips::new(points.iter().map(|point| level(*point)));
        let mut moves: Vec<Option<Vec2>> = alloc::vec![None; points.len()];
        for (index, point) in points.iter().enumerate() {
            let is_anchor = |other: &usize| {
                *other < index
                    && moves[*other].is_none()
                    && bits(points[*other]) != bits(*point)
                    && level(points[*other]).distance(level(*point)) <= self.tolerance.level
                    && (points[*other].y - point.y).abs() <= self.tolerance.height
            };
            let anchor = strips.near([level(*point); 2], self.tolerance.level).filter(is_anchor).min();
            moves[index] = anchor.map(|anchor| level(points[anchor]));
        }
        for corner in self.faces.iter_mut().flat_map(|face| &mut face.corners) {
            let first = points.partition_point(|point| bits(*point) < bits(*corner));
            let same = points[first..].iter().take_while(|point| bits(**point) == bits(*corner));
            let mut on_storey = same
                .zip(&moves[first..])
                .filter(|(point, _)| (point.y - corner.y).abs() <= self.tolerance.height);
            if let Some(place) = on_storey.find_map(|(_, place)| *place) {
                *corner = at_height(place, corner.y);
            }
        }
    }

    /// Whether two edges may join at a point that is on both. Their corners or their relief must agree on its height.
    fn agree_at(&self, edges: [EdgeId; 2], point: Vec2) -> bool {
        let [a, b] = edges.map(|edge| self.height_along(edge, point));
        let on_relief = |edge: EdgeId| self.faces[edge.face as usize].relief_height(self.relief, point);
        (a - b).abs() <= self.tolerance.height
            || (on_relief(edges[0]).unwrap_or(a) - on_relief(edges[1]).unwrap_or(b)).abs()
                <= self.tolerance.height
    }

    fn height_along(&self, edge: EdgeId, point: Vec2) -> f32 {
        let [from, to] = self.ends(edge);
        from.y + (to.y - from.y) * share_along(level(from), level(to), point)
    }

    fn may_join(&self, [a, b]: [EdgeId; 2], ends: [Vec2; 2]) -> bool {
        a.face != b.face
            && ends.iter().all(|end| self.agree_at([a, b], *end))
            && (self.may_join)(self.faces[a.face as usize].source, self.faces[b.face as usize].source)
    }

    /// Pairs edges that have the same ends in opposite order.
    fn pair(&self) -> Twins {
        let key = |edge: EdgeId| self.ends(edge).map(bits);
        let mut sorted: Vec<_> = self.all_edges().map(|edge| (key(edge), edge)).collect();
        sorted.sort_unstable();
        let mut twins: Twins = self.faces.iter().map(|face| alloc::vec![None; face.corners.len()]).collect();
        for &([from, to], edge) in sorted.iter().filter(|([from, to], _)| from < to) {
            let first = sorted.partition_point(|(ends, _)| *ends < [to, from]);
            let opposite = sorted[first..].iter().take_while(|(ends, _)| *ends == [to, from]);
            let ends = self.ends(edge);
            let rise = |other: &EdgeId| (self.ends(*other)[1].y - ends[0].y).abs().to_bits();
            let twin = opposite
                .map(|(_, other)| *other)
                .filter(|other| twins[other.face as usize][other.at as usize].is_none())
                .filter(|other| self.may_join([edge, *other], ends.map(level)))
                .min_by_key(rise);
            if let Some(twin) = twin {
                twins[edge.face as usize][edge.at as usize] = Some(twin);
                twins[twin.face as usize][twin.at as usize] = Some(edge);
            }
        }
        twins
    }

    /// The ends of the stretch along which two edges face each other.
    fn overlap(&self, [a, b]: [EdgeId; 2]) -> Option<[Vec2; 2]> {
        let [from, to] = self.ends(a).map(level);
        let [other_to, other_from] = self.ends(b).map(level);
        let direction = (to - from).normalize_or_zero();
        let start = if (other_from - from).dot(direction) > 0.0 { other_from } else { from };
        let end = if (other_to - to).dot(direction) < 0.0 { other_to } else { to };
        let reach = self.tolerance.level;
        let is_on_both = |point| {
            passes_within(from, to, point, reach) && passes_within(other_from, other_to, point, reach)
        };
        let is_long = (end - start).dot(direction) > reach;
        (is_long && is_on_both(start) && is_on_both(end)).then_some([start, end])
    }

    /// Gives each loose edge a corner wherever one that faces it begins or ends.
    fn split(&mut self, twins: &Twins) {
        let edges: Vec<_> = loose(twins).collect();
        let strips = Strips::new(edges.iter().flat_map(|edge| self.ends(*edge).map(level)));
        let mut splits = Vec::new();
        for &edge in &edges {
            let [from, to] = self.ends(edge).map(level);
            for end in strips.near([from, to], self.tolerance.level) {
                let other = edges[end / 2];
                let point = level(self.ends(other)[end % 2]);
                let is_split = point != from
                    && point != to
                    && left_of(from, to, point).abs() <= self.tolerance.level * from.distance(to)
                    && self
                        .overlap([edge, other])
                        .is_some_and(|ends| ends.contains(&point) && self.may_join([edge, other], ends));
                if is_split {
                    let corner = at_height(point, self.height_along(edge, point));
                    splits.push((edge, share_along(from, to, point), corner));
                }
            }
        }
        // Corners are inserted from the last back, so that the edges before them keep their numbers.
        splits.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        splits.dedup_by_key(|(edge, _, corner)| (*edge, bits(*corner)));
        for (edge, _, corner) in splits {
            self.faces[edge.face as usize].corners.insert(edge.at as usize + 1, corner);
        }
    }
}

/// Points sorted by strips along X and then by Z, each with its index.
struct Strips(Vec<(i32, f32, usize)>);

impl Strips {
    fn strip(x: f32) -> i32 {
        libm::floorf(x / STRIP) as i32
    }

    fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let mut sorted: Vec<_> =
            points.enumerate().map(|(index, point)| (Self::strip(point.x), point.y, index)).collect();
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        Self(sorted)
    }

    /// The indices of all points within `margin` of the box round `ends`, and of some others.
    fn near(&self, [a, b]: [Vec2; 2], margin: f32) -> impl Iterator<Item = usize> + '_ {
        let low = a.min(b) - margin;
        let high = a.max(b) + margin;
        let first_in = move |strip: i32| self.0.partition_point(|point| (point.0, point.1) < (strip, low.y));
        let mut at = first_in(Self::strip(low.x));
        core::iter::from_fn(move || {
            loop {
                let &(strip, z, index) = self.0.get(at).filter(|point| point.0 <= Self::strip(high.x))?;
                if z < low.y {
                    at = first_in(strip);
                } else if z > high.y {
                    at = first_in(strip + 1);
                } else {
                    at += 1;
                    return Some(index);
                }
            }
        })
    }
}
