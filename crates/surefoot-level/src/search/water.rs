//! The baked water that a point is in.

use surefoot::world::{Ray, Surface, Water};

use super::{Skin, ray, region_of_ray};
use crate::format::Parts;
use crate::lanes::Native;

/// An open sheet of water counts down to this many metres.
const DEEPEST_WATER: f32 = 1e6;

/// The depth, and the volume. A point is in a volume if a ray upward leaves that volume without having entered it.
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
    let exit = ray::<Native>(parts, None, &upward(DEEPEST_WATER), Skin::Inside)?;
    let entry = ray::<Native>(parts, None, &upward(exit.distance), Skin::OutsideOf(exit.surface));
    entry.is_none().then_some((exit.distance, exit.surface))
}
