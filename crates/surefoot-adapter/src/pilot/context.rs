//! The inputs of a pilot's tick, and what can be told from them alone.

use surefoot::agent::AgentTuning;
use surefoot::math::{Vec3, flatten};
use surefoot::steering::Member;
use surefoot::traverse::footing;
use surefoot::{Feedback, Mode};

use super::obstacles::Seeker;
use crate::brief::Brief;

/// The level metres by which a way may miss its goal and still be whole.
pub(super) const NEAR_ENOUGH: f32 = 0.05;
/// The body heights over or under a goal beyond which a way has ended on another storey.
pub(super) const STOREY: f32 = 2.0;
/// A body in the air that moves less than so many metres in a tick is held by something.
const WEDGED: f32 = 1e-5;

/// What a pilot works from in one tick.
pub(crate) struct Context<'a> {
    pub(crate) brief: &'a Brief<'a>,
    pub(crate) tuning: &'a AgentTuning,
    pub(crate) body: &'a Feedback,
    pub(crate) mode: Mode,
    /// Whether a platform carries the body.
    pub(crate) is_riding: bool,
    /// Whether the cooldowns of these are over.
    pub(crate) can_jump: bool,
    pub(crate) can_dash: bool,
}

impl Context<'_> {
    pub(super) fn is_swimming(&self) -> bool {
        self.mode == Mode::Swim
    }

    /// The body as one who looks for a way to `goal` past others, if it has a planner and avoids them.
    pub(super) fn seeker(&self, goal: Vec3) -> Option<Seeker<'_>> {
        let near =
            self.brief.neighbours.filter(|_| self.brief.planner.is_some() && self.tuning.avoid.enabled)?;
        Some(Seeker { body: self.body, near, goal, stop_distance: self.tuning.route.stop_distance })
    }

    /// Whether nobody stands on any of `points`.
    pub(super) fn is_free(&self, points: &[Vec3]) -> bool {
        let Some(near) = self.brief.neighbours else { return true };
        points.iter().all(|point| !near.around(*point, 2.0 * self.body.radius).any(Member::stands))
    }

    /// Where on the mesh the body is, or `None` while it is in the air and does not yet know where it will come down.
    pub(super) fn start(&self) -> Option<Vec3> {
        let body = self.body;
        if !self.is_swimming() {
            // One that is wedged between steep faces will never land.
            let is_wedged = body.start.is_some_and(|start| start.distance(body.position) < WEDGED);
            return (body.grounded || is_wedged).then_some(body.position);
        }
        footing(self.brief.planner?.mesh(), body, true)
    }

    /// Whether the mesh has no ground for `point`, on or close to its own level.
    pub(super) fn is_over_nothing(&self, point: Vec3) -> bool {
        let Some(planner) = self.brief.planner else { return false };
        let nearest = planner.mesh().survey(point, 0.0, &mut |_| {});
        nearest.is_none_or(|nearest| (point - nearest).dot(self.body.up) > 0.5 * self.body.height)
    }

    /// Whether a way that ends at `end` does not reach `goal`.
    pub(super) fn falls_short(&self, end: Vec3, goal: Vec3) -> bool {
        let body = self.body;
        let short = flatten(goal - end, body.up).length() - self.tuning.route.stop_distance;
        short > NEAR_ENOUGH || (goal - end).dot(body.up).abs() > STOREY * body.height
    }
}
