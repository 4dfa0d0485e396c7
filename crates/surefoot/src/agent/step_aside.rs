//! Where an agent goes to make way: out of the other's lane if there is room, or else on ahead of it.

use core::f32::consts::TAU;

use glam::Vec3;

use super::other::{Other, others};
use super::plan::Plan;
use crate::math::{min, rotate_level, unit};
use crate::steering::{Claim, Neighbours, Stance};

/// Directions that are tried.
const DIRECTIONS: u8 = 16;
/// The metres beyond the other's lane that are still worth having.
const SPARE: f32 = 0.1;
/// Less than this many metres is no room.
const NO_ROOM: f32 = 0.1;
/// What a metre is worth beside one out of the lane: away from the other, and in any direction.
const AWAY: f32 = 0.7;
const ANYWHERE: f32 = 0.3;
/// The same along its heading and along its route. The first keeps it from changing its mind.
const KEEP_GOING: f32 = 0.15;

pub(super) struct StepAside {
    /// A unit vector.
    pub(super) direction: Vec3,
    /// Whether it could not go there even if all made way who can.
    pub(super) is_shut: bool,
    /// Whether another must make way first.
    pub(super) waits: bool,
}

/// Whether `its` owner would make way in turn for `urgent`. One that would not is as good as a wall.
fn would_make_way(its: &Claim, urgent: &Claim) -> bool {
    match its.stance {
        Stance::Travelling => its.rank > urgent.urge && its.precedence() > urgent.precedence(),
        Stance::Arrived | Stance::Waiting => urgent.disturbs,
        Stance::Firm | Stance::Starting | Stance::Crossing => false,
    }
}

impl StepAside {
    /// The best way out of the lane of `presser`, for an agent whose route leads along `onward`.
    pub(super) fn choose(
        presser: &Other<'_>,
        onward: Option<Vec3>,
        plan: &Plan,
        near: &Neighbours<'_>,
    ) -> Self {
        let body = &plan.body;
        let urgent = &presser.member.claim;
        let lane = unit(urgent.way).unwrap_or(plan.heading);
        let away = unit(-presser.way).unwrap_or(lane);
        let across = body.up.cross(lane);
        let offset = -presser.way.dot(across);
        let liked = away * AWAY + (plan.heading + onward.unwrap_or_default()) * KEEP_GOING;
        let bodies: heapless::Vec<_, { Neighbours::MOST }> = others(body, near).collect();

        let judge = |direction: Vec3| {
            let mut room = plan.borders.room(Vec3::ZERO, direction, presser.width);
            let mut free = room;
            for other in &bodies {
                let distance = other.free_distance(direction);
                free = min(free, distance);
                if !would_make_way(&other.member.claim, urgent) {
                    room = min(room, distance);
                }
            }
            // Ground that another must first leave counts half.
            let distance = 0.5 * (room + free);
            let cleared =
                min((offset + distance * direction.dot(across)).abs(), presser.width + SPARE) - offset.abs();
            (
                cleared + distance * (direction.dot(liked) + ANYWHERE),
                Self { direction, is_shut: room < NO_ROOM, waits: free < min(room, NO_ROOM) },
            )
        };
        let all_round = (0..DIRECTIONS)
            .map(|index| rotate_level(lane, body.up, TAU * f32::from(index) / f32::from(DIRECTIONS)));
        // In a passage hardly wider than the body, or wedged beside another, only the directions along those have any room.
        let borders = plan.borders.edges.iter().take(2).map(|edge| edge.ends()).map(|[from, to]| to - from);
        let flanks = bodies.iter().take(2).map(|other| body.up.cross(other.way));
        let alongside = borders.chain(flanks).filter_map(unit).flat_map(|along| [along, -along]);
        let best = all_round.chain(alongside).map(judge).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(Self { direction: away, is_shut: true, waits: false }, |best| best.1)
    }
}
