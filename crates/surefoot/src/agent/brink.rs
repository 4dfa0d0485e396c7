//! Stepping back from a brink that the mesh has led too close to.

use super::plan::Plan;
use super::state::Agent;
use super::surroundings::NavMesh;
use crate::math::flatten;

/// The m/s at which it goes back. Any slower, and it would have fallen too far to be caught by the edge.
const RECOVERY_SPEED: f32 = 5.0;

impl Agent {
    /// A body that squeezes along an edge may lose its footing. While it has hardly begun to fall, it
    /// goes straight back to where it lately stood on the mesh.
    pub(super) fn step_back_from_brink(&mut self, mesh: Option<&dyn NavMesh>, plan: &mut Plan) {
        let body = plan.body;
        let is_off_mesh = plan.borders.stray.is_some();
        if body.grounded || self.helpless || self.link.is_some() {
            let here = body.position;
            self.footholds = match self.footholds {
                _ if !body.grounded => None,
                kept if is_off_mesh => kept,
                Some([_, newer]) if newer.distance(here) > 0.5 * body.radius => Some([newer, here]),
                kept => kept.or(Some([here; 2])),
            };
            return;
        }
        // The newer may be on the very edge, which would not hold a body that comes back to it.
        let Some(way) = self.footholds.map(|[older, _]| older - body.position) else { return };
        // Going down a step it is over the mesh. Under it, it is slipping through a gap that the mesh spans.
        let surface = mesh.and_then(|mesh| mesh.survey(body.position, 0.0, &mut |_| {}));
        let is_sinking = surface.is_some_and(|surface| (surface - body.position).dot(body.up) > 0.0);
        if (is_off_mesh || is_sinking)
            && way.length() < 2.0 * body.radius
            && way.dot(body.up) < 0.5 * body.radius
        {
            let back = flatten(way, body.up);
            plan.homing = Some(back);
            plan.speed = RECOVERY_SPEED;
            self.speed = 0.0;
        }
    }
}
