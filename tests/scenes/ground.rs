use glam::Vec3;
use surefoot::math::Curve;
use surefoot::moves::GroundLaw;
use surefoot::{Button, Intent, Mode, Tuning};
use surefoot_tests::{RATES, Stage, assert_near, heading};

#[test]
fn starting_and_stopping_match_the_closed_forms_at_every_rate() {
    // For each: the way lost while speeding up, and the way taken to stop.
    let cases = [
        (Tuning::ADVENTURE, 25.0 / 80.0, 25.0 / 80.0),
        (Tuning::PLATFORMER, 1.0, 1.25),
        (Tuning::PARKOUR, 20.0 / 9.986, 20.0 / 9.986),
    ];
    for rate in RATES {
        for (tuning, lost, stop) in cases {
            for degrees in [0.0, 45.0] {
                let mut scene = Stage::floor().preset(tuning).hz(rate).start();
                let run = scene.hold(heading(degrees)).seconds(2.0).position().length();
                assert_near!(run, 2.0 * tuning.ground.speed - lost, 0.005, "{rate} Hz");
                assert_near!(
                    scene.hold(Vec3::ZERO).seconds(2.0).position().length() - run,
                    stop,
                    0.005,
                    "{rate} Hz"
                );
                assert_eq!((scene.velocity(), scene.hero.mode()), (Vec3::ZERO, Mode::Idle), "{rate} Hz");
            }
        }
    }
}

#[test]
fn the_parkour_preset_reaches_95_percent_in_three_tenths_of_a_second() {
    assert_near!(
        Stage::floor().preset(Tuning::PARKOUR).start().hold(Vec3::X).seconds(0.3).velocity().x,
        19.0,
        0.005
    );
}

#[test]
fn a_curve_shapes_the_acceleration() {
    // a = 10 (1 - v / 10), so v = 10 (1 - exp(-t)).
    for rate in RATES {
        let curve = Curve::new(&[(0.0, 1.0), (1.0, 0.5)]).unwrap();
        let stage = Stage::floor().tune(|t| {
            (t.ground.law, t.ground.curve, t.ground.acceleration) = (GroundLaw::Curve, curve, 10.0)
        });
        assert_near!(
            stage.hz(rate).start().hold(Vec3::X).seconds(0.5).velocity().x,
            10.0 * (1.0 - (-0.5f32).exp()),
            1e-3
        );
    }
}

#[test]
fn sprinting_scales_the_speed_up_to_the_cap() {
    for (cap, speed) in [(1000.0, 8.0), (6.0, 6.0)] {
        let mut scene = Stage::floor().tune(|t| t.ground.max_speed = cap).start();
        assert_near!(scene.hold(Vec3::X).press(Button::Sprint).seconds(1.0).velocity().x, speed, 1e-4);
        assert_eq!(scene.release(Button::Sprint).seconds(1.0).modes(), [Mode::Sprint, Mode::Run]);
    }
}

#[test]
fn the_stick_has_a_dead_zone_and_a_response() {
    let response = Curve::new(&[(0.0, 0.3), (0.6, 0.3), (1.0, 1.0)]).unwrap();
    for (tilt, speed) in [(0.15, 0.0), (0.5, 1.5), (1.0, 5.0), (7.0, 5.0)] {
        let mut scene =
            Stage::floor().tune(|t| (t.stick.dead_zone, t.stick.response) = (0.2, response)).start();
        assert_near!(scene.hold(heading(45.0) * tilt).seconds(1.0).velocity().length(), speed, 1e-4);
    }
}

#[test]
fn a_speed_that_hovers_at_the_threshold_does_not_flicker() {
    for middle in [0.1, 0.2] {
        let mut scene = Stage::floor().start();
        for tick in 0..200 {
            scene.hold(Vec3::X * (middle + 0.03 * (tick as f32).sin()) / 5.0).ticks(1);
        }
        assert!(scene.modes().len() <= 2);
    }
}

#[test]
fn reversing_is_not_idling_but_pushing_at_a_wall_is() {
    for rate in RATES {
        let mut scene = Stage::floor().wall_at_x(3.0).hz(rate).start();
        scene.hold(Vec3::NEG_X).seconds(0.5).forget().hold(Vec3::X).seconds(3.0);
        assert_eq!(scene.modes(), [Mode::Run, Mode::Idle], "{rate} Hz");
    }
}

#[test]
fn facing_turns_at_its_rate_or_by_damping_and_ignores_tiny_input() {
    for rate in [30, 60, 240] {
        for (half_life, degrees) in [(0.0, 72.0), (0.1, 45.0)] {
            let mut scene = Stage::floor().tune(|t| t.facing.half_life = half_life).hz(rate).start();
            assert_eq!(scene.hold(Vec3::Z * 0.02).seconds(0.5).hero.facing(), Vec3::X);
            assert_near!(
                scene.hold(Vec3::Z).seconds(0.1).hero.facing().distance(heading(degrees)),
                0.0,
                1e-3
            );
        }
    }
}

#[test]
fn a_given_facing_or_turn_replaces_following_the_motion() {
    let mut scene = Stage::floor().start();
    assert_eq!(
        scene.give(Intent::toward(Vec3::Z).facing(Vec3::NEG_X)).seconds(0.5).hero.facing(),
        Vec3::NEG_X
    );
    scene.give(Intent::displaced(Vec3::Z * 0.01).turning(1f32.to_radians())).forget().ticks(90);
    assert_near!(scene.hero.facing().distance(Vec3::Z), 0.0, 1e-4);
    assert_near!(scene.travel_in(Mode::Run), 0.9, 1e-4);
}

#[test]
fn a_tuning_can_be_swapped_between_ticks() {
    let mut scene = Stage::floor().start();
    scene
        .hold(Vec3::X)
        .seconds(1.0)
        .retune(|t| (t.ground.speed, t.body.radius, t.body.height) = (2.0, 0.6, 2.5))
        .seconds(1.0);
    assert_eq!((scene.velocity().x, scene.last().height, scene.hero.mode()), (2.0, 2.5, Mode::Run));
    assert!(scene.always_grounded() && scene.peak() < 1e-3);
}
