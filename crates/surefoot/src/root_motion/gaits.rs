//! Walks and runs, blended by speed and direction with their feet in step.

use core::ops::RangeInclusive;

use super::delta::Delta;
use super::directions;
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

/// A count of strides that is a whole number of laps of any clip with up to sixteen.
const ANY_CLIP: u32 = 720_720;

/// A loop of walking or running in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait<'a> {
    track: Track<'a>,
    strides: u32,
    speed: f32,
    direction: f32,
    /// The share of a stride into the clip at which the phase is zero.
    offset: f32,
}

impl<'a> Gait<'a> {
    /// A clip that holds `strides` strides, each a step with both feet. Gaits that are blended should begin on
    /// the same foot, or be [`shifted`](Self::shifted) to. Whoever steers does the turning, so the clip's own is left out.
    pub fn new(track: Track<'a>, strides: u32) -> Self {
        Self::with_speed(track, strides, track.without(Axes::TURN).speed())
    }

    /// As [`new`](Self::new), for a track whose speed as a gait has been measured before.
    pub(super) fn with_speed(track: Track<'a>, strides: u32, speed: f32) -> Self {
        Self { track: track.without(Axes::TURN), strides: strides.max(1), speed, direction: 0.0, offset: 0.0 }
    }

    /// The same, for a clip in which the body goes this many radians to the left of the way that it faces: a right angle
    /// for a strafe. Its track still travels along +Z.
    #[must_use]
    pub fn going(mut self, radians: f32) -> Self {
        self.direction = if radians.is_finite() { radians } else { 0.0 };
        self
    }

    /// The same, entered this share of a stride into its clip, so that its feet fall with those of other gaits.
    #[must_use]
    pub fn shifted(mut self, strides: f32) -> Self {
        self.offset = clamp(strides - libm::floorf(strides), 0.0, 1.0);
        self
    }

    pub(super) const fn direction(&self) -> f32 {
        self.direction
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
    is_reversed: bool,
}

impl_state!(GaitPhase { strides, fraction, is_reversed });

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
    /// The same as `weights`, for a second direction that is blended in.
    pub side_weights: [(usize, f32); 2],
    /// The radians to the left by which to turn the hips, where no gait goes the way that the body does.
    pub twist: f32,
    /// Whether the gaits play backward, for want of one that goes back.
    pub is_reversed: bool,
}

impl GaitBlend {
    /// Every gait that has a part in it, with its weight.
    pub fn gaits(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.weights.into_iter().chain(self.side_weights).filter(|(_, weight)| *weight > 0.0)
    }
}

impl GaitPhase {
    /// The seconds into `gait`'s clip, for an engine's animator to follow.
    pub fn time(&self, gait: &Gait<'_>) -> f32 {
        let own = self.moved(gait.offset);
        ((own.strides % gait.strides) as f32 + own.fraction) * gait.stride_time()
    }

    /// How far through a stride it is, from 0 to 1.
    pub const fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The same after this many strides, which may be negative or only a part of one.
    #[must_use]
    pub fn moved(self, strides: f32) -> Self {
        let total = self.fraction + if strides.is_finite() { strides } else { 0.0 };
        let whole = libm::floorf(total);
        // Going back past zero must not change which stride of a clip it is in.
        let count = if whole < -(self.strides as f32) { self.strides + ANY_CLIP } else { self.strides };
        Self { strides: count.wrapping_add_signed(whole as i32), fraction: total - whole, ..self }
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
        self.advance_toward(gaits, share, 0.0, rates, tick)
    }

