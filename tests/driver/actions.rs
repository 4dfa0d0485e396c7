//! Actions: aiming, warping, cancelling, combos and leaps.

use std::f32::consts::PI;

use glam::Vec3;
use surefoot::intent::Blow;
use surefoot::{Button, Mode};
use surefoot_adapter::{ActionOptions, ClipId, WarpLimits};
use surefoot_tests::mannequin::{self, Figure, posed};
use surefoot_tests::model::{Model, Show};
use surefoot_tests::{RATES, Stage, assert_near};

/// Each goes 2 m ahead in a second, with a marker of its own name and `hit` at 0.5 s.
fn fighter(names: &[&str], options: &ActionOptions) -> Model {
    names.iter().fold(mannequin::model(), |model, name| {
        model.with(
            posed(1.0, |time| Figure { root: Vec3::Z * 2.0 * time, ..Figure::default() }),
            |clips, mut clip| {
                clip.mark(0.5, &format!("{name} hit"));
                clips.add_action_with(name, clip, options.clone())
            },
        )
    })
}

fn on_floor(model: &Model, rate: u32) -> Show {
    let mut show = Show::new(model, &Stage::floor().hz(rate), Vec3::ZERO);
    show.seconds(0.1);
    show
}

fn markers(show: &Show) -> Vec<&str> {
    show.log.iter().flat_map(|frame| &frame.markers).map(String::as_str).collect()
}

#[test]
fn an_attack_lunges_toward_the_stick_from_its_first_tick_and_turns_to_face_it() {
    for rate in RATES {
        for way in [Vec3::NEG_X, Vec3::Z] {
            let mut show = on_floor(&fighter(&["attack"], &ActionOptions::default()), rate);
            show.hold(way).tap(Button::Attack).seconds(0.0).hold(Vec3::ZERO).seconds(1.5);
            assert_near!(show.position().distance(way * 2.0), 0.0, 0.005, "{rate} Hz");
            assert_near!(show.performer.character.facing().distance(way), 0.0, 1e-3, "{rate} Hz");
            assert!(
                show.log
                    .iter()
                    .all(|frame| frame.feet.dot(way) >= 0.0 && frame.feet.cross(way).length() < 0.005)
            );
        }
    }
}

#[test]
fn an_attack_goes_for_what_the_character_faces_and_stops_short_of_it() {
    let limits = WarpLimits::default().stopping_short(1.0);
    let mut show = on_floor(&fighter(&["attack"], &ActionOptions::default().warped(limits)), 60);
    show.face = Some(Vec3::Z * 4.0);
    show.hold(Vec3::X * 0.5).tap(Button::Attack).seconds(0.0).hold(Vec3::ZERO).seconds(1.5);
    assert_near!(show.position().distance(Vec3::Z * 3.0), 0.0, 0.01);
}

#[test]
fn a_warp_keeps_within_its_limits_and_never_slides_sideways() {
    for (limits, reach) in
        [(WarpLimits::new(180.0, 0.5, 99.0), 3.0), (WarpLimits::new(180.0, 99.0, 5.0), 5.0)]
    {
        let mut show = on_floor(&fighter(&["lunge"], &ActionOptions::default().warped(limits)), 60);
        show.perform("lunge", Some(Vec3::new(60.0, 0.0, 60.0)));
        let mut path = 0.0;
        for _ in 0..70 {
            let (before, faced) = (show.position(), show.performer.character.facing());
            let (stride, facing) = (show.seconds(0.0).position() - before, show.performer.character.facing());
            assert!(
                faced.cross(facing).length() <= PI / 60.0 + 1e-4 && stride.length() * 60.0 <= reach + 0.01
            );
            assert_near!(stride.cross(facing).length(), 0.0, 1e-4);
            path += stride.length();
        }
        assert_near!(path, reach, 0.01);
    }
}

#[test]
fn a_warp_follows_a_target_that_moves() {
    let mut show =
        on_floor(&fighter(&["lunge"], &ActionOptions::default().warped(WarpLimits::default())), 60);
    show.perform("lunge", Some(Vec3::X * 2.5));
    for tick in 0..70u8 {
        show.performer.move_target(Vec3::new(2.5, 0.0, f32::from(tick.min(40)) / 40.0));
        show.seconds(0.0);
    }
    assert_near!(show.position().distance(Vec3::new(2.5, 0.0, 1.0)), 0.0, 0.02);
}

