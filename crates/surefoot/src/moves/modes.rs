//! The modes, and the one table of built-in moves.
//!
//! A new move is a file that implements [`BuiltIn`], and a row here.

use super::air::Air;
use super::attack::Attack;
use super::built_in::{BuiltIn, Footing, Inertia, built_in_moves};
use super::climb::Climb;
use super::context::Context;
use super::dash::Dash;
use super::ground::Ground;
use super::hang::Hang;
use super::hurt::Hurt;
use super::mantle::Mantle;
use super::slide::Slide;
use super::slip::Slip;
use super::swim::Swim;
use super::vault::Vault;
use super::wall_run::WallRun;
use super::wall_slide::WallSlide;
use super::{Action, Reason};
use crate::flags::named_enum;

named_enum! {
    /// What a character is doing.
    pub enum Mode {
        /// Standing still.
        Idle = "idle",
        /// Walking or running.
        Run = "run",
        /// Sprinting.
        Sprint = "sprint",
        /// Rising from a jump.
        Jump = "jump",
        /// In the air otherwise.
        Fall = "fall",
        /// Crouched, by choice or under a roof.
        Crouch = "crouch",
        /// Sliding.
        Slide = "slide",
        /// Dashing or dodging.
        Dash = "dash",
        /// Running along a wall.
        WallRun = "wall_run",
        /// Hanging from a ledge.
        Hang = "hang",
        /// Pulling up over a ledge.
        Mantle = "mantle",
        /// Climbing a wall or a ladder.
        Climb = "climb",
        /// Swimming.
        Swim = "swim",
        /// Attacking.
        Attack = "attack",
        /// Reeling from a blow.
        Stunned = "stunned",
        /// Thrown by a blow, until it lands.
        Launched = "launched",
        /// In the game's own move.
        Custom = "custom",
        /// Going over or onto a low obstacle at a run.
        Vault = "vault",
        /// Sliding down a wall.
        WallSlide = "wall_slide",
        /// Slipping down ground that is too steep to stand on.
        Slip = "slip",
    }
}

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
    /// Before vaulting and climbing.
    BeforeClimb,
    /// Before running along a wall.
    BeforeWallRun,
    /// Before sliding on the ground, down a wall or down a steep slope.
    BeforeSlide,
    /// After every move, and before only standing, running and falling.
    Last,
}

built_in_moves! {
    // Each row: the index and the name that snapshots store, the move's place, the reason that is given when it
    // begins, and the moves that it can interrupt. Rows are tried in order, and the first to begin wins.
    ranked {
        6 => Mantle(mantle), BeforeMantle, Grabbed, [Air, Hang, Climb, Swim, WallSlide, Slip];
        3 => Dash(dash), BeforeDash, Input, [Ground, Air, Slide, WallRun, Attack, WallSlide, Slip];
        1 => Air(air), BeforeJump, Jumped, [Ground, Air, Slide, WallRun, Attack, Hang, Climb, Swim, Vault, WallSlide, Slip];
        8 => Swim(swim), BeforeSwim, Water, [Ground, Air, Slide, WallRun, Attack, Hurt, WallSlide, Slip];
        9 => Attack(attack), BeforeAttack, Input, [Ground, Air, Slide, WallSlide, Slip];
        5 => Hang(hang), BeforeHang, Grabbed, [Air, WallSlide, Slip];
        12 => Vault(vault), BeforeClimb, Grabbed, [Ground, Air];
        7 => Climb(climb), BeforeClimb, Grabbed, [Ground, Air, Swim, WallSlide, Slip];
        4 => WallRun(wall_run), BeforeWallRun, Grabbed, [Air];
        2 => Slide(slide), BeforeSlide, Input, [Ground];
        13 => WallSlide(wall_slide), BeforeSlide, Grabbed, [Air];
        14 => Slip(slip), BeforeSlide, Landed, [Air];
    }
    // The ground is where moves end up, and a blow interrupts everything, so neither waits for a turn.
    unranked {
        0 => Ground(ground);
        10 => Hurt(hurt);
    }
    own 11
}

impl Active {
    /// Where every move ends up when nothing else begins.
    pub(super) fn resting(grounded: bool) -> Self {
        if grounded { Self::Ground(Ground::STANDING) } else { Self::Air(Air::default()) }
    }

    /// Whether it merely stands, runs or flies, as opposed to being busy with a move.
    pub(super) const fn is_resting(&self) -> bool {
        matches!(self, Self::Ground(_) | Self::Air(_))
    }
}
