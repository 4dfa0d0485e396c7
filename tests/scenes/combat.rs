use glam::Vec3;
use surefoot::intent::{Blow, Cues};
use surefoot::moves::EventKind;
use surefoot::{Button, Character, Intent, Mode};
use surefoot_tests::{RATES, Stage, assert_near};

#[test]
fn an_attack_stands_or_lunges_for_its_duration() {
    for rate in RATES {
        for (stick, lunge) in [(Vec3::ZERO, 0.0), (Vec3::Z, 1.0)] {
            let mut scene = Stage::floor().hz(rate).start();
            scene.hold(stick).press(Button::Attack).ticks(1).hold(Vec3::ZERO).through(Mode::Attack);
            assert_near!(scene.position().distance(stick * lunge), 0.0, 1e-3);
            assert_near!(scene.frames_in(Mode::Attack).count() as f32 / rate as f32, 0.4, 1.0 / rate as f32);
            assert!(scene.frames_in(Mode::Attack).all(|frame| !frame.report.feedback.in_control));
        }
    }
}

#[test]
fn a_combo_keeps_buttons_and_directions_in_order_and_drops_stale_presses() {
    let mut scene = Stage::floor().start();
    let presses = [
        (Button::Attack, Vec3::ZERO),
        (Button::Attack, Vec3::Z),
        (Button::HeavyAttack, Vec3::NEG_X),
        (Button::Attack, Vec3::X),
    ];
    for (button, stick) in presses {
        scene.hold(stick).press(button).ticks(2).hold(Vec3::ZERO).ticks(2);
    }
    let attack = |event| match event {
        EventKind::Attacked { button, direction, chain, .. } => {
            (chain, (button, direction.unwrap_or_default()))
        }
        _ => unreachable!(),
    };
    // The fourth would start 1.3 s after its press, which is past the window.
    let attacks: Vec<_> = scene.seconds(3.0).events("attacked").into_iter().map(attack).collect();
    assert_eq!(attacks, (0..3).zip(presses).collect::<Vec<_>>());
    assert_eq!(scene.modes(), [Mode::Attack, Mode::Idle]);
}

#[test]
fn an_attack_ends_on_its_cue_or_times_out() {
    let attacking = || {
        let mut scene = Stage::floor().tune(|t| t.attack.wait_for_cue = true).start();
        scene.press(Button::Attack).seconds(1.0);
        scene
    };
    assert_eq!(
        attacking().give(Intent::IDLE.cued(Cues::ACTION_END)).seconds(1.0).frames_in(Mode::Attack).count(),
        60
    );
    assert_eq!(attacking().seconds(5.0).frames_in(Mode::Attack).count(), 180);
}

#[test]
fn root_motion_moves_an_attack() {
    let mut scene = Stage::floor().start();
    scene.give(Intent::displaced(Vec3::Z * 0.1).holding(Button::Attack)).seconds(0.4);
    assert_near!(scene.travel_in(Mode::Attack), 2.4, 1e-3);
}

#[test]
fn knockback_carries_its_distance_and_stuns_for_its_time() {
    for rate in RATES {
        let mut scene = Stage::floor().hz(rate).start();
        scene
            .give(Intent::toward(Vec3::X).struck(Blow::new(Vec3::Z * 8.0).stunning(1.0)))
            .press(Button::Jump)
            .seconds(1.0);
        assert_near!(scene.position().distance(Vec3::Z), 0.0, 0.002);
        assert_eq!(scene.seconds(0.5).modes(), [Mode::Stunned, Mode::Run]);
    }
}

#[test]
fn a_shove_adds_to_a_run_and_leaves_control() {
    let mut scene = Stage::floor().start();
    scene.give(Intent::at_velocity(Vec3::X).struck(Blow::new(Vec3::Z * 8.0).stunning(0.0))).seconds(2.0);
    assert_near!(scene.position().distance(Vec3::new(2.0, 0.0, 1.0)), 0.0, 0.002);
    assert_eq!(scene.modes(), [Mode::Run]);
}

#[test]
fn a_launch_flies_a_parabola_whatever_the_player_does() {
    for rate in RATES {
        let mut scene = Stage::floor().tune(|t| t.jump.air_jumps = 1).hz(rate).start();
        scene
            .give(Intent::toward(Vec3::X).struck(Blow::new([0.0, 6.0, 4.0])))
            .press(Button::Jump)
            .press(Button::Dash);
        scene.until(Character::is_grounded);
        assert_near!(scene.peak(), 0.9, 0.003);
        assert_near!(scene.position().distance(Vec3::Z * 2.4), 0.0, 4.01 / rate as f32);
        assert!(scene.modes() == [Mode::Launched, Mode::Run] && scene.last().report.feedback.in_control);
    }
}
