//! How a body lies against the level, a platform or another body.

use glam::Vec3;
use surefoot::math::{Pose, flatten};
use surefoot::world::{Capsule, ColliderId, Filter, Overlap, Ray, Sweep, Tags, World};
use surefoot_level::{Level, Mover};

use crate::scenario::Shape;

/// A body may rightly be in a one-way surface, or pass through it.
const BLOCKING: Filter = Filter::SOLID.skipping(Tags::ONE_WAY);
/// The moments within a tick at which two bodies are compared.
const MOMENTS: u16 = 64;

/// Asks about a box that is at rest at the origin.
pub(super) fn with_box<T>(size: Vec3, ask: impl FnOnce(&dyn World) -> T) -> T {
    ask(&Level::default().with_movers(&[Mover::cuboid(ColliderId(0), size)]))
}

/// Asks about a platform in its own frame, so that no answer rests on how the world moves things.
pub(super) fn with_shape<T>(shape: &Shape, ask: impl FnOnce(&dyn World) -> T) -> T {
    match shape {
        Shape::Box { size, tags } => {
            ask(&Level::default().with_movers(&[Mover::cuboid(ColliderId(0), *size).tagged(*tags)]))
        }
        Shape::Mesh(mesh) => ask(&mesh.baked),
    }
}

/// `capsule` as it is seen from something that has `pose`.
pub(super) fn in_frame(mut capsule: Capsule, pose: Pose) -> Capsule {
    let back = pose.rotation.inverse();
    capsule.anchor = back * (capsule.anchor - pose.position);
    capsule.offset = back * capsule.offset;
    capsule.up = back * capsule.up;
    capsule
}

/// The metres by which `capsule` overlaps `world`, or zero.
pub(super) fn depth_in(world: &dyn World, capsule: Capsule) -> f32 {
    let mut depth = 0.0f32;
    world.contacts(&Overlap::new(capsule, 0.0).filtered(BLOCKING), &mut |contact| {
        depth = depth.max(-contact.gap);
    });
    depth
}

pub(super) fn is_within(world: &dyn World, capsule: Capsule, margin: f32) -> bool {
    let mut any = false;
    world.contacts(&Overlap::new(capsule, margin).filtered(BLOCKING), &mut |_| any = true);
    any
}

/// Whether the centre of a body's round bottom went through `world` on its way between two places.
///
/// A step that is longer than the body is wide may rightly bend round an edge that the straight line cuts. So it counts
/// only if a ball of half the body's radius finds no way with one bend either.
pub(super) fn passed_through(world: &dyn World, before: &Capsule, after: &Capsule) -> bool {
    let from = before.bottom();
    let to = after.bottom();
    let Some(direction) = (to - from).try_normalize() else { return false };
    let length = from.distance(to);
    if world.ray(&Ray::new(from, direction, length).filtered(BLOCKING)).is_none() {
        return false;
    }
    let is_clear = |end: Vec3, bend: Vec3| {
        let ball = Capsule::sphere(end, 0.5 * after.radius);
        let sweep = Sweep::new(ball, (bend - end).normalize_or(direction), end.distance(bend));
        world.sweep(&sweep.filtered(BLOCKING)).is_none()
    };
    // The bends are a lattice of five by five by five, which reaches half the step's length from its middle.
    let bend = |number: i16| {
        let cell = Vec3::from([number % 5, number / 5 % 5, number / 25].map(f32::from)) - 2.0;
        from.midpoint(to) + cell * (0.25 * length)
    };
    !(0..125).map(bend).any(|bend| is_clear(from, bend) && is_clear(to, bend))
}

/// The metres between two capsules that share an up. An overlap is negative.
pub(super) fn gap_between(a: &Capsule, b: &Capsule) -> f32 {
    gap_with_offset(a, b, offset_between(a, b))
}

/// From the bottom of `b` to that of `a`. Far from the origin, the anchors must be taken from each other first.
fn offset_between(a: &Capsule, b: &Capsule) -> Vec3 {
    (a.anchor - b.anchor) + (a.offset - b.offset)
}

fn gap_with_offset(a: &Capsule, b: &Capsule, offset: Vec3) -> f32 {
    let rise = offset.dot(a.up);
    let over_or_under = (rise - b.length).max(-rise - a.length).max(0.0);
    (flatten(offset, a.up) + a.up * over_or_under).length() - a.radius - b.radius
}

/// Whether two bodies, each given before and after a tick, went through each other's middles. A pair that only cut a
/// corner on the straight line may have slid round each other.
pub(super) fn passed_each_other(a: [&Capsule; 2], b: [&Capsule; 2]) -> bool {
    let from = offset_between(a[0], b[0]);
    let to = offset_between(a[1], b[1]);
    let touching = a[1].radius + b[1].radius;
    let gap =
        |moment: u16| gap_with_offset(a[1], b[1], from.lerp(to, f32::from(moment) / f32::from(MOMENTS)));
    from.distance(to) > touching && (1..MOMENTS).any(|moment| gap(moment) < -0.75 * touching)
}
