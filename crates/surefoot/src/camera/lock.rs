//! Lock-on: keeping the character and its target in view.

use core::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::follow::ease;
use super::subject::Subject;
use super::tuning::{CameraTuning, LockTuning};
use crate::impl_state;
use crate::math::{clamp, flatten, max, min, signed_angle, smoothstep, tame};

/// Once it has swung round, the orbit is never more than this many radians off the line to the target.
const MOST_LAG: f32 = 0.5;
/// Within this many metres the line to a target swings wildly, so the orbit follows it less and less.
const NEAR: f32 = 1.0;
/// The fastest that the orbit swings, in radians a second, as when a dodge passes close by the target.
const FASTEST: f32 = 3.0 * PI;
/// The share of the angle up to a target by which the orbit pitches.
const PITCH_SHARE: f32 = 0.6;
/// A target that moves this many metres in a frame is another target.
const SWITCH: f32 = 1.5;
/// The share of the field of view that the two may take up before it widens, and the most that it widens to.
const FILL: f32 = 0.85;
const WIDEST: f32 = 110.0 * PI / 180.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Lock {
    /// From the subject's feet to the target's. It outlasts the target while the view lets go.
    way: Vec3,
    /// From 0 with no target to 1 with the view on it.
    weight: f32,
    /// From 0 when a target is new to 1 when the orbit has swung round to it.
    grip: f32,
    /// What is left of the jump in `way` at a change of target.
    behind: Vec3,
}

impl_state!(Lock { way, weight, grip, behind });

impl Lock {
    /// Lets a frame pass, and says whether there is a target. The first frame finds it already locked.
    pub(super) fn advance(
        &mut self,
        tuning: &LockTuning,
        subject: &Subject,
        is_first: bool,
        seconds: f32,
    ) -> bool {
        let target = subject.target.filter(|_| tuning.enabled);
        let way = target.and_then(|target| tame(target - subject.body.position, 1e6));
        let progress = if is_first { 1.0 } else { seconds / max(tuning.swing_time, 1e-3) };
        self.behind *= ease(1.0, 0.0, tuning.swing_time, seconds);
        let Some(way) = way else {
            self.weight = max(self.weight - progress, 0.0);
            self.grip = 0.0;
            return false;
        };
        if self.weight > 0.0 && way.distance(self.way) > SWITCH + subject.body.velocity.length() * seconds {
            self.behind += way - self.way;
            self.grip = 0.0;
        }
        self.way = way;
        self.weight = min(self.weight + progress, 1.0);
        self.grip = min(self.grip + progress, 1.0);
        true
    }

    /// The radians to the left by which the orbit turns in this frame.
    pub(super) fn turn(
        &self,
        tuning: &LockTuning,
        heading: Vec3,
        up: Vec3,
        is_first: bool,
        seconds: f32,
    ) -> f32 {
        let angle = signed_angle(heading, self.way, up);
        if is_first {
            return angle;
        }
        let pull = min(flatten(self.way, up).length() / NEAR, 1.0);
        let slack = PI + (MOST_LAG - PI) * self.grip * pull * pull;
        let left = clamp(ease(angle, 0.0, tuning.damping, seconds * self.grip * pull * pull), -slack, slack);
        clamp(angle - left, -FASTEST * seconds, FASTEST * seconds)
    }

    /// The radians upward from its pitch at rest that the orbit takes, so that it looks up at a target on a tower.
    pub(super) fn pitch(&self, up: Vec3, behind: f32) -> f32 {
        PITCH_SHARE * libm::atan2f(self.way.dot(up), flatten(self.way, up).length() + behind)
    }

    /// The gaze, in radians to the left of `heading` and above level, and the field of view, that show both from head
    /// to foot. `free` is what they would be with no target, and `eye` is from the subject's feet to the camera.
    pub(super) fn frame(
        &self,
        tuning: &CameraTuning,
        subject: &Subject,
        (eye, heading): (Vec3, Vec3),
        free: (Vec2, f32),
    ) -> (Vec2, f32) {
        let (up, head) = (subject.body.up, subject.body.up * subject.body.height);
        let bearing = |point: Vec3| {
            let way = point - eye;
            Vec2::new(signed_angle(heading, way, up), libm::atan2f(way.dot(up), flatten(way, up).length()))
        };
        let target = self.way - self.behind;
        let bearings = [Vec3::ZERO, head, target, target + up * tuning.lock.target_height].map(bearing);
        let [least, most] = [min, max].map(|pick: fn(f32, f32) -> f32| {
            bearings.into_iter().fold(bearings[0], |a, b| Vec2::new(pick(a.x, b.x), pick(a.y, b.y)))
        });
        let span = max(most.x - least.x, most.y - least.y);
        let fov = max(min(span / FILL, WIDEST), free.1);
        let share = smoothstep(self.weight);
        (free.0 + (0.5 * (least + most) - free.0) * share, free.1 + (fov - free.1) * share)
    }

    pub(super) fn is_shown(&self) -> bool {
        self.weight > 0.0
    }
}
