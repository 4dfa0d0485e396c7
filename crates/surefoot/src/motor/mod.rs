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
mod cache;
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
mod reach;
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
use cache::{Cache, Recall};
use fence::Fenced;
use glam::Vec3;
pub use motion::Motion;
use motion::Travel;
pub use outcome::{Landing, Outcome, Touch, Warnings};
pub(crate) use probe::Blocked;
pub(crate) use reach::Reach;
pub use shape::{BodyTuning, Shape};

use crate::input::Tick;
use crate::intent::{Fences, SPEED_LIMIT};
use crate::math::{Glide, flatten, is_zero, max, tame};
use crate::world::{Filter, Tags, World};

/// A body, its world and its scratch for the length of one step.
pub(crate) struct Motor<'a> {
    pub(crate) body: &'a mut Body,
    pub(crate) shape: &'a Shape,
    pub(crate) world: &'a dyn World,
    /// Surfaces with these tags are passed through.
    dropped: Tags,
    pub(crate) outcome: &'a mut Outcome,
    /// The velocity with which its frame has already carried the body through this tick.
    ridden: Vec3,
    /// There are none until the moves have made their probes.
    fences: Option<Fenced<'a>>,
    recall: Recall<'a>,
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
        Self {
            body,
            shape,
            world,
            dropped: Tags::NONE,
            outcome,
            ridden: Vec3::ZERO,
            fences: None,
            recall: Recall::NOTHING,
            stands_on_crushers: true,
            warnings: Cell::default(),
        }
    }

    /// What blocks the body.
    #[inline]
    fn filter(&self) -> Filter {
        let mut filter = Filter::SOLID;
        self.narrow(&mut filter);
        filter
    }

    /// Makes that of a filter for everything solid, where it lies. A copy of a filter that has just been written is slow.
    #[inline]
    fn narrow(&self, filter: &mut Filter) {
        let (layers, crushers) = (self.body.collision_layers(), &self.body.crushers);
        filter.layers = layers.filters;
        filter.memberships = layers.memberships;
        filter.skip |= self.dropped;
        if let Some(&latest) = crushers.as_slice().last() {
            // A game's own world may read this field and no other.
            filter.ignore = Some(latest);
            filter.crushers = *crushers;
        }
    }

    #[cold]
    pub(crate) fn warn(&self, warning: Warnings) {
        self.warnings.set(self.warnings.get() | warning);
    }

    /// Moves the body as far along `motion` as the world and the fences allow.
    #[inline]
    pub(crate) fn advance(&mut self, motion: &Motion, seconds: f32) {
        let Glide { displacement: mut wish, mut velocity } = motion.glide;
        let furthest = SPEED_LIMIT * seconds;
        let is_tame = wish.length_squared() <= furthest * furthest
            && velocity.length_squared() <= SPEED_LIMIT * SPEED_LIMIT;
        if !is_tame {
            let sound = tame(wish, furthest).zip(tame(velocity, SPEED_LIMIT));
            if sound.is_none() {
                self.warn(Warnings::BAD_INTENT);
            }
            (wish, velocity) = sound.unwrap_or_default();
        }
        let (wish, velocity) = (self.body.in_plane(wish), self.body.in_plane(velocity));
        let up = self.body.up;
        // A move may have changed the frame since it carried the body, and the own velocity is now within the new one.
        let drift = (self.body.carried - self.ridden) * seconds;
        if !is_zero(motion.first) {
            self.slide_first(motion.first);
        }
        match motion.travel {
            Travel::Walk if self.body.ground.is_some() => {
                self.body.velocity = flatten(velocity, up);
                if is_zero(wish) { self.stand() } else { self.walk(flatten(wish, up)) }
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
            self.recall.leave_patch();
        }
    }

    #[inline(never)]
    pub(crate) fn has_room_for(&self, height: f32) -> bool {
        let growth = height - self.body.height;
        growth <= 0.0
            || self
                .cast(self.body.place, self.body.up, growth)
                .is_none_or(|hit| hit.distance + self.shape.margin > growth)
    }

    /// Passes through surfaces with `tags` for the rest of the step, even the one underfoot.
    #[cold]
    pub(crate) fn drop_through(&mut self, tags: Tags) {
        self.dropped |= tags;
        if self.body.ground.is_some_and(|ground| ground.surface.tags.intersects(tags)) {
            self.body.take_off();
        }
    }

    pub(crate) fn finish(self) {
        self.outcome.warnings |= self.warnings.get();
        self.body.is_crushed = self.outcome.warnings.contains(Warnings::CRUSHED);
    }

    /// Moves the body, keeping track of the ground's plane and of the peak of a flight.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn shift(&mut self, displacement: Vec3) {
        self.recall.note_move();
        let body = &mut *self.body;
        body.place = body.place.moved(displacement);
        match &mut body.ground {
            Some(ground) => ground.rise -= ground.rise_over(displacement, body.up),
            None => body.fallen = max(body.fallen - displacement.dot(body.up), 0.0),
        }
    }

    /// Moves the body by its own effort.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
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
            let reach = self.reach(shape, tick.seconds());
            reach.within(world, |world| {
                let mut motor = Motor::new(self, shape, world, &mut outcome);
                motor.begin(&reach, tick.seconds());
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
}
