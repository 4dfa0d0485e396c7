//! Characters that dynamic bodies push by their mass.

use avian3d::prelude::*;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot::dynamics::{self, Exchange, RigidBodies};
use surefoot::world::{ColliderId, Region};
use surefoot_adapter::Hosted;

use crate::clock::Clock;
use crate::step::Turn;
use crate::tuning::{InUse, Tuning};
use crate::{Character, Colliders, convert};

/// Lets dynamic bodies act on a [`Character`] by their mass and its own. A boulder shoves it, a ball hardly does, and
/// its weight tilts a see-saw.
///
/// While it has this, its collider is a `Sensor`, since Avian would stop anything dead on a kinematic body.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Sensor, Exchanged)]
#[component(on_remove = make_solid)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pushable;

fn make_solid(mut world: DeferredWorld, context: HookContext) {
    // The entity may be on its way out.
    world.commands().entity(context.entity).try_remove::<Sensor>();
}

/// What a character's last exchange gave, until it has been sent as events.
#[derive(Component, Default)]
pub(crate) struct Exchanged(pub(crate) Exchange);

#[derive(QueryData)]
struct Inertial {
    kind: &'static RigidBody,
    position: &'static Position,
    rotation: &'static Rotation,
    center: &'static ComputedCenterOfMass,
    mass: &'static ComputedMass,
    inertia: &'static ComputedAngularInertia,
    locks: Option<&'static LockedAxes>,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
}

#[derive(SystemParam)]
pub(crate) struct Bodies<'w, 's> {
    colliders: Colliders<'w, 's>,
    bodies: Query<'w, 's, Inertial, Without<RigidBodyDisabled>>,
}

impl RigidBodies for Bodies<'_, '_> {
    fn near(&self, region: &Region, found: &mut dyn FnMut(ColliderId)) {
        self.colliders.near(region, |collider| found(self.colliders.id(collider)));
    }

    fn body(&self, collider: ColliderId) -> Option<dynamics::RigidBody> {
        let body =
            self.bodies.get(self.colliders.body_of(collider)?).ok().filter(|it| it.kind.is_dynamic())?;
        let center = body.position.0 + body.rotation.0 * body.center.0;
        let inverse_inertia = body.inertia.rotated(body.rotation.0).inverse();
        let columns = Vec3::AXES.map(|axis| (inverse_inertia * axis).to_array());
        let locks = body.locks.copied().unwrap_or_default();
        let at_rest = dynamics::RigidBody::new(body.mass.value(), center, columns).locked(
            [
                locks.is_translation_x_locked(),
                locks.is_translation_y_locked(),
                locks.is_translation_z_locked(),
            ],
            [locks.is_rotation_x_locked(), locks.is_rotation_y_locked(), locks.is_rotation_z_locked()],
        );
        Some(at_rest.moving(body.velocity.0).spinning(body.spin.0))
    }
}

type Exchanging<'a> = (Entity, &'a mut Character, &'a Turn, &'a InUse<Tuning>, &'a mut Exchanged);

/// One character after another, so that each finds the bodies as the last has left them.
pub(crate) fn exchange(
    mut characters: Query<Exchanging, With<Pushable>>,
    mut physics: ParamSet<(Bodies, Query<Forces>)>,
    gravity: Res<Gravity>,
    clock: Clock,
    mut order: Local<Vec<(Option<u64>, Entity)>>,
) {
    let tick = clock.tick();
    order.clear();
    order.extend(characters.iter().map(|(entity, character, ..)| (character.live.seniority, entity)));
    order.sort_unstable();
    for (_, entity) in &order {
        let Ok((_, mut character, turn, tuning, mut exchanged)) = characters.get_mut(*entity) else {
            continue;
        };
        let Some(report) = turn.report(&character).cloned() else { continue };
        let mass = character.mass;
        let Hosted { coupling, performer, .. } = &mut character.live.hosted;
        coupling.mass = mass;
        coupling.gravity = gravity.0.length();
        exchanged.0 = {
            let bodies = physics.p0();
            let world = bodies.colliders.world();
            coupling.exchange(&mut performer.character, tuning.profile(), &report, &world, &bodies, tick)
        };
        for push in exchanged.0.impulses() {
            let Some(body) = physics.p0().colliders.body_of(push.collider) else { continue };
            if let Ok(mut forces) = physics.p1().get_mut(body) {
                forces.apply_linear_impulse_at_point(convert(push.impulse), convert(push.point));
            }
        }
    }
}
