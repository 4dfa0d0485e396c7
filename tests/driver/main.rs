//! The driver that the engines, the command and the playground all run.

mod chases;
mod crowds;
mod errands;
mod gaits;
mod happenings;
mod own_moves;
mod rehearsal;
mod searches;
mod snapshots;
mod traces;
