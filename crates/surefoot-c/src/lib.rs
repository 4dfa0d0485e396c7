//! Surefoot for C and C++. `include/surefoot.h` is generated from this crate, and docs/c.md is its manual.
//!
//! # Safety
//!
//! Every function has one contract, so it is stated once. A pointer is null, or points to memory of the caller's that lasts
//! through the call and that no other thread writes meanwhile. A struct is at least as long as its `size` says, an array as
//! its count says, and a text ends with a zero. Bytes that a level or a navmesh was opened from stay as they are while it is
//! used. Everything else is checked: null, alignment, sizes, whether a struct has been initialised, and every value.
//!
//! A panic cannot unwind into the caller, since Rust aborts at an `extern "C"` function. No input should cause one.

#![no_std]
#![deny(clippy::undocumented_unsafe_blocks)]
#![allow(
    missing_docs,
    reason = "a comment here is one in the header, and only what a name cannot say is worth that"
)]
#![allow(dead_code, reason = "an enum is here to name numbers in the header, and Rust need not make each")]
#![allow(clippy::result_large_err, reason = "a failure holds its message, since there may be no allocator")]
#![allow(clippy::missing_safety_doc, reason = "the contract is the same for all, and is stated above")]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod allocator;
mod camera;
mod character;
mod clips;
mod crowd;
mod driver;
mod error;
mod host_world;
mod intent;
mod level;
mod memory;
mod report;
mod tuning;

/// Peers must have the same revision for their hashes to agree.
#[unsafe(no_mangle)]
pub const extern "C" fn sf_simulation_revision() -> u32 {
    surefoot::SIMULATION_REVISION
}
