//! A capsule against a convex solid with flat faces, measured from the lower end of the capsule's segment.

use surefoot::math::{Vec3, max};

use crate::edges::Rod;
use crate::lanes::Native;
use crate::triangle::{LEAST_CLOSING, TIE, Touch, Triangle};

/// The closest approach to the solid that `faces` bound. `pierced` says that the segment itself is inside.
pub(crate) fn closest(
    faces: impl Iterator<Item = Triangle<Native>>,
    rod: &Rod,
    pierced: bool,
) -> Option<Touch> {
    let least = |a: &Touch, b: &Touch| a.distance.total_cmp(&b.distance);
    let behind =
        |face: &Triangle<Native>| max(face.height, face.height + rod.length * rod.up.dot(face.normal)) < 0.0;
    if !pierced {
        return faces.filter(|face| !behind(face)).map(|face| face.closest(rod)).min_by(least);
    }
    // It leaves by the nearest face.
    let exits = faces.map(|Triangle { normal, height, .. }| {
        let end = rod.up * if rod.up.dot(normal) < 0.0 { rod.length } else { 0.0 };
        let near = height + end.dot(normal);
        Touch { distance: near - rod.radius, point: end - normal * near, normal, face: normal }
    });
    exits.max_by(least)
}

/// A sweep against any convex solid whose closest approach is `start`. The plane through that point settles
/// most sweeps, and `exact` is called for the rest.
pub(crate) fn sweep(
    start: Touch,
    direction: Vec3,
    distance: f32,
    exact: impl FnOnce() -> Option<Touch>,
) -> Option<Touch> {
    let closing = -direction.dot(start.normal);
    if closing <= LEAST_CLOSING || start.distance > closing * distance + TIE {
        None
    } else if start.distance <= 0.0 {
        Some(Touch { distance: 0.0, ..start })
    } else {
        exact()
    }
}

/// The first touch of any of `faces`, by a rod that is clear of them.
pub(crate) fn first_touch(
    faces: impl Iterator<Item = Triangle<Native>>,
    rod: &Rod,
    direction: Vec3,
    distance: f32,
) -> Option<Touch> {
    let hits = faces.filter_map(|face| {
        let (key, touch) = face.sweep(rod, direction, distance)?;
        Some((if touch.face == face.normal { key } else { key + 4.0 * TIE }, touch))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, touch)| touch).filter(|touch| touch.distance <= distance)
}
