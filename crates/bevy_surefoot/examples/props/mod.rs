//! What the examples stand on and look at. None of it is needed to use the plugin.

#![allow(dead_code, reason = "each example uses its own share")]

pub mod figure;

use avian3d::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::world::Tags;
use surefoot_sim::Geometry;

const SKY: Color = Color::srgb(0.56, 0.72, 0.88);

/// Daylight, and a mouse that a click captures and Escape lets go.
pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { brightness: 900.0, ..default() })
        .add_systems(Update, capture_mouse)
        .world_mut()
        .spawn((
            DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() },
            Transform::default().looking_to(Vec3::new(1.0, -2.2, -1.4), Vec3::Y),
        ));
}

fn capture_mouse(
    mut cursor: Single<&mut CursorOptions>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
) {
    if mouse.just_pressed(MouseButton::Left) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    } else if keys.just_pressed(KeyCode::Escape) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    }
}

/// The look of a camera, with a tone map that needs no lookup table.
pub fn lens() -> impl Bundle {
    let fog =
        DistanceFog { color: SKY, falloff: FogFalloff::Linear { start: 40.0, end: 220.0 }, ..default() };
    (Tonemapping::AcesFitted, Msaa::Off, fog)
}

pub fn paint(assets: &AssetServer, color: impl Into<Color>) -> MeshMaterial3d<StandardMaterial> {
    MeshMaterial3d(assets.add(StandardMaterial { perceptual_roughness: 0.9, ..color.into().into() }))
}

/// Spawns a level's parts as meshes with colliders, each coloured by its tags.
pub fn level(commands: &mut Commands, assets: &AssetServer, geometry: &Geometry) {
    for part in &geometry.parts {
        let corners: Vec<_> =
            part.triangles.iter().flatten().map(|corner| Vec3::from(corner.to_array())).collect();
        let faces = (0..part.triangles.len() as u32).map(|nth| [3 * nth, 3 * nth + 1, 3 * nth + 2]).collect();
        let collider = Collider::trimesh(corners.clone(), faces);
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        let color = match part.tags {
            Tags::WATER => Color::srgba(0.1, 0.45, 0.8, 0.6),
            Tags::WALL_RUN => Color::srgb(0.85, 0.35, 0.15),
            Tags::CLIMB => Color::srgb(0.25, 0.6, 0.25),
            Tags::LEDGE => Color::srgb(0.8, 0.62, 0.2),
            Tags::ONE_WAY => Color::srgb(0.55, 0.4, 0.8),
            _ if part.name == "floor" => Color::srgb(0.42, 0.45, 0.47),
            _ => Color::srgb(0.58, 0.56, 0.52),
        };
        let mut entity =
            commands.spawn((RigidBody::Static, collider, Mesh3d(assets.add(mesh)), paint(assets, color)));
        if part.tags == Tags::WATER {
            entity.insert(Water)
        } else {
            entity.insert(SurfaceTags::new(part.tags))
        };
    }
}
