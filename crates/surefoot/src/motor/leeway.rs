//! Open ground and open air. While the world has promised that nothing is near, the motor asks it nothing.

use glam::Vec3;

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
}

impl_state!(Leeway { metres, stamp, wait, is_clear });

impl Leeway {
    pub(super) const fn forget(&mut self) {
        (self.metres, self.is_clear) = (0.0, false);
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
        self.leeway.metres * self.leeway.metres > self.velocity.length_squared() * seconds * seconds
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
        let is_fenced =
            self.fences.0.iter().any(|fence| fence.gap < length && wish.dot(fence.normal) < 0.5 * length);
        if length >= self.body.leeway.metres || is_fenced {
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

    /// Asks for a new promise after a move that met nothing.
    pub(super) fn look_round(&mut self, seconds: f32) {
        let (body, shape) = (&*self.body, self.shape);
        let is_busy =
            !self.outcome.touches().is_empty() || self.outcome.step_rise != 0.0 || body.platform.is_some();
        let stamp = stamp_of(shape, self.world).filter(|_| !is_busy);
        let (Some(stamp), 0) = (stamp, body.leeway.wait) else {
            // A quiet move may still have grazed a wall by less than the margin, so this lasts only until the next.
            let wait = stamp.map_or(1, |_| body.leeway.wait - 1);
            self.body.leeway = Leeway {
                metres: 0.0,
                stamp: stamp.unwrap_or(0),
                wait,
                is_clear: stamp.is_some() && wait > 0,
            };
            return;
        };
        let stride = max(sqrt(body.velocity.length_squared()) * seconds, shape.margin);
        let capsule = Capsule { length: shape.height - 2.0 * shape.radius, ..self.capsule(body.place) };
        let (least, most) = (WORTHWHILE * stride + shape.skin, 10.0 * stride + 2.0 * shape.radius);
        let room = Room {
            capsule,
            ground: body.ground.map(|ground| ground.normal),
            least,
            most,
            layers: body.layers,
        };
        let metres = clamp(self.world.room(&room), 0.0, most);
        self.body.leeway = if metres >= least {
            Leeway { metres: metres - shape.skin, stamp, wait: 0, is_clear: true }
        } else {
            Leeway { metres: 0.0, stamp, wait: PATIENCE, is_clear: true }
        };
    }
}
