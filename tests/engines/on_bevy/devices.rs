//! Who gets which device, and what a pause does to them.

use avian3d::prelude::*;
use bevy::input::mouse::MouseMotion;
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use surefoot_tests::assert_near;

use super::plugin::key;
use super::{character, game, heard, listened, play};
use crate::trials::yard;

fn with_devices() -> App {
    game(&yard(), |app| _ = app.add_plugins(InputPlugin))
}

#[test]
fn of_two_players_the_first_has_the_keyboard_and_the_second_the_one_gamepad() {
    let mut app = with_devices();
    let mut pad = Gamepad::default();
    pad.analog_mut().set(GamepadAxis::LeftStickX, -1.0);
    app.world_mut().spawn(pad);
    let [first, second] =
        [0.0, -3.0].map(|x| listened(&mut app, (Player::default(), Transform::from_xyz(x, 0.0, 0.0))));
    key(&mut app, KeyCode::KeyW, ButtonState::Pressed);
    play(&mut app, 30);
    assert_near!(character(&app, first).velocity().distance(Vec3::Z * -5.0), 0.0, 1e-3);
    assert_near!(character(&app, second).velocity().distance(Vec3::X * -5.0), 0.0, 1e-3);

    app.world_mut().despawn(first);
    let first = listened(&mut app, (Player::default(), Transform::from_xyz(2.0, 0.0, 5.0)));
    play(&mut app, 30);
    assert_near!(character(&app, first).velocity().distance(Vec3::Z * -5.0), 0.0, 1e-3);

    app.world_mut().entity_mut(first).remove::<Player>();
    play(&mut app, 30);
    assert_eq!(character(&app, first).velocity(), Vec3::ZERO);
}

#[test]
fn what_is_done_in_a_pause_does_nothing_then_or_later() {
    let pauses: [fn(&mut World, bool); 2] = [
        |world, on| {
            if on {
                world.resource_mut::<Time<Virtual>>().pause()
            } else {
                world.resource_mut::<Time<Virtual>>().unpause()
            }
        },
        |world, on| {
            if on {
                world.resource_mut::<Time<Physics>>().pause()
            } else {
                world.resource_mut::<Time<Physics>>().unpause()
            }
        },
    ];
    for pause in pauses {
        let mut app = with_devices();
        let hero = listened(&mut app, Player::default());
        let camera = app.world_mut().spawn(FollowCamera::new(hero)).id();
        play(&mut app, 10);
        pause(app.world_mut(), true);
        play(&mut app, 2);
        key(&mut app, KeyCode::Space, ButtonState::Pressed);
        key(&mut app, KeyCode::Space, ButtonState::Released);
        app.world_mut().write_message(MouseMotion { delta: Vec2::X * 300.0 });
        play(&mut app, 5);
        pause(app.world_mut(), false);
        play(&mut app, 20);
        assert_eq!(heard(&app, hero, |it| matches!(it, Happening::Jumped { .. })), 0);
        assert_near!(app.world().get::<FollowCamera>(camera).unwrap().heading().z, -1.0, 1e-4);
        key(&mut app, KeyCode::Space, ButtonState::Pressed);
        play(&mut app, 3);
        assert_eq!(heard(&app, hero, |it| matches!(it, Happening::Jumped { .. })), 1);
    }
}
