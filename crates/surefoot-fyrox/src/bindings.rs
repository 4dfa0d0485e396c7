//! Default bindings.

use fyrox::core::algebra::Vector2;
use fyrox::engine::input::InputState;
use fyrox::graph::SceneGraph;
use fyrox::keyboard::KeyCode;
use fyrox::scene::graph::Graph;
use surefoot::Button;

use crate::{CameraScript, CharacterScript};

/// Radians of look for each count of the mouse.
const SENSITIVITY: f32 = 0.003;

const KEYS: [(Button, KeyCode); 6] = [
    (Button::Jump, KeyCode::Space),
    (Button::Sprint, KeyCode::ShiftLeft),
    (Button::Crouch, KeyCode::KeyC),
    (Button::Dash, KeyCode::KeyE),
    (Button::Drop, KeyCode::KeyQ),
    (Button::FastFall, KeyCode::KeyQ),
];

/// Fills the controls of each player, and turns the camera that follows it.
pub(crate) fn read(graph: &mut Graph, input: &InputState) {
    let players = graph.pair_iter().filter_map(|(handle, node)| {
        node.try_get_script::<CharacterScript>()
            .filter(|script| *script.player)
            .map(|script| (handle, script.controls))
    });
    for (player, mut controls) in players.collect::<Vec<_>>() {
        let keys = KEYS.map(|(button, key)| (button, input.is_key_pressed(key), input.is_key_down(key)));
        let clicks = [
            (Button::Attack, input.is_left_mouse_button_pressed(), input.is_left_mouse_button_down()),
            (Button::HeavyAttack, input.is_right_mouse_button_pressed(), input.is_right_mouse_button_down()),
        ];
        for (button, pressed, down) in keys.into_iter().chain(clicks) {
            // A key that repeats is pressed again while it is down.
            controls.buttons.set(button, pressed || down);
            controls.buttons.set(button, down);
        }
        let axis = |plus, minus| f32::from(input.is_key_down(plus)) - f32::from(input.is_key_down(minus));
        let stick = Vector2::new(axis(KeyCode::KeyD, KeyCode::KeyA), axis(KeyCode::KeyW, KeyCode::KeyS));
        let mut cameras =
            graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<CameraScript>());
        match cameras.find(|camera| *camera.target == player) {
            Some(camera) => {
                camera.look(Vector2::new(input.mouse_speed().x, -input.mouse_speed().y) * SENSITIVITY);
                camera.steer(stick, &mut controls);
            }
            None => CameraScript::default().steer(stick, &mut controls),
        }
        drop(cameras);
        graph[player].try_get_scripts_mut::<CharacterScript>().for_each(|script| script.controls = controls);
    }
}
