//! What a game asks of a character.

use bevy::prelude::*;
use surefoot::intent::Blow;
use surefoot::{Button, Buttons, Intent};

/// A character's input. Set it on any frame, from any input crate: a tap between two ticks is kept.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Controls {
    /// The stick, as a world direction whose length, up to 1, is its tilt.
    pub movement: Vec3,
    /// The direction to face, or `None` to follow the motion.
    pub facing: Option<Vec3>,
    /// A point to turn to and keep facing, such as an enemy. The character then strafes, and its attacks go for that.
    pub face: Option<Vec3>,
    /// Where the player looks, or zero. It steers a wall run up and down.
    pub aim: Vec3,
    /// The buttons.
    #[reflect(ignore, clone)]
    pub buttons: Buttons,
    #[reflect(ignore, clone)]
    blow: Option<Blow>,
}

impl Controls {
    /// A stick held in a world direction.
    pub fn toward(movement: Vec3) -> Self {
        Self { movement, ..default() }
    }

    /// Records whether `button` is down now.
    pub fn set(&mut self, button: Button, down: bool) {
        self.buttons.set(button, down);
    }

    /// Lands a blow in the next tick. It gives `velocity` in m/s, and takes control away for `stun` seconds or
    /// else for the tuned time.
    pub fn strike(&mut self, velocity: Vec3, stun: Option<f32>) {
        self.blow = Some(stun.into_iter().fold(Blow::new(velocity), Blow::stunning));
    }

    pub(crate) fn take_intent(&mut self) -> Intent {
        let mut intent = Intent::toward(self.movement).aiming(self.aim).with_buttons(self.buttons);
        intent.blow = self.blow.take();
        self.facing.map_or(intent, |facing| intent.facing(facing))
    }
}
