//! From the meshes of a scene to colliders and to the baker's triangles.

use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::mesh::Indices;
use bevy::prelude::*;
use surefoot::world::{Material, Tags};
use surefoot_adapter::tags_in_name;
use surefoot_sim::{Geometry, NodeSurface};

use super::Failure;
use crate::{SurfaceMaterial, SurfaceTags, convert};

#[derive(QueryData)]
struct Node {
    transform: &'static Transform,
    name: Option<&'static Name>,
    extras: Option<&'static GltfExtras>,
    mesh: Option<&'static Mesh3d>,
    tags: Option<&'static SurfaceTags>,
    children: Option<&'static Children>,
    parent: Option<&'static ChildOf>,
    layers: Option<&'static CollisionLayers>,
    has_body: Has<RigidBody>,
}

#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's> {
    nodes: Query<'w, 's, Node>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
}

impl Nodes<'_, '_> {
    pub(super) fn missing_mesh(&self, level: Entity, children: &Query<&Children>) -> Option<AssetId<Mesh>> {
        let nodes = self.nodes.iter_many(children.iter_descendants(level).chain([level]));
        let is_loaded =
            |mesh: &AssetId<Mesh>| self.meshes.as_ref().is_some_and(|meshes| meshes.contains(*mesh));
        nodes.filter_map(|node| node.mesh.map(|mesh| mesh.id())).find(|mesh| !is_loaded(mesh))
    }

    /// Points and lines have none.
    fn triangles(&self, node: &NodeItem<'_, '_>) -> Vec<[Vec3; 3]> {
        let Some(mesh) = node.mesh.and_then(|mesh| self.meshes.as_ref()?.get(mesh)) else {
            return Vec::new();
        };
        let corners = |mesh: &Mesh| mesh.triangles().into_iter().flatten().map(|it| it.vertices).collect();
        match mesh.try_indices_option() {
            // Bevy lists the triangles only of a mesh that has indices.
            Ok(None) => {
                let in_order = Indices::U32((0..mesh.count_vertices() as u32).collect());
                corners(&mesh.clone().with_inserted_indices(in_order))
            }
            _ => corners(mesh),
        }
    }

    /// A global transform may not have been worked out yet.
    fn frame_of_parent(&self, entity: Entity) -> GlobalTransform {
        let parent = self.nodes.get(entity).ok().and_then(|node| node.parent).map(ChildOf::parent);
        let above = parent.and_then(|parent| Some((parent, *self.nodes.get(parent).ok()?.transform)));
        above.map_or(GlobalTransform::IDENTITY, |(parent, local)| self.frame_of_parent(parent) * local)
    }

    /// Gives each mesh its collider, and returns all their triangles in world space.
    pub(super) fn make_solid(&self, level: Entity, commands: &mut Commands) -> Result<Geometry, Failure> {
        let mut geometry = Geometry::default();
        let (mut warnings, mut count) = (Vec::new(), 0);
        let layers = self.nodes.get(level).ok().and_then(|level| level.layers.copied());
        let mut waiting = vec![(level, self.frame_of_parent(level), NodeSurface::default())];
        while let Some((entity, above, parent)) = waiting.pop() {
            let Some(node) = self.nodes.get(entity).ok().filter(|node| entity == level || !node.has_body)
            else {
                continue;
            };
            let place = above * *node.transform;
            // What the game calls the whole level gives no tags.
            let name = node.name.filter(|_| entity != level).map_or("", Name::as_str);
            let surface =
                parent.child(name, node.extras.map_or("", |extras| &extras.value), &mut warnings)?;
            waiting.extend(node.children.into_iter().flatten().rev().map(|child| (*child, place, surface)));

            // Bevy puts a node's triangles on a child, which it names after their mesh and their material.
            let named = if node.extras.is_some() {
                surface.tags(Tags::NONE)
            } else {
                parent.tags(tags_in_name(name))
            };
            let tags = named | node.tags.copied().unwrap_or_default().tags();
            let triangles = self.triangles(&node);
            count += triangles.len();
            if triangles.is_empty() || (tags.contains(Tags::NO_COLLISION) && !tags.contains(Tags::WATER)) {
                continue;
            }
            let faces =
                (0..triangles.len() as u32).map(|nth| [0, 1, 2].map(|corner| 3 * nth + corner)).collect();
            let collider =
                Collider::try_trimesh(triangles.concat(), faces).map_err(|why| format!("`{name}`: {why}"))?;
            let mut solid = commands.entity(entity);
            solid.insert_if(Sensor, || tags.contains(Tags::WATER));
            solid.insert((collider, SurfaceTags::new(tags)));
            if let Some(layers) = layers.filter(|_| node.layers.is_none()) {
                solid.insert(layers);
            }
            if surface.material() != Material::PLAIN {
                solid.insert_if_new(SurfaceMaterial::from(surface.material()));
            }
            let placed = triangles.iter().map(|corners| corners.map(|it| convert(place.transform_point(it))));
            // A name of its own keeps it from being joined to the part before.
            if let Some(part) = geometry.add(&entity.to_string(), placed).parts.last_mut() {
                part.tags = tags;
                part.material = surface.material();
            }
        }
        warnings.iter().for_each(|warning| warn!("{warning}"));
        if count == 0 { Err("it has no triangles".into()) } else { Ok(geometry) }
    }
}
