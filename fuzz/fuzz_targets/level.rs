//! Any bytes behind a right checksum are a level that can be walked, or an error.

#![no_main]

use surefoot::state::Hasher;
use surefoot::{Button, Character, Intent, Tick, Tuning};
use surefoot_level::Level;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut bytes, mut hasher) = (data.to_vec(), Hasher::new());
    let words = data.as_chunks::<4>().0.iter().enumerate().filter(|(index, _)| !(8..10).contains(index));
    words.for_each(|(_, word)| hasher.add(&u32::from_le_bytes(*word)));
    bytes.iter_mut().skip(32).zip(hasher.finish().to_le_bytes()).for_each(|(byte, sum)| *byte = sum);
    if let (Ok(level), Ok(profile)) = (Level::from_bytes(&bytes), Tuning::PARKOUR.build()) {
        let mut hero = Character::at([0.0; 3]);
        for button in Button::ALL {
            hero.step(&profile, &Intent::toward([1.0, 0.0, 0.3]).holding(*button), &level, Tick::hz(30));
        }
        assert!(hero.position().is_finite() && level.triangles().count() <= data.len());
    }
});
