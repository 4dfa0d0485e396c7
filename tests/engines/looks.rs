//! One model that each engine builds from its own nodes and curves, and what it must look like there.

use glam::Vec3;
use surefoot::{Button, Buttons};
use surefoot_adapter::{JointPose, Skeleton};
use surefoot_tests::mannequin::{self, Figure, Walk, posed};
use surefoot_tests::model::Motion;
use surefoot_tests::{Solid, Stage, assert_near};

pub fn skeleton() -> Skeleton {
    mannequin::model().skeleton
}

/// An engine makes `fall` the clip of that role, and `shoot` an action for the upper body.
pub fn clips() -> [(&'static str, Motion); 5] {
    let arms = |arms: [f32; 2]| posed(0.5, move |_| Figure { arms, ..Figure::default() });
    [
        ("idle", arms([0.0; 2])),
        ("walk", Walk::WALK.motion()),
        ("run", Walk::RUN.motion()),
        ("fall", arms([3.0, 0.0])),
        ("shoot", arms([0.0, 1.57])),
    ]
}

/// A joint's pose 60 times a second.
pub fn keys(motion: &Motion, joint: usize) -> Vec<(f32, JointPose)> {
    let rest = skeleton().joints()[joint].rest;
    let key = |frame: u16| {
        let (time, mut pose) = (f32::from(frame) / 60.0, rest);
        (motion.sample)(time, joint, &mut pose);
        (time, pose)
    };
    (0..=(motion.duration * 60.0).round() as u16).map(key).collect()
}

/// A floor, with stairs of 18 by 30 cm from x = 1.
pub fn stairs() -> Vec<Solid> {
    Stage::floor().stairs(30, 0.18, 0.3).solids().to_vec()
}

/// What a game does in one update.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub stick: Vec3,
    pub buttons: Buttons,
    pub action: Option<&'static str>,
}

/// `update` plays a sixtieth of a second for a model that begins at the origin, and gives its joints in the world.
pub fn looks_alive(mut update: impl FnMut(Input) -> Vec<Vec3>) {
    let joint = |name: &str| skeleton().find(name).unwrap();
    let mut play = |input: Input, count: u32| (0..count).map(|_| update(input)).collect::<Vec<_>>();
    let mut input = Input { stick: Vec3::X * 0.3, ..Input::default() };
    play(input, 90);

    // Its gaits play in place, and its feet are still planted on each stair that they come to.
    let frames = play(input, 120);
    let toes: Vec<_> = frames.iter().map(|joints| joints[joint("toe.l")]).collect();
    let planted: Vec<_> = toes.windows(3).filter(|three| three[0].distance(three[2]) < 0.002).collect();
    assert!(planted.len() > 40, "planted in {} frames", planted.len());
    for three in planted {
        assert_near!(three[1].y, 0.18 * (((three[1].x - 1.0) / 0.3).floor() + 1.0), 0.03);
    }

    play(Input { action: Some("shoot"), ..input }, 1);
    let shooting = play(input, 20).pop().unwrap();
    assert_near!((shooting[joint("hand.r")] - shooting[joint("arm.r")]).distance(Vec3::X * 0.6), 0.0, 0.02);
    assert_near!(shooting[joint("hips")].x - frames[119][joint("hips")].x, 21.0 / 60.0 * 1.5, 0.1);

    input.buttons.set(Button::Jump, true);
    let jumping = play(input, 25).pop().unwrap();
    assert_near!(jumping[joint("hand.l")].y - jumping[joint("arm.l")].y, 0.6, 0.02);
}
