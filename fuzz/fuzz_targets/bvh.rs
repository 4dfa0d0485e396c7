//! Any bytes are a clip that plays, or an error.

#![no_main]

use surefoot_sim::{Clip, ClipOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for clip in Clip::from_bytes(data, "clip.bvh", &ClipOptions::default()).into_iter().flatten() {
        assert!(clip.track().total().translation.is_finite() && clip.straight_track().speed().is_finite());
    }
});