    /// As [`advance_within`](Self::advance_within), for a body that goes `direction` radians to the left of the way that
    /// it faces. The motion's +Z is that direction.
    ///
    /// It blends the gaits that go the nearest ways. Where none is near, it twists the hips or plays one backward. A
    /// direction whose gaits are slower than the fastest plays them as fast as it takes.
    pub fn advance_toward<'a>(
        &mut self,
        gaits: impl Iterator<Item = Gait<'a>> + Clone,
        share: f32,
        direction: f32,
        rates: RangeInclusive<f32>,
        tick: Tick,
    ) -> GaitBlend {
        let nothing = GaitBlend { rate: 1.0, ..GaitBlend::default() };
        let direction = if direction.is_finite() { direction } else { 0.0 };
        let Some(choice) = directions::choose(gaits.clone(), direction, self.is_reversed) else {
            return nothing;
        };
        let min_rate = clamp(*rates.start(), LOWEST_RATE, 1.0);
        let max_rate = clamp(*rates.end(), 1.0, HIGHEST_RATE);
        let share = clamp(share, 0.0, max_rate);
        let top_speed = gaits.clone().map(|gait| gait.speed).fold(0.0, max);

        // Two directions partly cancel, so each must go faster than the body does.
        let [(main, main_share), (side, side_share)] = choice.sectors;
        let total = main_share + side_share;
        let mix_of = |sector: i32| SpeedMix::new(gaits.clone(), sector, share * total, top_speed, min_rate);
        let Some(main) = mix_of(main) else { return nothing };
        let side = if side_share > 0.0 { mix_of(side).unwrap_or(main) } else { main };
        // Both keep one phase, so the one with the shorter stride needs the greater weight.
        let (main_cadence, side_cadence) = (main_share * main.cadence(), side_share * side.cadence());
        let cadence = (main_cadence + side_cadence) / total;
        let aside = side_cadence / (main_cadence + side_cadence);

        let before = *self;
        self.is_reversed = choice.is_reversed;
        if main.moving > 0.0 {
            *self = self.moved(if choice.is_reversed { -cadence } else { cadence } * tick.seconds());
        }
        let (earlier, later) = if choice.is_reversed { (*self, before) } else { (before, *self) };
        let mut delta = main.motion(earlier, later);
        if aside > 0.0 {
            delta = Delta::ZERO.mix(delta.mix(side.motion(earlier, later), aside), 1.0 / total);
        }
        GaitBlend {
            delta,
            weights: main.weights(1.0 - aside),
            side_weights: side.weights(aside),
            rate: main.rate + (side.rate - main.rate) * aside,
            twist: choice.twist,
            is_reversed: choice.is_reversed,
        }
    }
}

/// The gaits of one direction that make a speed.
#[derive(Clone, Copy)]
struct SpeedMix<'a> {
    slow: (usize, Gait<'a>),
    fast: (usize, Gait<'a>),
    /// The weight of the faster one.
    lean: f32,
    rate: f32,
    /// The weight of both, against idle.
    moving: f32,
}

impl<'a> SpeedMix<'a> {
    fn new(
        gaits: impl Iterator<Item = Gait<'a>> + Clone,
        sector: i32,
        share: f32,
        top_speed: f32,
        min_rate: f32,
    ) -> Option<Self> {
        let by_speed = |a: &(usize, Gait<'_>), b: &(usize, Gait<'_>)| a.1.speed.total_cmp(&b.1.speed);
        let all = || gaits.clone().enumerate().filter(|(_, gait)| directions::sector(gait) == sector);
        let speed = share * top_speed;
        let fast =
            all().filter(|gait| gait.1.speed >= speed).min_by(by_speed).or_else(|| all().max_by(by_speed))?;
        let slow = all().filter(|gait| gait.1.speed < speed).max_by(by_speed).unwrap_or(fast);
        if slow.0 == fast.0 {
            let asked = if fast.1.speed > 1e-3 { speed / fast.1.speed } else { share };
            let (rate, moving) = (clamp(asked, min_rate, HIGHEST_RATE), clamp(asked / min_rate, 0.0, 1.0));
            return Some(Self { slow, fast, lean: 1.0, rate, moving });
        }
        // The weight at which the blended stride, over the blended time, makes the speed.
        let short = (speed - slow.1.speed) * slow.1.stride_time();
        let over = (fast.1.speed - speed) * fast.1.stride_time();
        Some(Self { slow, fast, lean: clamp(short / (short + over), 0.0, 1.0), rate: 1.0, moving: 1.0 })
    }

    /// Strides a second.
    fn cadence(&self) -> f32 {
        self.rate / (self.slow.1.stride_time() * (1.0 - self.lean) + self.fast.1.stride_time() * self.lean)
    }

    fn weights(&self, share: f32) -> [(usize, f32); 2] {
        let both = self.moving * share;
        [(self.slow.0, both * (1.0 - self.lean)), (self.fast.0, both * self.lean)]
    }

    fn motion(&self, earlier: GaitPhase, later: GaitPhase) -> Delta {
        let of = |gait: &Gait<'_>| {
            let (from, to) = (earlier.moved(gait.offset).strides, later.moved(gait.offset).strides);
            let strides = to.wrapping_sub(from).wrapping_add(ANY_CLIP) % ANY_CLIP;
            let laps = (from % gait.strides).saturating_add(strides) / gait.strides;
            gait.track.across(earlier.time(gait), laps as i32, later.time(gait))
        };
        let delta = if self.lean < 1.0 {
            of(&self.slow.1).mix(of(&self.fast.1), self.lean)
        } else {
            of(&self.fast.1)
        };
        Delta::ZERO.mix(delta, self.moving)
    }
}
