//! Buttons, as held bits and press counters.

use crate::flags::named_enum;
use crate::impl_state;
use crate::state::{Fields, State};

named_enum! {
    /// Something that a player can press.
    pub enum Button {
        /// Jumps. Letting go early cuts the jump short. It also swims upward.
        Jump = "jump",
        /// Sprints while held.
        Sprint = "sprint",
        /// Crouches or slides while held. It also dives, and lets go of a wall or a ledge.
        Crouch = "crouch",
        /// Dashes or dodges.
        Dash = "dash",
        /// Attacks.
        Attack = "attack",
        /// Falls faster while held.
        FastFall = "fast_fall",
        /// Drops through one-way surfaces while held.
        Drop = "drop",
        /// The other attack, for branching a combo.
        HeavyAttack = "heavy_attack",
        /// Free for a game's own moves.
        Spare1 = "spare_1",
        /// Free for a game's own moves.
        Spare2 = "spare_2",
        /// Free for a game's own moves.
        Spare3 = "spare_3",
        /// Free for a game's own moves.
        Spare4 = "spare_4",
    }
}

impl Button {
    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Set in the last byte of the counts once a button has been recorded as up. It tells a player's buttons, even before
/// their first press, from filler that knows nothing of them.
const KEPT: u8 = 1 << 7;

/// Which buttons are down, and a wrapping count of the presses of each.
///
/// Keep one value for as long as the player plays, update it every frame and copy it into each tick's
/// intent. The counts keep a tap that began and ended between two ticks, and an intent that rollback
/// repeats does not press again. Ticks of filler in between, such as [`Intent::IDLE`](crate::Intent::IDLE) for a
/// lost packet or a menu, neither lose a press nor invent one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons {
    held: u16,
    /// Four bits a button. Zero means "not counted", so a fresh value never reads as a press. The last bit is
    /// [`KEPT`].
    counts: [u8; 8],
}

impl_state!(Buttons { held, counts });

impl Buttons {
    /// Nothing held, nothing pressed.
    pub const NONE: Self = Self { held: 0, counts: [0; 8] };

    /// Records whether `button` is down now, and counts a press if it was up.
    pub fn set(&mut self, button: Button, down: bool) {
        if down {
            if !self.is_held(button) {
                self.count_press(button);
            }
            self.held |= button.bit();
        } else {
            self.held &= !button.bit();
            *self = self.kept();
        }
    }

    /// Presses `button` and lets it go.
    pub fn tap(&mut self, button: Button) {
        self.count_press(button);
        self.held &= !button.bit();
    }

    /// The same with `button` down and no press counted, for input that is made afresh each tick.
    /// It presses on the first tick that holds it.
    #[must_use]
    pub const fn holding(mut self, button: Button) -> Self {
        self.held |= button.bit();
        self
    }

    /// The buttons as bytes, to send as a rollback session's input.
    pub fn to_bytes(self) -> [u8; 10] {
        let ([low, high], [a, b, c, d, e, f, g, h]) = (self.held.to_le_bytes(), self.counts);
        [low, high, a, b, c, d, e, f, g, h]
    }

    /// The buttons that [`to_bytes`](Self::to_bytes) gave. Zeros are no buttons.
    pub const fn from_bytes([low, high, counts @ ..]: [u8; 10]) -> Self {
        Self { held: u16::from_le_bytes([low, high]), counts }
    }

    /// The bits in the first part of what [`squeezed`](Self::squeezed) gives.
    pub(crate) const FLAG_BITS: u32 = Button::ALL.len() as u32 + 1;
    /// A squeezed count runs from 1 to this. It divides 15, so the count still changes at every press when it wraps.
    const SQUEEZED_COUNTS: u8 = 5;

