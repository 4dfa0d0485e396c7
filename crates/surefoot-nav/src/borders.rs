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
                } else if !seen.contains(&beyond(edge.entry)) {
                    is_whole &= seen.push(beyond(edge.entry)).is_ok();
                }
            }
        }
        is_whole
    }
}
