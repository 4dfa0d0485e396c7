//! OBJ files, which Bevy cannot load by itself.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext, RenderAssetUsages};
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use surefoot::world::Tags;
use surefoot_sim::{Geometry, Part, limits};

use crate::{SurfaceTags, convert};

#[derive(Asset, TypePath)]
pub(super) struct ObjLevel(Geometry);

fn look_of(part: &Part, assets: &AssetServer) -> (Mesh3d, StandardMaterial) {
    let corners: Vec<Vec3> = part.triangles.as_flattened().iter().copied().map(convert).collect();
    let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_computed_flat_normals();
    let is_water = part.tags.contains(Tags::WATER);
    let color = if is_water { Color::srgba(0.1, 0.45, 0.8, 0.6) } else { Color::srgb(0.55, 0.55, 0.52) };
    (Mesh3d(assets.add(mesh)), StandardMaterial { perceptual_roughness: 0.9, ..color.into() })
}

impl ObjLevel {
    /// Spawns each part as a child, in plain grey.
    pub(super) fn spawn(&self, mut parent: EntityCommands<'_>) {
        let parts = self.0.parts.clone();
        parent.queue(move |mut parent: EntityWorldMut<'_>| {
            let assets = parent.resource::<AssetServer>().clone();
            // A server has no materials.
            let is_drawn = parent.world().contains_resource::<Assets<StandardMaterial>>();
            parent.with_children(|children| {
                for part in parts {
                    let (mesh, material) = look_of(&part, &assets);
                    let mut child = children.spawn((Name::new(part.name), SurfaceTags::new(part.tags), mesh));
                    if is_drawn {
                        child.insert(MeshMaterial3d(assets.add(material)));
                    }
                }
            });
        });
    }
}

/// It claims no extension, and so leaves a game's own loader of OBJ files alone.
#[derive(TypePath)]
pub(super) struct Loader;

impl AssetLoader for Loader {
    type Asset = ObjLevel;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ObjLevel> {
        let mut bytes = Vec::new();
        reader.take(limits::ASSET_BYTES + 1).read_to_end(&mut bytes).await?;
        Ok(ObjLevel(Geometry::from_bytes(&bytes, &context.path().to_string(), 1.0)?))
    }
}
