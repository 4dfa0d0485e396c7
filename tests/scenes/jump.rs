use glam::Vec3;
use surefoot::input::FixedStep;
use surefoot::moves::{EventKind, JumpKind, Reason};
use surefoot::{Button, Buttons, Character, Intent, Mode, Tick, Tuning};
use surefoot_tests::bot::Bot;
use surefoot_tests::{RATES, Scene, Stage, assert_near};

pub fn jump_kinds(scene: &Scene) -> Vec<JumpKind> {
    let kind = |event| if let EventKind::Jumped { kind, .. } = event { kind } else { unreachable!() };
    scene.events("jumped").into_iter().map(kind).collect()
}

fn cliff() -> Stage {
    Stage::empty().solid([-9.0, -1.0, -9.0], [2.0, 0.0, 9.0])
}

#[test]
fn a_jump_reaches_its_height_and_lands_as_fast_as_it_left_at_every_rate() {
    for rate in RATES {
        for tuning in [Tuning::ADVENTURE, Tuning::PLATFORMER, Tuning::PARKOUR] {
            let mut scene = Stage::floor().preset(tuning).hz(rate).start();
            scene.press(Button::Jump).until(Character::is_grounded);
            let launch = (2.0 * tuning.air.gravity * tuning.jump.height).sqrt();
            assert_near!(scene.peak(), tuning.jump.height, 0.005, "{rate} Hz");
            assert_near!(scene.time(), 2.0 * launch / tuning.air.gravity, 1.01 / rate as f32);
            let [EventKind::Landed { impact_speed, fall_height, .. }] = scene.events("landed")[..] else {
                panic!()
            };
            assert_near!(impact_speed, launch, 0.01);
            assert_near!(fall_height, tuning.jump.height, 0.005);
            assert_eq!(scene.modes(), [Mode::Jump, Mode::Fall, Mode::Idle]);
        }
    }
}

#[test]
fn mode_changes_say_why() {
    let mut scene = Stage::floor().start();
    let why = |event| if let EventKind::ModeChanged { why, .. } = event { why } else { unreachable!() };
    let reasons: Vec<_> =
        scene.press(Button::Jump).seconds(2.0).events("mode_changed").into_iter().map(why).collect();
    assert_eq!(reasons, [Reason::Jumped, Reason::Apex, Reason::Landed]);
    assert!(
        scene.log.iter().zip(1..).all(|(frame, tick)| frame
            .report
            .events()
            .iter()
            .all(|event| event.tick == tick))
    );
}

#[test]
fn height_and_time_to_apex_set_gravity() {
    let mut scene = Stage::floor().tune(|t| (t.jump.height, t.jump.time_to_apex) = (3.0, 0.4)).start();
    assert_near!(scene.press(Button::Jump).seconds(0.4).position().y, 3.0, 1e-3);
    assert_near!(scene.velocity().y, 0.0, 1e-3);
}

#[test]
fn a_jump_from_a_ramp_is_no_higher() {
    for way in [1.0, -1.0] {
        let mut scene = Stage::empty().slope(30.0).spawn([0.0, 0.07, 0.0]);
        let take_off = scene.hold(Vec3::X * way).seconds(1.0).position().y;
        assert_near!(scene.forget().press(Button::Jump).through(Mode::Jump).peak() - take_off, 1.2, 0.005);
    }
}

#[test]
fn letting_go_cuts_the_rise_once() {
    for rate in [30, 60, 240] {
        let mut scene = Stage::floor().hz(rate).start();
        scene.press(Button::Jump).seconds(0.1).release(Button::Jump).seconds(1.0);
        let speed = 48f32.sqrt() - 2.0;
        assert_near!(scene.peak(), (48.0 - speed * speed) / 40.0 + (0.5 * speed).powi(2) / 40.0, 0.005);
    }
}

#[test]
fn a_tap_between_ticks_still_jumps() {
    let mut scene = Stage::floor().start();
    assert_near!(scene.ticks(1).tap(Button::Jump).seconds(1.0).peak(), 0.3, 0.005);
    assert_eq!(jump_kinds(&scene), [JumpKind::Ground]);
}

#[test]
fn coyote_time_lasts_its_ticks_and_is_spent_by_the_jump() {
    for (late, expected) in [(0, &[JumpKind::Coyote][..]), (5, &[JumpKind::Coyote]), (6, &[])] {
        let mut scene = cliff().tune(|t| (t.jump.coyote_time, t.jump.cooldown) = (0.1, 0.0)).start();
        scene
            .hold(Vec3::X)
            .until_mode(Mode::Fall)
            .ticks(late)
            .tap(Button::Jump)
            .ticks(1)
            .tap(Button::Jump)
            .ticks(9);
        assert_eq!(jump_kinds(&scene), expected, "{late} ticks late");
    }
}

