//! One clip: the motion of its root, its markers, and what its feet say.

use alloc::vec;
use alloc::vec::Vec;

use surefoot::intent::Cues;
use surefoot::math::{Pose, Rotation, Vec3, clamp, max, min, signed_angle};
use surefoot::root_motion::{Axes, CheckedKeys, Footfalls, Gait, Key, Marker, Toes, Track, TrackError};

use super::Shared;
use crate::skeleton::{JointPose, Skeleton};

/// Keys a second.
const RATE: f32 = 60.0;
/// A clip plays in place if it goes under this many metres, at under this many m/s.
const IN_PLACE_DISTANCE: f32 = 0.1;
pub(super) const IN_PLACE_SPEED: f32 = 0.05;
/// So does one whose root only drifts, by under this share of what its feet walk.
const DRIFT: f32 = 0.2;
/// Feet that stay this many leg lengths under the ground are in water.
const AFLOAT: f32 = 0.3;
/// Motion capture's toes are taken to be on its floor if they come within this many leg lengths of it.
const MOST_HOVER: f32 = 0.15;
/// The seconds of a clip in which its feet are watched.
const LONGEST_WATCH: f32 = 60.0;
/// How many times the height of the head is sampled.
const HEAD_SAMPLES: u32 = 8;

/// The motion of a clip's root, with its named markers. Its clones share the keys.
#[derive(Clone, Debug, PartialEq)]
pub struct RootClip {
    keys: CheckedKeys<Shared<[Key]>>,
    markers: Vec<Marker>,
    /// By the markers' ids. They are shared so that a performer can note one without allocating.
    names: Vec<Shared<str>>,
    footfalls: Option<Footfalls>,
    stated_speed: Option<f32>,
    /// The mean height of the head, if the skeleton is known.
    head_height: Option<f32>,
    /// The height of its planted toes, in a skeleton that does not say where the ground is.
    pub(super) hover: f32,
}

