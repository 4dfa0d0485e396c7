//! The look of the examples. None of it is needed to use the plugin.

use bevy::asset::UnapprovedPathMode;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;

const SKY: Color = Color::srgb(0.56, 0.72, 0.88);

/// Bevy's usual plugins, with files from anywhere, and daylight.
pub fn plugin(app: &mut App) {
    let anywhere = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    app.add_plugins(DefaultPlugins.set(anywhere))
        .insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { brightness: 900.0, ..default() })
        .world_mut()
        .spawn((
            DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() },
            Transform::default().looking_to(Vec3::new(1.0, -2.2, -1.4), Vec3::Y),
        ));
    // With its default features, Bevy does this itself.
    app.world().resource::<AppTypeRegistry>().write().register_derived_types();
}

/// The look of a camera, with a tone map that needs no lookup table.
pub fn lens() -> impl Bundle {
    let fog =
        DistanceFog { color: SKY, falloff: FogFalloff::Linear { start: 40.0, end: 220.0 }, ..default() };
    (Tonemapping::AcesFitted, Msaa::Off, fog)
}
