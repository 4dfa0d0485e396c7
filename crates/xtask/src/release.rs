//! The crates as a user gets them, and their API beside the baseline's.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, command, root, target};

const LIBRARIES: [&str; 5] =
    ["surefoot", "surefoot-level", "surefoot-nav", "surefoot-adapter", "surefoot-sim"];
const ADAPTERS: [&str; 4] = ["surefoot-rapier", "bevy_surefoot", "surefoot-fyrox", "surefoot-web"];
/// Crates that the baseline does not have, so there is no API to hold them to.
const UNRELEASED: [&str; 1] = ["surefoot-nav"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

fn each(flag: &str, packages: &[&str]) -> String {
    packages.iter().map(|package| format!(" {flag} {package}")).collect()
}

pub(crate) fn run() -> Result<()> {
    let (outside, all) =
        (tempfile::tempdir()?, [&LIBRARIES[..], &ADAPTERS, &["surefoot-cli", "surefoot-c"]].concat());
    // Using the packages below verifies those that need only Rust. The adapters would each build their engine.
    cargo(&format!("package --locked --no-verify {}", each("-p", &all))).run()?;
    for package in all {
        let archive = target().join(format!("package/{package}-{VERSION}.crate"));
        command("tar", "-xzf").arg(archive).current_dir(outside.path()).run()?;
    }
    install(outside.path())?;
    embed(outside.path())?;
    compare()
}

/// From the package and from git. Each must give a command whose demo runs.
fn install(outside: &Path) -> Result<()> {
    let patches =
        LIBRARIES.map(|name| format!("--config=patch.crates-io.{name}.path='{name}-{VERSION}'")).join(" ");
    let git = format!("file://{}", root().display());
    for (source, place) in [
        (format!("{patches} --path"), format!("surefoot-cli-{VERSION}")),
        ("surefoot-cli --locked --git".into(), git),
    ] {
        let mut install = cargo(&format!("install --debug --force --root . {source}"));
        install.arg(place).env("CARGO_TARGET_DIR", target().join("installed")).current_dir(outside).run()?;
        command(outside.join("bin/surefoot"), "demo").current_dir(outside).run()?;
    }
    Ok(())
}

/// The README's example, as the whole of a `no_std` library.
fn embed(outside: &Path) -> Result<()> {
    let (readme, project) = (fs::read_to_string(root().join("README.md"))?, outside.join("embedded"));
    let example =
        readme.split("```rust\n").nth(1).and_then(|rest| rest.split("```").next()).context("no example")?;
    let manifest = format!(
        "[package]\nname = 'embedded'\nedition = '2024'\n[dependencies]\nsurefoot.path = '../surefoot-{VERSION}'"
    );
    fs::create_dir_all(project.join("src"))?;
    fs::write(project.join("Cargo.toml"), manifest)?;
    fs::write(
        project.join("src/lib.rs"),
        format!("#![no_std]\n#[cfg_attr(test, test)]\npub fn example() {{\n{example}}}"),
    )?;
    cargo("test").env("CARGO_TARGET_DIR", target().join("installed")).current_dir(project).run()
}

/// The commit of the last release, which the workspace's manifest names.
pub(crate) fn baseline() -> Result<String> {
    let manifest = fs::read_to_string(root().join("Cargo.toml"))?;
    let quoted = manifest.lines().find_map(|line| line.strip_prefix("baseline = "));
    Ok(quoted.context("no baseline is named")?.trim_matches('"').to_owned())
}

fn compare() -> Result<()> {
    ensure!(
        cargo("semver-checks --version").works(),
        "this needs `cargo install --locked cargo-semver-checks`"
    );
    let released: Vec<_> =
        LIBRARIES.into_iter().chain(ADAPTERS).filter(|name| !UNRELEASED.contains(name)).collect();
    let packages = each("-p", &released);
    // It resolves dependencies afresh, with no lock file, and would take versions that are too new for this compiler.
    cargo(&format!("semver-checks --release-type minor --baseline-rev {} {packages}", baseline()?))
        .env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback")
        .run()
}
