//! Bringing a body up to date with a world that has moved, before its own motion.

use super::body::Begun;
use super::turn::Turned;
use super::{Body, Motor, Outcome, Reach, Recall, Shape, Touch};
use crate::input::Tick;
use crate::math::{flatten, is_zero};
use crate::world::{ColliderId, Contact, World};

impl Body {
    /// Takes the first part of the next step now: rides the platform, and lets movers push. The step then goes on from
    /// there. Bodies that can meet do this together, in [`group`](crate::group).
    ///
    /// Returns whether the body may now be in another's way.
    pub fn carry(&mut self, shape: &Shape, world: &dyn World, tick: Tick) -> bool {
        if self.begun.is_none() && tick.seconds() > 0.0 {
            let before = *self;
            let touch =
                Motor::new(self, shape, world, &mut Outcome::default()).move_with_the_world(tick.seconds());
            // A body that nothing has moved is left as it is, so that a still world costs a tape nothing.
            if *self != before || self.is_reshaped || self.is_on_another() {
                self.begun = Some(Begun { start: before.position(), touch });
            }
        }
        self.begun.is_some()
    }

    /// Whether it stands on another body's head.
    pub fn is_on_another(&self) -> bool {
        self.ground.is_some_and(|ground| ground.surface.collider == ColliderId::FENCE)
    }
}

impl<'a> Motor<'a> {
    /// Begins a step whose queries are likely to stay within `reach`.
    #[inline]
    pub(crate) fn begin(&mut self, reach: &'a Reach, seconds: f32) {
        self.recall = Recall::new(self.world.stamp_within(&reach.region, seconds), reach);
        self.body.cache.was_still = self.recall.is_still();
        self.prepare(seconds);
    }

    /// Carries the body if that has not been done, and then frees it from whatever it is in.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn prepare(&mut self, seconds: f32) {
        let touch = match self.body.begun.take() {
            Some(begun) => begun.touch,
            None => self.move_with_the_world(seconds),
        };
        if let Some(touch) = touch {
            self.outcome.touch(touch);
        }
        self.body.is_reshaped = false;
        if !self.body.crushers.is_empty() {
            self.follow_crushers();
        }

        let is_fresh = !core::mem::replace(&mut self.body.placed, true);
        let turned = core::mem::replace(&mut self.body.turned, Turned::No);
        let start = self.body.place.position;
        let stuck = self.recover_unless_clear();
        if is_fresh || stuck.is_some() || touch.is_some() || turned == Turned::Sharply {
            self.settle_in(stuck, is_fresh, turned, touch.is_some());
            if is_fresh {
                // A spawn is often a little under the ground. One that only rises counts as put there by the game.
                let aside = flatten(self.body.place.position - start, self.body.up);
                self.body.is_reshaped &= aside.length() > self.shape.margin;
            }
        }
        self.ridden = self.body.carried;
    }

    /// The rest of that, for a body that has been placed, turned, pushed or left `stuck`.
    #[cold]
    fn settle_in(&mut self, mut stuck: Option<Contact>, is_fresh: bool, turned: Turned, was_pushed: bool) {
        if is_fresh {
            // A spawn may start far deeper than one tick's push.
            stuck = self.recover();
        } else if stuck.is_some() && turned == Turned::Slightly {
            // Turning little by little has wedged it across a narrow place.
            let length = self.curl_up();
            stuck = self.recover();
            self.stretch_out(length);
            self.body.take_off();
        } else if stuck.is_none() && was_pushed {
            // A narrow wedge can close faster than a body is let out of it.
            stuck = self.deepest_contact(-self.shape.skin).filter(|contact| contact.gap < -self.shape.skin);
        }
        if let Some(overlap) = stuck {
            self.crush(&overlap);
        }
        if is_fresh || turned == Turned::Sharply {
            self.find_ground(self.shape.spawn_reach);
        }
    }

    #[inline]
    fn move_with_the_world(&mut self, seconds: f32) -> Option<Touch> {
        self.body.is_reshaped |= self.body.placed && self.body.radius < self.shape.radius;
        self.body.radius = self.shape.radius;
        if self.body.height == 0.0 {
            self.body.height = self.shape.height;
        }
        // A body that has just been put somewhere was not there for what moved in this tick.
        if !self.body.placed {
            return None;
        }
        if self.body.turned == Turned::Sharply {
            return self.carry_curled_up(seconds);
        }
        // Nothing carries it, and nothing that moves is near enough to push it.
        if self.recall.is_still() && self.body.platform.is_none() && is_zero(self.body.carried) {
            return None;
        }
        self.carry(seconds)
    }

    #[cold]
    fn carry_curled_up(&mut self, seconds: f32) -> Option<Touch> {
        let length = self.curl_up();
        let touch = self.carry(seconds);
        self.stretch_out(length);
        touch
    }
}
