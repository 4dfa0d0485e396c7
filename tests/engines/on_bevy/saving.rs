//! Scenes that are saved in the middle of something.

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
    let hero = app.world_mut().spawn(Character::default().with_move(Jetpack::default(), 3.0)).id();
    play(&mut app, 2);
    controls(&mut app, hero).set(Action::Spare1, true);
    play(&mut app, 30);
    let (mut other, copy) = reloaded(&app, hero);
    other.world_mut().get_mut::<Character>(copy).unwrap().set_move(Jetpack::default(), 3.0);
    play(&mut other, 30);
    assert_near!(character(&other, copy).own_move::<Jetpack>().unwrap().0.seconds, 1.0, 1e-3);
    assert_near!(character(&other, copy).position().y, 3.0, 1e-3);
}
