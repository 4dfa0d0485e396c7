//! Finding the body that a character's weight can move.
//!
//! A crate that lies flat only passes a load on to what is under it. Giving that load to an engine would move nothing in
//! theory, and in practice makes the crate creep by centimetres a second.

use glam::Vec3;

use super::{RigidBodies, RigidBody};
use crate::math::flatten;
use crate::world::{ColliderId, Filter, Hit, Ray, World};

/// How many props a load is followed down through.
const TALLEST_PILE: u32 = 4;
/// The metres under a load from which a prop's underside is looked for.
const TALLEST_PROP: f32 = 8.0;
/// A prop lies on what is within this many metres under it.
const WIDEST_GAP: f32 = 0.01;
/// An engine lets a prop sink up to this many metres into what it lies on.
const DEEPEST_REST: f32 = 0.03;
/// A load on a prop's very rim is probed this share of the way in, where a ray cannot miss.
const RIM_SHARE: f32 = 0.02;

/// Where a weight presses on a dynamic body.
#[derive(Clone, Copy)]
pub(super) struct Load {
    pub(super) collider: ColliderId,
    pub(super) body: RigidBody,
    pub(super) point: Vec3,
}

impl Load {
    /// The load on the first body, from this one down, that does not lie flat on another. There is none if the pile
    /// ends on something that is not dynamic.
    pub(super) fn passed_down(
        mut self,
        world: &dyn World,
        bodies: &dyn RigidBodies,
        up: Vec3,
        filter: Filter,
    ) -> Option<Self> {
        for _ in 0..TALLEST_PILE {
            let inward = flatten(self.body.center - self.point, up);
            let support = |share: f32| self.support_under(self.point + inward * share, world, up, filter);
            // Held up under the load and under its own centre, it has no way to tip.
            let Some(under) = support(RIM_SHARE).filter(|_| support(1.0).is_some()) else { break };
            let collider = under.surface.collider;
            let body = bodies.body(collider).filter(RigidBody::is_sound)?;
            self = Self { collider, body, point: under.point };
        }
        Some(self)
    }

    /// What the collider's underside rests on, straight under `point`.
    fn support_under(&self, point: Vec3, world: &dyn World, up: Vec3, filter: Filter) -> Option<Hit> {
        // A world that lists no movers may not heed the filter, so each hit is checked too.
        let is_own = |hit: &Hit| hit.surface.collider == self.collider;
        let upward = Ray::new(point - up * TALLEST_PROP, up, 2.0 * TALLEST_PROP);
        let underside = world.ray(&upward.filtered(filter.only_on(self.collider))).filter(is_own)?;
        let downward = Ray::new(underside.point + up * DEEPEST_REST, -up, DEEPEST_REST + WIDEST_GAP);
        let support = world.ray(&downward.filtered(filter.ignoring(self.collider)))?;
        (!is_own(&support) && support.point.is_finite()).then_some(support)
    }
}
