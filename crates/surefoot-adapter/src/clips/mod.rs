//! A character's clips, baked: what each does to the root, and what it is for.

mod action;
mod gait;
mod repertoire;
mod role;
mod root_clip;
mod usual_names;

#[cfg(not(target_has_atomic = "ptr"))]
pub(crate) use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
pub(crate) use alloc::sync::Arc as Shared;

pub(crate) use action::{ActionClip, NameHash};
pub use action::{ActionOptions, WarpLimits};
pub(crate) use repertoire::TransitionClip;
pub use repertoire::{ClipId, Repertoire, Transition};
pub use role::ClipRole;
pub use root_clip::RootClip;
pub use usual_names::{Matched, Purpose};
