//! Law 3: nothing puts a body inside the level, a mover or another body. When it cannot be helped, the mover passes and
//! the report says so.

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::math::{Pose, Rotation};
use surefoot::world::Movement;
use surefoot_sim::strategies;
use surefoot_tests::company::{Block, Company};
use surefoot_tests::seeded;

use crate::steady_frame::{PLACES, carriage, tuning};

/// A box that comes from 9 m away, swings through the middle of the room at up to 100 m/s, and may spin.
fn ram() -> impl Strategy<Value = Block> {
    let axes = prop::sample::select(vec![Vec3::X, Vec3::Y, Vec3::NEG_Y, Vec3::Z]);
    let direction =
        prop_oneof![axes, uniform3(-1.0f32..1.0).prop_map(|it| Vec3::from(it).normalize_or(Vec3::X))];
    let spin = prop_oneof![3 => Just(Vec3::ZERO), 1 => uniform3(-2.0f32..2.0).prop_map(Vec3::from)];
    let speed = prop_oneof![3 => 2.0f32..12.0, 1 => 12.0f32..100.0];
    (uniform3(0.01f32..3.0), uniform3(-2.0f32..2.0), direction, speed, spin).prop_map(
        |(half, aim, direction, speed, spin)| {
            let (half, center, pace) = (Vec3::from(half), Vec3::from(aim) + Vec3::Y, speed / 9.0);
            Block::new(center - half, center + half).scripted(move |time| {
                let (sin, cos) = (pace * time).sin_cos();
                let pose =
                    Pose::at(direction * (-9.0 * cos)).turned(Rotation::about(spin, spin.length() * time));
                Movement::at(pose).moving(direction * (speed * sin)).spinning(spin)
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rams_and_turning_gravity_put_nobody_inside_anything(
        room in carriage(),
        rams in prop::collection::vec(ram(), 1..4),
        tuning in tuning(),
        rate in prop::sample::select(vec![30, 60, 144]),
        plays in prop::collection::vec(strategies::play(), 1..=PLACES.len()),
        turn in prop::option::weighted(0.3, (0..300usize, uniform3(-1.0f32..1.0))),
    ) {
        let mut company = Company::tuned([room, rams].concat(), &PLACES[..plays.len()], &tuning, rate);
        for tick in 0..5 * rate as usize {
            if let Some((_, up)) = turn.filter(|turn| turn.0 == tick) {
                company.hero().set_up(up);
            }
            company.intents = plays.iter().map(|play| play[tick % play.len()]).collect();
            let depths = [company.tick().in_level, company.in_mover, company.in_each_other];
            prop_assert!(depths.iter().all(|depth| *depth < 0.03), "tick {tick}: {depths:?}");
            for index in 0..plays.len() {
                let from_middle = (company.position(index) - Vec3::Y * 3.0).abs();
                prop_assert!(from_middle.cmplt(Vec3::new(6.03, 3.03, 6.03)).all(), "tick {tick}: {index} has left the room");
            }
        }
    }
}
