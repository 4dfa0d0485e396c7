//! Any bytes are an intent that steps, and any difference behind a right check is a state that steps, or is refused.

#![no_main]

use surefoot::state::{Fields, State};
use surefoot::wire::{PackedIntent, read_delta, write_delta};
use surefoot::{Character, Tick, Tuning, world::Floor};
use surefoot_adapter::Performer;

/// Changes the fields of a state by the fuzzer's bytes, as a hostile peer could before it wrote an honest check.
struct Tamper<'a>(std::slice::Iter<'a, [u8; 5]>, u8);

impl Fields for Tamper<'_> {
    fn word(&mut self, _: &'static str, value: &mut u32) {
        self.1 = self.1.wrapping_add(1);
        if let Some([_, word @ ..]) = self.0.clone().find(|change| change[0] == self.1) {
            *value = u32::from_le_bytes(*word);
        }
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(profile) = Tuning::FREERUN.build() else { return };
    let intent = PackedIntent::from_bytes(data.first_chunk().copied().unwrap_or_default()).intent();
    let mut old = Character::at([0.0; 3]);
    assert!(old.step(&profile, &intent, &Floor::default(), Tick::hz(60)).warnings().is_empty());
    let _ = read_delta(&old, data);
    let _ = Performer::default().read_delta(&Performer::default(), data);

    let mut new = old;
    new.visit("", &mut Tamper(data.as_chunks().0.iter(), 0));
    let mut buffer = [0; 1024];
    let packet = write_delta(&old, &new, &mut buffer).expect("1,024 bytes hold any character");
    if let Ok(mut read) = read_delta(&old, packet) {
        assert_eq!(read.hash(), new.hash());
        read.step(&profile, &intent, &Floor::default(), Tick::hz(60));
    }
});
