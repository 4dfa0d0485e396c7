//! The golden scenes on this platform.

use surefoot::{Mode, state::Hasher};

#[test]
fn the_scenes_use_every_move_and_hash_as_their_revision_did() {
    let mut hasher = Hasher::new();
    let modes = surefoot_golden::play(&mut |hash| hasher.add(&hash)).unwrap();
    let unseen: Vec<_> = Mode::ALL.iter().filter(|mode| modes >> **mode as u32 & 1 == 0).collect();
    assert_eq!(unseen, [&Mode::Custom]);
    // If a fix changes this hash after a release, raise the revision with it.
    assert_eq!(
        (surefoot::SIMULATION_REVISION, format!("{:016x}", hasher.finish())),
        (2, "0956bbf9b9267e22".to_owned())
    );
}
