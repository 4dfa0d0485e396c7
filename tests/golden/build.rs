//! Bakes the level and the navmesh for targets with no allocator, and lays out the emulated board's memory.

#[path = "src/maze.rs"]
mod maze;
#[path = "src/yard.rs"]
mod yard;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("yard.level"), yard::bake()?.as_bytes())?;
    fs::write(out.join("maze.navmesh"), maze::bake()?.as_bytes())?;
    if env::var("CARGO_CFG_TARGET_OS")? == "none" {
        fs::write(
            out.join("memory.x"),
            "MEMORY { FLASH : ORIGIN = 0, LENGTH = 4M\nRAM : ORIGIN = 0x20000000, LENGTH = 256K }",
        )?;
        println!("cargo::rustc-link-search={}\ncargo::rustc-link-arg-bins=-Tlink.x", out.display());
    }
    Ok(())
}
