//! The state machine under random play in random levels.

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::intent::Blow;
use surefoot::motor::Warnings;
use surefoot::moves::{EventKind, Reason};
use surefoot::world::Tags;
use surefoot::{Button, Intent, Mode, Tuning};
use surefoot_tests::{RATES, Scene, Stage, heading, seeded};

/// Boxes and ramps of every kind, in a yard round a clear spawn.
fn stage() -> impl Strategy<Value = Stage> {
    let tags = prop::sample::select(vec![
        Tags::NONE,
        Tags::WALL_RUN | Tags::LEDGE,
        Tags::CLIMB,
        Tags::LEDGE,
        Tags::WATER,
        Tags::ONE_WAY,
    ]);
    let base = prop_oneof![3 => Just(0.0f32), 1 => 0.9f32..2.5];
    let block = (
        -9.0f32..7.0,
        base,
        -9.0f32..7.0,
        uniform3(0.2f32..5.0),
        tags,
        prop_oneof![3 => Just(0.0f32), 1 => 0.0f32..1.0],
    );
    let preset = prop::sample::select(vec![
        Tuning::ADVENTURE,
        Tuning::PLATFORMER,
        Tuning::PARKOUR,
        Tuning::PRECISION,
        Tuning::FREERUN,
        surefoot_sim::course::TUNING,
    ]);
    (prop::collection::vec(block, 4..16), preset, prop::sample::select(&RATES[..6])).prop_map(
        |(blocks, preset, rate)| {
            let yard: Vec<_> = (0..=4).map(|corner| heading(45.0 + 90.0 * corner as f32) * 14.0).collect();
            let mut stage = Stage::floor().fence(&yard, 60.0, Tags::WALL_RUN).preset(preset).hz(rate);
            for (x, y, z, [width, height, depth], tags, slant) in blocks {
                if x > 0.5 || x + width < -0.5 || z > 0.5 || z + depth < -0.5 {
                    let outline =
                        [(x, y), (x + width, y), (x + width, y + height), (x + width * slant, y + height)];
                    stage = stage.prism(&outline, (z, z + depth), tags);
                }
            }
            stage
        },
    )
}

#[derive(Clone, Debug)]
struct Burst {
    intent: Intent,
    seconds: f32,
    switch_off: bool,
}

fn bursts() -> impl Strategy<Value = Vec<Burst>> {
    let buttons = [
        Button::Jump,
        Button::Jump,
        Button::Jump,
        Button::Sprint,
        Button::Crouch,
        Button::Dash,
        Button::Attack,
        Button::Drop,
    ];
    let stick = prop_oneof![1 => Just(Vec3::ZERO), 6 => (0.0f32..360.0).prop_map(heading)];
    let held = prop::collection::vec(prop::sample::select(buttons.to_vec()), 0..3);
    let blow = prop::option::weighted(0.05, uniform3(-8.0f32..8.0).prop_map(Blow::new));
    let burst = (stick, held, blow, 0.05f32..1.2, prop::bool::weighted(0.05)).prop_map(
        |(stick, held, blow, seconds, switch_off)| {
            let mut intent = held.into_iter().fold(Intent::toward(stick), Intent::holding);
            intent.blow = blow;
            Burst { intent, seconds, switch_off }
        },
    );
    prop::collection::vec(burst, 1..24)
}