    /// The buttons in 45 bits: which are down and whether they are kept, and the counts as the digits of one number.
    pub(crate) fn squeezed(self) -> (u32, u32) {
        let down = Button::ALL
            .iter()
            .filter(|button| self.is_held(**button))
            .fold(0, |all, button| all | button.bit());
        let digit = |button: &Button| {
            self.count(*button).checked_sub(1).map_or(0, |count| count % Self::SQUEEZED_COUNTS + 1)
        };
        let base = u32::from(Self::SQUEEZED_COUNTS) + 1;
        let counts = Button::ALL.iter().rev().fold(0, |all, button| all * base + u32::from(digit(button)));
        (u32::from(down) << 1 | u32::from(self.is_kept()), counts)
    }

    pub(crate) fn from_squeezed(flags: u32, mut counts: u32) -> Self {
        let base = u32::from(Self::SQUEEZED_COUNTS) + 1;
        let mut buttons = Self { held: (flags >> 1) as u16, ..Self::NONE };
        for button in Button::ALL {
            (0..counts % base).for_each(|_| buttons.count_press(*button));
            counts /= base;
        }
        if flags & 1 == 1 { buttons.kept() } else { buttons }
    }

    /// Whether `button` is down.
    pub const fn is_held(&self, button: Button) -> bool {
        self.held & button.bit() != 0
    }

    /// The buttons that were pressed since `earlier`.
    #[inline]
    pub fn presses_since(&self, earlier: &Self) -> Presses {
        let newly_held = self.held & !earlier.held;
        if self.counts == earlier.counts {
            return Presses(newly_held);
        }
        Presses(newly_held | Self::counted_since(self.counts, earlier.counts))
    }

    /// The bits of the buttons whose counts have changed.
    #[inline(never)]
    fn counted_since(now: [u8; 8], earlier: [u8; 8]) -> u16 {
        let [now, earlier] = [now, earlier].map(|counts| Self { held: 0, counts });
        let has_changed =
            |button: &&Button| now.count(**button) != 0 && now.count(**button) != earlier.count(**button);
        Button::ALL.iter().filter(has_changed).fold(0, |bits, button| bits | button.bit())
    }

    /// The same counts with nothing held: what a new character takes as its past, so that presses from
    /// before it existed do nothing.
    pub(crate) const fn released(self) -> Self {
        Self { held: 0, ..self }
    }

    /// Whether it came from `set` or `tap`. If not, it is filler, or is made afresh each tick with `holding`.
    #[inline]
    pub(super) fn is_counted(&self) -> bool {
        self.counts != [0; 8]
    }

    /// Whether it must have been updated over time. One that has only been pressed, and each button only once, might
    /// instead have been made for this tick alone.
    pub(super) fn is_kept(&self) -> bool {
        self.counts[7] & KEPT != 0 || Button::ALL.iter().any(|&button| self.count(button) > 1)
    }

    pub(super) const fn kept(mut self) -> Self {
        self.counts[7] |= KEPT;
        self
    }

    /// Whether it tells of a press that is over.
    pub(super) fn has_tap(&self) -> bool {
        Button::ALL.iter().any(|&button| self.count(button) > 0 && !self.is_held(button))
    }

    /// The same with whatever `other` holds down too.
    pub(super) const fn also_holding(mut self, other: Self) -> Self {
        self.held |= other.held;
        self
    }

    /// Counts run from 1 to 15 and round again, never to zero.
    fn count_press(&mut self, button: Button) {
        let byte = button as usize / 2;
        let shift = button as u8 % 2 * 4;
        let next = self.count(button) % 15 + 1;
        self.counts[byte] = self.counts[byte] & !(15 << shift) | next << shift;
    }

    fn count(&self, button: Button) -> u8 {
        self.counts[button as usize / 2] >> (button as u8 % 2 * 4) & 15
    }
}

/// The buttons that were pressed in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presses(u16);

impl State for Presses {
    fn visit(&mut self, name: &'static str, fields: &mut dyn Fields) {
        self.0.visit(name, fields);
    }
}

impl Presses {
    /// Those of both.
    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether `button` was pressed.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }
}
