//! The walkable part of each cell, by marching squares.
//!
//! A cell has a point of the grid at each corner. Corner 0 is its least, and they go anticlockwise, so that side `n`
//! runs from corner `n` to the next and faces direction `n`. A piece is the part round corners that are joined.

use glam::IVec2;

use super::grid::{TILE, opposite};
use super::survey::Survey;

const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X];

/// The direction from a corner to the next.
pub(super) const fn onward(corner: usize) -> usize {
    (corner + 1) % 4
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) cell: IVec2,
    /// The node at each corner that it has.
    pub(super) nodes: [Option<u32>; 4],
    pub(super) area: u8,
}

pub(super) struct Pieces {
    /// Row by row.
    pub(super) all: Vec<Piece>,
    /// For each node, the piece of which it is each corner.
    round_nodes: Vec<[Option<u32>; 4]>,
}

/// The nodes that are joined to `node` round the cell of which it is `corner`, and whether they close a ring.
fn chain(survey: &Survey<'_>, node: usize, corner: usize) -> ([Option<u32>; 4], bool) {
    let mut nodes = [None; 4];
    nodes[corner] = Some(node as u32);
    let mut at = node;
    for turn in corner..corner + 4 {
        let Some(next) = survey.neighbour(at, onward(turn)) else { break };
        if turn == corner + 3 {
            return (nodes, next == node);
        }
        nodes[(turn + 1) % 4] = Some(next as u32);
        at = next;
    }
    at = node;
    for turn in (corner + 1..corner + 4).rev() {
        let Some(before) = survey.neighbour(at, opposite(onward(turn))) else { break };
        nodes[turn % 4].get_or_insert(before as u32);
        at = before;
    }
    (nodes, false)
}

/// Drops a node wherever a barrier ends inside a cell, which no convex piece could show. So it goes with the side
/// of a ramp, where that grows too high to step onto.
fn open_slits(survey: &mut Survey<'_>) {
    for node in 0..survey.nodes.len() {
        let is_slit = |corner: usize| {
            survey.neighbour(node, onward(corner)).is_none()
                && chain(survey, node, corner).0.iter().all(Option::is_some)
        };
        survey.nodes[node].is_dropped |= !survey.nodes[node].is_dropped && (0..4).any(is_slit);
    }
}

impl Pieces {
    pub(super) fn new(survey: &mut Survey<'_>) -> Self {
        open_slits(survey);
        let mut round_nodes = vec![[None; 4]; survey.nodes.len()];
        let mut all = Vec::new();
        for (index, node) in survey.nodes.iter().enumerate().filter(|(_, node)| !node.is_dropped) {
            for corner in 0..4 {
                let cell = node.point - CORNERS[corner];
                if round_nodes[index][corner].is_some()
                    || cell.min_element() < 0
                    || cell.max_element() >= TILE
                {
                    continue;
                }
                let (nodes, is_ring) = chain(survey, index, corner);
                let members = || (0..4).filter_map(|corner| Some((corner, nodes[corner]? as usize)));
                // Round the very axis of a spiral, four steps may end on another storey.
                let is_sound = is_ring || members().count() < 4;
                if is_sound && members().all(|(corner, node)| round_nodes[node][corner].is_none()) {
                    members().for_each(|(corner, node)| round_nodes[node][corner] = Some(0));
                    let area = members().map(|(_, node)| survey.nodes[node].area).max().unwrap_or(0);
                    all.push(Piece { cell, nodes, area });
                }
            }
        }
        all.sort_by_key(|piece| (piece.cell.y, piece.cell.x));
        for (piece, index) in all.iter().zip(0..) {
            for (corner, node) in piece.nodes.iter().enumerate() {
                if let Some(node) = node {
                    round_nodes[*node as usize][corner] = Some(index);
                }
            }
        }
        Self { all, round_nodes }
    }

    /// The piece across a side.
    pub(super) fn across(&self, piece: &Piece, side: usize) -> Option<usize> {
        let through =
            |corner: usize, theirs: usize| self.round_nodes[piece.nodes[corner % 4]? as usize][theirs % 4];
        through(side, side + 3).or_else(|| through(side + 1, side + 2)).map(|index| index as usize)
    }
}
