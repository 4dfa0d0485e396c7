//! The borders near a place.

use surefoot::math::{Vec3, clamp};

use crate::areas::ANY_OPEN;
use crate::format::{beyond, point};
use crate::mesh::Mesh;
use crate::plane::{at_height, level, passes_within};
use crate::polygon::Place;

/// The most polygons that one query spreads over.
const MOST_POLYGONS: usize = 256;

/// On a spiral stair, the mesh within reach winds right over the body's head, and those borders would fence it in.
fn is_on_storey([from, to]: [Vec3; 2], point: Vec3, storey: f32) -> bool {
    if (from.y - point.y).abs() < storey && (to.y - point.y).abs() < storey {
        return true;
    }
    let along = level(to - from);
    let nearest =
        from + (to - from) * clamp(level(point - from).dot(along) / along.length_squared(), 0.0, 1.0) - point;
    nearest.y.abs() < storey + level(nearest).length()
}

impl Mesh<'_> {
    /// Lists the borders within `reach` by a breadth-first flood fill from polygon to polygon, so that another storey's
    /// are never listed. Returns whether it went all the way to `reach`.
    pub(crate) fn flood_borders(
        &self,
        (place, height): (Place, f32),
        reach: f32,
        mut found: impl FnMut([Vec3; 2]),
    ) -> bool {
        let mut seen = heapless::Vec::<u32, MOST_POLYGONS>::from_array([place.polygon]);
        // Where each polygon is in `seen`, by the low bits of its index, so that the list is seldom searched.
        let mut positions = [0_u8; MOST_POLYGONS];
        let storey = self.storey();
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
                    let ends = [point(edge.entry, 0), point(end, 0)];
                    if is_on_storey(ends, at_height(place.point, height), storey) {
                        found(ends);
                    }
                    continue;
                }
                let other = beyond(edge.entry);
                let position = &mut positions[other as usize % MOST_POLYGONS];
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
