//! A player's bindings in a saved scene. The core's `Button` cannot be reflected, so they are kept by name as well.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot::Button;

use super::Player;

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(super) struct Saved {
    keys: Vec<(String, KeyCode)>,
    clicks: Vec<(String, MouseButton)>,
    pad: Vec<(String, GamepadButton)>,
}

fn named<T: Copy>(bindings: &[(Button, T)]) -> Vec<(String, T)> {
    bindings.iter().map(|(button, input)| (button.name().to_owned(), *input)).collect()
}

fn unnamed<T: Copy>(bindings: &[(String, T)]) -> Vec<(Button, T)> {
    let button = |name: &str| Button::ALL.iter().copied().find(|button| button.name() == name);
    bindings.iter().filter_map(|(name, input)| Some((button(name)?, *input))).collect()
}

impl Player {
    /// Takes the bindings from the reflected form if that has been loaded or edited, and otherwise brings it up to date.
    fn agree(&mut self) {
        if let Some(saved) = self.saved.as_ref().filter(|_| self.saved != self.known) {
            self.keys = unnamed(&saved.keys);
            self.clicks = unnamed(&saved.clicks);
            self.pad = unnamed(&saved.pad);
        }
        self.saved =
            Some(Saved { keys: named(&self.keys), clicks: named(&self.clicks), pad: named(&self.pad) });
        self.known = self.saved.clone();
    }
}

pub(super) fn on_insert(mut world: DeferredWorld, context: HookContext) {
    world.get_mut::<Player>(context.entity).into_iter().for_each(|mut player| player.agree());
}

pub(super) fn agree(mut players: Query<&mut Player, Changed<Player>>) {
    players.iter_mut().for_each(|mut player| player.bypass_change_detection().agree());
}
