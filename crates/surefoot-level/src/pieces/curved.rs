//! Convex solids that are known only by their nearest points.

use surefoot::math::{Vec3, flatten, max, min, unit};
use surefoot::world::{Capsule, Contact, Hit, Sweep};

use crate::edges::Rod;
use crate::triangle::Touch;

/// The gap, in metres, that counts as touching.
const TOUCHING: f32 = 2e-5;

type Project<'a> = &'a dyn Fn(Vec3) -> (Vec3, bool);

/// Makes a rough sweep against one convex solid exact.
///
/// Engines' casts stop up to a decimetre short, with normals that are tens of degrees out, but their contacts are
/// accurate. From `rough` metres along the sweep, this takes the contact that `nearest` gives there, advances by
/// its gap over the closing speed, and repeats until the gap is gone. From short of a convex solid that never
/// overshoots, so zero is always a safe start. A sweep that only grazes the solid is a miss.
pub fn refine(
    query: &Sweep,
    rough: f32,
    mut nearest: impl FnMut(&Capsule) -> Option<Contact>,
) -> Option<Hit> {
    let (mut distance, mut hit) = (max(rough, 0.0), None);
    for _ in 0..24 {
        let mut capsule = query.capsule;
        capsule.offset += query.direction * distance;
        let Contact { gap, point, normal, surface, .. } = nearest(&capsule)?;
        let closing = -query.direction.dot(normal);
        if closing <= 1e-5 || gap > closing * (query.distance - distance) + TOUCHING {
            return None;
        }
        distance = min(max(distance + gap / closing, 0.0), query.distance);
        hit = Some(Hit::new(distance, point, normal, surface));
        if gap.abs() <= TOUCHING || distance == 0.0 {
            break;
        }
    }
    hit
}

/// The place from 0 to `end` at which `before` stops being true.
pub(super) fn bisect(end: f32, steps: u32, before: impl Fn(f32) -> bool) -> f32 {
    let (low, high) = (0..steps).fold((0.0, end), |(low, high), _| {
        let middle = 0.5 * (low + high);
        if before(middle) { (middle, high) } else { (low, middle) }
    });
    0.5 * (low + high)
}

/// The signed distance of `point` from the solid, with the way out.
fn measure(project: Project<'_>, point: Vec3) -> Option<Touch> {
    let (on, inside) = project(point);
    let side = if inside { -1.0 } else { 1.0 };
    let normal = unit(point - on)? * side;
    Some(Touch { distance: point.distance(on) * side, point: on, normal, face: normal })
}

/// Distance from a convex solid is convex along the segment, so its least is where its slope changes sign.
pub(super) fn closest(project: Project<'_>, from: Vec3, rod: &Rod) -> Option<Touch> {
    let at = |height: f32| measure(project, from + rod.up * height);
    let falls = |height: f32| at(height).is_none_or(|touch| touch.normal.dot(rod.up) < -1e-5);
    let height = match () {
        () if !falls(0.0) => 0.0,
        () if falls(rod.length) => rod.length,
        () => bisect(rod.length, 20, falls),
    };
    let mut touch = at(height)?;
    if touch.distance < 0.0 {
        // The segment itself is inside, and all of it must cross the plane by which it leaves.
        let exits = [0.0, height, rod.length].into_iter().filter_map(at).map(|exit| {
            let lower = (from - exit.point).dot(exit.normal) + min(rod.length * rod.up.dot(exit.normal), 0.0);
            Touch { distance: lower, ..exit }
        });
        touch = exits.max_by(|a, b| a.distance.total_cmp(&b.distance))?;
    }
    Some(Touch { distance: touch.distance - rod.radius, point: touch.point - from, ..touch })
}

/// The normal of the top of a solid, if `point` is on a sharp rim of it, as on a cylinder.
pub(super) fn top_of_rim(project: Project<'_>, point: Vec3, normal: Vec3, up: Vec3) -> Option<Vec3> {
    let inward = -unit(flatten(normal, up)).filter(|_| normal.dot(up) > 0.0)?;
    let face = measure(project, point + inward * 0.01 + up * 0.02)?.normal;
    (face.dot(up) > normal.dot(up) && face.dot(normal) < 0.98).then_some(face)
}
