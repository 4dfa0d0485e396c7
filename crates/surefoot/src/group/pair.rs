//! Parting two bodies that have been carried into each other.

use glam::Vec3;

use super::{Group, Jostle, body, spine_at_start};
use crate::math::{max, perpendicular, unit};
use crate::motor::Body;
use crate::world::World;

/// Overlaps under this many metres are left alone.
const TOUCHING: f32 = 1e-3;
/// Two that begin a tick deeper than this many metres were put there by the game. They are only kept from going deeper.
const PUT_THERE: f32 = 0.03;
/// The deepest, in metres, that a body is taken to have pressed into one that rides on it.
const PRESSED: f32 = 0.1;
/// The most steps of conservative advancement.
const MOST_ADVANCES: u32 = 16;
/// A body whose way out has an upward part of over this is on top of the other.
const ON_TOP: f32 = 0.7;

/// The unit direction in which `a` must move to be clear of `b`, and how far, if they have met in this tick. `indices` are
/// theirs in the group.
pub(super) fn overlap(a: &Body, b: &Body, indices: [usize; 2]) -> Option<(Vec3, f32)> {
    let (mine, theirs) = (spine_at_start(a), spine_at_start(b));
    let way = (a.position() - a.start()) - (b.position() - b.start());
    let touching = a.radius() + b.radius();
    let apart = mine.apart_from(&theirs);
    let at_start = touching - apart.length();
    let was_put_there =
        at_start > PUT_THERE && !must_be_freed(a, apart, at_start) && !must_be_freed(b, -apart, at_start);
    let allowed = if was_put_there { at_start } else { 0.0 };

    // Conservative advancement finds the side on which they first met, even if they have since passed right through.
    let (mut time, mut normal) = (0.0, Vec3::ZERO);
    for _ in 0..MOST_ADVANCES {
        let apart = mine.moved(way * time).apart_from(&theirs);
        normal = unit(apart).unwrap_or_else(|| way_off_one_spot(a, b, indices));
        let (gap, closing) = (apart.length() - touching, -way.dot(normal));
        if gap < TOUCHING {
            break;
        }
        if gap >= closing * (1.0 - time) {
            return None;
        }
        time += gap / closing;
    }
    let depth = touching - allowed - mine.moved(way).beyond(&theirs, normal);
    (depth > TOUCHING).then_some((normal, depth))
}

/// The way for `a` to go when the two are in the very same place. It must be the opposite of the way for `b`, or they would
/// change sides in every round.
fn way_off_one_spot(a: &Body, b: &Body, indices: [usize; 2]) -> Vec3 {
    if indices[0] < indices[1] { perpendicular(a.up()) } else { -perpendicular(b.up()) }
}

/// Whether `body` overlaps another through no doing of the game's, and so must be freed in full. `away` points from the
/// other to it, and `depth` is in metres.
fn must_be_freed(body: &Body, away: Vec3, depth: f32) -> bool {
    // Those under a rider may press into it. Those beside it may not, so the game has put them there.
    let rides_on_it = body.is_on_another() && away.dot(body.up()) > ON_TOP * away.length();
    (rides_on_it && depth < PRESSED) || body.is_reshaped()
}

/// One of two bodies that overlap.
#[derive(Clone, Copy)]
struct Side {
    index: usize,
    /// The unit direction away from the other.
    away: Vec3,
}

/// Parts two bodies if they overlap. Returns whether that changed anything.
pub(super) fn separate(
    group: &mut impl Group,
    scratch: &mut [Jostle],
    pair: [usize; 2],
    world: &dyn World,
) -> bool {
    let [a, b] = pair.map(|index| body(group, index));
    let Some((normal, mut depth)) = overlap(&a, &b, pair) else { return false };
    for index in pair {
        scratch[index].has_met = true;
    }
    let mut sides = [Side { index: pair[0], away: normal }, Side { index: pair[1], away: -normal }];
    let resistance = |scratch: &[Jostle], side: Side| scratch[side.index].resistance(side.away);
    // The one that is on top rises, rather than pressing the other into the ground.
    let is_on_top = |side: Side, body: &Body| side.away.dot(body.up()) > ON_TOP;
    let weight = |side: Side, body: &Body| (resistance(scratch, side).rank(), !is_on_top(side, body));
    let is_even = weight(sides[0], &a) == weight(sides[1], &b);
    if weight(sides[1], &b) < weight(sides[0], &a) {
        sides.swap(0, 1);
    }

    // The weaker gives way, or half of it between equals. What the world keeps it from giving falls to the other, and
    // what is still left comes back to the first with the other's whole strength.
    let [weaker, stronger] = sides;
    let shares = is_even && resistance(scratch, weaker).is_free();
    let mut has_changed = false;
    for (side, pusher, share) in
        [(weaker, stronger, if shares { 0.5 } else { 1.0 }), (stronger, weaker, 1.0), (weaker, stronger, 1.0)]
    {
        let (mut strength, own) = (resistance(scratch, pusher), resistance(scratch, side));
        if depth <= TOUCHING || own.rank() > strength.rank() {
            continue;
        }
        // Between two rows that are pushed together, one must win all the way back to its mover.
        if own.rank() == strength.rank() && !own.is_free() {
            strength = strength.and_a_little();
        }
        let their_frame = body(group, pusher.index).carried;
        let (character, profile) = group.character(side.index);
        let body = character.body_mut();
        // A rider goes straight up. Along the normal, the one under it would shove it off as it walks.
        let way = if body.is_on_another() && is_on_top(side, body) {
            body.up() / side.away.dot(body.up())
        } else {
            side.away
        };
        let (moved, blocker) = body.give_way(way * (depth * share), strength, profile.shape(), world);
        let gained = max(moved.dot(side.away), 0.0);
        depth -= gained;
        let jostle = &mut scratch[side.index];
        match blocker {
            Some(blocker) => {
                has_changed |= jostle.resistance(side.away).rank() < blocker.rank();
                jostle.backing = -side.away;
                jostle.strength = blocker;
            }
            None => {
                body.bounce_off(side.away, their_frame);
                if !strength.is_free() {
                    jostle.backing = side.away;
                    jostle.strength = strength;
                }
            }
        }
        jostle.has_moved = true;
        has_changed |= gained > 0.1 * TOUCHING;
    }
    has_changed
}
