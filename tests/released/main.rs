//! What a release has promised. Later releases must pass these unchanged: add to them, and never edit them.

mod chasm;
mod formats;
mod program;
mod yard;
