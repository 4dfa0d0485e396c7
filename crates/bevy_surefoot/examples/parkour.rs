//! A first-person course over rooftops. Jump beside an orange wall to run along it, slide under the beam with C,
//! dash with E, and jump at a yellow ledge to pull up.

mod props;

use avian3d::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::world::Tags;
use surefoot_sim::Geometry;

fn main() {
    App::new()
        .add_plugins((
            props::plugin,
            PhysicsPlugins::default(),
            SurefootPlugin::default(),
            MouseCapturePlugin,
        ))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, start_again_after_a_fall)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let mut course = Geometry::default();
    course
        .add_box("floor", [-6.0, -30.0, -30.0], [6.0, 0.0, 8.0])
        .add_box("wall_run", [3.0, -30.0, -54.0], [4.0, 7.0, -24.0])
        .add_box("wall_run", [-4.0, -30.0, -80.0], [-3.0, 7.0, -50.0])
        .add_box("floor", [-6.0, -30.0, -130.0], [6.0, 0.0, -74.0])
        .add_box("beam", [-6.0, 1.2, -104.0], [6.0, 5.0, -100.0])
        .add_box("ledge", [-6.0, -30.0, -165.0], [6.0, 3.2, -142.0])
        .add_box("climb", [-3.0, 3.2, -165.0], [3.0, 16.0, -160.0]);
    for tower in 0..16u8 {
        let (x, z) = (if tower % 2 == 0 { 14.0 } else { -26.0 }, -12.0 * f32::from(tower));
        course.add_box("tower", [x, -30.0, z - 14.0], [x + 12.0, f32::from(tower * 7 % 19), z]);
    }
    build(&mut commands, &assets, &course);

    let runner = commands.spawn((Player::default(), Tuning::parkour())).id();
    commands.spawn((
        FollowCamera::new(runner),
        CameraTuning::first_person(),
        SpeedEffects::default(),
        props::lens(),
    ));
}

fn start_again_after_a_fall(mut runner: Single<&mut Character>) {
    if runner.position().y < -20.0 {
        runner.teleport(Vec3::ZERO);
    }
}

/// Spawns the parts as meshes, each coloured by its tags. The `Level` over them makes them solid, and tags them by name.
fn build(commands: &mut Commands, assets: &AssetServer, course: &Geometry) {
    let level = commands.spawn(Level::default().without_navmesh()).id();
    for part in &course.parts {
        let corners: Vec<_> = part.triangles.iter().flatten().map(|corner| corner.to_array()).collect();
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        let color = match part.tags {
            Tags::WALL_RUN => Color::srgb(0.85, 0.35, 0.15),
            Tags::CLIMB => Color::srgb(0.25, 0.6, 0.25),
            Tags::LEDGE => Color::srgb(0.8, 0.62, 0.2),
            _ if part.name == "floor" => Color::srgb(0.42, 0.45, 0.47),
            _ => Color::srgb(0.58, 0.56, 0.52),
        };
        let paint =
            MeshMaterial3d(assets.add(StandardMaterial { perceptual_roughness: 0.9, ..color.into() }));
        commands.spawn((Name::new(part.name.clone()), Mesh3d(assets.add(mesh)), paint, ChildOf(level)));
    }
}
