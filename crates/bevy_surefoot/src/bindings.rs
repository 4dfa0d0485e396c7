//! Default bindings.

#[cfg(feature = "camera")]
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use surefoot::Button;
use surefoot::input::{View, dead_zone};

use crate::{Character, Controls, convert};

/// Fills a character's [`Controls`] from the keyboard, the mouse and a gamepad, and turns the camera that follows it.
///
/// | Action | Keyboard and mouse | Gamepad |
/// |---|---|---|
/// | Move, look | W A S D, mouse | Left stick, right stick |
/// | Jump | Space | South |
/// | Sprint | Left Shift | Left stick's click |
/// | Crouch, slide, dive | C, left Control | East |
/// | Dash | E | Right shoulder |
/// | Attack, heavy attack | Left button, right button | West, North |
/// | Drop through, fall fast | Q | Left shoulder |
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default)]
#[require(Character)]
#[non_exhaustive]
pub struct Player {
    /// The keys for ahead, left, back and right.
    pub movement: [KeyCode; 4],
    /// The keys for each button.
    #[reflect(ignore, clone)]
    pub keys: Vec<(Button, KeyCode)>,
    /// The mouse's buttons for each button.
    #[reflect(ignore, clone)]
    pub clicks: Vec<(Button, MouseButton)>,
    /// The gamepad's buttons for each button.
    #[reflect(ignore, clone)]
    pub pad: Vec<(Button, GamepadButton)>,
    /// The one gamepad to read, or `None` for all.
    pub gamepad: Option<Entity>,
    /// Radians of look for each count of the mouse, to the right and upward.
    pub mouse_look: Vec2,
    /// Radians of look a second at the stick's full tilt, to the right and upward.
    pub stick_look: Vec2,
}

impl Default for Player {
    fn default() -> Self {
        use Button::{Attack, Crouch, Dash, Drop, FastFall, HeavyAttack, Jump, Sprint};
        use GamepadButton::{East, LeftThumb, LeftTrigger, North, RightTrigger, South, West};
        use KeyCode::{ControlLeft, KeyA, KeyC, KeyD, KeyE, KeyQ, KeyS, KeyW, ShiftLeft, Space};

        let keys = [Space, ShiftLeft, KeyC, KeyE, KeyQ, KeyQ, ControlLeft];
        let pad = [South, LeftThumb, East, RightTrigger, LeftTrigger, LeftTrigger, West, North];
        Self {
            movement: [KeyW, KeyA, KeyS, KeyD],
            keys: [Jump, Sprint, Crouch, Dash, Drop, FastFall, Crouch].into_iter().zip(keys).collect(),
            clicks: vec![(Attack, MouseButton::Left), (HeavyAttack, MouseButton::Right)],
            pad: [Jump, Sprint, Crouch, Dash, Drop, FastFall, Attack, HeavyAttack]
                .into_iter()
                .zip(pad)
                .collect(),
            gamepad: None,
            mouse_look: Vec2::new(0.003, -0.003),
            stick_look: Vec2::new(3.0, 2.0),
        }
    }
}

/// Whether any of a button's bindings is down, and whether any went down in this frame.
fn state<T>(bindings: &[(Button, T)], button: Button, input: &ButtonInput<T>) -> [bool; 2]
where
    T: Copy + Eq + std::hash::Hash + Send + Sync,
{
    let bound = || bindings.iter().filter(|binding| binding.0 == button).map(|binding| binding.1);
    [input.any_pressed(bound()), input.any_just_pressed(bound())]
}

pub(crate) fn read(
    mut players: Query<(Entity, &Player, &Character, &mut Controls)>,
    keys: Option<Res<ButtonInput<KeyCode>>>,
    clicks: Option<Res<ButtonInput<MouseButton>>>,
    gamepads: Query<(Entity, &Gamepad)>,
    #[cfg(feature = "camera")] mut cameras: Query<&mut crate::FollowCamera>,
    #[cfg(feature = "camera")] (motion, time): (Option<Res<AccumulatedMouseMotion>>, Res<Time<Real>>),
) {
    let (Some(keys), Some(clicks)) = (keys, clicks) else { return };
    for (_entity, player, character, mut controls) in &mut players {
        let pads =
            || gamepads.iter().filter(|pad| player.gamepad.is_none_or(|own| own == pad.0)).map(|pad| pad.1);
        let tilt = |stick: fn(&Gamepad) -> Vec2| -> Vec2 {
            pads().map(|pad| Vec2::from(dead_zone(stick(pad), 0.15, 0.95).to_array())).sum()
        };
        for &button in Button::ALL {
            let mut states = vec![state(&player.keys, button, &keys), state(&player.clicks, button, &clicks)];
            states.extend(pads().map(|pad| state(&player.pad, button, pad.digital())));
            if states.iter().any(|[_, pressed]| *pressed) {
                controls.set(button, false);
                controls.set(button, true);
            }
            controls.set(button, states.iter().any(|[down, _]| *down));
        }
        let [ahead, left, back, right] = player.movement.map(|key| f32::from(keys.pressed(key)));
        let stick = Vec2::new(right - left, ahead - back) + tilt(Gamepad::left_stick);
        let up = character.state().body().up();
        controls.movement = convert(View::new(Vec3::NEG_Z, Vec3::Y, up).direction(stick));

        #[cfg(feature = "camera")]
        if let Some(mut camera) = cameras.iter_mut().find(|camera| camera.target == _entity) {
            let mouse = motion.as_ref().map_or(Vec2::ZERO, |motion| motion.delta) * player.mouse_look;
            camera.look(mouse + tilt(Gamepad::right_stick) * player.stick_look * time.delta_secs());
            camera.steer(stick, &mut controls);
        }
    }
}
