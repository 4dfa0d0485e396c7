//! The modes, and the one table that makes every transition between them.

use super::action::Action;
use super::air::Air;
use super::attack::Attack;
use super::climb::Climb;
use super::context::Context;
use super::custom::Move;
use super::dash::Dash;
use super::hang::Hang;
use super::hurt::Hurt;
use super::ledge::Ledge;
use super::mantle::Mantle;
use super::report::{Mode, Reason};
use super::slide::Slide;
use super::wall_run::WallRun;
use super::{ground, jump, swim};
use crate::intent::Drive;
use crate::state::impl_choice;

/// A place in the table of moves, highest first. A game's move can interrupt the moves after its place, and
/// those before it can interrupt the game's move. A blow interrupts everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Priority {
    /// Before everything but a blow.
    BeforeMantle,
    /// Before dashing.
    BeforeDash,
    /// Before jumping.
    BeforeJump,
    /// Before swimming.
    BeforeSwim,
    /// Before attacking.
    BeforeAttack,
    /// Before hanging from a ledge.
    BeforeHang,
    /// Before climbing.
    BeforeClimb,
    /// Before running along a wall.
    BeforeWallRun,
    /// Before sliding.
    BeforeSlide,
    /// After every move, and before only standing, running and falling.
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Active {
    Ground,
    Air(Air),
    Slide(Slide),
    Dash(Dash),
    WallRun(WallRun),
    Hang(Hang),
    Mantle(Mantle),
    Climb(Climb),
    Swim,
    Attack(Attack),
    Hurt(Hurt),
    Custom,
}

impl_choice!(Active {
    0 => Ground,
    1 => Air(air),
    2 => Slide(slide),
    3 => Dash(dash),
    4 => WallRun(wall_run),
    5 => Hang(hang),
    6 => Mantle(mantle),
    7 => Climb(climb),
    8 => Swim,
    9 => Attack(attack),
    10 => Hurt(hurt),
    11 => Custom,
});

impl Active {
    /// Where every move ends up when nothing else begins.
    pub(super) fn resting(grounded: bool) -> Self {
        if grounded { Self::Ground } else { Self::Air(Air::default()) }
    }

    #[inline]
    pub(super) fn mode(&self, cx: &Context<'_>) -> Mode {
        match self {
            Self::Ground => ground::mode(cx),
            Self::Air(air) => air.mode(),
            Self::Slide(_) => Mode::Slide,
            Self::Dash(_) => Mode::Dash,
            Self::WallRun(_) => Mode::WallRun,
            Self::Hang(_) => Mode::Hang,
            Self::Mantle(_) => Mode::Mantle,
            Self::Climb(_) => Mode::Climb,
            Self::Swim => Mode::Swim,
            Self::Attack(_) => Mode::Attack,
            Self::Hurt(hurt) => hurt.mode(),
            Self::Custom => Mode::Custom,
        }
    }

    /// Whether a game's move at `priority` may interrupt this.
    fn yields_to(&self, priority: Priority) -> bool {
        priority
            <= match self {
                Self::Hurt(_) | Self::Custom => return false,
                Self::Mantle(_) => Priority::BeforeMantle,
                Self::Dash(_) => Priority::BeforeDash,
                Self::Swim => Priority::BeforeSwim,
                Self::Attack(_) => Priority::BeforeAttack,
                Self::Hang(_) => Priority::BeforeHang,
                Self::Climb(_) => Priority::BeforeClimb,
                Self::WallRun(_) => Priority::BeforeWallRun,
                Self::Slide(_) => Priority::BeforeSlide,
                Self::Ground | Self::Air(_) => Priority::Last,
            }
    }
}

/// The active mode and the game's move, for the length of one step.
pub(super) struct Machine<'a, M: Move> {
    pub(super) active: &'a mut Active,
    pub(super) custom: &'a mut M,
    pub(super) tuning: &'a M::Tuning,
    /// The cause of the latest switch in this step.
    pub(super) why: Option<Reason>,
}

