//! Keys that are checked once and kept.

use super::gaits::Gait;
use super::track::{Key, Track, TrackError};

/// A clip's keys in storage `S`, such as an array or a `Vec`. It lends tracks without reading the keys again.
///
/// ```
/// use surefoot::root_motion::{CheckedKeys, Key};
///
/// let walk = CheckedKeys::new([Key::new(0.0, [0.0; 3], 0.0), Key::new(2.0, [0.0, 0.0, 3.0], 0.0)])?;
/// assert_eq!(walk.track().duration(), 2.0);
/// assert_eq!(walk.gait(1).speed(), 1.5);
/// # Ok::<(), surefoot::root_motion::TrackError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CheckedKeys<S> {
    keys: S,
    /// Blending asks for every gait's speed on every tick.
    gait_speed: f32,
}

impl<S: AsRef<[Key]>> CheckedKeys<S> {
    /// Reads every key.
    ///
    /// # Errors
    /// As [`Track::new`].
    pub fn new(keys: S) -> Result<Self, TrackError> {
        let gait_speed = Gait::new(Track::new(keys.as_ref())?, 1).speed();
        Ok(Self { keys, gait_speed })
    }

    /// The keys. There is at least one.
    pub fn keys(&self) -> &[Key] {
        self.keys.as_ref()
    }

    /// The keys as a clip that plays once.
    pub fn track(&self) -> Track<'_> {
        Track::trusted(self.keys.as_ref())
    }

    /// The keys as a loop that holds `strides` strides, as from [`Gait::new`].
    pub fn gait(&self, strides: u32) -> Gait<'_> {
        Gait::with_speed(self.track(), strides, self.gait_speed)
    }
}
