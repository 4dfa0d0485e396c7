//! Walks and runs, blended by speed with their feet in step.

use core::ops::RangeInclusive;

use super::delta::Delta;
use super::track::{Axes, Track};
use crate::impl_state;
use crate::input::Tick;
use crate::math::{clamp, max};

/// The slowest play rate that still looks like the clip.
const NATURAL_MIN_RATE: f32 = 0.8;
/// The lowest that an agent's `gait.min_rate` can be.
const LOWEST_RATE: f32 = 0.01;
/// The highest that an agent's `gait.max_rate` can be.
const HIGHEST_RATE: f32 = 100.0;

/// A loop of walking or running straight ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait<'a> {
    track: Track<'a>,
    strides: u32,
    speed: f32,
}

impl<'a> Gait<'a> {
    /// A clip that holds `strides` strides, each a step with both feet. Gaits that are blended should begin on
    /// the same foot. Whoever steers does the turning, so the clip's own is left out.
    pub fn new(track: Track<'a>, strides: u32) -> Self {
        let track = track.without(Axes::TURN);
        Self { track, strides: strides.max(1), speed: track.speed() }
    }

    /// As [`new`](Self::new), for a track whose speed as a gait has been measured before.
    pub(super) fn with_speed(track: Track<'a>, strides: u32, speed: f32) -> Self {
        Self { track: track.without(Axes::TURN), strides: strides.max(1), speed }
    }

    /// Its own speed, in m/s.
    pub const fn speed(&self) -> f32 {
        self.speed
    }

    fn stride_time(&self) -> f32 {
        max(self.track.duration() / self.strides as f32, 1e-3)
    }
}

/// How far through a stride the feet are, in every gait at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GaitPhase {
    strides: u32,
    fraction: f32,
}

impl_state!(GaitPhase { strides, fraction });

/// What to play in one tick, and the motion that results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GaitBlend {
    /// The motion.
    pub delta: Delta,
    /// The index of the slower gait and of the faster, each with its weight. Idle has the rest.
    pub weights: [(usize, f32); 2],
    /// How fast the blend plays, where 1 is as it was animated.
    pub rate: f32,
}

impl GaitPhase {
    /// The seconds into `gait`'s clip, for an engine's animator to follow.
    pub fn time(&self, gait: &Gait<'_>) -> f32 {
        ((self.strides % gait.strides) as f32 + self.fraction) * gait.stride_time()
    }

    /// Plays `gaits`, which may be in any order, for a tick at `share` times the speed of the fastest.
    ///
    /// Between two gaits it blends them. Beyond either end it changes the play rate, and when 0.8 is not
    /// slow enough it blends to idle. It plays as fast as it is asked to: an agent's plan keeps to `gait.max_rate`.
    pub fn advance(&mut self, gaits: &[Gait<'_>], share: f32, tick: Tick) -> GaitBlend {
        self.advance_within(gaits.iter().copied(), share, NATURAL_MIN_RATE..=HIGHEST_RATE, tick)
    }

    /// As [`advance`](Self::advance), with the play rate kept within `rates`, such as an agent's
    /// `gait.min_rate..=gait.max_rate`. The range is widened to include 1.
    pub fn advance_within<'a>(
        &mut self,
        gaits: impl Iterator<Item = Gait<'a>> + Clone,
        share: f32,
        rates: RangeInclusive<f32>,
        tick: Tick,
    ) -> GaitBlend {
        let min_rate = clamp(*rates.start(), LOWEST_RATE, 1.0);
        let max_rate = clamp(*rates.end(), 1.0, HIGHEST_RATE);
        let by_speed = |a: &(usize, Gait<'_>), b: &(usize, Gait<'_>)| a.1.speed.total_cmp(&b.1.speed);
        let all = || gaits.clone().enumerate();
        let Some(fastest) = all().max_by(by_speed) else {
            return GaitBlend { rate: 1.0, ..GaitBlend::default() };
        };
        let share = clamp(share, 0.0, max_rate);
        let speed = share * fastest.1.speed;
        let above = all().filter(|gait| gait.1.speed >= speed).min_by(by_speed).unwrap_or(fastest);
        let below = all().filter(|gait| gait.1.speed < speed).max_by(by_speed).unwrap_or(above);
        let (slow, fast) = (&below.1, &above.1);

        let (lean, rate, moving) = if below.0 == above.0 {
            let asked = if fast.speed > 1e-3 { speed / fast.speed } else { share };
            (1.0, clamp(asked, min_rate, max_rate), clamp(asked / min_rate, 0.0, 1.0))
        } else {
            // The weight at which the blended stride, over the blended time, makes the speed.
            let (short, over) =
                ((speed - slow.speed) * slow.stride_time(), (fast.speed - speed) * fast.stride_time());
            (clamp(short / (short + over), 0.0, 1.0), 1.0, 1.0)
        };
        let before = *self;
        if moving > 0.0 {
            let total = self.fraction
                + rate * tick.seconds() / (slow.stride_time() * (1.0 - lean) + fast.stride_time() * lean);
            *self = Self {
                strides: self.strides.wrapping_add(total as u32),
                fraction: total - libm::floorf(total),
            };
        }
        let motion = |gait: &Gait<'_>| {
            let laps = (before.strides % gait.strides)
                .saturating_add(self.strides.wrapping_sub(before.strides))
                / gait.strides;
            gait.track.across(before.time(gait), laps as i32, self.time(gait))
        };
        let delta = if lean < 1.0 { motion(slow).mix(motion(fast), lean) } else { motion(fast) };
        GaitBlend {
            delta: Delta::ZERO.mix(delta, moving),
            weights: [(below.0, moving * (1.0 - lean)), (above.0, moving * lean)],
            rate,
        }
    }
}
