//! The water round a body.

use glam::Vec3;

use super::context::Context;
use crate::math::clamp;
use crate::motor::Warnings;
use crate::world::Water;

/// Water is looked for above the feet, at this share of the floating depth, since a pool's volume may end a little
/// short of its floor.
const PROBE: f32 = 0.5;
/// How many volumes, one on another, are followed upward.
const MOST_LAYERS: u32 = 16;

impl Context<'_> {
    /// The metres of water over the feet of a floating body.
    pub(super) fn float_depth(&self) -> f32 {
        self.tuning().swim.float_depth * self.profile.shape.height
    }

    fn water_query(&self, from_feet: Vec3) -> Water {
        let query = Water::new(self.body().position() + from_feet, self.up());
        query.filtered(query.filter.on_layers(self.body().layers))
    }

    /// The velocity of the water round the body, and the scale that it puts on a swimmer's speed.
    pub(super) fn current(&self) -> (Vec3, f32) {
        let query = self.water_query(self.up() * (PROBE * self.float_depth()));
        let Some(volume) = self.motor.world.water_volume(&query) else { return (Vec3::ZERO, 1.0) };
        let material = self.motor.material_of(volume, query.point);
        (self.motor.velocity_of(volume.collider, query.point) + material.velocity, material.speed_scale)
    }

    /// The metres of water over the feet, or zero if it is shallow. Volumes that touch or overlap count as one.
    #[inline]
    pub(super) fn water_depth(&self) -> f32 {
        self.surface_above(Vec3::ZERO, PROBE * self.float_depth())
            .map_or(0.0, |top| self.follow_up(Vec3::ZERO, top))
    }

    /// The same for a body that was in water a tick ago. A dry point may be the crack between two volumes.
    pub(super) fn swimming_depth(&self) -> f32 {
        let depth = self.water_depth();
        if depth > 0.0 {
            return depth;
        }
        let skin = self.profile.shape.skin;
        let aside = self.body().facing * skin + self.up().cross(self.body().facing) * (0.5 * skin);
        self.surface_above(aside, PROBE * self.float_depth() + skin)
            .map_or(0.0, |top| self.follow_up(aside, top))
    }

    /// From the `top` of one volume to that of the last one which lies on it.
    fn follow_up(&self, aside: Vec3, mut top: f32) -> f32 {
        for _ in 1..MOST_LAYERS {
            let Some(next) = self.surface_above(aside, top + self.profile.shape.skin) else { break };
            top = next;
        }
        top
    }

    /// The top of the volume that is at `height` over the feet, as a height over the feet.
    #[inline]
    fn surface_above(&self, aside: Vec3, height: f32) -> Option<f32> {
        let depth = self.motor.world.water_depth(&self.water_query(aside + self.up() * height))?;
        if !depth.is_finite() {
            self.motor.warn(Warnings::BAD_ANSWER);
            return None;
        }
        Some(clamp(depth, 0.0, 1e6) + height)
    }
}
