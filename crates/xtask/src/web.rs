//! The WebAssembly binding, and the playground's page.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::cross::{Cross, WASM};
use crate::shell::{Run, cargo, command, require, root, target};

/// The most gzipped bytes in each of the package's modules, with its JavaScript.
const BUDGETS: [(&str, usize); 2] = [("pkg", 200_000), ("pkg/agents", 325_000)];

fn npm(arguments: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments);
    npm.current_dir(root().join("crates/surefoot-web/page"));
    npm
}

/// Debian 12 has Node.js 18, so it is never installed from there.
fn check_node(version: Option<&str>) -> Result<()> {
    let version = version.unwrap_or("none").trim();
    let mut numbers = version.trim_start_matches('v').split('.').map(|number| number.parse().unwrap_or(0u32));
    // The `engines` of the Vite in package-lock.json.
    let is_new_enough = matches!(
        (numbers.next(), numbers.next()),
        (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), _)
    );
    ensure!(
        is_new_enough,
        "the playground needs Node.js 20.19, 22.12 or later, and this is {version}: see nodejs.org"
    );
    Ok(())
}

pub(crate) fn build() -> Result<()> {
    check_node(command("node", "--version").read().ok().as_deref())?;
    let (cross, web) = (Cross::find()?, root().join("crates/surefoot-web"));
    // The binding is built for size. The playground bakes navmeshes, and is built for speed.
    for (profile, features, folder) in [
        ("small", "", "pkg"),
        ("small", "--features agents", "pkg/agents"),
        ("release", "--features playground", "page/wasm"),
    ] {
        let mut build =
            cross.cargo(&format!("build --locked -p surefoot-web --profile {profile} {features}"), WASM)?;
        build.env("RUSTFLAGS", "-Ctarget-feature=+simd128").run()?;
        cargo("run -q --locked -p xtask --features bindgen --bin bindgen")
            .arg(target().join("other").join(WASM).join(profile).join("surefoot_web.wasm"))
            .arg(web.join(folder))
            .run()?;
        // The classes have `Symbol.dispose`, which a game's own `lib` may not know of.
        let types = web.join(folder).join("surefoot.d.ts");
        std::fs::write(
            &types,
            format!("/// <reference lib=\"esnext.disposable\" />\n{}", std::fs::read_to_string(&types)?),
        )?;
    }
    let manifest = include_str!("npm-package.json").replace("VERSION", env!("CARGO_PKG_VERSION"));
    std::fs::write(web.join("pkg/package.json"), manifest)?;
    std::fs::copy(root().join("LICENSE"), web.join("pkg/LICENSE"))?;
    npm("ci --no-audit --no-fund").run()?;
    npm("run build").run()
}

/// Serves what [`build`] has made.
pub(crate) fn serve() -> Result<()> {
    npm("run serve").run()
}

/// Weighs, lints and plays what [`build`] has made.
pub(crate) fn test() -> Result<()> {
    let web = root().join("crates/surefoot-web");
    require(&[("gzip", "gzip"), ("chromium", "chromium fonts-dejavu-core")])?;
    for (folder, budget) in BUDGETS {
        let mut gzip = command("gzip", "-9 -c surefoot.js surefoot_bg.wasm");
        let packed = gzip.current_dir(web.join(folder)).output()?.stdout.len();
        println!("{folder} is {packed} bytes gzipped");
        ensure!((1..budget).contains(&packed), "{folder} must be under {budget} bytes gzipped");
    }
    npm("run check").run()?;
    // The command, with the features that `cargo test` has already built it with.
    cargo("build --locked --all-targets").run()?;
    npm("test")
        .env("SUREFOOT", target().join("debug/surefoot"))
        .env("SCREENSHOTS", target().join("screenshots"))
        .run()
}

#[cfg(test)]
mod tests {
    use super::check_node;

    #[test]
    fn only_a_node_that_vite_supports_is_accepted() {
        for version in ["v20.19.0\n", "v22.12.1", "v24.0.0"] {
            assert!(check_node(Some(version)).is_ok(), "{version}");
        }
        for version in [Some("v18.19.0"), Some("v20.18.3"), Some("v21.7.0"), Some("v22.11.0"), None] {
            assert!(check_node(version).is_err(), "{version:?}");
        }
    }
}
