//! Seeded properties over random inputs and levels. Those on real levels need `SUREFOOT_DATA`.

mod answers_alone;
mod bots;
mod cache;
mod camera;
mod crowds;
mod errands_end;
mod goals;
mod hints;
mod holds;
mod links;
mod moves;
mod navmesh;
mod parry;
mod presses;
mod routes;
mod solid;
mod steady_frame;
mod up;
mod wild;