fn play(stage: Stage, bursts: &[Burst]) -> Scene {
    let mut scene = stage.start();
    let tuning = *scene.profile.tuning();
    for burst in bursts {
        scene.retune(|t| {
            *t = tuning;
            for enabled in [
                &mut t.slide.enabled,
                &mut t.dash.enabled,
                &mut t.wall_run.enabled,
                &mut t.climb.enabled,
                &mut t.swim.enabled,
                &mut t.vault.enabled,
                &mut t.wall_slide.enabled,
                &mut t.slip.enabled,
            ] {
                *enabled &= !burst.switch_off;
            }
        });
        scene.give(burst.intent).seconds(burst.seconds);
    }
    scene.retune(|t| *t = tuning);
    scene
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_capsule_of_any_size_ends_inside_anything(stage in stage(), bursts in bursts()) {
        let scene = play(stage, &bursts);
        prop_assert!(scene.deepest() < 0.01, "{} m deep", scene.deepest());
        prop_assert!(scene.log.iter().all(|frame| !frame.report.warnings().contains(Warnings::CRUSHED)));
    }

    #[test]
    fn whatever_came_before_gravity_friction_and_the_capsule_are_as_tuned(stage in stage(), bursts in bursts()) {
        let mut scene = play(stage.clone(), &bursts);
        // Out of the yard, by a teleport in the middle of whatever it was doing.
        let trial = |scene: &mut Scene| {
            scene.hero.teleport([50.0, 3.0, 0.0]);
            scene.hold(Vec3::ZERO).retune(|t| t.attack.enabled = false).retune(|t| (t.dash.enabled, t.jump.enabled) = (false, false));
            scene.forget().seconds(1.0).hold(Vec3::X).seconds(0.5).hold(Vec3::ZERO).seconds(0.5);
            scene.log.iter().map(|frame| (frame.position, frame.height)).collect::<Vec<_>>()
        };
        prop_assert_eq!(trial(&mut scene), trial(&mut stage.start()));
    }

    #[test]
    fn every_plain_tick_after_any_move_obeys_the_tuning(stage in stage(), bursts in bursts()) {
        let mut scene = play(stage, &bursts);
        let (tuning, seconds) = (*scene.profile.tuning(), scene.time() / scene.log.len() as f32);
        let gravity = scene.profile.gravity();
        for pair in scene.forget().hold(Vec3::ZERO).seconds(3.0).log.windows(2) {
            let (before, after) = (&pair[0], &pair[1]);
            let plain = before.report.mode == after.report.mode && after.report.outcome.touches().is_empty();
            if plain && after.report.mode == Mode::Fall && after.report.events().is_empty() {
                let rising_time = (before.velocity.y / gravity.rising).clamp(0.0, seconds);
                let pull = gravity.rising * rising_time + gravity.falling * (seconds - rising_time);
                let expected = (before.velocity.y - pull).max(-tuning.air.max_fall_speed);
                prop_assert!((after.velocity.y - expected).abs() < 1e-3, "{before:?} {after:?}");
            }
            if matches!(after.report.mode, Mode::Idle | Mode::Run) {
                prop_assert_eq!(after.height, tuning.body.height);
            }
        }
    }

    #[test]
    fn no_mode_traps_the_character(stage in stage(), bursts in bursts()) {
        let mut scene = play(stage, &bursts);
        // Crouch lets go of any hold, and time ends the rest.
        scene.hold(Vec3::ZERO).press(Button::Crouch).seconds(8.0).hold(Vec3::ZERO).seconds(1.0);
        let mode = scene.hero.mode();
        prop_assert!(matches!(mode, Mode::Idle | Mode::Crouch | Mode::Swim), "{mode} at {}", scene.position());
        prop_assert!(scene.last().report.feedback.in_control);
    }

    #[test]
    fn no_mode_flickers_under_steady_input(stage in stage(), bursts in bursts(), degrees in 0.0f32..360.0, crouch in any::<bool>()) {
        let mut scene = play(stage, &bursts);
        let intent = if crouch { Intent::toward(heading(degrees)).holding(Button::Crouch) } else { Intent::toward(heading(degrees)) };
        scene.give(intent).seconds(0.3).forget().seconds(4.0);
        let changes: Vec<(u32, Mode, Reason)> = scene.log.iter().flat_map(|frame| frame.report.events()).filter_map(|event| match event.kind {
            EventKind::ModeChanged { to, why, .. } => Some((event.tick, to, why)),
            _ => None,
        }).collect();
        // There and back twice, with a few ticks for each.
        let flicker = changes.windows(4).find(|four| four[0].1 == four[2].1 && four[1].1 == four[3].1 && four[3].0 - four[0].0 <= 9);
        prop_assert!(flicker.is_none(), "{flicker:?} near {}", scene.position());
    }
}
