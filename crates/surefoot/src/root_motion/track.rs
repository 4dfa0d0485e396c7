//! A root's keys.

use core::fmt;

use glam::Vec3;

use super::delta::{Delta, turned};
use crate::flags::flags;
use crate::intent::Cues;
use crate::math::{clamp, vector};

/// Where a clip's root is at one time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// Seconds. The first key need not be at zero.
    pub time: f32,
    /// Metres, in the clip's frame. Only differences between keys count.
    pub position: Vec3,
    /// Radians to the left. It does not wrap: a full spin ends 2π from where it began.
    pub turn: f32,
}

impl Key {
    /// A key.
    pub fn new(time: f32, position: impl Into<[f32; 3]>, turn: f32) -> Self {
        Self { time, position: vector(position), turn }
    }
}

/// A timed event, such as a footfall or the end of an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("AnimationEvent", "AnimNotify"))]
pub struct Marker {
    /// Seconds from the first key.
    pub time: f32,
    /// The game's own number for it.
    pub id: u32,
    /// What it tells the character's moves.
    pub cues: Cues,
}

impl Marker {
    /// A marker that only the game reads.
    pub const fn new(time: f32, id: u32) -> Self {
        Self { time, id, cues: Cues::NONE }
    }

    /// The same, also giving `cues`.
    #[must_use]
    pub const fn cueing(mut self, cues: Cues) -> Self {
        self.cues = cues;
        self
    }
}

flags! {
    /// Parts of root motion.
    pub struct Axes {
        /// Travel to the left and right.
        SIDEWAYS = 0, "sideways";
        /// Travel up and down.
        VERTICAL = 1, "vertical";
        /// Travel ahead and back.
        FORWARD = 2, "forward";
        /// The turn.
        TURN = 3, "turn";
    }
}

/// Why keys or markers are not a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackError {
    /// There are no keys.
    Empty,
    /// The key with this index is not finite, is past a million, or is not later than the one before.
    BadKey(usize),
    /// The marker with this index is outside the clip, or is earlier than the one before.
    BadMarker(usize),
}

impl fmt::Display for TrackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a track needs at least one key"),
            Self::BadKey(index) => {
                write!(f, "key {index} must be finite, under a million, and later than the one before")
            }
            Self::BadMarker(index) => {
                write!(f, "marker {index} must be within the clip, and no earlier than the one before")
            }
        }
    }
}

impl core::error::Error for TrackError {}

/// The motion of one clip: straight lines through borrowed keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track<'a> {
    /// Never empty.
    keys: &'a [Key],
    pub(super) markers: &'a [Marker],
    pub(super) looping: bool,
    muted: Axes,
}

impl<'a> Track<'a> {
    /// A clip that plays once. This reads every key, so keep the track rather than make it each tick.
    /// What owns the keys cannot keep a track of them, and keeps [`CheckedKeys`](super::CheckedKeys).
    ///
    /// # Errors
    /// If there is no key, or one is not finite or out of order.
    pub fn new(keys: &'a [Key]) -> Result<Self, TrackError> {
        let bad = |index: &usize| {
            let Key { time, position, turn } = keys[*index];
            let finite =
                [time, position.x, position.y, position.z, turn].iter().all(|part| part.abs() <= 1e6);
            !finite || (*index > 0 && time <= keys[index - 1].time)
        };
        match (0..keys.len()).find(bad) {
            Some(index) => Err(TrackError::BadKey(index)),
            None if keys.is_empty() => Err(TrackError::Empty),
            None => Ok(Self { keys, markers: &[], looping: false, muted: Axes::NONE }),
        }
    }

    /// A clip of keys that [`new`](Self::new) has accepted before.
    pub(super) const fn trusted(keys: &'a [Key]) -> Self {
        // Storage that shows other keys than it did must still cause no panic.
        const STILL: &[Key] = &[Key { time: 0.0, position: Vec3::ZERO, turn: 0.0 }];
        let keys = if keys.is_empty() { STILL } else { keys };
        Self { keys, markers: &[], looping: false, muted: Axes::NONE }
    }

    /// The same clip as a loop, each lap going on from where the last ended.
    #[must_use]
    pub const fn looping(mut self) -> Self {
        self.looping = true;
        self
    }

    /// The same with `axes` left out. Without its turn, a clip travels in the frame that it began in.
    #[must_use]
    pub const fn without(mut self, axes: Axes) -> Self {
        self.muted = self.muted.with(axes);
        self
    }

    /// The same with timed events.
    ///
    /// # Errors
    /// If one is outside the clip or out of order.
    pub fn marked(self, markers: &'a [Marker]) -> Result<Self, TrackError> {
        let earliest = |index: usize| index.checked_sub(1).map_or(0.0, |before| markers[before].time);
        match (0..markers.len())
            .find(|index| !(earliest(*index)..=self.duration()).contains(&markers[*index].time))
        {
            Some(index) => Err(TrackError::BadMarker(index)),
            None => Ok(Self { markers, ..self }),
        }
    }

    /// Seconds from the first key to the last.
    pub fn duration(&self) -> f32 {
        self.keys[self.keys.len() - 1].time - self.keys[0].time
    }

    /// The motion from the first key to the last.
    pub fn total(&self) -> Delta {
        self.between(0.0, self.duration())
    }

    /// The net level travel over the duration, in m/s.
    pub fn speed(&self) -> f32 {
        if self.duration() > 1e-6 {
            self.total().translation.with_y(0.0).length() / self.duration()
        } else {
            0.0
        }
    }

    /// The motion between two times within the clip, in seconds from the first key. It may run backward.
    pub fn between(&self, from: f32, to: f32) -> Delta {
        let ((start, heading), (end, last)) = (self.pose(from), self.pose(to));
        Delta { translation: turned(end - start, -heading), turn: last - heading }
    }

    /// The length of the path between two times.
    pub(super) fn path_length(&self, from: f32, to: f32) -> f32 {
        let times = self.keys.iter().map(|key| key.time - self.keys[0].time);
        let inner = self.keys.iter().zip(times).filter(|(_, time)| from < *time && *time < to);
        let points = inner.map(|(key, _)| self.unmuted(key.position, key.turn).0).chain([self.pose(to).0]);
        points.fold((self.pose(from).0, 0.0), |(at, length), point| (point, length + at.distance(point))).1
    }

    fn pose(&self, time: f32) -> (Vec3, f32) {
        let (first, time) = (self.keys[0].time, clamp(time, 0.0, self.duration()));
        let next = self.keys.partition_point(|key| key.time - first <= time);
        let before = self.keys[next.max(1) - 1];
        let Some(after) = self.keys.get(next) else { return self.unmuted(before.position, before.turn) };
        let share = (time - (before.time - first)) / (after.time - before.time);
        self.unmuted(
            before.position + (after.position - before.position) * share,
            before.turn + (after.turn - before.turn) * share,
        )
    }

    /// Measured from the first key, in its frame.
    fn unmuted(&self, position: Vec3, turn: f32) -> (Vec3, f32) {
        let kept = |axis: Axes| if self.muted.contains(axis) { 0.0 } else { 1.0 };
        let way = turned(position - self.keys[0].position, -self.keys[0].turn);
        (
            way * Vec3::from([Axes::SIDEWAYS, Axes::VERTICAL, Axes::FORWARD].map(kept)),
            (turn - self.keys[0].turn) * kept(Axes::TURN),
        )
    }
}
