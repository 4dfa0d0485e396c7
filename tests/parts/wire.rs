//! Packed intents, differences, and the helpers of an online game.

use glam::Vec3;
use surefoot::intent::{Blow, Drive, Facing};
use surefoot::wire::{ErrorFade, PackedIntent, Prediction, Snapshots, WireError, read_delta, write_delta};
use surefoot::world::Floor;
use surefoot::{Button, Buttons, Character, Intent, Tick, Tuning};
use surefoot_sim::{Geometry, course};
use surefoot_tests::assert_near;
use surefoot_tests::bot::{self, Dice, Player, REAL_LEVELS};

fn rounded(intent: Intent) -> Intent {
    PackedIntent::new(&intent).unwrap().intent()
}

/// Every state of a lap of the course, which has every move.
fn lap() -> Vec<Character> {
    let (level, profile) = (course::geometry().bake().unwrap(), course::TUNING.build().unwrap());
    let mut hero = Character::at(course::SPAWN);
    hero.set_facing(Vec3::X);
    let step = |intent: &Intent| {
        hero.step(&profile, intent, &level, Tick::hz(60));
        hero
    };
    course::lap().iter().map(step).collect()
}

#[test]
fn a_packed_intent_is_as_near_as_its_bits_allow() {
    let mut dice = Dice::new(3);
    let mut direction = || Vec3::from([(); 3].map(|()| dice.between(-1.0, 1.0))).normalize();
    let degrees = |a: Vec3, b: Vec3| a.distance(b).to_degrees();
    for _ in 0..5000 {
        let (stick, facing, aim) = (direction() * 0.8, direction(), direction());
        let back = rounded(Intent::toward(stick).facing(facing).aiming(aim));
        let (Drive::Stick(tilt), Facing::Toward(toward)) = (back.drive, back.facing) else {
            panic!("{back:?}")
        };
        assert!((tilt - stick).abs().max_element() <= 0.5 / 255.0 + 1e-6);
        assert!(degrees(toward, facing) < 0.03 && degrees(back.aim, aim) < 0.015);
    }
    for axis in [Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z] {
        let exact = Intent::toward(axis).facing(axis).aiming(axis).holding(Button::Spare4);
        assert_eq!(rounded(exact), exact);
    }
    assert_eq!([PackedIntent::default().intent(), rounded(Intent::toward(Vec3::NAN))], [Intent::IDLE; 2]);
    assert_eq!(
        PackedIntent::new(&Intent::IDLE.struck(Blow::new(Vec3::X))),
        Err(WireError::NotAPlayersIntent)
    );
}

#[test]
fn packed_buttons_neither_lose_nor_invent_a_press_over_lost_packets() {
    let (mut dice, mut buttons) = (Dice::new(1), Buttons::NONE);
    for _ in 0..3000 {
        let (before, button) = (buttons, Button::ALL[dice.below(12) as usize]);
        let taps = dice.below(5);
        (0..taps).for_each(|_| buttons.tap(button));
        let [before, after] =
            [before, buttons].map(|buttons| rounded(Intent::IDLE.with_buttons(buttons)).buttons);
        let presses = after.presses_since(&before);
        assert!(Button::ALL.iter().all(|other| presses.contains(*other) == (*other == button && taps > 0)));
    }
}

#[test]
fn any_state_of_a_lap_is_rebuilt_from_any_other() {
    let (states, mut dice) = (lap(), Dice::new(2));
    for new in &states {
        let old = &states[dice.below(states.len() as u32) as usize];
        assert_eq!(read_delta(old, write_delta(old, new, &mut [0xff; 1024]).unwrap()), Ok(*new));
    }
}

#[test]
fn a_damaged_short_long_or_mismatched_packet_is_refused() {
    for states in lap().chunks_exact(97) {
        let (old, new) = (&states[0], &states[6]);
        let packet = write_delta(old, new, &mut [0; 1024]).unwrap().to_vec();
        for bit in 0..8 * packet.len() {
            let mut damaged = packet.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(read_delta(old, &damaged), Err(WireError::Refused));
        }
        assert!((0..packet.len()).all(|length| read_delta(old, &packet[..length]).is_err()));
        assert!(
            read_delta(old, &[&packet[..], &[0]].concat()).is_err()
                && read_delta(&states[1], &packet).is_err()
        );
        assert_eq!(write_delta(old, new, &mut [0; 5]), Err(WireError::NeedsRoom(packet.len())));
    }
}

