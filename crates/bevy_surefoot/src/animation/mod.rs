//! Root motion from `AnimationClip`s. The clips are baked once and played in the fixed tick. The driver poses the
//! bones, and the `AnimationPlayer` follows for whatever else they animate.

mod bake;
mod bones;
mod show;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bones::Bones;
use surefoot_adapter::{ActionOptions, ClipId, ClipRole, Poser, Transition};

use crate::Character;

/// The clips of a [`Character`], whose model is among its descendants. A glTF model faces +Z, so turn it half round.
///
/// Once the model and the clips have loaded, this takes over the model's `AnimationPlayer`. An [`Agent`](crate::Agent)
/// is then moved by its gaits, and a player's gaits keep up with the stick. If the model has two legs, its feet are placed
/// on the ground.
#[derive(Component, Clone, Debug)]
#[require(Character)]
pub struct Animator {
    root: String,
    clips: Vec<Clip>,
    ankles: Option<[String; 2]>,
    places_feet: bool,
}

#[derive(Clone, Debug)]
struct Clip {
    handle: Handle<AnimationClip>,
    part: Part,
    markers: Vec<(f32, String)>,
    /// Zero if none is stated.
    speed: f32,
}

#[derive(Clone, Debug)]
enum Part {
    Idle,
    Gait(u32),
    Action(String, ActionOptions),
    Role(ClipRole),
    Transition(Transition),
}

impl Animator {
    /// For a model whose travel is on the bone with this `Name`.
    pub fn new(root: impl Into<String>) -> Self {
        Self { root: root.into(), clips: Vec::new(), ankles: None, places_feet: true }
    }

    fn with(mut self, handle: Handle<AnimationClip>, part: Part) -> Self {
        self.clips.push(Clip { handle, part, markers: Vec::new(), speed: 0.0 });
        self
    }

    /// Adds the clip to play at rest.
    #[must_use]
    pub fn idle(self, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, Part::Idle)
    }

    /// Adds a loop of walking or running that holds `strides` strides, each a step with both feet, or with zero as many
    /// as its feet take. It may go ahead, sideways or back, and may play in place.
    #[must_use]
    pub fn gait(self, clip: Handle<AnimationClip>, strides: u32) -> Self {
        self.with(clip, Part::Gait(strides))
    }

    /// Adds a clip for [`Character::perform`]. One called `attack` or `heavy_attack` starts with that attack,
    /// and `attack_2` and `attack_3` follow it as a combo.
    #[must_use]
    pub fn action(self, name: impl Into<String>, clip: Handle<AnimationClip>) -> Self {
        self.action_with(name, clip, ActionOptions::default())
    }

    /// The same, with a cancel window, a part of the body, vertical motion or the limits of a warp.
    #[must_use]
    pub fn action_with(
        self,
        name: impl Into<String>,
        clip: Handle<AnimationClip>,
        options: ActionOptions,
    ) -> Self {
        self.with(clip, Part::Action(name.into(), options))
    }

    /// Adds the clip that shows a mode or an event, such as a fall or a landing.
    #[must_use]
    pub fn role(self, role: ClipRole, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, Part::Role(role))
    }

    /// Adds a start, a stop or a turn on the spot, for an agent.
    #[must_use]
    pub fn transition(self, kind: Transition, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, Part::Transition(kind))
    }

    /// States the m/s of the clip added last, in place of what its root or its feet say.
    #[must_use]
    pub fn speed(mut self, speed: f32) -> Self {
        if let Some(clip) = self.clips.last_mut() {
            clip.speed = speed;
        }
        self
    }

    /// Names the bones of the ankles, if those that are found are wrong.
    #[must_use]
    pub fn ankles(self, left: impl Into<String>, right: impl Into<String>) -> Self {
        Self { ankles: Some([left.into(), right.into()]), ..self }
    }

    /// Switches the placing of feet on the ground on or off.
    #[must_use]
    pub fn placing_feet(self, places_feet: bool) -> Self {
        Self { places_feet, ..self }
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
    bones: Bones,
    clips: Vec<RiggedClip>,
    poser: Poser,
    /// Whether it waits to be made again, as for a new clip to load.
    is_stale: bool,
}

struct RiggedClip {
    id: ClipId,
    handle: Handle<AnimationClip>,
    /// In the player's graph.
    node: AnimationNodeIndex,
    duration: f32,
}

impl RiggedClip {
    fn wrapped(&self, time: f32) -> f32 {
        if self.id == ClipId::Idle { time % self.duration.max(1e-3) } else { time }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let before = (bake::bake, show::seek).chain().before(AnimationSystems);
    let after = show::pose.after(AnimationSystems).before(TransformSystems::Propagate);
    app.add_systems(PostUpdate, (before, after).run_if(resource_exists::<Assets<AnimationGraph>>));
}
