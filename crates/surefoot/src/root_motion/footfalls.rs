//! What a clip's feet say about it: how fast the ground goes by, and when each foot is down.

use core::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use crate::math::{max, min};

/// A toe is taken to be down within this many leg lengths of the lowest that it gets.
const DOWN: f32 = 0.05;
/// Frames whose velocity is within this share of the commonest are those of a planted foot.
const AGREEMENT: f32 = 0.25;
/// In a clip whose hips are held still, the ground surges with each step, within these shares of the commonest speed.
const SURGE: RangeInclusive<f32> = 0.5..=1.7;
/// Over this many leg lengths a second, a gait is a run.
const RUNNING: f32 = 2.6;
/// Frames count from this share of the mean speed. A runner's foot rolls for most of its short time down, and a walker's
/// only at the ends.
const RUN_CUT: f32 = 1.0;
const WALK_CUT: f32 = 0.94;
/// How many frames are tried as the commonest, so that a long clip takes a time in proportion to its length.
const MOST_CANDIDATES: usize = 200;
/// Under this many leg lengths a second, the feet stand or shuffle.
const LEAST_SPEED: f32 = 0.1;
/// A sprinter's feet are down for about a fifth of the time. A swimmer's never are.
const LEAST_SHARE_DOWN: f32 = 0.1;
/// The feet have changed places once they are this share of their widest stride apart again.
const PASSED: f32 = 0.25;

/// Where the toes are in one frame of a clip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Toes {
    /// Seconds from the clip's start.
    pub time: f32,
    /// The balls of the left and the right foot, in the clip's frame with the root's travel taken out.
    pub positions: [Vec3; 2],
}

impl Toes {
    /// One frame.
    pub const fn new(time: f32, left: Vec3, right: Vec3) -> Self {
        Self { time, positions: [left, right] }
    }
}

/// The steps of a walk or a run, whether it travels or plays in place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footfalls {
    /// The level velocity at which the body must go for a planted foot to stand still, in the clip's frame.
    pub velocity: Vec3,
    /// How many strides the clip holds, each a step with both feet.
    pub strides: u32,
    /// A time at which the left foot is down and passes under the body, in seconds.
    pub left_down: f32,
    /// The seconds from one such time to the next.
    pub stride_time: f32,
}

impl Footfalls {
    /// Reads the `frames` of a clip, in order, for legs of this length. A clip in which the feet do not walk has none.
    pub fn measure(frames: &[Toes], leg_length: f32) -> Option<Self> {
        let duration = frames.last()?.time - frames.first()?.time;
        let (velocity, seconds_down) = planted_velocity(frames, leg_length)?;
        if !(velocity.length() > LEAST_SPEED * leg_length && seconds_down > LEAST_SHARE_DOWN * duration) {
            return None;
        }
        let passes = Passes::count(frames, velocity.normalize())?;
        let stride_time = match passes.count {
            1 => duration,
            count => 2.0 * (passes.last - passes.first) / (count - 1) as f32,
        };
        Some(Self {
            velocity,
            strides: ((duration / stride_time + 0.5) as u32).max(1),
            left_down: passes.first + if passes.is_left_first { 0.0 } else { 0.5 * stride_time },
            stride_time,
        })
    }

    /// How far through a stride the feet are at `time`, from 0 with the left foot down to 0.5 with the right.
    pub fn phase_at(&self, time: f32) -> f32 {
        let strides = (time - self.left_down) / self.stride_time;
        strides - libm::floorf(strides)
    }
}

/// The velocity of the ground under each toe between two frames, if that toe is down, and the seconds between them.
fn strokes(frames: &[Toes], leg_length: f32) -> impl Iterator<Item = ([Option<Vec2>; 2], f32)> + Clone {
    let floors = [0, 1].map(|foot| frames.iter().map(|frame| frame.positions[foot].y).fold(f32::MAX, min));
    frames.windows(2).map(move |pair| {
        let seconds = pair[1].time - pair[0].time;
        let under = |foot: usize| {
            let (from, to) = (pair[0].positions[foot], pair[1].positions[foot]);
            let is_down = max(from.y, to.y) < floors[foot] + DOWN * leg_length;
            (is_down && seconds > 0.0).then(|| Vec2::new(from.x - to.x, from.z - to.z) / seconds)
        };
        ([under(0), under(1)], seconds)
    })
}

