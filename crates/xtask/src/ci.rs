//! Every check, cheapest first.

use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::shell::{Run, cargo, command, root, target};
use crate::{c, engines, portable, web};

pub(crate) fn run() -> Result<()> {
    // Installing and emulating leave a core idle, so the plain tests run beside them.
    let beside = std::thread::spawn(|| engines::install().and_then(|()| timed("portable", portable::run)));
    let tested = timed("tests", tests);
    beside.join().map_err(|_| anyhow!("the portable checks panicked"))?.and(tested)?;
    timed("c", || c::run(false))?;
    timed("lints", lints)?;
    timed("web", || web::run(false))?;
    timed("engines", engines::run)
}

fn timed(name: &str, stage: fn() -> Result<()>) -> Result<()> {
    let start = Instant::now();
    stage().map(|()| eprintln!("{name} passed in {} s", start.elapsed().as_secs()))
}

fn tests() -> Result<()> {
    cargo("fmt --all --check").run()?;
    cargo("test --locked").run()?;
    cargo("test --locked -p xtask").run()?;
    if std::env::var_os("SUREFOOT_DATA").is_some() {
        // Finding the real levels' links takes minutes, so docs/links.md gives those tests a command of their own.
        cargo("test --locked --tests -- --ignored --skip links::").run()?;
    }
    // `cargo test` builds these examples only as tests. With the same packages they share that build.
    cargo("run --locked --example rollback").run()?;
    cargo("run --locked --example netplay").run()?;
    replay_corpus()
}

/// All with the same features, so that the engines are checked once.
fn lints() -> Result<()> {
    let everything = "--locked --workspace --all-features";
    cargo(&format!("clippy {everything} --all-targets -- -D warnings")).run()?;
    cargo(&format!("check {everything}")).run()?;
    // As Bevy's adapter has it without its `level`. In the workspace, features would unify and hide a fault.
    cargo("check --locked -p surefoot-sim --no-default-features").run()?;
    cargo(&format!("doc {everything} --no-deps")).env("RUSTDOCFLAGS", "-D warnings").run()
}

fn replay_corpus() -> Result<()> {
    // Beside the tested packages, it shares their build of its dependencies.
    cargo(
        "build --locked --all-targets -p surefoot-fuzz -p surefoot-cli -p surefoot-tests -p surefoot-golden",
    )
    .run()?;
    for folder in root().join("fuzz/corpus").read_dir()? {
        let folder = folder?;
        command(target().join("debug").join(folder.file_name()), "-runs=0 -verbosity=0")
            .arg(folder.path())
            .run()?;
    }
    Ok(())
}
