//! Sharing the devices among the players, and reading them.

use std::hash::Hash;

use bevy::ecs::system::SystemParam;
#[cfg(feature = "camera")]
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use surefoot::Button;
use surefoot::input::{View, dead_zone};

use super::Player;
use crate::{Character, Controls, convert};

#[derive(SystemParam)]
pub(super) struct Devices<'w, 's> {
    keys: Option<Res<'w, ButtonInput<KeyCode>>>,
    clicks: Option<Res<'w, ButtonInput<MouseButton>>>,
    gamepads: Query<'w, 's, (Entity, &'static Gamepad)>,
}

/// Whether any of a button's bindings is down, and whether any went down in this frame.
fn state<T>(
    bindings: &[(Button, T)],
    button: Button,
    input: &ButtonInput<T>,
    is_free: impl Fn(&T) -> bool,
) -> [bool; 2]
where
    T: Copy + Eq + Hash + Send + Sync,
{
    let bound =
        || bindings.iter().filter(|binding| binding.0 == button).map(|binding| binding.1).filter(&is_free);
    [input.any_pressed(bound()), input.any_just_pressed(bound())]
}

impl Devices<'_, '_> {
    /// The gamepads of the player at `rank` among `players`, of whom those that name none come first.
    fn pads_of(&self, rank: usize, players: &[&Player]) -> Vec<&Gamepad> {
        if let Some(own) = players[rank].gamepad {
            return self.gamepads.get(own).map(|pad| pad.1).into_iter().collect();
        }
        let is_free = |pad: Entity| players.iter().all(|player| player.gamepad != Some(pad));
        let mut free: Vec<_> = self.gamepads.iter().filter(|pad| is_free(pad.0)).collect();
        free.sort_by_key(|pad| pad.0.index_u32());
        let sharing = players.iter().filter(|player| player.gamepad.is_none()).count();
        let own = rank.checked_sub(sharing.saturating_sub(free.len()));
        let is_own = |index: usize| sharing == 1 || own == Some(index);
        free.into_iter().enumerate().filter(|(index, _)| is_own(*index)).map(|(_, pad)| pad.1).collect()
    }
}

pub(super) fn read(
    players: Query<(Entity, &Player, &Character)>,
    mut controls: Query<&mut Controls>,
    devices: Devices,
    #[cfg(feature = "camera")] mut cameras: Query<&mut crate::FollowCamera>,
    #[cfg(feature = "camera")] (motion, time): (Option<Res<AccumulatedMouseMotion>>, Res<Time<Real>>),
    #[cfg(feature = "camera")] clock: crate::clock::Clock,
) {
    let (Some(keys), Some(clicks)) = (&devices.keys, &devices.clicks) else { return };
    let mut all: Vec<_> = players.iter().collect();
    all.sort_by_key(|(_, player, character)| {
        (player.gamepad.is_some(), player.number, character.live.arrival)
    });
    let players: Vec<_> = all.iter().map(|it| it.1).collect();
    for (rank, &(entity, player, character)) in all.iter().enumerate() {
        let Ok(mut controls) = controls.get_mut(entity) else { continue };
        let (earlier, pads) = (&players[..rank], devices.pads_of(rank, &players));
        let is_free_key = |key: &KeyCode| {
            earlier.iter().all(|it| !it.movement.contains(key) && it.keys.iter().all(|bound| bound.1 != *key))
        };
        let is_free_click =
            |click: &MouseButton| earlier.iter().flat_map(|it| &it.clicks).all(|bound| bound.1 != *click);
        let tilt = |stick: fn(&Gamepad) -> Vec2| -> Vec2 {
            pads.iter().map(|pad| Vec2::from(dead_zone(stick(pad), 0.15, 0.95).to_array())).sum()
        };
        for &button in Button::ALL {
            let of_desk = [
                state(&player.keys, button, keys, is_free_key),
                state(&player.clicks, button, clicks, is_free_click),
            ];
            let of_pads = pads.iter().map(|pad| state(&player.pad, button, pad.digital(), |_| true));
            let [is_down, is_pressed] =
                of_pads.chain(of_desk).fold([false; 2], |a, b| [a[0] | b[0], a[1] | b[1]]);
            if is_pressed {
                controls.set(button, false);
                controls.set(button, true);
            }
            controls.set(button, is_down);
        }
        let [ahead, left, back, right] =
            player.movement.map(|key| f32::from(keys.pressed(key) && is_free_key(&key)));
        let stick = Vec2::new(right - left, ahead - back) + tilt(Gamepad::left_stick);
        let up = character.state().body().up();
        controls.movement = convert(View::new(Vec3::NEG_Z, Vec3::Y, up).direction(stick));

        #[cfg(feature = "camera")]
        if let Some(mut camera) = cameras.iter_mut().find(|camera| camera.target == entity) {
            let has_mouse = earlier.iter().all(|it| it.mouse_look == Vec2::ZERO);
            let mouse = motion.as_ref().filter(|_| has_mouse).map_or(Vec2::ZERO, |motion| motion.delta);
            if !clock.is_paused() {
                let of_stick = tilt(Gamepad::right_stick) * player.stick_look * time.delta_secs();
                camera.look(mouse * player.mouse_look + of_stick);
            }
            camera.steer(stick, &mut controls);
        }
    }
}
