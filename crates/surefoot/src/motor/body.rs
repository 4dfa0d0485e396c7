//! What the motor remembers from tick to tick.

use glam::Vec3;

use super::turn::Turned;
use super::{Cache, Touch};
use crate::impl_state;
use crate::intent::SPEED_LIMIT;
use crate::math::{Pose, flatten, is_zero, level_unit, tame, tilt, vector};
use crate::world::{ColliderId, ColliderSet, Filter, Layers, Material, Surface};

/// No coordinate may be set beyond this many metres, so that squares stay finite.
const POSITION_LIMIT: f32 = 1e9;

/// A position with the remainder that `f32` could not hold. Without it, a walk 5 km from the origin would
/// be several per cent off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) position: Vec3,
    pub(crate) remainder: Vec3,
}

impl_state!(Place { position, remainder });

impl Place {
    #[inline]
    pub(crate) fn moved(self, displacement: Vec3) -> Self {
        let owed = self.remainder + displacement;
        let position = self.position + owed;
        Self { position, remainder: owed - (position - self.position) }
    }

    /// From here to `point`.
    #[inline]
    pub(crate) fn to(self, point: Vec3) -> Vec3 {
        (point - self.position) - self.remainder
    }
}

/// What a body stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The unit normal of the face. At an edge it is still the face's.
    pub normal: Vec3,
    /// The surface.
    pub surface: Surface,
    /// The height of the face's plane over the feet, along the body's axis. It is positive where the round
    /// bottom hangs on an edge. Steps are measured from this plane.
    pub(super) rise: f32,
}

impl_state!(Ground { normal, surface, rise });

impl Ground {
    /// How much the plane rises over the level part of `displacement`.
    #[inline]
    pub(super) fn climb(&self, displacement: Vec3, up: Vec3) -> f32 {
        displacement.dot(up) - self.rise_over(displacement, up)
    }

    /// How much higher over the plane `displacement` takes a point.
    #[inline]
    pub(super) fn rise_over(&self, displacement: Vec3, up: Vec3) -> f32 {
        displacement.dot(self.normal) / crate::math::max(self.normal.dot(up), 1e-3)
    }

    /// How far a point, given from the feet, is above the plane.
    pub(crate) fn height_of(&self, point: Vec3, up: Vec3) -> f32 {
        point.dot(up) - self.rise - self.climb(point, up)
    }
}

/// A moving collider that carries the body, with its pose when it last did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Platform {
    pub(super) collider: ColliderId,
    pub(super) pose: Pose,
}

impl_state!(Platform { collider, pose });

/// The first part of a step, when it has been taken ahead of the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Begun {
    /// Where the feet were before it.
    pub(super) start: Vec3,
    /// The hardest thing that it met, for the step's outcome.
    pub(super) touch: Option<Touch>,
}

impl_state!(Begun { start, touch });

/// A capsule in a world: where it is, how it moves and what it stands on.
///
/// Setters ignore values that are not finite, so the state always is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub(crate) place: Place,
    /// The body's own velocity. On the ground it is level, and as long as the speed along the ground.
    pub(crate) velocity: Vec3,
    /// The velocity of its frame: of the ground or the hold, or of the last one during a flight.
    pub(crate) carried: Vec3,
    /// Knockback that has not yet faded.
    pub(crate) shove: Vec3,
    pub(crate) up: Vec3,
    pub(crate) facing: Vec3,
    /// The normal of the locked plane, or zero.
    pub(crate) lock: Vec3,
    pub(crate) layers: u32,
    memberships: u32,
    /// Both are zero until the first step has seen a shape.
    pub(super) radius: f32,
    pub(crate) height: f32,
    /// How far the feet are below the peak of this flight.
    pub(crate) fallen: f32,
    pub(crate) ground: Option<Ground>,
    pub(super) platform: Option<Platform>,
    /// Whether the ground has been looked for since the spawn or the last teleport.
    pub(super) placed: bool,
    /// Of the ground, while there is any.
    pub(super) material: Material,
    /// The movers that are passing through it.
    pub(super) crushers: ColliderSet,
    /// Whether its last step reported a crush.
    pub(super) is_crushed: bool,
    pub(super) turned: Turned,
    /// Whether it has turned, widened or been pushed out of something, and so may have entered another body.
    pub(super) is_reshaped: bool,
    pub(super) begun: Option<Begun>,
    pub(super) cache: Cache,
}

