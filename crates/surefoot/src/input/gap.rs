//! Reading presses across a gap in a player's input.
//!
//! A lost packet or an open menu gives a character filler: buttons with no counts. Compared with that, every button
//! that the player has ever pressed would look new. So the player's buttons from before the gap are remembered, and
//! those after it are compared with them.

use super::buttons::{Buttons, Presses};
use super::tick::Tick;
use crate::impl_state;

/// What is known of the player's buttons while filler stands in for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gap {
    /// The last counted buttons, during a gap.
    before: Buttons,
    /// Whether the counted buttons have shown that the game keeps them from tick to tick.
    is_kept: bool,
}

impl_state!(Gap { before, is_kept });

impl Gap {
    /// The presses in a tick whose buttons are `now`, after one whose buttons were `last`.
    #[inline]
    pub(crate) fn presses(&mut self, last: Buttons, now: Buttons, tick: Tick) -> Presses {
        match (last.is_counted(), now.is_counted()) {
            (true, true) => {
                // A fresh value tells of a tap for one tick only.
                self.is_kept = self.is_kept || (now == last && now.has_tap());
                now.presses_since(&last)
            }
            (false, true) => {
                let before = core::mem::take(&mut self.before);
                now.presses_since(&before.also_holding(last))
            }
            (true, false) => {
                self.before = last;
                self.is_kept |= last.is_kept();
                now.presses_since(&last)
            }
            (false, false) => {
                // A game that sets a fresh value whenever a key is down gives the very same bits for each press, with
                // filler between, and those must all press. So buttons that may be of that kind outlast only one tick.
                if !self.is_kept && tick.seconds() > 0.0 {
                    self.before = Buttons::NONE;
                }
                now.presses_since(&last)
            }
        }
    }
}
