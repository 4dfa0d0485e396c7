//! The one part of the crate that needs an operating system.

extern crate std;

use super::generate::{Style, generate};

/// For a build script: writes `Tuning`, `AgentTuning` and `CameraTuning` to `tunings.rs` in its `OUT_DIR`.
///
/// # Errors
/// If that cannot be written.
pub fn generate_all(style: &Style) -> std::io::Result<()> {
    let source = [
        generate::<surefoot::Tuning>("surefoot::Tuning", "", style),
        generate::<surefoot::agent::AgentTuning>("surefoot::agent::AgentTuning", "Agent", style),
        generate::<surefoot::camera::CameraTuning>("surefoot::camera::CameraTuning", "Camera", style),
    ];
    let folder = std::env::var_os("OUT_DIR").ok_or(std::io::Error::other("OUT_DIR is not set"))?;
    std::println!("cargo::rerun-if-changed=build.rs");
    std::fs::write(std::path::Path::new(&folder).join("tunings.rs"), source.join("\n"))
}
