//! Avian's colliders as a world.

pub(crate) mod keys;
pub(crate) mod tracking;

use avian3d::collider_tree::ColliderTrees;
use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use keys::{Key, Keys};
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Filter, Layers, Material, Movement, Region, Surface, Tags};
use surefoot_adapter::pieces::{self, Piece, PieceWorld};
use tracking::{Drifting, Tracked};

use crate::surfaces::TagsInUse;
use crate::{Character, SurfaceMaterial, SurfaceTags, Water, convert};

surefoot_adapter::parry_pieces!(avian3d::parry);

#[derive(QueryData)]
struct Solid {
    collider: &'static Collider,
    position: &'static Position,
    rotation: &'static Rotation,
    layers: Option<&'static CollisionLayers>,
    body: Option<&'static ColliderOf>,
    offset: Option<&'static ColliderTransform>,
    sensor: Has<Sensor>,
    key: Option<&'static Key>,
}

impl SolidItem<'_, '_> {
    fn layers(&self) -> Layers {
        let layers = self.layers.copied().unwrap_or_default();
        Layers::new(layers.memberships.0, layers.filters.0)
    }
}

/// A collider, or anything that one hangs from.
#[derive(QueryData)]
struct Node {
    parent: Option<&'static ChildOf>,
    tags: Option<&'static SurfaceTags>,
    is_water: Has<Water>,
    material: Option<&'static SurfaceMaterial>,
    friction: Option<&'static Friction>,
}

#[derive(QueryData)]
struct Mover {
    kind: &'static RigidBody,
    position: &'static Position,
    rotation: &'static Rotation,
    center: &'static ComputedCenterOfMass,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
    is_disabled: Has<RigidBodyDisabled>,
}

/// Every collider but those of characters, as of the last physics step. Sensors are not solid.
#[derive(SystemParam)]
pub struct Colliders<'w, 's> {
    broad_phase: SpatialQuery<'w, 's>,
    trees: Res<'w, ColliderTrees>,
    solids: Query<'w, 's, Solid, (Without<Character>, Without<ColliderDisabled>)>,
    movers: Query<'w, 's, Mover, Without<Character>>,
    characters: Query<'w, 's, (), With<Character>>,
    nodes: Query<'w, 's, Node>,
    drifting: Query<'w, 's, (Entity, &'static Tracked, Option<&'static ColliderAabb>), With<Drifting>>,
    keys: Option<Res<'w, Keys>>,
    tags: Option<Res<'w, TagsInUse>>,
}

impl Colliders<'_, '_> {
    /// The world that characters move in, for queries or for stepping the core directly.
    pub fn world(&self) -> impl surefoot::world::World + Sync {
        PieceWorld(Scene(self))
    }

    /// The collider that a report or a query names.
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        keys::entity(collider, self.keys.as_deref())
    }

    /// The id by which reports and filters name a collider.
    pub fn id(&self, collider: Entity) -> ColliderId {
        keys::id(collider, self.solids.get(collider).ok().and_then(|solid| solid.key))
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
        Some(self.solids.get(self.entity(collider)?).ok()?.body?.body)
    }

    /// A collider with its surface, if `filter` sees it.
    fn seen(&self, entity: Entity, filter: &Filter) -> Option<(SolidItem<'_, '_>, Surface)> {
        let solid = self.solids.get(entity).ok()?;
        let body = solid.body.map_or(entity, |of| of.body);
        let sensor = if solid.sensor { Tags::NO_COLLISION } else { Tags::NONE };
        let tags = self.lineage(entity).fold(sensor, |tags, node| {
            let wet = if node.is_water { Tags::WATER } else { Tags::NONE };
            tags | wet | node.tags.copied().unwrap_or_default().tags()
        });
        let surface = Surface::new(keys::id(entity, solid.key), tags);
        (filter.meets(surface, solid.layers()) && !self.characters.contains(body)).then_some((solid, surface))
    }

    /// An entity, and then each one over it.
    fn lineage(&self, entity: Entity) -> impl Iterator<Item = NodeItem<'_, '_>> {
        std::iter::successors(self.nodes.get(entity).ok(), |node| self.nodes.get(node.parent?.parent()).ok())
    }

    /// The body of a collider, unless that is static.
    fn mover_of(&self, collider: Entity) -> Option<(Entity, MoverItem<'_, '_>)> {
        let body = self.solids.get(collider).ok()?.body?.body;
        self.movers.get(body).ok().filter(|mover| !mover.kind.is_static()).map(|mover| (body, mover))
    }

    /// How something that the game moves by its transform has moved.
    fn drift_of(&self, entity: Entity) -> Option<Movement> {
        self.drifting.get(entity).ok().map(|(_, tracked, _)| tracked.movement())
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
            Some(only) => self.0.entity(only).into_iter().for_each(&mut visit),
            None => self.0.near(region, visit),
        }
    }

    fn is_mover(&self, collider: ColliderId) -> bool {
        self.0.entity(collider).is_some_and(|collider| match self.0.mover_of(collider) {
            Some((_, body)) => body.kind.is_kinematic(),
            None => self.0.drifting.contains(collider),
        })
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
        for (collider, _, aabb) in &self.0.drifting {
            if aabb.is_some_and(|aabb| aabb.intersects(&bounds))
                && self.0.mover_of(collider).is_none()
                && let Some((_, surface)) = self.0.seen(collider, filter)
            {
                found(surface.collider);
            }
        }
    }

    fn material(&self, surface: Surface, _: surefoot::math::Vec3) -> Material {
        let lineage = || self.0.entity(surface.collider).into_iter().flat_map(|it| self.0.lineage(it));
        match lineage().find_map(|node| node.material) {
            Some(material) => (*material).into(),
            None => lineage()
                .find_map(|node| node.friction)
                .map_or(Material::PLAIN, |friction| Material::of_friction(friction.dynamic_coefficient)),
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let collider = self.0.entity(collider)?;
        let Some((entity, body)) = self.0.mover_of(collider) else { return self.0.drift_of(collider) };
        let at_rest = Movement::at(pose(body.position, body.rotation));
        if body.is_disabled || (body.velocity.0 == Vec3::ZERO && body.spin.0 == Vec3::ZERO) {
            let drift = self.0.drift_of(entity).unwrap_or_default();
            return Some(at_rest.moving(drift.velocity).spinning(drift.spin));
        }
        let velocity = body.velocity.0 - body.spin.0.cross(body.rotation.0 * body.center.0);
        Some(at_rest.moving(velocity).spinning(body.spin.0))
    }

    fn layers(&self, collider: ColliderId) -> Option<Layers> {
        self.0.solids.get(self.0.entity(collider)?).ok().map(|solid| solid.layers())
    }

    fn tags(&self) -> Tags {
        self.0.tags.as_ref().map_or(Tags::ALL, |in_use| in_use.0)
    }
}
