//! One step of A*: the successors of a node.
//!
//! On open ground they are the other edges of its polygon. Among obstacles they are the stretches of those edges that
//! are free, and the corners of rings that a line from the node grazes. A polygon is convex, so a shortest way within it
//! bends nowhere else, and no gap between rings is missed.

use surefoot::math::Vec2;

use super::nodes::{Key, Known, Nodes, Visit};
use super::sight::{Sight, best_share};
use crate::areas::ANY_OPEN;
use crate::discs::{DiscSet, Discs, members};
use crate::format::{NONE, StoredLink, beyond, links_of, twin};
use crate::mesh::Mesh;
use crate::plane::{TOUCH, between, level};
use crate::polygon::Place;
use crate::request::LinkRules;

/// A node that has left the queue, and what its successors need.
pub(super) struct Expansion<'a> {
    pub(super) mesh: &'a Mesh<'a>,
    pub(super) discs: &'a Discs,
    /// Those that reach into the node's polygon.
    pub(super) near: DiscSet,
    pub(super) goal: Place,
    pub(super) least_rate: f32,
    pub(super) links: &'a LinkRules,
    pub(super) node: u32,
    pub(super) visit: Visit,
}

impl Expansion<'_> {
    #[inline]
    pub(super) fn offer_successors(&self, nodes: &mut Nodes<'_>) {
        if self.near == 0 {
            self.cross_edges(nodes);
        } else {
            self.cross_stretches(nodes);
            self.go_round_rings(nodes);
        }
        let polygon = self.visit.place.polygon;
        for index in links_of(&self.mesh.parts.polygons[polygon as usize]) {
            self.take_link(index, nodes);
        }
        if polygon == self.goal.polygon && self.sees(self.goal.point) {
            self.offer_pinned(Key::Goal, self.goal, self.cost_to(self.goal.point), nodes);
        }
    }

    /// Whether the line to a point in the node's polygon stays out of the discs.
    pub(super) fn sees(&self, point: Vec2) -> bool {
        self.discs.allow(self.near, self.visit.place.point, point)
    }

    /// The cost from the start to a point in the node's polygon.
    pub(super) fn cost_to(&self, point: Vec2) -> f32 {
        self.visit.sight.cost_to(self.gate(), point, self.mesh.rate(self.visit.place.polygon))
    }

    /// The right and the left end of the edge by which the polygon was entered.
    #[inline(always)]
    fn gate(&self) -> [Vec2; 2] {
        if self.visit.gate == NONE {
            return [self.visit.place.point; 2];
        }
        let edge = self.mesh.parts.outline(self.visit.place.polygon).edge(self.visit.gate);
        [edge.to, edge.from]
    }

    #[inline(always)]
    fn estimate(&self, visit: &Visit) -> f32 {
        visit.cost + visit.place.point.distance(self.goal.point) * self.least_rate
    }

    fn offer_pinned(&self, key: Key, place: Place, cost: f32, nodes: &mut Nodes<'_>) {
        let visit = Visit::pinned(key, self.node, place, cost);
        nodes.offer(nodes.find(key), visit, self.estimate(&visit));
    }

    #[inline(always)]
    fn cross_edges(&self, nodes: &mut Nodes<'_>) {
        let rate = self.mesh.rate(self.visit.place.polygon);
        let gate = self.gate();
        for edge in self.mesh.parts.outline(self.visit.place.polygon).edges() {
            if edge.index == self.visit.gate || !self.mesh.leads_on(edge.entry, ANY_OPEN) {
                continue;
            }
            let key = Key::Edge(edge.index.min(twin(edge.entry)));
            let known = nodes.find(key);
            if matches!(known, Known::Done) {
                continue;
            }
            let ends = [edge.from, edge.to];
            let sight = self.visit.sight.through(gate, ends, rate);
            let (point, cost) = sight.crossing(ends, self.goal.point, rate);
            let place = Place { polygon: beyond(edge.entry), point };
            let mut visit = Visit { key, parent: self.node, place, cost, gate: twin(edge.entry), sight };
            // A funnel knows nothing of costs, and would move the crossing to lengthen the dearer side.
            if self.mesh.rate(place.polygon) != rate {
                visit.gate = NONE;
                visit.sight = Sight::all_round(point, cost);
            }
            nodes.offer(known, visit, self.estimate(&visit));
        }
    }

    fn cross_stretches(&self, nodes: &mut Nodes<'_>) {
        let here = self.visit.place;
        for edge in self.mesh.parts.outline(here.polygon).edges() {
            if !self.mesh.leads_on(edge.entry, ANY_OPEN) {
                continue;
            }
            let mut stretch = 0;
            self.discs.free_stretches(self.near, edge.from, edge.to, |shares| {
                let key = Key::Stretch { edge: edge.index, stretch };
                stretch += 1;
                if matches!(nodes.find(key), Known::Done) {
                    return;
                }
                let ends = shares.map(|share| between(edge.from, edge.to, share));
                // The middle is the same from every node, so some node sees it if the stretch can be reached.
                let choices = [best_share(ends, here.point, self.goal.point), 0.5];
                let mut points = choices.into_iter().map(|share| between(ends[0], ends[1], share));
                if let Some(point) = points.find(|point| self.sees(*point)) {
                    let place = Place { polygon: beyond(edge.entry), point };
                    self.offer_pinned(key, place, self.cost_to(point), nodes);
                }
            });
        }
    }

    fn go_round_rings(&self, nodes: &mut Nodes<'_>) {
        let Place { polygon, point: here } = self.visit.place;
        let outline = self.mesh.parts.outline(polygon);
        for index in members(self.near) {
            let disc = self.discs.get(index);
            for corner in disc.tangents(here) {
                let key = Key::Ring { polygon, disc: index as u8, corner: corner as u8 };
                let point = disc.corner(corner);
                let is_successor = !matches!(nodes.find(key), Known::Done)
                    && outline.nearest(point).distance_squared(point) < 0.01 * TOUCH * TOUCH
                    && self.sees(point);
                if is_successor {
                    self.offer_pinned(key, Place { polygon, point }, self.cost_to(point), nodes);
                }
            }
            // A goal between a disc and its ring may be seen only from a corner that lies in the next polygon.
            let hugs_disc = self.goal.point.distance(disc.center) < disc.outer_radius();
            if hugs_disc && polygon != self.goal.polygon {
                let cast = self.mesh.raycast(self.visit.place, self.goal.point, ANY_OPEN, self.discs);
                if self.mesh.arrives(&cast, self.goal) {
                    self.offer_pinned(Key::Goal, self.goal, self.visit.cost + cast.cost, nodes);
                }
            }
        }
    }

    fn take_link(&self, index: u32, nodes: &mut Nodes<'_>) {
        let link = StoredLink::read(&self.mesh.parts.links[index as usize]);
        let length = link.from.distance(link.to);
        let metres = match link.traversal {
            Some(traversal) => self.links.filter.and_then(|filter| filter.cost(&traversal, length)),
            None => Some(length),
        };
        let Some(metres) = metres.filter(|_| !self.links.avoided.contains(&Some(index))) else { return };
        let rate = self.mesh.area_rate(link.area);
        let landing = Place { polygon: link.landing, point: level(link.to) };
        let is_open = rate <= ANY_OPEN && self.mesh.rate(link.landing) <= ANY_OPEN;
        let is_free =
            || self.discs.allow(self.discs.touching(self.mesh, link.landing), landing.point, landing.point);
        if is_open && self.sees(level(link.from)) && is_free() {
            let cost = self.cost_to(level(link.from)) + metres * rate + link.cost;
            self.offer_pinned(Key::Link(index), landing, cost, nodes);
        }
    }
}