impl<M: Move> Machine<'_, M> {
    /// Makes this tick's transitions, and asks the mode that results what to do.
    #[inline]
    pub(super) fn act(&mut self, cx: &mut Context<'_>) -> Action {
        self.custom.update(self.tuning, cx);
        if let Some(hurt) = Hurt::enter(cx) {
            self.switch(Active::Hurt(hurt), Reason::Struck, cx);
        }
        self.follow_ground(cx);
        // When a move ends, its successor has the whole tick.
        for _ in 0..2 {
            if let Some((next, why)) = self.choose(cx) {
                self.switch(next, why, cx);
            }
            match self.step(cx) {
                Ok(action) => return action,
                Err(why) => self.switch(Active::resting(cx.grounded()), why, cx),
            }
        }
        self.last_resort(cx)
    }

    #[cold]
    fn last_resort(&mut self, cx: &mut Context<'_>) -> Action {
        self.step(cx).unwrap_or_else(|_| ground::step(cx))
    }

    /// Lands the modes that need air, and drops those that need ground.
    #[inline]
    pub(super) fn follow_ground(&mut self, cx: &mut Context<'_>) {
        let why = match (*self.active, cx.grounded()) {
            (Active::Ground | Active::Slide(_), false) => Reason::LeftGround,
            (Active::Air(_) | Active::WallRun(_), true) => Reason::Landed,
            (Active::Hurt(hurt), true) if hurt.mode() == Mode::Launched => Reason::Landed,
            _ => return,
        };
        self.switch(Active::resting(cx.grounded()), why, cx);
    }

    fn switch(&mut self, next: Active, why: Reason, cx: &mut Context<'_>) {
        if matches!(core::mem::replace(self.active, next), Active::Custom) {
            self.custom.leave(why);
        }
        (cx.mode, self.why) = (next.mode(cx), Some(why));
    }

    /// The table. Each row names the modes that its move can interrupt, and the first to begin wins.
    #[inline]
    fn choose(&mut self, cx: &mut Context<'_>) -> Option<(Active, Reason)> {
        use Active as A;
        let (now, priority) = (*self.active, self.custom.priority());
        let mut ledge: Option<Ledge> = None;

        macro_rules! table {
            ($($place:ident: $from:pat $(if $guard:expr)? => $entry:expr, $why:ident;)*) => {$(
                if priority == Priority::$place && now.yields_to(priority) && self.custom.enter(self.tuning, cx) {
                    return Some((A::Custom, Reason::Input));
                }
                let outranks = !matches!(now, A::Custom) || Priority::$place < priority;
                if outranks && matches!(now, $from $(if $guard)?) && let Some(next) = $entry {
                    return Some((next, Reason::$why));
                }
            )*};
        }
        table! {
            BeforeMantle: A::Air(_) | A::Hang(_) | A::Climb(_) | A::Swim | A::Custom
                => ledge_to_mantle(&now, cx, &mut ledge).map(|ledge| A::Mantle(Mantle::enter(cx, ledge))), Grabbed;
            BeforeDash: A::Ground | A::Air(_) | A::Slide(_) | A::WallRun(_) | A::Attack(_) | A::Custom
                => Dash::enter(cx).map(A::Dash), Input;
            BeforeJump: A::Ground | A::Air(_) | A::Slide(_) | A::WallRun(_) | A::Hang(_) | A::Climb(_) | A::Swim | A::Custom
                => jump::enter(cx).map(A::Air), Jumped;
            BeforeSwim: A::Ground | A::Air(_) | A::Slide(_) | A::WallRun(_) | A::Attack(_) | A::Hurt(_) | A::Custom
                if cx.mode != Mode::Stunned => swim::enters(cx).then_some(A::Swim), Water;
            BeforeAttack: A::Ground | A::Air(_) | A::Slide(_) | A::Custom => Attack::enter(cx).map(A::Attack), Input;
            BeforeHang: A::Air(_) | A::Custom => Hang::enter(cx, ledge).map(A::Hang), Grabbed;
            BeforeClimb: A::Ground | A::Air(_) | A::Swim | A::Custom => Climb::enter(cx).map(A::Climb), Grabbed;
            BeforeWallRun: A::Air(_) | A::Custom if !cx.grounded() => WallRun::enter(cx).map(A::WallRun), Grabbed;
            BeforeSlide: A::Ground | A::Custom if cx.grounded() => Slide::enter(cx).map(A::Slide), Input;
        }
        (priority == Priority::Last && now.yields_to(priority) && self.custom.enter(self.tuning, cx))
            .then_some((A::Custom, Reason::Input))
    }

    #[inline(always)]
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        match self.active {
            Active::Ground | Active::Air(_) if matches!(cx.intent.drive, Drive::Free(_)) => {
                cx.lifted().map(Action::new).ok_or(Reason::Finished)
            }
            Active::Ground => Ok(ground::step(cx)),
            Active::Air(air) => Ok(air.step(cx)),
            Active::Slide(slide) => slide.step(cx),
            Active::Dash(dash) => dash.step(cx),
            Active::WallRun(run) => run.step(cx),
            Active::Hang(hang) => hang.step(cx),
            Active::Mantle(mantle) => mantle.step(cx),
            Active::Climb(climb) => climb.step(cx),
            Active::Swim => swim::step(cx),
            Active::Attack(attack) => attack.step(cx),
            Active::Hurt(hurt) => hurt.step(cx),
            Active::Custom => self.custom.step(self.tuning, cx),
        }
    }
}

/// The ledge that `now` wants to go over. One that is too high for that from the air is left in `high`.
#[inline]
fn ledge_to_mantle(now: &Active, cx: &mut Context<'_>, high: &mut Option<Ledge>) -> Option<Ledge> {
    match now {
        Active::Hang(hang) => hang.pulling_up(cx),
        Active::Climb(climb) => climb.topping_out(cx),
        Active::Swim => swim::climbing_out(cx),
        _ if cx.grounded() => None,
        _ => {
            *high = cx.ledge_from_air();
            high.filter(|ledge| ledge.height <= cx.hang_height())
        }
    }
}
