use std::time::Duration;

use avian3d::prelude::*;
use bevy::asset::LoadState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;

use super::{character, controls, drawn, game, heard, listened, play};
use crate::trials::yard;

fn at_frame_rate(rate: f64) -> TimeUpdateStrategy {
    TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / rate))
}

pub fn key(app: &mut App, key_code: KeyCode, state: ButtonState) {
    let (logical_key, window) = (Key::Space, Entity::PLACEHOLDER);
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
}

#[test]
fn a_tap_within_a_frame_that_has_no_tick_jumps_once() {
    let mut app = game(&yard(), |app| _ = app.add_plugins(InputPlugin).insert_resource(at_frame_rate(600.0)));
    let hero = listened(&mut app, Player::default());
    play(&mut app, 33);
    key(&mut app, KeyCode::Space, ButtonState::Pressed);
    key(&mut app, KeyCode::Space, ButtonState::Released);
    play(&mut app, 600);
    assert_eq!(heard(&app, hero, |it| matches!(it, Happening::Jumped { .. })), 1);
    assert_eq!(heard(&app, hero, |it| matches!(it, Happening::Landed { .. })), 1);
}

#[test]
fn a_gamepad_runs_and_jumps_for_the_player_that_has_it() {
    let mut app = game(&yard(), |app| _ = app.add_plugins(InputPlugin));
    let mut pad = Gamepad::default();
    pad.analog_mut().set(GamepadAxis::LeftStickY, 1.0);
    let pads = [pad, Gamepad::default()].map(|pad| app.world_mut().spawn(pad).id());
    let [hero, other] = [0, 1].map(|index| {
        let mut player = Player::default();
        player.gamepad = Some(pads[index]);
        listened(&mut app, (player, Transform::from_xyz(-2.0 * index as f32, 0.0, 0.0)))
    });
    play(&mut app, 20);
    assert_near!(character(&app, hero).velocity().z, -5.0, 1e-3);
    app.world_mut().get_mut::<Gamepad>(pads[0]).unwrap().digital_mut().press(GamepadButton::South);
    play(&mut app, 5);
    assert_eq!(heard(&app, hero, |it| matches!(it, Happening::Jumped { .. })), 1);
    assert_eq!(character(&app, other).velocity(), Vec3::ZERO);
}

#[test]
fn frames_between_ticks_move_evenly() {
    let mut app = game(&yard(), |app| _ = app.insert_resource(at_frame_rate(144.0)));
    let hero = app.world_mut().spawn((Character::default(), Controls::toward(Vec3::Z))).id();
    play(&mut app, 100);
    for _ in 0..50 {
        let before = drawn(&app, hero);
        app.update();
        assert_near!(drawn(&app, hero).z - before.z, 5.0 / 144.0, 1e-4);
    }
}

#[test]
fn setting_the_transform_teleports() {
    let mut app = game(&yard(), |app| _ = app.insert_resource(at_frame_rate(144.0)));
    let hero = app.world_mut().spawn((Character::default(), Controls::toward(Vec3::Z))).id();
    for (frames, place) in [(30, Vec3::new(12.0, 0.0, -3.0)), (31, Vec3::new(-5.0, 0.0, 2.0))] {
        play(&mut app, frames);
        controls(&mut app, hero).movement = Vec3::ZERO;
        app.world_mut().get_mut::<Transform>(hero).unwrap().translation = place;
        play(&mut app, 20);
        assert_near!(drawn(&app, hero).distance(place), 0.0, 1e-3);
    }
}

#[test]
fn a_crate_is_pushed_and_another_character_is_solid() {
    let mut app = game(&yard(), |_| {});
    let load = (RigidBody::Dynamic, Collider::cuboid(1.0, 1.0, 1.0), ColliderDensity(10.0));
    let load = app.world_mut().spawn((load, Transform::from_xyz(0.0, 0.5, 2.0))).id();
    let pusher = listened(&mut app, (Character::default(), Controls::toward(Vec3::Z)));
    let [left, right] = [-1.0, 1.0].map(|side| {
        let start = Transform::from_xyz(-5.0 + 2.0 * side, 0.0, -5.0);
        app.world_mut().spawn((Character::default(), Controls::toward(Vec3::X * -side), start)).id()
    });
    play(&mut app, 90);
    assert!(drawn(&app, load).z > 3.0);
    assert!(
        heard(&app, pusher, |it| matches!(it, Happening::Touched { collider, .. } if *collider == load)) > 0
    );
    assert_near!(character(&app, right).position().x - character(&app, left).position().x, 0.8, 0.01);
}

