//! An engine's dynamic bodies, as far as an impulse needs to know them.

use glam::Vec3;

use crate::math::{max, vector};
use crate::world::{ColliderId, Region};

/// An engine's dynamic bodies. Their colliders are those of the [`World`](crate::world::World).
pub trait RigidBodies {
    /// Calls `found`, in any order, with each collider of a dynamic body that may reach into `region`. Listing others
    /// too changes nothing.
    fn near(&self, region: &Region, found: &mut dyn FnMut(ColliderId));

    /// The body that `collider` belongs to, if it is dynamic.
    fn body(&self, collider: ColliderId) -> Option<RigidBody>;
}

/// How a dynamic body moves, and how it answers an impulse. Everything is in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RigidBody {
    pub(super) center: Vec3,
    pub(super) velocity: Vec3,
    pub(super) spin: Vec3,
    /// Along each axis, since any may be locked.
    inverse_mass: Vec3,
    inverse_inertia: [Vec3; 3],
}

impl RigidBody {
    /// A body of `mass` kilograms at rest. `inverse_inertia` is the inverse of its inertia tensor as it is now turned.
    /// A mass of zero counts as infinite, as it does in physics engines.
    pub fn new(mass: f32, center_of_mass: impl Into<[f32; 3]>, inverse_inertia: [[f32; 3]; 3]) -> Self {
        Self {
            center: vector(center_of_mass),
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            inverse_mass: Vec3::splat(if mass > 0.0 { 1.0 / mass } else { 0.0 }),
            inverse_inertia: inverse_inertia.map(Vec3::from),
        }
    }

    /// The same with this velocity of its centre of mass, in m/s.
    #[must_use]
    pub fn moving(mut self, velocity: impl Into<[f32; 3]>) -> Self {
        self.velocity = vector(velocity);
        self
    }

    /// The same with this spin: the axis, scaled by radians a second.
    #[must_use]
    pub fn spinning(mut self, spin: impl Into<[f32; 3]>) -> Self {
        self.spin = vector(spin);
        self
    }

    /// The same, unable to move along or to turn about each of X, Y and Z that is `true`.
    #[must_use]
    pub fn locked(mut self, translation: [bool; 3], rotation: [bool; 3]) -> Self {
        let free = |locks: [bool; 3]| Vec3::from(locks.map(|is_locked| if is_locked { 0.0 } else { 1.0 }));
        self.inverse_mass *= free(translation);
        let turns = free(rotation);
        for (axis, column) in self.inverse_inertia.iter_mut().enumerate() {
            *column *= turns * turns[axis];
        }
        self
    }

    /// Changes its velocity and its spin as `impulse`, in kg·m/s, does at `point`. It is for an engine that queues
    /// impulses, whose bodies would otherwise not show what one character has done to the next.
    pub fn apply_impulse(&mut self, impulse: Vec3, point: Vec3) {
        self.velocity += self.inverse_mass * impulse;
        self.spin += self.spin_from((point - self.center).cross(impulse));
    }

    pub(super) fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.center)
    }

    /// The m/s that `point` gains along the unit vector `direction` from an impulse of 1 kg·m/s there. It is more than
    /// the inverse of the mass wherever the body can turn away.
    pub(super) fn inverse_mass_at(&self, point: Vec3, direction: Vec3) -> f32 {
        let lever = (point - self.center).cross(direction);
        max((self.inverse_mass * direction).dot(direction) + self.spin_from(lever).dot(lever), 0.0)
    }

    /// Whether it can be computed with.
    pub(super) fn is_sound(&self) -> bool {
        let parts = [self.center, self.velocity, self.spin, self.inverse_mass];
        parts.iter().chain(&self.inverse_inertia).all(|part| part.length_squared() < 1e30)
    }

    fn spin_from(&self, angular_impulse: Vec3) -> Vec3 {
        let [x, y, z] = self.inverse_inertia;
        x * angular_impulse.x + y * angular_impulse.y + z * angular_impulse.z
    }
}
