//! How an agent uses ORCA: whose work it is to keep clear, and how far ahead to look.

use glam::Vec3;

use super::course::Course;
use super::other::{Other, others};
use super::plan::Plan;
use super::right_of_way::lead_of;
use super::state::Agent;
use super::surroundings::Passage;
use super::tuning::AgentTuning;
use crate::input::Tick;
use crate::math::{clamp, min, rotate_level};
use crate::steering::{Avoidance, AvoidanceStyle, Member, Neighbours, Stance, Wish};

/// The share of their width by which one of two who go the same way must lead, for the other to do the avoiding.
const CLEAR_LEAD: f32 = 0.3;
/// That other's share. A whole one would mark the leader as a body that does not yield.
const FOLLOWERS_SHARE: f32 = 0.99;
/// The seconds that it looks ahead among those who are close. Looking further would only make it timid.
const CLOSE_HORIZON: f32 = 0.25;
/// How held up it is, from 0 to 1, when it looks no further than that.
const WHOLLY_CLOSE: f32 = 1.0 / 3.0;
/// The tangent of its turn to the right for one who comes the other way.
const LEAN: f32 = 0.3;
/// Under this share of its speed, it is jammed with those who make no claim.
const JAMMED: f32 = 0.3;
/// The radians a second by which it then veers, those by which it straightens again, and the most.
const VEER_RATE: f32 = 2.0;
const STRAIGHTENING_RATE: f32 = 1.0;
const MOST_VEER: f32 = 2.7;

impl Agent {
    /// The velocity nearest to `preferred` that keeps clear of the others and of the borders.
    pub(super) fn avoid(
        &mut self,
        tuning: &AgentTuning,
        course: &Course,
        preferred: Vec3,
        near: &Neighbours<'_>,
        plan: &Plan,
        tick: Tick,
    ) -> Vec3 {
        let body = &plan.body;
        let is_giving_way = self.manners.is_giving_way();
        let share_with = |member: &Member| {
            let other = Other::seen_from(body, member);
            match lead_of(&other, course.way).filter(|_| other.is_travelling()) {
                // The course already stops short of it.
                _ if Some(member.id) == course.occupant && !is_giving_way => 0.0,
                // Nobody looks behind. Whoever follows keeps the distance.
                Some(lead) if lead < -CLEAR_LEAD * other.width => 0.0,
                Some(lead) if lead > CLEAR_LEAD * other.width => FOLLOWERS_SHARE,
                _ if member.yields => 0.5,
                _ => 1.0,
            }
        };
        // A step aside, and a route that was planned past the others, are already as wide as they should be.
        let is_free = !is_giving_way && course.passage == Passage::Plain;
        let closeness = if is_free { min(self.manners.held / WHOLLY_CLOSE, 1.0) } else { 1.0 };
        let rate = (1.0 - closeness) / tuning.avoid.horizon + closeness / CLOSE_HORIZON;
        let avoidance =
            Avoidance { horizon: min(1.0 / rate, tuning.avoid.horizon), ..Avoidance::new(course.speed) };
        // Among those who all go the same way, leaning would only shift the whole queue to its right.
        let is_met = |other: Other<'_>| {
            other.way.dot(preferred) > 0.0
                && !(other.is_travelling() && other.member.claim.way.dot(preferred) > 0.0)
        };
        let style = AvoidanceStyle {
            share_with: &share_with,
            lean: if is_free && others(body, near).any(is_met) { LEAN } else { 0.0 },
            margin: 1.0 - closeness,
            goes_round: is_free,
        };
        let distance = if course.is_last { course.distance_left } else { course.way.length() + body.radius };
        let veered = if self.veer == 0.0 { preferred } else { rotate_level(preferred, body.up, -self.veer) };
        let chosen = avoidance.choose(
            near,
            &Wish::new(veered).for_distance(distance),
            &style,
            &plan.borders.edges,
            tick,
        );

        // With members that make no claim there is no telling who goes first. Where those jam, each veers further to
        // its right until it can move, even backward, which sorts them into lanes.
        let jams = |other: Other<'_>| {
            let has_no_claim = other.member.yields && other.member.claim.stance == Stance::Firm;
            has_no_claim && other.way.dot(preferred) > 0.0 && other.gap() < other.width
        };
        let is_jammed =
            chosen.dot(veered) < JAMMED * preferred.length_squared() && others(body, near).any(jams);
        let turn = if is_jammed { VEER_RATE } else { -STRAIGHTENING_RATE };
        self.veer = clamp(self.veer + turn * tick.seconds(), 0.0, MOST_VEER);
        chosen
    }
}
