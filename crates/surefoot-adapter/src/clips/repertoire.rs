//! A character's clips, baked.

#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc as Shared;
use alloc::vec;
use alloc::vec::Vec;

use surefoot::intent::Cues;
use surefoot::math::{Pose, Rotation, Vec3, clamp, max, signed_angle};
use surefoot::root_motion::{CheckedKeys, Gait, Key, Marker, Track, TrackError};
use surefoot::state::Hasher;

/// Keys a second.
const RATE: f32 = 60.0;
/// Gaits slower than this many m/s play in place.
const IN_PLACE: f32 = 0.05;

/// The motion of a clip's root, with its named markers. Its clones share the keys.
#[derive(Clone, Debug, PartialEq)]
pub struct RootClip {
    keys: CheckedKeys<Shared<[Key]>>,
    markers: Vec<Marker>,
    /// By the markers' ids. They are shared so that a performer can note one without allocating.
    names: Vec<Shared<str>>,
}

impl RootClip {
    /// Samples a clip of up to ten minutes. `pose` gives the root at a time, with +Z ahead of the character and +Y up.
    ///
    /// # Errors
    /// If a pose is not finite.
    pub fn sample(duration: f32, mut pose: impl FnMut(f32) -> Pose) -> Result<Self, TrackError> {
        let duration = clamp(duration, 0.0, 600.0);
        let (count, start) = ((duration * RATE + 0.999) as u32, pose(0.0));
        let (mut keys, mut ahead, mut turn) = (vec![Key::new(0.0, start.position, 0.0)], Vec3::Z, 0.0);
        for time in (1..=count).map(|index| duration * (index as f32 / count as f32)) {
            let now = pose(time);
            // The twist about +Y, which a root that also pitches through a roll does not disturb.
            let [_, y, _, w] = (now.rotation * start.rotation.inverse()).into();
            let facing = if y * y + w * w > 0.1 { Rotation::new([0.0, y, 0.0, w]) * Vec3::Z } else { ahead };
            turn += signed_angle(core::mem::replace(&mut ahead, facing), facing, Vec3::Y);
            keys.push(Key::new(time, now.position, turn));
        }
        Self::from_keys(&keys)
    }

    /// A clip of exactly these keys.
    ///
    /// # Errors
    /// If there is no key, or one is not finite or out of order.
    pub fn from_keys(keys: &[Key]) -> Result<Self, TrackError> {
        Ok(Self { keys: CheckedKeys::new(keys.into())?, markers: Vec::new(), names: Vec::new() })
    }

    /// Adds a marker at `time` seconds, held within the clip.
    ///
    /// One called `action_end` ends its action, and an attack with it. One called `resize` lets a crouch resize
    /// the capsule. One with the name of an action starts that action.
    pub fn mark(&mut self, time: f32, name: &str) {
        let cues =
            Cues::from_bits(u32::MAX).named().find(|cue| cue.1 == name).map_or(Cues::NONE, |cue| cue.0);
        let marker = Marker::new(clamp(time, 0.0, self.duration()), self.names.len() as u32).cueing(cues);
        self.markers.insert(self.markers.partition_point(|known| known.time <= marker.time), marker);
        self.names.push(name.into());
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.keys.track().duration()
    }

    pub(crate) fn track(&self) -> Track<'_> {
        let track = self.keys.track();
        // `mark` keeps the markers in order and within the clip, so they are never refused.
        track.marked(&self.markers).unwrap_or(track)
    }

    pub(crate) fn gait(&self, strides: u32) -> Gait<'_> {
        self.keys.gait(strides)
    }

    pub(crate) fn has_markers(&self) -> bool {
        !self.markers.is_empty()
    }

    pub(crate) fn name_of(&self, marker: Marker) -> &Shared<str> {
        &self.names[marker.id as usize]
    }
}

/// Which of a character's clips is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipId {
    /// What plays at rest. It has no root motion.
    Idle,
    /// A gait, counted from 0 in the order added.
    Gait(usize),
    /// An action, counted from 0 in the order added.
    Action(usize),
}

/// The clips that move one kind of character.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias("AnimationSet", "ClipSet", "AnimationLibrary"))]
pub struct Repertoire {
    /// Each with its count of strides.
    gaits: Vec<(RootClip, u32)>,
    actions: Vec<(NameHash, RootClip)>,
}

/// An action's name as a number, which a performer can keep, compare and store without allocating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NameHash {
    hash: u64,
}

surefoot::impl_state!(NameHash { hash });

impl NameHash {
    pub(crate) fn of(name: &str) -> Self {
        let mut hasher = Hasher::new();
        for byte in name.as_bytes() {
            hasher.add(byte);
        }
        Self { hash: hasher.finish() }
    }
}

impl Repertoire {
    /// Adds a loop of walking or running that holds `strides` strides.
    pub fn add_gait(&mut self, clip: RootClip, strides: u32) -> ClipId {
        self.gaits.push((clip, strides));
        ClipId::Gait(self.gaits.len() - 1)
    }

    /// Adds a clip that takes over while it plays. One called `attack` or `heavy_attack` starts with that attack.
    ///
    /// One with the name of the game's own move does not take over. It is shown while that move lasts and then
    /// holds its last pose, and the move gets its cues. To loop it, mark its end with its own name.
    pub fn add_action(&mut self, name: &str, clip: RootClip) -> ClipId {
        self.actions.push((NameHash::of(name), clip));
        ClipId::Action(self.actions.len() - 1)
    }

    pub(crate) fn action_named(&self, name: NameHash) -> Option<u32> {
        self.actions.iter().position(|action| action.0 == name).map(|index| index as u32)
    }

    pub(crate) fn action(&self, index: u32) -> Option<&RootClip> {
        self.actions.get(index as usize).map(|(_, clip)| clip)
    }

    /// A gait, with the clip that it plays.
    pub(crate) fn gait(&self, index: usize) -> Option<(Gait<'_>, &RootClip)> {
        self.gaits.get(index).map(|(clip, strides)| (clip.gait(*strides), clip))
    }

    pub(crate) fn gaits(&self) -> impl Iterator<Item = Gait<'_>> + Clone {
        self.gaits.iter().map(|(clip, strides)| clip.gait(*strides))
    }

    pub(crate) const fn has_gaits(&self) -> bool {
        !self.gaits.is_empty()
    }

    /// The speed of the fastest gait in m/s, unless there is none or all play in place.
    pub(crate) fn top_speed(&self) -> Option<f32> {
        let fastest = self.gaits().map(|gait| gait.speed()).fold(0.0, max);
        (fastest > IN_PLACE).then_some(fastest)
    }
}
