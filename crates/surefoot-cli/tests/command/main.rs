//! The `surefoot` command, run as a user runs it.

mod agents;
mod checks;
mod clips;
mod desk;
mod levels;
mod refusals;
mod run;
