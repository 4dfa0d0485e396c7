//! The time that characters live by.

use avian3d::prelude::{Physics, PhysicsTime};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use surefoot::Tick;

/// Characters pause and slow down with Bevy's virtual time, and with Avian's.
#[derive(SystemParam)]
pub(crate) struct Clock<'w> {
    time: Res<'w, Time>,
    frames: Res<'w, Time<Virtual>>,
    physics: Res<'w, Time<Physics>>,
}

impl Clock<'_> {
    pub(crate) fn is_paused(&self) -> bool {
        self.frames.is_paused() || self.physics_speed() == 0.0
    }

    pub(crate) fn physics_speed(&self) -> f32 {
        if self.physics.is_paused() { 0.0 } else { self.physics.relative_speed() }
    }

    /// The tick or the frame that is running.
    pub(crate) fn tick(&self) -> Tick {
        let seconds = self.time.delta_secs();
        Tick::split(seconds * self.physics_speed(), (seconds / self.frames.relative_speed()).min(1.0))
    }
}
