//! What happened to a character, in an engine's own types.

use alloc::string::String;

use surefoot::agent::{Mistakes, Status};
use surefoot::dynamics::Exchange;
use surefoot::math::Vec3;
use surefoot::motor::{Touch, Warnings};
use surefoot::moves::{EventKind, JumpKind, Reason};
use surefoot::world::{ColliderId, Surface};
use surefoot::{Button, Mode, Report};

/// Something that happened in a tick. `V` is the engine's vector, `C` its name for a collider, and `S` the
/// text of a marker's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Event")]
pub enum Happening<V, C, S = String> {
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
    /// Its mode changed.
    #[non_exhaustive]
    ModeChanged {
        /// The mode before.
        from: Mode,
        /// The mode now.
        to: Mode,
        /// The cause.
        why: Reason,
        /// The name of the game's own move that it was in, if any.
        from_move: Option<&'static str>,
        /// The name of the game's own move that it is in now, if any.
        to_move: Option<&'static str>,
    },
    /// It began an attack.
    #[non_exhaustive]
    Attacked {
        /// The button that asked for it.
        button: Button,
        /// The direction that was held with the button, if any.
        direction: Option<V>,
        /// How many attacks came straight before it.
        chain: u32,
    },
    /// It took a blow.
    #[non_exhaustive]
    Struck {
        /// The blow's velocity, in m/s.
        velocity: V,
    },
    /// It has no room. If what squeezes it can move, that now passes through it.
    #[non_exhaustive]
    Crushed {
        /// What squeezes it, if the engine has a name for that.
        collider: Option<C>,
    },
    /// It ran into a collider or landed on one, or one ran into it.
    #[non_exhaustive]
    Touched {
        /// The collider.
        collider: C,
        /// Where, in the world.
        point: V,
        /// The unit direction from there toward the character.
        normal: V,
        /// How fast it was moving into the collider, in m/s.
        speed: f32,
    },
    /// One of its clips passed the marker with this name.
    Marker(S),
    /// Its agent's status changed to this.
    Status(Status),
    /// Its agent found these mistakes in its set-up. Each is reported once.
    Mistakes(Mistakes),
    /// These went wrong in its step. One that goes on for many steps is reported in the first.
    Warnings(Warnings),
    /// The game's own move sent an event.
    #[non_exhaustive]
    Custom {
        /// What the move calls it.
        name: &'static str,
        /// The number that the move sent with it.
        value: f32,
    },
    /// An event from a later release of the core than this crate knows.
    Other(EventKind),
}

impl<V: From<[f32; 3]>, C, S> Happening<V, C, S> {
    // `EventKind` may grow, so the compiler demands a last arm. The lint refuses to let a known kind fall into it.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    fn of_event(event: EventKind, name: &impl Fn(ColliderId) -> Option<C>) -> Self {
        match event {
            EventKind::Jumped { kind, from, .. } => Self::Jumped { kind, from },
            EventKind::Landed { impact_speed, fall_height, surface, .. } => {
                Self::Landed { impact_speed, fall_height, surface }
            }
            EventKind::Stepped { height, .. } => Self::Stepped { height },
            EventKind::ModeChanged { from, to, why, from_move, to_move, .. } => {
                Self::ModeChanged { from, to, why, from_move, to_move }
            }
            EventKind::Attacked { button, direction, chain, .. } => {
                Self::Attacked { button, direction: direction.map(convert), chain }
            }
            EventKind::Struck { velocity, .. } => Self::Struck { velocity: convert(velocity) },
            EventKind::Crushed { collider, .. } => Self::Crushed { collider: name(collider) },
            EventKind::Custom { name, value, .. } => Self::Custom { name, value },
            _ => Self::Other(event),
        }
    }

    /// A step's events, and then its touches of what the engine has a name for.
    pub(crate) fn all_in(
        report: &Report,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Self> {
        let (events, touches) = (report.events(), report.outcome.touches());
        // One pass over both lists, since only one closure can own `name`.
        (0..events.len() + touches.len()).filter_map(move |index| {
            if let Some(event) = events.get(index) {
                return Some(Self::of_event(event.kind, &name));
            }
            let touch = touches
                .get(index - events.len())
                .filter(|touch| touch.surface.collider != ColliderId::FENCE)?;
            Self::of_touch(touch, &name)
        })
    }

    /// An exchange's blow as [`Struck`](Self::Struck), and then its touches. `name` gives the engine's name for a
    /// collider.
    pub fn of_exchange(
        exchange: &Exchange,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Self> {
        let blow = exchange.blow().map(|velocity| Self::Struck { velocity: convert(velocity) });
        let touches = exchange.touches().iter().filter_map(move |touch| Self::of_touch(touch, &name));
        blow.into_iter().chain(touches)
    }

    /// Nothing, if the engine has no name for the collider.
    fn of_touch(touch: &Touch, name: &impl Fn(ColliderId) -> Option<C>) -> Option<Self> {
        Some(Self::Touched {
            collider: name(touch.surface.collider)?,
            point: convert(touch.point),
            normal: convert(touch.normal),
            speed: touch.speed,
        })
    }
}

fn convert<V: From<[f32; 3]>>(vector: Vec3) -> V {
    V::from(vector.to_array())
}
