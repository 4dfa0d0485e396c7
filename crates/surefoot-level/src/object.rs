//! A mover or a placement, as queries see either.

use surefoot::math::Vec3;
use surefoot::world::{
    Capsule, ColliderId, Contact, Encounter, Filter, Hit, Material, Movement, Overlap, Ray, Surface, Sweep,
    Water,
};

use crate::aabb::Aabb;
use crate::lanes::Native;
use crate::motion::wake;
use crate::mover::Mover;
use crate::placement::Placement;

/// A ray meets a mover as a sphere of this radius, in metres.
pub(crate) const RAY_RADIUS: f32 = 1e-5;

/// Whatever a level holds besides its own triangles.
#[derive(Clone, Copy)]
pub(crate) enum Object<'a> {
    Mover(&'a Mover),
    Placement(&'a Placement<'a>),
}

impl Object<'_> {
    /// The box round it, unless its pose is not finite. It takes part in a query only if this meets the query's box.
    /// Every way of finding objects ends in that test, so none changes an answer.
    #[inline]
    pub(crate) fn bounds(self) -> Option<Aabb<Native>> {
        match self {
            Self::Mover(mover) => mover.bounds(),
            Self::Placement(placement) => placement.bounds(),
        }
    }

    /// A box round wherever it has been in the last `seconds`. It is now in `bounds`.
    #[inline]
    pub(crate) fn wake(self, bounds: &Aabb<Native>, seconds: f32) -> Aabb<Native> {
        match self {
            Self::Mover(mover) => wake(*bounds, &mover.movement, mover.bounding_radius(), seconds),
            Self::Placement(placement) => {
                wake(*bounds, &placement.movement(), placement.bounding_radius(), seconds)
            }
        }
    }

    /// A mover's collider, or that of a placement as a whole.
    #[inline]
    pub(crate) const fn collider(self) -> ColliderId {
        match self {
            Self::Mover(mover) => mover.surface.collider,
            Self::Placement(placement) => placement.collider(),
        }
    }

    /// Whether `collider` is one of its own.
    #[inline]
    pub(crate) fn owns(self, collider: ColliderId) -> bool {
        match self {
            Self::Mover(mover) => mover.surface.collider == collider,
            Self::Placement(placement) => Placement::id_of(collider) == Some(placement.id()),
        }
    }

    /// Whether a query with `filter` may see any of it.
    #[inline]
    pub(crate) fn may_pass(self, filter: &Filter) -> bool {
        match self {
            Self::Mover(mover) => !filter.skip_movers && filter.accepts(mover.surface, mover.layers),
            Self::Placement(placement) => placement.may_pass(filter),
        }
    }

    /// Whether it takes part in a query with `filter` that stays within `region`.
    #[inline]
    pub(crate) fn is_seen(self, filter: &Filter, region: &Aabb<Native>) -> bool {
        self.bounds().is_some_and(|bounds| bounds.overlaps(region)) && self.may_pass(filter)
    }

    /// Its movement, if it can move.
    #[inline]
    pub(crate) fn movement(self) -> Option<Movement> {
        match self {
            Self::Mover(mover) => Some(mover.movement),
            Self::Placement(placement) => placement.is_moving().then(|| placement.movement()),
        }
    }

    /// A hash of all that its answers depend on, unless it can move.
    #[inline]
    pub(crate) fn stamp(self) -> Option<u64> {
        match self {
            Self::Mover(_) => None,
            Self::Placement(placement) => (!placement.is_moving()).then(|| placement.stamp()),
        }
    }

    /// Calls `found` with its colliders if it moves and may have touched the query's region. It is now in `bounds`.
    #[inline]
    pub(crate) fn encounter(
        self,
        bounds: &Aabb<Native>,
        query: &Encounter,
        found: &mut dyn FnMut(ColliderId, Movement),
    ) {
        if !self.wake(bounds, query.seconds).overlaps(&Aabb::of(&query.region))
            || !self.may_pass(&query.filter)
        {
            return;
        }
        match self {
            Self::Mover(mover) => found(mover.surface.collider, mover.movement),
            Self::Placement(placement) if placement.is_moving() => {
                placement
                    .moving_colliders(&query.filter, &mut |collider| found(collider, placement.movement()));
            }
            Self::Placement(_) => {}
        }
    }

    #[inline]
    pub(crate) fn sweep(self, query: &Sweep) -> Option<Hit> {
        match self {
            Self::Mover(mover) => mover.sweep(query),
            Self::Placement(placement) => placement.sweep(query),
        }
    }

    #[inline]
    pub(crate) fn contacts(self, query: &Overlap, found: &mut dyn FnMut(Contact)) {
        match self {
            Self::Mover(mover) => mover.contact(query).into_iter().for_each(found),
            Self::Placement(placement) => placement.contacts(query, found),
        }
    }

    pub(crate) fn ray(self, query: &Ray) -> Option<Hit> {
        match self {
            Self::Mover(mover) => mover.sweep(&Sweep::new(
                Capsule::sphere(query.origin, RAY_RADIUS),
                query.direction,
                query.distance,
            )),
            Self::Placement(placement) => placement.ray(query),
        }
    }

    /// The depth of its water at a point, and the volume.
    pub(crate) fn water(self, query: &Water) -> Option<(f32, Surface)> {
        match self {
            Self::Mover(mover) => Some((mover.water_depth(query)?, mover.surface)),
            Self::Placement(placement) => placement.water(query),
        }
    }

    /// The material, with its velocity in the world's axes.
    #[inline(never)]
    pub(crate) fn material(self, surface: Surface, point: Vec3) -> Material {
        let (material, pose) = match self {
            Self::Mover(mover) => (mover.material, mover.movement.pose),
            Self::Placement(placement) => (placement.material(surface, point), placement.movement().pose),
        };
        if material.velocity == Vec3::ZERO {
            return material;
        }
        material.with_velocity(pose.rotation * material.velocity)
    }
}
