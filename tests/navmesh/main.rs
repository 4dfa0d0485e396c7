//! The navmesh: its format, its queries and its routes, against geometry, a flood fill and landmass.

mod areas;
mod building;
mod format;
mod ground;
mod links;
mod obstacles;
mod oracle;
mod planner;
mod queries;
mod rooms;
mod routes;
mod slices;
