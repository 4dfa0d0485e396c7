//! Reading files as people save them, and writing them whole.

pub(crate) mod document;
pub(crate) mod gltf;
pub(crate) mod input;
mod output;
mod tuning;

pub use output::Output;
pub(crate) use tuning::{Choice, nearest_preset};
pub use tuning::{load_tuning, parse_tuning, tuning_to_toml};
