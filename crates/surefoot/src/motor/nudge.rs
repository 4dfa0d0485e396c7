//! Moving a body from outside, between steps.

use glam::Vec3;

use super::{Body, Motor, Outcome, Shape};
use crate::math::{flatten, max, tame, vector};
use crate::world::World;

/// The longest nudge, in metres. Further than this is a teleport.
const LONGEST: f32 = 1000.0;

impl Body {
    /// Moves the body by `offset`, or as far as surfaces allow, and gives the way that it went. Unlike a teleport,
    /// it keeps the velocity and cannot end inside anything.
    ///
    /// On the ground, a level nudge follows slopes and steps as a walk does, and an upward one lifts the body off.
    /// An offset that is not finite is ignored, and one of over a kilometre is shortened.
    pub fn nudge(&mut self, shape: &Shape, offset: impl Into<[f32; 3]>, world: &dyn World) -> Vec3 {
        let Some(offset) = tame(vector(offset), LONGEST) else { return Vec3::ZERO };
        if !self.placed {
            self.settle(shape, world);
        }
        let start = self.place;
        let offset = self.in_plane(offset);
        Motor::new(self, shape, world, &mut Outcome::default()).nudge(offset);
        start.to(self.place.position) + self.place.remainder
    }
}

impl Motor<'_> {
    fn nudge(&mut self, offset: Vec3) {
        let before = *self.body;
        // Anything less is rounding, or the slope that the body stands on.
        let clearance =
            before.ground.map(|ground| offset.dot(before.up) - max(ground.climb(offset, before.up), 0.0));
        match clearance {
            Some(clearance) if clearance <= self.shape.skin => {
                let level = flatten(offset, before.up);
                // A walk measures its length along the ground, and a nudge means the level distance.
                let rise = before.ground.map_or(0.0, |ground| ground.climb(level, before.up));
                let along = (level + before.up * rise).length();
                self.walk(level.normalize_or_zero() * along);
            }
            _ => {
                self.body.ground = None;
                self.slide(offset, |_, _| {});
            }
        }
        // What the nudge ran into takes none of the body's own speed.
        self.body.velocity = before.velocity;
        self.body.shove = before.shove;
        if before.ground.is_some() && self.body.ground.is_none() {
            // It leaves the ground as it would have by itself, with the velocity of its platform.
            self.body.ground = before.ground;
            self.body.platform = before.platform;
            self.body.carried = before.carried;
            self.body.take_off();
        }
    }
}