#[test]
fn a_dash_or_a_jump_cancels_an_action_or_an_attack_and_its_markers() {
    for (button, mode) in [(Button::Dash, Mode::Dash), (Button::Jump, Mode::Jump)] {
        for is_attack in [false, true] {
            let mut show = on_floor(&fighter(&["attack"], &ActionOptions::default()), 60);
            if is_attack { show.tap(Button::Attack) } else { show.perform("attack", None) }.seconds(0.2);
            show.hold(Vec3::NEG_Z).set(button, true).seconds(0.0);
            assert_eq!((show.performer.character.mode(), show.performer.is_acting()), (mode, false));
            if button == Button::Dash {
                assert_near!(
                    show.performer.character.velocity().normalize().distance(Vec3::NEG_Z),
                    0.0,
                    1e-4
                );
            }
            assert!(markers(show.seconds(1.5)).is_empty());
        }
    }
}

#[test]
fn outside_the_cancel_window_a_press_waits_in_its_buffer() {
    let model = fighter(&["swing"], &ActionOptions::default().cancellable(0.6..=1.0));
    for button in [Button::Dash, Button::Jump] {
        for (at, cancels) in [(0.2, false), (0.55, true), (0.8, true)] {
            let mut show = on_floor(&model, 60);
            show.perform("swing", None).seconds(at).tap(button).seconds(1.5);
            let broke_off = show.log.iter().position(|frame| matches!(frame.mode, Mode::Dash | Mode::Jump));
            assert_eq!(broke_off.is_some(), cancels, "{button} at {at}");
            assert!(broke_off.is_none_or(|tick| tick >= 6 + 36));
            assert_eq!(markers(&show), ["swing hit"]);
        }
    }
}

#[test]
fn no_action_starts_in_a_stun() {
    let mut show = on_floor(&fighter(&["swing"], &ActionOptions::default()), 60);
    show.intent.blow = Some(Blow::new(Vec3::ZERO).stunning(0.5));
    show.seconds(0.1).perform("swing", None).seconds(2.0);
    assert_eq!((show.shown(), show.position().x), (vec![ClipId::Idle], 0.0));
}

#[test]
fn three_taps_play_three_clips_however_they_are_timed() {
    let model = fighter(&["attack", "attack_2", "attack_3"], &ActionOptions::default());
    for (rate, pause) in RATES.into_iter().flat_map(|rate| [0.05, 0.3, 0.8].map(|pause| (rate, pause))) {
        let mut show = on_floor(&model, rate);
        for _ in 0..3 {
            show.tap(Button::Attack).seconds(pause);
        }
        assert_eq!(
            markers(show.seconds(4.0)),
            ["attack hit", "attack_2 hit", "attack_3 hit"],
            "{rate} Hz, {pause} s"
        );
        assert_near!(show.position().x, 6.0, 0.01, "{rate} Hz, {pause} s");
    }
}

#[test]
fn an_action_that_keeps_its_vertical_motion_leaps_a_gap() {
    // The hips dip for 0.2 s at each end, and the flight between is 1 m high and 5 m long.
    let leap = posed(1.4, |time| {
        let share = (time - 0.2).clamp(0.0, 1.0);
        let dip = if share.fract() == 0.0 { -0.3 * (PI * time / 0.2).sin().abs() } else { 0.0 };
        Figure { root: Vec3::new(0.0, 4.0 * share * (1.0 - share) + dip, 5.0 * share), ..Figure::default() }
    });
    let pit =
        Stage::empty().solid([-9.0, -1.0, -9.0], [0.5, 0.0, 9.0]).solid([4.5, -1.0, -9.0], [9.0, 0.0, 9.0]);
    for rate in RATES {
        let play = |options: ActionOptions| {
            let mut show = Show::new(
                &mannequin::model().action("leap", leap.clone(), options),
                &pit.clone().hz(rate),
                Vec3::ZERO,
            );
            show.seconds(0.1).perform("leap", None).seconds(2.0);
            show
        };
        let show = play(ActionOptions::default().vertical());
        assert_near!(show.position().distance(Vec3::X * 5.0), 0.0, 0.01, "{rate} Hz");
        let peak =
            |joint: &str| show.log.iter().map(|frame| frame.joints[show.joint(joint)].y).fold(0.0, f32::max);
        assert_near!(peak("root"), 1.0, 0.02, "{rate} Hz");
        assert!(play(ActionOptions::default()).position().y < -5.0);
    }
}
