//! Crossing a navmesh's link with the body's own moves.
//!
//! A baker tries a [`Technique`] with a [`Crossing`], and stores it as a [`Traversal`] if it works. An agent later plays
//! the same crossing, which gives a stick and buttons as a player would.

mod crossing;
mod landing;

pub use crossing::{Crossing, Progress};
use glam::Vec3;
pub use landing::{footing, stick_to_land};

use crate::agent::LinkTuning;
use crate::flags::flags;
use crate::settings::{Settings, Value};
use crate::state::Hasher;
use crate::{Mode, Tuning, impl_state};

flags! {
    /// The moves that a link takes.
    pub struct LinkKinds {
        /// Going over an edge with no jump.
        DROP = 0, "drop";
        /// A jump, and any more in the air.
        JUMP = 1, "jump";
        /// A vault.
        VAULT = 2, "vault";
        /// Pulling up over an edge, from the air, a hang or water.
        MANTLE = 3, "mantle";
        /// Climbing, with the pull over the top.
        CLIMB = 4, "climb";
        /// Swimming.
        SWIM = 5, "swim";
        /// A dash.
        DASH = 6, "dash";
        /// A wall run.
        WALL_RUN = 7, "wall_run";
    }
}

impl LinkKinds {
    /// Those that an agent's settings allow.
    pub fn allowed_by(links: &LinkTuning) -> Self {
        let LinkTuning { drop, jump, vault, mantle, climb, swim, dash, wall_run, max_drop: _ } = *links;
        let kinds = [
            (drop, Self::DROP),
            (jump, Self::JUMP),
            (vault, Self::VAULT),
            (mantle, Self::MANTLE),
            (climb, Self::CLIMB),
            (swim, Self::SWIM),
            (dash, Self::DASH),
            (wall_run, Self::WALL_RUN),
        ];
        kinds.into_iter().filter(|(is_allowed, _)| *is_allowed).fold(Self::NONE, |all, (_, kind)| all | kind)
    }

    /// These, and what a link takes if it goes on in `mode`.
    #[must_use]
    pub const fn and_then(self, mode: Mode) -> Self {
        self.with(match mode {
            Mode::Fall | Mode::Slip | Mode::WallSlide if !self.contains(Self::JUMP) => Self::DROP,
            Mode::Jump => Self::JUMP,
            Mode::Vault => Self::VAULT,
            Mode::Hang | Mode::Mantle if !self.contains(Self::CLIMB) => Self::MANTLE,
            Mode::Climb => Self::CLIMB,
            Mode::Swim => Self::SWIM,
            Mode::Dash => Self::DASH,
            Mode::WallRun => Self::WALL_RUN,
            _ => Self::NONE,
        })
    }
}

/// How to play a link. It counts in metres and not in ticks, so it holds at any rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Technique {
    /// The level unit vector to run along from the link's start.
    pub heading: Vec3,
    /// The most m/s at which the body may pass the start, going any way.
    pub entry_speed: f32,
    /// The metres to run before the take-off.
    pub run_up: f32,
    /// The stick's tilt meanwhile. Over 1 it sprints.
    pub pace: f32,
    /// The least m/s along the heading at the take-off. A body that has been held up balks there.
    pub take_off_speed: f32,
    /// The metres that its jump is to rise. At zero it does not jump.
    pub jump_height: f32,
    /// The jumps to make in the air, each at the top of the last.
    pub air_jumps: u32,
    /// Whether it dashes at the top of its last jump.
    pub dashes: bool,
    /// Whether it then steers to land on the link's end. If not, it keeps pushing along the heading.
    pub steers: bool,
}

impl_state!(Technique {
    heading,
    entry_speed,
    run_up,
    pace,
    take_off_speed,
    jump_height,
    air_jumps,
    dashes,
    steers
});

/// A link that a body crosses by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Traversal {
    /// How.
    pub technique: Technique,
    /// The moves that it takes.
    pub kinds: LinkKinds,
    /// How long it takes, with its run-up.
    pub seconds: f32,
    /// The most metres that the feet go under the link's start.
    pub drop: f32,
}

impl Traversal {
    /// One with these parts.
    pub const fn new(technique: Technique, kinds: LinkKinds, seconds: f32, drop: f32) -> Self {
        Self { technique, kinds, seconds, drop }
    }
}

/// A number that tells whether links were found for a tuning. It is never zero, and leaves out attacks and blows.
pub fn fingerprint(tuning: &Tuning) -> u32 {
    let mut hasher = Hasher::new();
    for field in Tuning::fields().filter(|field| !matches!(field.table, "attack" | "hurt")) {
        // A setting that a later release adds is at its default in an old tuning, and must not change the number.
        let value = tuning.get(field).filter(|value| Some(value) != Tuning::ADVENTURE.get(field).as_ref());
        let Some(value) = value else { continue };
        let mut add_text = |text: &str| text.bytes().for_each(|byte| hasher.add(&u32::from(byte)));
        add_text(field.table);
        add_text(field.name);
        match value {
            Value::Choice(name) => add_text(name),
            Value::Number(number) => hasher.add(&number),
            Value::Count(count) => hasher.add(&count),
            Value::Flag(flag) => hasher.add(&flag),
            Value::Curve(curve) => curve.keys().iter().for_each(|key| hasher.add(key)),
        }
    }
    hasher.finish() as u32 | 1
}
