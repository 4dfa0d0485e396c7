//! The checks that let queries trust a mesh: every index is in bounds, every number is finite and every walk ends.

use core::ops::Range;

use crate::format::{
    self, BranchKind, FormatError, MAX_COORDINATE, NONE, Parts, PolygonEntry, StoredLink, beyond, box_of,
    corner, edges_of, is_in_range, island_of, links_of, point, relief_of, twin,
};

/// How far the axes may be from unit length and from right angles.
const AXIS_ERROR: f32 = 1e-3;

impl<'a> Parts<'a> {
    pub(crate) fn checked(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let parts = Self::split(bytes)?;
        // Each check relies on those before it.
        let is_sound = parts.checksum() == format::checksum(bytes)
            && parts.header_is_sound()
            && parts.runs_are_sound()
            && parts.points_are_sound()
            && parts.polygons.iter().zip(0..).all(|(polygon, index)| parts.joins_are_sound(polygon, index))
            && parts.polygons.iter().all(|polygon| parts.links_are_sound(polygon))
            && parts.tree_is_sound();
        if is_sound { Ok(parts) } else { Err(FormatError::Damaged) }
    }

    fn header_is_sound(&self) -> bool {
        let frame = self.frame();
        let [x, y, z] = frame.axes;
        let errors = [x.dot(x) - 1.0, y.dot(y) - 1.0, x.dot(y), x.cross(y).distance(z)];
        is_in_range(frame.origin)
            && errors.iter().all(|error| error.abs() < AXIS_ERROR)
            && self.body().build().is_ok()
    }

    /// Whether the polygons share out the edges and the links in order, and their relief exists.
    fn runs_are_sound(&self) -> bool {
        let fits = |run: &Range<u32>, count: usize| run.start <= run.end && run.end as usize <= count;
        let mut next_edge = 0;
        let mut next_link = 0;
        for polygon in self.polygons {
            let edges = edges_of(polygon);
            let links = links_of(polygon);
            let is_sound = edges.start == next_edge
                && links.start == next_link
                && fits(&edges, self.edges.len())
                && fits(&links, self.links.len())
                && fits(&relief_of(polygon), self.relief.len())
                && !matches!(edges.len(), 1 | 2);
            if !is_sound {
                return false;
            }
            next_edge = edges.end;
            next_link = links.end;
        }
        next_edge as usize == self.edges.len() && next_link as usize == self.links.len()
    }

    fn points_are_sound(&self) -> bool {
        self.edges.iter().all(|edge| is_in_range(point(edge, 0)))
            && self.relief.iter().all(|triangle| [0, 3, 6].iter().all(|at| is_in_range(point(triangle, *at))))
    }

    /// Whether each edge that leads somewhere is led back to. A walk round a corner then comes to an end.
    fn joins_are_sound(&self, polygon: &PolygonEntry, index: u32) -> bool {
        let edges = edges_of(polygon);
        edges.clone().all(|at| {
            let edge = &self.edges[at as usize];
            if beyond(edge) == NONE {
                return true;
            }
            let Some(other) = self.polygons.get(beyond(edge) as usize) else { return false };
            if !edges_of(other).contains(&twin(edge)) {
                return false;
            }
            let back = &self.edges[twin(edge) as usize];
            let next = if at + 1 == edges.end { edges.start } else { at + 1 };
            beyond(edge) != index
                && beyond(back) == index
                && twin(back) == at
                && corner(back) == corner(&self.edges[next as usize])
                && island_of(other) == island_of(polygon)
        })
    }

    fn links_are_sound(&self, polygon: &PolygonEntry) -> bool {
        links_of(polygon).map(|at| StoredLink::read(&self.links[at as usize])).all(|link| {
            is_in_range(link.from)
                && is_in_range(link.to)
                && (0.0..=MAX_COORDINATE).contains(&link.cost)
                && link.traversal.iter().all(format::is_sound)
                && self.has_corners(link.landing)
                && island_of(&self.polygons[link.landing as usize]) == island_of(polygon)
        })
    }

    /// Whether every skip goes forward, so that a walk meets each branch at most once.
    fn tree_is_sound(&self) -> bool {
        self.branches.iter().enumerate().all(|(index, branch)| {
            let leads_on = match BranchKind::of(branch) {
                BranchKind::Inner { skip_to } => (index + 1..=self.branches.len()).contains(&skip_to),
                BranchKind::Leaf { polygon } => self.has_corners(polygon),
            };
            leads_on && box_of(branch).into_iter().all(is_in_range)
        })
    }

    pub(crate) fn has_corners(&self, polygon: u32) -> bool {
        self.polygons.get(polygon as usize).is_some_and(|polygon| !edges_of(polygon).is_empty())
    }
}
