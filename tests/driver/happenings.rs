use glam::Vec3;
use surefoot::agent::Status;
use surefoot::intent::Blow;
use surefoot::motor::Warnings;
use surefoot::moves::{EventKind, JumpKind};
use surefoot::{Button, Buttons, Intent, Mode, Tick};
use surefoot_adapter::Errand;
use surefoot_tests::patrol_yard::PatrolYard;

use crate::rehearsal::{Happening, Rehearsal};

/// A journey with footfalls, a lunge, a blow and an arrival, and `pauses` paused ticks after every real one.
fn journey(pauses: u32) -> Rehearsal<'static> {
    let mut scene = Rehearsal::new();
    scene.clips = PatrolYard::default().clips;
    scene.errand = Some(Errand::Go(Vec3::X * 9.0));
    for number in 0..480 {
        if number == 60 {
            scene.performer.perform("lunge", None);
        }
        for _ in 0..pauses {
            scene.step(Tick::new(0.0));
            assert_eq!(scene.performer.happenings::<Vec3, _>(Some).count(), 0);
            assert!(scene.performer.plan().is_none_or(|plan| !plan.arrived));
        }
        scene.given.blow = (number == 150).then(|| Blow::new([0.0, 4.0, 1.0]));
        scene.ticks(1);
    }
    scene
}

#[test]
fn pauses_neither_repeat_nor_lose_anything() {
    let plain = journey(0);
    let paused = journey(2);
    assert_eq!(plain.count(&Happening::Marker("hit".into())), 1);
    assert_eq!(plain.count(&Happening::Status(Status::Suspended)), 2);
    assert_eq!(plain.count(&Happening::Status(Status::Arrived)), 1);
    assert_eq!(paused.heard, plain.heard);
    assert_eq!(paused.performer, plain.performer);
}

#[test]
fn a_jump_and_a_landing_reach_the_engine_with_all_their_data() {
    let mut scene = Rehearsal::new();
    scene.given = Intent::toward(Vec3::X);
    scene.seconds(0.5).given = Intent::toward(Vec3::X).holding(Button::Jump);
    scene.heard.clear();
    assert!(matches!(
        scene.ticks(1).heard[0],
        Happening::Jumped { kind: JumpKind::Ground, from: Mode::Run, .. }
    ));
    while !scene.performer.character.is_grounded() {
        scene.heard.clear();
        scene.ticks(1);
    }
    let event = scene.performer.report().unwrap().events()[0].kind;
    let EventKind::Landed { surface: ground, .. } = event else { panic!("{event:?}") };
    assert!(matches!(scene.heard[0], Happening::Landed { surface, .. } if surface == ground));
}

#[test]
fn a_warning_is_reported_each_time_that_it_begins() {
    for stick_root_motion in [false, true] {
        let mut scene = Rehearsal::new();
        scene.clips = PatrolYard::default().clips;
        scene.stick_root_motion = stick_root_motion;
        for times in 1..=2 {
            scene.given = Intent::toward(Vec3::NAN);
            scene.ticks(3).step(Tick::new(0.0)).ticks(3);
            assert_eq!(scene.count(&Happening::Warnings(Warnings::BAD_INTENT)), times);
            scene.given = Intent::IDLE;
            scene.ticks(1);
        }
        assert_eq!(scene.step(Tick::new(-1.0)).count(&Happening::Warnings(Warnings::BAD_TICK)), 1);
    }
}

#[test]
fn taking_an_errand_away_and_giving_it_back_are_both_reported() {
    let mut scene = Rehearsal::new();
    scene.ticks(1);
    for errand in [Some(Errand::Go(Vec3::X * 9.0)), None, Some(Errand::Go(Vec3::X * 9.0))] {
        scene.errand = errand;
        scene.ticks(10);
    }
    scene.heard.retain(|it| matches!(it, Happening::Status(_)));
    assert_eq!(scene.heard, [Status::Moving, Status::Idle, Status::Moving].map(Happening::Status));
}

#[test]
fn adopted_buttons_press_nothing_after_a_load() {
    for (adopts, mode) in [(true, Mode::Idle), (false, Mode::Jump)] {
        let mut scene = Rehearsal::new();
        let mut live = Buttons::NONE;
        live.set(Button::Jump, false);
        scene.given = Intent::IDLE.with_buttons(live);
        scene.ticks(5);
        // The player presses after the save was made.
        live.tap(Button::Jump);
        if adopts {
            scene.performer.adopt_buttons(live);
        }
        scene.given = Intent::IDLE.with_buttons(live);
        assert_eq!(scene.ticks(1).performer.character.mode(), mode);
    }
}
