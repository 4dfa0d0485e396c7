//! The part of the world that a step is likely to ask about.

use glam::Vec3;

use super::{Body, Shape};
use crate::math::{max, min};
use crate::world::{Region, World};

/// The m/s by which a step may outrun the last one and stay within its reach. A body that is pressed against a wall has
/// no velocity, and still sweeps a whole stride.
const UNFORESEEN_SPEED: f32 = 6.0;

/// The box in which a step's queries are likely to fall. It is sure to hold the body with its skin, and the sweep for the
/// ground that the body makes if it stays where it is.
pub(crate) struct Reach {
    pub(super) region: Region,
    /// Where the feet end if the body keeps its velocity, and how far from there the region is sure to hold the body.
    end: Vec3,
    slack: f32,
    /// A body whose cache has the answers asks so little that gathering would cost more than it saves.
    is_worth_gathering: bool,
}

impl Reach {
    /// Whether the region holds the body, and a sweep's lookahead, with its feet at `feet`.
    #[inline]
    pub(super) fn is_sure_of(&self, feet: Vec3) -> bool {
        feet.distance_squared(self.end) < self.slack * self.slack
    }

    /// Calls `run` with the world, or with a view of it that answers faster here.
    #[inline]
    pub(crate) fn within(&self, world: &dyn World, mut run: impl FnMut(&dyn World)) {
        if self.is_worth_gathering { world.nearby(&self.region, &mut run) } else { run(world) }
    }
}

impl Body {
    #[inline]
    pub(crate) fn reach(&self, shape: &Shape, seconds: f32) -> Reach {
        let half_stride = (self.velocity + self.shove + self.carried) * (0.5 * seconds);
        let (below, above) = match &self.ground {
            Some(ground) => {
                // This is a little over the stride's length, and needs no root.
                let stride = self.velocity.abs().element_sum() * seconds;
                (shape.snap_reach(min(stride, shape.radius)) + max(-ground.rise, 0.0), shape.step_height)
            }
            None => (0.0, 0.0),
        };
        // After a change of profile, the body may still be taller than its shape.
        let top = max(self.height, shape.height) + above;
        let center = self.place.position + self.up * (0.5 * (top - below)) + half_stride;
        let half_shaft = self.up * (0.5 * (top + below) - shape.radius);
        let slack = UNFORESEEN_SPEED * seconds;
        let margin = shape.radius + 2.0 * shape.skin + slack;
        let end = self.place.position + half_stride * 2.0;
        let extent = half_shaft.abs() + half_stride.abs() + margin;
        Reach {
            region: Region { min: center - extent, max: center + extent },
            end,
            slack,
            is_worth_gathering: !self.cache.may_cover(end),
        }
    }
}
