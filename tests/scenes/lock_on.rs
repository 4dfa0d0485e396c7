//! Cameras that lock on, aim, and wait for a pole to pass.

use glam::Vec3;
use surefoot::camera::{CameraTuning, Look, Rig, Shot, Subject};
use surefoot::{Feedback, Tick};
use surefoot_adapter::Operator;
use surefoot_level::Level;
use surefoot_tests::{RATES, Stage, assert_near, heading};

fn subject(position: Vec3, target: Option<Vec3>) -> Subject {
    let mut subject = Subject::new(&Feedback::at(position), 5.0);
    subject.target = target;
    subject
}

/// On a square screen.
fn is_in_view(shot: &Shot, point: Vec3) -> bool {
    let seen = shot.rotation.inverse() * (point - shot.position);
    seen.truncate().abs().max_element() < -seen.z * (0.5 * shot.lens.fov).tan()
}

#[test]
fn lock_on_keeps_both_in_view_from_head_to_foot() {
    type Path = fn(f32) -> (Vec3, Vec3);
    let paths: [Path; 5] = [
        |time| (heading(150.0 * time) * 2.0, Vec3::ZERO),
        |time| (Vec3::ZERO, heading(90.0 * time) * 12.0),
        |time| (Vec3::new(8.0 * time - 12.0, 0.0, 0.9), Vec3::ZERO),
        |time| (Vec3::X * time, Vec3::new(6.0, 5.0, 0.0)),
        |time| (Vec3::new(2.0 * time, 6.0, 0.0), Vec3::new(8.0, 0.0, 1.0)),
    ];
    let profile = CameraTuning::LOCK_ON.build().unwrap();
    for (rate, (index, path)) in
        RATES.into_iter().flat_map(|rate| paths.iter().enumerate().map(move |path| (rate, path)))
    {
        let mut rig = Rig::default();
        for frame in 0..3 * rate {
            let (hero, foe) = path(frame as f32 / rate as f32);
            let shot = rig.step(
                &profile,
                &subject(hero, Some(foe)),
                Look::new(0.1, 0.1),
                &Level::default(),
                Tick::hz(rate),
            );
            for point in [hero, foe].into_iter().flat_map(|feet| [feet, feet + Vec3::Y * 1.8]) {
                assert!(is_in_view(&shot, point), "path {index} at {rate} Hz, frame {frame}: {point}");
            }
        }
    }
}

#[test]
fn a_new_target_or_none_is_swung_to_without_a_cut() {
    let (profile, mut rig) = (CameraTuning::LOCK_ON.build().unwrap(), Rig::default());
    let mut before: Option<Shot> = None;
    for target in [None, Some(Vec3::Z * 6.0), Some(Vec3::X * 9.0), None] {
        for _ in 0..90 {
            let shot =
                rig.step(&profile, &subject(Vec3::ZERO, target), Look::NONE, &Level::default(), Tick::hz(60));
            let turn =
                before.replace(shot).map_or(0.0, |before| before.forward().angle_between(shot.forward()));
            assert!(turn < 0.3, "turned by {turn} in a frame, toward {target:?}");
        }
        assert!(target.is_none_or(|target| is_in_view(&before.unwrap(), target)));
    }
}

#[test]
fn the_aim_camera_looks_over_the_shoulder_exactly_where_the_player_does() {
    let (profile, mut operator) = (CameraTuning::AIM.build().unwrap(), Operator::default());
    for frame in 0..60u8 {
        let look = if frame == 1 { Look::new(0.0, 0.3) } else { Look::NONE };
        operator.step(
            &profile,
            0.5,
            &subject(Vec3::X * 0.08 * f32::from(frame), None),
            look,
            &Level::default(),
            Tick::hz(60),
        );
    }
    let steering = operator.steering([1.0, 0.0]);
    assert_near!(steering.aim.distance(Vec3::new(0.0, 0.3f32.sin(), -0.3f32.cos())), 0.0, 1e-3);
    assert_eq!((steering.facing, steering.movement), (Some(Vec3::NEG_Z), Vec3::X));
    assert_near!(operator.shot().unwrap().position.x - 0.08 * 59.0, 0.5, 0.15);
}

/// The nearest that the camera comes as its subject goes along +X at `speed` from `start`, with an obstacle behind it.
fn nearest(wait_time: f32, half_width: f32, (start, speed): (f32, f32)) -> f32 {
    let level =
        Stage::empty().solid([-half_width, 0.0, 1.4], [half_width, 5.0, 1.6]).builder().build().unwrap();
    let mut tuning = CameraTuning::FOLLOW;
    tuning.collision.wait_time = wait_time;
    let (profile, mut rig) = (tuning.build().unwrap(), Rig::default());
    let distance = |frame: u8| {
        let hero = Vec3::X * (start + speed * f32::from(frame) / 60.0);
        rig.step(&profile, &subject(hero, None), Look::NONE, &level, Tick::hz(60)).position.z
    };
    (0..120).map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn a_camera_waits_for_a_pole_to_pass_but_not_for_a_wall_or_for_ever() {
    assert_near!(nearest(0.3, 0.1, (-4.0, 5.0)), 3.0, 0.01);
    for pulled_in in
        [nearest(0.0, 0.1, (-4.0, 5.0)), nearest(0.3, 1.0, (-4.0, 20.0)), nearest(0.3, 0.1, (0.0, 0.0))]
    {
        assert_near!(pulled_in, 1.4 - 0.2, 0.05);
    }
}

#[test]
fn a_dodge_close_by_the_target_does_not_whip_the_camera_round() {
    let (profile, mut rig, mut headings) =
        (CameraTuning::LOCK_ON.build().unwrap(), Rig::default(), Vec::new());
    for frame in 0..90u8 {
        let hero = Vec3::new((0.3 * f32::from(frame) - 6.0).min(3.0), 0.0, 1.0);
        rig.step(
            &profile,
            &subject(hero, Some(Vec3::ZERO)),
            Look::default(),
            &Level::default(),
            Tick::hz(60),
        );
        headings.push(rig.heading());
    }
    assert!(headings.windows(2).all(|pair| pair[0].angle_between(pair[1]).to_degrees() < 540.5 / 60.0));
    assert_near!(rig.heading().distance(Vec3::new(-3.0, 0.0, -1.0).normalize()), 0.0, 0.1);
}
