//! The borders near a place.

use surefoot::math::Vec3;

use crate::areas::ANY_OPEN;
use crate::format::{beyond, point};
use crate::mesh::Mesh;
use crate::plane::passes_within;
use crate::polygon::Place;

/// The most polygons that one query spreads over.
const SPREAD: usize = 256;

impl Mesh<'_> {
    /// Spreads from polygon to polygon, so that another storey's borders are never listed. Returns whether it went
    /// all the way to `reach`.
    pub(crate) fn spread(&self, place: Place, reach: f32, mut found: impl FnMut([Vec3; 2])) -> bool {
        let mut seen = heapless::Vec::<u32, SPREAD>::from_array([place.polygon]);
        // Where each polygon is in `seen`, by the low bits of its index, so that the list is seldom searched.
        let mut positions = [0_u8; SPREAD];
        let mut is_whole = true;
        let mut next = 0;
        while let Some(&polygon) = seen.get(next) {
            next += 1;
            let outline = self.parts.outline(polygon);
            for edge in outline.edges() {
                // The box round an edge settles most cases without a division.
                let gap = (edge.from.min(edge.to) - place.point).max(place.point - edge.from.max(edge.to));
                if gap.max_element() >= reach || !passes_within(edge.from, edge.to, place.point, reach) {
                    continue;
                }
                if !self.leads_on(edge.entry, ANY_OPEN) {
                    let end = &self.parts.edges[outline.after(edge.index) as usize];
                    found([point(edge.entry, 0), point(end, 0)]);
                    continue;
                }
                let other = beyond(edge.entry);
                let position = &mut positions[other as usize % SPREAD];
                // Position 0 is the first polygon's, and also means that no other has had these bits.
                let is_seen =
                    seen[usize::from(*position)] == other || *position != 0 && seen.contains(&other);
                if !is_seen {
                    match seen.push(other) {
                        Ok(()) => *position = (seen.len() - 1) as u8,
                        Err(_) => is_whole = false,
                    }
                }
            }
        }
        is_whole
    }
}
