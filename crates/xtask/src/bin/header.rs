//! Prints the C header of a crate: `header FOLDER`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("usage: header FOLDER")?);
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).map_err(|why| anyhow!(why))?;
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(folder.join("src/lib.rs"))
        .generate()?
        .write(std::io::stdout());
    Ok(())
}
