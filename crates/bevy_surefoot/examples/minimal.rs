//! A playable scene. W A S D moves, Space jumps and the mouse looks.

use avian3d::prelude::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), SurefootPlugin::default()))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let paint = |color: Color| MeshMaterial3d(assets.add(StandardMaterial::from(color)));
    for (size, y, z) in [(Vec3::new(30.0, 1.0, 30.0), -0.5, 0.0), (Vec3::new(4.0, 1.0, 2.0), 0.5, -5.0)] {
        let (block, place) = (Cuboid::from_size(size), Transform::from_xyz(0.0, y, z));
        let look = (Mesh3d(assets.add(block.into())), paint(Color::srgb(0.5, 0.55, 0.6)));
        commands.spawn((RigidBody::Static, Collider::from(block), place, look));
    }
    let body = Mesh::from(Capsule3d::new(0.4, 1.0)).translated_by(Vec3::Y * 0.9);
    let hero =
        commands.spawn((Player::default(), Mesh3d(assets.add(body)), paint(Color::srgb(0.9, 0.4, 0.1)))).id();
    commands.spawn((FollowCamera::new(hero), Tonemapping::AcesFitted));
    commands.spawn((
        DirectionalLight::default(),
        Transform::default().looking_to(Vec3::new(1.0, -3.0, -2.0), Vec3::Y),
    ));
}
