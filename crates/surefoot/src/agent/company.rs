//! An agent among others: avoiding them, queueing with them, and giving way.

use glam::Vec3;

use super::blocking::{Other, others};
use super::course::Course;
use super::plan::Plan;
use super::right_of_way::{Rank, demand_on, lead_of, way_out};
use super::state::{Agent, Status};
use super::surroundings::Passage;
use super::tuning::AgentTuning;
use crate::impl_state;
use crate::input::{Cooldown, Tick};
use crate::intent::Feedback;
use crate::math::{clamp, limit_length, max, min, rotate_level, unit};
use crate::steering::{Avoidance, Claim, Manner, Member, Neighbours, Stance, Wish};

/// What an agent remembers of its dealings with others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Manners {
    pub(super) claim: Claim,
    /// How much others have held it up of late, from 0 to 1.
    held: f32,
    /// Runs on for a moment after the last demand, so that a step aside is finished.
    giving_way: Cooldown,
    /// The direction of that step.
    aside: Vec3,
    /// The seconds for which it has had the right of way and got nowhere.
    thwarted: f32,
    setbacks: u8,
    /// The metres that were left at the last setback.
    set_back_at: f32,
}

impl_state!(Manners { claim, held, giving_way, aside, thwarted, setbacks, set_back_at });

impl Manners {
    pub(super) const fn is_giving_way(&self) -> bool {
        !self.giving_way.is_ready()
    }

    /// Whether it waits for others who are on their way, which is not being stuck.
    pub(super) fn is_queueing(&self) -> bool {
        self.held > 0.0 || self.is_giving_way()
    }
}

impl Agent {
    /// Its right of way, for [`Member::claiming`].
    pub fn claim(&self) -> Claim {
        let stance = match self.status() {
            Status::Moving | Status::Stuck => Stance::Travelling,
            Status::Pending => Stance::Starting,
            Status::Arrived => Stance::Arrived,
            Status::Blocked => Stance::Waiting,
            Status::Idle | Status::Suspended | Status::Unreachable => Stance::Firm,
        };
        Claim { stance, ..self.manners.claim }
    }

    /// Sets off again from rest if someone has no other way than through this place.
    pub(super) fn heed_at_rest(&mut self, tuning: &AgentTuning, body: &Feedback, near: &Neighbours<'_>) {
        let mine = self.claim();
        let can_step_aside = tuning.avoid.enabled && matches!(mine.stance, Stance::Arrived | Stance::Waiting);
        if can_step_aside && demand_on(body, &mine, Vec3::ZERO, false, near).is_some() {
            self.task = Status::Moving;
            self.manners.giving_way.start(0.25);
            self.manners.aside = Vec3::ZERO;
        }
    }

    /// Changes `course` to make way if it must, and gives the velocity that avoids the others.
    pub(super) fn keep_company(
        &mut self,
        tuning: &AgentTuning,
        course: &mut Course,
        near: &Neighbours<'_>,
        plan: &Plan,
        tick: Tick,
    ) -> Vec3 {
        let body = &plan.body;
        let before = self.claim();
        let is_insistent = self.headway.stalled.has_run(1.5, tick);
        let rank = Rank {
            setbacks: self.manners.setbacks,
            can_wait: self.has_arrived || course.can_wait,
            metres_left: course.distance_left,
            position: body.position,
        };
        let mut claim = Claim {
            stance: Stance::Travelling,
            rank: rank.to_bits(),
            urge: rank.to_bits(),
            hops: 0,
            way: limit_length(course.way, 2.0 * body.radius + 1.0),
            is_held: self.manners.held > 0.6,
            insists: is_insistent,
            disturbs: course.passage == Passage::Through,
        };

        self.manners.giving_way.advance(tick);
        let onward = if course.distance_left > 0.05 { course.way } else { Vec3::ZERO };
        let demand = demand_on(body, &before, onward, self.manners.is_giving_way(), near);
        if let Some(demand) = demand {
            let theirs = &demand.from.member.claim;
            if theirs.urge < claim.rank {
                claim.urge = theirs.urge;
                claim.hops = theirs.hops + 1;
            }
            claim.disturbs |= theirs.disturbs;
            claim.insists |= theirs.insists;
            if demand.is_to_leave {
                let habits = [plan.heading, unit(onward).unwrap_or_default()];
                self.manners.aside = way_out(body, &demand.from, habits, &plan.borders, near);
                self.manners.giving_way.start(0.25);
                claim.is_held = true;
            }
        }
        if self.manners.is_giving_way() {
            self.headway.forgive();
            let speed = if demand.is_some() { min(course.top_speed, 2.0) } else { 0.0 };
            let way = self.manners.aside * (2.0 * body.radius);
            *course = Course { way, speed, is_last: false, limit: course.top_speed, ..*course };
            claim.way = way;
        }
        self.manners.claim = claim;

        let preferred = unit(course.way).unwrap_or_default() * course.speed;
        let chosen = self.avoid(tuning, course, preferred, near, plan, tick);
        self.note_hold_up(body, course, [preferred, chosen], near, tick);
        chosen
    }

