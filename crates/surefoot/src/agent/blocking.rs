//! Bodies that stand on an agent's goal or in its way.

use glam::Vec3;

use super::course::{Course, Scout};
use super::state::{Agent, Status};
use super::surroundings::Passage;
use crate::intent::Feedback;
use crate::math::{flatten, unit};
use crate::steering::{Member, Neighbours, Stance};

/// The metres that an agent leaves between itself and the body on its goal.
pub(super) const BERTH: f32 = 0.03;
/// The metres from its goal within which an agent looks who is there.
const SIGHT: f32 = 15.0;
/// The most metres from a goal at which a body can cover it, beyond the agent's own radius.
const WIDEST: f32 = 2.0;
/// A goal within this many metres of a body's middle moves with that body.
const SAME_PLACE: f32 = 0.15;
/// The metres between two bodies within which one is held by the other.
const TOUCHING: f32 = 0.25;
/// The metres ahead within which a tight place is noticed.
const FORESIGHT: f32 = 2.5;
/// The seconds without headway after which an agent asks for a way round those who stand.
const HINDERED: f32 = 0.4;
/// The seconds after which it stops trying, if that is sooner than it would be stuck.
const GIVE_UP: f32 = 1.0;

/// Another body, as seen from an agent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Other<'a> {
    pub(super) member: &'a Member,
    /// Level, from the agent to it.
    pub(super) way: Vec3,
    /// The distance at which the two touch.
    pub(super) width: f32,
}

impl<'a> Other<'a> {
    pub(super) fn seen_from(body: &Feedback, member: &'a Member) -> Self {
        let way = flatten(member.position - body.position, body.up);
        Self { member, way, width: body.radius + member.radius }
    }

    pub(super) fn gap(&self) -> f32 {
        self.way.length() - self.width
    }

    /// Whether a walk of `way` from the agent would touch it.
    pub(super) fn is_along(&self, way: Vec3) -> bool {
        is_in_lane(self.way, way, self.width)
    }
}

/// Whether `point` is ahead, and within `width` of the line from the origin to `way`.
pub(super) fn is_in_lane(point: Vec3, way: Vec3, width: f32) -> bool {
    let share = crate::math::clamp(point.dot(way) / way.length_squared(), 0.0, 1.0);
    share > 0.0 && point.distance_squared(way * share) < width * width
}

pub(super) fn others<'a>(body: &Feedback, near: &'a Neighbours<'_>) -> impl Iterator<Item = Other<'a>> {
    near.beside().map(|member| Other::seen_from(body, member))
}

impl Agent {
    /// The body that keeps it off `end`: one that stands there, or the quarry itself. An agent that is blocked there has
    /// no right to the place, and can be asked to leave.
    pub(super) fn occupant<'a>(&self, end: Vec3, scout: &Scout<'a>) -> Option<Other<'a>> {
        let body = scout.body;
        let near = scout.neighbours.filter(|_| end.distance_squared(body.position) < SIGHT * SIGHT)?;
        let apart = |member: &Member| flatten(member.position - end, body.up).length();
        let covers = |member: &&Member| {
            let is_quarry = self.quarry.is_moving() && apart(member) < SAME_PLACE;
            let is_settled = member.stands() && member.claim.stance != Stance::Waiting;
            is_quarry
                || (is_settled && apart(member) < body.radius + member.radius - scout.tuning.route.tolerance)
        };
        let nearest = near
            .around(end, body.radius + WIDEST)
            .filter(covers)
            .min_by_key(|member| (apart(member).to_bits(), member.id))?;
        Some(Other::seen_from(body, nearest))
    }

    /// Whether those who stand leave no plain way past, and whether to give up on them.
    pub(super) fn meet_the_standing(&mut self, course: &Course, scout: &Scout<'_>) {
        let Scout { body, tick, route, tuning, .. } = *scout;
        let Some(near) = scout.neighbours else { return };
        let standing = || others(body, near).filter(|other| other.member.stands());
        let is_held = standing().any(|other| holds(&other, course.way));
        let stalled = self.headway.stalled;
        self.hindered = is_held && stalled.has_run(HINDERED, tick);
        if route.passage == Passage::Plain {
            let ahead = crate::math::limit_length(course.way, FORESIGHT);
            let first =
                standing().find(|other| other.is_along(ahead) && Some(other.member.id) != course.occupant);
            self.hindered |= first.is_some_and(|first| {
                let is_close = |other: Other<'_>| {
                    other.member.id != first.member.id
                        && other.way.distance(first.way) < other.width + first.width + 0.3
                };
                let is_walled =
                    scout.borders.is_some_and(|borders| borders.passes_within(first.way, first.width + 0.3));
                is_walled || standing().any(is_close)
            });
        }
        let patience = match route.passage {
            // Those who step aside need time to do so.
            Passage::Through => 2.0 * tuning.route.stuck_time,
            _ => crate::math::min(GIVE_UP, tuning.route.stuck_time),
        } + 180.0 / tuning.travel.turn_degrees;
        if is_held && stalled.has_run(patience, tick) && !self.manners.is_giving_way() {
            self.task = Status::Blocked;
        }
    }

    /// Whether a blocked agent has nobody in front of it any more.
    pub(super) fn is_freed(&self, scout: &Scout<'_>) -> bool {
        let Scout { body, route, .. } = *scout;
        let Some(target) = self.progress.target(&route.path) else { return false };
        let Some(near) = scout.neighbours else { return true };
        // Such a route ends where the agent is, so it is the planner who must find that a way has opened.
        if route.passage == Passage::Short {
            return false;
        }
        let way = flatten(target - body.position, body.up);
        // Waiting a little longer than it took to be held keeps the status from flickering.
        !others(body, near).any(|other| {
            let is_still = other.member.stands() || other.member.claim.stance == Stance::Starting;
            is_still && other.gap() < 1.5 * TOUCHING && other.way.dot(way) > -0.2 * other.width * way.length()
        })
    }
}

fn holds(other: &Other<'_>, way: Vec3) -> bool {
    other.gap() < TOUCHING && unit(way).is_some_and(|ahead| other.way.dot(ahead) > 0.0)
}
