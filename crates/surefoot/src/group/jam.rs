//! Bodies that are wedged between each other, the level and a mover. Each can still slide a little, so none of them
//! finds itself blocked, and yet there is no room for all.

use super::{Group, Jostle, body, pair, spine_at};
use crate::motor::Body;
use crate::steering::Crowd;
use crate::world::World;

/// An overlap of over this many metres that parting has left is a jam.
const JAMMED: f32 = 0.01;
/// A body within this many metres of a jam may be what holds it.
const NEXT_TO: f32 = 0.02;

/// Marks the bodies of every jam, and those next to any that were marked before. Returns whether there is a jam.
pub(super) fn find(group: &mut impl Group, crowd: &Crowd<'_>, scratch: &mut [Jostle]) -> bool {
    let count = scratch.len();
    let mut any = false;
    for index in 0..count {
        if !scratch[index].has_met {
            continue;
        }
        let (me, was_jammed) = (body(group, index), scratch[index].is_jammed);
        for other in crowd.neighbours(index).indices().filter(|other| *other < count) {
            let them = body(group, other);
            let is_jam = pair::overlap(&me, &them, [index, other]).is_some_and(|(_, depth)| depth > JAMMED);
            scratch[index].is_jammed |= is_jam;
            scratch[other].is_jammed |= is_jam || (was_jammed && gap(&me, &them) < NEXT_TO);
            any |= is_jam;
        }
    }
    any
}

/// Makes the marked bodies forget what pushed them. With `crushes`, the movers that touch them also pass.
pub(super) fn break_up(group: &mut impl Group, scratch: &mut [Jostle], crushes: bool, world: &dyn World) {
    for (index, jostle) in scratch.iter_mut().enumerate().filter(|(_, jostle)| jostle.is_jammed) {
        *jostle = Jostle { has_moved: true, has_met: true, is_jammed: true, ..Jostle::default() };
        if crushes {
            let (character, profile) = group.character(index);
            character.body_mut().let_movers_pass(profile.shape(), world);
        }
    }
}

fn gap(a: &Body, b: &Body) -> f32 {
    let spine = |body: &Body| spine_at(body, body.position());
    spine(a).apart_from(&spine(b)).length() - a.radius() - b.radius()
}
