//! From the nodes of a route to its corners, by the funnel algorithm, or string pulling. It works from the end back to
//! the start, which is the way that the nodes point.

use surefoot::math::Vec2;

use super::corners::{Corner, Corners, Full};
use super::nodes::{Key, Nodes};
use crate::format::{NONE, StoredLink};
use crate::mesh::Mesh;
use crate::plane::{left_of, level};
use crate::polygon::Place;

/// One side of the funnel.
#[derive(Clone, Copy)]
struct Side {
    point: Vec2,
    /// The node on whose gate it is.
    node: u32,
}

/// Lists the corners from the start to `end`, which is in sight of node `last`.
pub(super) fn pull(
    mesh: &Mesh<'_>,
    nodes: &Nodes<'_>,
    last: u32,
    end: Place,
    corners: &mut Corners<'_>,
) -> Result<(), Full> {
    corners.push(Corner::at(end))?;
    let mut apex = end.point;
    let mut node = last;
    while node != NONE {
        let pin = pull_to_pin(mesh, nodes, node, apex, corners)?;
        let visit = nodes.visit(pin);
        corners.push(Corner::at(visit.place))?;
        apex = visit.place.point;
        node = visit.parent;
        if let Key::Link(index) = visit.key {
            apex = level(StoredLink::read(&mesh.parts.links[index as usize]).from);
            let mut corner = Corner::at(Place { polygon: nodes.visit(node).place.polygon, point: apex });
            corner.link = Some(index);
            corners.push(corner)?;
        }
    }
    corners.as_mut_slice().reverse();
    Ok(())
}

/// Adds the corners between `apex` and the first node, from `node` back, that pins the route. Returns that node.
fn pull_to_pin(
    mesh: &Mesh<'_>,
    nodes: &Nodes<'_>,
    mut node: u32,
    mut apex: Vec2,
    corners: &mut Corners<'_>,
) -> Result<u32, Full> {
    let mut left = Side { point: apex, node };
    let mut right = left;
    loop {
        let visit = nodes.visit(node);
        let [next_right, next_left] = if visit.gate == NONE {
            [visit.place.point; 2]
        } else {
            let edge = mesh.parts.outline(visit.place.polygon).edge(visit.gate);
            [edge.from, edge.to]
        };
        let narrows_right = left_of(apex, right.point, next_right) >= 0.0;
        let narrows_left = left_of(apex, left.point, next_left) <= 0.0;
        let bend = if narrows_right && left_of(apex, left.point, next_right) > 0.0 {
            Some(left)
        } else if narrows_left && left_of(apex, right.point, next_left) < 0.0 {
            Some(right)
        } else {
            None
        };
        if let Some(bend) = bend {
            let polygon = nodes.visit(bend.node).place.polygon;
            corners.push(Corner::at(Place { polygon, point: bend.point }))?;
            apex = bend.point;
            node = nodes.visit(bend.node).parent;
            left = bend;
            right = bend;
            continue;
        }
        if visit.gate == NONE {
            return Ok(node);
        }
        if narrows_right {
            right = Side { point: next_right, node };
        }
        if narrows_left {
            left = Side { point: next_left, node };
        }
        node = visit.parent;
    }
}
