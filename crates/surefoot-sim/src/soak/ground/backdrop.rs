//! Skyboxes and kill planes, which are solid and large but are no place to play.

use std::borrow::Cow;

use glam::Vec3;

use crate::geometry::{Geometry, Part};

/// A backdrop is a box or a plane, and lies at least so many metres under the rest.
const MOST_TRIANGLES: usize = 12;
const DEPTH: f32 = 5.0;
/// So many may lie one round another.
const MOST_BACKDROPS: usize = 3;

fn bounds<'a>(parts: impl Iterator<Item = &'a Part>) -> (Vec3, Vec3) {
    let corners = parts.flat_map(|part| part.triangles.as_flattened());
    corners.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(*at), max.max(*at)))
}

/// The level without any part that spans all the others and touches none.
pub(super) fn without_backdrops(geometry: &Geometry) -> Cow<'_, Geometry> {
    let mut level = Cow::Borrowed(geometry);
    for _ in 0..MOST_BACKDROPS {
        let parts = &level.parts;
        let depth = |index: &usize| bounds(parts[*index..=*index].iter()).0.y;
        let Some(lowest) = (0..parts.len()).min_by(|a, b| depth(a).total_cmp(&depth(b))) else { break };
        let (min, max) = bounds(parts[lowest..=lowest].iter());
        let (rest_min, rest_max) = bounds(parts[..lowest].iter().chain(&parts[lowest + 1..]));
        let is_round_the_rest =
            min.cmplt(rest_min - Vec3::Y * DEPTH).all() && max.x > rest_max.x && max.z > rest_max.z;
        if parts.len() == 1 || parts[lowest].triangles.len() > MOST_TRIANGLES || !is_round_the_rest {
            break;
        }
        level.to_mut().parts.remove(lowest);
    }
    level
}
