//! Open ground and open air. While the world has promised that nothing is near, the motor asks it nothing.

use glam::Vec3;

use super::run::Run;
use super::{Body, Motor, Shape};
use crate::impl_state;
use crate::math::{clamp, max, sqrt, tilt};
use crate::world::{Capsule, Room, World};

/// The strides that a promise must cover to be worth its query.
const WORTHWHILE: f32 = 2.0;
/// The ticks to wait after asking in vain.
const PATIENCE: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leeway {
    /// How far the body can go, along its ground if it has one.
    pub(crate) metres: f32,
    /// Of the world and the shape for which that holds.
    stamp: u32,
    wait: u8,
    /// Whether the last move met nothing, so that there is no overlap to leave.
    pub(super) is_clear: bool,
    pub(super) run: Run,
}

impl_state!(Leeway { metres, stamp, wait, is_clear, run });

impl Leeway {
    pub(super) const fn forget(&mut self) {
        (self.metres, self.run.metres, self.is_clear) = (0.0, 0.0, false);
    }

    pub(super) const fn spend(&mut self) {
        (self.metres, self.run.metres) = (0.0, 0.0);
    }
}

#[inline]
fn stamp_of(shape: &Shape, world: &dyn World) -> Option<u32> {
    world.stamp().map(|stamp| stamp as u32 ^ (stamp >> 32) as u32 ^ shape.fingerprint)
}

impl Body {
    /// Drops a promise that no longer holds, and says whether what is left should last through this tick.
    #[inline]
    pub(crate) fn is_in_the_open(&mut self, shape: &Shape, world: &dyn World, seconds: f32) -> bool {
        if self.leeway.is_clear && stamp_of(shape, world) != Some(self.leeway.stamp) {
            self.leeway.forget();
        }
        let metres = self.leeway.metres + self.leeway.run.metres;
        metres > 0.0 && metres * metres >= self.velocity.length_squared() * seconds * seconds
    }
}

impl Motor<'_> {
    /// Makes the whole move if the promise covers it, and otherwise ends the promise.
    #[inline]
    pub(super) fn coast(&mut self, wish: Vec3) -> bool {
        if self.body.leeway.metres == 0.0 {
            return false;
        }
        let length = sqrt(wish.length_squared());
        if length >= self.body.leeway.metres || self.is_fenced(wish, length) {
            self.body.leeway.metres = 0.0;
            return false;
        }
        self.body.leeway.metres -= length;
        match self.body.ground {
            Some(ground) => {
                self.outcome.travel = tilt(wish, ground.normal, self.body.up);
                self.body.place = self.body.place.moved(self.outcome.travel);
            }
            None => self.travel(wish),
        }
        true
    }

    #[inline]
    pub(super) fn is_fenced(&self, wish: Vec3, length: f32) -> bool {
        self.fences.0.iter().any(|fence| fence.gap < length && wish.dot(fence.normal) < 0.5 * length)
    }

    /// Asks for a new promise after a move: a straight run if it was a steady `walk`, or else room all round if it
    /// met nothing.
    pub(super) fn look_round(&mut self, walk: Option<Vec3>, seconds: f32) {
        let is_rough = self.outcome.step_rise != 0.0 || self.body.platform.is_some();
        let Some(stamp) = stamp_of(self.shape, self.world).filter(|_| !is_rough) else {
            self.body.leeway = Leeway { wait: 1, ..Leeway::default() };
            return;
        };
        let (wait, is_quiet) = (self.body.leeway.wait, self.outcome.touches().is_empty());
        let run = walk.map(|wish| self.next_run(wish, wait == 0)).unwrap_or_default();
        let was_steady = walk.is_some() && run.is_like(&self.body.leeway.run);
        let metres = if wait == 0 && is_quiet && !was_steady { self.room_all_round(seconds) } else { 0.0 };
        let (wait, is_clear) = match wait {
            _ if metres + run.metres > 0.0 => (0, true),
            0 if is_quiet || was_steady => (PATIENCE, is_quiet),
            // A quiet move may still have grazed a wall by less than the margin, so this lasts only until the next.
            _ => (wait.saturating_sub(1), is_quiet && wait > 1),
        };
        self.body.leeway = Leeway { metres, stamp, wait, is_clear, run };
    }

    fn room_all_round(&self, seconds: f32) -> f32 {
        let (body, shape) = (&*self.body, self.shape);
        let stride = max(sqrt(body.velocity.length_squared()) * seconds, shape.margin);
        let capsule = Capsule { length: shape.height - 2.0 * shape.radius, ..self.capsule(body.place) };
        let (least, most) = (WORTHWHILE * stride + shape.skin, 10.0 * stride + 2.0 * shape.radius);
        let ground = body.ground.map(|ground| ground.normal);
        let room = Room { capsule, ground, along: None, least, most, layers: body.layers };
        let metres = clamp(self.world.room(&room), 0.0, most);
        if metres >= least { metres - shape.skin } else { 0.0 }
    }
}
