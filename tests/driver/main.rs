//! The driver that the engines, the command and the playground all run.

mod actions;
mod chases;
mod crowds;
mod errands;
mod feet;
mod gaits;
mod happenings;
mod layers;
mod links;
mod looks;
mod own_moves;
mod rehearsal;
mod searches;
mod snapshots;
mod strides;
mod traces;
mod usual_names;
mod wire;