/// The mean of velocities that each last for a time, and those times together.
fn mean(velocities: impl Iterator<Item = (Vec2, f32)>) -> (Vec2, f32) {
    let sum = |(way, total): (Vec2, f32), (velocity, seconds): (Vec2, f32)| {
        (way + velocity * seconds, total + seconds)
    };
    let (way, seconds) = velocities.fold((Vec2::ZERO, 0.0), sum);
    (way / max(seconds, 1e-9), seconds)
}

/// The ground's velocity under a planted foot, and the seconds for which a foot is planted.
fn planted_velocity(frames: &[Toes], leg_length: f32) -> Option<(Vec3, f32)> {
    let strokes = strokes(frames, leg_length);
    let of_either = || {
        strokes.clone().flat_map(|(toes, seconds)| toes.into_iter().flatten().map(move |toe| (toe, seconds)))
    };
    let agree = |a: Vec2, guess: Vec2| {
        a.distance(guess) <= max(AGREEMENT * guess.length(), 0.5 * LEAST_SPEED * leg_length)
    };
    let near = |guess: Vec2| mean(of_either().filter(|(velocity, _)| agree(*velocity, guess)));
    // A toe that skims the ground as it swings is low too, but goes the other way and at no steady speed.
    let candidates = of_either().step_by(of_either().count() / MOST_CANDIDATES + 1);
    let commonest = candidates.map(|(velocity, _)| near(velocity)).max_by(|a, b| a.1.total_cmp(&b.1))?;
    let (rough, seconds) = near(near(commonest.0).0);

    // A foot rolls forward as it lands and as it leaves, which hides some of the ground's speed. So the faster toe
    // counts, and its slowest frames are left out.
    let along = |velocity: &Vec2| velocity.dot(rough);
    let is_sound = |velocity: &Vec2| SURGE.contains(&(along(velocity) / along(&rough)));
    let faster = || {
        strokes.clone().filter_map(|(toes, seconds)| {
            Some((
                toes.into_iter().flatten().filter(is_sound).max_by(|a, b| along(a).total_cmp(&along(b)))?,
                seconds,
            ))
        })
    };
    let cut = if rough.length() > RUNNING * leg_length { RUN_CUT } else { WALK_CUT };
    let usual = 0.9999 * cut * along(&mean(faster()).0);
    let (velocity, _) = mean(faster().filter(|(velocity, _)| along(velocity) >= usual));
    Some((Vec3::new(velocity.x, 0.0, velocity.y), seconds))
}

/// The times at which the feet pass each other.
struct Passes {
    count: u32,
    first: f32,
    last: f32,
    /// Whether the left foot is the one that goes backward in the first.
    is_left_first: bool,
}

impl Passes {
    fn count(frames: &[Toes], ahead: Vec3) -> Option<Self> {
        let apart = |frame: &Toes| (frame.positions[0] - frame.positions[1]).dot(ahead);
        // In a side step the feet never cross, so the lead is measured from the middle of its range.
        let least = frames.iter().map(apart).fold(f32::MAX, min);
        let most = frames.iter().map(apart).fold(f32::MIN, max);
        let lead = |frame: &Toes| apart(frame) - 0.5 * (least + most);

        let mut passes: Option<Self> = None;
        let mut is_left_ahead = lead(frames.first()?) > 0.0;
        let mut crossing = 0.0;
        for pair in frames.windows(2) {
            let (before, after) = (lead(&pair[0]), lead(&pair[1]));
            if (before > 0.0) != (after > 0.0) {
                crossing = pair[0].time + (pair[1].time - pair[0].time) * before / (before - after);
            }
            if (after > 0.0) != is_left_ahead && after.abs() > PASSED * 0.5 * (most - least) {
                let first = Self { count: 0, first: crossing, last: crossing, is_left_first: is_left_ahead };
                let passes = passes.get_or_insert(first);
                passes.count += 1;
                passes.last = crossing;
                is_left_ahead = !is_left_ahead;
            }
        }
        passes
    }
}
