//! The sense of speed, and shake.

use glam::Vec3;

use super::follow::ease;
use super::shot::{Effects, Lens};
use super::subject::Subject;
use super::tuning::{CameraTuning, ComfortTuning};
use crate::impl_state;
use crate::math::{Noise, clamp, damp, flatten, max};

/// The radians a second of the view's turn between which radial blur rises.
const FAST_TURN: (f32, f32) = (3.0, 9.0);

/// The smoothed values that drive the lens, the roll, the shake and the post-processing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Senses {
    /// As a share of the running speed.
    speed: f32,
    /// From 0 to 1, in a dash or a fast turn of the view.
    rush: f32,
    /// The side of the wall in a wall run, smoothed.
    lean: f32,
    pub(super) shake: f32,
    pub(super) noise: Noise,
}

impl_state!(Senses { speed, rush, lean, shake, noise });

impl ComfortTuning {
    fn allow(&self, scale: f32) -> f32 {
        if self.effects { scale } else { 0.0 }
    }
}

impl Senses {
    /// `turned` is the radians by which the view has turned in this frame.
    pub(super) fn advance(&mut self, tuning: &CameraTuning, subject: &Subject, turned: f32, seconds: f32) {
        let (body, damping) = (&subject.body, tuning.lens.damping);
        let speed = if body.grounded { body.velocity } else { flatten(body.velocity, body.up) }.length();
        self.speed =
            ease(self.speed, clamp(speed / max(subject.run_speed, 1e-3), 0.0, 1.5), damping, seconds);
        let rush = if subject.dashing {
            1.0
        } else {
            clamp((turned / seconds - FAST_TURN.0) / (FAST_TURN.1 - FAST_TURN.0), 0.0, 1.0)
        };
        // A dash is over quickly, so its blur must come on more quickly still.
        self.rush = ease(self.rush, rush, if rush > self.rush { 0.25 * damping } else { damping }, seconds);
        self.lean = ease(
            self.lean,
            if subject.wall_side.is_nan() { 0.0 } else { clamp(subject.wall_side, -1.0, 1.0) },
            damping,
            seconds,
        );
        self.shake = damp(self.shake, 0.0, tuning.shake.half_life, seconds);
        self.noise.advance(tuning.shake.frequency * seconds);
    }

    pub(super) fn lens(&self, tuning: &CameraTuning) -> Lens {
        let widening = tuning.lens.widen_degrees
            * clamp(self.speed, 0.0, 1.0)
            * tuning.comfort.allow(tuning.comfort.widening);
        Lens { fov: (tuning.lens.fov_degrees + widening).to_radians(), near: tuning.lens.near }
    }

    /// Radians to add to the view: upward, to the left, and anticlockwise.
    pub(super) fn sway(&self, tuning: &CameraTuning) -> Vec3 {
        let comfort = &tuning.comfort;
        let roll = tuning.lens.roll_degrees.to_radians() * self.lean;
        let shake = tuning.shake.degrees.to_radians() * self.shake * comfort.allow(comfort.shake);
        Vec3::from([0, 1, 2].map(|axis| self.noise.at(axis))) * shake
            + Vec3::Z * (roll * comfort.allow(comfort.roll))
    }

    pub(super) fn effects(&self, comfort: &ComfortTuning) -> Effects {
        let strength = |value: f32, scale: f32| clamp(value, 0.0, 1.0) * comfort.allow(scale);
        Effects {
            motion_blur: strength(self.speed * self.speed, comfort.motion_blur),
            radial_blur: strength(self.rush, comfort.radial_blur),
            aberration: strength(self.speed - 0.5, comfort.aberration),
            saturation: strength(self.speed, comfort.saturation),
        }
    }
}
