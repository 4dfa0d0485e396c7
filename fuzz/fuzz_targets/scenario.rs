//! Any text is a scenario that plays, or an error.

#![no_main]

use surefoot_sim::{Scenario, Simulation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A slash could name any file on the machine, and a goal takes up to seconds to bake for.
    if !text.contains(['/', '\\'])
        && !text.contains("goal")
        && let Ok(scenario) = Scenario::parse(text, "no folder/scenario.toml")
    {
        let mut simulation = Simulation::new(&scenario);
        while simulation.tick() < 30 && simulation.step() {}
        assert!(simulation.actors().iter().all(|actor| actor.position().is_finite()));
    }
});
