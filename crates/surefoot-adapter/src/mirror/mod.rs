//! Settings as structs of an engine's own, which its inspector can show and its scenes can store.
//!
//! An adapter's build script writes them with [`generate`], so no setting is typed twice.
//!
//! ```
//! use surefoot_adapter::mirror::{Style, generate};
//!
//! let source = generate::<surefoot::Tuning>("surefoot::Tuning", "", &Style::new("[f32; 2]"));
//! assert!(source.contains("pub coyote_time: f32"));
//! ```

// These are the systems that have no `std`. A feature would take `generate_all` from those who turn features off.
#[cfg(not(any(
    target_os = "none",
    target_os = "cuda",
    target_os = "amdhsa",
    target_os = "psp",
    target_os = "psx"
)))]
mod build_script;
mod generate;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

#[cfg(not(any(
    target_os = "none",
    target_os = "cuda",
    target_os = "amdhsa",
    target_os = "psp",
    target_os = "psx"
)))]
pub use build_script::generate_all;
pub use generate::{Style, generate};
use surefoot::math::Curve;
use surefoot::settings::{Kind, SettingError, Settings, Value};

/// A struct that [`generate`] wrote.
pub trait Mirror: Clone + Default + PartialEq + From<Self::Settings> {
    /// What it mirrors.
    type Settings: Settings;

    /// Its values.
    ///
    /// # Errors
    /// For a name or a curve that the setting cannot hold.
    fn settings(&self) -> Result<Self::Settings, Refusal>;
}

/// Why a mirror's values were not taken. It names the setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Refusal {}

impl From<SettingError> for Refusal {
    fn from(error: SettingError) -> Self {
        Self(error.to_string())
    }
}

/// The last good profile of a mirror that anyone may edit. It starts as the default preset's.
#[derive(Clone, Debug)]
pub struct Checked<M: Mirror> {
    seen: Option<M>,
    profile: <M::Settings as Settings>::Profile,
}

impl<M: Mirror> Default for Checked<M> {
    fn default() -> Self {
        Self { seen: None, profile: M::Settings::default().profile().expect("the default preset builds") }
    }
}

impl<M: Mirror> Checked<M> {
    /// Takes the mirror's values, if they have changed.
    ///
    /// # Errors
    /// Once for each bad edit. The profile then stays as it was.
    #[expect(clippy::eq_op, reason = "a mirror that holds NaN differs from itself")]
    pub fn update(&mut self, mirror: &M) -> Result<(), Refusal> {
        if self.seen.as_ref().is_none_or(|seen| seen != mirror && (seen == seen || mirror == mirror)) {
            self.seen = Some(mirror.clone());
            self.profile = mirror.settings()?.profile()?;
        }
        Ok(())
    }

    /// The profile.
    pub const fn profile(&self) -> &<M::Settings as Settings>::Profile {
        &self.profile
    }
}

#[doc(hidden)]
pub fn choose<S: Settings>(settings: &mut S, table: &str, name: &str, choice: &str) -> Result<(), Refusal> {
    let Some(field) = S::field(table, name) else { return Ok(()) };
    let names = if let Kind::Choice(names) = field.kind { names } else { &[] };
    let known = names.iter().find(|known| known.eq_ignore_ascii_case(choice.trim()));
    let known =
        known.ok_or_else(|| Refusal(format!("{field} is {choice:?}, but must be one of {names:?}")))?;
    Ok(settings.set(field, Value::Choice(known))?)
}

#[doc(hidden)]
pub fn curve(name: &str, keys: impl Iterator<Item = (f32, f32)>) -> Result<Curve, Refusal> {
    Curve::new(&keys.collect::<Vec<_>>())
        .ok_or_else(|| Refusal(format!("{name} must be one to eight finite points, with rising inputs")))
}
