//! What a clip is for, in a form that can be reflected.

use bevy::prelude::*;
use surefoot_adapter::{ActionOptions, ClipId, ClipRole, Repertoire, RootClip, Transition, WarpLimits};

#[derive(Clone, Debug, PartialEq, Reflect)]
pub(super) enum Part {
    Idle,
    /// With its strides.
    Gait(u32),
    Action(String, Options),
    Role(String),
    Start,
    Stop,
    Turn,
}

impl From<ClipRole> for Part {
    fn from(role: ClipRole) -> Self {
        Self::Role(role.name().to_owned())
    }
}

impl From<Transition> for Part {
    fn from(kind: Transition) -> Self {
        match kind {
            Transition::Start => Self::Start,
            Transition::Stop => Self::Stop,
            _ => Self::Turn,
        }
    }
}

impl Part {
    /// Puts a clip among the others, or says why it is left out.
    pub(super) fn add(&self, clip: RootClip, repertoire: &mut Repertoire) -> Result<ClipId, &'static str> {
        let kind = match self {
            Self::Idle => return Ok(ClipId::Idle),
            Self::Gait(strides) => return Ok(repertoire.add_gait(clip, *strides)),
            Self::Action(name, options) => return Ok(repertoire.add_action_with(name, clip, options.into())),
            Self::Role(name) => {
                return Ok(repertoire.add_role(ClipRole::from_name(name).ok_or("its role is unknown")?, clip));
            }
            Self::Start => Transition::Start,
            Self::Stop => Transition::Stop,
            Self::Turn => Transition::Turn,
        };
        repertoire.add_transition(kind, clip).ok_or("its root does not travel or turn")
    }
}

/// The fields of [`ActionOptions`].
#[derive(Clone, Debug, PartialEq, Reflect)]
pub(super) struct Options {
    cancel_window: (f32, f32),
    keeps_vertical: bool,
    part: Option<String>,
    /// The turn, the stretch, the speed and the distance to stop at.
    warp: Option<(f32, f32, f32, f32)>,
}

impl From<ActionOptions> for Options {
    fn from(ActionOptions { cancel_window, keeps_vertical, part, warp, .. }: ActionOptions) -> Self {
        let warp = warp.map(|it| (it.turn_degrees, it.stretch, it.speed, it.stop_distance));
        Self { cancel_window: cancel_window.into_inner(), keeps_vertical, part, warp }
    }
}

impl From<&Options> for ActionOptions {
    fn from(Options { cancel_window: (from, to), keeps_vertical, part, warp }: &Options) -> Self {
        let mut options = Self::default().cancellable(*from..=*to);
        options.keeps_vertical = *keeps_vertical;
        options.part = part.clone();
        options.warp = warp
            .map(|(turn, stretch, speed, short)| WarpLimits::new(turn, stretch, speed).stopping_short(short));
        options
    }
}
