//! Scenes that cover every move, moving worlds, steering, crowds, routes, root motion and the camera, with no `std` and
//! no allocator. Their hashes prove only sameness. `cargo xtask portable` compares them across platforms.

#![no_std]

mod agents;
#[cfg(target_os = "none")]
pub mod board;
mod lively;
#[cfg(feature = "alloc")]
mod maze;
mod moves;
mod routes;
#[cfg(feature = "alloc")]
mod yard;

use surefoot::state::Hasher;
use surefoot_level::Level;
use surefoot_nav::Mesh;

/// The level, as the build baked it.
pub const YARD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/yard.level"));

/// The navmesh, as the build baked it.
pub const MAZE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/maze.navmesh"));

/// Calls `emit` with a hash of the baked bytes, and then with one for each tick. Gives the modes that were seen,
/// one to a bit, or nothing if a scene could not be set up.
pub fn play(emit: &mut dyn FnMut(u64)) -> Option<u32> {
    #[cfg(feature = "alloc")]
    let baked = yard::bake().ok()?;
    #[cfg(feature = "alloc")]
    let bytes = baked.as_bytes();
    #[cfg(not(feature = "alloc"))]
    let bytes = YARD;
    #[cfg(feature = "alloc")]
    let baked_mesh = maze::bake().ok()?;
    #[cfg(feature = "alloc")]
    let mesh_bytes = baked_mesh.as_bytes();
    #[cfg(not(feature = "alloc"))]
    let mesh_bytes = MAZE;
    let mut hasher = Hasher::new();
    bytes.iter().chain(mesh_bytes).for_each(|byte| hasher.add(byte));
    emit(hasher.finish());

    let level = Level::from_bytes(bytes).ok()?;
    agents::play(&level, emit)?;
    routes::play(&level, &Mesh::from_bytes(mesh_bytes).ok()?, emit)?;
    lively::play(&level, emit)?;
    moves::play(&level, emit)
}
