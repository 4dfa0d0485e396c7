//! A route's corners: where to aim so as to pass one wide, and when it has been passed.

use glam::Vec3;

use super::borders::Borders;
use super::context::Context;
use crate::math::{flatten, max, min, sqrt, unit};
use crate::steering::Corner;

/// The cosine of a turn, about 178°, beyond which a route doubles back on itself.
const REVERSAL: f32 = -0.9995;
/// Within this many metres of a corner the body has reached it, whichever side it is on.
const ON_CORNER: f32 = 0.02;

impl Context<'_> {
    /// The unit direction of the leg after `corner`, and 1 if that is a turn to the left or -1 if to the right.
    fn turn_at(&self, corner: &Corner) -> Option<(Vec3, f32)> {
        let outward = unit(flatten(corner.next? - corner.point, self.body.up))?;
        Some((outward, if corner.inward.cross(outward).dot(self.body.up) < 0.0 { -1.0 } else { 1.0 }))
    }

    /// A planner's corners touch the border, so the aim is along a tangent to a circle round the corner, as
    /// wide as there is room for.
    pub(super) fn aim_round(&self, corner: &Corner, borders: &Borders) -> Vec3 {
        let way = self.way_to(corner.point);
        let Some((inward, (outward, side))) = unit(corner.inward).zip(self.turn_at(corner)) else {
            return way;
        };
        let across = unit((inward + outward).cross(self.body.up) * side).unwrap_or(inward);
        // Circles that overlap would make it weave between two corners.
        let leg = corner.next.map_or(0.0, |next| flatten(next - corner.point, self.body.up).length());
        let radius = 0.5
            * borders.room(
                way + across * 0.01,
                across,
                min(2.0 * self.tuning.route.clearance, max(0.6 * leg, 0.2)),
            );
        // Inside the circle the tangent is at a right angle, which a slight bend is not worth.
        let widest = min(0.5 + 6.0 * (1.0 - inward.dot(outward)), 1.0);
        let tangent = |radius: f32| {
            let sin = min(radius / max(way.length(), 1e-6), widest);
            way * sqrt(1.0 - sin * sin) + way.cross(self.body.up) * (side * sin)
        };
        [1.0, 0.5, 0.25]
            .map(|share| tangent(share * radius))
            .into_iter()
            .find(|aim| borders.is_clear(*aim))
            .unwrap_or(way)
    }

    /// Whether the mesh has a straight way to `point`, if it can tell.
    pub(super) fn sees(&self, point: Vec3) -> Option<bool> {
        self.mesh?.is_clear(self.body.position, point)
    }

    /// On a mesh, a corner is behind the body once that is beside the leg after it.
    pub(super) fn is_reached(&self, corner: &Corner, radius: f32) -> bool {
        let Some((outward, side)) = self.borders.and(self.turn_at(corner)) else {
            return corner.is_reached(&self.vehicle, self.body.position, radius);
        };
        // Where a patrol doubles back, the body is beside the next leg all the way to the corner.
        if unit(corner.inward).is_some_and(|inward| inward.dot(outward) < REVERSAL) {
            return corner.is_reached(&self.vehicle, self.body.position, radius);
        }
        let way = self.way_to(corner.point);
        let is_outside = outward.cross(way).dot(self.body.up) * side >= 0.0;
        // Half a stride early, so that the turn ends at the same place at any tick rate.
        let lead = 0.5 * self.body.velocity.length() * self.tick.seconds();
        way.length() < ON_CORNER
            || (way.dot(outward) <= lead && (is_outside || way.dot(corner.inward) <= 0.0))
    }
}
