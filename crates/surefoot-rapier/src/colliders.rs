//! Rapier's colliders as a world.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline, RigidBody};
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::world::{ColliderId, Filter, Layers, Material, Movement, Region, Surface, Tags, World};
use surefoot_adapter::pieces::{Colliders, Piece, PieceWorld};

surefoot_adapter::parry_pieces!(rapier3d::parry);

/// Marks a collider's `user_data` as tags, so that a game's own numbers there are not misread.
const TAGGED: u128 = 0x5355_5245_464f_4f54_5441_4753 << 32;

/// The `user_data` that gives a collider these tags in [`world`].
pub const fn user_data(tags: Tags) -> u128 {
    TAGGED | tags.bits() as u128
}

/// The tags that [`user_data`] gave a collider. It is what [`world`] reads, and can be passed to [`world_with`].
pub fn user_data_tags(_: ColliderHandle, collider: &Collider) -> Tags {
    let data = collider.user_data;
    Tags::from_bits(if data >> 32 == TAGGED >> 32 { data as u32 } else { 0 })
}

/// The colliders that `queries` can see, as of the last physics step.
///
/// Tags come from [`user_data`], and layers from collision groups. A sensor is not solid, and one
/// tagged as water is a volume of it. Leave a character's own body out with the pipeline's filter.
pub fn world(queries: QueryPipeline<'_>) -> impl World + Copy {
    world_tagged(queries, user_data_tags)
}

/// As [`world`], for a game that has its own use for `user_data`.
pub fn world_tagged(
    queries: QueryPipeline<'_>,
    tags: impl Fn(ColliderHandle, &Collider) -> Tags + Copy,
) -> impl World + Copy {
    world_with(queries, tags, |_, _| Material::PLAIN)
}

/// As [`world_tagged`], with a material for each collider: ice, mud, a conveyor or a current.
pub fn world_with(
    queries: QueryPipeline<'_>,
    tags: impl Fn(ColliderHandle, &Collider) -> Tags + Copy,
    material: impl Fn(ColliderHandle, &Collider) -> Material + Copy,
) -> impl World + Copy {
    PieceWorld(Scene { queries, tags, material })
}

/// The collider that a report names.
pub fn handle(collider: ColliderId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(collider.0 as u32, (collider.0 >> 32) as u32)
}

pub(crate) fn id(handle: ColliderHandle) -> ColliderId {
    let (index, generation) = handle.into_raw_parts();
    ColliderId(u64::from(generation) << 32 | u64::from(index))
}

pub(crate) fn bounds(region: &Region) -> Aabb {
    Aabb::new(region.min.to_array().into(), region.max.to_array().into())
}

pub(crate) fn body_of<'a>(queries: &QueryPipeline<'a>, collider: ColliderId) -> Option<&'a RigidBody> {
    queries.bodies.get(queries.colliders.get(handle(collider))?.parent()?)
}

#[derive(Clone, Copy)]
struct Scene<'a, T, M> {
    queries: QueryPipeline<'a>,
    tags: T,
    material: M,
}

fn layers_of(collider: &Collider) -> Layers {
    Layers::new(collider.collision_groups().memberships.bits(), collider.collision_groups().filter.bits())
}

fn pose(pose: &rapier3d::math::Pose) -> Pose {
    Pose::at(pose.translation).turned(Rotation::new(pose.rotation))
}

impl<T: Fn(ColliderHandle, &Collider) -> Tags, M> Scene<'_, T, M> {
    /// A collider's surface, if `filter` sees it.
    fn surface(&self, handle: ColliderHandle, collider: &Collider, filter: &Filter) -> Option<Surface> {
        let sensor = if collider.is_sensor() { Tags::NO_COLLISION } else { Tags::NONE };
        let surface = Surface::new(id(handle), (self.tags)(handle, collider) | sensor);
        (collider.is_enabled() && filter.meets(surface, layers_of(collider))).then_some(surface)
    }
}

impl<T, M> Colliders for Scene<'_, T, M>
where
    T: Fn(ColliderHandle, &Collider) -> Tags,
    M: Fn(ColliderHandle, &Collider) -> Material,
{
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let mut visit = |(handle, collider): (ColliderHandle, &Collider)| {
            let Some(surface) = self.surface(handle, collider, filter) else { return };
            parry_pieces(collider.shape(), pose(collider.position()), region, &mut |pose, piece| {
                found(surface, pose, piece);
            });
        };
        let queries = &self.queries;
        let Some(only) = filter.only.map(handle) else {
            return queries.intersect_aabb_conservative(bounds(region)).for_each(visit);
        };
        if let Some(collider) = queries.colliders.get(only)
            && queries.filter.test(queries.bodies, only, collider)
        {
            visit((only, collider));
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let body = body_of(&self.queries, collider)?;
        let movement = Movement::at(pose(body.position())).moving(body.velocity_at_point(body.translation()));
        (!body.is_fixed()).then(|| movement.spinning(body.angvel()))
    }

    fn layers(&self, collider: ColliderId) -> Option<Layers> {
        self.queries.colliders.get(handle(collider)).map(layers_of)
    }

    fn is_mover(&self, collider: ColliderId) -> bool {
        body_of(&self.queries, collider).is_some_and(RigidBody::is_kinematic)
    }

    fn movers(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(ColliderId)) {
        for (handle, collider) in self.queries.intersect_aabb_conservative(bounds(region)) {
            if self.is_mover(id(handle)) && self.surface(handle, collider, filter).is_some() {
                found(id(handle));
            }
        }
    }

    fn material(&self, surface: Surface, _: Vec3) -> Material {
        let handle = handle(surface.collider);
        self.queries
            .colliders
            .get(handle)
            .map_or(Material::PLAIN, |collider| (self.material)(handle, collider))
    }
}
