use std::sync::Arc;

use avian3d::prelude::{Collider, RigidBody};
use bevy::prelude::*;
use bevy_landmass::prelude::{
    Archipelago3d, ArchipelagoOptions, ArchipelagoRef3d, FromAgentRadius, Island, Landmass3dPlugin,
    NavMesh3d, NavigationMesh3d,
};
use bevy_landmass::{HeightNavigationMesh3d, HeightPolygon};
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;

use super::{character, game, heard, listened};
use crate::trials::{yard, yard_navmesh};

fn navigable() -> (App, ArchipelagoRef3d) {
    let mut app =
        game(&yard(), |app| _ = app.add_plugins((AssetPlugin::default(), Landmass3dPlugin::default())));
    let (corners, quads) = yard_navmesh();
    let mesh = NavigationMesh3d {
        vertices: corners.into_iter().map(Vec3::from).collect(),
        polygon_type_indices: vec![0; quads.len()],
        polygons: quads.iter().map(|quad| quad.iter().rev().copied().collect()).collect(),
        height_mesh: None,
    };
    let ground = archipelago(&mut app, mesh);
    (app, ground)
}

fn archipelago(app: &mut App, mesh: NavigationMesh3d) -> ArchipelagoRef3d {
    let mesh = app.world_mut().add_asset(NavMesh3d { nav_mesh: Arc::new(mesh.validate().unwrap()) });
    let ground = app.world_mut().spawn(Archipelago3d::new(ArchipelagoOptions::from_agent_radius(0.4))).id();
    app.world_mut().spawn((Island, ArchipelagoRef3d::new(ground), bevy_landmass::NavMeshHandle(mesh)));
    ArchipelagoRef3d::new(ground)
}

#[test]
fn an_agent_goes_round_a_wall_and_arrives_once() {
    let ((mut app, ground), goal) = (navigable(), Vec3::new(10.0, 0.0, 0.0));
    let guard = listened(&mut app, (Agent::Go(goal), ground));
    for _ in 0..420 {
        app.update();
        let at = character(&app, guard).position();
        assert!(at.z > 4.49 || (at.x - 5.0).abs() > 1.49, "off the mesh at {at}");
    }
    assert_near!(character(&app, guard).position().distance(goal), 0.0, 0.02);
    assert_eq!(heard(&app, guard, |it| *it == Happening::Status(Status::Arrived)), 1);
    assert_eq!(heard(&app, guard, |it| matches!(it, Happening::Mistakes(_))), 0);
}

#[test]
fn a_goal_far_off_the_mesh_is_unreachable() {
    let (mut app, ground) = navigable();
    let guard = listened(&mut app, (Agent::Go(Vec3::X * 60.0), ground));
    super::play(&mut app, 200);
    assert_eq!(heard(&app, guard, |it| *it == Happening::Status(Status::Unreachable)), 1);
    assert_eq!(
        (character(&app, guard).status(), character(&app, guard).position()),
        (Status::Unreachable, Vec3::ZERO)
    );
}

#[test]
fn waypoints_are_visited_in_the_order_of_their_numbers() {
    let (mut app, ground) = navigable();
    let stops = [("Stop 10", -4.0, 0.0), ("Stop 1", 0.0, 6.0), ("Stop 2", 10.0, 0.0)];
    let path = app.world_mut().spawn(Waypoints::new(Repeat::Loop)).id();
    for (name, x, z) in stops {
        app.world_mut().spawn((Name::new(name), Transform::from_xyz(x, 0.0, z), ChildOf(path)));
    }
    let (guard, mut visited) = (app.world_mut().spawn((Agent::Patrol(path), ground)).id(), Vec::new());
    for _ in 0..1200 {
        app.update();
        let at = character(&app, guard).position();
        visited.extend(
            stops.iter().filter(|stop| at.distance(Vec3::new(stop.1, 0.0, stop.2)) < 0.6).map(|stop| stop.0),
        );
    }
    visited.dedup();
    assert_eq!(visited[..4], ["Stop 1", "Stop 2", "Stop 10", "Stop 1"]);
}

