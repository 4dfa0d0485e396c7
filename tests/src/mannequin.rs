//! A biped whose clips are known exactly, for tests that need no outside data.

use std::f32::consts::PI;
use std::rc::Rc;

use glam::{Quat, Vec3};
use surefoot_adapter::{Joint, JointPose, Skeleton};

use crate::model::{Model, Motion};

/// The length of a thigh and of a shin, and the heights of the ankles and of the hips in a walk.
const BONE: f32 = 0.45;
const ANKLE: f32 = 0.08;
const HIPS: f32 = 0.85;

/// Each joint's name, its parent's, and its place from that.
const JOINTS: [(&str, &str, [f32; 3]); 16] = [
    ("root", "", [0.0; 3]),
    ("hips", "root", [0.0, ANKLE + 2.0 * BONE, 0.0]),
    ("spine", "hips", [0.0, 0.1, 0.0]),
    ("head", "spine", [0.0, 0.6, 0.0]),
    ("arm.l", "spine", [0.2, 0.4, 0.0]),
    ("hand.l", "arm.l", [0.0, -0.6, 0.0]),
    ("arm.r", "spine", [-0.2, 0.4, 0.0]),
    ("hand.r", "arm.r", [0.0, -0.6, 0.0]),
    ("thigh.l", "hips", [0.1, 0.0, 0.0]),
    ("shin.l", "thigh.l", [0.0, -BONE, 0.0]),
    ("foot.l", "shin.l", [0.0, -BONE, 0.0]),
    ("toe.l", "foot.l", [0.0, -ANKLE, 0.15]),
    ("thigh.r", "hips", [-0.1, 0.0, 0.0]),
    ("shin.r", "thigh.r", [0.0, -BONE, 0.0]),
    ("foot.r", "shin.r", [0.0, -BONE, 0.0]),
    ("toe.r", "foot.r", [0.0, -ANKLE, 0.15]),
];

/// Its skeleton, with each joint's name passed through `rename`.
pub fn skeleton(rename: impl Fn(&str) -> String) -> Skeleton {
    let joint = |(name, parent, at): (&str, &str, [f32; 3])| {
        let parent = JOINTS.iter().position(|joint| joint.0 == parent);
        Joint::new(rename(name), parent, JointPose::new(at, Quat::IDENTITY, Vec3::ONE))
    };
    Skeleton::new(JOINTS.map(joint).into(), 0).unwrap()
}

/// With only an idle.
pub fn model() -> Model {
    Model::new(skeleton(str::to_owned), posed(1.0, |_| Figure::default()))
}

/// A pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    /// Where the root is.
    pub root: Vec3,
    /// Its radians to the left.
    pub turn: f32,
    /// The left ankle and the right, from where they stand at rest.
    pub feet: [Vec3; 2],
    /// The radians by which the left arm and the right are raised ahead.
    pub arms: [f32; 2],
}

/// A clip from its pose at each time.
pub fn posed(duration: f32, figure: impl Fn(f32) -> Figure + 'static) -> Motion {
    let sample = move |time: f32, joint: usize, pose: &mut JointPose| {
        let figure = figure(time);
        let (part, side) = JOINTS[joint].0.split_once('.').unwrap_or((JOINTS[joint].0, ""));
        let side = usize::from(side == "r");
        // The two bones and the line from the hip to the ankle make an isosceles triangle.
        let way = figure.feet[side] - Vec3::Y * (HIPS - ANKLE);
        let bend = (0.5 * way.length() / BONE).min(1.0).acos();
        let thigh = Quat::from_rotation_arc(Vec3::NEG_Y, way.normalize()) * Quat::from_rotation_x(-bend);
        let shin = Quat::from_rotation_x(2.0 * bend);
        let (position, rotation) = match part {
            "root" => (figure.root, Quat::from_rotation_y(figure.turn)),
            "hips" => (Vec3::Y * HIPS, Quat::IDENTITY),
            "arm" => (pose.position, Quat::from_rotation_x(-figure.arms[side])),
            "thigh" => (pose.position, thigh),
            "shin" => (pose.position, shin),
            "foot" => (pose.position, (thigh * shin).inverse()),
            _ => return,
        };
        *pose = JointPose::new(position, rotation, Vec3::ONE);
    };
    Motion { duration, sample: Rc::new(sample) }
}

/// A walk or a run in place.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    /// Of the body over the ground, in the clip's frame.
    pub velocity: Vec3,
    /// The seconds of a stride.
    pub stride_time: f32,
    /// The share of that for which a foot is down.
    pub duty: f32,
    /// The share of a stride at which the clip begins, from the left foot's touching down.
    pub phase: f32,
    /// How many the clip holds.
    pub strides: u8,
}

impl Walk {
    /// 1.2 m/s ahead.
    pub const WALK: Self =
        Self { velocity: Vec3::new(0.0, 0.0, 1.2), stride_time: 1.0, duty: 0.6, phase: 0.0, strides: 1 };
    /// 4 m/s ahead, beginning on the other foot.
    pub const RUN: Self =
        Self { velocity: Vec3::new(0.0, 0.0, 4.0), stride_time: 0.6, duty: 0.3, phase: 0.4, strides: 2 };

    /// Its pose at a time.
    pub fn at(&self, time: f32) -> Figure {
        let foot = |lead: f32| {
            let share = (time / self.stride_time + self.phase + lead).fract();
            let reach = self.velocity * (self.duty * self.stride_time);
            let swung = (share - self.duty) / (1.0 - self.duty);
            if swung < 0.0 {
                reach * (0.5 - share / self.duty)
            } else {
                reach * (swung - 0.5) + Vec3::Y * 0.2 * (PI * swung).sin()
            }
        };
        Figure { feet: [0.0, 0.5].map(foot), ..Figure::default() }
    }

    /// As a clip.
    pub fn motion(self) -> Motion {
        posed(self.stride_time * f32::from(self.strides), move |time| self.at(time))
    }
}
