//! Promises from a world that keeps still: room all round, a straight run or an arc. While one lasts, the motor asks nothing.

use glam::Vec3;

use super::arc::Arc;
use super::run::Run;
use super::{Body, Motor, Shape};
use crate::impl_state;
use crate::math::{clamp, flatten, max, sqrt, tilt};
use crate::world::{Capsule, Filter, Room, Tags, World};

/// The strides that a promise must cover to be worth its query.
const WORTHWHILE: f32 = 2.0;
/// The ticks to wait after asking in vain.
const PATIENCE: u8 = 2;

/// At most one of the three promises has any length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Leeway {
    /// How far the body can go any way, along its ground if it has one.
    pub(crate) metres: f32,
    /// Of the world and the shape for which the promise holds.
    stamp: u32,
    wait: u8,
    /// Whether the last move met nothing, so that there is no overlap to leave.
    pub(super) is_clear: bool,
    /// Whether the run or the arc ends at something, so that there is no use in asking for more of it.
    pub(super) is_cut: bool,
    pub(super) run: Run,
    pub(super) arc: Arc,
}

impl_state!(Leeway { metres, stamp, wait, is_clear, is_cut, run, arc });

impl Leeway {
    pub(super) const fn forget(&mut self) {
        self.spend();
        self.is_clear = false;
    }

    pub(super) const fn spend(&mut self) {
        self.metres = 0.0;
        self.narrow();
    }

    /// Keeps only room all round, which holds for any height and any filter.
    pub(super) const fn narrow(&mut self) {
        (self.run.metres, self.arc.seconds) = (0.0, 0.0);
    }

    #[inline]
    pub(super) fn is_live(&self) -> bool {
        self.metres + self.run.metres + self.arc.seconds > 0.0
    }
}

#[inline]
fn stamp_of(shape: &Shape, world: &dyn World) -> Option<u32> {
    world.stamp().map(|stamp| stamp as u32 ^ (stamp >> 32) as u32 ^ shape.fingerprint)
}

impl Body {
    /// Whether the body has a promise that holds, is at its full height, and is neither pushed nor locked.
    #[inline(always)]
    pub(crate) fn is_at_ease(&self, shape: &Shape, world: &dyn World) -> bool {
        let bits = |vector: Vec3| vector.x.to_bits() | vector.y.to_bits() | vector.z.to_bits();
        let is_free = (bits(self.shove) | bits(self.lock)) << 1 == 0;
        (self.leeway.is_live() & self.leeway.is_clear & (self.height == shape.height) & is_free)
            && stamp_of(shape, world) == Some(self.leeway.stamp)
    }

    /// Drops a promise that no longer holds, and says whether gathering what is near is likely to be wasted.
    #[inline]
    pub(crate) fn is_in_the_open(&mut self, shape: &Shape, world: &dyn World, seconds: f32) -> bool {
        if self.leeway.is_clear && stamp_of(shape, world) != Some(self.leeway.stamp) {
            self.leeway.forget();
        }
        let metres = self.leeway.run.metres;
        let lasts = metres * metres >= self.velocity.length_squared() * seconds * seconds;
        self.leeway.is_live()
            && (!self.leeway.is_cut || (lasts && metres > 0.0) || self.leeway.arc.seconds >= seconds)
    }
}

