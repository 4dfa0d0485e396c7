//! Slipping down steep ground.

use glam::Vec3;
use surefoot::moves::EventKind;
use surefoot::{Button, Mode};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

/// Just touching a slope that rises along +X from the floor, `height` metres up it.
fn on_slope(stage: Stage, degrees: f32, height: f32) -> Scene {
    let angle = degrees.to_radians();
    let hover = 0.4 * (1.0 / angle.cos() - 1.0) + 0.001;
    stage.slope(degrees).tune(|t| t.slip.enabled = true).spawn([height / angle.tan(), height + hover, 0.0])
}

fn falls(scene: &Scene) -> Vec<f32> {
    let height = |kind| match kind {
        EventKind::Landed { fall_height, .. } => fall_height,
        _ => unreachable!(),
    };
    scene.events("landed").into_iter().map(height).collect()
}

#[test]
fn the_end_of_a_slip_reports_no_great_fall() {
    for rate in RATES {
        for degrees in [46.0, 60.0, 78.0] {
            let mut scene = on_slope(Stage::floor().hz(rate), degrees, 21.0);
            scene.seconds(6.0);
            let modes = scene.modes();
            assert!(modes.ends_with(&[Mode::Slip, Mode::Run, Mode::Idle]) && modes.len() <= 4, "{modes:?}");
            assert!(matches!(falls(&scene)[..], [..1.0]), "{rate} Hz, {degrees}°: {:?}", falls(&scene));
        }
    }
}

#[test]
fn a_real_fall_onto_the_slope_is_still_reported() {
    let mut scene = on_slope(Stage::floor(), 50.0, 10.0);
    scene.hero.teleport(scene.position() + Vec3::Y * 8.0);
    assert_near!(falls(scene.until_mode(Mode::Slip))[0], 8.0, 0.3);
}

/// It gains g sin θ up to 10 m/s, which costs 50 / (g sin θ) metres against going that fast throughout.
#[test]
fn a_slip_covers_the_same_way_at_any_rate() {
    let expected = 10.0 * 2.0 - 50.0 / (20.0 * 50.0f32.to_radians().sin());
    for rate in RATES {
        let mut scene = on_slope(Stage::empty().hz(rate), 50.0, 0.0);
        let start = scene.position();
        assert_near!(scene.seconds(2.0).position().distance(start), expected, 0.01 * expected, "{rate} Hz");
    }
}

#[test]
fn the_stick_steers_across_the_slope_and_never_up_it() {
    for rate in RATES {
        let mut scene = on_slope(Stage::empty().hz(rate), 50.0, 0.0);
        scene.seconds(1.0).hold(Vec3::Z).seconds(1.0);
        // 10 m/s² for 0.4 s, and then 4 m/s.
        assert_near!(scene.position().z, 3.2, 0.02 * 3.2, "{rate} Hz");
        scene.hold(Vec3::X).forget().seconds(2.0);
        assert_eq!(scene.modes(), [Mode::Slip]);
        assert!(scene.most(|frame| frame.moved.y) < 0.0);
    }
}

#[test]
fn jumps_out_of_a_slip_do_not_climb_the_slope() {
    let mut scene = on_slope(Stage::empty().tune(|t| t.slip.jump_height = 1.0), 50.0, 0.0);
    scene.hold(Vec3::X);
    for _ in 0..4 {
        scene.until_mode(Mode::Slip).press(Button::Jump).seconds(0.35).release(Button::Jump);
    }
    assert_eq!(scene.events("jumped").len(), 4);
    assert!(scene.position().y < -10.0, "{}", scene.position());
}
