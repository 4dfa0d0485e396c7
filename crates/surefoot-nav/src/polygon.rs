//! One convex polygon, in the mesh's own axes.

use surefoot::math::{Vec2, Vec3};

use crate::format::{EdgeEntry, NONE, Parts, ReliefEntry, beyond, corner, edges_of, point, relief_of, twin};
use crate::mesh::Mesh;
use crate::plane::{at_height, height_on, left_of, nearest_on};

/// A point on a polygon.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) polygon: u32,
    pub(crate) point: Vec2,
}

/// An edge of a polygon. To one who leaves by it, `from` is on the right and `to` on the left.
#[derive(Clone, Copy)]
pub(crate) struct Edge<'a> {
    pub(crate) index: u32,
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    pub(crate) entry: &'a EdgeEntry,
}

/// A polygon's corners, anticlockwise from above.
#[derive(Clone, Copy)]
pub(crate) struct Outline<'a> {
    first: u32,
    pub(crate) entries: &'a [EdgeEntry],
}

impl<'a> Outline<'a> {
    #[inline(always)]
    pub(crate) fn edges(self) -> impl Iterator<Item = Edge<'a>> {
        (0..self.entries.len()).map(move |at| self.edge(self.first + at as u32))
    }

    /// One of its edges, by its index in the mesh.
    #[inline(always)]
    pub(crate) fn edge(self, index: u32) -> Edge<'a> {
        let at = (index - self.first) as usize;
        let entry = &self.entries[at];
        let next = self.entries.get(at + 1).unwrap_or(&self.entries[0]);
        Edge { index, from: corner(entry), to: corner(next), entry }
    }

    #[inline]
    pub(crate) fn after(self, edge: u32) -> u32 {
        if (edge + 1 - self.first) as usize == self.entries.len() { self.first } else { edge + 1 }
    }

    #[inline]
    pub(crate) fn before(self, edge: u32) -> u32 {
        if edge == self.first { edge + self.entries.len() as u32 - 1 } else { edge - 1 }
    }

    /// The point of the polygon that is nearest to `point`.
    #[inline]
    pub(crate) fn nearest(self, point: Vec2) -> Vec2 {
        if self.edges().all(|edge| left_of(edge.from, edge.to, point) >= 0.0) {
            return point;
        }
        // Every edge is tried. Of several in line, rounding may put a point outside any but the one that it is on.
        let mut nearest = point;
        let mut least = f32::INFINITY;
        for edge in self.edges() {
            let on_edge = nearest_on(edge.from, edge.to, point);
            let distance = on_edge.distance_squared(point);
            if distance < least {
                least = distance;
                nearest = on_edge;
            }
        }
        nearest
    }

    /// The least corner of the box round it, and the greatest.
    pub(crate) fn bounds(self) -> [Vec2; 2] {
        let corners = self.entries.iter().map(corner);
        corners.fold([Vec2::MAX, Vec2::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
    }
}

pub(crate) fn triangle(entry: &ReliefEntry) -> [Vec3; 3] {
    [point(entry, 0), point(entry, 3), point(entry, 6)]
}

impl<'a> Parts<'a> {
    #[inline(always)]
    pub(crate) fn outline(&self, polygon: u32) -> Outline<'a> {
        let edges = edges_of(&self.polygons[polygon as usize]);
        Outline { first: edges.start, entries: &self.edges[edges.start as usize..edges.end as usize] }
    }

    #[inline]
    pub(crate) fn relief(&self, polygon: u32) -> &'a [ReliefEntry] {
        let run = relief_of(&self.polygons[polygon as usize]);
        &self.relief[run.start as usize..run.end as usize]
    }

    /// The height of the ground at a place.
    pub(crate) fn height(&self, place: Place) -> f32 {
        height_on(self.relief(place.polygon).iter().map(triangle), place.point).unwrap_or_else(|| {
            let Some((first, rest)) = self.outline(place.polygon).entries.split_first() else { return 0.0 };
            let first = point(first, 0);
            let fan = rest.windows(2).map(|pair| [first, point(&pair[0], 0), point(&pair[1], 0)]);
            height_on(fan, place.point).unwrap_or(first.y)
        })
    }

    pub(crate) fn on_ground(&self, place: Place) -> Vec3 {
        at_height(place.point, self.height(place))
    }
}

impl Mesh<'_> {
    /// Whether an edge leads to a polygon that costs no more than `ceiling`.
    #[inline(always)]
    pub(crate) fn leads_on(&self, edge: &EdgeEntry, ceiling: f32) -> bool {
        beyond(edge) != NONE && self.rate(beyond(edge)) <= ceiling
    }

    /// Visits the other polygons round the corner at which `edge` of `polygon` begins, as far as borders and
    /// `ceiling` allow. If the corner is on a border, gives the next corners along that, to the left and the right of
    /// one who faces it.
    pub(crate) fn round_corner(
        &self,
        polygon: u32,
        edge: u32,
        ceiling: f32,
        mut visit: impl FnMut(u32),
    ) -> Option<[Vec2; 2]> {
        let mut leaving = self.parts.outline(polygon).edge(edge);
        while self.leads_on(leaving.entry, ceiling) {
            let outline = self.parts.outline(beyond(leaving.entry));
            let next = outline.edge(outline.after(twin(leaving.entry)));
            if next.index == edge {
                return None;
            }
            visit(beyond(leaving.entry));
            leaving = next;
        }
        let outline = self.parts.outline(polygon);
        let mut arriving = outline.edge(outline.before(edge));
        // The second test ends the walk when only the first polygon is over the ceiling.
        while self.leads_on(arriving.entry, ceiling) && twin(arriving.entry) != edge {
            visit(beyond(arriving.entry));
            let outline = self.parts.outline(beyond(arriving.entry));
            arriving = outline.edge(outline.before(twin(arriving.entry)));
        }
        Some([leaving.to, arriving.from])
    }
}
