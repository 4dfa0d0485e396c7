//! Seeded properties over random inputs and levels. Those on real levels need `SUREFOOT_DATA`.

mod bots;
mod camera;
mod crowds;
mod moves;
mod parry;
mod presses;
mod promises;
mod routes;
mod up;
mod wild;
