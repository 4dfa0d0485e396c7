//! A character goes down each lane, with cameras and animation values behind it.

use surefoot::animation::AnimationValues;
use surefoot::camera::{CameraTuning, Candidate, Director, Look, Rig};
use surefoot::intent::Blow;
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::moves::GroundLaw;
use surefoot::state::hash;
use surefoot::world::{ColliderId, Movement};
use surefoot::{Button, Character, Intent, Tick, Tuning};
use surefoot_level::{Level, Mover};

/// What each lane holds from one tick up to another.
const SCRIPT: [&[(Button, u32, u32)]; 10] = [
    &[(Button::Sprint, 20, 80), (Button::Crouch, 60, 100), (Button::Dash, 230, 231)],
    &[(Button::Jump, 20, 60), (Button::Jump, 110, 140)],
    &[(Button::Jump, 15, 60)],
    &[],
    &[(Button::Crouch, 60, 80), (Button::Jump, 120, 150)],
    &[(Button::Jump, 5, 50), (Button::Drop, 55, 60)],
    &[(Button::Attack, 10, 11), (Button::HeavyAttack, 20, 21), (Button::Jump, 100, 105)],
    &[(Button::Crouch, 130, 190)],
    &[(Button::Jump, 10, 60), (Button::Jump, 70, 100), (Button::Dash, 130, 131)],
    &[(Button::Jump, 10, 60), (Button::Jump, 120, 150)],
];

pub(crate) fn play(level: &Level<'_>, emit: &mut dyn FnMut(u64)) -> Option<u32> {
    let cameras = [CameraTuning::PARKOUR.build().ok()?, CameraTuning::FIRST_PERSON.build().ok()?];
    let (mut rigs, mut director, mut values, mut modes) =
        ([Rig::seeded(3); 2], Director::default(), AnimationValues::default(), 0);
    for (lane, script) in SCRIPT.into_iter().enumerate() {
        let mut tuning = match lane {
            7 | 9 => Tuning::FREERUN,
            8 => Tuning::PRECISION,
            _ => Tuning::ADVENTURE,
        };
        tuning.slide.enabled = true;
        tuning.wall_run.enabled = true;
        tuning.ground.law = GroundLaw::ALL[lane % 3];
        let (profile, mut hero, tick) =
            (tuning.build().ok()?, Character::at([0.0, 0.0, 10.0 * lane as f32]), Tick::hz(60));
        for number in 0..300 {
            let held = script.iter().filter(|(_, from, to)| (*from..*to).contains(&number));
            let mut intent = held
                .fold(Intent::toward(Vec3::new(1.0, 0.0, 0.02) * f32::from(number < 280)), |intent, held| {
                    intent.holding(held.0)
                });
            intent.blow = [(170, [-4.0, 0.0, 1.0]), (220, [1.0, 5.0, 2.0])]
                .iter()
                .find(|blow| lane == 6 && blow.0 == number)
                .map(|blow| Blow::new(blow.1));

            // This lane is on a turntable.
            let mut table = [Mover::cuboid(ColliderId(1), [9.0, 0.4, 9.0])];
            table[0].movement = Movement::at(
                Pose::at([2.0, 0.0, 60.0]).turned(Rotation::about(Vec3::Y, 0.01 * number as f32)),
            )
            .spinning(Vec3::Y * 0.6);
            let world = level.with_movers(&table[..usize::from(lane == 6)]);

            let report = hero.step(&profile, &intent, &world, tick);
            values.update(&report, 0.1, tick);
            let bids = [0, 1].map(|index| {
                report.shake(&mut rigs[index], &cameras[index]);
                let shot = rigs[index].step(
                    &cameras[index],
                    &report.subject(),
                    Look::new(0.011, 0.001),
                    &world,
                    tick,
                );
                Candidate::new(index as u32, ((number / 70 + index as u32) % 2) as i32, shot)
            });
            director.step(&bids, &report.subject(), &world, tick);
            emit(hash(&((hero, values), (rigs, director))));
            modes |= 1 << report.mode as u32;
        }
    }
    Some(modes)
}
