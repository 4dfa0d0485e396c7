//! A game's own moves.

use glam::Vec3;

use super::action::Action;
use super::context::Context;
use super::modes::Priority;
use super::report::Reason;
use crate::state::State;

/// A move of the game's own, as the `M` of a [`Character<M>`](super::Character). For several, put them in
/// [`Moves`](super::Moves).
///
/// A move that takes over has [`enter`](Self::enter) and [`step`](Self::step). One that only changes what the built-in
/// moves do has [`adjust`](Self::adjust).
///
/// The value lives inside the character, so snapshots, hashes and rollback cover it.
///
/// ```
/// use surefoot::math::{Glide, Vec3};
/// use surefoot::motor::Motion;
/// use surefoot::moves::{Action, Context, Move, Reason};
/// use surefoot::{Button, Character, Intent, Mode, Tick, Tuning, impl_state, world::Floor};
///
/// /// Rises for as long as a button is held.
/// #[derive(Clone, Copy)]
/// struct Jetpack {
///     fuel: f32,
/// }
/// impl_state!(Jetpack { fuel });
///
/// impl Move for Jetpack {
///     /// The speed upward.
///     type Tuning = f32;
///
///     fn enter(&mut self, _: &f32, cx: &mut Context<'_>) -> bool {
///         cx.pressed(Button::Spare1)
///     }
///
///     fn step(&mut self, speed: &f32, cx: &mut Context<'_>) -> Result<Action, Reason> {
///         self.fuel -= cx.tick().seconds();
///         if self.fuel < 0.0 || !cx.held(Button::Spare1) {
///             return Err(Reason::Finished);
///         }
///         Ok(Action::new(Motion::fall(Glide::steady(cx.body().up() * *speed, cx.tick().seconds()))))
///     }
/// }
///
/// let mut hero = Character::at(Vec3::ZERO).with_move(Jetpack { fuel: 2.0 });
/// let (profile, intent) = (Tuning::ADVENTURE.build()?, Intent::IDLE.holding(Button::Spare1));
/// assert_eq!(hero.step_with(&3.0, &profile, &intent, &Floor::default(), Tick::hz(60)).mode, Mode::Custom);
/// # Ok::<(), surefoot::settings::SettingError>(())
/// ```
pub trait Move: State {
    /// The move's settings, passed to [`Character::step_with`](super::Character::step_with).
    type Tuning;

    /// What reports, events and traces call it. By default it is `custom`.
    fn name(&self) -> &'static str {
        "custom"
    }

    /// Where the move stands in the table of priorities. By default it yields to blows, mantles, dashes,
    /// swimming and jumps: one that it offers, and on the ground the ordinary one.
    fn priority(&self) -> Priority {
        Priority::BeforeAttack
    }

    /// Runs first in every step, active or not: the place for the move's timers and buffers.
    fn update(&mut self, tuning: &Self::Tuning, cx: &Context<'_>) {
        let _ = (tuning, cx);
    }

    /// Whether the move begins now. It is asked while the character stands, runs or falls, and during any
    /// move of lower priority. [`Context::mode`] says which. By default it never begins.
    ///
    /// A move begins at most once in a tick, and a press that it saw while active does not begin it again.
    fn enter(&mut self, tuning: &Self::Tuning, cx: &mut Context<'_>) -> bool {
        let _ = (tuning, cx);
        false
    }

    /// What the move does in this tick.
    ///
    /// # Errors
    /// With the reason why it has ended. Another move then takes the whole tick.
    fn step(&mut self, tuning: &Self::Tuning, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let _ = (tuning, cx);
        Err(Reason::Finished)
    }

    /// Changes the `action` that a built-in move has chosen, before the motor gets it. That move stays active, with
    /// its mode, its jumps and its events. [`Context::mode`] says which it is.
    fn adjust(&mut self, tuning: &Self::Tuning, cx: &mut Context<'_>, action: &mut Action) {
        let _ = (tuning, cx, action);
    }

    /// Called once when the move ends, by whatever route.
    fn leave(&mut self, why: Reason) {
        let _ = why;
    }

    /// Moves any points in the world that the move remembers by `offset`.
    fn shift_origin(&mut self, offset: Vec3) {
        let _ = offset;
    }

    /// Whether the move begins at one place in the table. [`Moves`](super::Moves) overrides it to ask each of its
    /// members. No other crate can name a `Turn`, so none can call or override it.
    #[doc(hidden)]
    #[inline]
    fn take_turn(&mut self, turn: Turn, tuning: &Self::Tuning, cx: &mut Context<'_>) -> bool {
        if self.priority() != turn.place {
            return false;
        }
        match turn.standing {
            Standing::Active | Standing::Failed => false,
            Standing::Waiting => self.enter(tuning, cx),
            Standing::Ended => {
                // Otherwise a press that toggles the move off would switch it on again.
                let presses = core::mem::take(&mut cx.presses);
                let begins = self.enter(tuning, cx);
                cx.presses = presses;
                begins
            }
        }
    }
}

/// A chance for a game's move to begin.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub(super) place: Priority,
    pub(super) standing: Standing,
}

/// How things stand with a game's move in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// It has not run.
    Waiting,
    /// It is running.
    Active,
    /// It was running, and has just ended.
    Ended,
    /// It began, and ended in its first step.
    Failed,
}

/// No moves of the game's own.
impl Move for () {
    type Tuning = ();
}
