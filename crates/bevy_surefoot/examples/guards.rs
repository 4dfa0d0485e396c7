//! Guards whose animations move them. They patrol on a navmesh, chase a player who comes near, and lunge. Click to
//! hit back.
//!
//! To dress them in your own model, name its root bone, and its clips to walk, to attack and to stand:
//!
//! ```sh
//! cargo run -p bevy_surefoot --example guards -- knight.glb root Walk Lunge Idle
//! ```

mod props;

use std::f32::consts::PI;
use std::sync::Arc;

use avian3d::prelude::*;
use bevy::asset::{LoadState, UnapprovedPathMode};
use bevy::prelude::*;
use bevy_landmass::prelude::{self as nav, ArchipelagoRef3d, FromAgentRadius};
use bevy_surefoot::prelude::*;
use surefoot_sim::{Geometry, Navigation};

/// A guard, with the path that it goes back to.
#[derive(Component)]
struct Guard(Entity);

/// The user's model while it loads, with the names that follow it on the command line.
#[derive(Resource)]
struct Costume(Handle<Gltf>, Vec<String>);

fn main() -> AppExit {
    let anywhere = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(anywhere), PhysicsPlugins::default(), SurefootPlugin::default()))
        .add_systems(Startup, |types: Res<AppTypeRegistry>| types.write().register_derived_types())
        .add_plugins((nav::Landmass3dPlugin::default(), props::plugin))
        .add_systems(Startup, setup)
        .add_systems(Update, wear_the_costume.run_if(resource_exists::<Costume>))
        .add_systems(FixedUpdate, think)
        .add_observer(land_blows)
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let mut yard = Geometry::default();
    yard.add_box("floor", [-16.0, -1.0, -22.0], [16.0, 0.0, 8.0]).add_box(
        "keep",
        [-2.0, 0.0, -16.0],
        [2.0, 3.0, -12.0],
    );
    for x in [-9.0, 8.0] {
        yard.add_box("wall", [x, 0.0, -15.0], [x + 1.0, 2.0, -8.0]);
    }
    props::level(&mut commands, &assets, &yard);
    let ground =
        commands.spawn(nav::Archipelago3d::new(nav::ArchipelagoOptions::from_agent_radius(0.4))).id();
    commands.spawn((
        nav::Island,
        ArchipelagoRef3d::new(ground),
        bevy_landmass::NavMeshHandle(assets.add(navmesh(&yard)?)),
    ));

    let hero = commands.spawn((Player::default(), props::figure::animator(&assets))).id();
    props::figure::dress(&mut commands, &assets, hero, Color::srgb(0.15, 0.35, 0.8));
    commands.spawn((FollowCamera::new(hero), props::lens()));

    let mut words = std::env::args().skip(1);
    let model = words.next().map(std::path::absolute).transpose()?;
    for beat in [[(-5.0, -7.0), (5.0, -7.0), (0.0, -19.0)], [(4.0, -9.0), (-4.0, -10.0), (-12.0, -12.0)]] {
        let (path, place) =
            (commands.spawn(Waypoints::default()).id(), |(x, z)| Transform::from_xyz(x, 0.0, z));
        for (number, stop) in beat.into_iter().enumerate() {
            commands.spawn((Name::new(format!("Stop {number}")), place(stop), ChildOf(path)));
        }
        let guard =
            (Guard(path), Agent::Patrol(path), ArchipelagoRef3d::new(ground), DebugLines, place(beat[0]));
        let guard = commands.spawn(guard).id();
        if model.is_none() {
            commands.entity(guard).insert(props::figure::animator(&assets));
            props::figure::dress(&mut commands, &assets, guard, Color::srgb(0.75, 0.15, 0.12));
        }
    }
    if let Some(model) = model {
        commands.insert_resource(Costume(assets.load(model), words.collect()));
    }
    Ok(())
}

