//! The one writer of position: a capsule that sweeps, slides, steps and snaps.
//!
//! A [`Character`](crate::Character) drives the motor with its moves. A game with movement of its own can
//! drive a [`Body`] directly:
//!
//! ```
//! use surefoot::math::{Glide, Vec3};
//! use surefoot::motor::{Body, BodyTuning, Motion};
//! use surefoot::world::Floor;
//! use surefoot::Tick;
//!
//! let shape = BodyTuning::DEFAULT.build()?;
//! let mut body = Body::at(Vec3::ZERO);
//! let tick = Tick::hz(50);
//! body.step(&shape, &Motion::walk(Glide::steady(Vec3::X * 5.0, tick.seconds())), &Floor::default(), tick);
//! assert!(body.ground().is_some() && (body.position().x - 0.1).abs() < 1e-6);
//! # Ok::<(), surefoot::settings::SettingError>(())
//! ```

mod body;
mod carry;
mod crush;
mod fence;
mod fly;
mod frame;
mod free;
mod half_spaces;
mod lip;
mod motion;
mod nudge;
mod outcome;
mod planes;
mod prepare;
mod probe;
pub(crate) mod push;
mod recover;
mod retired;
mod shape;
mod step_up;
mod support;
mod turn;
mod walk;

use core::cell::Cell;

pub(crate) use body::Place;
pub use body::{Body, Ground};
use fence::Fenced;
use glam::Vec3;
pub use motion::Motion;
use motion::Travel;
pub use outcome::{Landing, Outcome, Touch, Warnings};
pub(crate) use probe::Blocked;
pub use shape::{BodyTuning, Shape};

use crate::input::Tick;
use crate::intent::{Fences, SPEED_LIMIT};
use crate::math::{flatten, max, min, tame};
use crate::world::{Filter, Region, Tags, World};

/// The m/s by which a step may outrun the last one and stay within its hint to [`World::nearby`]. A body that is
/// pressed against a wall has no velocity, and still sweeps a whole stride.
const UNFORESEEN_SPEED: f32 = 6.0;

/// A body, its world and its scratch for the length of one step.
pub(crate) struct Motor<'a> {
    pub(crate) body: &'a mut Body,
    pub(crate) shape: &'a Shape,
    pub(crate) world: &'a dyn World,
    pub(crate) filter: Filter,
    pub(crate) outcome: &'a mut Outcome,
    /// The velocity with which its frame has already carried the body through this tick.
    ridden: Vec3,
    fences: Fenced<'a>,
    /// Whether a crusher's floors hold the body up. They do unless another body presses it through them.
    stands_on_crushers: bool,
    /// Queries take `&self`, and still have to report a bad answer.
    warnings: Cell<Warnings>,
}

impl<'a> Motor<'a> {
    pub(crate) fn new(
        body: &'a mut Body,
        shape: &'a Shape,
        world: &'a dyn World,
        outcome: &'a mut Outcome,
    ) -> Self {
        let filter = body.filter();
        Self {
            body,
            shape,
            world,
            filter,
            outcome,
            ridden: Vec3::ZERO,
            fences: Fenced::default(),
            stands_on_crushers: true,
            warnings: Cell::default(),
        }
    }

    pub(crate) fn warn(&self, warning: Warnings) {
        self.warnings.set(self.warnings.get() | warning);
    }

    /// Moves the body as far along `motion` as the world and the fences allow.
    #[inline]
    pub(crate) fn advance(&mut self, motion: &Motion, seconds: f32) {
        let sound = tame(motion.glide.displacement, SPEED_LIMIT * seconds)
            .zip(tame(motion.glide.velocity, SPEED_LIMIT));
        let (wish, velocity) = sound.unwrap_or_else(|| {
            self.warn(Warnings::BAD_INTENT);
            (Vec3::ZERO, Vec3::ZERO)
        });
        let (wish, velocity) = (self.body.in_plane(wish), self.body.in_plane(velocity));
        let up = self.body.up;
        // A move may have changed the frame since it carried the body, and the own velocity is now within the new one.
        let drift = (self.body.carried - self.ridden) * seconds;
        if motion.first != Vec3::ZERO {
            self.slide_first(motion.first);
        }
        match motion.travel {
            Travel::Walk if self.body.ground.is_some() => {
                self.body.velocity = flatten(velocity, up);
                self.walk(flatten(wish, up));
            }
            Travel::Walk | Travel::Fall => {
                self.body.take_off();
                let before = core::mem::replace(&mut self.body.velocity, velocity);
                self.fly(wish + drift, before, seconds);
            }
            Travel::Free { holding } => {
                self.body.velocity = velocity;
                self.float(wish + drift, holding);
            }
        }
    }