#[test]
fn a_press_just_before_landing_is_kept_and_spent() {
    let drop = || Stage::floor().tune(|t| t.jump.cooldown = 0.0).spawn([0.0, 2.0, 0.0]);
    let flight = drop().until(Character::is_grounded).log.len() as u32;
    for (early, jumps) in [(1, 1), (5, 1), (6, 0)] {
        assert_eq!(
            drop().ticks(flight - early).tap(Button::Jump).seconds(2.0).events("jumped").len(),
            jumps,
            "{early}"
        );
    }
}

#[test]
fn a_buffer_can_ignore_slow_motion() {
    for (unscaled, jumps) in [(false, true), (true, false)] {
        let mut scene = Stage::floor().tune(|t| t.stick.unscaled_buffers = unscaled).spawn([0.0, 0.06, 0.0]);
        // The fall takes 0.08 s of game time, and 0.8 s of the player's.
        let (intent, tick) = (Intent::IDLE.holding(Button::Jump), Tick::hz(60).scaled(0.1));
        let modes: Vec<_> =
            (0..60).map(|_| scene.hero.step(&scene.profile, &intent, &scene.level, tick).mode).collect();
        assert_eq!(modes.contains(&Mode::Jump), jumps);
    }
}

#[test]
fn the_cooldown_spaces_jumps() {
    let mut scene = Stage::floor().tune(|t| t.jump.cooldown = 1.0).start();
    for _ in 0..180 {
        scene.ticks(1).tap(Button::Jump);
    }
    let jumped =
        |report: &&surefoot::Report| report.events().iter().any(|event| event.kind.name() == "jumped");
    assert_eq!(
        scene
            .log
            .iter()
            .map(|frame| &frame.report)
            .filter(jumped)
            .map(|report| report.tick)
            .collect::<Vec<_>>(),
        [2, 62, 122]
    );
}

#[test]
fn air_jumps_add_their_height_and_come_back_on_landing() {
    let mut scene = Stage::floor().tune(|t| t.jump.air_jumps = 2).start();
    for _ in 0..2 {
        scene.forget();
        for _ in 0..4 {
            scene.press(Button::Jump).seconds(0.35).release(Button::Jump);
        }
        assert_near!(scene.until(Character::is_grounded).peak(), 3.6, 0.005);
        assert_eq!(jump_kinds(&scene), [JumpKind::Ground, JumpKind::Air, JumpKind::Air]);
    }
}

#[test]
fn air_control_builds_speed_to_its_limit_and_never_cuts_the_take_off() {
    let mut standing = Stage::floor().preset(Tuning::PLATFORMER).start();
    assert_near!(
        standing.hold(Vec3::X).press(Button::Jump).seconds(0.25).velocity().x,
        20.0 * 0.8 * 0.25,
        1e-3
    );
    assert_near!(standing.seconds(0.5).velocity().x, 8.0, 1e-3);
    let mut running = Stage::floor().preset(Tuning::PLATFORMER).start();
    assert_near!(
        running.hold(Vec3::X).seconds(1.0).press(Button::Jump).seconds(0.9).velocity().x,
        10.0,
        1e-3
    );
}

#[test]
fn fast_fall_scales_gravity_up_to_the_limit() {
    let mut scene = Stage::empty().preset(Tuning::PLATFORMER).start();
    assert_near!(scene.press(Button::FastFall).seconds(1.0).position().y, -0.5 * 45.0, 0.005);
    assert_near!(scene.seconds(1.0).position().y, -100.0 + 50.0 * 50.0 / 90.0, 0.005);
    assert_eq!(scene.velocity().y, -50.0);
}

#[test]
fn the_frame_rate_does_not_change_play() {
    let play = |frames: u32| {
        let (mut scene, mut clock, mut buttons) = (Stage::floor().start(), FixedStep::hz(60), Buttons::NONE);
        while scene.log.len() < 180 {
            buttons.set(Button::Jump, true);
            let ticks = clock.advance(1.0 / frames as f32);
            scene.give(Intent::toward(Vec3::X).with_buttons(buttons)).ticks(ticks);
        }
        (scene.hero.hash(), scene.events("jumped").len())
    };
    assert_eq!([play(30), play(165)], [(play(60).0, 1); 2]);
}

#[test]
fn rolling_back_and_replaying_gives_the_same_bits() {
    let scene = Stage::floor()
        .stairs(5, 0.2, 0.3)
        .wall_at_x(6.0)
        .solid([-6.0, 0.0, -20.0], [-5.0, 3.0, 20.0])
        .start();
    let step = |mut hero: Character, intent: &Intent| {
        hero.step(&scene.profile, intent, &scene.level, Tick::hz(60));
        hero
    };
    let (mut bot, mut intents, mut states) = (Bot::new(3), Vec::new(), vec![scene.hero]);
    for tick in 0..1200usize {
        intents.push(bot.intent());
        states.push(step(states[tick], &intents[tick]));
        let back = tick.saturating_sub(8);
        assert_eq!(intents[back..].iter().fold(states[back], step).hash(), states[tick + 1].hash());
    }
    assert_ne!(states[0].hash(), states[1].hash());
}
