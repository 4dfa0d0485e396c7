//! Arcs. A flight that is not steered stays just above its chord, so one sweep of a taller capsule clears all of it.

use glam::Vec3;

use super::Motor;
use crate::impl_state;
use crate::math::{clamp, max, sqrt, unit};
use crate::world::{Overlap, Sweep, Tags};

/// The ticks that an arc must cover to be worth its queries, and the most that it covers.
const TICKS: (f32, f32) = (1.0, 24.0);

/// Metres by which rounding may take a flight out of its arc.
const SLACK: f32 = 1e-4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Arc {
    /// How long it goes on.
    pub(super) seconds: f32,
    /// The velocity along the chord.
    chord: Vec3,
    /// How far the body is above the chord, and how far it may be.
    lift: f32,
    headroom: f32,
}

impl_state!(Arc { seconds, chord, lift, headroom });

impl Arc {
    /// Uses up one tick, if `wish` keeps to the arc.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn follow(&mut self, wish: Vec3, up: Vec3, seconds: f32) -> bool {
        let stray = wish - self.chord * seconds;
        let rise = stray.dot(up);
        let (lift, is_upright) =
            (self.lift + rise, (stray - up * rise).length_squared() < 1e-8 * seconds * seconds);
        let keeps_to_it = (seconds <= self.seconds) & is_upright & (-SLACK..=self.headroom).contains(&lift);
        if keeps_to_it {
            (self.seconds, self.lift) = (self.seconds - seconds, lift);
        }
        keeps_to_it
    }
}

impl Motor<'_> {
    /// Asks for the arc that begins here at `velocity`, under a `pull` downward in m/s².
    pub(super) fn ask_for_arc(&mut self, velocity: Vec3, pull: f32, seconds: f32) {
        let (body, shape, pull) = (&*self.body, self.shape, max(pull, 0.0));
        let (velocity, rising) = (velocity + body.carried, velocity.dot(body.up));
        let mut most = clamp(sqrt(8.0 * shape.radius / pull), 0.0, TICKS.1 * seconds);
        if rising > 0.0 && self.world.tags().contains(Tags::ONE_WAY) {
            // A rising chord would not meet the top that the body comes down on.
            most = clamp(rising / pull, 0.0, most);
        }
        let (chord, headroom) =
            (velocity - body.up * (0.5 * pull * most), 0.125 * pull * most * most + SLACK);
        let Some(direction) = unit(chord).filter(|_| most >= TICKS.0 * seconds) else { return };
        let (speed, mut capsule) = (chord.dot(direction), self.capsule(body.place));
        capsule.length += headroom;

        // A sweep passes over what it overlaps and leaves, which the flight itself might not leave.
        let mut overlaps = false;
        self.world.contacts(&Overlap::new(capsule, -0.25 * shape.margin).filtered(self.filter), &mut |_| {
            overlaps = true
        });
        if overlaps {
            return;
        }
        let hit = self
            .world
            .sweep(&Sweep::new(capsule, direction, speed * most + shape.skin).filtered(self.filter));
        let free = hit.map_or(most, |hit| clamp((hit.distance - shape.skin) / speed, 0.0, most));
        if free >= TICKS.0 * seconds {
            self.body.leeway.arc = Arc { seconds: free, chord, lift: 0.0, headroom };
            self.body.leeway.is_cut = hit.is_some();
        }
    }
}