/// The mean bytes of a player's character at 20 snapshots a second, against the one that is `age` before.
fn mean_size(geometry: &Geometry, spawn: Vec3, age: usize) -> f32 {
    let (level, profile) = (geometry.bake().unwrap(), bot::tuning(6.0).build().unwrap());
    let bottom = level.level().bounds().unwrap().min.y - 2.0;
    let mut sizes = Vec::new();
    for seed in 0..20 {
        let (mut thumb, mut hero) = (Player::new(seed), Character::at(spawn));
        let snapshot = |_| {
            for _ in 0..3 {
                let (stick, jumps) = thumb.choose();
                hero.step(&profile, &rounded(bot::intent(stick, jumps)), &level, Tick::hz(60));
            }
            if hero.position().y < bottom {
                hero.teleport(spawn);
            }
            hero
        };
        let states: Vec<_> = (0..400).map(snapshot).collect();
        sizes.extend(
            states.windows(age + 1).map(|it| write_delta(&it[0], &it[age], &mut [0; 1024]).unwrap().len()),
        );
    }
    sizes.iter().sum::<usize>() as f32 / sizes.len() as f32
}

fn assert_small(name: &str, geometry: &Geometry, spawn: Vec3) {
    let sizes = [1, 4].map(|age| mean_size(geometry, spawn, age));
    println!("{name}: {sizes:.1?} bytes against a state 50 and 200 ms old");
    assert!(sizes.iter().all(|size| *size <= 64.0));
}

#[test]
fn a_character_averages_under_64_bytes_on_the_course() {
    assert_small("course", &course::geometry(), course::SPAWN);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn a_character_averages_under_64_bytes_in_the_real_levels() {
    for (name, spawn) in REAL_LEVELS {
        assert_small(
            name,
            &Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap(),
            spawn.into(),
        );
    }
}

#[test]
fn state_and_intents_go_through_serde_and_compare_equal() {
    let intent = Intent::toward(Vec3::X).holding(Button::Jump);
    let all = (
        lap()[400],
        intent,
        PackedIntent::new(&intent).unwrap(),
        surefoot::agent::Agent::default(),
        Tick::hz(30),
    );
    let text = serde_json::to_string(&all).unwrap();
    assert_eq!(all, serde_json::from_str(&text).unwrap());
    assert!(
        serde_json::from_str::<Character>("[1, 2, 3]")
            .unwrap_err()
            .to_string()
            .contains("not a Surefoot snapshot")
    );
}

#[test]
fn a_prediction_waits_when_full_and_ignores_old_news() {
    let mut prediction = Prediction::<4>::default();
    let played = (1..=6).filter(|tick| prediction.predict(PackedIntent::default(), |_| *tick)).count();
    assert_eq!((played, prediction.confirm(2, 2), prediction.confirm(1, 99)), (4, false, false));
    assert!(prediction.unconfirmed().map(|(tick, _)| tick).eq([3, 4]) && prediction.confirm(3, 99));
    prediction.replay(|tick, _| 100 + u64::from(tick));
    assert!(!prediction.confirm(4, 104));
    // The server has gone on with filler.
    assert!(prediction.confirm(90, 0) && prediction.predict(PackedIntent::default(), |_| 0));
    assert!(prediction.unconfirmed().map(|(tick, _)| tick).eq([91]));
}

#[test]
fn an_error_halves_in_its_half_life_and_a_great_one_is_not_hidden() {
    let mut fade = ErrorFade::default();
    fade.correct(Vec3::X, Vec3::ZERO, 2.0);
    (0..6).for_each(|_| fade.advance(0.1, Tick::hz(60)));
    assert_near!(fade.offset().x, 0.5, 1e-4);
    fade.correct(Vec3::X * 9.0, Vec3::ZERO, 2.0);
    assert_eq!(fade.offset(), Vec3::ZERO);
}

#[test]
fn a_remote_character_is_shown_where_it_was_between_snapshots_in_any_order() {
    let (profile, mut hero) = (Tuning::ADVENTURE.build().unwrap(), Character::at(Vec3::ZERO));
    let step = |_| {
        hero.step(&profile, &Intent::toward(Vec3::X), &Floor::default(), Tick::hz(60));
        hero
    };
    let states: Vec<_> = (0..60).map(step).collect();
    let mut snapshots = Snapshots::<Character, 4>::default();
    [36, 30, 45, 39, 39, 27].into_iter().for_each(|tick| snapshots.insert(tick, states[tick as usize]));
    let x_at = |snapshots: &Snapshots<Character, 4>, tick: f64| {
        snapshots.around(tick, 60).unwrap().body().position.x
    };
    for (tick, shown) in [(32.0, 32), (43.0, 43), (20.0, 30), (50.0, 45)] {
        assert_near!(x_at(&snapshots, tick), states[shown].position().x, 1e-4);
    }
    hero.teleport([90.0, 0.0, 0.0]);
    snapshots.insert(48, hero);
    assert_eq!([47.0, 48.0].map(|tick| x_at(&snapshots, tick)), [states[45].position().x, 90.0]);
}