#[test]
fn a_goal_on_a_hill_is_reached_by_landmasss_height_mesh() {
    // One flat polygon, whose height mesh is a pyramid 4 m high.
    let corners = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0], [-9.0, 0.0, 9.0]].map(Vec3::from);
    let vertices = [&corners[..], &[Vec3::Y * 4.0]].concat();
    let triangles = vec![[0, 1, 4], [1, 2, 4], [2, 3, 4], [3, 0, 4]];
    let mut app = game(&[], |app| _ = app.add_plugins((AssetPlugin::default(), Landmass3dPlugin::default())));
    let faces = triangles.iter().map(|face: &[u8; 3]| face.map(u32::from)).collect();
    app.world_mut().spawn((RigidBody::Static, Collider::trimesh(vertices.clone(), faces)));
    let whole =
        HeightPolygon { base_vertex_index: 0, vertex_count: 5, base_triangle_index: 0, triangle_count: 4 };
    let mesh = NavigationMesh3d {
        vertices: corners.into(),
        polygon_type_indices: vec![0],
        polygons: vec![vec![0, 1, 2, 3]],
        height_mesh: Some(HeightNavigationMesh3d { polygons: vec![whole], vertices, triangles }),
    };
    let ground = archipelago(&mut app, mesh);
    let goal = Vec3::new(0.0, 4.0 * 8.0 / 9.0, 1.0);
    let guard = listened(&mut app, (Agent::Go(goal), ground, Transform::from_xyz(0.0, 0.6, 8.0)));
    super::play(&mut app, 300);
    assert_eq!(character(&app, guard).status(), Status::Arrived);
    assert_near!(character(&app, guard).position().distance(goal), 0.0, 0.1);
}

#[test]
fn a_crowd_of_chasers_allocates_little_in_any_frame() {
    let mut app = game(&yard(), |_| {});
    // Avian's own contacts allocate, and nothing here needs them.
    super::play(&mut app, 2);
    app.add_schedule(Schedule::new(avian3d::prelude::PhysicsSchedule));
    let mut baker = surefoot_sim::NavBaker::new(&surefoot::Tuning::ADVENTURE.body);
    for solid in yard() {
        baker.add_mesh(solid.triangles, solid.tags, 0);
    }
    app.world_mut().spawn(Navmesh::new(baker.bake().unwrap()));
    let quarry = app.world_mut().spawn((Controls::toward(Vec3::Z), Character::default())).id();
    app.world_mut().get_mut::<Character>(quarry).unwrap().teleport(Vec3::new(15.0, 0.0, -9.0));
    let frames = |app: &mut App| {
        super::play(app, 60);
        (0..40).map(|_| allocation_counter::measure(|| app.update()).count_total).max().unwrap()
    };
    let by_bevy = frames(&mut app);
    app.world_mut().get_mut::<Character>(quarry).unwrap().teleport(Vec3::new(15.0, 0.0, -9.0));
    for index in 0..100u8 {
        let place = Transform::from_xyz(f32::from(index % 10) - 9.0, 0.0, f32::from(index / 10) - 9.0);
        app.world_mut().spawn((Agent::Chase(quarry), place));
    }
    // A route that is longer than any before it still needs room.
    let with_chasers = frames(&mut app);
    assert!(with_chasers < by_bevy + 50, "{with_chasers}, and {by_bevy} with no chasers");
}

#[test]
fn those_who_surround_a_hero_space_themselves_and_face_it() {
    let mut app = game(&yard()[..1], |_| {});
    let hero = app.world_mut().spawn(Character::default()).id();
    let places = [-1.0, 0.0, 1.0].map(|z| Transform::from_xyz(-6.0, 0.0, z));
    let foes = places.map(|place| app.world_mut().spawn((Agent::Surround(hero, 2.0), place)).id());
    super::play(&mut app, 400);
    crate::trials::surround_the_origin(
        foes.map(|foe| [character(&app, foe).position(), character(&app, foe).facing()].map(Into::into)),
    );
}
