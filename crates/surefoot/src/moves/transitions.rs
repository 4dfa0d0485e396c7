//! Passing from one move to another within a step.

use super::action::Action;
use super::built_in::{BuiltIn, Footing, try_to_enter};
use super::context::Context;
use super::custom::{Move, Standing, Turn};
use super::forces::Forces;
use super::ground::Ground;
use super::hurt::Hurt;
use super::modes::{Active, Priority};
use super::report::Reason;

/// How many moves may end in one tick before the character simply stands or falls.
const TRIES: usize = 2;

/// What the table of built-in moves needs to know of the rest of the step.
pub(super) trait Rivals {
    /// Whether one of the game's moves begins at this place in the table.
    fn own_move_enters(&mut self, place: Priority, cx: &mut Context<'_>) -> bool;

    /// The place of the game's active move.
    fn own_priority(&self) -> Priority;

    /// The move that began in this tick and ended at once. It gets no second try.
    fn failed(&self) -> Option<&Active>;
}

/// The active move and the game's moves, for the length of one step.
pub(super) struct Machine<'a, M: Move> {
    pub(super) active: &'a mut Active,
    custom: &'a mut M,
    tuning: &'a M::Tuning,
    /// The cause of the latest switch in this step.
    pub(super) why: Option<Reason>,
    /// The move that has ended in this tick, and whether it also began in it.
    ended: Option<(Active, bool)>,
}

impl<'a, M: Move> Machine<'a, M> {
    pub(super) const fn new(active: &'a mut Active, custom: &'a mut M, tuning: &'a M::Tuning) -> Self {
        Self { active, custom, tuning, why: None, ended: None }
    }

    /// Makes this tick's transitions, and has the move that results fill in `action`. Returning one instead would
    /// copy it three times on the way.
    #[inline]
    pub(super) fn act(&mut self, forces: &Forces, cx: &mut Context<'_>, action: &mut Action) {
        if !forces.is_empty() {
            self.feel(forces, cx);
        }
        self.custom.update(self.tuning, cx);
        if Hurt::may_enter(self.active, cx)
            && let Some(hurt) = try_to_enter(self.active, cx)
        {
            self.switch(Active::Hurt(hurt), Reason::Struck, cx);
        }
        self.follow_ground(cx);
        // When a move ends, its successor has the whole tick. Standing and falling never end by themselves, so the
        // round after the last try always has an answer.
        let mut tries = 0;
        loop {
            let next = match *self.active {
                _ if tries >= TRIES => None,
                // The same call, made apart so that the compiler drops the rows that cannot interrupt the ground.
                Active::Ground(ground) => Active::Ground(ground).successor(self, cx),
                now => now.successor(self, cx),
            };
            if let Some((next, why)) = next {
                self.switch(next, why, cx);
            }
            match self.step(cx, action) {
                Ok(()) => return,
                Err(why) => {
                    self.ended = Some((*self.active, next.is_some()));
                    self.switch(Active::resting(cx.grounded()), why, cx);
                }
            }
            tries += 1;
        }
    }

    #[cold]
    fn feel(&mut self, forces: &Forces, cx: &mut Context<'_>) {
        if forces.springs(self.active, cx.up()) {
            if let Active::Dash(dash) = *self.active {
                dash.hand_back_speed(cx);
            }
            self.switch(Active::resting(cx.grounded()), Reason::Thrown, cx);
            cx.let_go();
        }
        forces.begin(self.active, cx);
    }

    /// Lands the moves that need air, and drops those that need ground.
    #[inline]
    pub(super) fn follow_ground(&mut self, cx: &mut Context<'_>) {
        let why = match (self.active.footing(), cx.grounded()) {
            (Footing::Ground, false) => Reason::LeftGround,
            (Footing::Air, true) => Reason::Landed,
            _ => return,
        };
        let next = match cx.motor.outcome.landing {
            Some(landing) if cx.grounded() => Active::Ground(Ground { impact: landing.impact_speed }),
            _ => Active::resting(cx.grounded()),
        };
        self.switch(next, why, cx);
    }

    /// The name of the game's move, if that is what is active.
    pub(super) fn own_move(&self) -> Option<&'static str> {
        matches!(self.active, Active::Custom).then(|| self.custom.name())
    }

    #[cold]
    fn switch(&mut self, next: Active, why: Reason, cx: &mut Context<'_>) {
        let before = core::mem::replace(self.active, next);
        // When one of a game's moves interrupts another, their set has already told the old one.
        if matches!(before, Active::Custom) && !matches!(next, Active::Custom) {
            self.custom.leave(why);
        }
        cx.mode = next.mode(cx);
        self.why = Some(why);
    }

    #[inline]
    fn step(&mut self, cx: &mut Context<'_>, action: &mut Action) -> Result<(), Reason> {
        match cx.lifted() {
            // A clip that vaults or climbs takes the place of standing and of falling.
            // A jump in this tick cancels that clip, and must keep its speed.
            Some(motion) if self.active.is_resting() && self.why != Some(Reason::Jumped) => {
                *action = Action::new(motion);
            }
            _ if matches!(self.active, Active::Custom) => {
                *action = self.custom.step(self.tuning, cx)?;
                return Ok(());
            }
            // Standing and flying are most of a game, so they are stepped in line.
            _ => match &mut *self.active {
                Active::Ground(ground) => *action = ground.step(cx)?,
                Active::Air(air) => *action = air.step(cx)?,
                other => other.step(cx, action)?,
            },
        }
        self.custom.adjust(self.tuning, cx, action);
        Ok(())
    }
}

impl<M: Move> Rivals for Machine<'_, M> {
    #[inline]
    fn own_move_enters(&mut self, place: Priority, cx: &mut Context<'_>) -> bool {
        let is_active = matches!(self.active, Active::Custom);
        let outranks = self.active.place().is_some_and(|theirs| place <= theirs);
        if !(is_active || outranks || self.active.is_resting()) {
            return false;
        }
        let standing = match self.ended {
            _ if is_active => Standing::Active,
            Some((Active::Custom, true)) => Standing::Failed,
            Some((Active::Custom, false)) => Standing::Ended,
            _ => Standing::Waiting,
        };
        self.custom.take_turn(Turn { place, standing }, self.tuning, cx)
    }

    #[inline]
    fn own_priority(&self) -> Priority {
        self.custom.priority()
    }

    #[inline]
    fn failed(&self) -> Option<&Active> {
        match &self.ended {
            Some((ended, true)) => Some(ended),
            _ => None,
        }
    }
}
