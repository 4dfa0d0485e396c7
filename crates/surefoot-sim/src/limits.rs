//! The most that a file may ask for. Anything past these is refused before the work begins.
//!
//! ```
//! let endless = " ".repeat(surefoot_sim::limits::TEXT_BYTES as usize + 1);
//! assert!(surefoot_sim::parse_tuning(&endless).unwrap_err().message().contains("limit"));
//! ```

/// Bytes in a scenario or a tuning.
pub const TEXT_BYTES: u64 = 2 << 20;

/// Bytes in a level or a clip, and in all of a glTF file's buffers.
pub const ASSET_BYTES: u64 = 512 << 20;

/// Bytes in a tape.
pub const TAPE_BYTES: u64 = 4 << 30;

/// Triangles in a level, and in all the different meshes of a scenario's platforms.
pub const TRIANGLES: usize = 4_000_000;

/// Frames in a clip.
pub const FRAMES: usize = 1_000_000;

/// Cells in a navmesh's tiles, with those by which tiles overlap. Empty space has none, and a square of open ground
/// counts as one tile.
pub const CELLS: u64 = 1_000_000_000;

/// Ticks a second.
pub const RATE: f64 = 10_000.0;

/// Seconds in a scenario.
pub const SECONDS: f64 = 86_400.0;

/// Characters in a scenario.
pub const CHARACTERS: usize = 10_000;

/// Platforms in a scenario.
pub const PLATFORMS: usize = 1_000;

/// Boxes of wind in a scenario.
pub const WINDS: usize = 1_000;

/// Entries in one list of `surfaces`.
pub const SURFACES: usize = 1_000;

/// Ticks times characters in one run or on one tape, and the steps of a soak.
pub const STEPS: u64 = 1_000_000_000;

/// Metres from the origin, along any axis.
pub const COORDINATE: f32 = surefoot_level::LevelBuilder::MAX_COORDINATE;

/// Metres a second of a platform, a surface or a hit, along any axis.
pub const SPEED: f32 = 1_000.0;

/// Degrees a second of a platform, about any axis.
pub const SPIN_DEGREES: f32 = 36_000.0;

/// Metres a second squared of a wind, along any axis.
pub const ACCELERATION: f32 = 10_000.0;

/// Whether `point` is finite and within [`COORDINATE`] of the origin along every axis.
pub(crate) fn is_in_range(point: glam::Vec3) -> bool {
    point.abs().cmple(glam::Vec3::splat(COORDINATE)).all()
}
