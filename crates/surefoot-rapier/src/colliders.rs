//! Rapier's colliders as a world.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline};
use surefoot::math::{Pose, Rotation};
use surefoot::world::{ColliderId, Filter, Movement, Region, Surface, Tags, World};
use surefoot_adapter::pieces::{Colliders, Piece, PieceWorld};

surefoot_adapter::parry_pieces!(rapier3d::parry);

/// Marks a collider's `user_data` as tags, so that a game's own numbers there are not misread.
const TAGGED: u128 = 0x5355_5245_464f_4f54_5441_4753 << 32;

/// The `user_data` that gives a collider these tags in [`world`].
pub const fn user_data(tags: Tags) -> u128 {
    TAGGED | tags.bits() as u128
}

/// The colliders that `queries` can see, as of the last physics step.
///
/// Tags come from [`user_data`], and layers from collision groups' memberships. A sensor is not solid, and one
/// tagged as water is a volume of it. Leave a character's own body out with the pipeline's filter.
pub fn world(queries: QueryPipeline<'_>) -> impl World + Copy {
    world_tagged(queries, |_, collider| {
        let data = collider.user_data;
        Tags::from_bits(if data >> 32 == TAGGED >> 32 { data as u32 } else { 0 })
    })
}

/// As [`world`], for a game that has its own use for `user_data`.
pub fn world_tagged(
    queries: QueryPipeline<'_>,
    tags: impl Fn(ColliderHandle, &Collider) -> Tags + Copy,
) -> impl World + Copy {
    PieceWorld(Scene { queries, tags })
}

/// The collider that a report names.
pub fn handle(collider: ColliderId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(collider.0 as u32, (collider.0 >> 32) as u32)
}

#[derive(Clone, Copy)]
struct Scene<'a, T> {
    queries: QueryPipeline<'a>,
    tags: T,
}

fn pose(pose: &rapier3d::math::Pose) -> Pose {
    Pose::at(pose.translation).turned(Rotation::new(pose.rotation))
}

impl<T: Fn(ColliderHandle, &Collider) -> Tags> Colliders for Scene<'_, T> {
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let bounds = Aabb::new(region.min.to_array().into(), region.max.to_array().into());
        for (handle, collider) in self.queries.intersect_aabb_conservative(bounds) {
            let (index, generation) = handle.into_raw_parts();
            let tags = (self.tags)(handle, collider)
                | if collider.is_sensor() { Tags::NO_COLLISION } else { Tags::NONE };
            let surface = Surface::new(ColliderId(u64::from(generation) << 32 | u64::from(index)), tags);
            if collider.is_enabled()
                && filter.accepts(surface, collider.collision_groups().memberships.bits())
            {
                parry_pieces(collider.shape(), pose(collider.position()), region, &mut |pose, piece| {
                    found(surface, pose, piece);
                });
            }
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let body = self.queries.bodies.get(self.queries.colliders.get(handle(collider))?.parent()?)?;
        let movement = Movement::at(pose(body.position())).moving(body.velocity_at_point(body.translation()));
        (!body.is_fixed()).then(|| movement.spinning(body.angvel()))
    }
}
