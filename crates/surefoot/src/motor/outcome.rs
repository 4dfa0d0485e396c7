//! What the motor did in one step.

use glam::Vec3;

use crate::flags::flags;
use crate::list::List;
use crate::math::{clamp, vector};
use crate::world::{ColliderId, Surface};

flags! {
    /// Things that went wrong in a step. The state is finite and usable whichever are set.
    pub struct Warnings {
        /// Part of the intent or the motion was not finite, and was ignored.
        BAD_INTENT = 0, "bad_intent";
        /// The tick was negative, not finite or over a second long.
        BAD_TICK = 1, "bad_tick";
        /// The world gave an answer that was not finite, or a normal that was not a unit. It was ignored.
        BAD_ANSWER = 2, "bad_answer";
        /// The body is squeezed deeper than its skin and has no way out, or a mover is passing through it.
        CRUSHED = 3, "crushed";
        /// There were more touches, events or queued presses than fit. The most important were kept.
        OVERFLOW = 4, "overflow";
    }
}

/// A surface that the body ran into, or that ran into the body. A game can push what was hit by `speed` along `-normal`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Where, in the world.
    pub point: Vec3,
    /// The unit direction from there toward the body.
    pub normal: Vec3,
    /// How fast the two were closing, in m/s.
    pub speed: f32,
    /// What it was.
    pub surface: Surface,
    /// The velocity of that point, as [`World::movement`](crate::world::World::movement) gave it.
    pub surface_velocity: Vec3,
}

crate::impl_state!(Touch { point, normal, speed, surface, surface_velocity });

impl Touch {
    /// The impulse, in kg·m/s, that a character of `own_mass` gives a free body of `mass` whose touched point moves at
    /// `velocity`. The two meet without a bounce.
    pub fn impulse(&self, own_mass: f32, mass: f32, velocity: impl Into<[f32; 3]>) -> Vec3 {
        // The speed already allows for whatever the world knew of that velocity.
        let unknown = vector(velocity) - self.surface_velocity;
        let closing = clamp(self.speed + unknown.dot(self.normal), 0.0, self.speed);
        self.normal * -(closing * clamp(1.0 / (1.0 / own_mass + 1.0 / mass), 0.0, 1e9))
    }
}

/// The end of a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// The downward speed at the moment of impact, relative to the ground, in m/s.
    pub impact_speed: f32,
    /// The metres fallen from the peak of the flight.
    pub fall_height: f32,
    /// What was landed on.
    pub surface: Surface,
}

/// What happened to a body in one step.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The metres that the body moved by itself, without what a platform or an overlap added.
    pub travel: Vec3,
    /// The part of this tick's rise, in metres, that steps caused. The round bottom rolls over a step in
    /// several ticks, so a view that takes this off its own height and lets it decay stays smooth.
    pub step_rise: f32,
    /// The height of the step onto which the body moved, negative for a step down, or zero.
    pub step_height: f32,
    /// The landing, if there was one.
    pub landing: Option<Landing>,
    /// What has begun to crush the body in this step. The warning lasts for as long as the crush does.
    pub crusher: Option<ColliderId>,
    /// What went wrong.
    pub warnings: Warnings,
    touches: List<Touch, 4>,
}

impl Outcome {
    /// What the body ran into or landed on. The ground that it merely stays on is not listed.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    #[inline]
    pub(crate) fn without_touches(&self) -> Self {
        Self { touches: List::default(), ..*self }
    }

    /// Notes a touch once, and keeps the hardest when there are too many.
    #[inline(never)]
    pub(super) fn touch(&mut self, touch: Touch) {
        let same = |known: &Touch| known.surface == touch.surface && known.normal.dot(touch.normal) > 0.99;
        if self.touches.iter().any(same) || self.touches.push(touch).is_ok() {
            return;
        }
        self.warnings |= Warnings::OVERFLOW;
        let softest = self.touches.iter_mut().min_by(|a, b| a.speed.total_cmp(&b.speed));
        if let Some(softest) = softest.filter(|softest| softest.speed < touch.speed) {
            *softest = touch;
        }
    }
}
