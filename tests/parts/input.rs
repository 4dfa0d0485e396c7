use glam::{Vec2, Vec3};
use surefoot::input::*;
use surefoot::math::Curve;
use surefoot_tests::assert_near;

#[test]
fn the_dead_zone_is_round_and_keeps_the_direction() {
    assert_eq!(dead_zone([0.14, 0.14], 0.2, 1.0), Vec2::ZERO);
    assert_near!(dead_zone([0.36, 0.48], 0.2, 1.0).distance(Vec2::new(0.3, 0.4)), 0.0, 1e-6);
    assert_near!(dead_zone([1.0, 1.0], 0.2, 0.9).length(), 1.0, 1e-6);
    assert_eq!(dead_zone([f32::NAN, 1.0], 0.2, 1.0), Vec2::ZERO);
}

#[test]
fn a_light_tilt_walks_and_a_full_one_runs() {
    let response = Curve::new(&[(0.0, 0.3), (0.6, 0.3), (1.0, 1.0)]).unwrap();
    for (tilt, speed) in [(0.0, 0.0), (0.2, 0.3), (0.6, 0.3), (0.8, 0.65), (1.0, 1.0)] {
        assert_near!(shape_stick(Vec3::Z * tilt, 0.0, 1.0, &response).z, speed, 1e-6);
    }
    assert!(Curve::new(&[(1.0, 0.0), (0.0, 1.0)]).is_none() && Curve::new(&[]).is_none());
}

#[test]
fn forward_is_the_same_from_level_to_straight_down_and_straight_up() {
    for pitch in [0.0f32, -45.0, -89.9, -90.0, 90.0] {
        let (sin, cos) = pitch.to_radians().sin_cos();
        let view = View::new([cos, sin, 0.0], [-sin, cos, 0.0], Vec3::Y);
        assert_near!(view.direction([0.0, 1.0]).distance(Vec3::X), 0.0, 1e-5, "{pitch}°");
        assert_near!(view.direction([1.0, 0.0]).distance(Vec3::Z), 0.0, 1e-5, "{pitch}°");
    }
}

#[test]
fn windows_last_a_whole_number_of_ticks() {
    for (seconds, rate, ticks) in [(0.1, 60, 6), (0.15, 60, 9), (0.1, 30, 3), (0.1, 144, 15), (2.0, 47, 94)] {
        let (tick, mut cooldown, mut coyote) = (Tick::hz(rate), Cooldown::default(), Coyote::default());
        cooldown.start(seconds);
        let waited = (1..).find(|_| {
            cooldown.advance(tick);
            cooldown.is_ready()
        });
        coyote.update(true, seconds, tick);
        let open = (0..).take_while(|_| {
            coyote.update(false, seconds, tick);
            coyote.is_open()
        });
        assert_eq!((waited, open.count()), (Some(ticks), ticks), "{seconds} s at {rate} Hz");
    }
}

#[test]
fn a_buffer_is_spent_once_and_can_ignore_slow_motion() {
    let slow = Tick::hz(60).scaled(0.25);
    for (tick, ticks) in [(slow, 24), (slow.unscaled(), 6)] {
        let mut buffer = Buffer::default();
        let waiting = (0..).take_while(|count| {
            buffer.update(*count == 0, 0.1, tick);
            buffer.is_waiting()
        });
        assert_eq!(waiting.count(), ticks);
        buffer.update(true, 0.1, tick);
        assert!(buffer.take() && !buffer.take());
    }
}

#[test]
fn hysteresis_ignores_wobble_between_its_thresholds() {
    let mut switch = Hysteresis::new(false);
    let states = [0.15, 0.25, 0.15, 0.19, 0.05, 0.15].map(|value| switch.update(value, 0.1, 0.2));
    assert_eq!(states, [false, true, true, true, false, false]);
}

#[test]
fn a_fixed_step_keeps_time_and_caps_catching_up() {
    let mut clock = FixedStep::hz(60).catching_up(4);
    assert_eq!((0..1440).map(|_| clock.advance(1.0 / 144.0)).sum::<u32>(), 600);
    assert_eq!((clock.advance(5.0), clock.advance(f32::NAN), clock.advance(-1.0)), (4, 0, 0));
    clock.advance(1.0 / 240.0);
    assert_near!(clock.blend(), 0.25, 1e-4);
}

#[test]
fn every_tap_between_ticks_is_one_press_and_repeated_input_is_none() {
    let mut buttons = Buttons::NONE;
    for _ in 0..40 {
        let before = buttons;
        buttons.tap(Button::Dash);
        assert!(buttons.presses_since(&before).contains(Button::Dash));
        assert!(!buttons.presses_since(&before).contains(Button::Attack));
        assert!(!buttons.presses_since(&buttons).contains(Button::Dash));
    }
}
