use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use surefoot::intent::Cues;
use surefoot::root_motion::*;
use surefoot::{Feedback, Tick};
use surefoot_tests::{RATES, Stage, assert_near};

/// One second straight ahead.
fn straight(metres: f32) -> [Key; 2] {
    [Key::new(2.0, [5.0, 1.0, 5.0], 0.0), Key::new(3.0, [5.0, 1.0, 5.0 + metres], 0.0)]
}

/// A quarter circle of radius 2 m to the left, in one second.
fn arc() -> Vec<Key> {
    let key = |share: f32| {
        Key::new(
            share,
            [2.0 - 2.0 * (FRAC_PI_2 * share).cos(), 0.0, 2.0 * (FRAC_PI_2 * share).sin()],
            FRAC_PI_2 * share,
        )
    };
    (0..=30).map(|index| key(index as f32 / 30.0)).collect()
}

fn play(playhead: &mut Playhead, track: &Track<'_>, rate: f32, tick: Tick, ticks: u32) -> Delta {
    (0..ticks).fold(Delta::ZERO, |total, _| total.then(playhead.advance(track, rate, tick).delta))
}

#[test]
fn a_turn_ends_whole_at_any_step() {
    let keys = arc();
    for step in [1.0 / 60.0, 1.0 / 47.0, 0.3] {
        let total = play(&mut Playhead::default(), &Track::new(&keys).unwrap(), 1.0, Tick::new(step), 70);
        assert_near!(total.turn.to_degrees(), 90.0, 0.01);
        assert_near!(total.translation.distance(Vec3::new(2.0, 0.0, 2.0)), 0.0, 1e-4);
    }
}

#[test]
fn a_loop_carries_a_character_the_same_way_at_any_rate() {
    let keys = straight(1.5);
    for rate in [15, 60, 144] {
        let (track, mut playhead, mut scene) =
            (Track::new(&keys).unwrap().looping(), Playhead::default(), Stage::floor().hz(rate).start());
        for _ in 0..10 * rate {
            let intent = playhead.advance(&track, 1.0, Tick::hz(rate)).delta.intent(&scene.hero.feedback());
            scene.give(intent).ticks(1);
        }
        assert_near!(scene.position().distance(Vec3::X * 15.0), 0.0, 1e-3, "{rate} Hz");
    }
}

#[test]
fn several_wraps_in_a_tick_go_round_the_circle_either_way() {
    let keys = arc();
    for (rate, end) in [(4.0, Vec3::ZERO), (6.0, Vec3::X * 4.0), (-3.0, Vec3::new(2.0, 0.0, 2.0))] {
        let delta =
            play(&mut Playhead::at(0.5), &Track::new(&keys).unwrap().looping(), rate, Tick::new(1.0), 1);
        assert_near!(delta.translation.distance(end), 0.0, 1e-4, "rate {rate}");
        assert_near!(delta.turn, rate * FRAC_PI_2, 1e-5);
    }
}

#[test]
fn a_fade_from_a_clip_that_has_turned_goes_straight_and_as_far_at_any_rate() {
    let turned = [
        Key::new(0.0, Vec3::ZERO, 0.0),
        Key::new(1.0, Vec3::ZERO, FRAC_PI_2),
        Key::new(2.0, Vec3::X, FRAC_PI_2),
    ];
    let ahead = straight(3.0);
    for rate in [30, 64, 240] {
        let (mut old, mut new, mut fade, tick) =
            (Playhead::at(1.0), Playhead::default(), CrossFade::new(0.33), Tick::hz(rate));
        let total = (0..rate / 2).fold(Delta::ZERO, |total, _| {
            let [old, new] = [(&mut old, &turned[..]), (&mut new, &ahead)]
                .map(|(head, keys)| head.advance(&Track::new(keys).unwrap(), 1.0, tick).delta);
            total.then(fade.mix(old, new, tick))
        });
        assert_near!(total.translation.distance(Vec3::Z * (0.33 * 2.0 + 0.17 * 3.0)), 0.0, 1e-4, "{rate} Hz");
    }
}

#[test]
fn entering_part_way_pausing_and_reversing_move_as_the_clip_does() {
    let (keys, tick) = (straight(1.5), Tick::hz(60));
    let (track, mut playhead) = (Track::new(&keys).unwrap(), Playhead::at(0.5));
    assert_near!(play(&mut playhead, &track.looping(), 1.0, tick, 1).translation.z, 0.025, 1e-6);
    assert_eq!(play(&mut playhead, &track, 0.0, tick, 9), Delta::ZERO);
    let mut playhead = Playhead::default();
    let there = play(&mut playhead, &track, 1.0, tick, 70);
    assert_near!(there.translation.z, 1.5, 1e-5);
    assert_near!(there.then(play(&mut playhead, &track, -1.0, tick, 70)).translation.length(), 0.0, 1e-5);
}

#[test]
fn a_mask_leaves_axes_out() {
    let keys = arc();
    let total = |axes| Track::new(&keys).unwrap().without(axes).total();
    assert_near!(total(Axes::TURN | Axes::SIDEWAYS).translation.distance(Vec3::Z * 2.0), 0.0, 1e-6);
    assert_eq!((total(Axes::TURN).turn, total(Axes::FORWARD).translation.z), (0.0, 0.0));
}

