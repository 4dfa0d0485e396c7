//! Pulling up over a ledge: out from under it, straight up and then forward, along a way that was swept before it began.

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
    /// The metres still to go out from under an overhang.
    back: f32,
    /// The level velocity to hand back on top.
    kept: Vec3,
}

impl_state!(Mantle { normal, rise, forward, speed, collider, back, kept });

/// The ledge that the move `from` wants to go over.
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
    fn may_enter(from: &Active, cx: &Context<'_>) -> bool {
        matches!(from, Active::Hang(_) | Active::Climb(_) | Active::Swim(_)) || cx.may_grab_ledge()
    }

    fn enter(from: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let Ledge { normal, gap, rise, forward, collider, .. } = wanted_ledge(from, cx)?;
        if cx.is_taken(-normal, forward) {
            return None;
        }
        cx.memory.jump_press.take();
        cx.memory.coyote.take();
        let back = max(-gap, 0.0);
        let rise = max(rise, 0.0);
        let forward = max(forward, cx.profile.shape.skin);
        let tuning = &cx.tuning().ledge;
        let speed = (back + rise + forward) / tuning.mantle_time;
        // A shimmy or a climb's sideways speed is no run-up.
        let run_up = if from.footing() == Footing::Hold { Vec3::ZERO } else { cx.level_velocity() };
        Some(Self { normal, rise, forward, speed, collider, back, kept: run_up * tuning.keep_speed })
    }

    /// The way is spent even if something has moved into it, so a mantle always ends.
    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        // What rounding leaves of the way is not worth a tick of standing still.
        if self.forward <= 1e-4 {
            let asked = max(-cx.stick().dot(self.normal), 0.0) * cx.top_speed();
            let missing = max(min(self.speed, asked) + self.kept.dot(self.normal), 0.0);
            cx.motor.body.velocity = self.kept - self.normal * missing;
            cx.motor.find_ground(cx.profile.shape.radius);
            return Err(Reason::Finished);
        }
        let stride = self.speed * cx.seconds();
        let back = min(self.back, stride);
        let rise = min(self.rise, stride - back);
        let forward = min(self.forward, stride - back - rise);
        self.back -= back;
        self.rise -= rise;
        self.forward -= forward;
        let heading = if self.rise > 0.0 { cx.up() } else { -self.normal };
        // Cutting a corner would rub on the edge and lose some of the way, so each leg is swept by itself.
        let upward = cx.up() * rise;
        let (first, then) = if forward > 0.0 {
            (self.normal * back + upward, self.normal * -forward)
        } else {
            (self.normal * back, upward)
        };
        Ok(Action::new(Motion::holding(Glide::new(then, heading * self.speed), self.collider).after(first))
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
