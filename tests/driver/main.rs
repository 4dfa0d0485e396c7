//! The driver that the engines, the command and the playground all run.

mod errands;
mod gaits;
mod happenings;
mod own_moves;
mod rehearsal;
mod snapshots;
mod traces;
