//! Pulling up over a ledge: straight up, then forward, along a way that was swept before it began.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::modes::{Active, Mode};
use super::report::Reason;
use super::swim;
use crate::impl_state;
use crate::math::{Glide, max, min};
use crate::motor::Motion;
use crate::world::ColliderId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mantle {
    normal: Vec3,
    rise: f32,
    forward: f32,
    speed: f32,
    collider: ColliderId,
}

impl_state!(Mantle { normal, rise, forward, speed, collider });

/// The ledge that the move `from` wants to go over.
#[inline]
fn wanted_ledge(from: &Active, cx: &mut Context<'_>) -> Option<Ledge> {
    cx.high_ledge = None;
    match from {
        Active::Hang(hang) => hang.pulling_up(cx),
        Active::Climb(climb) => climb.topping_out(cx),
        Active::Swim(_) => swim::climbing_out(cx),
        _ if cx.grounded() => None,
        _ => {
            let ledge = cx.ledge_from_air()?;
            if ledge.height <= cx.hang_height() {
                return Some(ledge);
            }
            // Too high to go straight over. Keeping it spares the hang a second search.
            cx.high_ledge = Some(ledge);
            None
        }
    }
}

impl BuiltIn for Mantle {
    #[inline]
    fn enter(from: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let Ledge { normal, rise, forward, collider, .. } = wanted_ledge(from, cx)?;
        cx.memory.jump_press.take();
        cx.memory.coyote.take();
        let (rise, forward) = (max(rise, 0.0), max(forward, cx.profile.shape.skin));
        Some(Self {
            normal,
            rise,
            forward,
            speed: (rise + forward) / cx.tuning().ledge.mantle_time,
            collider,
        })
    }

    /// The way is spent even if something has moved into it, so a mantle always ends.
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        // What rounding leaves of the way is not worth a tick of standing still.
        if self.forward <= 1e-4 {
            let asked = max(-cx.stick().dot(self.normal), 0.0) * cx.top_speed();
            cx.motor.body.velocity = self.normal * -min(self.speed, asked);
            cx.motor.find_ground(cx.profile.shape.radius);
            return Err(Reason::Finished);
        }
        let stride = self.speed * cx.seconds();
        let rise = min(self.rise, stride);
        let forward = min(self.forward, stride - rise);
        (self.rise, self.forward) = (self.rise - rise, self.forward - forward);
        let heading = if self.rise > 0.0 { cx.up() } else { -self.normal };
        let glide = Glide::new(cx.up() * rise - self.normal * forward, heading * self.speed);
        Ok(Action::new(Motion::holding(glide, self.collider))
            .facing(-self.normal)
            .on_wall(self.normal)
            .committed())
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Mantle
    }

    fn inertia(&self) -> Inertia {
        Inertia::Sets
    }

    fn footing(&self) -> Footing {
        Footing::Either
    }
}