/// Any source of a landmass mesh will do, such as bevy_rerecast or a modelling tool.
fn navmesh(level: &Geometry) -> Result<nav::NavMesh3d> {
    let baked = Navigation::bake(level, &default(), Vec3::Y, None)?;
    let mut vertices = Vec::new();
    let mut index = |corner: Vec3| {
        vertices
            .iter()
            .position(|known| *known == corner)
            .unwrap_or_else(|| (vertices.len(), vertices.push(corner)).0)
    };
    let polygons: Vec<Vec<_>> = baked
        .polygons()
        .map(|corners| corners.iter().rev().map(|corner| index(corner.to_array().into())).collect())
        .collect();
    let mesh = nav::NavigationMesh3d {
        vertices,
        polygon_type_indices: vec![0; polygons.len()],
        polygons,
        height_mesh: None,
    };
    Ok(nav::NavMesh3d { nav_mesh: Arc::new(mesh.validate()?) })
}

fn wear_the_costume(
    mut commands: Commands,
    (costume, files, assets): (Res<Costume>, Res<Assets<Gltf>>, Res<AssetServer>),
    guards: Query<Entity, With<Guard>>,
) {
    let Some(file) = files.get(&costume.0) else {
        if let LoadState::Failed(_) = assets.load_state(&costume.0) {
            commands.write_message(AppExit::error());
        }
        return;
    };
    commands.remove_resource::<Costume>();
    let clips: Option<Vec<_>> =
        costume.1.iter().skip(1).map(|name| file.named_animations.get(name.as_str()).cloned()).collect();
    let (Some(root), Some([walk, others @ ..]), Some(scene)) =
        (costume.1.first(), clips.as_deref(), file.scenes.first())
    else {
        error!("name the root bone and then up to three of {:?}", file.named_animations.keys());
        commands.write_message(AppExit::error());
        return;
    };
    let mut animator = Animator::new(root).gait(walk.clone(), 1);
    animator = others
        .first()
        .into_iter()
        .fold(animator, |it, lunge| it.action("attack", lunge.clone()).marker(0.3, "hit"));
    animator = others.get(1).cloned().into_iter().fold(animator, Animator::idle);
    for guard in &guards {
        let model = (WorldAssetRoot(scene.clone()), Transform::from_rotation(Quat::from_rotation_y(PI)));
        commands.entity(guard).insert((animator.clone(), Visibility::default())).with_child(model);
    }
}

fn think(
    hero: Single<(Entity, &Transform), With<Player>>,
    mut guards: Query<(&Guard, &mut Character, &mut Agent, &mut AgentTuning)>,
) {
    let (hero, at) = (hero.0, hero.1.translation);
    for (guard, mut body, mut agent, mut tuning) in &mut guards {
        let way = at - body.position();
        let sees = way.length() < if *agent == Agent::Chase(hero) { 10.0 } else { 6.0 };
        if agent.set_if_neq(if sees { Agent::Chase(hero) } else { Agent::Patrol(guard.0) })
            || tuning.is_added()
        {
            (tuning.travel.speed, tuning.route.stop_distance) = if sees { (4.2, 1.5) } else { (1.5, 0.0) };
        }
        let is_ready = matches!(body.mode(), Mode::Idle | Mode::Run) && !body.is_acting();
        if is_ready && (1.4..2.8).contains(&way.length()) && body.facing().dot(way.normalize()) > 0.9 {
            // Warped to end at arm's length.
            body.perform("attack", Some(at - way.normalize()));
        }
    }
}

/// A clip's `hit` marker knocks back whoever is just ahead.
fn land_blows(
    event: On<CharacterEvent>,
    mut characters: Query<(Entity, &Character, &mut Controls)>,
) -> Result {
    if matches!(&event.kind, Happening::Marker(name) if name == "hit") {
        let (_, attacker, _) = characters.get(event.entity)?;
        let (ahead, reach) = (attacker.facing(), attacker.position() + attacker.facing());
        for (victim, body, mut controls) in &mut characters {
            if victim != event.entity && body.position().distance(reach) < 1.2 && !body.is_invulnerable() {
                controls.strike(ahead * 9.0, None);
            }
        }
    }
    Ok(())
}
