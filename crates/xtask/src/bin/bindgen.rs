//! Writes the JavaScript and the TypeScript declarations for a module: `bindgen MODULE FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE FOLDER")
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("surefoot")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