impl Motor<'_> {
    /// Walks the whole of a level `wish` if a promise covers it, and otherwise changes nothing.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn walk_unasked(&mut self, wish: Vec3, velocity: Vec3) -> bool {
        let (Some(ground), length) = (&self.body.ground, sqrt(wish.length_squared())) else { return false };
        let normal = ground.normal;
        if self.is_fenced(wish, length) {
            return false;
        }
        let level = if length < self.body.leeway.metres {
            (self.body.leeway.metres, self.body.velocity) = (self.body.leeway.metres - length, velocity);
            wish
        } else if let Some(level) = self.run_on(wish, length, velocity) {
            level
        } else {
            return false;
        };
        self.outcome.travel = tilt(level, normal, self.body.up);
        self.body.place = self.body.place.moved(self.outcome.travel);
        true
    }

    /// The same in the air.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn fly_unasked(&mut self, wish: Vec3, velocity: Vec3, seconds: f32) -> bool {
        let length = sqrt(wish.length_squared());
        if self.is_fenced(wish, length) {
            return false;
        }
        let body = &mut *self.body;
        if length < body.leeway.metres {
            body.leeway.metres -= length;
        } else if !body.leeway.arc.follow(wish, body.up, seconds) {
            return false;
        }
        (body.velocity, body.place) = (velocity, body.place.moved(wish));
        (body.fallen, self.outcome.travel) = (max(body.fallen - wish.dot(body.up), 0.0), wish);
        true
    }

    #[inline]
    fn is_fenced(&self, wish: Vec3, length: f32) -> bool {
        self.fences.0.iter().any(|fence| fence.gap < length && wish.dot(fence.normal) < 0.5 * length)
    }

    /// Asks for a promise in place of one that does not cover `wish`, before any sweep is made. The body's velocity is
    /// about to become `velocity`.
    pub(super) fn renew(&mut self, wish: Vec3, velocity: Vec3, seconds: f32) -> bool {
        let old = self.body.leeway;
        self.body.leeway.spend();
        if self.is_fenced(wish, wish.length()) {
            return false;
        }
        let (before, is_grounded) = (self.body.velocity, self.body.ground.is_some());
        let goes_on =
            old.run.takes(wish, self.body.up) || (old.arc.seconds > 0.0 && old.arc.seconds < seconds);
        if goes_on && old.is_cut || (old.run.metres > 0.0 && old.run.has_walls() && !goes_on) {
            return false;
        }
        if goes_on && is_grounded {
            self.ask_for_run(wish);
        } else if is_grounded && before == velocity && wish != Vec3::ZERO && self.sees_all() {
            self.body.leeway.run = Run::toward(wish);
            self.ask_for_run(wish);
        } else if !is_grounded && self.prefers_arc(before, velocity) {
            self.ask_for_arc(before, (before - velocity).dot(self.body.up) / seconds, seconds);
        } else {
            self.ask_for_room(velocity, seconds);
            self.body.leeway.wait = if self.body.leeway.is_live() { 0 } else { PATIENCE + 1 };
        }
        self.body.leeway.is_live()
    }

    /// Asks for a promise after a move that began at the velocity `before`. `walk` is its wish, if it was a walk.
    pub(super) fn look_round(&mut self, walk: Option<Vec3>, before: Vec3, seconds: f32) {
        let has_changed = walk.is_some() != self.body.ground.is_some();
        let is_rough = has_changed || self.outcome.step_rise != 0.0 || self.body.platform.is_some();
        let Some(stamp) = stamp_of(self.shape, self.world).filter(|_| !is_rough) else {
            self.body.leeway = Leeway::default();
            return;
        };
        let (old, velocity, is_quiet) =
            (self.body.leeway, self.body.velocity, self.outcome.touches().is_empty());
        let run = walk.map(|wish| self.next_run(wish)).unwrap_or_default();
        let is_steady = run.is_like(&old.run) || (is_quiet && before == velocity && run.is_like(&run));
        self.body.leeway = Leeway { run, stamp, ..Leeway::default() };
        if old.wait == 0 && run.metres == 0.0 {
            match walk {
                Some(wish) if is_steady => self.ask_for_run(wish),
                _ if !is_quiet => {}
                None if self.prefers_arc(before, velocity) => {
                    self.ask_for_arc(velocity, (before - velocity).dot(self.body.up) / seconds, seconds);
                }
                _ => self.ask_for_room(velocity, seconds),
            }
        }
        (self.body.leeway.wait, self.body.leeway.is_clear) = match old.wait {
            _ if self.body.leeway.is_live() => (0, true),
            0 if is_quiet || is_steady => (PATIENCE, is_quiet),
            // A quiet move may still have grazed a wall by less than the margin, so this lasts only until the next.
            wait => (wait.saturating_sub(1), is_quiet && wait > 1),
        };
    }

    /// Whether it is passing through nothing in this tick that the next might have to meet.
    pub(super) fn sees_all(&self) -> bool {
        self.filter == Filter::SOLID.on_layers(self.body.layers)
    }

    /// An arc needs a flight that is not steered. Only room all round spares the moves their probes for holds and water.
    fn prefers_arc(&self, before: Vec3, velocity: Vec3) -> bool {
        flatten(velocity - before, self.body.up).length_squared() < 1e-10
            && self.body.shove == Vec3::ZERO
            && self.sees_all()
            && !self.world.tags().intersects(Tags::LEDGE | Tags::WALL_RUN | Tags::WATER)
    }

    fn ask_for_room(&mut self, velocity: Vec3, seconds: f32) {
        let (body, shape) = (&*self.body, self.shape);
        let stride = max(sqrt(velocity.length_squared()) * seconds, shape.margin);
        let capsule = Capsule { length: shape.height - 2.0 * shape.radius, ..self.capsule(body.place) };
        let (least, most) = (WORTHWHILE * stride + shape.skin, 10.0 * stride + 2.0 * shape.radius);
        let ground = body.ground.map(|ground| ground.normal);
        let room = Room { capsule, ground, along: None, least, most, layers: body.layers };
        let metres = clamp(self.world.room(&room), 0.0, most);
        self.body.leeway.metres = if metres >= least { metres - shape.skin } else { 0.0 };
        self.body.leeway.is_cut = false;
    }
}
