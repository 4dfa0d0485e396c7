//! The C interface: its header, and its examples on this machine and on the bare Cortex-M4F.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cross::{CORTEX_M, Cross};
use crate::portable::on_board;
use crate::shell::{Run, cargo, command, require, root, target};

const EXAMPLES: [&str; 4] = ["manual", "runner", "guards", "checks"];

pub(crate) fn run(writes_header: bool) -> Result<()> {
    let home = root().join("crates/surefoot-c");
    let committed = home.join("include/surefoot.h");
    let header = cargo("run -q --locked -p xtask --features header --bin header").arg(&home).read()?;
    if writes_header {
        return Ok(std::fs::write(committed, header)?);
    }
    ensure!(
        std::fs::read_to_string(committed)?.lines().eq(header.lines()),
        "the header is out of date: run `cargo xtask c --header`"
    );
    require(&[
        ("cmake", "cmake"),
        ("make", "make"),
        ("g++", "g++"),
        ("qemu-system-arm", "qemu-system-arm"),
        ("arm-linux-gnueabihf-g++", "g++-arm-linux-gnueabihf"),
    ])?;
    let folder = target().join("c");
    cargo("run -q --locked --example c_twin").arg(&folder).run()?;
    let manual = std::fs::read_to_string(root().join("docs/c.md"))?;
    let program = manual.split("```").find_map(|block| block.strip_prefix("c\n"));
    std::fs::write(folder.join("manual.c"), program.context("docs/c.md has no program")?)?;
    std::fs::write(folder.join("manual.txt"), "")?;

    cargo("build --locked -p surefoot-c").run()?;
    let shared = format!("{}surefoot_c{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    for (name, library) in [("static", "libsurefoot_c.a"), ("shared", &shared)] {
        configure(&folder, name, &target().join("debug").join(library)).run()?;
        compare(&folder, name, |program| command(program, ""))?;
    }

    Cross::find()?
        .cargo("build --locked --profile small -p surefoot-c --no-default-features", CORTEX_M)?
        .run()?;
    let library = target().join("other").join(CORTEX_M).join("small/libsurefoot_c.a");
    configure(&folder, "board", &library)
        .arg("--toolchain")
        .arg(home.join("examples/board/toolchain.cmake"))
        .run()?;
    compare(&folder, "board", |program| on_board(program.into()))
}

fn configure(folder: &Path, build: &str, library: &Path) -> Command {
    let mut cmake = command("cmake", "--log-level=WARNING --fresh -S crates/surefoot-c/examples -B");
    cmake.arg(folder.join(build));
    cmake.arg(format!("-DSUREFOOT_LIBRARY={}", library.display()));
    cmake.arg(format!("-DGENERATED={}", folder.display()));
    cmake
}

/// Builds the examples, and checks that each prints the hashes that Rust did.
fn compare(folder: &Path, build: &str, start: impl Fn(&Path) -> Command) -> Result<()> {
    command("cmake", "--build").arg(folder.join(build)).run()?;
    for name in EXAMPLES {
        let expected = std::fs::read_to_string(folder.join(name).with_extension("txt"))?;
        let output = start(&folder.join(build).join(name)).output()?;
        // The emulator writes what the board prints to its standard error, among its own warnings.
        let all = [output.stdout, output.stderr].concat();
        let all = String::from_utf8_lossy(&all);
        let printed = all.lines().filter(|line| !line.starts_with("qemu-")).collect::<Vec<_>>().join("\n");
        let same = printed.lines().zip(expected.lines()).take_while(|(theirs, ours)| theirs == ours).count();
        let rest: Vec<_> =
            printed.lines().skip(same).filter(|line| u64::from_str_radix(line, 16).is_err()).collect();
        ensure!(output.status.success(), "{name} ({build}) failed: {}", rest.join("\n"));
        ensure!(
            printed.lines().eq(expected.lines()),
            "{name} ({build}) first differs from Rust at tick {same}"
        );
        println!("{name} ({build}) passes, with {same} hashes the same as Rust's");
    }
    Ok(())
}
