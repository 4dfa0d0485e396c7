//! The classic behaviours. Each gives a desired velocity no faster than `speed`, or zero if it has nothing to
//! ask or its input is not finite.

use glam::Vec3;

use super::crowd::Member;
use crate::impl_state;
use crate::input::Tick;
use crate::math::{Noise, clamp, level_unit, max, min, rotate_level, sqrt, tame, unit, vector};

fn at_speed(way: Vec3, speed: f32) -> Vec3 {
    unit(way).unwrap_or_default() * clamp(speed, 0.0, 1e6)
}

fn at_most(velocity: Vec3, speed: f32) -> Vec3 {
    tame(velocity, clamp(speed, 0.0, 1e6)).unwrap_or_default()
}

/// Straight at `target`. [`Vehicle::arrive`](super::Vehicle::arrive) also stops there.
pub fn seek(position: impl Into<[f32; 3]>, target: impl Into<[f32; 3]>, speed: f32) -> Vec3 {
    at_speed(vector(target) - vector(position), speed)
}

/// Straight away from `threat`.
pub fn flee(position: impl Into<[f32; 3]>, threat: impl Into<[f32; 3]>, speed: f32) -> Vec3 {
    seek(threat, position, speed)
}

/// Toward where `quarry` can be met if it keeps its velocity, or a second ahead of it if it cannot be.
pub fn pursue(position: impl Into<[f32; 3]>, quarry: &Member, speed: f32) -> Vec3 {
    let way = quarry.position - vector(position);
    let closing = -way.dot(quarry.velocity);
    let spare = speed * speed - quarry.velocity.length_squared();
    let room = closing * closing + spare * way.length_squared();
    let meeting = way.length_squared() / (closing + sqrt(room));
    at_speed(
        way + quarry.velocity * if room >= 0.0 && (0.0..1e6).contains(&meeting) { meeting } else { 1.0 },
        speed,
    )
}

/// Away from where `threat` will be once it has come half-way, at most a second from now.
pub fn evade(position: impl Into<[f32; 3]>, threat: &Member, speed: f32) -> Vec3 {
    let away = vector(position) - threat.position;
    at_speed(
        away - threat.velocity * min(0.5 * away.length() / max(threat.velocity.length(), 1e-3), 1.0),
        speed,
    )
}

/// Away from those within `range`, harder the nearer they are.
pub fn separation(
    position: impl Into<[f32; 3]>,
    others: impl IntoIterator<Item = Member>,
    range: f32,
    speed: f32,
) -> Vec3 {
    let position = vector(position);
    let push = |other: Member| {
        at_speed(position - other.position, speed * (1.0 - position.distance(other.position) / range))
    };
    at_most(others.into_iter().map(push).sum(), speed)
}

fn mean(vectors: impl Iterator<Item = Vec3>) -> Vec3 {
    let (sum, count) = vectors.fold((Vec3::ZERO, 0.0), |(sum, count), vector| (sum + vector, count + 1.0));
    sum / max(count, 1.0)
}

/// Toward the middle of the others, fast enough to be there in a second.
pub fn cohesion(position: impl Into<[f32; 3]>, others: impl IntoIterator<Item = Member>, speed: f32) -> Vec3 {
    let position = vector(position);
    at_most(mean(others.into_iter().map(|other| other.position - position)), speed)
}

/// The mean velocity of the others.
pub fn alignment(others: impl IntoIterator<Item = Member>, speed: f32) -> Vec3 {
    at_most(mean(others.into_iter().map(|other| other.velocity)), speed)
}

/// The sum of velocities, each times its weight.
pub fn by_weight(wishes: impl IntoIterator<Item = (Vec3, f32)>, speed: f32) -> Vec3 {
    at_most(wishes.into_iter().map(|(velocity, weight)| at_most(velocity * weight, 1e6)).sum(), speed)
}

/// The sum of velocities in order, each taking what it needs of the speed that those before it left.
pub fn by_priority(wishes: impl IntoIterator<Item = Vec3>, speed: f32) -> Vec3 {
    let spend =
        |(sum, left): (Vec3, f32), wish| (sum + at_most(wish, left), left - at_most(wish, left).length());
    wishes.into_iter().fold((Vec3::ZERO, speed), spend).0
}

/// A heading that drifts smoothly. The same seed gives the same drift at every tick rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wander {
    noise: Noise,
}

impl_state!(Wander { noise });

impl Wander {
    /// A wander whose every turn follows from `seed`.
    pub const fn new(seed: u32) -> Self {
        Self { noise: Noise::new(seed) }
    }

    /// Lets a tick pass, and gives `ahead` turned about `up` by up to `spread` radians either way.
    /// It changes its mind about `frequency` times a second.
    pub fn step(
        &mut self,
        ahead: impl Into<[f32; 3]>,
        up: impl Into<[f32; 3]>,
        spread: f32,
        frequency: f32,
        tick: Tick,
    ) -> Vec3 {
        self.noise.advance(frequency * tick.seconds());
        let (ahead, up) = (vector(ahead), unit(vector(up)).unwrap_or(Vec3::Y));
        let turned = |heading| rotate_level(heading, up, clamp(spread, 0.0, 1e3) * self.noise.at(0));
        level_unit(ahead, up).map_or(Vec3::ZERO, |heading| at_speed(turned(heading), ahead.length()))
    }
}
