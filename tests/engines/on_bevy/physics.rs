//! Characters agree with Avian about time, layers and what moves.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot::world::{Material, Tags};
use surefoot_tests::assert_near;

use super::{character, controls, game, heard, listened, play};
use crate::game::floor;

fn level() -> App {
    game(&[floor(Material::PLAIN)], |_| {})
}

fn runner(app: &mut App, bundle: impl Bundle) -> Entity {
    listened(app, (Character::default(), Controls::toward(Vec3::X), bundle))
}

/// The metres along X that a character goes in half a second.
fn stride(app: &mut App, hero: Entity) -> f32 {
    let before = character(app, hero).position().x;
    play(app, 30);
    character(app, hero).position().x - before
}

#[test]
fn a_character_slows_and_stops_with_physics_time_and_with_its_body() {
    let mut app = level();
    let hero = runner(&mut app, ());
    play(&mut app, 30);
    app.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(0.2);
    assert_near!(stride(&mut app, hero), 0.2 * 2.5, 1e-3);
    app.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(1.0);
    controls(&mut app, hero).set(Action::Jump, true);
    app.update();
    app.world_mut().resource_mut::<Time<Physics>>().pause();
    assert_eq!(stride(&mut app, hero), 0.0);
    app.world_mut().resource_mut::<Time<Physics>>().unpause();
    app.world_mut().entity_mut(hero).insert(RigidBodyDisabled);
    assert_eq!(stride(&mut app, hero), 0.0);
    app.world_mut().entity_mut(hero).remove::<RigidBodyDisabled>();
    assert_near!(stride(&mut app, hero), 2.5, 0.01);
    assert_eq!(heard(&app, hero, |it| matches!(it, Happening::Jumped { .. })), 1);
}

#[test]
fn a_corpse_stays_on_the_floor_and_is_walked_through() {
    let deaths: [fn(&mut EntityWorldMut); 4] = [
        |corpse| _ = corpse.insert(Sensor),
        |corpse| _ = corpse.insert(ColliderDisabled),
        |corpse| _ = corpse.insert(CollisionLayers::NONE),
        |corpse| _ = corpse.insert(CollisionLayers::from_bits(4, 2)),
    ];
    let mut app = level();
    for (lane, die) in (0u8..).map(|lane| 2.0 * f32::from(lane)).zip(deaths) {
        let hero = runner(&mut app, Transform::from_xyz(0.0, 0.0, lane));
        let corpse = app.world_mut().spawn((Character::default(), Transform::from_xyz(2.0, 0.0, lane))).id();
        play(&mut app, 40);
        assert_near!(character(&app, hero).position().x, 1.2, 0.01);
        die(&mut app.world_mut().entity_mut(corpse));
        play(&mut app, 40);
        assert!(character(&app, hero).position().x > 3.0 && character(&app, corpse).is_grounded(), "{lane}");
    }
}

#[test]
fn a_wall_stops_only_those_on_a_layer_that_it_collides_with() {
    let mut app = level();
    let wall = (RigidBody::Static, Collider::cuboid(0.2, 4.0, 20.0), CollisionLayers::from_bits(1, 2));
    app.world_mut().spawn((wall, Transform::from_xyz(2.1, 2.0, 0.0)));
    let passes = runner(&mut app, ());
    let stops = runner(&mut app, (CollisionLayers::from_bits(2, 1), Transform::from_xyz(0.0, 0.0, 3.0)));
    play(&mut app, 60);
    assert!(character(&app, passes).position().x > 4.0);
    assert_near!(character(&app, stops).position().x, 1.6, 0.02);
}

#[test]
fn what_is_moved_by_its_transform_carries_its_rider_and_gives_a_jump_its_speed() {
    #[derive(Component)]
    struct Slider;
    let slide = |mut slider: Single<&mut Transform, With<Slider>>| slider.translation.x += 3.0 / 60.0;
    for is_in_level in [false, true] {
        let mut app = game(&[], |app| _ = app.add_systems(FixedUpdate, slide));
        let level = app.world_mut().spawn((RigidBody::Static, Transform::default())).id();
        let mut slab = app.world_mut().spawn((
            Slider,
            Collider::cuboid(6.0, 1.0, 6.0),
            Transform::from_xyz(0.0, -0.5, 0.0),
        ));
        let slab =
            if is_in_level { slab.insert(ChildOf(level)) } else { slab.insert(RigidBody::Kinematic) }.id();
        let hero = app.world_mut().spawn(Character::default()).id();
        play(&mut app, 10);
        assert_near!(stride(&mut app, hero), 1.5, 1e-3);
        assert_eq!(character(&app, hero).ground(), Some(slab));
        controls(&mut app, hero).set(Action::Jump, true);
        play(&mut app, 5);
        assert!(!character(&app, hero).is_grounded());
        assert_near!(character(&app, hero).velocity().x, 3.0, 0.05);
    }
}

#[test]
fn a_nodes_tags_and_friction_hold_for_the_colliders_under_it() {
    let mut app = game(&[], |_| {});
    let slab = (Collider::cuboid(6.0, 1.0, 6.0), Transform::from_xyz(0.0, -0.5, 0.0));
    let node =
        (Transform::default(), SurfaceTags::in_name("Ivy_Climb"), Friction::new(0.05), children![slab]);
    app.world_mut().spawn((RigidBody::Static, children![node]));
    let hero = app.world_mut().spawn(Character::default()).id();
    play(&mut app, 5);
    assert_eq!(character(&app, hero).state().body().ground().unwrap().surface.tags, Tags::CLIMB);
    assert_near!(character(&app, hero).material().unwrap().grip, 0.1, 1e-6);
}

#[test]
fn those_who_surround_space_themselves_and_face_their_target() {
    let mut app = level();
    let hero = app.world_mut().spawn(Character::default()).id();
    let enemies = [-1.0, 0.0, 1.0]
        .map(|z| app.world_mut().spawn((Agent::Surround(hero, 2.0), Transform::from_xyz(7.0, 0.0, z))).id());
    play(&mut app, 420);
    for (enemy, next) in enemies.iter().zip(enemies.iter().cycle().skip(1)) {
        let (enemy, next) = (character(&app, *enemy), character(&app, *next));
        assert_near!(enemy.position().length(), 2.0, 0.15);
        assert_near!(enemy.position().angle_between(next.position()).to_degrees(), 120.0, 10.0);
        assert!(enemy.facing().dot(enemy.position().normalize()) < -0.99);
    }
}
