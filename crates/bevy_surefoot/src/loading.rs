//! How far a level has got.

use avian3d::prelude::{Physics, PhysicsTime};
use bevy::prelude::*;

use crate::Character;
use crate::step::{Clips, WantsClips};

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

/// Whether a character is from a saved scene, and cannot go on yet. A step with no clips would end its attack.
pub(crate) fn awaits_files(character: &Character, lacks_clips: bool, is_level_loading: bool) -> bool {
    character.live.hosted.is_just_loaded() && (is_level_loading || (lacks_clips && character.is_acting()))
}

/// Pauses the physics while a saved scene waits for its files, so that no lift leaves without its rider.
pub(crate) fn hold_physics(
    characters: Query<(&Character, Has<WantsClips>, Has<Clips>)>,
    levels: Query<&LevelState>,
    mut physics: ResMut<Time<Physics>>,
    mut is_holding: Local<bool>,
) {
    let is_level_loading = levels.iter().any(|level| *level == LevelState::Loading);
    let is_waiting = characters
        .iter()
        .any(|(character, wants, has)| awaits_files(character, wants && !has, is_level_loading));
    if is_waiting && !physics.is_paused() {
        *is_holding = true;
        physics.pause();
        // Avian steps once more by whatever time it last advanced.
        physics.advance_by(std::time::Duration::ZERO);
    } else if !is_waiting && std::mem::take(&mut *is_holding) {
        physics.unpause();
    }
}
