//! The `surefoot` command, run as a user runs it.

mod desk;
mod levels;
mod refusals;
mod run;
