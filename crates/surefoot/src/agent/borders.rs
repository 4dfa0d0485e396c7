//! The navmesh as one agent sees it in one tick.

use glam::Vec3;

use super::surroundings::NavMesh;
use crate::intent::{Feedback, Fences};
use crate::math::{flatten, max, min, unit};
use crate::steering::Edge;

/// The most borders that become fences in one tick. The neighbours need fences too.
const MOST_FENCES: usize = 6;

#[derive(Clone, Debug, Default)]
pub(super) struct Borders {
    /// Nearest first.
    pub(super) edges: heapless::Vec<Edge, 16>,
    /// The metres within which every border is known.
    pub(super) reach: f32,
    /// For a body that is off the mesh, the level way back, or zero if there is none.
    pub(super) stray: Option<Vec3>,
}

impl Borders {
    pub(super) fn survey(mesh: &dyn NavMesh, body: &Feedback, reach: f32) -> Self {
        let mut edges = heapless::Vec::new();
        let nearest = mesh.survey(body.position, reach, &mut |ends| {
            Edge::seen_from(body.position, ends, body.up)
                .into_iter()
                .for_each(|edge| edge.keep_if_near(&mut edges));
        });
        match nearest
            .map(|nearest| flatten(nearest - body.position, body.up))
            .filter(|way| way.length_squared() < 1e18)
        {
            Some(way) if way.length() < Edge::SLACK => {
                let known = edges
                    .last()
                    .filter(|_| edges.is_full())
                    .map_or(reach, |farthest| min(farthest.distance, reach));
                Self { edges, reach: known, stray: None }
            }
            way => Self { stray: Some(way.unwrap_or_default()), ..Self::default() },
        }
    }

    /// How far the mesh goes on along the unit vector `direction` from `from`, up to `limit`.
    pub(super) fn room(&self, from: Vec3, direction: Vec3, limit: f32) -> f32 {
        Edge::room(&self.edges, from, direction, limit)
    }

    /// Whether the level `way` from the body stays on the mesh as far as that is known.
    pub(super) fn is_clear(&self, way: Vec3) -> bool {
        let length = max(min(way.length() - Edge::SLACK, self.reach), 0.0);
        unit(way).is_none_or(|direction| self.room(Vec3::ZERO, direction, length) >= length)
    }

    /// Whether a border is within `distance` of `point`, which is measured from the body.
    pub(super) fn passes_within(&self, point: Vec3, distance: f32) -> bool {
        self.edges.iter().any(|edge| edge.distance_to(point) < distance)
    }

    /// Adds the borders that a move along `way` could come to, even by sliding.
    pub(super) fn fence(&self, way: Vec3, fences: &mut Fences) {
        // Knockback may add to the move.
        let reach = 2.0 * way.length() + 0.25;
        let near = self.edges.iter().filter(|edge| edge.distance < reach);
        fences.extend(near.take(MOST_FENCES).map(|edge| edge.fence(way)));
    }
}
