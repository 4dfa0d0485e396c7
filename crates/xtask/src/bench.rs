//! Building the benchmarks, with the baseline release beside them.

use std::fs;

use anyhow::Result;

use crate::release::baseline;
use crate::shell::{Run, cargo, command, root, target};

const MANIFEST: &str = r#"
[package]
name = "released_lap"
edition.workspace = true

[dependencies]
cpu-time = "1"
serde_json.workspace = true
surefoot.workspace = true
surefoot-level = { workspace = true, features = ["alloc"] }
"#;

pub(crate) fn run(json: bool, bevy: bool, words: Vec<String>) -> Result<()> {
    if !bevy {
        build_released_lap()?;
        cargo("build --profile bench -p surefoot-benches --bins").run()?;
    }
    // Fat LTO over Bevy would take longer than anyone waits, and no game is shipped so.
    let build = if bevy { "--release --features bevy" } else { "--profile bench" };
    cargo(&format!("run {build} -p surefoot-benches --bin peers --"))
        .envs(bevy.then_some(("CARGO_PROFILE_RELEASE_LTO", "thin")))
        .args(json.then_some("--json"))
        .args(bevy.then_some("--bevy"))
        .args(words)
        .run()
}

/// Builds today's `lap.rs` in a copy of the baseline. It has a target folder of its own, since its crates have the same
/// names and versions as today's.
fn build_released_lap() -> Result<()> {
    let baseline = baseline()?;
    let copy = target().join(format!("baseline-{baseline}"));
    if !copy.join("Cargo.lock").exists() {
        let archive = target().join("baseline.tar");
        fs::create_dir_all(&copy)?;
        command("git", "archive --output").arg(&archive).arg(&baseline).run()?;
        command("tar", "-xf").arg(&archive).current_dir(&copy).run()?;
    }
    // A package of its own spares building the peers again.
    let package = copy.join("crates/released_lap");
    let source = fs::read(root().join("benches/src/bin/lap.rs"))?;
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), MANIFEST)?;
    // Writing it again would build it again.
    if fs::read(package.join("src/main.rs")).ok().as_ref() != Some(&source) {
        fs::write(package.join("src/main.rs"), source)?;
    }
    cargo("build --profile bench -p released_lap")
        .env("CARGO_TARGET_DIR", target().join("baseline"))
        .current_dir(copy)
        .run()?;
    let name = format!("released_lap{}", std::env::consts::EXE_SUFFIX);
    fs::create_dir_all(target().join("release"))?;
    fs::copy(target().join("baseline/release").join(&name), target().join("release").join(&name))?;
    Ok(())
}
