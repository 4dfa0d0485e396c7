//! A walk or a run, made to travel straight along +Z whether or not its clip does.

use alloc::vec::Vec;
use core::f32::consts::{FRAC_PI_4, TAU};

use surefoot::math::{Vec3, max, signed_angle};
use surefoot::root_motion::{Gait, Key};

use super::RootClip;

/// A clip that goes within this many radians of straight ahead is meant to, and has only been captured at an angle.
const AHEAD: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GaitClip {
    pub(crate) clip: RootClip,
    strides: u32,
    /// The radians to the left of its facing in which it goes.
    direction: f32,
    /// The radians to the left by which its poses are turned from facing +Z.
    pub(crate) turn: f32,
    /// Whether the clip itself travels.
    pub(crate) travels: bool,
    /// The share of a stride into it at which the left foot is down, if its feet are known.
    pub(super) left_down: Option<f32>,
    /// The share of a stride at which it is entered.
    pub(super) offset: f32,
}

impl GaitClip {
    /// With `strides` of zero, the feet say how many there are.
    pub(super) fn new(clip: RootClip, strides: u32) -> Self {
        let strides =
            Some(strides).filter(|strides| *strides > 0).or(clip.footfalls().map(|feet| feet.strides));
        let strides = strides.unwrap_or(1);
        let travels = !clip.is_in_place();
        let (first, duration) = (clip.keys()[0], clip.duration());
        let way =
            if travels { clip.net_travel() } else { clip.footfalls().map_or(Vec3::Z, |feet| feet.velocity) };
        let heading = signed_angle(Vec3::Z, way, Vec3::Y);

        // Hips swing with each step, so the way that the body faces is their mean.
        let swing =
            clip.keys().iter().map(|key| key.turn - first.turn).sum::<f32>() / clip.keys().len() as f32;
        // Wrapped to within half a turn either way.
        let off = (heading - swing + 1.5 * TAU) % TAU - 0.5 * TAU;
        let eighths = if off.abs() < AHEAD { 0 } else { (off / FRAC_PI_4 + 0.5f32.copysign(off)) as i32 };
        let direction = eighths as f32 * FRAC_PI_4;

        let speed =
            clip.stated_speed().or(clip.footfalls().filter(|_| !travels).map(|feet| feet.velocity.length()));
        let keys: Vec<_> = match speed.filter(|_| duration > 0.0) {
            Some(speed) => [0.0, duration].map(|time| Key::new(time, Vec3::Z * (speed * time), 0.0)).into(),
            None => {
                clip.keys().iter().map(|key| Key::new(key.time, key.position, first.turn + heading)).collect()
            }
        };
        let stride_time = max(duration / strides as f32, 1e-3);
        Self {
            strides,
            direction,
            turn: first.turn + heading - direction,
            travels,
            left_down: clip.footfalls().map(|feet| feet.left_down / stride_time),
            offset: 0.0,
            clip: clip.with_keys(&keys),
        }
    }

    pub(crate) fn gait(&self) -> Gait<'_> {
        self.clip.gait(self.strides).going(self.direction).shifted(self.offset)
    }
}
