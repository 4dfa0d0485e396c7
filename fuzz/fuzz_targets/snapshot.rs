//! Any fields behind a right checksum are a character that steps, or an error.

#![no_main]

use surefoot::state::{self, Hasher};
use surefoot::{Button, Character, Intent, Tick, Tuning, world::Floor};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut hasher = Hasher::new();
    data.as_chunks::<4>().0.iter().for_each(|word| hasher.add(&u32::from_le_bytes(*word)));
    for bytes in [data, &[data, &hasher.finish().to_le_bytes()].concat()] {
        if let (Ok(mut hero), Ok(profile)) =
            (state::decode(bytes, Character::at([0.0; 3])), Tuning::PARKOUR.build())
        {
            for button in Button::ALL {
                hero.step(
                    &profile,
                    &Intent::toward([1.0, 0.0, 0.0]).holding(*button),
                    &Floor::default(),
                    Tick::hz(60),
                );
            }
        }
    }
});
