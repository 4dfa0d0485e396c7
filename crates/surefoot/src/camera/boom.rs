//! The spring arm, which keeps the camera out of walls: a sphere cast from the pivot pulls it in at once, and it
//! eases back out.

use glam::Vec3;

use super::follow::ease;
use super::subject::Subject;
use super::tuning::CollisionTuning;
use crate::impl_state;
use crate::input::{Cooldown, Tick};
use crate::math::{clamp, max, min, unit};
use crate::world::{Capsule, Filter, Overlap, Ray, Sweep, World};

/// The metres of the widest thing that counts as a pole, wherever it lies across the view.
const POLE_WIDTH: f32 = 0.5;
/// The most walls that a sphere is moved out of before it is cast.
const MOST_PUSH_OUTS: u32 = 3;

/// Where a sphere can start, and the share of `way` from there that it can go.
pub(super) fn probe(world: &dyn World, filter: Filter, pivot: Vec3, way: Vec3, radius: f32) -> (Vec3, f32) {
    // A sphere wider than the character may start inside a wall, and is first moved out.
    let mut start = pivot;
    for _ in 0..MOST_PUSH_OUTS {
        // The gap, and the bits of the normal. Those settle a tie, since a world lists contacts in any order.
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

/// Whether a camera that is `way` from `pivot` is clear itself, and sees past both sides of whatever is between them.
fn only_hides(world: &dyn World, subject: &Subject, pivot: Vec3, way: Vec3, radius: f32) -> bool {
    let (Some(direction), Some(right)) = (unit(way), unit(way.cross(subject.body.up))) else { return false };
    let mut is_touching = false;
    let camera = Overlap::new(Capsule::sphere(pivot + way, radius), 0.0).filtered(subject.filter);
    world.contacts(&camera, &mut |_| is_touching = true);
    let is_clear = |side: f32| {
        let from = pivot + right * (side * (POLE_WIDTH + radius));
        world.ray(&Ray::new(from, direction, way.length()).filtered(subject.filter)).is_none()
    };
    !is_touching && is_clear(-1.0) && is_clear(1.0)
}

/// How much of the way out from the pivot is held back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Boom {
    held: f32,
    /// What the last probe needed, and where it began from the pivot.
    needed: f32,
    start: Vec3,
    wait: Cooldown,
    /// The seconds for which only something thin has been in the way.
    hidden_time: f32,
}

impl_state!(Boom { held, needed, start, wait, hidden_time });

impl Boom {
    /// The camera's position, for one that would be `way` from `pivot`.
    pub(super) fn extend(
        &mut self,
        tuning: &CollisionTuning,
        world: &dyn World,
        subject: &Subject,
        (pivot, way): (Vec3, Vec3),
        tick: Tick,
    ) -> Vec3 {
        self.wait.advance(tick);
        if !tuning.enabled {
            *self = Self::default();
        } else if self.wait.is_ready() {
            self.wait.start(tuning.probe_interval);
            let (start, free) = probe(world, subject.filter, pivot, way, tuning.radius);
            let may_wait = 1.0 - free > self.held && self.hidden_time < tuning.wait_time;
            self.start = start - pivot;
            if may_wait && only_hides(world, subject, pivot, way * (1.0 - self.held), tuning.radius) {
                self.hidden_time += max(tick.seconds(), tuning.probe_interval);
                self.needed = self.held;
            } else {
                self.hidden_time = if free < 1.0 { self.hidden_time } else { 0.0 };
                self.needed = 1.0 - free;
            }
        }
        self.held = clamp(
            ease(self.held, min(self.needed, self.held), tuning.release_time, tick.seconds()),
            self.needed,
            1.0,
        );
        pivot + (way * (1.0 - self.held) + self.start * self.held)
    }
}
