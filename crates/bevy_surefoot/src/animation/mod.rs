//! Root motion from `AnimationClip`s. The clips are baked once and played in the fixed tick, and the
//! `AnimationPlayer` only shows the result.

mod bake;
mod show;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
use surefoot_adapter::ClipId;

use crate::Character;

/// The clips of a [`Character`], whose model is among its descendants. A glTF model faces +Z, so turn it half round.
///
/// Once the model and the clips have loaded, this takes over the model's `AnimationPlayer`. An [`Agent`](crate::Agent)
/// is then moved by its gaits, and a player's gaits keep up with the stick.
#[derive(Component, Clone, Debug)]
#[require(Character)]
pub struct Animator {
    root: String,
    clips: Vec<Clip>,
}

#[derive(Clone, Debug)]
struct Clip {
    handle: Handle<AnimationClip>,
    part: Part,
    markers: Vec<(f32, String)>,
}

#[derive(Clone, Debug)]
enum Part {
    Idle,
    Gait(u32),
    Action(String),
}

impl Animator {
    /// For a model whose travel is on the bone with this `Name`.
    pub fn new(root: impl Into<String>) -> Self {
        Self { root: root.into(), clips: Vec::new() }
    }

    fn with(mut self, handle: Handle<AnimationClip>, part: Part) -> Self {
        self.clips.push(Clip { handle, part, markers: Vec::new() });
        self
    }

    /// Adds the clip to play at rest.
    #[must_use]
    pub fn idle(self, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, Part::Idle)
    }

    /// Adds a loop of walking or running that holds `strides` strides, each a step with both feet.
    #[must_use]
    pub fn gait(self, clip: Handle<AnimationClip>, strides: u32) -> Self {
        self.with(clip, Part::Gait(strides))
    }

    /// Adds a clip for [`Character::perform`]. One called `attack` or `heavy_attack` starts with that attack.
    #[must_use]
    pub fn action(self, name: impl Into<String>, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, Part::Action(name.into()))
    }

    /// Adds a marker to the clip added last, at `time` seconds. It is sent as a `Happening::Marker`.
    ///
    /// One called `action_end` ends its action, and an attack with it. One with the name of an action starts that.
    #[must_use]
    pub fn marker(mut self, time: f32, name: impl Into<String>) -> Self {
        if let Some(clip) = self.clips.last_mut() {
            clip.markers.push((time, name.into()));
        }
        self
    }
}

/// How a character's clips are shown.
#[derive(Component)]
struct Rigged {
    player: Entity,
    root: Entity,
    /// The root before any clip moved it, in the character's frame.
    rest: Vec3,
    /// Each clip's node in the graph, and its duration.
    nodes: Vec<(ClipId, AnimationNodeIndex, f32)>,
}

/// From the space of a bone's parent to its character's.
fn to_character(
    bone: Entity,
    character: Entity,
    parents: &Query<&ChildOf>,
    transform: impl Fn(Entity) -> Option<Transform>,
) -> bevy::math::Affine3A {
    let chain = parents.iter_ancestors(bone).take_while(|above| *above != character).filter_map(transform);
    chain.fold(default(), |inner, outer| outer.compute_affine() * inner)
}

pub(crate) fn plugin(app: &mut App) {
    let before = (bake::bake, show::seek).chain().before(AnimationSystems);
    let after = show::pin_roots.after(AnimationSystems).before(TransformSystems::Propagate);
    app.add_systems(PostUpdate, (before, after).run_if(resource_exists::<Assets<AnimationGraph>>));
}
