//! What a character says about its last step.

use glam::Vec3;

use super::modes::Mode;
use crate::flags::named_enum;
use crate::input::Button;
use crate::intent::{Climbed, Feedback};
use crate::list::List;
use crate::motor::{Outcome, Warnings};
use crate::world::{ColliderId, Material, Surface};

named_enum! {
    /// Why a mode changed.
    pub enum Reason {
        /// The stick or a button asked for it.
        Input = "input",
        /// The character jumped.
        Jumped = "jumped",
        /// It stopped rising.
        Apex = "apex",
        /// It came down on the ground.
        Landed = "landed",
        /// It ran out of ground.
        LeftGround = "left_ground",
        /// It took hold of a wall or a ledge.
        Grabbed = "grabbed",
        /// It let go, or pushed away.
        LetGo = "let_go",
        /// The wall or the ledge ended.
        SurfaceEnded = "surface_ended",
        /// It entered or left deep water.
        Water = "water",
        /// It took a blow.
        Struck = "struck",
        /// The move ran its course.
        Finished = "finished",
        /// The move reached its time limit, or its cue never came.
        TimedOut = "timed_out",
        /// It became too slow, or was stopped.
        Slowed = "slowed",
        /// The tuning switched the move off.
        Disabled = "disabled",
        /// It was teleported.
        Teleported = "teleported",
        /// The game gave it a new velocity, or an impulse upward.
        Thrown = "thrown",
    }
}

named_enum! {
    /// What a jump pushed off.
    pub enum JumpKind {
        /// The ground.
        Ground = "ground",
        /// The ground, just after leaving it.
        Coyote = "coyote",
        /// Nothing: an extra jump.
        Air = "air",
        /// A wall: from a wall run, just after one, or any wall where wall slides are on.
        Wall = "wall",
        /// A climb or a hang.
        Hold = "hold",
        /// The surface of water.
        Water = "water",
        /// Whatever the game's own move offered.
        Custom = "custom",
    }
}

/// Something that happened, for sounds and effects.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The character's step in which it happened. A rollback repeats the number with the event.
    pub tick: u32,
    /// What it was.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// The character jumped.
    #[non_exhaustive]
    Jumped {
        /// What it pushed off.
        kind: JumpKind,
        /// The mode that it was in.
        from: Mode,
    },
    /// It came down on the ground.
    #[non_exhaustive]
    Landed {
        /// The downward speed at impact, in m/s.
        impact_speed: f32,
        /// The metres fallen from the peak.
        fall_height: f32,
        /// What it landed on.
        surface: Surface,
    },
    /// It went up or down a step.
    #[non_exhaustive]
    Stepped {
        /// The step's height in metres, negative going down.
        height: f32,
    },
    /// Its mode is not what it was after the step before, or one of the game's moves has followed another.
    #[non_exhaustive]
    ModeChanged {
        /// The mode before.
        from: Mode,
        /// The mode now.
        to: Mode,
        /// The cause.
        why: Reason,
        /// The name of the game's move, if `from` is [`Mode::Custom`].
        from_move: Option<&'static str>,
        /// The name of the game's move, if `to` is [`Mode::Custom`].
        to_move: Option<&'static str>,
    },
    /// It began an attack.
    #[non_exhaustive]
    Attacked {
        /// The button that asked for it.
        button: Button,
        /// The direction that was held with the button, if any.
        direction: Option<Vec3>,
        /// How many attacks came straight before it.
        chain: u32,
    },
    /// It took a blow.
    #[non_exhaustive]
    Struck {
        /// The blow's velocity, in m/s.
        velocity: Vec3,
    },
    /// It has no room. If what squeezes it can move, that now passes through it. [`Warnings::CRUSHED`] lasts until then.
    #[non_exhaustive]
    Crushed {
        /// What squeezes it.
        collider: ColliderId,
    },
    /// One of the game's moves called [`Context::emit`](super::Context::emit).
    #[non_exhaustive]
    Custom {
        /// What the game calls it.
        name: &'static str,
        /// The game's own number.
        value: f32,
    },
}

impl EventKind {
    /// The name, as traces spell it.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Jumped { .. } => "jumped",
            Self::Landed { .. } => "landed",
            Self::Stepped { .. } => "stepped",
            Self::ModeChanged { .. } => "mode_changed",
            Self::Attacked { .. } => "attacked",
            Self::Struck { .. } => "struck",
            Self::Crushed { .. } => "crushed",
            Self::Custom { name, .. } => name,
        }
    }
}

/// How many events a game's moves can add to one step.
pub(super) const OWN_EVENTS: usize = 4;
/// No step has more built-in events than there are kinds, so a game's events never crowd one out.
const BUILT_IN_EVENTS: usize = 7;

pub(super) type Events = List<Event, { BUILT_IN_EVENTS + OWN_EVENTS }>;

/// Everything that one step of a character did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The number of this step, from 1. It wraps, and a pause does not count.
    pub tick: u32,
    /// The mode after the step.
    pub mode: Mode,
    /// The [name](super::Move::name) of the game's move, while the mode is [`Mode::Custom`].
    pub own_move: Option<&'static str>,
    /// Where the body is and how it moved, for whatever steers it or follows it.
    pub feedback: Feedback,
    /// What the motor did: touches, steps, the landing and warnings.
    pub outcome: Outcome,
    /// Whether this tick is in a dash's window of invulnerability. Acting on it is up to the game.
    pub invulnerable: bool,
    /// The unit normal of the wall that the character runs along, slides down, climbs or hangs from.
    pub wall: Option<Vec3>,
    /// The tuned `ground.speed`, in m/s, against which speeds are normalised.
    pub run_speed: f32,
    /// How the ground underfoot feels, with its number for footsteps, if there is any.
    pub material: Option<Material>,
    pub(crate) climbed: Climbed,
    pub(super) events: Events,
}

impl Report {
    /// The mode's name, or that of the game's move while one is active.
    pub fn mode_name(&self) -> &'static str {
        self.own_move.unwrap_or(self.mode.name())
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// -1 during a wall run with the wall on the left, 1 with it on the right, and otherwise 0.
    pub fn wall_side(&self) -> f32 {
        match self.wall.filter(|_| self.mode == Mode::WallRun) {
            Some(normal) if normal.dot(self.feedback.velocity.cross(self.feedback.up)) > 0.0 => -1.0,
            Some(_) => 1.0,
            None => 0.0,
        }
    }

    /// What went wrong, if anything.
    pub const fn warnings(&self) -> Warnings {
        self.outcome.warnings
    }
}
