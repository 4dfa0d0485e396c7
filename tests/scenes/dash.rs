use glam::Vec3;
use surefoot::{Button, Character, Mode};
use surefoot_tests::{RATES, Stage, assert_near, heading};

#[test]
fn a_dash_covers_its_distance_at_every_rate_on_the_ground_and_in_the_air() {
    for rate in RATES {
        for (height, duration) in [(0.0, 0.2), (0.0, 0.137), (30.0, 0.2), (0.0, 0.01)] {
            let mut scene =
                Stage::floor().tune(|t| t.dash.duration = duration).hz(rate).spawn([0.0, height, 0.0]);
            scene.press(Button::Dash).seconds(1.0);
            assert_near!(scene.position().x, 5.0, 1e-3, "{rate} Hz");
            assert_near!(scene.travel_in(Mode::Dash), 5.0, 1e-3);
        }
    }
}

#[test]
fn a_dash_follows_the_stick_and_hands_back_the_speed_that_it_found() {
    for (keep, speed) in [(1.0, 5.0), (0.0, 0.0)] {
        let mut scene = Stage::floor().tune(|t| t.dash.keep_speed = keep).start();
        let start = scene.hold(Vec3::X).seconds(1.0).position();
        scene.hold(heading(120.0)).press(Button::Dash).seconds(0.2);
        assert_near!(scene.position().distance(start + heading(120.0) * 5.0), 0.0, 1e-3);
        assert_near!(
            scene.retune(|t| t.ground.acceleration = 0.0).ticks(1).velocity().dot(heading(120.0)),
            speed,
            1e-3
        );
    }
}

#[test]
fn a_dodge_keeps_the_facing() {
    let mut scene = Stage::floor().tune(|t| t.dash.turns = false).start();
    assert_eq!(scene.hold(Vec3::NEG_X).press(Button::Dash).seconds(0.2).hero.facing(), Vec3::X);
}

#[test]
fn a_dash_is_swept() {
    let mut scene = Stage::floor().solid([3.0, 0.0, -5.0], [3.01, 3.0, 5.0]).hz(30).start();
    assert_near!(scene.press(Button::Dash).seconds(1.0).most(|frame| frame.position.x), 2.6, 0.002);
}

#[test]
fn the_cooldown_and_the_air_charges_limit_dashes() {
    let dashes = |stage: Stage, height: f32| {
        let mut scene = stage.spawn([0.0, height, 0.0]);
        for _ in 0..50 {
            scene.ticks(1).tap(Button::Dash).ticks(5);
        }
        (scene.travel_in(Mode::Dash) / 5.0).round()
    };
    assert_eq!(dashes(Stage::floor(), 0.0), 3.0);
    assert_eq!(dashes(Stage::empty().tune(|t| (t.dash.cooldown, t.dash.air_charges) = (0.0, 2)), 9.0), 2.0);

    let mut scene = Stage::floor().tune(|t| t.dash.cooldown = 0.0).spawn([0.0, 3.0, 0.0]);
    scene
        .press(Button::Dash)
        .until(Character::is_grounded)
        .press(Button::Jump)
        .ticks(9)
        .tap(Button::Dash)
        .seconds(1.0);
    assert_near!(scene.travel_in(Mode::Dash), 10.0, 1e-3);
}

#[test]
fn the_window_of_invulnerability_is_reported() {
    let mut scene = Stage::floor().tune(|t| t.dash.invulnerable_from = 0.05).start();
    scene.press(Button::Dash).seconds(1.0);
    let ticks: Vec<_> =
        scene.log.iter().filter(|frame| frame.report.invulnerable).map(|frame| frame.report.tick).collect();
    assert_eq!(ticks, [4, 5, 6, 7, 8, 9]);
}