#[test]
fn the_camera_rests_behind_and_comes_in_at_a_wall() {
    let mut app = game(&yard(), |_| {});
    for (x, behind) in [(-5.0, 3.0), (3.0, 1.0 - 0.2)] {
        let start = Transform::from_xyz(x, 0.0, 0.0).looking_to(Vec3::NEG_X, Vec3::Y);
        let hero = app.world_mut().spawn((Character::default(), start)).id();
        let camera = app.world_mut().spawn(FollowCamera::new(hero)).id();
        play(&mut app, 10);
        assert_near!(drawn(&app, camera).x - x, behind, 0.02);
    }
}

#[test]
fn a_bad_edit_of_a_tuning_keeps_the_last_good_values() {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| std::fs::write(folder.path().join("hero.toml"), text).unwrap();
    let assets = AssetPlugin { file_path: folder.path().to_str().unwrap().into(), ..default() };
    let mut app = game(&yard(), |app| {
        _ = app.add_plugins(AssetPlugin { watch_for_changes_override: Some(true), ..assets })
    });
    let server = app.world().resource::<AssetServer>().clone();
    save("\u{feff}format = 1\r\n[ground]\r\nspeed = 2\r\n");
    let file = server.load::<Tuning>("hero.toml");
    let hero = app.world_mut().spawn((Character::default(), TuningFile(file.clone()))).id();
    let speed_once = |app: &mut App, done: &dyn Fn(&App) -> bool| {
        let mut wait = (0..3000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(wait.any(|_| (app.update(), done(app)).1));
        app.world_mut().get_mut::<Character>(hero).unwrap().teleport(Vec3::ZERO);
        controls(app, hero).movement = Vec3::Z;
        play(app, 30);
        controls(app, hero).movement = Vec3::ZERO;
        character(app, hero).velocity().length()
    };
    let tuned = |speed: f32| move |app: &App| app.world().get::<Tuning>(hero).unwrap().ground.speed == speed;
    assert_near!(speed_once(&mut app, &tuned(2.0)), 2.0, 1e-3);
    save("format = 1\n[ground]\nspeed = 3\n");
    assert_near!(speed_once(&mut app, &tuned(3.0)), 3.0, 1e-3);
    save("format = 1\n[ground]\nsped = 4\n");
    let says_why = |_: &App| matches!(server.load_state(&file), LoadState::Failed(why) if why.to_string().contains("did you mean `speed`"));
    assert_near!(speed_once(&mut app, &says_why), 3.0, 1e-3);

    for (edit, speed) in [(-1.0, 3.0), (4.0, 4.0)] {
        *app.world_mut().get_mut::<Tuning>(hero).unwrap().path_mut::<f32>("ground.speed").unwrap() = edit;
        assert_near!(speed_once(&mut app, &|_| true), speed, 1e-3);
    }
}

#[test]
fn a_tuning_can_be_loaded_while_the_app_is_being_built() {
    let mut app = App::new();
    let assets = AssetPlugin { file_path: super::our_assets().to_str().unwrap().into(), ..default() };
    app.add_plugins((
        MinimalPlugins,
        assets,
        TransformPlugin,
        PhysicsPlugins::default(),
        SurefootPlugin::default(),
    ));
    let file = app.world().resource::<AssetServer>().load::<Tuning>("hero.toml");
    app.finish();
    super::wait_for(&mut app, |world| world.resource::<Assets<Tuning>>().contains(&file));
    assert_eq!(app.world().resource::<Assets<Tuning>>().get(&file).unwrap().ground.speed, 6.0);
}

#[test]
fn a_camera_takes_a_heading_at_once_and_follows_what_is_no_character() {
    let mut app = game(&yard(), |_| {});
    let statue = app.world_mut().spawn(Transform::from_xyz(-8.0, 0.0, 0.0)).id();
    let camera = app.world_mut().spawn(FollowCamera::new(statue)).id();
    play(&mut app, 5);
    assert_near!(drawn(&app, camera).xz().distance(Vec2::new(-8.0, 3.0)), 0.0, 0.02);
    app.world_mut().get_mut::<FollowCamera>(camera).unwrap().set_heading(Vec3::NEG_X);
    app.update();
    assert_near!(drawn(&app, camera).xz().distance(Vec2::new(-5.0, 0.0)), 0.0, 0.02);
}

/// As it could at the first release. The test is that this compiles.
#[test]
fn a_character_can_be_used_inside_catch_unwind() {
    let (lent, given) = (Character::default(), Character::default());
    let lent = &lent;
    assert_eq!(std::panic::catch_unwind(move || *lent == given).ok(), Some(true));
}
