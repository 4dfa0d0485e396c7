//! Default bindings.

mod capture;
mod read;
mod saved;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
pub use capture::MouseCapturePlugin;
use saved::Saved;
use surefoot::Button;

use crate::{Character, Controls, SurefootSystems};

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
///
/// With several players, a key or the mouse goes to the first by `number` that binds it, and those with no `gamepad` come
/// first. The gamepads that nobody names are dealt out to those, one each. If there are too few, the first goes without.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default)]
#[require(Character)]
#[component(on_insert = saved::on_insert, on_remove = let_go)]
#[non_exhaustive]
pub struct Player {
    /// Its place among the players, from 0. If it is not given, it becomes the lowest that is free, so a player who is
    /// spawned again gets the same devices.
    #[reflect(default)]
    pub number: Option<u32>,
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
    /// The one gamepad to read, or `None` for any that are free.
    pub gamepad: Option<Entity>,
    /// Radians of look for each count of the mouse, to the right and upward.
    pub mouse_look: Vec2,
    /// Radians of look a second at the stick's full tilt, to the right and upward.
    pub stick_look: Vec2,
    /// The buttons' bindings, in a form that can be reflected.
    #[reflect(default)]
    saved: Option<Saved>,
    /// What that was when it was last compared with them.
    #[reflect(ignore, clone)]
    known: Option<Saved>,
}

impl Default for Player {
    fn default() -> Self {
        use Button::{Attack, Crouch, Dash, Drop, FastFall, HeavyAttack, Jump, Sprint};
        use GamepadButton::{East, LeftThumb, LeftTrigger, North, RightTrigger, South, West};
        use KeyCode::{ControlLeft, KeyA, KeyC, KeyD, KeyE, KeyQ, KeyS, KeyW, ShiftLeft, Space};

        let keys = [Space, ShiftLeft, KeyC, KeyE, KeyQ, KeyQ, ControlLeft];
        let pad = [South, LeftThumb, East, RightTrigger, LeftTrigger, LeftTrigger, West, North];
        Self {
            number: None,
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
            saved: None,
            known: None,
        }
    }
}

/// A character that loses its player must not run on.
fn let_go(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut controls) = world.get_mut::<Controls>(context.entity) {
        controls.movement = Vec3::ZERO;
        controls.aim = Vec3::ZERO;
        controls.facing = None;
        controls.face = None;
        Button::ALL.iter().for_each(|button| controls.set(*button, false));
    }
}

fn number_newcomers(mut players: Query<(&mut Player, &Character)>) {
    if players.iter().all(|(player, _)| player.number.is_some()) {
        return;
    }
    let taken: Vec<_> = players.iter().filter_map(|(player, _)| player.number).collect();
    let mut newcomers: Vec<_> = players.iter_mut().filter(|(player, _)| player.number.is_none()).collect();
    newcomers.sort_by_key(|(_, character)| character.live.arrival);
    for ((player, _), number) in newcomers.iter_mut().zip((0..).filter(|number| !taken.contains(number))) {
        player.number = Some(number);
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<Player>()
        .add_systems(
            RunFixedMainLoop,
            (saved::agree, number_newcomers, read::read).chain().in_set(SurefootSystems::Input),
        )
        .add_systems(Last, saved::agree);
}
