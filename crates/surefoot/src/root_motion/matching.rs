//! Distance matching: playing a start, a stop or a turn by the way that is left, and not by the clock.

use glam::Vec3;

use super::track::{Axes, Track};
use crate::math::{clamp, max, min, unit};

/// A clip that travels no more than this many metres, or turns no more than this many degrees, has no curve.
const LEAST_TRAVEL: f32 = 0.05;
const LEAST_TURN_DEGREES: f32 = 10.0;
/// The seconds of a clip that are searched.
const LONGEST: f32 = 600.0;
/// A clip stands still while it goes slower than this share of its fastest.
const STILL: f32 = 0.07;
/// This share of a turn is left out at each end.
const TURN_ENDS: f32 = 0.01;
/// Speeds are measured over this many seconds, which evens out the noise of motion capture.
const WINDOW: f32 = 1.0 / 15.0;
/// Enough to find a time in a clip of a minute to a tenth of a millisecond.
const HALVINGS: u32 = 20;

/// How far a clip has gone by each time: in metres along its net travel, or in radians for a turn on the spot.
///
/// It leaves out any standing at either end. Travel always gains between [`begin`](Self::begin) and [`end`](Self::end).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistanceCurve {
    /// The unit direction of the travel, or zero for a turn.
    ahead: Vec3,
    /// 1 for a turn to the left, -1 for one to the right, or zero for travel.
    left: f32,
    begin: f32,
    end: f32,
}

impl DistanceCurve {
    /// The curve of a start or a stop, if the clip travels.
    pub fn of_travel(track: &Track<'_>) -> Option<Self> {
        let net = track.without(Axes::TURN.with(Axes::VERTICAL)).total().translation;
        Self::trimmed(track, unit(net).filter(|_| net.length() > LEAST_TRAVEL)?)
    }

    /// The curve of a turn on the spot, if the clip turns by over 10°.
    pub fn of_turn(track: &Track<'_>) -> Option<Self> {
        let turn = Some(track.total().turn).filter(|turn| turn.abs() > LEAST_TURN_DEGREES.to_radians())?;
        let whole = Self { ahead: Vec3::ZERO, left: turn.signum(), begin: 0.0, end: track.duration() };
        // A turn may pause between its steps, so its ends are found by the angle and not by the speed.
        let [begin, end] =
            [1.0 - TURN_ENDS, TURN_ENDS].map(|left| whole.time_with_left(track, left * turn.abs()));
        Some(Self { begin, end, ..whole }).filter(|_| end > begin)
    }

    fn trimmed(track: &Track<'_>, ahead: Vec3) -> Option<Self> {
        let whole = Self { ahead, left: 0.0, begin: 0.0, end: track.duration() };
        let step = 0.25 * WINDOW;
        let last = (min(whole.end, LONGEST) / step) as u32;
        let speed = |index: &u32| whole.speed_at(track, *index as f32 * step);
        let fastest = (0..=last).max_by(|a, b| speed(a).total_cmp(&speed(b)))?;
        let is_moving = |index: &u32| speed(index) > STILL * speed(&fastest);
        let first = (0..=fastest).rev().take_while(is_moving).last()?;
        let final_ = (fastest..=last).take_while(is_moving).last()?;
        let end = if final_ == last { whole.end } else { final_ as f32 * step };
        Some(Self { begin: first as f32 * step, end, ..whole }).filter(|curve| curve.end > curve.begin)
    }

    /// The seconds into the clip at which it begins to move.
    pub const fn begin(&self) -> f32 {
        self.begin
    }

    /// The seconds into the clip at which it is done.
    pub const fn end(&self) -> f32 {
        self.end
    }

    /// Whether it is a turn to the right.
    pub fn turns_right(&self) -> bool {
        self.left < 0.0
    }

    /// How much is left to go at `time`.
    pub fn left_at(&self, track: &Track<'_>, time: f32) -> f32 {
        max(self.gone_at(track, self.end) - self.gone_at(track, clamp(time, self.begin, self.end)), 0.0)
    }

    /// The time at which `amount` is left to go.
    pub fn time_with_left(&self, track: &Track<'_>, amount: f32) -> f32 {
        let mark = self.gone_at(track, self.end) - amount;
        let (mut early, mut late) = (self.begin, self.end);
        for _ in 0..HALVINGS {
            let middle = 0.5 * (early + late);
            if self.gone_at(track, middle) < mark {
                early = middle;
            } else {
                late = middle;
            }
        }
        late
    }

    /// How much it gains in a second at `time`.
    pub fn speed_at(&self, track: &Track<'_>, time: f32) -> f32 {
        let from = max(min(time - 0.5 * WINDOW, track.duration() - WINDOW), 0.0);
        let to = min(from + WINDOW, track.duration());
        (self.gone_at(track, to) - self.gone_at(track, from)) / max(to - from, 1e-6)
    }

    /// The fastest that it goes from `time` on. A stop may surge with a step before it slows.
    pub fn fastest_from(&self, track: &Track<'_>, time: f32) -> f32 {
        let steps = (min(self.end - time, LONGEST) / WINDOW) as u32;
        (0..=steps).map(|step| self.speed_at(track, time + step as f32 * WINDOW)).fold(0.0, max)
    }

    fn gone_at(&self, track: &Track<'_>, time: f32) -> f32 {
        let gone = track.between(0.0, time);
        gone.translation.dot(self.ahead) + gone.turn * self.left
    }
}
