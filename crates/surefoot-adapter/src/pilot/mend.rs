//! Keeping a route's end on a goal that moves, with a few rays in place of a search.

use surefoot::agent::{NavMesh, Passage, Status};
use surefoot::math::{Vec3, flatten, max};

use super::context::NEAR_ENOUGH;
use super::search::Detours;
use super::{Context, DRIFT, Pilot, Routes};

/// Further from its goal than this many metres, an agent lets the goal drift before it mends its route, and the further
/// off the more. That also keeps a crowd of chasers from all mending in one tick.
const FAR: f32 = 8.0;
/// The least metres of mending after which another way round may have become shorter.
const STRETCH: f32 = 4.0;

impl Pilot {
    /// The goal for a quarry that has moved to `point`, and risen or fallen on the way.
    ///
    /// One that is in the air will come down, so it is chased at the height that it had. If the agent is up there with
    /// it, as on a lift, the mesh below is of no use to either.
    pub(super) fn follow_height(
        &mut self,
        routes: &mut Routes,
        old: Vec3,
        point: Vec3,
        cx: &Context<'_>,
    ) -> Vec3 {
        let body = cx.body;
        let is_over_nothing = cx.is_over_nothing(point);
        let is_level = (point - body.position).dot(body.up).abs() < body.height;
        let is_aloft = is_over_nothing
            && cx.is_over_nothing(body.position)
            && (self.is_aloft || (is_level && body.grounded));
        if core::mem::replace(&mut self.is_aloft, is_aloft) != is_aloft {
            self.search = None;
            self.is_stale = !is_aloft;
            if is_aloft {
                self.go_straight(routes, point);
            }
        }
        if is_over_nothing && !is_aloft { old + flatten(point - old, body.up) } else { point }
    }

    /// Moves the route's end to `goal`, or marks the route as stale if that takes a search.
    pub(super) fn mend(&mut self, routes: &mut Routes, goal: Vec3, has_moved: bool, cx: &Context<'_>) {
        let Some(old) = self.route_goal.filter(|_| self.agent.status() != Status::Pending) else { return };
        if old == goal {
            // Only a search can tell whether a goal that has come to rest beside the mesh can be walked to.
            self.is_stale |= !has_moved && core::mem::take(&mut self.is_rough);
            return;
        }
        let drift = old.distance(goal);
        let left = self.agent.distance_left().unwrap_or(0.0);
        if left > FAR && drift < DRIFT * left / FAR {
            return;
        }
        let is_mended = match cx.brief.planner.filter(|_| !self.is_aloft) {
            _ if self.passage != Passage::Plain || routes.current.points.is_empty() => false,
            Some(planner) => self.mend_on(planner.mesh(), routes, goal, cx),
            None => {
                routes.current.points.pop();
                routes.current.points.push(goal);
                self.agent.mend(0);
                true
            }
        };
        if is_mended {
            self.route_goal = Some(goal);
            self.mended += drift;
            // Those who stood round the goal will have left with it.
            if self.mended > DRIFT {
                self.detours = Detours::default();
            }
            let has_corners = routes.current.points.len() > self.agent.progress().passed() as usize + 1;
            self.is_stale |= has_corners && self.mended > max(STRETCH, 0.5 * left);
        } else if self.search.is_none() && (drift > DRIFT || (!has_moved && drift > NEAR_ENOUGH)) {
            self.is_stale = true;
            self.detours = Detours::default();
        }
    }

    fn mend_on(&mut self, mesh: &dyn NavMesh, routes: &mut Routes, goal: Vec3, cx: &Context<'_>) -> bool {
        let Some(end) = mesh.survey(goal, 0.0, &mut |_| {}) else { return false };
        let way = &mut routes.current;
        let passed = self.agent.progress().passed() as usize;
        let last = way.points.len() - 1;
        // A link's two ends stay, and so does whatever is behind the body.
        let fixed = way.links.last().map_or(0, |link| *link as usize + 2).max(passed);
        if fixed > last {
            return false;
        }
        let before = |index: usize| if index > passed { way.points[index - 1] } else { cx.body.position };
        let sees_end = |from: Vec3| mesh.is_clear(from, end);
        let kept = match sees_end(before(last)) {
            // The goal has come back round the last corner.
            Some(true) if last > fixed && sees_end(before(last - 1)) == Some(true) => last - 1,
            Some(true) => last,
            // It has gone round a new one, and the place where it was last seen will do for that.
            Some(false) if sees_end(way.points[last]) == Some(true) => last + 1,
            Some(false) => return false,
            // A mesh that cannot tell is trusted for a short way, and then searched.
            None if way.partial || way.points[last].distance(end) > DRIFT => return false,
            None => {
                self.is_stale |= self.mended > DRIFT;
                last
            }
        };
        way.points.truncate(kept);
        way.points.push(end);
        self.is_rough = flatten(goal - end, cx.body.up).length() > 1e-3;
        way.ends_off_mesh = false;
        way.partial = self.is_rough && cx.falls_short(end, goal);

        // A long chase would otherwise keep every corner that it ever passed.
        let dropped = if way.links.is_empty() { passed } else { 0 };
        way.points.drain(..dropped);
        self.leg = way.points.len() as u32;
        self.agent.mend(dropped as u32);
        true
    }
}
