//! Every check.

use std::time::Instant;

use anyhow::{Context, Result, anyhow};

use crate::shell::{Run, cargo, command, root, target};
use crate::{c, engines, portable, web};

/// A name, and what to run.
type Stage = (&'static str, fn() -> Result<()>);

pub(crate) fn run() -> Result<()> {
    // Installing, linking, emulating and the last of any tests each leave a core idle, so two queues run side by side.
    // Cargo's lock lets one of them build in target/debug at a time.
    let beside = std::thread::spawn(|| {
        in_order(&[
            ("portable", portable::run),
            ("web build", web::build),
            ("c", || c::run(false)),
            ("lints", lints),
        ])
    });
    let tested = in_order(&[("tests", tests), ("engine tests", engines::test)]);
    beside.join().map_err(|_| anyhow!("the second queue of checks panicked"))?.and(tested)?;
    // These draw in software and play in real time, so they have the machine to themselves.
    in_order(&[("web tests", web::test), ("engine examples", engines::play)])
}

fn in_order(stages: &[Stage]) -> Result<()> {
    for (name, stage) in stages {
        let start = Instant::now();
        stage().with_context(|| format!("{name} failed"))?;
        eprintln!("{name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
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
    // With these beside it, every crate has the features that `cargo test` has already built it with.
    let tested = "-p surefoot-cli -p surefoot-tests -p surefoot-golden -p surefoot-level -p surefoot-nav";
    cargo(&format!("build --locked --all-targets -p surefoot-fuzz {tested}")).run()?;
    for folder in root().join("fuzz/corpus").read_dir()? {
        let folder = folder?;
        command(target().join("debug").join(folder.file_name()), "-runs=0 -verbosity=0")
            .arg(folder.path())
            .run()?;
    }
    Ok(())
}
