//! Any fields behind a right checksum are a character or a performer that steps, or an error.

#![no_main]

use surefoot::agent::AgentTuning;
use surefoot::math::Vec3;
use surefoot::root_motion::Key;
use surefoot::state::{self, Hasher};
use surefoot::{Button, Character, Intent, Tick, Tuning, world::Floor};
use surefoot_adapter::{Brief, Errand, Performer, Repertoire, RootClip};

fn play_performer(bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut performer = Performer::decode(bytes)?;
    let mut clip = RootClip::from_keys(&[Key::new(0.0, Vec3::ZERO, 0.0), Key::new(0.7, Vec3::Z, 0.0)])?;
    clip.mark(0.3, "footfall");
    let mut clips = Repertoire::default();
    clips.add_gait(clip.clone(), 1);
    clips.add_action("attack", clip);
    let body = Tuning::PARKOUR.build()?;
    let mind = AgentTuning::HUMANOID.build()?;
    let mut brief = Brief::new(&body);
    brief.repertoire = Some(&clips);
    brief.stick_root_motion = Some(&mind);
    for errand in [Some(Errand::Go(Vec3::X)), Some(Errand::Rest), None] {
        brief.errand = errand.map(|errand| (&mind, errand));
        performer.step(&brief, Intent::toward(Vec3::X), &Floor::default(), Tick::hz(60));
        performer.layers(&clips, 0.01);
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut hasher = Hasher::new();
    data.as_chunks::<4>().0.iter().for_each(|word| hasher.add(&u32::from_le_bytes(*word)));
    for bytes in [data, &[data, &hasher.finish().to_le_bytes()].concat()] {
        // The same bytes as a whole performer, and as the fields of one that has no route.
        let header = [*b"SFPF", 1u32.to_le_bytes(), (bytes.len() as u32).to_le_bytes()].concat();
        let _ = play_performer(bytes);
        let _ = play_performer(&[&header, bytes].concat());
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
