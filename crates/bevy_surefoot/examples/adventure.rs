//! A third-person adventure: stairs, a lift, crates, ledges, a tower and a pool.
//!
//! Edit `assets/hero.toml` while it runs. Hold Tab for the combat view, and press G for debug lines.

mod props;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

#[derive(Component)]
struct Lift;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), SurefootPlugin::default(), props::plugin))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, work_the_lift)
        .add_systems(Update, (change_the_view, listen))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    props::level(&mut commands, &assets, &surefoot_sim::course::geometry());
    let block = |size: Vec3, color: Color| {
        let shape = Cuboid::from_size(size);
        (Collider::from(shape), Mesh3d(assets.add(shape.into())), props::paint(&assets, color))
    };
    let lift = block(Vec3::new(3.0, 0.3, 3.0), Color::srgb(0.2, 0.55, 0.6));
    commands.spawn((
        Lift,
        RigidBody::Kinematic,
        TransformInterpolation,
        Transform::from_xyz(18.0, 0.0, 12.0),
        lift,
    ));
    for (x, z) in [(5.0, 6.0), (6.0, 7.2), (4.5, 8.0)] {
        let load = block(Vec3::splat(0.8), Color::srgb(0.55, 0.35, 0.2));
        commands.spawn((RigidBody::Dynamic, Mass(15.0), Transform::from_xyz(x, 0.4, z), load));
    }

    let start = Transform::from_xyz(0.0, 0.0, 4.0).looking_to(Vec3::X, Vec3::Y);
    let tuning = TuningFile::<Tuning>(assets.load("hero.toml"));
    let hero = commands.spawn((Player::default(), tuning, props::figure::animator(&assets), start)).id();
    props::figure::dress(&mut commands, &assets, hero, Color::srgb(0.15, 0.35, 0.8));
    commands.spawn((FollowCamera::new(hero), props::lens()));
}

fn work_the_lift(mut lift: Single<&mut LinearVelocity, With<Lift>>, time: Res<Time>) {
    lift.y = 1.5 * (0.7 * time.elapsed_secs()).sin();
}

fn change_the_view(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    mut view: Single<&mut CameraTuning>,
    hero: Single<(Entity, Has<DebugLines>), With<Player>>,
) {
    view.set_if_neq(if keys.pressed(KeyCode::Tab) { CameraTuning::combat() } else { CameraTuning::follow() });
    if keys.just_pressed(KeyCode::KeyG) {
        commands.entity(hero.0).remove::<DebugLines>().insert_if(DebugLines, || !hero.1);
    }
}

/// Where a game would play its sounds.
fn listen(mut events: MessageReader<CharacterEvent>) {
    for event in events.read() {
        if let Happening::Landed { fall_height, .. } = event.kind {
            info!("landed from {fall_height:.1} m");
        }
    }
}
