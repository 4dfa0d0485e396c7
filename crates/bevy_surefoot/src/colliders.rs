//! Avian's colliders as a world.

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Filter, Material, Movement, Region, Surface, Tags};
use surefoot_adapter::pieces::{self, Piece, PieceWorld};

use crate::{Character, SurfaceMaterial, convert};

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
    offset: Option<&'static ColliderTransform>,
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
    trees: Res<'w, ColliderTrees>,
    solids: Query<'w, 's, Solid, (Without<Character>, Without<ColliderDisabled>)>,
    movers: Query<'w, 's, Mover, Without<Character>>,
    characters: Query<'w, 's, (), With<Character>>,
    tags: Query<'w, 's, (Option<&'static SurfaceTags>, Has<Water>)>,
    materials: Query<'w, 's, &'static SurfaceMaterial>,
}

impl Colliders<'_, '_> {
    /// The world that characters move in, for queries or for stepping the core directly.
    pub fn world(&self) -> impl surefoot::world::World + Sync {
        PieceWorld(Scene(self))
    }

    /// Calls `found` with each collider that may reach into `region`.
    pub(crate) fn near(&self, region: &Region, mut found: impl FnMut(Entity)) {
        let bounds = ColliderAabb::from_min_max(convert(region.min), convert(region.max));
        self.broad_phase.aabb_intersections_with_aabb_callback(bounds, |entity| {
            found(entity);
            true
        });
    }

    /// The rigid body that a collider belongs to.
    pub(crate) fn body_of(&self, collider: ColliderId) -> Option<Entity> {
        Some(self.solids.get(entity(collider)?).ok()?.body?.body)
    }

    /// A collider with its surface, if `filter` sees it.
    fn seen(&self, entity: Entity, filter: &Filter) -> Option<(SolidItem<'_, '_>, Surface)> {
        let solid = self.solids.get(entity).ok()?;
        let body = solid.body.map_or(entity, |of| of.body);
        let sensor = if solid.sensor { Tags::NO_COLLISION } else { Tags::NONE };
        let surface = Surface::new(id(entity), self.tags_of(entity) | self.tags_of(body) | sensor);
        let layers = solid.layers.copied().unwrap_or_default().memberships.0;
        (filter.accepts(surface, layers) && !self.characters.contains(body)).then_some((solid, surface))
    }

    /// Avian moves a body's child colliders only as its next step begins, so their own poses are a tick late.
    fn pose_of(&self, entity: Entity, solid: &SolidItem<'_, '_>) -> Pose {
        let parent = solid.body.filter(|of| of.body != entity).and_then(|of| self.movers.get(of.body).ok());
        match (parent, solid.offset) {
            (Some(body), Some(offset)) if !body.kind.is_static() => pose(
                &Position(body.position.0 + body.rotation.0 * offset.translation),
                &Rotation(body.rotation.0 * offset.rotation.0),
            ),
            _ => pose(solid.position, solid.rotation),
        }
    }

    fn tags_of(&self, entity: Entity) -> Tags {
        let (tags, wet) = self.tags.get(entity).unwrap_or_default();
        tags.copied().unwrap_or_default().tags() | if wet { Tags::WATER } else { Tags::NONE }
    }
}

pub(crate) fn entity(collider: ColliderId) -> Option<Entity> {
    Entity::try_from_bits(collider.0)
}

pub(crate) fn id(collider: Entity) -> ColliderId {
    ColliderId(collider.to_bits())
}

fn pose(position: &Position, rotation: &Rotation) -> Pose {
    Pose::at(position.0).turned(surefoot::math::Rotation::new(rotation.0))
}

struct Scene<'a, 'w, 's>(&'a Colliders<'w, 's>);

impl pieces::Colliders for Scene<'_, '_, '_> {
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let mut visit = |entity: Entity| {
            let Some((solid, surface)) = self.0.seen(entity, filter) else { return };
            let pose = self.0.pose_of(entity, &solid);
            parry_pieces(&**solid.collider.shape_scaled(), pose, region, &mut |pose, piece| {
                found(surface, pose, piece);
            });
        };
        match filter.only {
            Some(only) => entity(only).into_iter().for_each(&mut visit),
            None => self.0.near(region, visit),
        }
    }

    fn is_mover(&self, collider: ColliderId) -> bool {
        let body = self.0.body_of(collider).and_then(|body| self.0.movers.get(body).ok());
        body.is_some_and(|body| body.kind.is_kinematic())
    }

    fn movers(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(ColliderId)) {
        // Avian keeps the colliders of kinematic bodies in a tree of their own.
        let tree = &self.0.trees.kinematic_tree;
        let bounds = ColliderAabb::from_min_max(convert(region.min), convert(region.max));
        tree.aabb_traverse(bounds.into(), |proxy| {
            if let Some((_, surface)) = tree.get_proxy(proxy).and_then(|it| self.0.seen(it.collider, filter))
            {
                found(surface.collider);
            }
            true
        });
    }

    fn material(&self, surface: Surface, _: surefoot::math::Vec3) -> Material {
        let of = |entity: Option<Entity>| self.0.materials.get(entity?).ok();
        let material = of(entity(surface.collider)).or_else(|| of(self.0.body_of(surface.collider)));
        material.map_or(Material::PLAIN, |material| (*material).into())
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let body = self.0.movers.get(self.0.body_of(collider)?).ok()?;
        let velocity = body.velocity.0 - body.spin.0.cross(body.rotation.0 * body.center.0);
        let movement =
            Movement::at(pose(body.position, body.rotation)).moving(velocity).spinning(body.spin.0);
        (!body.kind.is_static()).then_some(movement)
    }
}
