//! Every check, cheapest first.

use std::time::Instant;

use anyhow::Result;

use crate::shell::{Run, cargo, command, root, target};
use crate::{engines, portable, web};

type Stage = (&'static str, fn() -> Result<()>);

pub(crate) fn run() -> Result<()> {
    let stages: [Stage; 5] = [
        ("tests", tests),
        ("lints", lints),
        ("portable", portable::run),
        ("web", || web::run(false)),
        ("engines", engines::run),
    ];
    for (name, stage) in stages {
        let start = Instant::now();
        stage()?;
        eprintln!("{name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn tests() -> Result<()> {
    cargo("fmt --all --check").run()?;
    cargo("test --locked").run()?;
    if std::env::var_os("SUREFOOT_DATA").is_some() {
        cargo("test --locked --tests -- --ignored").run()?;
    }
    command(target().join("debug/examples/rollback"), "").run()?;
    replay_corpus()
}

/// All with the same features, so that the engines are checked once.
fn lints() -> Result<()> {
    let everything = "--locked --workspace --all-features";
    engines::install()?;
    cargo(&format!("clippy {everything} --all-targets -- -D warnings")).run()?;
    cargo(&format!("check {everything}")).run()?;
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
