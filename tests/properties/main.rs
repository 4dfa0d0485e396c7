//! Seeded properties over random inputs and levels. Those on real levels need `SUREFOOT_DATA`.

mod bots;
mod moves;
mod parry;
