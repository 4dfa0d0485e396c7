//! What a character does to Rapier's bodies.

use rapier3d::math::{Pose, Rotation, Vector};
use rapier3d::prelude::{ActiveCollisionTypes, ColliderBuilder, ColliderSet, RigidBodySet};
use surefoot::moves::Move;
use surefoot::{Character, Profile, Report};

use crate::colliders::handle;

/// Pushes each dynamic body that a character of `mass` kilograms ran into.
pub fn push(report: &Report, mass: f32, bodies: &mut RigidBodySet, colliders: &ColliderSet) {
    for touch in report.outcome.touches() {
        let parent = colliders.get(handle(touch.surface.collider)).and_then(|collider| collider.parent());
        if let Some(body) = parent.and_then(|parent| bodies.get_mut(parent)).filter(|body| body.is_dynamic())
        {
            let point = Vector::from(touch.point.to_array());
            let impulse = touch.impulse(mass, body.mass(), body.velocity_at_point(point));
            body.apply_impulse_at_point(impulse.to_array().into(), point, true);
        }
    }
}

/// A character's feet, turned so that -Z is its facing and +Y its up: the next pose of its kinematic body.
pub fn pose<M: Move>(character: &Character<M>) -> Pose {
    let turn = surefoot::math::Rotation::facing(character.facing(), character.body().up());
    Pose::from_parts(character.position().to_array().into(), Rotation::from_array(turn.into()))
}

/// The capsule for a character's kinematic body. Unlike Rapier's default one, fixed and kinematic sensors notice it.
pub fn collider(profile: &Profile) -> ColliderBuilder {
    let body = &profile.tuning().body;
    ColliderBuilder::capsule_y(0.5 * body.height - body.radius, body.radius)
        .translation(Vector::Y * (0.5 * body.height))
        .active_collision_types(ActiveCollisionTypes::all())
}
