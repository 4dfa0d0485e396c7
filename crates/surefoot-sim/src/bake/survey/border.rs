//! Keeping the border back from its limits, and placing it between two points.

use std::cmp::Reverse;
use std::collections::HashSet;

use glam::Vec2;

use super::limits::{Limit, Width};
use super::{Beyond, Node, Survey, rank};
use crate::bake::grid::{DIRECTIONS, opposite};

/// The least and the most of the way to the next point at which a border may lie.
const CROSSING: [f32; 2] = [0.125, 0.875];
/// The share of that way which is never passed toward another floor.
const NEARLY_HALF: f32 = 0.375;

/// Where the border crosses the way from a point to the next.
#[derive(Clone, Copy, Debug)]
pub(in crate::bake) struct Crossing {
    /// The share of the way.
    pub(in crate::bake) share: f32,
    /// Whether the mesh is too narrow there to give anything up.
    pub(in crate::bake) is_narrow: bool,
}

impl Survey<'_> {
    /// The nodes that are joined to `first` by others within `reach` of `middle`, with itself.
    fn nodes_near(&self, first: usize, middle: Vec2, reach: f32) -> Vec<usize> {
        let mut found = vec![first];
        let mut seen = HashSet::from([first]);
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            let neighbours = (0..4).filter_map(|direction| self.neighbour(node, direction));
            let is_near = |other: &usize| self.place(self.nodes[*other].point).distance(middle) < reach;
            found.extend(neighbours.filter(is_near).filter(|other| seen.insert(*other)));
            next += 1;
        }
        found
    }

    /// Notes for each node the limit that it is most too near to.
    fn mark_crowded(&mut self) {
        for index in 0..self.nodes.len() {
            for beyond in self.nodes[index].beyond {
                let Beyond::Limit(limit) = beyond else { continue };
                for other in self.nodes_near(index, limit.point, limit.inset) {
                    let place = self.place(self.nodes[other].point);
                    // Beside the end of an edge, the border curves round it.
                    let radial = (place - limit.point).try_normalize().filter(|_| other != index);
                    let limit = Limit { normal: radial.unwrap_or(limit.normal), ..limit };
                    let node = &mut self.nodes[other];
                    let worst = node.crowded_by.map_or(0.0, |known| known.intrusion(place));
                    if limit.intrusion(place) > worst && !node.is_squeezed {
                        node.crowded_by = Some(limit);
                    }
                }
            }
        }
    }

    /// Lets the inset from a cliff dwindle toward a walkway, a beam or a gap, whose approach would otherwise be a thread.
    fn taper(&mut self) {
        let is_walkway = |beyond: &Beyond| matches!(beyond, Beyond::Limit(limit) if limit.bounds_walkway);
        let is_narrow = |node: &Node| node.is_squeezed || node.beyond.iter().any(is_walkway);
        let mut is_seen: Vec<bool> = self.nodes.iter().map(is_narrow).collect();
        let mut ring: Vec<usize> = (0..self.nodes.len()).filter(|index| is_seen[*index]).collect();
        // For a radius and a half there is none, and then it grows by half the distance.
        let mut most = -0.75 * self.grid.body.radius;
        while !ring.is_empty() && most < self.grid.body.radius {
            for &index in &ring {
                for beyond in &mut self.nodes[index].beyond {
                    if let Beyond::Limit(limit) = beyond {
                        limit.inset = limit.inset.min(most.max(self.grid.inset()));
                    }
                }
            }
            let neighbours =
                ring.iter().flat_map(|node| [0, 1, 2, 3].map(|direction| self.neighbour(*node, direction)));
            ring =
                neighbours.flatten().filter(|other| !std::mem::replace(&mut is_seen[*other], true)).collect();
            most += 0.5 * self.grid.cell;
        }
    }

    /// Drops the nodes that are too near a limit, except where that would cut a way, as in the mouth of a tight door.
    pub(super) fn drop_crowded(&mut self) {
        self.taper();
        self.mark_crowded();
        let depth = |(index, node): (usize, &Node)| {
            let intrusion = node.crowded_by?.intrusion(self.place(node.point));
            Some((Reverse(rank(intrusion)), node.point.to_array(), index))
        };
        let mut crowded: Vec<_> = self.nodes.iter().enumerate().filter_map(depth).collect();
        // From the outside in, and in the same order in every tile, so that two agree on their seam.
        crowded.sort_unstable();
        // A node that held on to one which was dropped after it goes in the second round.
        for &(_, _, index) in crowded.iter().chain(&crowded) {
            let neighbours = [0, 1, 2, 3].map(|direction| self.neighbour(index, direction));
            let joins_next = |direction: &usize| {
                let next = (direction + 1) % 4;
                let diagonal = neighbours[*direction].and_then(|it| self.neighbour(it, next));
                diagonal.is_some()
                    && diagonal == neighbours[next].and_then(|it| self.neighbour(it, *direction))
            };
            let groups = neighbours.iter().flatten().count() - (0..4).filter(joins_next).count();
            self.nodes[index].is_dropped |= groups == 1;
        }
    }

    /// Where the mesh ends in a direction in which a node has no neighbour.
    pub(in crate::bake) fn crossing(&self, index: usize, direction: usize) -> Crossing {
        let node = &self.nodes[index];
        let limit = match node.beyond[direction] {
            Beyond::Limit(limit) => Some(limit),
            Beyond::Node(other) => self.nodes[other].crowded_by,
            Beyond::Untried | Beyond::Nothing => None,
        };
        let step = DIRECTIONS[direction].as_vec2() * self.grid.cell;
        let share = match limit {
            Some(limit) if step.dot(limit.normal) < 0.0 => {
                limit.intrusion(self.place(node.point)) / step.dot(limit.normal)
            }
            _ => 0.0,
        };
        // Two floors that the body cannot pass between must not seem to meet.
        let facing = self.find(node.point + DIRECTIONS[direction], node.height, self.same_storey());
        let most =
            if facing.is_some_and(|other| !self.nodes[other].is_dropped) { NEARLY_HALF } else { CROSSING[1] };
        let behind = self.neighbour(index, opposite(direction));
        let is_backed = behind.is_some_and(|behind| self.neighbour(behind, opposite(direction)).is_some());
        Crossing {
            share: share.clamp(CROSSING[0], most),
            is_narrow: !is_backed
                || node.is_squeezed
                || limit.is_some_and(|limit| limit.width != Width::Wide),
        }
    }
}
