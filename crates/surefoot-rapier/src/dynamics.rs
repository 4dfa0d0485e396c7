//! Rapier's dynamic bodies, for a character that they push by their mass.

use rapier3d::math::Vector;
use rapier3d::prelude::{ColliderSet, LockedAxes, QueryPipeline, RigidBodySet};
use surefoot::dynamics::{Exchange, RigidBodies, RigidBody};
use surefoot::world::{ColliderId, Region};

use crate::colliders::{body_of, bounds, handle, id};

/// The dynamic bodies that `queries` can see, for [`Coupling::exchange`](surefoot::dynamics::Coupling::exchange).
pub fn rigid_bodies(queries: QueryPipeline<'_>) -> impl RigidBodies + Copy {
    Bodies(queries)
}

/// Gives dynamic bodies their share of an exchange. It takes the place of [`push`](crate::push).
pub fn apply_impulses(exchange: &Exchange, bodies: &mut RigidBodySet, colliders: &ColliderSet) {
    for push in exchange.impulses() {
        let parent = colliders.get(handle(push.collider)).and_then(|collider| collider.parent());
        if let Some(body) = parent.and_then(|parent| bodies.get_mut(parent)) {
            body.apply_impulse_at_point(push.impulse.to_array().into(), push.point.to_array().into(), true);
        }
    }
}

#[derive(Clone, Copy)]
struct Bodies<'a>(QueryPipeline<'a>);

impl RigidBodies for Bodies<'_> {
    fn near(&self, region: &Region, found: &mut dyn FnMut(ColliderId)) {
        self.0.intersect_aabb_conservative(bounds(region)).for_each(|(handle, _)| found(id(handle)));
    }

    fn body(&self, collider: ColliderId) -> Option<RigidBody> {
        let body = body_of(&self.0, collider).filter(|body| body.is_dynamic())?;
        // Rapier has already taken locked rotations out of this.
        let inverse_inertia = body.mass_properties().effective_world_inv_inertia;
        let columns = Vector::AXES.map(|axis| inverse_inertia.mul_vec(axis).to_array());
        let axes = [
            LockedAxes::TRANSLATION_LOCKED_X,
            LockedAxes::TRANSLATION_LOCKED_Y,
            LockedAxes::TRANSLATION_LOCKED_Z,
        ];
        let at_rest = RigidBody::new(body.mass(), body.center_of_mass(), columns)
            .locked(axes.map(|axis| body.locked_axes().contains(axis)), [false; 3]);
        Some(at_rest.moving(body.linvel()).spinning(body.angvel()))
    }
}