impl RootClip {
    /// Samples a clip of up to ten minutes. `pose` gives the root at a time, with +Z ahead of the character and +Y up.
    ///
    /// # Errors
    /// If a pose is not finite.
    pub fn sample(duration: f32, mut pose: impl FnMut(f32) -> Pose) -> Result<Self, TrackError> {
        let duration = clamp(duration, 0.0, 600.0);
        let count = intervals_in(duration);
        let start = pose(0.0);
        let mut keys = vec![Key::new(0.0, start.position, 0.0)];
        let mut ahead = Vec3::Z;
        let mut turn = 0.0;
        for time in (1..=count).map(|index| duration * (index as f32 / count as f32)) {
            let now = pose(time);
            // Swing-twist decomposition: the twist about +Y, which a root that also pitches through a roll does
            // not disturb.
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
        Ok(Self {
            keys: CheckedKeys::new(keys.into())?,
            markers: Vec::new(),
            names: Vec::new(),
            footfalls: None,
            stated_speed: None,
            head_height: None,
            hover: 0.0,
        })
    }

    /// Samples the root of `skeleton` and [watches](Self::watched) its feet. Given a time and a joint's index, `sample`
    /// changes whatever the clip moves in that joint's rest pose.
    ///
    /// # Errors
    /// If a pose of the root is not finite.
    pub fn of_skeleton(
        skeleton: &Skeleton,
        duration: f32,
        mut sample: impl FnMut(f32, usize, &mut JointPose),
    ) -> Result<Self, TrackError> {
        let clip = Self::sample(duration, |time| {
            let root = posed(skeleton, skeleton.root(), time, &mut sample);
            Pose::at(root.position).turned(root.rotation)
        })?;
        Ok(clip.watched(skeleton, sample))
    }

    /// The same clip, with what its feet say of it. A gait that plays in place then travels at their speed, and all gaits
    /// are put in step.
    #[must_use]
    pub fn watched(
        mut self,
        skeleton: &Skeleton,
        mut sample: impl FnMut(f32, usize, &mut JointPose),
    ) -> Self {
        let duration = clamp(self.duration(), 0.0, LONGEST_WATCH);
        let mut at = |joint: usize, time: f32| posed(skeleton, joint, time, &mut sample).position;
        self.head_height = skeleton.head().map(|head| {
            let times = (0..HEAD_SAMPLES).map(|index| duration * index as f32 / HEAD_SAMPLES as f32);
            times.map(|time| at(head, time).y).sum::<f32>() / HEAD_SAMPLES as f32
        });
        let Some(legs) = skeleton.legs().filter(|_| duration > 0.0) else { return self };
        let unturn = Rotation::about(Vec3::Y, -self.keys()[0].turn);
        let velocity = self.track().without(Axes::TURN).total().translation / self.duration();
        let count = intervals_in(duration);
        let frames = (0..=count).map(|index| {
            let time = duration * (index as f32 / count as f32);
            let [left, right] = legs.map(|leg| unturn * at(leg.toe, time) - velocity.with_y(0.0) * time);
            Toes::new(time, left, right)
        });
        let frames: Vec<_> = frames.collect();
        // A swimmer's clip has the water's surface for its ground, and feet that kick far below that.
        let is_afloat =
            legs[0].stands && frames.iter().all(|frame| frame.positions[0].y < -AFLOAT * legs[0].length);
        if !legs[0].stands {
            let lowest = |side: usize| frames.iter().map(|frame| frame.positions[side].y).fold(f32::MAX, min);
            let hover = max(lowest(0), lowest(1));
            self.hover = if hover.abs() < MOST_HOVER * legs[0].length { hover } else { 0.0 };
        }
        self.footfalls = Footfalls::measure(&frames, legs[0].length).filter(|_| !is_afloat);
        self
    }

    /// The same clip, to travel at `speed` m/s as a gait, whatever its root or its feet say. A speed that is not above
    /// zero and finite is ignored.
    #[must_use]
    pub fn at_speed(mut self, speed: f32) -> Self {
        self.stated_speed = Some(speed).filter(|speed| *speed > 0.0 && speed.is_finite());
        self
    }

    /// Its steps, if it has been [watched](Self::watched) and its feet walk.
    pub const fn footfalls(&self) -> Option<Footfalls> {
        self.footfalls
    }

    /// The m/s at which it goes as a gait, or zero if nothing says.
    pub fn speed(&self) -> f32 {
        let of_feet = self.footfalls.filter(|_| self.is_in_place()).map(|feet| feet.velocity.length());
        self.stated_speed.or(of_feet).unwrap_or_else(|| self.gait(1).speed())
    }

    /// Adds a marker at `time` seconds, held within the clip.
    ///
    /// One called `action_end` ends its action, and an attack with it. One called `resize` lets a crouch resize
    /// the capsule. One with the name of an action starts that action.
    pub fn mark(&mut self, time: f32, name: &str) {
        let cues = Cues::ACTION_END
            .with(Cues::RESIZE)
            .named()
            .find(|cue| cue.1 == name)
            .map_or(Cues::NONE, |cue| cue.0);
        let marker = Marker::new(clamp(time, 0.0, self.duration()), self.names.len() as u32).cueing(cues);
        self.markers.insert(self.markers.partition_point(|known| known.time <= marker.time), marker);
        self.names.push(name.into());
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.keys.track().duration()
    }

    pub(crate) fn keys(&self) -> &[Key] {
        self.keys.keys()
    }

    /// The same markers and feet with other keys, unless those are out of range.
    pub(super) fn with_keys(self, keys: &[Key]) -> Self {
        Self { keys: CheckedKeys::new(keys.into()).unwrap_or(self.keys), ..self }
    }

    /// Level, and in the frame that it begins in.
    pub(super) fn net_travel(&self) -> Vec3 {
        self.keys.track().without(Axes::TURN).total().translation.with_y(0.0)
    }

    pub(crate) fn is_in_place(&self) -> bool {
        let distance = self.net_travel().length();
        let walked = self.footfalls.map_or(0.0, |feet| feet.velocity.length() * self.duration());
        (distance < IN_PLACE_DISTANCE && distance <= IN_PLACE_SPEED * self.duration())
            || distance < DRIFT * walked
    }

    pub(super) const fn stated_speed(&self) -> Option<f32> {
        self.stated_speed
    }

    pub(crate) const fn head_height(&self) -> Option<f32> {
        self.head_height
    }

    /// The radians to the left by which its pose at `time` is turned from facing +Z.
    pub(crate) fn turn_at(&self, time: f32) -> f32 {
        self.keys()[0].turn + self.keys.track().between(0.0, time).turn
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

/// How many intervals between samples a clip has, rounded up. A duration that rounding has made a little long gains none.
fn intervals_in(duration: f32) -> u32 {
    (duration * RATE + 0.999) as u32
}

/// A joint in the model's space.
fn posed(
    skeleton: &Skeleton,
    joint: usize,
    time: f32,
    sample: &mut impl FnMut(f32, usize, &mut JointPose),
) -> JointPose {
    skeleton.compose(joint, |joint| {
        let mut pose = skeleton.joints()[joint].rest;
        sample(time, joint, &mut pose);
        pose
    })
}
