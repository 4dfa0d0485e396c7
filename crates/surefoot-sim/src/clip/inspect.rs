//! What can be told about a clip from its root and its shape.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3};
use surefoot::root_motion::Key;

use super::body::Body;
use super::{Clip, RootPose};

/// The root bobs twice in a stride, and a stride takes from 0.4 to 1.8 s.
const SHORTEST_BOB: f32 = 0.2;
const LONGEST_BOB: f32 = 0.9;
/// A clip of this many seconds or more is not searched for strides.
const LONGEST_GAIT: f32 = 60.0;
/// A root that goes this many metres between two frames has jumped, if it is also faster than `JUMP_SPEED` in m/s, and
/// `JUMP_RATIO` times as fast as in any of the three frames on either side.
const JUMP_LENGTH: f32 = 0.15;
const JUMP_SPEED: f32 = 12.0;
const JUMP_RATIO: f32 = 6.0;
/// No more jumps are reported once a clip has this many warnings.
const MOST_WARNINGS: usize = 4;
/// The m/s and the height in metres past which a root is likelier to be in smaller units.
const UNLIKELY_SPEED: f32 = 15.0;
const UNLIKELY_HEIGHT: f32 = 8.0;

/// How many strides a clip holds: half the count of bobs that is strongest in a Fourier transform of the root's height.
pub(super) fn strides(keys: &[Key]) -> u32 {
    let Some(last) = keys.last().filter(|last| last.time < LONGEST_GAIT) else { return 1 };
    // The strength of that many bobs in whole millimetres, with any steady climb taken out.
    let bobs = |count: &u32| {
        let wave = |key: &Key| {
            let (sin, cos) = libm::sincosf(TAU * *count as f32 * key.time / last.time);
            glam::Vec2::new(cos, sin) * (key.position.y - last.position.y * key.time / last.time)
        };
        (keys.iter().map(wave).sum::<glam::Vec2>().length() / keys.len() as f32 * 1e3) as u32
    };
    let counts = ((last.time / LONGEST_BOB) as u32).max(2)..=(last.time / SHORTEST_BOB) as u32;
    counts.filter(|count| bobs(count) > 1).max_by_key(bobs).map_or(1, |count| count.div_ceil(2))
}

/// `first` is the number in the file of the clip's first frame, and `height` is the root's there.
pub(super) fn warnings(clip: &Clip, first: usize, starts_in_t_pose: bool, height: f32) -> Vec<String> {
    let mut warnings = Vec::new();
    if starts_in_t_pose && first == 0 {
        warnings.push("frame 0 is a T-pose, not motion: take frames `1..`".to_owned());
    }
    let speeds: Vec<_> = clip
        .keys
        .windows(2)
        .map(|pair| pair[0].position.distance(pair[1].position) / (pair[1].time - pair[0].time))
        .collect();
    for (index, pair) in clip.keys.windows(2).enumerate().filter(|_| speeds.len() > 3) {
        let around = (index.saturating_sub(3)..speeds.len().min(index + 4)).filter(|other| *other != index);
        let usual = around.map(|other| speeds[other]).fold(0.0, f32::max);
        let length = pair[0].position.distance(pair[1].position);
        let has_jumped = speeds[index] > (JUMP_RATIO * usual).max(JUMP_SPEED) && length > JUMP_LENGTH;
        if has_jumped && warnings.len() < MOST_WARNINGS {
            let frame = first + index;
            warnings.push(format!("the root jumps {length:.2} m between frames {frame} and {}: take frames from one side of that, such as `{}..`", frame + 1, frame + 1));
        }
    }
    let speed = clip.speed();
    let unlikely = match () {
        () if speed > UNLIKELY_SPEED => Some(format!("it travels at {speed:.1} m/s")),
        () if height > UNLIKELY_HEIGHT => Some(format!("the root is {height:.1} m above the ground")),
        () if (1e-3..0.06).contains(&height) && (1e-3..0.1).contains(&speed) => {
            Some(format!("the root is {height:.3} m above the ground"))
        }
        () => None,
    };
    warnings.extend(unlikely.map(|sign| {
        format!("{sign}, so its units are unlikely to be metres: give a scale, such as 0.01 for centimetres")
    }));
    warnings
}

/// Whether Z is probably up in a clip. Its root then keeps to about one Z that is above zero, and either travels along
/// Y, or stays near Y's zero in a body that is tall along Z. One who swims or is knocked down does not do both.
pub(super) fn looks_z_up(poses: &[RootPose], body: Option<&Body>, scale: f32) -> bool {
    let places = poses.iter().map(|pose| pose.position * f64::from(scale));
    let (min, max) = places.fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
    let range = max - min;
    let shape = body.map_or(Vec3::ZERO, Body::size);
    // A few joints in a row across the hips say nothing of which way is up.
    let is_upright = shape.y > shape.z.max(0.2 * shape.x);
    let travels_along_y = range.y > 0.5 && range.y > 4.0 * range.z && min.z > -0.01;
    let stands_along_z = shape.z > 2.0 * shape.y && min.z > 0.3 * f64::from(shape.z) && range.z < 0.3 * min.z;
    let is_at_ground_level = min.y < 0.1 * min.z;
    !is_upright && (travels_along_y || (stands_along_z && is_at_ground_level))
}
