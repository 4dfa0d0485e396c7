//! The `surefoot` command, run as a user runs it.

mod agents;
mod animation;
mod bake;
mod checks;
mod clips;
mod desk;
mod displaced;
mod level_files;
mod levels;
mod links;
mod lively;
mod moving_world;
mod platforms;
mod reach;
mod refusals;
mod run;
mod soak;
mod surfaces;
