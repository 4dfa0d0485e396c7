//! Checks that need more than cargo. Each installs or names what it needs, and fails rather than skips.

mod bench;
mod c;
mod ci;
mod cross;
mod engines;
mod playing;
mod portable;
mod release;
mod screen;
mod shell;
mod web;

use anyhow::Result;
use clap::Parser;

/// Surefoot's project tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Surefoot beside its peers and the baseline release. With SUREFOOT_DATA set, it uses the levels there
    Bench {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// Time characters in Bevy instead, beside Avian's move-and-slide
        #[arg(long)]
        bevy: bool,
        /// Run only the scenes whose names hold these words
        words: Vec<String>,
    },
    /// Compare the golden scenes on x86-64, aarch64, wasm32 and Cortex-M4F
    Portable,
    /// Build the C and C++ examples, and compare their hashes with Rust's here and on the Cortex-M4F
    C {
        /// Write the header afresh instead
        #[arg(long)]
        header: bool,
    },
    /// Test the Rapier, Bevy and Fyrox adapters, and play and draw their examples into target/screenshots
    Engines,
    /// Build the WebAssembly binding and the playground, and test them in Chromium
    Web {
        /// Serve the playground on localhost instead of testing it
        #[arg(long)]
        serve: bool,
    },
    /// Package every crate, use the packages outside the checkout, and compare the API with the baseline
    Release,
    /// Run every check
    Ci,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bench { json, bevy, words } => bench::run(json, bevy, words),
        Task::Portable => portable::run(),
        Task::C { header } => c::run(header),
        Task::Engines => engines::test().and_then(|()| engines::play()),
        Task::Web { serve: true } => web::build().and_then(|()| web::serve()),
        Task::Web { serve: false } => web::build().and_then(|()| web::test()),
        Task::Release => release::run(),
        Task::Ci => ci::run(),
    }
}
