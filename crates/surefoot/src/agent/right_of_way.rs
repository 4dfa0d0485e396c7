//! Who goes first where two cannot pass, and where the other steps to.

use glam::Vec3;

use super::blocking::{Other, is_in_lane, others};
use super::borders::Borders;
use crate::intent::Feedback;
use crate::math::{clamp, min, rotate_level, unit};
use crate::steering::{Claim, Neighbours, Stance};

/// How many bodies a claim is passed through. It also ends a claim that goes round in a circle.
const MOST_HOPS: u8 = 24;
/// Directions that are tried for a step aside.
const DIRECTIONS: u8 = 16;

/// What settles the order of agents, the most important first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank {
    /// How often it has had the right of way and still got nowhere. Its turn then passes to the other, which is how
    /// one who has been backed into a dead end gets out.
    pub(super) setbacks: u8,
    /// Whether it can wait: it chases, it has no hope of its goal, or it has been there already.
    pub(super) can_wait: bool,
    /// Whoever is nearer to the goal goes first. That one then gains and the other loses, so the order holds.
    pub(super) metres_left: f32,
    /// Settles a tie without the ids, so that the order of a scene's characters changes nothing.
    pub(super) position: Vec3,
}

impl Rank {
    pub(super) fn to_bits(self) -> u64 {
        const MOST_MILLIMETRES: f32 = ((1 << 23) - 1) as f32;
        let millimetres = clamp(1000.0 * self.metres_left, 0.0, MOST_MILLIMETRES) as u64;
        u64::from(self.setbacks) << 56
            | u64::from(self.can_wait) << 55
            | millimetres << 32
            | crate::state::hash(&self.position) >> 32
    }
}

/// For two who go the same way, how far `other` is ahead in their queue. Each gets the other's answer negated.
pub(super) fn lead_of(other: &Other<'_>, mine: &Claim) -> Option<f32> {
    let (my_heading, its_heading) = (unit(mine.way)?, unit(other.member.claim.way)?);
    let common = unit(my_heading + its_heading).filter(|_| my_heading.dot(its_heading) > -0.2)?;
    Some(other.way.dot(common))
}

/// What a neighbour asks of an agent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand<'a> {
    pub(super) from: Other<'a>,
    /// Whether the agent must leave its route. If not, going on is enough.
    pub(super) is_to_leave: bool,
}

/// The most urgent demand on a body whose claim was `mine`, and whose route leads along `onward`. One that `is_giving_way`
/// already goes on doing so until it is well clear.
pub(super) fn demand_on<'a>(
    body: &Feedback,
    mine: &Claim,
    onward: Vec3,
    is_giving_way: bool,
    near: &'a Neighbours<'_>,
) -> Option<Demand<'a>> {
    let reach = if is_giving_way { 0.7 } else { 0.25 };
    let demand = |other: Other<'a>| {
        let theirs = &other.member.claim;
        let presses = theirs.stance == Stance::Travelling
            && (theirs.is_held || is_giving_way)
            && theirs.hops < MOST_HOPS
            && other.gap() < reach
            && is_in_lane(-other.way, theirs.way, other.width + if is_giving_way { 0.05 } else { 0.0 });
        if !presses {
            return None;
        }
        let outranks = theirs.urge < mine.rank;
        let Some(onward) = unit(onward).filter(|_| mine.stance == Stance::Travelling) else {
            return (theirs.disturbs && (outranks || mine.stance != Stance::Travelling))
                .then_some(Demand { from: other, is_to_leave: true });
        };
        let away = unit(-other.way)?;
        let leads_away = onward.dot(away) > 0.1 && onward.dot(theirs.way) > 0.0;
        // In a queue it is the one in front who goes first, unless that has led nowhere.
        let lead = lead_of(&other, &Claim { way: onward, ..*mine })
            .filter(|_| !theirs.insists && !mine.insists && theirs.hops == 0);
        match lead {
            Some(lead) if lead > 0.0 => {
                Some(Demand { from: other, is_to_leave: !leads_away }).filter(|_| !leads_away)
            }
            Some(_) => None,
            None => outranks.then_some(Demand { from: other, is_to_leave: !leads_away }),
        }
    };
    others(body, near).filter_map(demand).min_by_key(|demand| {
        let theirs = &demand.from.member.claim;
        (theirs.urge, theirs.hops)
    })
}

/// The unit direction in which to make way for `presser`: out of its lane if there is room, or else on ahead of it.
pub(super) fn way_out(
    body: &Feedback,
    presser: &Other<'_>,
    [heading, onward]: [Vec3; 2],
    borders: &Borders,
    near: &Neighbours<'_>,
) -> Vec3 {
    let theirs = &presser.member.claim;
    let lane = unit(theirs.way).unwrap_or(heading);
    let away = unit(-presser.way).unwrap_or(lane);
    let across = body.up.cross(lane);
    let offset = -presser.way.dot(across);
    let step = presser.width;
    let worth = |direction: Vec3| {
        let mut room = borders.room(Vec3::ZERO, direction, step);
        let mut free = room;
        for other in others(body, near) {
            let its = &other.member.claim;
            let distance = free_distance(&other, direction);
            free = min(free, distance);
            // Those who will not make way in their turn are as good as walls.
            let is_movable = match its.stance {
                Stance::Travelling => {
                    its.rank > theirs.urge && (its.urge, its.hops) > (theirs.urge, theirs.hops)
                }
                Stance::Arrived | Stance::Waiting => theirs.disturbs,
                Stance::Firm | Stance::Starting => false,
            };
            if !is_movable {
                room = min(room, distance);
            }
        }
        let reached = direction * (0.5 * room + (1.0 - 0.5) * free);
        let cleared = min((offset + reached.dot(across)).abs(), step + 0.1) - offset.abs();
        let habit = 0.15 * direction.dot(heading) + 0.15 * direction.dot(onward);
        1.0 * cleared + 0.7 * reached.dot(away) + reached.length() * (0.3 + habit)
    };
    let directions = (0..DIRECTIONS).map(|index| {
        rotate_level(lane, body.up, core::f32::consts::TAU * f32::from(index) / f32::from(DIRECTIONS))
    });
    // In a passage hardly wider than the body, only the borders' own directions have any room.
    let along_borders = borders.edges.iter().take(2).filter_map(|edge| {
        let [from, to] = edge.ends();
        unit(to - from).map(|along| if along.dot(away) < 0.0 { -along } else { along })
    });
    let best = directions
        .chain(along_borders)
        .map(|direction| (worth(direction), direction))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(away, |best| best.1)
}

/// How far the agent can go along the unit vector `direction` before it touches `other`.
fn free_distance(other: &Other<'_>, direction: Vec3) -> f32 {
    let ahead = other.way.dot(direction);
    let room = other.width * other.width - (other.way.length_squared() - ahead * ahead);
    if ahead <= 0.0 || room <= 0.0 {
        f32::MAX
    } else {
        crate::math::max(ahead - crate::math::sqrt(room), 0.0)
    }
}
