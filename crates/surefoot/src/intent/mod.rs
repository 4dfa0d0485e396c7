//! What the outside asks of a character, and what it learns back.
//!
//! ```
//! use surefoot::{Character, Intent, Tick, Tuning, intent::Blow, math::Vec3, world::Floor};
//!
//! let (profile, mut hero) = (Tuning::ADVENTURE.build()?, Character::at([0.0; 3]));
//! let strafe = Intent::at_velocity(Vec3::X * 3.0).facing(Vec3::Z);
//! let feedback = hero.step(&profile, &strafe, &Floor::default(), Tick::hz(60)).feedback;
//! assert!(feedback.facing == Vec3::Z && (feedback.travel.x - 0.05).abs() < 1e-6);
//!
//! let report = hero.step(&profile, &strafe.struck(Blow::new([0.0, 5.0, 2.0])), &Floor::default(), Tick::hz(60));
//! assert!(!report.feedback.in_control);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

mod climbed;
mod feedback;
mod fences;

pub(crate) use climbed::Climbed;
pub use feedback::Feedback;
pub use fences::{Fence, Fences};
use glam::Vec3;

use crate::flags::flags;
use crate::impl_state;
use crate::input::{Button, Buttons};
use crate::math::{clamp, tame, vector};
use crate::state::impl_choice;

/// The fastest that anything may ask a body to move, in m/s.
pub(crate) const SPEED_LIMIT: f32 = 10_000.0;

/// Everything that a player, a path or an animation asks of a character in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// How to move.
    pub drive: Drive,
    /// Which way to face.
    pub facing: Facing,
    /// The buttons.
    pub buttons: Buttons,
    /// Where the player looks, as a world direction, or zero. It steers a wall run up and down, aims a dash
    /// under `dash.along_aim`, and is free for a game's own moves.
    pub aim: Vec3,
    /// A blow that lands in this tick.
    pub blow: Option<Blow>,
    /// Events that an animation reached in this tick.
    pub cues: Cues,
    /// Limits on this tick's motion, from neighbours and from a navmesh's borders.
    pub fences: Fences,
}

/// The one source of a character's own motion in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drive {
    /// A world direction whose length, up to 1, is the stick's tilt. The tuning's speeds and accelerations
    /// apply.
    Stick(Vec3),
    /// A velocity in m/s, from a source that has applied its own limits. It is taken at once.
    Velocity(Vec3),
    /// Metres to move in this tick, from root motion. It replaces level motion; gravity still acts.
    Displacement(Vec3),
    /// Metres to move in this tick in any direction, with no gravity, as a clip that vaults or climbs does.
    /// Surfaces still stop the body.
    Free(Vec3),
    /// One of those two, from a clip that has taken over from a player who still holds the stick. See
    /// [`Intent::over_stick`].
    Clip(ClipDrive),
}

/// A clip's motion, and the stick that it has taken over from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClipDrive {
    /// Metres to move in this tick.
    pub displacement: Vec3,
    /// Whether that is as [`Drive::Free`], and not as [`Drive::Displacement`].
    pub is_free: bool,
    /// It moves nothing, but aims a dash or an attack.
    pub stick: Vec3,
}

/// The one writer of a character's facing in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Facing {
    /// Turn toward the motion, as fast as the tuning allows.
    Motion,
    /// Face this direction at once, as a mouse or an agent that limits its own turn does.
    Toward(Vec3),
    /// Turn by these radians, anticlockwise about up, as a clip does.
    Turn(f32),
}

/// A hit that a character takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("knockback", "LaunchCharacter"))]
pub struct Blow {
    /// The velocity that it gives, in m/s. If it points upward, the character is launched and has no
    /// control until it lands. Otherwise it is knockback, which adds to other motion and fades.
    pub velocity: Vec3,
    /// Seconds without control, or `None` for the tuning's `hurt.stun_time`. Zero only shoves.
    pub stun: Option<f32>,
}

impl_state!(Blow { velocity, stun });
impl_state!(Intent { drive, facing, buttons, aim, blow, cues, fences });
impl_choice!(Drive { 0 => Stick(stick), 1 => Velocity(velocity), 2 => Displacement(displacement), 3 => Free(free), 4 => Clip(clip) });
impl_state!(ClipDrive { displacement, is_free, stick });
impl_choice!(Facing { 0 => Motion, 1 => Toward(direction), 2 => Turn(radians) });

impl Blow {
    /// A blow that gives `velocity` and stuns for the tuned time.
    pub fn new(velocity: impl Into<[f32; 3]>) -> Self {
        Self { velocity: vector(velocity), stun: None }
    }

    /// The same blow with its own stun.
    #[must_use]
    pub const fn stunning(mut self, seconds: f32) -> Self {
        self.stun = Some(seconds);
        self
    }
}

flags! {
    /// Events from an animation that a move may be waiting for.
    pub struct Cues {
        /// The attack's clip has reached its end.
        ACTION_END = 0, "action_end";
        /// The crouch or stand clip has reached the moment to resize the capsule.
        RESIZE = 1, "resize";
        /// A clip is playing that a jump may cancel, so one may interrupt its attack.
        CANCELLABLE = 2, "cancellable";
        /// A clip is playing that may not be cancelled now. A jump or a dash waits in its buffer.
        COMMITTED = 3, "committed";
        /// A clip will move the body from the second tick of an attack, which therefore does not lunge in its first.
        ATTACK_CLIP = 4, "attack_clip";
        /// The same for a heavy attack.
        HEAVY_ATTACK_CLIP = 5, "heavy_attack_clip";
    }
}

