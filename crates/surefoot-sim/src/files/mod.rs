//! Reading files as people save them, and writing them whole.

pub(crate) mod document;
#[cfg(feature = "full")]
pub(crate) mod gltf;
pub(crate) mod input;
#[cfg(feature = "full")]
mod output;
mod tuning;
#[cfg(feature = "full")]
mod up;

#[cfg(feature = "full")]
pub use output::Output;
#[cfg(feature = "full")]
pub(crate) use tuning::{Choice, nearest_preset};
pub use tuning::{load_tuning, parse_settings, parse_tuning, tuning_to_toml};
#[cfg(feature = "full")]
pub use up::UpAxis;
#[cfg(feature = "full")]
pub(crate) use up::Z_UP_CURE;
