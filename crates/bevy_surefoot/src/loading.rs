//! How far a level has got.

use bevy::prelude::*;

/// What a `Level` is doing. It is on the level's entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelState {
    /// It has no colliders yet. Characters that have not yet stepped wait where they are.
    #[default]
    Loading,
    /// It can be played. Agents wait for its navmesh.
    Baking,
    /// It is complete.
    Ready,
    /// Its file could not be read, or its navmesh could not be baked. The log says why.
    Failed,
}
