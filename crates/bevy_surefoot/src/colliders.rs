//! Avian's colliders as a world.

use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Filter, Movement, Region, Surface, Tags};
use surefoot_adapter::pieces::{self, Piece, PieceWorld};

use crate::{Character, convert};

surefoot_adapter::parry_pieces!(avian3d::parry);

/// What a collider allows, as the bits of [`Tags`]. On a rigid body, it holds for all the body's colliders.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
pub struct SurfaceTags(u32);

impl SurfaceTags {
    /// It can be run along.
    pub const WALL_RUN: Self = Self::new(Tags::WALL_RUN);
    /// It can be climbed.
    pub const CLIMB: Self = Self::new(Tags::CLIMB);
    /// Its top edge can be grabbed.
    pub const LEDGE: Self = Self::new(Tags::LEDGE);
    /// It stops a character only from above.
    pub const ONE_WAY: Self = Self::new(Tags::ONE_WAY);
    /// Cameras pass through it.
    pub const CAMERA_IGNORE: Self = Self::new(Tags::CAMERA_IGNORE);

    /// Any set of tags.
    pub const fn new(tags: Tags) -> Self {
        Self(tags.bits())
    }

    /// The tags that stand as words in a name, such as `Tower_Climb.001`.
    pub fn in_name(name: &str) -> Self {
        Self::new(surefoot_adapter::tags_in_name(name))
    }

    /// The tags.
    pub const fn tags(self) -> Tags {
        Tags::from_bits(self.0)
    }
}

impl std::ops::BitOr for SurfaceTags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Makes a collider a volume of water.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Sensor)]
pub struct Water;

#[derive(QueryData)]
struct Solid {
    collider: &'static Collider,
    position: &'static Position,
    rotation: &'static Rotation,
    layers: Option<&'static CollisionLayers>,
    body: Option<&'static ColliderOf>,
    sensor: Has<Sensor>,
}

#[derive(QueryData)]
struct Mover {
    kind: &'static RigidBody,
    position: &'static Position,
    rotation: &'static Rotation,
    center: &'static ComputedCenterOfMass,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
}

/// Every collider but those of characters, as of the last physics step. Sensors are not solid.
#[derive(SystemParam)]
pub struct Colliders<'w, 's> {
    broad_phase: SpatialQuery<'w, 's>,
    solids: Query<'w, 's, Solid, (Without<Character>, Without<ColliderDisabled>)>,
    movers: Query<'w, 's, Mover, Without<Character>>,
    characters: Query<'w, 's, (), With<Character>>,
    tags: Query<'w, 's, (Option<&'static SurfaceTags>, Has<Water>)>,
}

impl Colliders<'_, '_> {
    /// The world that characters move in, for queries or for stepping the core directly.
    pub fn world(&self) -> impl surefoot::world::World + Sync {
        PieceWorld(Scene(self))
    }

    fn tags_of(&self, entity: Entity) -> Tags {
        let (tags, wet) = self.tags.get(entity).unwrap_or_default();
        tags.copied().unwrap_or_default().tags() | if wet { Tags::WATER } else { Tags::NONE }
    }
}

pub(crate) fn entity(collider: ColliderId) -> Option<Entity> {
    Entity::try_from_bits(collider.0)
}

fn pose(position: &Position, rotation: &Rotation) -> Pose {
    Pose::at(position.0).turned(surefoot::math::Rotation::new(rotation.0))
}

struct Scene<'a, 'w, 's>(&'a Colliders<'w, 's>);

impl pieces::Colliders for Scene<'_, '_, '_> {
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let (all, bounds) = (self.0, ColliderAabb::from_min_max(convert(region.min), convert(region.max)));
        all.broad_phase.aabb_intersections_with_aabb_callback(bounds, |entity| {
            let Ok(solid) = all.solids.get(entity) else { return true };
            let body = solid.body.map_or(entity, |of| of.body);
            let sensor = if solid.sensor { Tags::NO_COLLISION } else { Tags::NONE };
            let surface =
                Surface::new(ColliderId(entity.to_bits()), all.tags_of(entity) | all.tags_of(body) | sensor);
            let layers = solid.layers.copied().unwrap_or_default().memberships.0;
            if filter.accepts(surface, layers) && !all.characters.contains(body) {
                let (shape, pose) = (solid.collider.shape_scaled(), pose(solid.position, solid.rotation));
                parry_pieces(&**shape, pose, region, &mut |pose, piece| found(surface, pose, piece));
            }
            true
        });
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let body = self.0.movers.get(self.0.solids.get(entity(collider)?).ok()?.body?.body).ok()?;
        let velocity = body.velocity.0 - body.spin.0.cross(body.rotation.0 * body.center.0);
        let movement =
            Movement::at(pose(body.position, body.rotation)).moving(velocity).spinning(body.spin.0);
        (!body.kind.is_static()).then_some(movement)
    }
}
