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
        let up = before.up;
        let level = flatten(offset, up);
        match before.ground {
            Some(ground) => {
                // A walk measures its length along the ground, and a nudge means the level distance.
                let climb = ground.climb(level, up);
                self.walk(level.normalize_or_zero() * (level + up * climb).length());
                // Anything less is rounding, or the slope that the body stood on.
                if offset.dot(up) - max(climb, 0.0) > self.shape.skin {
                    let rest = offset - before.place.to(self.body.place.position);
                    self.lift_by(rest);
                }
            }
            None => self.nudge_in_air(offset),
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

    /// Finishes an upward nudge that a walk began. It rises first, which may clear what stopped the walk.
    fn lift_by(&mut self, rest: Vec3) {
        let up = self.body.up;
        if rest.dot(up) > self.shape.skin {
            self.body.ground = None;
            self.nudge_in_air(up * rest.dot(up));
            self.nudge_in_air(flatten(rest, up));
        }
    }

    fn nudge_in_air(&mut self, offset: Vec3) {
        let (start, up) = (self.body.place, self.body.up);
        self.slide(offset, |_, _| {});
        // The round foot ramps off an edge, and would otherwise go on rising for the rest of the way.
        let too_high = start.to(self.body.place.position).dot(up) - max(offset.dot(up), 0.0);
        if too_high > self.shape.skin {
            let room =
                self.cast(self.body.place, -up, too_high).map_or(too_high, |hit| max(hit.distance, 0.0));
            self.shift(-up * room);
        }
    }
}
