//! The baked water that a point is in.

use surefoot::math::Vec3;
use surefoot::world::{Hit, Ray, Surface, Water};

use super::{Skin, ray, region_of_ray};
use crate::format::Parts;
use crate::lanes::Native;

/// An open sheet of water counts down to this many metres.
const DEEPEST_WATER: f32 = 1e6;

/// How many volumes that lie within the water above a point are looked past.
const MOST_NESTED: u32 = 4;
/// The metres past a volume's top at which the next ray starts.
const PAST: f32 = 2e-3;

/// The depth, and the volume. A point is in a volume if a ray leaves that volume without having entered it.
#[inline]
pub(crate) fn water(parts: &Parts<'_>, query: &Water) -> Option<(f32, Surface)> {
    let upward = |distance: f32| Ray::new(query.point, query.up, distance).filtered(query.filter);
    // This is the box that the ray tests each triangle with. A tighter one would let far water, which widens
    // the box round all water, change the answer at the rim of a pool.
    let reach = region_of_ray(&upward(DEEPEST_WATER));
    let [least, greatest] = parts.water;
    if !(least.cmple(reach.max) & reach.min.cmple(greatest)).all() {
        return None;
    }
    let first = ray::<Native>(parts, None, &upward(DEEPEST_WATER), Skin::Inside)?;
    if !is_entered(parts, &upward(first.distance), first.surface) {
        return Some((first.distance, first.surface));
    }
    round_another(parts, query, &first)
}

fn is_entered(parts: &Parts<'_>, way: &Ray, volume: Surface) -> bool {
    ray::<Native>(parts, None, way, Skin::OutsideOf(volume)).is_some()
}

/// The water at a point that has another volume above it, whose top is `first`. It may be in one that overlaps that.
#[inline(never)]
fn round_another(parts: &Parts<'_>, query: &Water, first: &Hit) -> Option<(f32, Surface)> {
    let cast = |from: Vec3, direction: Vec3, distance: f32| {
        Ray::new(from, direction, distance).filtered(query.filter)
    };
    let mut depth = first.distance;
    for _ in 0..MOST_NESTED {
        let onward = cast(query.point + query.up * (depth + PAST), query.up, DEEPEST_WATER);
        let Some(exit) = ray::<Native>(parts, None, &onward, Skin::Inside) else { break };
        depth += PAST + exit.distance;
        if !is_entered(parts, &cast(query.point, query.up, depth), exit.surface) {
            return Some((depth, exit.surface));
        }
    }
    // Upward, two volumes cannot be told apart if they share a top or are one mesh. Their bottoms tell.
    let floor = ray::<Native>(parts, None, &cast(query.point, -query.up, DEEPEST_WATER), Skin::InsideClosed)?;
    if is_entered(parts, &cast(query.point, -query.up, floor.distance - PAST), floor.surface) {
        return None;
    }
    let own =
        Ray::new(query.point, query.up, DEEPEST_WATER).filtered(query.filter.only_on(floor.surface.collider));
    Some((ray::<Native>(parts, None, &own, Skin::Inside)?.distance, floor.surface))
}
