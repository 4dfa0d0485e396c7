//! The parts, one at a time: `cargo bench -p surefoot-benches`.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use glam::Vec3;
use surefoot::camera::{CameraTuning, Look, Rig, Subject};
use surefoot::root_motion::{Key, Playhead, Track};
use surefoot::world::{Capsule, Overlap, Ray, Sweep, World};
use surefoot::{Character, Feedback, Intent, Tick, state};
use surefoot_sim::course;
use surefoot_tests::throng::Throng;

fn level(criterion: &mut Criterion) {
    let (geometry, beside_stairs) =
        (course::geometry(), Capsule::standing([4.5, 0.01, 0.0], Vec3::Y, 0.4, 1.8));
    let level = geometry.bake().unwrap();
    let (sweep, overlap) = (Sweep::new(beside_stairs, Vec3::X, 0.5), Overlap::new(beside_stairs, 0.3));
    criterion
        .bench_function("level/bake", |timer| timer.iter(|| geometry.bake()))
        .bench_function("level/sweep", |timer| timer.iter(|| level.sweep(black_box(&sweep))))
        .bench_function("level/ray", |timer| {
            timer.iter(|| level.ray(black_box(&Ray::new(Vec3::Y, Vec3::X, 40.0))))
        })
        .bench_function("level/contacts", |timer| {
            timer.iter(|| level.contacts(black_box(&overlap), &mut |contact| _ = black_box(contact)));
        });
}

fn character(criterion: &mut Criterion) {
    let (level, profile) = (course::geometry().bake().unwrap(), course::TUNING.build().unwrap());
    let (lap, tick, mut hero) = (course::lap(), Tick::hz(60), Character::at(course::SPAWN));
    criterion.bench_function("character/stand", |timer| {
        timer.iter(|| hero.step(&profile, black_box(&Intent::IDLE), &level, tick));
    });
    criterion.bench_function("character/hash", |timer| timer.iter(|| state::hash(black_box(&hero))));
    criterion.bench_function("character/lap with every move", |timer| {
        timer.iter(|| {
            let mut runner = hero;
            lap.iter().for_each(|intent| drop(black_box(runner.step(&profile, intent, &level, tick))));
        });
    });
}

fn sources_and_camera(criterion: &mut Criterion) {
    let (level, tick, throng) = (course::geometry().bake().unwrap(), Tick::hz(60), Throng::lattice(10));
    let (members, mut avoid) = (throng.members(), throng.stepper());
    criterion.bench_function("avoidance/1,000 agents", |timer| timer.iter(|| avoid(&mut members.clone())));

    let keys: Vec<_> =
        (0..60u8).map(f32::from).map(|key| Key::new(key / 60.0, Vec3::Z * key, 0.01 * key)).collect();
    let (track, mut playhead) = (Track::new(&keys).unwrap().looping(), Playhead::default());
    criterion.bench_function("root motion/advance", |timer| {
        timer.iter(|| playhead.advance(&track, 1.0, tick).delta)
    });

    let (profile, mut rig) = (CameraTuning::FOLLOW.build().unwrap(), Rig::default());
    let subject = Subject::new(&Feedback::at(course::SPAWN), 5.0);
    criterion.bench_function("camera/step", |timer| {
        timer.iter(|| rig.step(&profile, &subject, Look::new(0.01, 0.0), &level, tick));
    });
}

criterion_group!(parts, level, character, sources_and_camera);
criterion_main!(parts);
