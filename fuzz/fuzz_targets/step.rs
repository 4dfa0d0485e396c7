//! Any intents and ticks on the bundled course leave the state finite, and the same as with no cache.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use surefoot::intent::{Blow, Fence};
use surefoot::math::Vec3;
use surefoot::settings::{Settings, Value};
use surefoot::{Buttons, Character, Intent, Tick, Tuning, state};
use surefoot_level::BakedLevel;
use surefoot_sim::course;

static LEVEL: LazyLock<Option<BakedLevel>> = LazyLock::new(|| course::geometry().bake().ok());

/// Usually small, and sometimes any bits at all.
fn number(data: &mut Unstructured<'_>) -> Result<f32> {
    match data.arbitrary::<i8>()? {
        i8::MIN => data.arbitrary(),
        small => Ok(f32::from(small) / 16.0),
    }
}

fn vector(data: &mut Unstructured<'_>) -> Result<Vec3> {
    Ok(Vec3::new(number(data)?, number(data)?, number(data)?))
}

fn play(data: &mut Unstructured<'_>, level: &BakedLevel) -> Result<()> {
    let (mut tuning, mut hero, mut intent, mut tick) =
        (course::TUNING, Character::at(course::SPAWN), Intent::IDLE, Tick::hz(60));
    while !data.is_empty() {
        match data.int_in_range(0..=11)? {
            0 => intent.drive = Intent::toward(vector(data)?).drive,
            1 => intent.drive = Intent::at_velocity(vector(data)?).drive,
            2 => intent.drive = Intent::lifted(vector(data)?).drive,
            3 => intent.buttons = Buttons::from_bytes(data.arbitrary()?),
            4 => intent = intent.struck(Blow::new(vector(data)?).stunning(number(data)?)),
            5 => intent = intent.turning(number(data)?).aiming(vector(data)?),
            6 => intent.fences.extend(Fence::new(vector(data)?, number(data)?)),
            7 => tick = Tick::new(number(data)? / 16.0),
            8 => hero.teleport(vector(data)? * 6.0),
            9 => hero.set_up(vector(data)?),
            10 => hero.lock_to_plane(vector(data)?),
            _ => {
                let (field, value) = (data.choose_iter(Tuning::fields().collect::<Vec<_>>())?, number(data)?);
                let _ =
                    tuning.set(field, Value::Number(value)).or(tuning.set(field, Value::Flag(value > 0.0)));
            }
        }
        let Ok(profile) = tuning.build() else { break };
        let mut buffer = [0; 2048];
        let mut reloaded = |hero: &Character| {
            state::encode(hero, &mut buffer)
                .and_then(|bytes| state::decode(bytes, Character::at(course::SPAWN)))
        };
        let steps = data.int_in_range(1..=16)?;
        for _ in 1..steps {
            hero.step(&profile, &intent, level, tick);
            intent.blow = None;
        }
        // A snapshot has no cache, so this twin asks the level everything.
        let twin = reloaded(&hero).map(|mut twin| {
            twin.step(&profile, &intent, level, tick);
            twin
        });
        hero.step(&profile, &intent, level, tick);
        intent.blow = None;
        assert_eq!(twin, Ok(hero));
        assert_eq!(reloaded(&hero), Ok(hero));
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = LEVEL.as_ref().map(|level| play(&mut Unstructured::new(data), level));
});
