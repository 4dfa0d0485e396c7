//! Every check, cheapest first.

use anyhow::Result;

use crate::cross::{CORTEX_M, Cross, WASM};
use crate::shell::{Run, cargo};

pub(crate) fn run() -> Result<()> {
    cargo("fmt --all --check").run()?;
    cargo("test --locked").run()?;
    if std::env::var_os("SUREFOOT_DATA").is_some() {
        cargo("test --locked --tests -- --ignored").run()?;
    }
    cargo("clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cargo("check --locked --workspace").run()?;
    cargo("doc --locked --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?;
    let cross = Cross::find()?;
    for triple in [CORTEX_M, WASM] {
        cross.cargo("build --locked -p surefoot -p surefoot-level --no-default-features", triple)?.run()?;
    }
    Ok(())
}
