//! What happened to a character, in an engine's own types.

use surefoot::agent::{Mistakes, Status};
use surefoot::math::Vec3;
use surefoot::moves::{EventKind, JumpKind, Reason};
use surefoot::world::ColliderId;
use surefoot::{Button, Mode, Report};

/// Something that happened in a tick. `V` is the engine's vector, and `C` its name for a collider.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening<V, C> {
    /// The character jumped.
    #[non_exhaustive]
    Jumped {
        /// What it pushed off.
        kind: JumpKind,
    },
    /// It came down on the ground.
    #[non_exhaustive]
    Landed {
        /// The downward speed at impact, in m/s.
        impact_speed: f32,
        /// The metres fallen from the peak.
        fall_height: f32,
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
    /// It ran into a collider, or landed on one.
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
    Marker(String),
    /// Its agent's status changed to this.
    Status(Status),
    /// Its agent found these mistakes in its set-up. Each is reported once.
    Mistakes(Mistakes),
}

impl<V: From<[f32; 3]>, C> Happening<V, C> {
    pub(crate) fn all_in(
        report: &Report,
        name: impl Fn(ColliderId) -> Option<C>,
    ) -> impl Iterator<Item = Self> {
        let theirs = |vector: Vec3| V::from(vector.to_array());
        let events = report.events().iter().filter_map(move |event| {
            Some(match event.kind {
                EventKind::Jumped { kind, .. } => Self::Jumped { kind },
                EventKind::Landed { impact_speed, fall_height, .. } => {
                    Self::Landed { impact_speed, fall_height }
                }
                EventKind::Stepped { height, .. } => Self::Stepped { height },
                EventKind::ModeChanged { from, to, why, .. } => Self::ModeChanged { from, to, why },
                EventKind::Attacked { button, direction, chain, .. } => {
                    Self::Attacked { button, direction: direction.map(theirs), chain }
                }
                EventKind::Struck { velocity, .. } => Self::Struck { velocity: theirs(velocity) },
                _ => return None,
            })
        });
        let touches =
            report.outcome.touches().iter().filter(|touch| touch.surface.collider != ColliderId::FENCE);
        events.chain(touches.filter_map(move |touch| {
            let (point, normal) = (theirs(touch.point), theirs(touch.normal));
            Some(Self::Touched { collider: name(touch.surface.collider)?, point, normal, speed: touch.speed })
        }))
    }
}
