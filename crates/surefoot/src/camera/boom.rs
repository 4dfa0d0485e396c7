//! Keeping the camera out of walls.

use glam::Vec3;

use super::follow::ease;
use super::tuning::CollisionTuning;
use crate::impl_state;
use crate::input::{Cooldown, Tick};
use crate::math::{clamp, min, unit};
use crate::world::{Capsule, Filter, Overlap, Sweep, World};

/// Where a sphere can start, and the share of `way` from there that it can go.
pub(super) fn probe(world: &dyn World, filter: Filter, pivot: Vec3, way: Vec3, radius: f32) -> (Vec3, f32) {
    // A sphere wider than the character may start inside a wall, and is first moved out.
    let mut start = pivot;
    for _ in 0..3 {
        let mut deepest = (0.0, [0; 3]);
        world.contacts(
            &Overlap::new(Capsule::sphere(start, radius), -1e-3).filtered(filter),
            &mut |contact| {
                let key = (contact.gap, contact.normal.to_array().map(f32::to_bits));
                if key < deepest && contact.gap >= -radius && contact.normal.length_squared() < 1.1 {
                    deepest = key;
                }
            },
        );
        if deepest.0 == 0.0 {
            break;
        }
        start -= Vec3::from(deepest.1.map(f32::from_bits)) * deepest.0;
    }
    let way = way + (pivot - start);
    let hit = unit(way).and_then(|direction| {
        world.sweep(&Sweep::new(Capsule::sphere(start, radius), direction, way.length()).filtered(filter))
    });
    (start, hit.map_or(1.0, |hit| clamp(hit.distance / way.length(), 0.0, 1.0)))
}

/// How much of the way out from the pivot is held back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Boom {
    held: f32,
    /// What the last probe needed, and where it began from the pivot.
    needed: f32,
    start: Vec3,
    wait: Cooldown,
}

impl_state!(Boom { held, needed, start, wait });

impl Boom {
    /// The camera's position, for one that would be `way` from `pivot`.
    pub(super) fn extend(
        &mut self,
        tuning: &CollisionTuning,
        world: &dyn World,
        filter: Filter,
        (pivot, way): (Vec3, Vec3),
        tick: Tick,
    ) -> Vec3 {
        self.wait.advance(tick);
        if !tuning.enabled {
            *self = Self::default();
        } else if self.wait.is_ready() {
            self.wait.start(tuning.probe_interval);
            let (start, free) = probe(world, filter, pivot, way, tuning.radius);
            (self.start, self.needed) = (start - pivot, 1.0 - free);
        }
        self.held = clamp(
            ease(self.held, min(self.needed, self.held), tuning.release_time, tick.seconds()),
            self.needed,
            1.0,
        );
        pivot + (way * (1.0 - self.held) + self.start * self.held)
    }
}
