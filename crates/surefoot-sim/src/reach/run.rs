//! A body together with all the input that brought it there. A clone is a fork.

use std::sync::Arc;

use glam::Vec3;
use surefoot::world::World;
use surefoot::{Button, Buttons, Character, Intent, Mode, Profile, Tick};

use crate::episode::{Episode, Press, RATE};

/// A list that forks share.
struct History {
    press: Press,
    before: Option<Arc<History>>,
}

// Dropping a long list by recursion would overflow the stack.
impl Drop for History {
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut last) = before.and_then(Arc::into_inner) {
            before = last.before.take();
        }
    }
}

#[derive(Clone)]
pub(super) struct Run {
    pub(super) body: Character,
    pub(super) ticks: u32,
    buttons: Buttons,
    history: Option<Arc<History>>,
}

impl Run {
    /// As a scenario's character begins.
    pub(super) fn new(start: Vec3, profile: &Profile, world: &dyn World) -> Self {
        let mut body = Character::at(start);
        body.settle(profile, world);
        Self { body, ticks: 0, buttons: Buttons::NONE, history: None }
    }

    pub(super) const fn feet(&self) -> Vec3 {
        self.body.position()
    }

    pub(super) const fn holds(&self, button: Button) -> bool {
        self.buttons.is_held(button)
    }

    /// Whether it stands, swims or holds on, and so can choose what to do next.
    pub(super) const fn is_supported(&self) -> bool {
        match self.body.mode() {
            Mode::Swim | Mode::Climb | Mode::Hang => true,
            Mode::Idle | Mode::Run | Mode::Sprint | Mode::Crouch | Mode::Slide => self.body.is_grounded(),
            _ => false,
        }
    }

    pub(super) fn step(&mut self, stick: Vec3, held: &[Button], profile: &Profile, world: &dyn World) {
        if !self.history.as_ref().is_some_and(|last| last.press.stick == stick && last.press.held == held) {
            Button::ALL.iter().for_each(|button| self.buttons.set(*button, held.contains(button)));
            let press = Press { tick: self.ticks, stick, held: held.to_vec() };
            self.history = Some(Arc::new(History { press, before: self.history.take() }));
        }
        self.body.step(profile, &Intent::toward(stick).with_buttons(self.buttons), world, Tick::hz(RATE));
        self.ticks += 1;
    }

    pub(super) fn episode(&self, start: Vec3) -> Episode {
        let history = std::iter::successors(self.history.as_deref(), |entry| entry.before.as_deref());
        let mut presses: Vec<_> = history.map(|entry| entry.press.clone()).collect();
        presses.reverse();
        Episode { start, presses, ticks: self.ticks }
    }
}
