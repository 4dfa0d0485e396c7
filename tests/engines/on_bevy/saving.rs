//! Scenes that are saved in the middle of something.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy::world_serialization::{DynamicWorld, DynamicWorldBuilder};
use bevy_surefoot::prelude::*;
use serde::de::DeserializeSeed;
use surefoot_tests::assert_near;

use super::{character, controls, game, load_from, our_assets, play, wait_for};
use crate::game::floor;
use crate::trials::Jetpack;

fn yard() -> App {
    game(&[floor(default())], |app| load_from(app, &our_assets()))
}

fn from_text(app: &App, text: &str) -> Box<dyn PartialReflect> {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    ReflectDeserializer::new(&registry).deserialize(&mut serde_json::Deserializer::from_str(text)).unwrap()
}

/// The hero in another game, by way of text.
fn reloaded(app: &App, hero: Entity) -> (App, Entity) {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(app.world(), &registry);
    let builder =
        builder.allow_component::<Character>().allow_component::<Controls>().allow_component::<Player>();
    let builder = builder.allow_component::<Transform>().allow_component::<Model>();
    let (mut scene, mut other): (DynamicWorld, _) = (builder.extract_entity(hero).build(), yard());
    for component in &mut scene.entities[0].components {
        *component = from_text(
            &other,
            &serde_json::to_string(&ReflectSerializer::new(&**component, &registry)).unwrap(),
        );
    }
    let mut entities = default();
    scene.write_to_world(other.world_mut(), &mut entities).unwrap();
    (other, entities[&hero])
}

#[test]
fn a_jump_goes_on_from_a_transform_that_was_drawn_between_ticks() {
    let mut app = yard();
    let hero = app.world_mut().spawn((Character::default(), Controls::toward(Vec3::X))).id();
    play(&mut app, 20);
    controls(&mut app, hero).set(Action::Jump, true);
    play(&mut app, 8);
    assert!(super::drawn(&app, hero).distance(character(&app, hero).position()) > 0.05);
    let (mut other, copy) = reloaded(&app, hero);
    for _ in 0..60 {
        app.update();
        other.update();
        assert_eq!(character(&other, copy).position(), character(&app, hero).position());
    }
}

#[test]
fn an_attack_waits_for_its_model_and_goes_on() {
    let mut app = yard();
    let hero = app.world_mut().spawn(Model::new("hero.glb")).id();
    wait_for(&mut app, |world| world.get::<Animator>(hero).is_some());
    app.world_mut().get_mut::<Character>(hero).unwrap().perform("attack_3", None);
    play(&mut app, 8);
    let (mut other, copy) = reloaded(&app, hero);
    wait_for(&mut other, |world| world.get::<Animator>(copy).is_some());
    play(&mut other, 60);
    assert_near!(character(&other, copy).position().z, -1.4, 0.01);
}

#[test]
fn a_players_bindings_are_kept() {
    let (mut app, mut player) = (yard(), Player::default());
    player.keys = vec![(Action::Spare1, KeyCode::KeyF)];
    let hero = app.world_mut().spawn(player).id();
    let (other, copy) = reloaded(&app, hero);
    assert_eq!(other.world().get::<Player>(copy).unwrap().keys, [(Action::Spare1, KeyCode::KeyF)]);
}

