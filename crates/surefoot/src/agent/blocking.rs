//! Bodies that stand on an agent's goal or in its way.

use glam::Vec3;

use super::context::Context;
use super::course::Course;
use super::other::{Other, others};
use super::state::{Agent, Status};
use super::surroundings::Passage;
use crate::math::{flatten, limit_length, min};
use crate::steering::{Member, Stance};

/// The metres that an agent leaves between itself and the body on its goal.
pub(super) const OCCUPANT_GAP: f32 = 0.03;
/// The metres from its goal within which an agent looks who is there.
const SIGHT: f32 = 15.0;
/// The most metres from a goal at which a body can cover it, beyond the agent's own radius.
const WIDEST: f32 = 2.0;
/// A goal within this many metres of a body's middle moves with that body.
const SAME_PLACE: f32 = 0.15;
/// The metres between two bodies within which one is held by the other.
const TOUCHING: f32 = 0.25;
/// The gap in metres at which it is no longer held, and the share of their width by which the other is then behind.
const FREED: f32 = 0.375;
const BEHIND: f32 = 0.2;
/// The metres ahead within which a tight place is noticed.
const LOOK_AHEAD: f32 = 2.5;
/// A gap that is less than this many metres wider than the body is a tight place.
const TIGHT: f32 = 0.3;
/// The seconds without headway after which an agent asks for a way round those who stand.
const HINDERED: f32 = 0.4;
/// The seconds after which it stops trying, if that is sooner than it would be stuck.
const GIVE_UP: f32 = 1.0;

impl Agent {
    /// The body that keeps it off `end`: one that stands there, or the quarry itself. An agent that is blocked there has
    /// no right to the place, and can be asked to leave.
    pub(super) fn occupant<'a>(&self, end: Vec3, cx: &Context<'a>) -> Option<Other<'a>> {
        let body = cx.body;
        let near = cx.neighbours.filter(|_| end.distance_squared(body.position) < SIGHT * SIGHT)?;
        let apart = |member: &Member| flatten(member.position - end, body.up).length();
        let chased = self.goal.filter(|_| self.quarry.has_moved && !cx.route.partial);
        let quarry = chased.and_then(|goal| near.around(goal, SAME_PLACE).min_by_key(|member| member.id));
        if let Some(quarry) = quarry {
            return Some(Other::seen_from(body, quarry));
        }
        let covers = |member: &&Member| {
            let is_settled = member.stands() && member.claim.stance != Stance::Waiting;
            is_settled && apart(member) < body.radius + member.radius - cx.tuning.route.tolerance
        };
        let nearest = near
            .around(end, body.radius + WIDEST)
            .filter(covers)
            .min_by_key(|member| (apart(member).to_bits(), member.id))?;
        Some(Other::seen_from(body, nearest))
    }

    /// Whether those who stand leave no plain way past, and whether to give up on them.
    pub(super) fn check_for_blockers(&mut self, course: &Course, cx: &Context<'_>) {
        let Context { body, tick, tuning, .. } = *cx;
        let Some(near) = cx.neighbours else { return };
        let standing = || others(body, near).filter(|other| other.member.stands());
        let is_held = standing().any(|other| holds(&other, course.way));
        let stalled = self.headway.stalled;
        let will_stay = |other: &Other<'_>| {
            course.passage != Passage::Through || other.member.claim.stance == Stance::Firm
        };
        self.hindered = standing().filter(will_stay).any(|other| holds(&other, course.way))
            && stalled.has_run(HINDERED, tick);
        if course.passage == Passage::Plain {
            let ahead = limit_length(course.way, LOOK_AHEAD);
            let first =
                standing().find(|other| other.is_along(ahead) && Some(other.member.id) != course.occupant);
            self.hindered |= first.is_some_and(|first| {
                let is_close = |other: Other<'_>| {
                    other.member.id != first.member.id
                        && other.way.distance(first.way) < other.width + first.width + TIGHT
                };
                let is_walled =
                    cx.borders.is_some_and(|borders| borders.passes_within(first.way, first.width + TIGHT));
                is_walled || standing().any(is_close)
            });
        }
        // On the game's own route no planner will find a way round, so it asks those who have arrived to step aside.
        let has_arrived =
            |other: Other<'_>| other.member.claim.stance == Stance::Arrived && holds(&other, course.way);
        if self.goal.is_none() && self.hindered && course.occupant.is_none() && standing().any(has_arrived) {
            self.manners.disturbing.start(tuning.route.stuck_time);
        }
        let patience = match course.passage {
            // Those who step aside need time to do so.
            Passage::Through => 2.0 * tuning.route.stuck_time,
            _ => min(GIVE_UP, tuning.route.stuck_time),
        };
        // A way round may begin with turning about.
        let patience = patience + 180.0 / tuning.travel.turn_degrees;
        let gives_up = (is_held || course.is_content) && stalled.has_run(patience, tick);
        // Going back to where it was turned out of would only start the same again.
        let stays_aside =
            course.is_content && self.manners.aside.is_some() && course.passage == Passage::Short;
        // Two who dodge each other in a ring of standing bodies make headway on every lap, and would never run out of patience.
        let is_shut_out = is_held && course.is_resigned && course.passage == Passage::Plain;
        if (gives_up || stays_aside || is_shut_out || course.has_had_enough) && !self.manners.is_giving_way()
        {
            self.task = Status::Blocked;
        }
    }

    /// Whether a blocked agent has nobody in front of it any more.
    pub(super) fn is_freed(&self, cx: &Context<'_>) -> bool {
        let Context { body, route, .. } = *cx;
        let Some(target) = self.progress.target(&route.path) else { return false };
        let Some(near) = cx.neighbours else { return true };
        // Such a route ends where the agent is, so it is the planner who must find that a way has opened.
        if route.passage == Passage::Short {
            return false;
        }
        let way = flatten(target - body.position, body.up);
        // It takes a wider gap to be freed than to be held, so that the status does not flicker.
        !others(body, near).any(|other| {
            let is_behind = other.way.dot(way) < -BEHIND * other.width * way.length();
            other.gap() < FREED && !is_behind
        })
    }
}

fn holds(other: &Other<'_>, way: Vec3) -> bool {
    other.gap() < TOUCHING && other.way.dot(way) > 0.0
}
