use glam::Vec3;
use surefoot::root_motion::{Gait, GaitPhase, Key, Track, TrackError};
use surefoot::{Intent, Tick};
use surefoot_adapter::{ClipId, Errand, RootClip};
use surefoot_tests::assert_near;
use surefoot_tests::patrol_yard::straight_clip;

use crate::rehearsal::Rehearsal;

/// A clip of 2 m/s, asked for `speed` by an agent or by a stick.
fn walker(speed: f32, by_stick: bool) -> Rehearsal<'static> {
    let mut scene = Rehearsal::new();
    scene.clips.add_gait(straight_clip(2.0, 1.0), 1);
    scene.mind.travel.speed = speed;
    if by_stick {
        scene.stick_root_motion = true;
        scene.given = Intent::toward(Vec3::X);
    } else {
        scene.errand = Some(Errand::Go(Vec3::X * 500.0));
    }
    scene
}

#[test]
fn a_gait_plays_as_fast_as_max_rate_allows_and_no_faster() {
    for by_stick in [false, true] {
        for max_rate in [1.0, 1.25, 2.0] {
            let mut scene = walker(9.0, by_stick);
            scene.mind.gait.max_rate = max_rate;
            assert_near!(scene.seconds(5.0).travel(1.0), 2.0 * max_rate, 0.01, "by stick: {by_stick}");
            assert_near!(scene.performer.gait().unwrap().rate, max_rate, 0.01);
            assert_near!(scene.performer.slip(), 0.0, 1e-4);

            // A frame drawn 10 ms behind shows the clip 10 ms of its own rate earlier.
            let time = |lag| scene.performer.layers(&scene.clips, lag)[0].time;
            assert_near!((time(0.0) - time(0.01)).rem_euclid(1.0), 0.01 * max_rate, 1e-3);
        }
    }
}

#[test]
fn a_gait_slows_to_min_rate_before_it_blends_with_idle() {
    for by_stick in [false, true] {
        // Half the clip's speed is its rate times its weight.
        for (min_rate, rate, weight) in [(0.3, 0.5, 1.0), (0.8, 0.8, 0.625), (1.0, 1.0, 0.5)] {
            let mut scene = walker(1.0, by_stick);
            scene.mind.gait.min_rate = min_rate;
            assert_near!(scene.seconds(5.0).travel(1.0), 1.0, 0.01);
            assert_near!(scene.performer.gait().unwrap().rate, rate, 0.01);
            let layer = scene.performer.layers(&scene.clips, 0.0)[0];
            assert_eq!(layer.clip_id, ClipId::Gait(0));
            assert_near!(layer.weight, weight, 0.01, "by stick: {by_stick}");
        }
    }
}

#[test]
fn a_bare_phase_plays_the_share_that_a_fast_plan_asks_for() {
    let keys = [Key::new(0.0, Vec3::ZERO, 0.0), Key::new(1.0, Vec3::Z * 2.0, 0.0)];
    let gaits = [Gait::new(Track::new(&keys).unwrap(), 1)];
    let blend = GaitPhase::default().advance(&gaits, 2.0, Tick::new(0.1));
    assert_near!(blend.delta.translation.z, 0.4, 1e-5);
}

#[test]
fn by_default_a_stick_moves_at_the_tunings_speed_whatever_the_gaits() {
    let mut scene = walker(9.0, true);
    scene.stick_root_motion = false;
    assert_near!(scene.seconds(1.0).travel(1.0), scene.body.tuning().ground.speed, 0.01);
    assert!(scene.performer.gait().is_none());
}

#[test]
fn exact_keys_keep_a_detail_that_lies_between_two_sixtieths() {
    let keys =
        [(5.0, 0.0), (5.005, 0.1), (5.01, 0.0), (6.0, 0.0)].map(|(time, z)| Key::new(time, Vec3::Z * z, 0.0));
    let mut scene = Rehearsal::new();
    scene.clips.add_action("twitch", RootClip::from_keys(&keys).unwrap());
    scene.ticks(1).performer.perform("twitch", None);
    assert_near!(scene.step(Tick::hz(200)).position().z, -0.1, 1e-4);
    assert_eq!(RootClip::from_keys(&[]), Err(TrackError::Empty));
    assert_eq!(RootClip::from_keys(&[keys[1], keys[0]]), Err(TrackError::BadKey(1)));
}
