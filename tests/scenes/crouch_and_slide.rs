use glam::Vec3;
use surefoot::intent::Cues;
use surefoot::{Button, Intent, Mode, Tuning};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

fn at_speed(stage: Stage) -> Scene {
    let mut scene = stage.preset(Tuning::PARKOUR).spawn([0.0, 0.02, 0.0]);
    scene.hold(Vec3::X).seconds(1.5).forget();
    scene
}

#[test]
fn a_crouch_shrinks_from_the_top_and_slows() {
    let mut scene = Stage::floor().start();
    scene.hold(Vec3::X).press(Button::Crouch).seconds(1.0);
    assert_eq!(
        (scene.last().height, scene.velocity().x, scene.peak(), scene.modes()),
        (1.0, 2.5, 0.0, vec![Mode::Crouch])
    );
    assert_eq!(scene.release(Button::Crouch).ticks(1).last().height, 1.8);
}

#[test]
fn standing_and_jumping_in_a_tunnel_jams_nothing() {
    let mut scene = Stage::floor().solid([1.0, 1.2, -5.0], [8.0, 2.0, 5.0]).start();
    scene
        .hold(Vec3::X)
        .press(Button::Crouch)
        .seconds(1.5)
        .release(Button::Crouch)
        .press(Button::Jump)
        .seconds(0.8);
    assert_eq!((scene.last().height, scene.hero.mode()), (1.0, Mode::Crouch));
    scene.seconds(3.0);
    assert_eq!((scene.last().height, scene.hero.mode()), (1.8, Mode::Run));
    assert_near!(scene.deepest(), 0.0, 0.0025);
}

#[test]
fn a_resize_can_wait_for_its_cue_but_not_for_ever() {
    let mut scene = Stage::floor().tune(|t| t.crouch.wait_for_cue = true).start();
    assert_eq!(
        (scene.press(Button::Crouch).seconds(0.3).last().height, scene.hero.mode()),
        (1.8, Mode::Crouch)
    );
    assert_eq!(
        scene.give(Intent::IDLE.holding(Button::Crouch).cued(Cues::RESIZE)).ticks(1).last().height,
        1.0
    );
    assert_eq!(scene.hold(Vec3::ZERO).seconds(0.45).last().height, 1.0);
    assert_eq!(scene.seconds(0.1).last().height, 1.8);
}

#[test]
fn a_slide_is_as_long_as_friction_and_the_slope_say_at_every_rate() {
    for rate in RATES {
        for slope in [0.0f32, 10.0, -10.0] {
            let mut scene = at_speed(Stage::empty().slope(slope).hz(rate));
            scene.press(Button::Crouch).through(Mode::Slide);
            let length = (24.0 * 24.0 - 1.5 * 1.5) / (2.0 * (12.0 + 1.5 * 20.0 * slope.to_radians().sin()));
            assert_near!(scene.travel_in(Mode::Slide), length, 0.005 * length, "{slope}° at {rate} Hz");
            assert_eq!(
                (scene.most(|frame| frame.height), scene.seconds(2.0).modes()),
                (1.0, vec![Mode::Slide, Mode::Crouch])
            );
        }
    }
}

#[test]
fn a_steep_descent_speeds_a_slide_up() {
    let mut scene = Stage::empty().slope(-35.0).preset(Tuning::PARKOUR).spawn([0.0, 0.1, 0.0]);
    scene.hold(Vec3::X).seconds(1.5).press(Button::Crouch).seconds(1.0);
    assert_near!(scene.velocity().length(), 24.0 + 30.0 * 35f32.to_radians().sin() - 12.0, 0.01);
}

#[test]
fn a_slide_ends_in_a_run_or_in_a_jump_that_keeps_its_speed() {
    let mut scene = at_speed(Stage::floor());
    assert_eq!(
        scene.press(Button::Crouch).seconds(0.5).release(Button::Crouch).ticks(1).modes(),
        [Mode::Slide, Mode::Run]
    );
    let speed = scene.seconds(1.0).press(Button::Crouch).ticks(6).velocity().x;
    assert_near!(scene.release(Button::Crouch).press(Button::Jump).seconds(0.5).velocity().x, speed, 1e-3);
    assert!(speed > 22.0 && scene.last().height == 1.8);
}

#[test]
fn a_slide_goes_on_under_a_roof_and_ends_in_a_crouch() {
    let mut scene = at_speed(Stage::floor().solid([30.0, 1.2, -5.0], [70.0, 2.0, 5.0]));
    scene.press(Button::Crouch).seconds(0.3).release(Button::Crouch).until_mode(Mode::Run);
    assert_eq!(scene.modes(), [Mode::Slide, Mode::Crouch, Mode::Run]);
    assert_near!(scene.deepest(), 0.0, 0.0025);
}

#[test]
fn tapping_stacks_no_boosts() {
    for gap in [1, 7, 13, 30, 61] {
        let mut scene = at_speed(Stage::floor());
        scene.retune(|t| (t.slide.boost_cooldown, t.slide.friction) = (0.0, 0.0));
        for _ in 0..12 {
            scene.tap(Button::Crouch).ticks(gap);
        }
        assert_near!(scene.most(|frame| frame.velocity.x), 24.0, 0.01, "every {gap} ticks");
    }
}
