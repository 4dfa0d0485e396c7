//! A character's clips, baked.

use surefoot::intent::Cues;
use surefoot::math::{Pose, Rotation, Vec3, clamp, signed_angle};
use surefoot::root_motion::{Gait, Key, Marker, Track, TrackError};

/// Keys a second.
const RATE: f32 = 60.0;

/// The motion of a clip's root, with its named markers.
#[derive(Clone, Debug, PartialEq)]
pub struct RootClip {
    keys: Vec<Key>,
    markers: Vec<Marker>,
    names: Vec<String>,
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
            turn += signed_angle(std::mem::replace(&mut ahead, facing), facing, Vec3::Y);
            keys.push(Key::new(time, now.position, turn));
        }
        Track::new(&keys)?;
        Ok(Self { keys, markers: Vec::new(), names: Vec::new() })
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
        self.names.push(name.to_owned());
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.keys.last().map_or(0.0, |key| key.time)
    }

    pub(crate) fn track(&self) -> Option<Track<'_>> {
        Track::new(&self.keys).and_then(|track| track.marked(&self.markers)).ok()
    }

    pub(crate) fn name_of(&self, marker: Marker) -> &str {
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
pub struct Repertoire {
    pub(crate) gaits: Vec<(RootClip, u32)>,
    pub(crate) actions: Vec<(String, RootClip)>,
}

impl Repertoire {
    /// Adds a loop of walking or running that holds `strides` strides.
    pub fn add_gait(&mut self, clip: RootClip, strides: u32) -> ClipId {
        self.gaits.push((clip, strides));
        ClipId::Gait(self.gaits.len() - 1)
    }

    /// Adds a clip that takes over while it plays. One called `attack` or `heavy_attack` starts with that attack.
    pub fn add_action(&mut self, name: &str, clip: RootClip) -> ClipId {
        self.actions.push((name.to_owned(), clip));
        ClipId::Action(self.actions.len() - 1)
    }

    pub(crate) fn action_named(&self, name: &str) -> Option<u32> {
        self.actions.iter().position(|action| action.0 == name).map(|index| index as u32)
    }

    pub(crate) fn gaits(&self) -> Vec<Gait<'_>> {
        self.gaits.iter().filter_map(|(clip, strides)| Some(Gait::new(clip.track()?, *strides))).collect()
    }
}
