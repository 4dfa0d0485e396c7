//! An action's clip, and how it plays.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use surefoot::math::max;
use surefoot::root_motion::Key;
use surefoot::state::Hasher;

use super::RootClip;

/// How an action plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionOptions {
    /// The seconds of the clip in which a dash or a jump cancels it. Outside them, a press waits in its buffer. By default
    /// it is all of it.
    pub cancel_window: RangeInclusive<f32>,
    /// Whether the body follows the root's rise and fall with no gravity, and so can leap a gap or cross a link.
    pub keeps_vertical: bool,
    /// The name of the joint from which it plays, or an empty one for all above the waist. Such an action moves
    /// nothing, and plays over whatever else the character does.
    pub part: Option<String>,
    /// With these, a warp turns the body to its target, and an attack is warped to what its character faces. Without,
    /// a warp slides the body as far and as fast as it takes.
    pub warp: Option<WarpLimits>,
}

impl Default for ActionOptions {
    fn default() -> Self {
        Self { cancel_window: 0.0..=f32::MAX, keeps_vertical: false, part: None, warp: None }
    }
}

impl ActionOptions {
    /// Sets the [`cancel_window`](Self::cancel_window).
    #[must_use]
    pub fn cancellable(self, seconds: RangeInclusive<f32>) -> Self {
        Self { cancel_window: seconds, ..self }
    }

    /// Sets [`keeps_vertical`](Self::keeps_vertical).
    #[must_use]
    pub fn vertical(self) -> Self {
        Self { keeps_vertical: true, ..self }
    }

    /// Plays it above the waist alone.
    #[must_use]
    #[doc(alias("mask", "layer"))]
    pub fn upper_body(self) -> Self {
        self.on_part("")
    }

    /// Plays it on the joint with this name and all that hangs from that.
    #[must_use]
    pub fn on_part(self, joint: impl Into<String>) -> Self {
        Self { part: Some(joint.into()), ..self }
    }

    /// Sets the limits of its [`warp`](Self::warp).
    #[must_use]
    pub fn warped(self, limits: WarpLimits) -> Self {
        Self { warp: Some(limits), ..self }
    }
}

/// How far an action may be bent to reach its target. One that is out of reach is approached as far as these allow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WarpLimits {
    /// The fastest turn, in degrees a second. By default it is 720.
    pub turn_degrees: f32,
    /// The most that is added to or taken from the clip's travel, as a share of it. By default it is 1.
    pub stretch: f32,
    /// The m/s beyond which the warp adds nothing. By default it is 12.
    pub speed: f32,
    /// The metres short of the target at which to end, such as a sword's length. By default there are none.
    pub stop_distance: f32,
}

impl Default for WarpLimits {
    fn default() -> Self {
        Self::new(720.0, 1.0, 12.0)
    }
}

impl WarpLimits {
    /// From the fastest turn in degrees a second, the most stretch, and the top speed.
    pub const fn new(turn_degrees: f32, stretch: f32, speed: f32) -> Self {
        Self { turn_degrees, stretch, speed, stop_distance: 0.0 }
    }

    /// The same, ending this many metres short of the target.
    #[must_use]
    pub const fn stopping_short(mut self, metres: f32) -> Self {
        self.stop_distance = metres;
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ActionClip {
    pub(super) name: NameHash,
    pub(crate) clip: RootClip,
    pub(crate) options: ActionOptions,
    /// The seconds into it after which gravity acts again, if it keeps its vertical motion.
    pub(crate) touchdown: f32,
}

impl ActionClip {
    pub(super) fn new(name: &str, mut clip: RootClip, options: ActionOptions) -> Self {
        let mut touchdown = 0.0;
        if options.keeps_vertical {
            let keys = flight(clip.keys());
            let last_change = keys.windows(2).rfind(|pair| pair[0].position.y != pair[1].position.y);
            touchdown = last_change.map_or(clip.duration(), |pair| pair[1].time - keys[0].time);
            clip = clip.with_keys(&keys);
        }
        Self { name: NameHash::of(name), clip, options, touchdown }
    }
}

/// The keys without the dips before and after a leap. Those are the hips bending, and the feet stay on the ground.
fn flight(keys: &[Key]) -> Vec<Key> {
    let height = |key: &Key| key.position.y;
    let peak = keys.iter().max_by(|a, b| height(a).total_cmp(&height(b))).map_or(0.0, |key| key.time);
    let [start, end] = [keys.first(), keys.last()].map(|key| key.map_or(0.0, height));
    let raised = |key: &Key| {
        let ground = if key.time <= peak { start } else { end };
        Key::new(key.time, key.position.with_y(max(height(key), ground)), key.turn)
    };
    keys.iter().map(raised).collect()
}

/// An action's name as a number, which a performer can keep, compare and store without allocating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NameHash {
    hash: u64,
}

surefoot::impl_state!(NameHash { hash });

impl NameHash {
    pub(crate) fn of(name: &str) -> Self {
        Self::of_bytes(name.bytes())
    }

    /// The name of a combo's clip: that of its button for the first, and then with `_2` to `_9` after it.
    pub(crate) fn of_combo(button: &str, index: u32) -> Option<Self> {
        let suffix = [b'_', b'1' + u8::try_from(index).ok().filter(|index| *index < 9)?];
        Some(Self::of_bytes(button.bytes().chain(suffix.into_iter().filter(|_| index > 0))))
    }

    fn of_bytes(bytes: impl Iterator<Item = u8>) -> Self {
        let mut hasher = Hasher::new();
        for byte in bytes {
            hasher.add(&byte);
        }
        Self { hash: hasher.finish() }
    }
}
