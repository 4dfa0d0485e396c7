//! Playing a track.

use super::delta::Delta;
use super::track::{Marker, Track};
use crate::impl_state;
use crate::input::Tick;
use crate::intent::Cues;
use crate::math::clamp;

/// The most laps of a loop in one tick.
const MOST_LAPS: f32 = 1000.0;

/// A place in a clip. It is snapshot state, and an engine's animator follows its [`time`](Self::time).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    time: f32,
}

impl_state!(Playhead { time });

/// What a clip did in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played<'a> {
    /// The motion.
    pub delta: Delta,
    /// Whether a clip that plays once is at the end that it was heading for.
    pub finished: bool,
    pub(super) track: Track<'a>,
    pub(super) from: f32,
    pub(super) to: f32,
    /// Negative in reverse.
    laps: i32,
}

impl Playhead {
    /// Enters a clip `seconds` after its first key.
    pub fn at(seconds: f32) -> Self {
        Self { time: clamp(seconds, 0.0, 2e6) }
    }

    /// Seconds from the first key.
    pub const fn time(&self) -> f32 {
        self.time
    }

    /// Plays `track` for a tick at `rate` times its own speed. Zero pauses, and a negative rate reverses.
    pub fn advance<'a>(&mut self, track: &Track<'a>, rate: f32, tick: Tick) -> Played<'a> {
        let duration = track.duration();
        let rate = if rate.is_finite() { rate } else { 0.0 };
        let from = clamp(self.time, 0.0, duration);
        let end = from + clamp(rate * tick.seconds(), -MOST_LAPS * duration, MOST_LAPS * duration);
        let laps =
            if track.looping && duration > 0.0 && end != from { libm::floorf(end / duration) } else { 0.0 };
        self.time = clamp(end - laps * duration, 0.0, duration);
        let finished = !track.looping && self.time == if rate < 0.0 { 0.0 } else { duration };
        Played {
            delta: track.across(from, laps as i32, self.time),
            finished,
            track: *track,
            from,
            to: self.time,
            laps: laps as i32,
        }
    }
}

impl Track<'_> {
    /// The motion from one time to another, with `laps` wraps on the way.
    pub(super) fn across(&self, from: f32, laps: i32, to: f32) -> Delta {
        let (exit, entry) = if laps > 0 { (self.duration(), 0.0) } else { (0.0, self.duration()) };
        match laps {
            0 => self.between(from, to),
            _ => self
                .between(from, exit)
                .then(self.total().repeated(laps - laps.signum()))
                .then(self.between(entry, to)),
        }
    }
}

impl<'a> Played<'a> {
    /// The markers that were passed, in order. Each comes exactly once for each time that it is passed.
    pub fn markers(&self) -> impl Iterator<Item = Marker> + use<'a> {
        let Self { track, from, to, laps, finished, .. } = *self;
        let backward = laps < 0 || (laps == 0 && to < from);
        let last = laps.unsigned_abs();
        let count = if laps == 0 && from == to { 0 } else { track.markers.len() };
        // A stretch includes its start, and its end only if playing does not go on from there.
        let passed = move |lap: u32, time: f32| {
            let (begun, ahead) = if backward { (time <= from, time > to) } else { (time >= from, time < to) };
            (lap > 0 || begun) && (lap < last || ahead || finished)
        };
        (0..=last).flat_map(move |lap| {
            let in_order =
                (0..count).map(move |nth| track.markers[if backward { count - 1 - nth } else { nth }]);
            in_order.filter(move |marker| passed(lap, marker.time))
        })
    }

    /// What those markers tell the character's moves, for [`Intent::cued`](crate::Intent::cued).
    pub fn cues(&self) -> Cues {
        self.markers().fold(Cues::NONE, |cues, marker| cues | marker.cues)
    }
}
