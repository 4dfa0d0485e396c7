//! Default bindings. They read the window's events, since Fyrox's own record of the mouse never forgets a click.

use fyrox::core::algebra::Vector2;
use fyrox::event::{DeviceEvent, Event, MouseButton, WindowEvent};
use fyrox::graph::SceneGraph;
use fyrox::keyboard::{KeyCode, PhysicalKey};
use fyrox::scene::graph::Graph;
use surefoot::Button;

use crate::{CameraScript, CharacterScript, Controls};

/// Radians of look for each count of the mouse.
const SENSITIVITY: f32 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Input {
    Key(KeyCode),
    Click(MouseButton),
}

const BUTTONS: [(Button, Input); 8] = [
    (Button::Jump, Input::Key(KeyCode::Space)),
    (Button::Sprint, Input::Key(KeyCode::ShiftLeft)),
    (Button::Crouch, Input::Key(KeyCode::KeyC)),
    (Button::Dash, Input::Key(KeyCode::KeyE)),
    (Button::Drop, Input::Key(KeyCode::KeyQ)),
    (Button::FastFall, Input::Key(KeyCode::KeyQ)),
    (Button::Attack, Input::Click(MouseButton::Left)),
    (Button::HeavyAttack, Input::Click(MouseButton::Right)),
];

/// The keyboard and the mouse.
#[derive(Clone, Debug, Default)]
pub(crate) struct Desk {
    held: Vec<Input>,
    /// Since the last update.
    pressed: Vec<Input>,
    motion: Vector2<f32>,
}

impl Desk {
    pub(crate) fn hear(&mut self, event: &Event<()>) {
        match event {
            Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.set(Input::Key(key), event.state.is_pressed());
                }
            }
            Event::WindowEvent { event: WindowEvent::MouseInput { button, state, .. }, .. } => {
                self.set(Input::Click(*button), state.is_pressed());
            }
            Event::WindowEvent { event: WindowEvent::Focused(false), .. } => self.held.clear(),
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta: (right, down) }, .. } => {
                self.motion += Vector2::new(*right as f32, -*down as f32);
            }
            _ => {}
        }
    }

    fn set(&mut self, input: Input, is_down: bool) {
        if !is_down {
            self.held.retain(|held| *held != input);
        } else if !self.held.contains(&input) {
            // A key that repeats is pressed only once.
            self.held.push(input);
            self.pressed.push(input);
        }
    }

    pub(crate) fn end_update(&mut self) {
        self.pressed.clear();
        self.motion = Vector2::zeros();
    }

    fn press(&self, controls: &mut Controls) {
        for (button, input) in BUTTONS {
            if self.pressed.contains(&input) {
                controls.set(button, false);
                controls.set(button, true);
            }
            controls.set(button, self.held.contains(&input));
        }
    }

    /// Fills the controls of the first player, and turns the camera that follows it.
    pub(crate) fn play(&self, graph: &mut Graph) -> Option<()> {
        let (player, mut controls) = graph.pair_iter().find_map(|(handle, node)| {
            let script = node.try_get_script::<CharacterScript>();
            Some((handle, script.filter(|script| *script.player && node.is_globally_enabled())?.controls))
        })?;
        self.press(&mut controls);
        let [ahead, left, back, right] = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD]
            .map(|key| f32::from(self.held.contains(&Input::Key(key))));
        let stick = Vector2::new(right - left, ahead - back);
        let turn = if *graph.physics.enabled { self.motion * SENSITIVITY } else { Vector2::zeros() };
        let mut cameras =
            graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<CameraScript>());
        match cameras.find(|camera| *camera.target == player) {
            Some(camera) => {
                camera.look(turn);
                camera.steer(stick, &mut controls);
            }
            None => CameraScript::default().steer(stick, &mut controls),
        }
        drop(cameras);
        graph[player].try_get_script_mut::<CharacterScript>().map(|script| script.controls = controls)
    }
}
