//! The `surefoot` command: a thin shell over `surefoot-sim`.

mod answer;
mod bake;
mod clip;
mod demo;
mod feel;
mod inspect;
mod level;
mod progress;
mod reach;
mod replay;
mod run;
mod settings;
mod soak;
mod tally;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Run, measure and test character movement.
///
/// The exit status is 0 if all is well, 1 if a check failed, and 2 for bad usage or input.
#[derive(Parser)]
#[command(name = "surefoot", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Lap the bundled course, and draw it
    Demo(demo::Demo),
    /// Simulate a scenario
    Run(run::Run),
    /// Measure a tuning by simulation
    Feel(feel::Measure),
    /// List a level's parts, their tags and its size
    Inspect(inspect::Inspect),
    /// Send seeded bots through a level and report faults
    Soak(soak::Search),
    /// Search for a way between two places with the tuning's own moves
    Reach(reach::Ask),
    /// Write a level and its navmesh as bytes that a game links in
    Bake(bake::Bake),
    /// Play a tape and check it
    Replay(replay::Replay),
    /// Extract and measure root motion from glTF, GLB or BVH
    Clip(clip::Measure),
    /// List every setting with its value, range and meaning
    Settings(settings::List),
}

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let result = match command {
        Command::Demo(demo) => demo.run(),
        Command::Run(run) => run.run(),
        Command::Feel(feel) => feel.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Soak(soak) => soak.run(),
        Command::Reach(reach) => reach.run(),
        Command::Bake(bake) => bake.run(),
        Command::Replay(replay) => replay.run(),
        Command::Clip(clip) => clip.run(),
        Command::Settings(list) => list.run(),
    };
    answer::print(result, json)
}
