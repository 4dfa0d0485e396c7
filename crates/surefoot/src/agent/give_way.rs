//! An agent among others: queueing with them, pressing on them, and giving way.

use glam::Vec3;

use super::course::Course;
use super::headway::Headway;
use super::other::{Other, others};
use super::plan::Plan;
use super::right_of_way::{Demand, Need, Obstruction, Rank, lead_of};
use super::state::{Agent, Status};
use super::step_aside::StepAside;
use super::surroundings::Passage;
use super::tuning::AgentTuning;
use crate::input::Tick;
use crate::intent::Feedback;
use crate::math::{clamp, limit_length, max, min, unit};
use crate::steering::{Claim, Neighbours, Stance};

/// The metres beyond its own width that an agent wants clear.
const LANE: f32 = 1.0;
/// How held up it must be, from 0 to 1, before it presses on anyone.
const HELD: f32 = 0.6;
/// Under this share of the speed that it wants, and under this many m/s, it is slowed.
const SLOWED_SHARE: f32 = 0.5;
const SLOWED_SPEED: f32 = 1.0;
/// It is also slowed if it has got nowhere for this many seconds with someone this many metres ahead.
const RUBBING_TIME: f32 = 0.5;
const RUBBING_GAP: f32 = 0.1;
/// The seconds without headway after which it goes by rank alone: at the head of a queue, and further back.
const PATIENCE: f32 = 1.5;
const PATIENCE_IN_LINE: f32 = 8.0;
/// The seconds without headway after which one that was cornered loses its privilege.
const CORNERED_TIME: f32 = 5.0;
/// A body that is slower than this many m/s does not move.
const STILL: f32 = 0.05;
/// The metres behind another within which it is in line.
const IN_LINE: f32 = 0.4;
/// A line that seems longer than this is taken to be a circle.
const LONGEST_LINE: u8 = 32;
/// Bodies that overlap by more metres than this, as on a shared spawn, are in no line.
const OVERLAP: f32 = 0.05;
/// The metres that it leaves to the one in front, and the seconds in which it closes up to that.
const QUEUE_GAP: f32 = 0.2;
const QUEUE_TIME: f32 = 0.2;
/// With less than this many metres left, it has no route to go on along.
const AT_THE_END: f32 = 0.05;
/// The least share of its speed for making way at which it does so.
const LEAST_READINESS: f32 = 0.2;

/// How readily an agent makes way.
struct Readiness {
    /// In m/s.
    speed: f32,
    /// The metres that it keeps ahead of the other.
    gap: f32,
}

impl Readiness {
    const fn of(need: Need) -> Self {
        match need {
            Need::Arriving => Self { speed: 2.0, gap: 0.7 },
            // One that is at its place only shuffles aside, so that it disturbs few others in turn.
            Need::Returning | Need::Following => Self { speed: 1.0, gap: 0.3 },
        }
    }

    /// It slows as the gap opens, so that it settles at the other's pace and does not stop and go.
    fn speed_before(&self, presser: &Other<'_>) -> f32 {
        self.speed * clamp(2.0 * (1.0 - presser.gap() / self.gap), LEAST_READINESS, 1.0)
    }
}

impl Agent {
    /// Its right of way, for [`Member::claiming`](crate::steering::Member::claiming).
    pub fn claim(&self) -> Claim {
        let stance = match self.status() {
            _ if self.crossing => Stance::Crossing,
            Status::Moving | Status::Stuck => Stance::Travelling,
            Status::Pending => Stance::Starting,
            Status::Arrived => Stance::Arrived,
            Status::Blocked => Stance::Waiting,
            Status::Idle | Status::Suspended | Status::Unreachable => Stance::Firm,
        };
        Claim { stance, ..self.manners.claim }
    }

    /// Sets off again from rest if someone has no other way than through this place.
    pub(super) fn wake_to_give_way(&mut self, tuning: &AgentTuning, body: &Feedback, near: &Neighbours<'_>) {
        let claim = self.claim();
        let can_step_aside =
            tuning.avoid.enabled && matches!(claim.stance, Stance::Arrived | Stance::Waiting);
        if can_step_aside
            && (Obstruction { body, claim, onward: None, yields_within: None }).demand(near).is_some()
        {
            self.task = Status::Moving;
            self.manners.give_way(None);
        }
    }

    /// Changes `course` to make way if it must, and gives the velocity that avoids the others.
    pub(super) fn steer_among_others(
        &mut self,
        tuning: &AgentTuning,
        course: &mut Course,
        near: &Neighbours<'_>,
        plan: &Plan,
        tick: Tick,
    ) -> Vec3 {
        let body = &plan.body;
        let readiness = Readiness::of(course.need);
        self.manners.advance(tick);
        let obstruction = Obstruction {
            body,
            claim: self.claim(),
            onward: unit(course.way).filter(|_| course.distance_left > AT_THE_END),
            yields_within: self.manners.is_giving_way().then_some(readiness.gap),
        };
        // Off the mesh it has no borders to go by, and might step aside over a cliff.
        let demand = obstruction.demand(near).filter(|_| plan.borders.stray.is_none());
        let leader = self.update_claim(course, body, near, tick);
        let step = demand.and_then(|demand| self.answer_demand(&demand, obstruction.onward, plan, near));
        // What looks like room may be none, where the level stops the body short of the mesh's border.
        let is_still = body.velocity.length() < STILL;
        let is_trapped =
            step.is_some_and(|step| step.is_shut || (is_still && !step.waits)) && !course.is_content;
        if self.manners.note_trapped(is_trapped, tick) {
            self.headway = Headway::default();
        }
        if self.manners.is_giving_way() {
            self.headway.forgive();
            course.way = self.manners.aside.unwrap_or_default() * (2.0 * body.radius);
            course.speed =
                demand.map_or(0.0, |demand| min(readiness.speed_before(&demand.from), course.top_speed));
            course.limit = course.top_speed;
            course.is_last = false;
            self.manners.claim.way = course.way;
        }

        let preferred = unit(course.way).unwrap_or_default() * course.speed;
        let mut chosen = self.avoid(tuning, course, preferred, near, plan, tick);
        // A queue that leaves gaps has room for its head to step back in.
        if let Some(leader) = leader.filter(|_| demand.is_none() && !self.manners.is_giving_way()) {
            let pace = max(leader.member.velocity.dot(unit(course.way).unwrap_or_default()), 0.0);
            chosen = limit_length(chosen, max(pace + (leader.gap() - QUEUE_GAP) / QUEUE_TIME, 0.0));
        }
        self.note_hold_up(body, course, [preferred, chosen], near, tick);
        chosen
    }

