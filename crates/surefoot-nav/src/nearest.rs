//! The nearest place on the mesh, through its tree of boxes.

use surefoot::math::{Vec3, max, min};
use surefoot::motor::BodyTuning;

use crate::areas::ANY_OPEN;
use crate::format::{BranchKind, box_of, is_in_range, island_of};
use crate::mesh::Mesh;
use crate::plane::{at_height, level};
use crate::polygon::Place;

/// The level metres within which the mesh is looked for, in turn. Nearly every query ends with the first.
const REACHES: [f32; 3] = [0.0, 0.5, Mesh::REACH];
/// How many level metres a metre of height counts as, so that another storey is far.
const RISE_WEIGHT: f32 = 2.0;

/// The metres between the feet and the mesh that mean nothing, since the mesh smooths over steps.
#[inline]
fn slack(body: &BodyTuning) -> f32 {
    min(body.step_height, body.radius) + 0.5 * body.radius
}

impl Mesh<'_> {
    /// The nearest place and its height, where being on another storey counts as far.
    pub(crate) fn locate(&self, target: Vec3) -> Option<(Place, f32)> {
        if !is_in_range(target) {
            return None;
        }
        let body = self.parts.body();
        let slack = slack(&body);
        let mut best = None;
        let mut least = f32::INFINITY;
        for reach in REACHES {
            let span = Vec3::new(reach, body.height + reach, reach);
            self.polygons_within(target, span, |polygon, span| {
                let nearest = self.parts.outline(polygon).nearest(level(target));
                let apart = if nearest == level(target) { 0.0 } else { nearest.distance(level(target)) };
                if apart >= least || apart > reach {
                    return true;
                }
                let place = Place { polygon, point: nearest };
                let height = self.parts.height(place);
                let rise = (height - target.y).abs();
                let cost = apart + RISE_WEIGHT * max(rise - slack, 0.0);
                if rise < body.height + apart && cost < least {
                    least = cost;
                    best = Some((place, height));
                    *span = span.min(Vec3::new(cost, span.y, cost));
                }
                least > 0.0
            });
            if least <= reach {
                break;
            }
        }
        best
    }

    /// The nearest place on an island, however far.
    pub(crate) fn locate_on_island(&self, target: Vec3, island: u32, known: Place) -> Place {
        let mut best = known;
        let mut least = self.parts.on_ground(known).distance(target);
        // The tree is walked in a fixed order, so a small box that grows skips more than a large one that shrinks.
        let mut reach = 1.0;
        loop {
            self.polygons_within(target, Vec3::splat(min(reach, least)), |polygon, span| {
                if island_of(&self.parts.polygons[polygon as usize]) == island {
                    let place = Place { polygon, point: self.parts.outline(polygon).nearest(level(target)) };
                    let distance = at_height(place.point, self.parts.height(place)).distance(target);
                    if distance < least {
                        least = distance;
                        best = place;
                        *span = span.min(Vec3::splat(distance));
                    }
                }
                true
            });
            if least <= reach || !reach.is_finite() {
                return best;
            }
            reach *= 4.0;
        }
    }

    /// Visits each open polygon whose box is within `span` of `center` on every axis, for as long as `visit` returns
    /// true. It may shrink the span.
    #[inline(always)]
    fn polygons_within(&self, center: Vec3, mut span: Vec3, mut visit: impl FnMut(u32, &mut Vec3) -> bool) {
        let mut at = 0;
        while let Some(branch) = self.parts.branches.get(at) {
            let [low, high] = box_of(branch);
            let gap = (low - center).max(center - high);
            let is_near = (gap.x <= span.x) & (gap.y <= span.y) & (gap.z <= span.z);
            at += 1;
            match BranchKind::of(branch) {
                BranchKind::Inner { skip_to } if !is_near => at = skip_to,
                BranchKind::Inner { .. } => {}
                BranchKind::Leaf { polygon } => {
                    if is_near && self.rate(polygon) <= ANY_OPEN && !visit(polygon, &mut span) {
                        return;
                    }
                }
            }
        }
    }
}
