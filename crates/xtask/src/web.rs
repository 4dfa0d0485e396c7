//! The WebAssembly binding, and the playground's page.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::cross::{Cross, WASM};
use crate::shell::{Run, apt, cargo, command, root, target};

/// Gzipped bytes in the binding's module and its JavaScript together.
const BUDGET: usize = 190_000;

fn npm(arguments: &str) -> Command {
    let mut npm = command(if cfg!(windows) { "npm.cmd" } else { "npm" }, arguments);
    npm.current_dir(root().join("crates/surefoot-web/page"));
    npm
}

pub(crate) fn run(serve: bool) -> Result<()> {
    if cfg!(target_os = "linux") {
        apt(&[("npm", "nodejs npm"), ("gzip", "gzip")])?;
    }
    let (cross, web) = (Cross::find()?, root().join("crates/surefoot-web"));
    // The binding is built for size. The playground bakes navmeshes, and is built for speed.
    for (profile, features, folder) in
        [("small", "", "pkg"), ("release", "--features playground", "page/wasm")]
    {
        let mut build =
            cross.cargo(&format!("build --locked -p surefoot-web --profile {profile} {features}"), WASM)?;
        build.env("RUSTFLAGS", "-Ctarget-feature=+simd128").run()?;
        cargo("run -q --locked -p xtask --features bindgen --bin bindgen")
            .arg(target().join("other").join(WASM).join(profile).join("surefoot_web.wasm"))
            .arg(web.join(folder))
            .run()?;
    }
    let version = env!("CARGO_PKG_VERSION");
    let manifest = format!(
        r#"{{ "name": "surefoot", "version": "{version}", "type": "module", "main": "surefoot.js" }}"#
    );
    std::fs::write(web.join("pkg/package.json"), manifest)?;
    npm("ci --no-audit --no-fund").run()?;
    npm("run build").run()?;
    if serve {
        return npm("run serve").run();
    }

    let packed = command("gzip", "-9 -c surefoot.js surefoot_bg.wasm")
        .current_dir(web.join("pkg"))
        .output()?
        .stdout
        .len();
    println!("The binding is {packed} bytes gzipped");
    ensure!((1..BUDGET).contains(&packed), "the binding must be under {BUDGET} bytes gzipped");
    apt(&[("chromium", "chromium fonts-dejavu-core")])?;
    npm("run check").run()?;
    // The command, with the features that `cargo test` has already built it with.
    cargo("build --locked --all-targets").run()?;
    npm("test")
        .env("SUREFOOT", target().join("debug/surefoot"))
        .env("SCREENSHOTS", target().join("screenshots"))
        .run()
}
