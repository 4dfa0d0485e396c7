//! Scenes that cover every move, moving worlds, steering, crowds, root motion and the camera, with no `std` and no
//! allocator. Their hashes prove only sameness. `cargo xtask portable` compares them across platforms.

#![no_std]

mod agents;
#[cfg(target_os = "none")]
pub mod board;
mod lively;
mod moves;
#[cfg(feature = "alloc")]
mod yard;

use surefoot::state::Hasher;
use surefoot_level::Level;

/// The level, as the build baked it.
pub const YARD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/yard.level"));

/// Calls `emit` with a hash of the baked level, and then with one for each tick. Gives the modes that were seen,
/// one to a bit, or nothing if a scene could not be set up.
pub fn play(emit: &mut dyn FnMut(u64)) -> Option<u32> {
    #[cfg(feature = "alloc")]
    let baked = yard::bake().ok()?;
    #[cfg(feature = "alloc")]
    let bytes = baked.as_bytes();
    #[cfg(not(feature = "alloc"))]
    let bytes = YARD;
    let mut hasher = Hasher::new();
    bytes.iter().for_each(|byte| hasher.add(byte));
    emit(hasher.finish());

    let level = Level::from_bytes(bytes).ok()?;
    agents::play(&level, emit)?;
    lively::play(&level, emit)?;
    moves::play(&level, emit)
}