impl Intent {
    /// No input.
    pub const IDLE: Self = Self {
        drive: Drive::Stick(Vec3::ZERO),
        facing: Facing::Motion,
        buttons: Buttons::NONE,
        aim: Vec3::ZERO,
        blow: None,
        cues: Cues::NONE,
        fences: Fences::NONE,
    };

    /// A stick held in a world direction. Its length, up to 1, is the tilt.
    #[inline]
    pub fn toward(direction: impl Into<[f32; 3]>) -> Self {
        Self { drive: Drive::Stick(vector(direction)), ..Self::IDLE }
    }

    /// Moving at `velocity`, in m/s.
    pub fn at_velocity(velocity: impl Into<[f32; 3]>) -> Self {
        Self { drive: Drive::Velocity(vector(velocity)), ..Self::IDLE }
    }

    /// Moving by `displacement` metres in this tick.
    pub fn displaced(displacement: impl Into<[f32; 3]>) -> Self {
        Self { drive: Drive::Displacement(vector(displacement)), ..Self::IDLE }
    }

    /// Moving by `displacement` metres in this tick, in any direction and with no gravity.
    pub fn lifted(displacement: impl Into<[f32; 3]>) -> Self {
        Self { drive: Drive::Free(vector(displacement)), ..Self::IDLE }
    }

    /// The same motion of a clip, for a player who holds `stick` meanwhile. A dash or an attack then goes that way.
    #[must_use]
    pub fn over_stick(mut self, stick: impl Into<[f32; 3]>) -> Self {
        let (stick, is_free) = (vector(stick), matches!(self.drive, Drive::Free(_)));
        if let Drive::Displacement(displacement) | Drive::Free(displacement) = self.drive
            && stick != Vec3::ZERO
        {
            self.drive = Drive::Clip(ClipDrive { displacement, is_free, stick });
        }
        self
    }

    /// Also holds `button` down. To keep taps between ticks, use [`with_buttons`](Self::with_buttons).
    #[must_use]
    pub const fn holding(mut self, button: Button) -> Self {
        self.buttons = self.buttons.holding(button);
        self
    }

    /// Replaces the buttons.
    #[must_use]
    #[inline]
    pub const fn with_buttons(mut self, buttons: Buttons) -> Self {
        self.buttons = buttons;
        self
    }

    /// Faces `direction` instead of following the motion.
    #[must_use]
    pub fn facing(mut self, direction: impl Into<[f32; 3]>) -> Self {
        self.facing = Facing::Toward(vector(direction));
        self
    }

    /// Turns by `radians` instead of following the motion.
    #[must_use]
    pub const fn turning(mut self, radians: f32) -> Self {
        self.facing = Facing::Turn(radians);
        self
    }

    /// Also aims along `direction`.
    #[must_use]
    pub fn aiming(mut self, direction: impl Into<[f32; 3]>) -> Self {
        self.aim = vector(direction);
        self
    }

    /// Also takes `blow`.
    #[must_use]
    pub const fn struck(mut self, blow: Blow) -> Self {
        self.blow = Some(blow);
        self
    }

    /// Also passes on an animation's `cues`.
    #[must_use]
    pub const fn cued(mut self, cues: Cues) -> Self {
        self.cues = self.cues.with(cues);
        self
    }

    /// Replaces the fences.
    #[must_use]
    pub const fn within(mut self, fences: Fences) -> Self {
        self.fences = fences;
        self
    }

    /// Whether it is of the common kind that [`make_sound`](Self::make_sound) would leave alone.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        matches!((self.drive, self.facing, self.blow), (Drive::Stick(stick), Facing::Motion, None) if stick.length_squared() <= 1.0)
            && self.aim.length_squared() <= 1.0
    }

    /// Drops each non-finite part and shortens each huge one. Returns whether all parts were finite.
    #[inline(never)]
    pub(crate) fn make_sound(&mut self, seconds: f32) -> bool {
        let Self { drive, facing, buttons: _, aim, blow, cues: _, fences: _ } = self;
        let mut sound = true;
        let mut limit = |vector: &mut Vec3, most: f32| {
            let tamed = tame(*vector, most);
            sound &= tamed.is_some();
            *vector = tamed.unwrap_or(Vec3::ZERO);
            tamed.is_some()
        };
        let usable = match drive {
            Drive::Stick(stick) => limit(stick, 1.0),
            Drive::Velocity(velocity) => limit(velocity, SPEED_LIMIT),
            Drive::Displacement(displacement) | Drive::Free(displacement) => {
                limit(displacement, SPEED_LIMIT * seconds)
            }
            Drive::Clip(ClipDrive { displacement, stick, .. }) => {
                limit(stick, 1.0);
                limit(displacement, SPEED_LIMIT * seconds)
            }
        };
        if !usable {
            *drive = Self::IDLE.drive;
        }
        limit(aim, 1.0);
        if let Facing::Toward(direction) = facing {
            limit(direction, 1.0);
        }
        if let Some(Blow { velocity, stun }) = blow {
            if limit(velocity, SPEED_LIMIT) && stun.is_none_or(f32::is_finite) {
                *stun = stun.map(|seconds| clamp(seconds, 0.0, 600.0));
            } else {
                *blow = None;
                sound = false;
            }
        }
        if matches!(facing, Facing::Turn(radians) if !radians.is_finite()) {
            *facing = Facing::Turn(0.0);
            sound = false;
        }
        sound
    }
}

impl Default for Intent {
    fn default() -> Self {
        Self::IDLE
    }
}