    /// Makes its own claim for the next tick, and gives the one that it is content to follow, if there is one.
    fn update_claim<'a>(
        &mut self,
        course: &Course,
        body: &Feedback,
        near: &'a Neighbours<'_>,
        tick: Tick,
    ) -> Option<Other<'a>> {
        let (manners, stalled) = (&mut self.manners, self.headway.stalled);
        let way = limit_length(course.way, 2.0 * body.radius + LANE);
        let travellers = || others(body, near).filter(Other::is_travelling);
        let was_among_others = manners.is_among_others;
        manners.is_among_others = travellers().next().is_some_and(|other| other.gap() < other.width);
        // The time that it waited for them does not count toward being stuck.
        if was_among_others && !manners.is_among_others {
            self.headway = Headway::default();
        }
        manners.is_cornered &=
            manners.is_among_others && !course.is_content && !stalled.has_run(CORNERED_TIME, tick);

        // Whoever waits behind another asks nothing of anybody. The head of the queue does.
        let leads = |other: &Other<'_>| {
            other.gap() > -OVERLAP
                && other.is_along(way)
                && lead_of(other, way).is_some_and(|lead| lead > 0.0)
        };
        let leader = travellers().find(leads);
        let place_in_line = leader.map_or(0, |leader| leader.member.claim.place_in_line.saturating_add(1));
        // Where each follows the next round a circle, there is no head, and the places count up without end.
        let leader = leader.filter(|_| place_in_line < LONGEST_LINE);
        let is_in_line =
            leader.is_some_and(|leader| leader.gap() < IN_LINE && leader.member.claim.owner != near.id());
        let insists = stalled.has_run(if is_in_line { PATIENCE_IN_LINE } else { PATIENCE }, tick);
        let rank = Rank {
            is_cornered: manners.is_cornered,
            setbacks: manners.setbacks,
            need: course.need,
            metres_left: course.distance_left,
            position: body.position,
        };
        let rank = rank.to_bits();
        manners.claim = Claim {
            stance: Stance::Travelling,
            rank,
            urge: rank,
            owner: near.id(),
            hops: 0,
            place_in_line,
            way,
            is_held: manners.held > HELD && (insists || !is_in_line) && !course.is_content,
            insists: insists || manners.is_cornered,
            disturbs: course.passage == Passage::Through || manners.is_cornered,
        };
        leader.filter(|_| !insists)
    }

    /// Passes a demand on to those in its own way. If it must leave its route, it gives the step that it takes.
    fn answer_demand(
        &mut self,
        demand: &Demand<'_>,
        onward: Option<Vec3>,
        plan: &Plan,
        near: &Neighbours<'_>,
    ) -> Option<StepAside> {
        let theirs = &demand.from.member.claim;
        let claim = &mut self.manners.claim;
        if theirs.urge < claim.rank {
            claim.urge = theirs.urge;
            claim.owner = theirs.owner;
            claim.hops = theirs.hops + 1;
        }
        claim.disturbs |= theirs.disturbs;
        claim.insists |= theirs.insists;
        claim.is_held |= demand.is_to_leave || self.manners.held > HELD;
        if !demand.is_to_leave {
            return None;
        }
        let step = StepAside::choose(&demand.from, onward, plan, near);
        self.manners.give_way(Some(step.direction));
        Some(step)
    }

    fn note_hold_up(
        &mut self,
        body: &Feedback,
        course: &Course,
        [preferred, chosen]: [Vec3; 2],
        near: &Neighbours<'_>,
        tick: Tick,
    ) {
        let least = min(SLOWED_SHARE * course.speed, SLOWED_SPEED);
        let rubs = |other: Other<'_>| other.gap() < RUBBING_GAP && other.way.dot(preferred) > 0.0;
        let is_slowed = chosen.dot(preferred) < least * course.speed
            || (self.headway.stalled.has_run(RUBBING_TIME, tick) && others(body, near).any(rubs));
        self.manners.note_slowed(is_slowed, tick);

        let claim = self.manners.claim;
        let goes_before = |other: Other<'_>| {
            let theirs = &other.member.claim;
            other.is_travelling()
                && other.gap() < other.width
                && theirs.owner != claim.owner
                && theirs.urge < claim.rank
        };
        let is_thwarted =
            claim.insists && claim.is_held && claim.hops == 0 && !others(body, near).any(goes_before);
        self.manners.note_thwarted(is_thwarted, course.distance_left, body.radius, tick);
    }
}