#[test]
fn a_character_that_the_first_release_saved_opens() {
    let saved = from_text(&yard(), r#"{"bevy_surefoot::character::Character": {"mass": 60.0, "layers": 3}}"#);
    let opened = Character::from_reflect(&*saved).unwrap();
    assert_eq!((opened.mass, opened.layers), (60.0, 3));
}

#[test]
fn a_games_own_move_goes_on_once_it_is_given_again() {
    let mut app = yard();
    let hero = app
        .world_mut()
        .spawn((Player::default(), Character::default().with_move(Jetpack::default(), 3.0)))
        .id();
    play(&mut app, 2);
    controls(&mut app, hero).set(Action::Spare1, true);
    play(&mut app, 30);
    let (mut other, copy) = reloaded(&app, hero);
    other.add_systems(FixedUpdate, |mut loaded: Query<&mut Character, Added<Character>>| {
        loaded.iter_mut().for_each(|mut character| character.set_move(Jetpack::default(), 3.0));
    });
    play(&mut other, 30);
    assert_near!(character(&other, copy).own_move::<Jetpack>().unwrap().0.seconds, 1.0, 1e-3);
    assert_near!(character(&other, copy).position().y, 3.0, 1e-3);
}

#[test]
fn a_lift_waits_with_its_rider_for_the_level() {
    let lift = || (RigidBody::Kinematic, Collider::cuboid(1.0, 0.2, 1.0), LinearVelocity(Vec3::X));
    let mut app = yard();
    let first_lift = app.world_mut().spawn((lift(), Transform::from_xyz(0.0, 4.9, 0.0))).id();
    let hero = app.world_mut().spawn((Character::default(), Transform::from_xyz(0.0, 5.0, 0.0))).id();
    play(&mut app, 30);
    let place = *app.world().get::<Transform>(first_lift).unwrap();
    let offset = character(&app, hero).position() - place.translation;

    let (mut other, copy) = reloaded(&app, hero);
    let lift = other.world_mut().spawn((lift(), place)).id();
    let level = other.world_mut().spawn(LevelState::Loading).id();
    play(&mut other, 90);
    other.world_mut().entity_mut(level).insert(LevelState::Ready);
    play(&mut other, 60);
    let lift = other.world().get::<Transform>(lift).unwrap().translation;
    assert_near!(lift.x - place.translation.x, 1.0, 0.05);
    assert_near!((character(&other, copy).position() - lift).distance(offset), 0.0, 0.03);

    // One who is frozen is left behind.
    let frozen_at = character(&other, copy).position().x;
    other.world_mut().entity_mut(copy).insert(RigidBodyDisabled);
    play(&mut other, 120);
    other.world_mut().entity_mut(copy).remove::<RigidBodyDisabled>();
    play(&mut other, 1);
    assert_near!(character(&other, copy).position().x, frozen_at, 0.05);
}

#[test]
fn a_camera_keeps_its_heading() {
    let mut app = yard();
    let hero = app.world_mut().spawn(Character::default()).id();
    let camera = app.world_mut().spawn(FollowCamera::new(hero)).id();
    play(&mut app, 2);
    app.world_mut().get_mut::<FollowCamera>(camera).unwrap().look(Vec2::X * std::f32::consts::FRAC_PI_2);
    play(&mut app, 30);
    let text = {
        let registry = app.world().resource::<AppTypeRegistry>().read();
        serde_json::to_string(&ReflectSerializer::new(
            app.world().get::<FollowCamera>(camera).unwrap(),
            &registry,
        ))
    };
    let loaded = FollowCamera::from_reflect(&*from_text(&app, &text.unwrap())).unwrap();
    let copy = app.world_mut().spawn(loaded).id();
    play(&mut app, 2);
    assert_near!(app.world().get::<FollowCamera>(copy).unwrap().heading().distance(Vec3::X), 0.0, 0.01);
}

#[test]
fn replicated_components_arrive_equal_and_play_on_alike() {
    fn sent<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq>(component: &T) -> T {
        let received = bincode::deserialize(&bincode::serialize(component).unwrap()).unwrap();
        assert!(*component == received);
        received
    }
    let mut server = yard();
    let hero = server.world_mut().spawn((Character::default(), Controls::toward(Vec3::X))).id();
    play(&mut server, 20);
    controls(&mut server, hero).set(Action::Jump, true);
    play(&mut server, 8);
    sent(&(Agent::Surround(hero, 2.0), bevy_surefoot::tuning::Tuning::parkour(), SurfaceMaterial::default()));
    let state = sent(&character(&server, hero).clone());
    let mut client = yard();
    let copy = client.world_mut().spawn((state.clone(), sent(&*controls(&mut server, hero)))).id();
    play(&mut server, 20);
    play(&mut client, 20);
    assert!(*character(&server, hero) != state);
    assert!(character(&client, copy).position().distance(character(&server, hero).position()) < 0.1);
}
