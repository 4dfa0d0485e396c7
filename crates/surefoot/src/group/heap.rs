//! Bodies that the game has heaped on one spot, as a wave at a spawn point.
//!
//! A body that has turned solid, or has been lifted out of the ground, is usually freed from all that it overlaps. Doing
//! that for a whole heap would fling its bodies metres in one tick, and take thousands of rounds. So a heap is left to
//! walk apart.

use super::{Group, body, spine_at_start};
use crate::math::min;
use crate::steering::Crowd;

/// Another is deep in a body if their spines are within this many of the smaller one's radii.
const DEEP: f32 = 1.5;
/// The most who can be that deep in one body without overlapping each other.
const MOST_SOLID: usize = 4;

/// Has each body in a heap keep the overlaps that it began the tick with.
pub(super) fn leave_as_they_are(group: &mut impl Group, crowd: &Crowd<'_>, count: usize) {
    for index in 0..count {
        if group.character(index).0.body().is_reshaped() && is_heaped(group, crowd, index, count) {
            group.character(index).0.body_mut().keep_overlaps();
        }
    }
}

fn is_heaped(group: &mut impl Group, crowd: &Crowd<'_>, index: usize, count: usize) -> bool {
    let me = body(group, index);
    let is_deep = |other: &usize| {
        let them = body(group, *other);
        let distance = spine_at_start(&me).apart_from(&spine_at_start(&them)).length();
        distance < DEEP * min(me.radius(), them.radius())
    };
    crowd.neighbours(index).indices().filter(|other| *other < count).filter(is_deep).count() > MOST_SOLID
}
