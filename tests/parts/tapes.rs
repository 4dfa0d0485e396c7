use std::cell::Cell;

use glam::Vec3;
use surefoot::math::Glide;
use surefoot::motor::Motion;
use surefoot::moves::{Action, Context, Move, Reason};
use surefoot::world::Floor;
use surefoot::{Character, Intent, Tick, Tuning, impl_state};
use surefoot_sim::tape::{Recorder, Tape};

/// Drifts at a speed that is outside its state, as a careless move might.
#[derive(Clone, Copy)]
struct Drift {
    on: bool,
}
impl_state!(Drift { on });

impl Move for Drift {
    type Tuning = Cell<f32>;

    fn enter(&mut self, _: &Cell<f32>, cx: &mut Context<'_>) -> bool {
        cx.intent().aim != Vec3::ZERO
    }

    fn step(&mut self, speed: &Cell<f32>, cx: &mut Context<'_>) -> Result<Action, Reason> {
        Ok(Action::new(Motion::walk(Glide::steady(Vec3::Z * speed.get(), cx.tick().seconds()))))
    }
}

#[test]
fn a_games_own_move_is_refused_by_name_and_a_mismatch_names_its_tick_character_and_field() {
    let (profile, mut recorder) = (Tuning::ADVENTURE.build().unwrap(), Recorder::new(Vec::new()));
    let mut cast = [4, 9].map(|id| (id, Character::at(Vec3::ZERO).with_move(Drift { on: true })));
    for tick in 1..=20 {
        for (id, hero) in &mut cast {
            let intent = Intent::IDLE.aiming(Vec3::X * f32::from(*id == 9 && tick >= 12));
            recorder.step_with(
                *id,
                hero,
                &Cell::new(2.0),
                &profile,
                &intent,
                &Floor::default(),
                Tick::hz(60),
            );
        }
        recorder.end_tick();
    }
    let mut tape = Tape::from_bytes(recorder.finish().unwrap()).unwrap();
    assert!(tape.replay(|_| {}).unwrap_err().to_string().contains("Drift"));
    let mut replay =
        |speed: f32| tape.replay_with(Drift { on: false }, &Cell::new(speed), |_| {}).unwrap().mismatch;
    assert_eq!(replay(2.0), None);
    let mismatch = replay(2.1).unwrap();
    assert_eq!((mismatch.tick, mismatch.character, &*mismatch.field), (12, 9, "body.place.position.z"));
}

#[test]
fn teleports_swapped_tunings_and_bad_input_replay_and_any_damage_is_refused() {
    let (mut hero, mut recorder) = (Character::at(Vec3::ZERO), Recorder::new(Vec::new()));
    for tick in 0..30 {
        let (tuning, stick) =
            ([Tuning::ADVENTURE, Tuning::PARKOUR][tick / 15], if tick == 5 { Vec3::NAN } else { Vec3::X });
        if tick == 9 {
            hero.teleport([3.0, 1.0, 0.0]);
        }
        recorder.step(
            0,
            &mut hero,
            &tuning.build().unwrap(),
            &Intent::toward(stick),
            &Floor::default(),
            Tick::new(if tick == 7 { -1.0 } else { 0.02 }),
        );
        recorder.end_tick();
    }
    let (hash, bytes) = (recorder.hash(), recorder.finish().unwrap());
    let replayed = Tape::from_bytes(bytes.clone()).unwrap().replay(|_| {}).unwrap();
    assert_eq!((replayed.ticks, replayed.hash, replayed.mismatch), (30, hash, None));
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(Tape::from_bytes(damaged).is_err() && Tape::from_bytes(bytes[..at].to_vec()).is_err());
    }

    let (mut older, mut sum) = (bytes[..bytes.len() - 4].to_vec(), flate2::Crc::new());
    older[12] = 0;
    sum.update(&older);
    let replayed =
        Tape::from_bytes([&older[..], &sum.sum().to_le_bytes()].concat()).unwrap().replay(|_| {}).unwrap();
    assert_eq!((replayed.ticks, replayed.other_revision), (30, Some(0)));
}
