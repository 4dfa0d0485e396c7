use surefoot::agent::Agent;
use surefoot::camera::Rig;
use surefoot::state::{self, SnapshotError};
use surefoot::{Character, impl_state};
use surefoot_sim::{Simulation, conformance, course};
use surefoot_tests::Noisy;

#[test]
fn a_character_reads_back_whole_in_every_move_and_any_damage_is_refused() {
    let (scenario, mut buffer, fresh) = (course::demo(), [0; 2048], Character::at([0.0; 3]));
    let mut simulation = Simulation::new(&scenario);
    while simulation.step() {
        let hero = simulation.actors()[0].character();
        assert_eq!(state::decode(state::encode(hero, &mut buffer).unwrap(), fresh), Ok(*hero));
    }
    let bytes = state::encode(simulation.actors()[0].character(), &mut buffer).unwrap();
    for at in 0..bytes.len() {
        let mut damaged = bytes.to_vec();
        damaged[at] ^= 1 << (at % 8);
        assert!(state::decode(&damaged, fresh).is_err() && state::decode(&bytes[..at], fresh).is_err());
    }
    assert_eq!(state::decode(bytes, Agent::default()), Err(SnapshotError::OtherType));
    assert_eq!(
        state::encode(&fresh, &mut [0; 16])
            .map(drop)
            .map_err(|error| matches!(error, SnapshotError::NeedsRoom(_))),
        Err(true)
    );
    println!(
        "bytes of state: character {}, agent {}, rig {}",
        size_of::<Character>(),
        size_of::<Agent>(),
        size_of::<Rig>()
    );
}

#[test]
fn state_can_gain_a_field_but_cannot_hold_nonsense() {
    #[derive(Clone, Copy)]
    struct Before {
        fuel: f32,
        lit: u32,
    }
    impl_state!(Before { fuel, lit });
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct After {
        fuel: f32,
        heat: f32,
        lit: bool,
    }
    impl_state!(After { fuel, heat, lit });
    let read = |fuel, lit| {
        state::decode(
            state::encode(&Before { fuel, lit }, &mut [0; 64]).unwrap(),
            After { fuel: 0.0, heat: 9.0, lit: false },
        )
    };
    assert_eq!(read(2.0, 1), Ok(After { fuel: 2.0, heat: 9.0, lit: true }));
    assert_eq!([read(f32::NAN, 1), read(2.0, 7)], [Err(SnapshotError::BadValue); 2]);
}

#[test]
fn the_conformance_suite_passes_the_built_in_level_and_fails_an_inexact_world() {
    let level = conformance::geometry().bake().unwrap();
    assert_eq!(conformance::check(&level, 1e-4), []);
    assert!(conformance::check(&Noisy { world: &level, metres: 0.02, degrees: 5.0 }, 1e-3).len() > 5);
}

#[test]
fn a_struct_is_unsound_if_anything_within_it_is() {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Share(f32);
    impl state::State for Share {
        fn visit(&mut self, name: &'static str, fields: &mut dyn state::Fields) {
            fields.number(name, &mut self.0);
        }

        fn is_sound(&self) -> bool {
            (0.0..=1.0).contains(&self.0)
        }
    }
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Tanks {
        main: Share,
        spare: Option<Share>,
        drums: [Share; 2],
    }
    impl_state!(Tanks { main, spare, drums });

    let read = |tanks: Tanks| state::decode(state::encode(&tanks, &mut [0; 128]).unwrap(), Tanks::default());
    let full = Tanks { main: Share(1.0), spare: Some(Share(1.0)), drums: [Share(1.0); 2] };
    assert_eq!(read(full), Ok(full));
    for wrong in [
        Tanks { main: Share(2.0), ..full },
        Tanks { spare: Some(Share(2.0)), ..full },
        Tanks { drums: [Share(1.0), Share(2.0)], ..full },
    ] {
        assert_eq!(read(wrong), Err(SnapshotError::BadValue));
    }
}

#[test]
fn a_retired_field_is_read_and_dropped_and_is_in_no_hash() {
    #[derive(Clone, Copy)]
    struct Before {
        fuel: f32,
        heat: Option<f32>,
    }
    impl_state!(Before { fuel, heat });
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct After {
        fuel: f32,
    }
    impl_state!(After { fuel } retired |fields| state::State::visit(&mut None::<f32>, "heat", fields));

    let old = Before { fuel: 2.0, heat: Some(7.0) };
    let read = state::decode(state::encode(&old, &mut [0; 64]).unwrap(), After { fuel: 0.0 });
    assert_eq!(read, Ok(After { fuel: 2.0 }));
    assert_eq!(state::hash(&After { fuel: 2.0 }), state::hash(&2.0f32));
    // Five words of frame, and a key and a value for the one field.
    assert_eq!(state::encode(&After { fuel: 2.0 }, &mut [0; 64]).unwrap().len(), 4 * 7);
}
