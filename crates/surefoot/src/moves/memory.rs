//! Timers, buffers and counts. They live outside the modes, so they survive transitions.

use glam::Vec3;

use super::action::Leap;
use super::crouch::Posture;
use super::forces::Forces;
use super::jump::PlatformGrace;
use super::report::JumpKind;
use super::tuning::Tuning;
use super::wall_run::SpentWall;
use crate::impl_state;
use crate::input::{Buffer, Button, Buttons, ComboQueue, Cooldown, Coyote, Gap, Presses, Tick};
use crate::intent::Climbed;

/// What has been used up since the last landing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Spent {
    pub(super) air_jumps: u8,
    pub(super) wall_jumps: u8,
    pub(super) air_dashes: u8,
    pub(super) wall: Option<SpentWall>,
}

impl_state!(Spent { air_jumps, wall_jumps, air_dashes, wall });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Memory {
    /// The last step's buttons. A new character has none.
    buttons: Option<Buttons>,
    /// The player's buttons, while filler input stands in for them.
    gap: Gap,
    /// Presses that no move has yet had the chance to see. They pile up during a pause.
    pub(super) unread: Presses,
    pub(super) jump_press: Buffer,
    pub(super) jump_wait: Cooldown,
    /// The jump last offered, which works while `coyote` is open.
    pub(super) leap: Leap,
    pub(super) coyote: Coyote,
    pub(super) dash_press: Buffer,
    pub(super) dash_wait: Cooldown,
    pub(super) boost_wait: Cooldown,
    /// Keeps a character that let go of a hold from taking it again at once.
    pub(super) grab_wait: Cooldown,
    pub(super) combo: ComboQueue,
    /// How many attacks have followed each other with no break.
    pub(super) chain: u8,
    /// Whether the last step ran into something, which may be worth a probe.
    pub(super) bumped: bool,
    pub(super) posture: Posture,
    pub(super) spent: Spent,
    pub(super) forces: Forces,
    /// Whether a new velocity has ended a move since the last step.
    pub(super) was_thrown: bool,
    /// How far steps have raised the body in all, wrapped round.
    pub(super) climbed: Climbed,
    /// Whether only a dash or the cooldown keeps the waiting jump back. Its press then does not age.
    pub(super) is_jump_held_up: bool,
    pub(super) platform_grace: PlatformGrace,
}

impl_state!(Memory {
    buttons,
    gap,
    unread,
    jump_press,
    jump_wait,
    leap,
    coyote,
    dash_press,
    dash_wait,
    boost_wait,
    grab_wait,
    combo,
    chain,
    bumped,
    posture,
    spent,
    forces,
    was_thrown,
    climbed,
    is_jump_held_up,
    platform_grace
});

impl Memory {
    pub(super) fn new() -> Self {
        Self {
            buttons: None,
            gap: Gap::default(),
            unread: Presses::default(),
            jump_press: Buffer::default(),
            jump_wait: Cooldown::default(),
            leap: Leap::new(JumpKind::Coyote, Vec3::ZERO),
            coyote: Coyote::default(),
            dash_press: Buffer::default(),
            dash_wait: Cooldown::default(),
            boost_wait: Cooldown::default(),
            grab_wait: Cooldown::default(),
            combo: ComboQueue::default(),
            chain: 0,
            bumped: false,
            posture: Posture::default(),
            spent: Spent::default(),
            forces: Forces::default(),
            was_thrown: false,
            climbed: Climbed::default(),
            is_jump_held_up: false,
            platform_grace: PlatformGrace::default(),
        }
    }

    /// Lets a tick pass and buffers its presses. Returns whether the combo queue had no room for one.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        tuning: &Tuning,
        buttons: &Buttons,
        stick: impl Fn() -> Vec3,
        tick: &Tick,
    ) -> bool {
        // To a new character, presses from before it existed do nothing.
        let last = self.buttons.replace(*buttons).unwrap_or(buttons.released());
        let presses = self.gap.presses(last, *buttons, *tick);
        self.unread = self.unread.with(presses);
        for wait in [&mut self.jump_wait, &mut self.dash_wait, &mut self.boost_wait, &mut self.grab_wait] {
            wait.advance(*tick);
        }
        let is_quiet =
            !(self.jump_press.is_waiting() || self.dash_press.is_waiting()) && self.combo.is_empty();
        if is_quiet && presses == Presses::default() {
            return false;
        }
        self.buffer(tuning, presses, stick(), tick)
    }

    /// Ages the presses that are waiting, and adds the new ones.
    #[inline(never)]
    fn buffer(&mut self, tuning: &Tuning, presses: Presses, stick: Vec3, tick: &Tick) -> bool {
        let felt = if tuning.stick.unscaled_buffers { tick.unscaled() } else { *tick };
        let jump_ages = if self.is_jump_held_up { Tick::new(0.0) } else { felt };
        self.jump_press.update(presses.contains(Button::Jump), tuning.jump.buffer_time, jump_ages);
        self.dash_press.update(presses.contains(Button::Dash), tuning.dash.buffer_time, felt);
        self.combo.advance(felt);
        let mut overflow = false;
        for button in [Button::Attack, Button::HeavyAttack] {
            if presses.contains(button) && tuning.attack.enabled {
                overflow |= !self.combo.push(button, stick, tuning.attack.combo_window);
            }
        }
        overflow
    }

    /// Takes `buttons` as the last step's, and drops the presses that are waiting for a pause to end.
    pub(super) fn adopt(&mut self, buttons: Buttons) {
        let waiting = core::mem::take(&mut self.unread);
        if waiting.contains(Button::Jump) {
            self.jump_press = Buffer::default();
        }
        if waiting.contains(Button::Dash) {
            self.dash_press = Buffer::default();
        }
        if waiting.contains(Button::Attack) || waiting.contains(Button::HeavyAttack) {
            self.combo = ComboQueue::default();
        }
        self.buttons = Some(buttons);
        self.gap = Gap::default();
    }

    /// Keeps this tick's offer of a jump open, or lets the last one age.
    #[inline]
    pub(super) fn offer(&mut self, leap: Option<Leap>, tick: Tick) {
        self.leap = leap.unwrap_or(self.leap);
        self.coyote.update(leap.is_some(), self.leap.coyote_time, tick);
    }
}
