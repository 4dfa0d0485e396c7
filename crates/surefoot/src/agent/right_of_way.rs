//! Who goes first where two cannot pass.

use glam::Vec3;

use super::other::{Other, is_in_lane, others};
use crate::intent::Feedback;
use crate::math::{clamp, unit};
use crate::steering::{Claim, Neighbours, Stance};

/// How many bodies a claim is passed through. It also ends a claim that goes round in a circle.
const MOST_HOPS: u8 = 24;
/// The metres between two bodies within which one begins to make way for the other.
pub(super) const PRESSING: f32 = 0.25;
/// The metres by which one who makes way gets clear of the other's lane.
const WELL_CLEAR: f32 = 0.05;
/// The cosine of the widest angle, about 100°, at which two are in one queue. Those at a door's sides come at such angles.
const SAME_WAY: f32 = -0.2;
/// The cosine of the widest angle from straight away at which an agent's own route gets it clear.
const LEADS_AWAY: f32 = 0.1;

/// How much going first would do for an agent, the most first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Need {
    /// It would end its journey.
    Arriving,
    /// It has been at its goal already, and has stepped aside.
    Returning,
    /// It chases, or has little hope of its goal.
    Following,
}

/// What settles the order of agents, the most important first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank {
    /// Whether it has been backed into a dead end. Everyone then makes way until it is out.
    pub(super) is_cornered: bool,
    /// How often it has had the right of way and still got nowhere. Its turn then passes to another.
    pub(super) setbacks: u8,
    pub(super) need: Need,
    /// Whoever is nearer to the goal goes first. That one then gains and the other loses, so the order holds.
    pub(super) metres_left: f32,
    /// Settles a tie without the ids, so that the order of a scene's characters changes nothing.
    pub(super) position: Vec3,
}

impl Rank {
    pub(super) fn to_bits(self) -> u64 {
        const MOST_MILLIMETRES: f32 = ((1 << 22) - 1) as f32;
        let millimetres = clamp(1000.0 * self.metres_left, 0.0, MOST_MILLIMETRES) as u64;
        u64::from(!self.is_cornered) << 63
            | u64::from(self.setbacks % 128) << 56
            | (self.need as u64) << 54
            | millimetres << 32
            | crate::state::hash(&self.position) >> 32
    }
}

/// If `other` goes the same way as a body that wants `way`, the metres by which it is ahead in their queue. The other
/// finds the same, negated.
pub(super) fn lead_of(other: &Other<'_>, way: Vec3) -> Option<f32> {
    let own = unit(way)?;
    let its = unit(other.member.claim.way).filter(|its| its.dot(own) > SAME_WAY)?;
    Some(other.way.dot(unit(own + its)?))
}

/// What a neighbour asks of an agent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand<'a> {
    pub(super) from: Other<'a>,
    /// Whether the agent must leave its route. If not, going on is enough.
    pub(super) is_to_leave: bool,
}

/// An agent that may be in someone's way.
pub(super) struct Obstruction<'a> {
    pub(super) body: &'a Feedback,
    /// As its neighbours see it in this tick.
    pub(super) claim: Claim,
    /// The unit direction of its route, unless it is at the end.
    pub(super) onward: Option<Vec3>,
    /// For one that is making way already, the gap in metres up to which it goes on doing so.
    pub(super) yields_within: Option<f32>,
}

impl Obstruction<'_> {
    /// The most urgent demand on it.
    pub(super) fn demand<'a>(&self, near: &'a Neighbours<'_>) -> Option<Demand<'a>> {
        // Its own claim may come back to it through others, a few ticks old and so seeming to outrank it.
        let pressers = others(self.body, near)
            .filter(|other| other.member.claim.owner != near.id() && self.is_pressed_by(other));
        let demands = pressers
            .filter_map(|other| Some(Demand { from: other, is_to_leave: self.must_leave_for(&other)? }));
        demands.min_by_key(|demand| demand.from.member.claim.precedence())
    }

    fn is_pressed_by(&self, other: &Other<'_>) -> bool {
        let theirs = &other.member.claim;
        let (is_held, reach, width) = match self.yields_within {
            // Once it gives ground the other is held no longer, and it must not turn back for that.
            Some(reach) => (true, reach, other.width + WELL_CLEAR),
            None => (theirs.is_held, PRESSING, other.width),
        };
        other.is_travelling()
            && is_held
            && theirs.hops < MOST_HOPS
            && other.gap() < reach
            && is_in_lane(-other.way, theirs.way, width)
    }

    /// `None` if it owes `other` nothing.
    fn must_leave_for(&self, other: &Other<'_>) -> Option<bool> {
        let (mine, theirs) = (&self.claim, &other.member.claim);
        let is_outranked = theirs.urge < mine.rank || mine.stance != Stance::Travelling;
        let Some(onward) = self.onward else { return (theirs.disturbs && is_outranked).then_some(true) };
        let leads_away = onward.dot(unit(-other.way)?) > LEADS_AWAY && onward.dot(theirs.way) > 0.0;
        // In a queue it is the one in front who goes first, unless that has led nowhere.
        let keeps_order = !theirs.insists && !mine.insists && theirs.hops == 0;
        match lead_of(other, onward).filter(|_| keeps_order) {
            Some(lead) => (lead > 0.0 && !leads_away).then_some(true),
            None => is_outranked.then_some(!leads_away),
        }
    }
}