#[test]
fn each_marker_fires_exactly_once_a_lap() {
    let (keys, markers) =
        (straight(1.0), [0.0, 0.005, 0.5, 1.0].map(|time| Marker::new(time, (time * 1e3) as u32)));
    let track = Track::new(&keys).unwrap().marked(&markers).unwrap();
    for step in [1.0 / 60.0, 0.25, 0.5, 0.37] {
        let fired = |track: &Track<'_>, start: f32, rate: f32, seconds: f32| {
            let mut playhead = Playhead::at(start);
            let ticks = 0..(seconds / step).ceil() as u32;
            ticks
                .flat_map(|_| playhead.advance(track, rate, Tick::new(step)).markers())
                .map(|marker| marker.id)
                .collect::<Vec<_>>()
        };
        assert_eq!(fired(&track, 0.0, 1.0, 3.0), [0, 5, 500, 1000]);
        assert_eq!(fired(&track, 1.0, -1.0, 3.0), [1000, 500, 5, 0]);
        assert_eq!(fired(&track.looping(), 0.0, 7.0, 3.1)[..84], [0, 5, 500, 1000].repeat(21));
        assert_eq!(fired(&track.looping(), 0.75, -7.0, 3.1)[..84], [500, 5, 0, 1000].repeat(21));
        assert!(fired(&track, 0.5, 0.0, 1.0).is_empty());
    }
    let end = [Marker::new(1.0, 0).cueing(Cues::ACTION_END)];
    assert_eq!(
        Playhead::at(0.99).advance(&track.marked(&end).unwrap(), 1.0, Tick::hz(60)).cues(),
        Cues::ACTION_END
    );
}

#[test]
fn bad_keys_and_markers_are_named() {
    let [first, second] = straight(1.0);
    assert_eq!(Track::new(&[]), Err(TrackError::Empty));
    assert_eq!(Track::new(&[second, first]), Err(TrackError::BadKey(1)));
    assert_eq!(
        Track::new(&[first, second]).unwrap().marked(&[Marker::new(1.1, 0)]),
        Err(TrackError::BadMarker(0))
    );
}

#[test]
fn gaits_blend_to_any_speed_with_their_feet_in_phase() {
    let walk = [Key::new(0.0, Vec3::ZERO, 0.0), Key::new(2.2, Vec3::Z * 2.2, 0.0)];
    let run = [Key::new(0.0, Vec3::ZERO, 0.0), Key::new(0.7, Vec3::Z * 2.8, 0.0)];
    let gaits = [Gait::new(Track::new(&run).unwrap(), 1), Gait::new(Track::new(&walk).unwrap(), 2)];
    for (speed, rate, weight) in [(0.4, 0.8, 0.5), (0.9, 0.9, 1.0), (2.5, 1.0, 1.0), (4.8, 1.2, 1.0)] {
        let mut phase = GaitPhase::default();
        let blends: Vec<_> = (0..300).map(|_| phase.advance(&gaits, speed / 4.0, Tick::hz(60))).collect();
        assert_near!(blends.iter().map(|blend| blend.delta.translation.z).sum(), 5.0 * speed, 1e-3);
        assert_near!(blends[0].rate, rate, 1e-5);
        assert_near!(blends[0].weights[0].1 + blends[0].weights[1].1, weight, 1e-5);
        assert_near!(phase.time(&gaits[0]) / 0.7, phase.time(&gaits[1]) / 1.1 % 1.0, 1e-4);
    }
}

#[test]
fn a_warped_lunge_and_mantle_end_on_their_targets_and_keep_their_wind_up_still() {
    let lunge = [(0.0, 0.0, 0.0), (0.3, 0.0, 0.0), (0.6, 0.0, 1.5), (1.0, 0.0, 1.6)];
    let mantle = [(0.0, 0.0, 0.0), (0.3, 0.0, 0.0), (0.7, 1.0, 0.0), (1.0, 1.0, 1.0)];
    for rate in RATES {
        for (clip, target) in [(lunge, Vec3::new(-2.0, 0.0, 1.0)), (mantle, Vec3::new(1.4, 1.3, 0.2))] {
            let keys = clip.map(|(time, y, z)| Key::new(time, [0.0, y, z], 0.0));
            let (mut scene, mut playhead) = (
                Stage::floor().solid([0.8, 0.0, -0.5], [3.0, 1.3, 0.5]).hz(rate).start(),
                Playhead::default(),
            );
            for _ in 0..=rate {
                let (body, played): (Feedback, _) = (
                    scene.hero.feedback(),
                    playhead.advance(&Track::new(&keys).unwrap(), 1.0, Tick::hz(rate)),
                );
                let delta = Warp::onto(target).facing(target).apply(&played, &body);
                scene
                    .give(if target.y > 0.0 { delta.lifting_intent(&body) } else { delta.intent(&body) })
                    .ticks(1);
                assert!(playhead.time() > 0.3 || scene.position().length() < 1e-4);
            }
            assert_near!(scene.position().distance(target), 0.0, 0.003, "{target} at {rate} Hz");
            assert_near!(scene.hero.facing().angle_between(target.with_y(0.0)), 0.0, 2e-3);
        }
    }
}
