//! Where a platform is at any time. Poses come from the time itself, so that no error builds up.

use glam::{DQuat, DVec3, Vec3};
use surefoot::math::{Pose, Rotation};
use surefoot::world::Movement;

use super::file::Key;

#[derive(Clone, Debug)]
pub(crate) enum Motion {
    /// It spins about `up`, at `spin_degrees` a second.
    Steady { position: Vec3, velocity: Vec3, up: Vec3, spin_degrees: f32 },
    /// At least one, in order of time.
    Keys(Vec<Key>),
}

impl Motion {
    pub(crate) fn is_still(&self) -> bool {
        match self {
            Self::Steady { velocity, spin_degrees, .. } => *velocity == Vec3::ZERO && *spin_degrees == 0.0,
            Self::Keys(keys) => keys
                .iter()
                .all(|key| (key.position, key.turn_degrees) == (keys[0].position, keys[0].turn_degrees)),
        }
    }

    pub(crate) fn pose(&self, time: f64) -> Pose {
        match self {
            Self::Steady { position, velocity, up, spin_degrees } => {
                let position = position.as_dvec3() + velocity.as_dvec3() * time;
                let angle = (f64::from(*spin_degrees) * time % 720.0).to_radians();
                Pose::at(position.as_vec3()).turned(Rotation::about(*up, angle as f32))
            }
            Self::Keys(keys) => Placement::at(keys, time).pose(),
        }
    }

    /// The pose at the end of the tick from `start` to `end`, with the mean velocity and spin over it. From those the
    /// motor works out where the platform was a tick ago, so they must hold even when a key falls within the tick.
    pub(crate) fn movement(&self, start: f64, end: f64) -> Movement {
        match self {
            Self::Steady { velocity, up, spin_degrees, .. } => {
                Movement::at(self.pose(end)).moving(*velocity).spinning(*up * spin_degrees.to_radians())
            }
            Self::Keys(keys) => {
                let before = Placement::at(keys, start);
                let now = Placement::at(keys, end);
                let velocity = (now.position - before.position) / (end - start);
                let spin = now.turn_since(&before) / (end - start);
                Movement::at(now.pose()).moving(velocity.as_vec3()).spinning(spin.as_vec3())
            }
        }
    }

    /// The corners of the way that its origin takes in the first `seconds`.
    pub(crate) fn track(&self, seconds: f64) -> Vec<Vec3> {
        let keys = if let Self::Keys(keys) = self { &keys[..] } else { &[] };
        let corners = keys.iter().map(|key| key.at).take_while(|at| *at < seconds);
        [0.0].into_iter().chain(corners).chain([seconds]).map(|time| self.pose(time).position).collect()
    }
}

/// A point between two keys.
struct Placement {
    position: DVec3,
    /// The angles themselves are blended, and not the rotations, so that a turn of over 180° is taken in full.
    turn_degrees: DVec3,
}

impl Placement {
    fn of(key: &Key) -> Self {
        Self { position: key.position.0.as_dvec3(), turn_degrees: key.turn_degrees.0.as_dvec3() }
    }

    fn at(keys: &[Key], time: f64) -> Self {
        let next = keys.partition_point(|key| key.at <= time);
        let earlier = &keys[next.saturating_sub(1)];
        // It rests before the first key and after the last.
        let Some(later) = keys.get(next).filter(|_| next > 0) else { return Self::of(earlier) };
        let share = (time - earlier.at) / (later.at - earlier.at);
        let from = Self::of(earlier);
        let to = Self::of(later);
        // In this form, a part that is the same in both keys stays exactly as it is.
        Self {
            position: from.position + (to.position - from.position) * share,
            turn_degrees: from.turn_degrees + (to.turn_degrees - from.turn_degrees) * share,
        }
    }

    /// About the world's X, then its Y, then its Z.
    fn rotation(&self) -> DQuat {
        let about = |axis: usize| {
            // The standard library's sine differs between platforms.
            let (sin, cos) = libm::sincos(0.5 * (self.turn_degrees[axis] % 720.0).to_radians());
            DQuat::from_vec4((DVec3::AXES[axis] * sin).extend(cos))
        };
        about(2) * about(1) * about(0)
    }

    fn pose(&self) -> Pose {
        let rotation = Rotation::new(self.rotation().to_array().map(|part| part as f32));
        Pose::at(self.position.as_vec3()).turned(rotation)
    }

    /// The axis of the turn from `before` to here, scaled by its radians.
    fn turn_since(&self, before: &Self) -> DVec3 {
        if self.turn_degrees == before.turn_degrees {
            return DVec3::ZERO;
        }
        // The quaternions' signs follow the angles, so this is the way that it went, even if that is the long way.
        let turn = self.rotation() * before.rotation().conjugate();
        let angle = 2.0 * libm::atan2(turn.xyz().length(), turn.w);
        turn.xyz().normalize_or_zero() * angle
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::file::Triple;

    #[test]
    fn a_movement_tells_where_every_point_was_a_tick_ago_even_across_a_key() {
        let key = |at, position: [f32; 3], turn: [f32; 3]| Key {
            at,
            position: Triple(position.into()),
            turn_degrees: Triple(turn.into()),
        };
        let motion = Motion::Keys(vec![
            key(0.13, [1.0, 0.0, 0.0], [0.0; 3]),
            key(0.52, [9.0, 2.0, 0.0], [40.0, 500.0, -70.0]),
            key(0.87, [0.0, 2.0, 3.0], [40.0, 0.0, 10.0]),
        ]);
        let corner_at = |time: f64| motion.pose(time).position + motion.pose(time).rotation * Vec3::ONE;
        for tick in 0..10 {
            let start = f64::from(tick) * 0.1;
            let moved = motion.movement(start, start + 0.1).displacement_of(corner_at(start), 0.1);
            assert!((corner_at(start) + moved).distance(corner_at(start + 0.1)) < 1e-4, "{tick}");
        }
        assert!(motion.movement(0.0, 0.1).is_at_rest() && motion.movement(0.9, 1.0).is_at_rest());
    }
}
