//! Coming down on a chosen place, and knowing where on a navmesh a body is.

use glam::Vec3;

use crate::agent::NavMesh;
use crate::math::{flatten, max, sqrt, unit};
use crate::{Feedback, Profile};

/// The m/s by which a flight may be off before the stick corrects it. It is about what one tick can change.
const STEADY: f32 = 0.25;
/// The body heights under a swimmer in which the mesh is looked for.
const DEEPEST: u8 = 16;
/// The level metres by which feet may be off the mesh and still be on it.
const ON_MESH: f32 = 0.002;
/// A point within this share of a body's height of its feet is on their level.
pub(super) const SAME_LEVEL: f32 = 0.25;

/// The stick that brings a body in the air down on `target`. If that is too high to land on, it pushes toward it, as
/// for a ledge.
#[doc(hidden)] // Only for Surefoot's own crates.
pub fn stick_to_land(body: &Feedback, profile: &Profile, target: Vec3) -> Vec3 {
    let gravity = profile.gravity();
    let way = flatten(target - body.position, body.up);
    let speed = body.velocity.dot(body.up);
    let rising = max(speed, 0.0);
    let sinking = max(-speed, 0.0);
    let time_to_apex = rising / gravity.rising;
    let fall = (body.position - target).dot(body.up) + 0.5 * rising * time_to_apex;
    let seconds =
        time_to_apex + (sqrt(sinking * sinking + 2.0 * gravity.falling * fall) - sinking) / gravity.falling;
    if !(fall > 0.0 && seconds > 0.0 && seconds.is_finite()) {
        return unit(way).unwrap_or_default();
    }
    let wanted = way / seconds;
    let velocity = flatten(body.velocity, body.up);
    let Some(toward) = unit(wanted - velocity).filter(|_| wanted.distance(velocity) > STEADY) else {
        return Vec3::ZERO;
    };
    // A full stick draws the velocity toward a point on a circle, whose radius is the air's speed or the body's own.
    let radius = max(profile.tuning().air.speed, velocity.length());
    if wanted.length() >= radius {
        return unit(wanted).unwrap_or_default();
    }
    // The point to aim for is where the line from the velocity through the wanted one meets that circle.
    let along = velocity.dot(toward);
    let reach = sqrt(along * along + radius * radius - velocity.length_squared()) - along;
    unit(velocity + toward * reach).unwrap_or_default()
}

/// The point of the mesh that a body stands on, or that is on the bed under a swimmer.
#[doc(hidden)] // Only for Surefoot's own crates.
pub fn footing(mesh: &dyn NavMesh, body: &Feedback, is_swimming: bool) -> Option<Vec3> {
    let nearest = |point: Vec3| mesh.survey(point, 0.0, &mut |_| {});
    let beside = |point: &Vec3| flatten(*point - body.position, body.up).length();
    let over = |point: &Vec3| (*point - body.position).dot(body.up);
    if is_swimming {
        let depths =
            (0..=2 * DEEPEST).map(|step| body.position - body.up * (0.5 * body.height * f32::from(step)));
        return depths
            .filter_map(nearest)
            .find(|bed| beside(bed) < body.radius && over(bed) < SAME_LEVEL * body.height);
    }
    let place = nearest(body.grounded.then_some(body.position)?)?;
    (beside(&place) <= ON_MESH && over(&place).abs() < SAME_LEVEL * body.height).then_some(place)
}
