//! Every check, cheapest first.

use anyhow::Result;

use crate::shell::{Run, cargo, command, root, target};

pub(crate) fn run() -> Result<()> {
    cargo("fmt --all --check").run()?;
    cargo("test --locked").run()?;
    if std::env::var_os("SUREFOOT_DATA").is_some() {
        cargo("test --locked --tests -- --ignored").run()?;
    }
    cargo("clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cargo("check --locked --workspace").run()?;
    cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;
    cargo("run --locked --example rollback").run()?;
    replay_corpus()?;
    crate::portable::run()
}

fn replay_corpus() -> Result<()> {
    cargo("build --locked -p surefoot-fuzz").run()?;
    for folder in root().join("fuzz/corpus").read_dir()? {
        let folder = folder?;
        command(target().join("debug").join(folder.file_name()), "-runs=0 -verbosity=0")
            .arg(folder.path())
            .run()?;
    }
    Ok(())
}
