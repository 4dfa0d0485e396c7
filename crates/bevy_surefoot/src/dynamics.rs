//! Characters that dynamic bodies push by their mass.

use avian3d::prelude::*;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot::Tick;
use surefoot::dynamics::{self, Exchange, RigidBodies};
use surefoot::world::{ColliderId, Region};

use crate::colliders::id;
use crate::tuning::{InUse, Tuning};
use crate::{Character, Colliders, convert};

/// Lets dynamic bodies act on a [`Character`] by their mass and its own. A boulder shoves it, a ball hardly does, and
/// its weight tilts a see-saw.
///
/// While it has this, its collider is a `Sensor`, since Avian would stop anything dead on a kinematic body.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Sensor, Exchanged)]
#[component(on_remove = make_solid)]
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
        self.colliders.near(region, |collider| found(id(collider)));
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

/// One character after another, so that each finds the bodies as the last has left them.
pub(crate) fn exchange(
    mut characters: Query<(&mut Character, &InUse<Tuning>, &mut Exchanged), With<Pushable>>,
    mut physics: ParamSet<(Bodies, Query<Forces>)>,
    gravity: Res<Gravity>,
    time: Res<Time>,
) {
    let tick = Tick::new(time.delta_secs());
    let mut characters: Vec<_> = characters.iter_mut().collect();
    characters.sort_by_key(|(character, ..)| character.seniority);
    for (mut character, tuning, mut exchanged) in characters {
        let Character { mass, coupling, performer, .. } = &mut *character;
        let Some(report) = performer.report().cloned() else { continue };
        coupling.mass = *mass;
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
