use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;

use super::{character, controls, game, heard, listened, play};
use crate::trials::{Jetpack, yard};

fn flying(app: &mut App) -> Entity {
    let hero = listened(app, Character::default().with_move(Jetpack::default(), 3.0));
    play(app, 2);
    controls(app, hero).set(Action::Spare1, true);
    play(app, 60);
    hero
}

fn edit(app: &mut App, hero: Entity) -> Mut<'_, Character> {
    app.world_mut().get_mut(hero).unwrap()
}

fn jetpack(app: &App, hero: Entity) -> Jetpack {
    *character(app, hero).own_move().unwrap().0
}

#[test]
fn a_games_own_move_flies_is_named_is_heard_and_is_filmed() {
    let mut app = game(&yard(), |_| {});
    let hero = flying(&mut app);
    assert_near!(character(&app, hero).position().y, 3.0, 1e-3);
    assert_eq!((character(&app, hero).mode(), character(&app, hero).mode_name()), (Mode::Custom, "jetpack"));
    assert_eq!(
        heard(&app, hero, |it| matches!(it, Happening::Custom { name: "ignited", value: 3.0, .. })),
        1
    );
    assert_eq!(
        heard(&app, hero, |it| matches!(it, Happening::ModeChanged { to_move: Some("jetpack"), .. })),
        1
    );

    let camera = app.world_mut().spawn(FollowCamera::new(hero)).id();
    play(&mut app, 120);
    assert_near!(app.world().get::<Transform>(camera).unwrap().translation.y, 9.0 + 2.0, 2.0);
}

#[test]
fn a_clone_of_the_character_rolls_its_move_back_and_a_teleport_ends_it_once() {
    let mut app = game(&yard(), |_| {});
    let hero = flying(&mut app);
    let saved = character(&app, hero).clone();
    play(&mut app, 30);
    *edit(&mut app, hero) = saved;
    play(&mut app, 6);
    assert_near!(jetpack(&app, hero).seconds, 1.1, 1e-3);
    assert_near!(character(&app, hero).position().y, 3.3, 1e-3);

    edit(&mut app, hero).teleport(Vec3::ZERO);
    play(&mut app, 6);
    assert_eq!((jetpack(&app, hero).endings, character(&app, hero).mode_name()), (1, "idle"));
}

#[test]
fn a_nudge_keeps_the_move_and_a_new_move_does_not_inherit_the_old_ones_place() {
    let mut app = game(&yard(), |_| {});
    let hero = flying(&mut app);
    edit(&mut app, hero).nudge(Vec3::NEG_X);
    play(&mut app, 1);
    assert_near!(character(&app, hero).position().distance(Vec3::new(-1.0, 3.05, 0.0)), 0.0, 1e-3);

    edit(&mut app, hero).set_move(Jetpack::default(), 9.0);
    play(&mut app, 6);
    assert_eq!((jetpack(&app, hero).seconds, character(&app, hero).mode_name()), (0.0, "fall"));
}

#[test]
fn characters_on_a_ceiling_are_solid_though_the_first_stands_on_the_floor() {
    let mut app = game(&yard(), |_| {});
    let slab = (avian3d::prelude::RigidBody::Static, avian3d::prelude::Collider::cuboid(30.0, 1.0, 30.0));
    app.world_mut().spawn((slab, Transform::from_xyz(0.0, 20.5, 0.0)));
    app.world_mut().spawn(Character::default());
    play(&mut app, 2);
    let pair = [(-2.0, 1.0, 1.0), (2.0, -1.0, 1.8)].map(|(x, way, height)| {
        let (mut body, mut tuning) = (Character::default(), Tuning::adventure());
        body.state_mut().set_up(Vec3::NEG_Y);
        tuning.body.height = height;
        app.world_mut()
            .spawn((body, tuning, Controls::toward(Vec3::X * way), Transform::from_xyz(x, 20.0, 0.0)))
            .id()
    });
    play(&mut app, 120);
    let [left, right] = pair.map(|body| character(&app, body).position());
    assert_near!(right.x - left.x, 0.8, 0.01);
}
