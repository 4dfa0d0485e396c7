//! What every built-in move must say about itself, and the macro that makes a table of them.

use super::action::Action;
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::state::State;

/// What holds a body up during a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    /// The move ends when the ground does.
    Ground,
    /// It ends on landing.
    Air,
    /// It goes on either way.
    Either,
    /// A wall or a ledge, which gives back jumps and dashes as the ground does.
    Hold,
    /// Water, which does too. The bottom of it offers no jump.
    Water,
}

/// What a move makes of a velocity that comes from outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inertia {
    /// It goes on from whatever velocity the body has.
    Keeps,
    /// It keeps a rise or a fall, and sets the level velocity itself.
    KeepsVertical,
    /// It sets the whole velocity on every tick, so a spring has to end it.
    Sets,
}

/// One of Surefoot's own moves. Nothing has a default, so a new move cannot leave anything out.
pub(super) trait BuiltIn: State + Default {
    /// The part of beginning that is quick to test: its settings, its buttons and its timers. Every step asks this, when the
    /// table lets the move interrupt `from`.
    fn may_enter(from: &Active, cx: &Context<'_>) -> bool;

    /// The move, if it begins now in place of `from`. It is asked only if it [may](Self::may_enter).
    fn enter(from: &Active, cx: &mut Context<'_>) -> Option<Self>;

    /// What it does in this tick, or why it has ended.
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason>;

    /// What a game sees it as.
    fn mode(&self, cx: &Context<'_>) -> Mode;

    /// What holds the body up.
    fn footing(&self) -> Footing;

    /// What it makes of a velocity from outside.
    fn inertia(&self) -> Inertia;
}

/// Keeps a move's probes out of the code that every step runs. That code only just fits a processor's cache.
#[cold]
#[inline(never)]
pub(super) fn try_to_enter<B: BuiltIn>(from: &Active, cx: &mut Context<'_>) -> Option<B> {
    B::enter(from, cx)
}

/// Declares `Active`, which is any one move with its state, and all that is asked of it.
macro_rules! built_in_moves {
    (
        ranked { $($index:literal => $move:ident($name:ident), $place:ident, $why:ident, [$($from:ident),*];)* }
        unranked { $($other_index:literal => $other:ident($other_name:ident);)* }
        own $own_index:literal
    ) => {
        /// The move in progress. The state of a game's own move lies beside this, in the character.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Active {
            $($move($move),)*
            $($other($other),)*
            Custom,
        }

        $crate::state::impl_choice!(Active {
            $($index => $move($name),)*
            $($other_index => $other($other_name),)*
            $own_index => Custom,
        });

        // Asking a game's moves once at each place, on the way down the table, relies on this order.
        const _: () = {
            let places = [$(Priority::$place as u8),*];
            let mut row = 1;
            while row < places.len() {
                assert!(places[row - 1] <= places[row], "rows must be in order of priority");
                row += 1;
            }
        };

        impl Active {
            #[cfg_attr(target_pointer_width = "64", inline(always))]
            pub(super) fn mode(&self, cx: &Context<'_>) -> Mode {
                match self {
                    $(Self::$move(state) => state.mode(cx),)*
                    $(Self::$other(state) => state.mode(cx),)*
                    Self::Custom => Mode::Custom,
                }
            }

            #[inline]
            pub(super) fn footing(&self) -> Footing {
                match self {
                    $(Self::$move(state) => state.footing(),)*
                    $(Self::$other(state) => state.footing(),)*
                    Self::Custom => Footing::Either,
                }
            }

            #[inline]
            pub(super) fn inertia(&self) -> Inertia {
                match self {
                    $(Self::$move(state) => state.inertia(),)*
                    $(Self::$other(state) => state.inertia(),)*
                    Self::Custom => Inertia::Keeps,
                }
            }

            /// Steps a built-in move, which fills in `action`. A game's own move is not stepped here.
            #[inline(never)]
            pub(super) fn step(&mut self, cx: &mut Context<'_>, action: &mut Action) -> Result<(), Reason> {
                match self {
                    $(Self::$move(state) => *action = state.step(cx)?,)*
                    $(Self::$other(state) => *action = state.step(cx)?,)*
                    Self::Custom => {}
                }
                Ok(())
            }

            /// Where its row stands, if it has one.
            #[inline]
            pub(super) const fn place(&self) -> Option<Priority> {
                match self {
                    $(Self::$move(_) => Some(Priority::$place),)*
                    _ => None,
                }
            }

            /// Whether the table lets the built-in move `other` interrupt this one.
            pub(super) const fn yields_to(&self, other: &Self) -> bool {
                match other {
                    $(Self::$move(_) => matches!(self, $(Self::$from(_))|*),)*
                    _ => false,
                }
            }

            /// Goes down the table, and gives the first move that begins in place of this one.
            #[cfg_attr(target_pointer_width = "64", inline(always))]
            pub(super) fn successor(
                &self,
                rivals: &mut impl $crate::moves::transitions::Rivals,
                cx: &mut Context<'_>,
            ) -> Option<(Self, Reason)> {
                let mut asked = None;
                $(
                    let place = Priority::$place;
                    if asked.replace(place) != Some(place) && rivals.own_move_enters(place, cx) {
                        return Some((Self::Custom, Reason::Input));
                    }
                    let may_interrupt = match self {
                        $(Self::$from(_))|* => true,
                        Self::Custom => place < rivals.own_priority(),
                        _ => false,
                    };
                    if may_interrupt
                        && $move::may_enter(self, cx)
                        && !matches!(rivals.failed(), Some(Self::$move(_)))
                        && let Some(next) = $crate::moves::built_in::try_to_enter(self, cx)
                    {
                        return Some((Self::$move(next), Reason::$why));
                    }
                )*
                rivals.own_move_enters(Priority::Last, cx).then_some((Self::Custom, Reason::Input))
            }
        }
    };
}
pub(super) use built_in_moves;
