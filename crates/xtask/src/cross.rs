//! A compiler for other targets: rustup's if it has them or can fetch them, and otherwise conda-forge's.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{Run, command, target};

pub(crate) const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub(crate) const WASM: &str = "wasm32-unknown-unknown";
pub(crate) const CORTEX_M: &str = "thumbv7em-none-eabihf";

/// The oldest compiler that Surefoot supports.
const OLDEST: &str = "1.94.0";

pub(crate) struct Cross {
    /// Of conda-forge's compiler.
    prefix: Option<PathBuf>,
}

impl Cross {
    /// `SUREFOOT_CROSS` names a folder for conda-forge's compiler, and asks for that one.
    pub(crate) fn find() -> Result<Self> {
        let chosen = env::var_os("SUREFOOT_CROSS").map(PathBuf::from);
        let prefix = chosen.clone().unwrap_or_else(|| target().join("cross"));
        if !prefix.join("lib/rustlib").join(WASM).exists() {
            if chosen.is_none() && command("rustup", "target add").args([AARCH64, WASM, CORTEX_M]).works() {
                return Ok(Self { prefix: None });
            }
            let packages = [
                "rust".to_owned(),
                "rust-src".to_owned(),
                format!("rust-std-{WASM}"),
                format!("rust-std-{AARCH64}"),
            ];
            command("micromamba", "create -y -q -c conda-forge -p")
                .arg(&prefix)
                .args(packages.map(|package| format!("{package}={OLDEST}")))
                .read()
                .context("other targets need rustup with a connection, or micromamba")?;
        }
        Ok(Self { prefix: Some(prefix) })
    }

    /// Cargo, with the words of `arguments`, for `triple`.
    pub(crate) fn cargo(&self, arguments: &str, triple: &str) -> Result<Command> {
        let program = self.prefix.as_ref().map_or("cargo".into(), |prefix| prefix.join("bin/cargo"));
        let mut cargo = command(program, arguments);
        cargo.args(["--target", triple]).env("CARGO_TARGET_DIR", target().join("other"));
        if let Some(prefix) = &self.prefix {
            let path = env::var_os("PATH").unwrap_or_default();
            cargo.env(
                "PATH",
                env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&path)))?,
            );
            cargo.env("RUSTC", prefix.join("bin/rustc")).env_remove("LD_LIBRARY_PATH");
            if triple == CORTEX_M {
                cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=core,alloc");
            }
        }
        Ok(cargo)
    }
}
