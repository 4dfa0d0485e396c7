//! A queue of presses with their directions.

use glam::Vec3;

use super::buttons::Button;
use super::tick::Tick;
use super::timers::Buffer;
use crate::impl_state;
use crate::math::unit;

/// A press taken from a [`ComboQueue`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Queued {
    /// What was pressed.
    pub button: Button,
    /// The unit direction that was held with it, if any.
    pub direction: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    life: Buffer,
    direction: [i16; 3],
    button: Button,
}

impl_state!(Entry { life, direction, button });

impl Default for Entry {
    fn default() -> Self {
        Self { life: Buffer::default(), direction: [0; 3], button: Button::Attack }
    }
}

/// Keeps a few presses in order, each with its direction and each for its own window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ComboQueue {
    /// The waiting entries come first.
    entries: [Entry; 3],
}

impl_state!(ComboQueue { entries });

impl ComboQueue {
    /// Adds a press that waits for `window` seconds. A full queue keeps the earlier presses, which the
    /// player has already committed to, and returns `false`.
    pub fn push(&mut self, button: Button, direction: Vec3, window: f32) -> bool {
        let Some(free) = self.entries.iter_mut().find(|entry| !entry.life.is_waiting()) else { return false };
        let direction = unit(direction).unwrap_or(Vec3::ZERO).to_array().map(|part| (part * 32_767.0) as i16);
        *free = Entry { life: Buffer::default(), direction, button };
        free.life.update(true, window, Tick::new(0.0));
        true
    }

    /// Lets a tick pass, and forgets presses whose window has closed.
    #[inline]
    pub fn advance(&mut self, tick: Tick) {
        if self.is_empty() {
            return;
        }
        let aged = core::mem::take(&mut self.entries).map(|mut entry| {
            entry.life.update(false, 0.0, tick);
            entry
        });
        for (place, entry) in self.entries.iter_mut().zip(aged.into_iter().filter(|e| e.life.is_waiting())) {
            *place = entry;
        }
    }

    /// Takes the earliest press.
    pub fn pop(&mut self) -> Option<Queued> {
        let first = self.iter().next();
        let [_, second, third] = self.entries;
        self.entries = [second, third, Entry::default()];
        first
    }

    /// The waiting presses, earliest first.
    pub fn iter(&self) -> impl Iterator<Item = Queued> + '_ {
        self.entries.iter().take_while(|entry| entry.life.is_waiting()).map(|entry| Queued {
            button: entry.button,
            direction: unit(Vec3::from_array(entry.direction.map(f32::from))),
        })
    }

    /// Whether nothing is waiting.
    pub const fn is_empty(&self) -> bool {
        !self.entries[0].life.is_waiting()
    }
}
