//! Someone else's character, shown between the snapshots that have come, with no simulation.

use crate::math::{clamp, max, rotate_level, signed_angle, unit};
use crate::moves::Move;
use crate::{Character, Feedback};

/// The metres that a body may move between two snapshots, beyond what its speeds explain, and not have been teleported.
const TELEPORT: f32 = 3.0;

/// The last `N` states of something, each with its tick. They may arrive in any order.
///
/// It also holds the states that [differences](super::read_delta) are written against, on either side.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("InterpolationBuffer", "snapshot_interpolation"))]
pub struct Snapshots<T, const N: usize> {
    /// In the order of their ticks.
    states: heapless::Vec<(u32, T), N>,
}

/// The two states round a moment. Before the first and after the last, both are that one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Between<'a, T> {
    /// The one before.
    pub earlier: &'a T,
    /// The one after.
    pub later: &'a T,
    /// How far the moment is from the one to the other, from 0 to 1.
    pub share: f32,
    /// The seconds from the one to the other.
    pub seconds: f32,
}

impl<T, const N: usize> Default for Snapshots<T, N> {
    fn default() -> Self {
        Self { states: heapless::Vec::new() }
    }
}

impl<T, const N: usize> Snapshots<T, N> {
    /// Keeps the state of `tick`, unless it has that already. When it is full, the oldest goes.
    pub fn insert(&mut self, tick: u32, state: T) {
        let Err(mut index) = self.states.binary_search_by_key(&tick, |entry| entry.0) else { return };
        if self.states.is_full() {
            let Some(earlier) = index.checked_sub(1) else { return };
            self.states.remove(0);
            index = earlier;
        }
        // There is room now.
        let _ = self.states.insert(index, (tick, state));
    }

    /// The state of exactly this tick.
    pub fn get(&self, tick: u32) -> Option<&T> {
        self.states.iter().find(|entry| entry.0 == tick).map(|entry| &entry.1)
    }

    /// The newest state, with its tick.
    pub fn latest(&self) -> Option<(u32, &T)> {
        self.states.last().map(|(tick, state)| (*tick, state))
    }

    /// The states round a moment, which is counted in ticks at `rate` a second. Show one that is two or three snapshots
    /// behind the latest, so that a lost one leaves no gap. It never guesses beyond what it has.
    pub fn around(&self, ticks: f64, rate: u32) -> Option<Between<'_, T>> {
        let after = self.states.partition_point(|entry| f64::from(entry.0) <= ticks);
        let (from, earlier) = self.states.get(after.saturating_sub(1))?;
        let (to, later) = self.states.get(after).or(self.states.last())?;
        let span = (to - from) as f32;
        let share = if span > 0.0 { clamp((ticks - f64::from(*from)) as f32 / span, 0.0, 1.0) } else { 1.0 };
        Some(Between { earlier, later, share, seconds: span / rate.max(1) as f32 })
    }
}

impl<'a, T> Between<'a, T> {
    /// The same moment between a part of each, such as a performer's character.
    pub fn map<U>(&self, part: impl Fn(&'a T) -> &'a U) -> Between<'a, U> {
        Between {
            earlier: part(self.earlier),
            later: part(self.later),
            share: self.share,
            seconds: self.seconds,
        }
    }

    /// The seconds by which the moment is behind the later state, for that one's clips.
    pub fn lag(&self) -> f32 {
        (1.0 - self.share) * self.seconds
    }
}

impl<M: Move> Between<'_, Character<M>> {
    /// The body to draw. Over a teleport it stays where it was until the later snapshot.
    pub fn body(&self) -> Feedback {
        let (mut body, later) = (self.earlier.feedback(), self.later.feedback());
        let speed = max(self.earlier.velocity().length(), self.later.velocity().length());
        if self.share >= 1.0 {
            return later;
        }
        if body.position.distance(later.position) > TELEPORT + 2.0 * speed * self.seconds {
            return body;
        }
        // A curve by the velocities would be truer in flight, but would dip under the floor at every landing.
        body.position = body.position.lerp(later.position, self.share);
        body.velocity = body.velocity.lerp(later.velocity, self.share);
        body.height += (later.height - body.height) * self.share;
        let facing =
            rotate_level(body.facing, body.up, self.share * signed_angle(body.facing, later.facing, body.up));
        body.up = unit(body.up.lerp(later.up, self.share)).unwrap_or(later.up);
        body.facing = crate::math::level_unit(facing, body.up).unwrap_or(later.facing);
        body
    }
}
