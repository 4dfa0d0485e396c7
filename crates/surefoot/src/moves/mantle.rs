//! Pulling up over a ledge: straight up, then forward, along a way that was swept before it began.

use glam::Vec3;

use super::action::Action;
use super::context::Context;
use super::ledge::Ledge;
use super::report::Reason;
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

impl Mantle {
    pub(super) fn enter(cx: &mut Context<'_>, Ledge { normal, rise, forward, collider, .. }: Ledge) -> Self {
        cx.memory.jump_press.take();
        cx.memory.coyote.take();
        let (rise, forward) = (max(rise, 0.0), max(forward, cx.profile.shape.skin));
        Self { normal, rise, forward, speed: (rise + forward) / cx.tuning().ledge.mantle_time, collider }
    }

    /// The way is spent even if something has moved into it, so a mantle always ends.
    pub(super) fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        if self.forward <= 0.0 {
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
}
