//! The same scenes on the three real engines, and what each adapter adds.

#![allow(clippy::duplicate_mod, reason = "each engine includes the shared scenes")]

mod game;
mod looks;
mod on_bevy;
mod on_fyrox;
mod on_rapier;
mod trials;
