//! The golden scenes on every platform, tick by tick.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::cross::{AARCH64, CORTEX_M, Cross, WASM};
use crate::shell::{Run, cargo, command, require, target};

const GOLDEN: &str = "-q --locked -p surefoot-golden --bin golden";
const ON_NODE: &str = "const host = { emit: hash => console.log(BigInt.asUintN(64, hash).toString(16).padStart(16, '0')) };
WebAssembly.instantiate(require('fs').readFileSync(process.argv[1]), { host }).then(wasm => wasm.instance.exports.main());";

fn built(triple: &str, file: &str) -> PathBuf {
    target().join("other").join(triple).join(file)
}

pub(crate) fn on_board(firmware: PathBuf) -> Command {
    let mut qemu = command("qemu-system-arm", "-M mps2-an386 -nographic -nic none -semihosting -kernel");
    qemu.arg(firmware);
    qemu
}

pub(crate) fn run() -> Result<()> {
    require(&[
        ("qemu-aarch64", "qemu-user"),
        ("qemu-system-arm", "qemu-system-arm"),
        ("node", "nodejs"),
        ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"),
    ])?;
    let (cross, build) = (Cross::find()?, format!("build --release {GOLDEN}"));
    cross
        .cargo(&build, AARCH64)?
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .run()?;
    cross.cargo(&build, WASM)?.run()?;
    cross.cargo(&format!("{build} --no-default-features"), CORTEX_M)?.run()?;
    // The Cortex-M has no `std`, so this proves that the driver needs only `alloc`.
    cross.cargo("check --release -q --locked -p surefoot-adapter", CORTEX_M)?.run()?;

    let host = command("rustc", "--print host-tuple").read()?.trim().to_owned();
    let on_host = |flags: &str, folder: &str, rustflags: &str| {
        cargo(&format!("run {flags} {GOLDEN}"))
            .env("CARGO_TARGET_DIR", target().join(folder))
            .env("RUSTFLAGS", rustflags)
            .read()
    };
    // With a target named, the flags leave the build script alone, so two builds share it.
    let release = format!("--release --target {host}");
    let runs = [
        (format!("{host} (release)"), on_host(&release, "release-golden", "")?),
        (format!("{host} (debug)"), on_host("", "debug-golden", "-Copt-level=0")?),
        (format!("{host} (target-cpu=native)"), on_host(&release, "release-golden", "-Ctarget-cpu=native")?),
        (
            AARCH64.to_owned(),
            command("qemu-aarch64", "-L /usr/aarch64-linux-gnu")
                .arg(built(AARCH64, "release/golden"))
                .read()?,
        ),
        (WASM.to_owned(), command("node", "-e").arg(ON_NODE).arg(built(WASM, "release/golden.wasm")).read()?),
        (CORTEX_M.to_owned(), on_board(built(CORTEX_M, "release/golden")).read()?),
    ];
    for (name, hashes) in &runs {
        let fold = |all: u64, line: &str| {
            u64::from_str_radix(line, 16)
                .map(|hash| (all.rotate_left(7) ^ hash).wrapping_mul(0x0100_0000_01b3))
        };
        println!(
            "{name} {:016x}",
            hashes.lines().try_fold(0, fold).with_context(|| format!("{name} printed more than hashes"))?
        );
    }
    let (first, expected) = &runs[0];
    ensure!(expected.lines().count() > 1000, "the golden scenes stopped early");
    if let Some((name, hashes)) = runs.iter().find(|run| !run.1.lines().eq(expected.lines())) {
        let tick = hashes.lines().zip(expected.lines()).take_while(|(theirs, ours)| theirs == ours).count();
        bail!(
            "{name} first differs from {first} at tick {tick}, where tick 0 is the baked level and navmesh"
        );
    }
    footprint(&cross)
}

fn footprint(cross: &Cross) -> Result<()> {
    cross
        .cargo(
            "build --profile small -q --locked -p surefoot-golden --bin footprint --no-default-features",
            CORTEX_M,
        )?
        .run()?;
    let firmware = built(CORTEX_M, "small/footprint");
    let (sizes, printed) =
        (command("aarch64-linux-gnu-size", "").arg(&firmware).read()?, on_board(firmware).read()?);
    let numbers =
        |text: &str| text.split_whitespace().filter_map(|word| word.parse().ok()).collect::<Vec<u32>>();
    let ([flash, ..], [stack, state, level]) = (&numbers(&sizes)[..], &numbers(&printed)[..]) else {
        bail!("cannot read the footprint from `{printed}`")
    };
    eprintln!(
        "A character on the Cortex-M4F: {} bytes of flash without its level, {stack} of stack, {state} of state",
        flash - level
    );
    Ok(())
}