impl_state!(Body {
    place,
    velocity,
    carried,
    shove,
    up,
    facing,
    lock,
    layers,
    memberships,
    radius,
    height,
    fallen,
    ground,
    platform,
    placed,
    material,
    crushers,
    is_crushed,
    turned,
    is_reshaped,
    begun,
    cache
} retired super::retired::free_space_cache);

impl Body {
    /// A body at rest with its feet at `position`, with +Y up, facing -Z.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self {
            place: Place {
                position: tame(vector(position), POSITION_LIMIT).unwrap_or_default(),
                remainder: Vec3::ZERO,
            },
            velocity: Vec3::ZERO,
            carried: Vec3::ZERO,
            shove: Vec3::ZERO,
            up: Vec3::Y,
            facing: Vec3::NEG_Z,
            lock: Vec3::ZERO,
            layers: u32::MAX,
            memberships: u32::MAX,
            radius: 0.0,
            height: 0.0,
            fallen: 0.0,
            ground: None,
            platform: None,
            placed: false,
            material: Material::PLAIN,
            crushers: ColliderSet::EMPTY,
            is_crushed: false,
            turned: Turned::No,
            is_reshaped: false,
            begun: None,
            cache: Cache::EMPTY,
        }
    }

    /// The feet: the lowest point of the capsule, in metres.
    pub const fn position(&self) -> Vec3 {
        self.place.position
    }

    /// Where the feet were as this tick began. It differs from the position only between a [`carry`](Self::carry) and
    /// its step.
    pub fn start(&self) -> Vec3 {
        *self.begun.as_ref().map_or(&self.place.position, |begun| &begun.start)
    }

    /// The velocity in the world, in m/s, with that of a platform.
    pub fn velocity(&self) -> Vec3 {
        self.own_velocity() + self.carried
    }

    /// The velocity over whatever carries the body, in m/s.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub fn own_velocity(&self) -> Vec3 {
        let own = self.velocity + self.shove;
        if let Some(ground) = &self.ground { tilt(own, ground.normal, self.up) } else { own }
    }

    /// The unit vector that is up for this body.
    pub const fn up(&self) -> Vec3 {
        self.up
    }

    /// The level unit vector that the body faces.
    pub const fn facing(&self) -> Vec3 {
        self.facing
    }

    /// The capsule's height now, in metres. It is zero until the body first steps or settles.
    pub const fn height(&self) -> f32 {
        self.height
    }

    /// The capsule's radius, in metres. It is zero until the body first steps or settles.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// What the body stands on.
    pub const fn ground(&self) -> Option<Ground> {
        self.ground
    }

    /// The collider that carries the body, if what it stands on or holds can move.
    pub fn platform(&self) -> Option<ColliderId> {
        self.platform.map(|platform| platform.collider)
    }

    /// How the ground feels, if it stands on any.
    pub fn material(&self) -> Option<Material> {
        self.ground.map(|_| self.material)
    }

    /// The normal of the plane that the body is locked to.
    pub fn locked_plane(&self) -> Option<Vec3> {
        self.is_locked().then_some(self.lock)
    }

    /// The layers that the body collides with, one to a bit.
    pub const fn layers(&self) -> u32 {
        self.layers
    }

    /// Collides only with these layers.
    pub const fn set_layers(&mut self, layers: u32) {
        self.is_reshaped |= self.placed && layers != self.layers;
        self.layers = layers;
    }

    /// The layers that the body is on, and those that it collides with.
    pub const fn collision_layers(&self) -> Layers {
        Layers::new(self.memberships, self.layers)
    }

    /// Puts the body on these layers. It passes through another body unless each is on a layer that the other collides
    /// with. On none, as a corpse may be, it meets no other body, and the level still stops it.
    pub const fn set_memberships(&mut self, memberships: u32) {
        // It may now be inside a body that it was passing through.
        self.is_reshaped |= self.placed && memberships != self.memberships;
        self.memberships = memberships;
    }

    /// A filter for whatever is solid to the body.
    pub const fn solids(&self) -> Filter {
        Filter { layers: self.layers, memberships: self.memberships, ..Filter::SOLID }
    }

    /// Forgets which collider it rides or holds, until its next step finds that again. Call it after loading a save into
    /// a world whose colliders have other ids.
    pub const fn forget_platform(&mut self) {
        self.platform = None;
    }

    /// Faces the level part of `direction`, if it has one.
    #[inline(never)]
    pub fn set_facing(&mut self, direction: impl Into<[f32; 3]>) {
        self.facing = level_unit(vector(direction), self.up).unwrap_or(self.facing);
    }

    /// Keeps the body in the upright plane through its position with this normal, as a side-scroller does.
    /// A zero normal frees it.
    pub fn lock_to_plane(&mut self, normal: impl Into<[f32; 3]>) {
        self.lock = level_unit(vector(normal), self.up).unwrap_or_default();
        self.velocity = self.in_plane(self.velocity);
    }

    /// Replaces the body's own velocity, in m/s. If it points upward, the body leaves the ground, as from a
    /// jump pad.
    pub fn set_velocity(&mut self, velocity: impl Into<[f32; 3]>) {
        let Some(velocity) = tame(vector(velocity), SPEED_LIMIT) else { return };
        if velocity.dot(self.up) > 1e-3 {
            self.take_off();
        }
        let velocity = self.in_plane(velocity);
        self.velocity = if self.ground.is_some() { flatten(velocity, self.up) } else { velocity };
        self.shove = Vec3::ZERO;
    }

    /// Replaces the whole velocity, in m/s in the world, with whatever the body had from a platform. On the ground it
    /// goes on being carried, and its own velocity makes up the difference.
    pub fn set_world_velocity(&mut self, velocity: impl Into<[f32; 3]>) {
        let Some(velocity) = tame(vector(velocity), SPEED_LIMIT) else { return };
        if self.ground.is_some() {
            self.set_velocity(velocity - self.carried);
        }
        if self.ground.is_none() {
            self.platform = None;
            self.carried = Vec3::ZERO;
            self.set_velocity(velocity);
        }
    }

    /// Puts the feet at `position`, at rest. The next step finds the ground there before it moves.
    pub fn teleport(&mut self, position: impl Into<[f32; 3]>) {
        let Some(position) = tame(vector(position), POSITION_LIMIT) else { return };
        self.place = Place { position, remainder: Vec3::ZERO };
        self.velocity = Vec3::ZERO;
        self.shove = Vec3::ZERO;
        self.ground = None;
        self.platform = None;
        self.carried = Vec3::ZERO;
        self.fallen = 0.0;
        self.placed = false;
        self.crushers = ColliderSet::EMPTY;
        self.turned = Turned::No;
        self.begun = None;
    }

    /// Follows a world that has been moved by `offset` to bring the action back near the origin.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let Some(offset) = tame(vector(offset), POSITION_LIMIT) else { return };
        // The large parts cancel first, so that the remainder survives.
        self.place = Place { position: self.place.position + offset, ..self.place }.moved(Vec3::ZERO);
        if let Some(platform) = &mut self.platform {
            platform.pose.position += offset;
        }
        if let Some(begun) = &mut self.begun {
            begun.start += offset;
            begun.touch.iter_mut().for_each(|touch| touch.point += offset);
        }
    }

    /// The velocity of the conveyor under it, along the ground.
    #[inline]
    pub(super) fn belt(&self) -> Vec3 {
        match self.ground {
            Some(ground) if !is_zero(self.material.velocity) => {
                self.in_plane(flatten(self.material.velocity, ground.normal))
            }
            _ => Vec3::ZERO,
        }
    }

    /// Lets go of the ground or of a hold, and stays in its frame.
    #[inline(never)]
    pub(crate) fn take_off(&mut self) {
        if let Some(ground) = self.ground.take() {
            // Running off a downhill carries on down, but the lip of an uphill does not throw the body.
            let along = tilt(self.velocity, ground.normal, self.up);
            self.velocity = if along.dot(self.up) > 0.0 { flatten(along, self.up) } else { along };
            self.fallen = crate::math::max(ground.rise, 0.0);
        }
        self.platform = None;
    }

    #[inline]
    pub(crate) fn in_plane(&self, vector: Vec3) -> Vec3 {
        if self.is_locked() { flatten(vector, self.lock) } else { vector }
    }

    #[inline]
    pub(super) fn is_locked(&self) -> bool {
        !is_zero(self.lock)
    }
}
