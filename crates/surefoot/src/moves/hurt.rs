//! Hit stun, knockback and launch.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{EventKind, Reason};
use super::swim;
use crate::impl_state;
use crate::input::{ComboQueue, Cooldown};
use crate::math::{flatten, min, tame};
use crate::settings::table;

table! {
    /// Taking blows.
    pub struct HurtTuning in "hurt" {
        /// Whether blows do anything.
        enabled: bool = true;
        /// How long a blow takes control away, unless it gives its own time.
        stun_time: f32 = 0.4, "s", 0.0, 600.0;
        /// How fast knockback fades. It carries the body its speed / drag metres.
        knockback_drag: f32 = 8.0, "1/s", 0.1, 1000.0;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Hurt {
    stun: Cooldown,
    launched: bool,
}

impl_state!(Hurt { stun, launched });

impl BuiltIn for Hurt {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        cx.intent.blow.is_some() && cx.tuning().hurt.enabled
    }

    /// Takes this tick's blow, from any mode. A blow with no stun moves the body and starts nothing.
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let blow = cx.intent.blow?;
        cx.announce(EventKind::Struck { velocity: blow.velocity });
        let (up, stunning, aloft) = (cx.up(), blow.stun != Some(0.0), cx.mode == Mode::Launched);
        let (rise, body) = (blow.velocity.dot(up), &mut *cx.motor.body);
        let launched = rise > 1e-3;
        if launched {
            body.set_velocity(blow.velocity);
            cx.memory.coyote.take();
        } else {
            let shove = body.shove + body.in_plane(flatten(blow.velocity, up));
            body.shove = tame(shove, crate::intent::SPEED_LIMIT).unwrap_or_default();
            if stunning && !aloft {
                body.velocity = up * min(body.velocity.dot(up), 0.0);
            }
            if body.ground.is_none() {
                body.velocity += up * rise;
            }
        }
        let mut stun = Cooldown::default();
        stun.start(blow.stun.unwrap_or(cx.tuning().hurt.stun_time));
        stunning.then(|| {
            cx.memory.combo = ComboQueue::default();
            Self { stun, launched: launched || aloft }
        })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        if !cx.tuning().hurt.enabled {
            return Err(Reason::Disabled);
        }
        if !self.launched && self.stun.is_ready() {
            return Err(Reason::Finished);
        }
        self.stun.advance(cx.tick);
        // A launch carries on out of the water, and swimming takes over when it comes down again.
        let afloat = if self.launched { None } else { swim::floating(cx) };
        let motion = afloat.unwrap_or_else(|| cx.walk_or_fall(cx.braking(), cx.coasting()));
        Ok(Action::new(motion).facing(Vec3::ZERO).committed())
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        if self.launched { Mode::Launched } else { Mode::Stunned }
    }

    fn inertia(&self) -> Inertia {
        Inertia::Keeps
    }

    fn footing(&self) -> Footing {
        if self.launched { Footing::Air } else { Footing::Either }
    }
}
