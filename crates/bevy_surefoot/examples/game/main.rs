//! A small third-person game. W A S D moves, Space jumps, E dodges, three clicks make a combo and Tab locks on. Hold F in
//! a fall to glide, and press G for debug lines. Edit `assets/hero.toml` while it runs.
//!
//! To play your own level with your own character, starting at a place in it:
//!
//! ```sh
//! cargo run -p bevy_surefoot --example game -- castle.glb knight.glb 0 2 5
//! ```

mod combat;
mod enemies;
mod glider;
#[path = "../props/mod.rs"]
mod props;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;

/// The hero starts again after falling this many metres below the start.
const LOST: f32 = 60.0;

#[derive(Resource)]
struct Start(Vec3);

#[derive(Component)]
struct Lift;

fn main() -> AppExit {
    App::new()
        .add_plugins((
            props::plugin,
            PhysicsPlugins::default(),
            SurefootPlugin::default(),
            MouseCapturePlugin,
        ))
        .add_plugins((combat::plugin, enemies::plugin))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, (work_the_lift, start_again))
        .add_systems(Update, (show_debug_lines, listen))
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let file = |index: usize, ours: &str| match arguments.get(index) {
        Some(theirs) => std::path::absolute(theirs).map(|path| path.display().to_string()),
        None => Ok(ours.to_owned()),
    };
    let number = |index: usize| arguments.get(index).map_or(Ok(0.0), |number| number.parse());
    let start = Vec3::new(number(2)?, number(3)?, number(4)?);
    commands.insert_resource(Start(start));
    commands.spawn(Level::new(file(0, "keep.glb")?));

    let mut player = Player::default();
    player.keys.push((Action::Spare1, KeyCode::KeyF));
    let hero = commands
        .spawn((
            Name::new("hero"),
            player,
            Character::default().with_move(glider::Glider {}, ()),
            Model::new(file(1, "hero.glb")?),
            TuningFile::<Tuning>(assets.load("hero.toml")),
            Transform::from_translation(start),
        ))
        .id();
    commands.spawn((FollowCamera::new(hero), props::lens()));

    if arguments.is_empty() {
        let slab = Cuboid::new(3.0, 0.3, 3.0);
        commands.spawn((
            (Lift, RigidBody::Kinematic, Collider::from(slab), TransformInterpolation),
            Mesh3d(assets.add(slab.into())),
            MeshMaterial3d(assets.add(StandardMaterial::from(Color::srgb(0.6, 0.4, 0.2)))),
            Transform::from_xyz(-6.4, 0.0, -19.0),
        ));
    }
    Ok(())
}

fn work_the_lift(mut lift: Single<&mut LinearVelocity, With<Lift>>, time: Res<Time>) {
    lift.y = 1.75 * (0.5 * time.elapsed_secs()).sin();
}

fn start_again(
    mut hero: Single<&mut Character, With<Player>>,
    mut camera: Single<&mut FollowCamera>,
    start: Res<Start>,
) {
    if hero.position().y < start.0.y - LOST {
        hero.teleport(start.0);
        camera.set_heading(hero.facing());
    }
}

fn show_debug_lines(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    characters: Query<(Entity, Has<DebugLines>), With<Character>>,
) {
    for (character, is_shown) in characters.iter().filter(|_| keys.just_pressed(KeyCode::KeyG)) {
        commands.entity(character).remove::<DebugLines>().insert_if(DebugLines, || !is_shown);
    }
}

/// Where a game would play its sounds.
fn listen(mut events: MessageReader<CharacterEvent>, hero: Single<(Entity, &Character), With<Player>>) {
    for event in events.read().filter(|event| event.entity == hero.0) {
        match event.kind {
            Happening::Jumped { .. } => info!("the hero jumps at {:.1}", hero.1.position()),
            Happening::Attacked { .. } => info!("the hero attacks"),
            _ => {}
        }
    }
}