    /// Shrinks the capsule from the top, or grows it if there is room.
    #[inline]
    pub(crate) fn resize(&mut self, height: f32) {
        let height = self.shape.fitted(height);
        if height != self.body.height && self.has_room_for(height) {
            self.body.height = height;
        }
    }

    #[inline]
    pub(crate) fn has_room_for(&self, height: f32) -> bool {
        let growth = height - self.body.height;
        growth <= 0.0
            || self
                .cast(self.body.place, self.body.up, growth)
                .is_none_or(|hit| hit.distance + self.shape.margin > growth)
    }

    /// Passes through surfaces with `tags` for the rest of the step, even the one underfoot.
    pub(crate) fn drop_through(&mut self, tags: Tags) {
        self.filter = self.filter.skipping(tags);
        if self.body.ground.is_some_and(|ground| ground.surface.tags.intersects(tags)) {
            self.body.take_off();
        }
    }

    pub(crate) fn finish(self) {
        self.outcome.warnings |= self.warnings.get();
        self.body.is_crushed = self.outcome.warnings.contains(Warnings::CRUSHED);
    }

    /// Moves the body, keeping track of the ground's plane and of the peak of a flight.
    fn shift(&mut self, displacement: Vec3) {
        let body = &mut *self.body;
        body.place = body.place.moved(displacement);
        match &mut body.ground {
            Some(ground) => ground.rise += ground.climb(displacement, body.up) - displacement.dot(body.up),
            None => body.fallen = max(body.fallen - displacement.dot(body.up), 0.0),
        }
    }

    /// Moves the body by its own effort.
    fn travel(&mut self, displacement: Vec3) {
        self.shift(displacement);
        self.outcome.travel += displacement;
    }
}

impl Body {
    /// Moves the body for one tick: carries it with its platform, lets movers push it, frees it from overlaps, then sweeps it
    /// along `motion`.
    pub fn step(&mut self, shape: &Shape, motion: &Motion, world: &dyn World, tick: Tick) -> Outcome {
        self.step_within(&Fences::NONE, shape, motion, world, tick)
    }

    /// As [`step`](Self::step), with `fences` as further limits on the sweep.
    pub fn step_within(
        &mut self,
        fences: &Fences,
        shape: &Shape,
        motion: &Motion,
        world: &dyn World,
        tick: Tick,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        if !tick.is_sound() {
            outcome.warnings |= Warnings::BAD_TICK;
        }
        if tick.seconds() > 0.0 {
            world.nearby(&self.reach(shape, tick.seconds()), &mut |world| {
                let mut motor = Motor::new(self, shape, world, &mut outcome);
                motor.prepare(tick.seconds());
                motor.fence_in(fences.as_slice());
                motor.resize(shape.height);
                motor.advance(motion, tick.seconds());
                motor.finish();
            });
        }
        outcome
    }

    /// Does now what the first step after a spawn or a teleport would: leaves overlaps, finds the ground
    /// underfoot and notes the pose of a platform there.
    pub fn settle(&mut self, shape: &Shape, world: &dyn World) {
        self.placed = false;
        self.platform = None;
        Motor::new(self, shape, world, &mut Outcome::default()).prepare(0.0);
    }

    /// The box in which the next step's queries are likely to fall.
    #[inline]
    pub(crate) fn reach(&self, shape: &Shape, seconds: f32) -> Region {
        let (up, feet) = (self.up, self.place.position);
        let stride = (self.velocity + self.shove + self.carried) * seconds;
        let (below, above) = match self.ground {
            Some(ground) => {
                // On a slope the feet are over the ground's plane, and the snap starts from the stride's end.
                let climb = ground.climb(stride, up);
                let snap = shape.snap_reach(min(stride.length(), shape.radius)) + max(-ground.rise, 0.0);
                (snap + max(-climb, 0.0), shape.step_height)
            }
            None => (0.0, 0.0),
        };
        Region::between(feet + up * (shape.radius - below), feet + up * (shape.height - shape.radius + above))
            .swept(stride)
            .grown(shape.radius + shape.lookahead + UNFORESEEN_SPEED * seconds)
    }
}
