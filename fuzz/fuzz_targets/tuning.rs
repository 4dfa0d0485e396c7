//! Any text is a tuning that reads back as it is written, or an error.

#![no_main]

use surefoot_sim::{parse_tuning, tuning_to_toml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(tuning) = parse_tuning(text) {
        assert_eq!(parse_tuning(&tuning_to_toml(&tuning)), Ok(tuning));
    }
});
