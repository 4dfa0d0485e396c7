//! What an agent tells its neighbours, so that they can agree who goes first.

use glam::Vec3;

use crate::flags::named_enum;
use crate::impl_state;

named_enum! {
    /// Whether a member of a crowd can be asked to make way.
    pub enum Stance {
        /// It cannot: it is a player, or an agent that has no errand or has been stopped.
        Firm = "firm",
        /// It is on its way.
        Travelling = "travelling",
        /// It waits for a route, and will soon be on its way.
        Starting = "starting",
        /// It stands on its goal, and steps aside for one who has no other way.
        Arrived = "arrived",
        /// It is blocked, and steps aside likewise.
        Waiting = "waiting",
        /// It is on a link, and can neither stop nor swerve.
        Crossing = "crossing",
    }
}

/// An agent's right of way, from [`Agent::claim`](crate::agent::Agent::claim).
///
/// One that is held up presses on whoever is in front. Those of a later rank make way, and press on others in its name.
/// That is priority inheritance, as in "Priority inheritance with backtracking for iterative multi-agent path finding"
/// by Okumura, Machida, Défago and Tamura, here without a grid and spreading by one body in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("priority", "avoidancePriority"))]
pub struct Claim {
    pub(crate) stance: Stance,
    /// The lower goes first.
    pub(crate) rank: u64,
    /// The rank in whose name it presses: its own, or that of one who presses on it.
    pub(crate) urge: u64,
    /// The id of the member whose rank that is.
    pub(crate) owner: u32,
    /// How many bodies lie between the two.
    pub(crate) hops: u8,
    /// How many are in front of it in its queue.
    pub(crate) place_in_line: u8,
    /// The level way that it wants clear, as long as it wants it.
    pub(crate) way: Vec3,
    /// Whether others keep it from going there.
    pub(crate) is_held: bool,
    /// Whether that has lasted so long that only rank counts, and no longer the order of a queue.
    pub(crate) insists: bool,
    /// Whether agents at rest must make way too.
    pub(crate) disturbs: bool,
}

impl_state!(Claim { stance, rank, urge, owner, hops, place_in_line, way, is_held, insists, disturbs });

impl Claim {
    /// The claim of a body that has no agent.
    pub const NONE: Self = Self {
        stance: Stance::Firm,
        rank: u64::MAX,
        urge: u64::MAX,
        owner: u32::MAX,
        hops: 0,
        place_in_line: 0,
        way: Vec3::ZERO,
        is_held: false,
        insists: false,
        disturbs: false,
    };

    /// Whether its member can be asked to make way.
    pub const fn stance(&self) -> Stance {
        self.stance
    }

    /// The lower is the more urgent.
    pub(crate) const fn precedence(&self) -> (u64, u8) {
        (self.urge, self.hops)
    }
}

impl Default for Claim {
    fn default() -> Self {
        Self::NONE
    }
}