    fn avoid(
        &mut self,
        tuning: &AgentTuning,
        course: &Course,
        preferred: Vec3,
        near: &Neighbours<'_>,
        plan: &Plan,
        tick: Tick,
    ) -> Vec3 {
        let (body, mine) = (&plan.body, self.manners.claim);
        let is_giving_way = self.manners.is_giving_way();
        let share_with = |member: &Member| {
            let other = Other::seen_from(body, member);
            match member.claim.stance {
                // The course already stops short of it.
                _ if Some(member.id) == course.occupant && !is_giving_way => 0.0,
                Stance::Travelling => match lead_of(&other, &mine) {
                    // Nobody looks behind. Whoever follows keeps the distance.
                    Some(lead) if lead < -0.3 * other.width => 0.0,
                    Some(lead) if lead > 0.3 * other.width => 0.99,
                    _ => 0.5,
                },
                _ if member.yields => 0.5,
                _ => 1.0,
            }
        };
        // Close up, looking far ahead would only make it timid.
        let is_planned = course.passage != Passage::Plain;
        let closeness = if is_giving_way || is_planned { 1.0 } else { min(3.0 * self.manners.held, 1.0) };
        let rate = (1.0 - closeness) / tuning.avoid.horizon + closeness / 0.25;
        let avoidance =
            Avoidance { horizon: min(1.0 / rate, tuning.avoid.horizon), ..Avoidance::new(course.speed) };
        let manner = Manner {
            share_with: &share_with,
            lean: if is_giving_way || is_planned { 0.0 } else { 0.3 * (1.0 - 0.0 * closeness) },
            margin: 1.0 - 1.0 * closeness,
            goes_round: !is_giving_way && !is_planned,
        };
        let distance = if course.is_last { course.distance_left } else { course.way.length() + body.radius };
        let wish = Wish::new(rotate_level(preferred, body.up, -self.veer)).for_distance(distance);
        let chosen = avoidance.choose(near, &wish, &manner, &plan.borders.edges, tick);

        // With members that make no claim there is no telling who goes first. Where those jam, each veers further to
        // its right until it can move, even backward, which sorts them into lanes.
        let is_jammed = chosen.dot(wish.velocity) < 0.3 * preferred.length_squared()
            && others(body, near).any(|other| {
                let has_no_claim = other.member.yields && other.member.claim.stance == Stance::Firm;
                has_no_claim && other.way.dot(preferred) > 0.0 && other.gap() < other.width
            });
        self.veer = clamp(self.veer + tick.seconds() * if is_jammed { 2.0 } else { -1.0 }, 0.0, 2.7);
        chosen
    }

    fn note_hold_up(
        &mut self,
        body: &Feedback,
        course: &Course,
        [preferred, chosen]: [Vec3; 2],
        near: &Neighbours<'_>,
        tick: Tick,
    ) {
        let manners = &mut self.manners;
        let seconds = tick.seconds();
        let wanted = preferred.length();
        let least = min(0.5 * wanted, 1.0) * wanted;
        let is_slowed = chosen.dot(preferred) < least
            || (self.headway.stalled.has_run(0.5, tick)
                && others(body, near).any(|other| other.gap() < 0.1 && other.way.dot(preferred) > 0.0));
        let change = if is_slowed { seconds / 0.3 } else { -seconds / 0.6 };
        manners.held = clamp(manners.held + change, 0.0, 1.0);

        let claim = &manners.claim;
        let is_first = claim.hops == 0
            && others(body, near).all(|other| {
                let theirs = &other.member.claim;
                theirs.stance != Stance::Travelling
                    || theirs.urge >= claim.rank
                    || theirs.hops > 0
                        && theirs.urge >> 55 == claim.rank >> 55
                        && (theirs.urge >> 32).abs_diff(claim.rank >> 32) < 100
                    || other.gap() > other.width
            });
        let is_thwarted = claim.insists && claim.is_held && is_first;
        manners.thwarted =
            if is_thwarted { manners.thwarted + seconds } else { max(manners.thwarted - seconds, 0.0) };
        if manners.thwarted > 2.0 {
            manners.thwarted = 0.0;
            manners.setbacks = manners.setbacks.wrapping_add(1);
            manners.set_back_at = course.distance_left;
        } else if course.distance_left < manners.set_back_at - 4.0 * body.radius {
            manners.setbacks = 0;
        }
    }
}
