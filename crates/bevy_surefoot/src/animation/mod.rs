//! Root motion from `AnimationClip`s. The clips are baked once and played in the fixed tick. The driver poses the
//! bones, and the `AnimationPlayer` follows for whatever else they animate.

mod bake;
mod bind;
mod bones;
#[cfg(feature = "model")]
mod model;
mod part;
mod show;

use bevy::app::AnimationSystems;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bones::Bones;
#[cfg(feature = "model")]
pub use model::Model;
use part::Part;
use surefoot_adapter::{ActionOptions, ClipId, ClipRole, Poser, Transition};

use crate::step::{Clips, WantsClips};
use crate::{Character, SurefootSystems};

/// The clips of a [`Character`], whose model is among its descendants. A glTF model faces +Z, so turn it half round.
///
/// Once the model and the clips have loaded, this takes over the model's `AnimationPlayer`. An [`Agent`](crate::Agent)
/// is then moved by its gaits, and a player's gaits keep up with the stick. If the model has two legs, its feet are placed
/// on the ground. Removing it puts the model back at rest. By default it finds the bone that travels.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Character, WantsClips)]
#[component(on_remove = release)]
pub struct Animator {
    root: String,
    clips: Vec<Clip>,
    ankles: Option<[String; 2]>,
    places_feet: bool,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Clip {
    handle: Handle<AnimationClip>,
    part: Part,
    markers: Vec<(f32, String)>,
    /// Zero if none is stated.
    speed: f32,
}

impl Default for Animator {
    fn default() -> Self {
        Self::new("")
    }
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
        self.with(clip, Part::Action(name.into(), options.into()))
    }

    /// Adds the clip that shows a mode or an event, such as a fall or a landing.
    #[must_use]
    pub fn role(self, role: ClipRole, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, role.into())
    }

    /// Adds a start, a stop or a turn on the spot, for an agent.
    #[must_use]
    pub fn transition(self, kind: Transition, clip: Handle<AnimationClip>) -> Self {
        self.with(clip, kind.into())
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
    /// What it was made from.
    source: Animator,
    player: Entity,
    bones: Bones,
    clips: Vec<RiggedClip>,
    poser: Poser,
    /// Whether it waits to be made again, as for a new clip to load.
    is_stale: bool,
}

#[derive(Clone)]
struct RiggedClip {
    id: ClipId,
    handle: Handle<AnimationClip>,
    /// In the player's graph.
    node: AnimationNodeIndex,
    /// Of its first key, from which its time counts.
    start: f32,
    duration: f32,
    /// Its time in the last frame, if it was shown.
    shown_at: Option<f32>,
}

impl RiggedClip {
    fn wrapped(&self, time: f32) -> f32 {
        if self.id == ClipId::Idle { time % self.duration.max(1e-3) } else { time }
    }
}

/// Gives the model back to the game.
fn release(mut world: DeferredWorld, context: HookContext) {
    world.commands().queue(move |world: &mut World| {
        // The entity may be on its way out.
        let Ok(mut character) = world.get_entity_mut(context.entity) else { return };
        let Some(rigged) = character.remove::<(Clips, WantsClips)>().take::<Rigged>() else { return };
        for (bone, rest) in rigged.bones.at_rest() {
            world.get_mut::<Transform>(bone).into_iter().for_each(|mut transform| *transform = rest);
        }
        if let Ok(mut player) = world.get_entity_mut(rigged.player) {
            player.remove::<AnimationGraphHandle>().insert(AnimationPlayer::default());
        }
    });
}

pub(crate) fn plugin(app: &mut App, schedule: InternedScheduleLabel) {
    let is_animated = resource_exists::<Assets<AnimationGraph>>;
    // It runs before each tick, so that a character has its clips from its first, and in each frame, for a paused game.
    let rig = || {
        #[cfg(feature = "model")]
        let systems = (model::spawn_models, bind::bind, bake::bake);
        #[cfg(not(feature = "model"))]
        let systems = (bind::bind, bake::bake);
        systems.chain()
    };
    let before = (bake::note_reloads, rig(), show::seek).chain().before(AnimationSystems);
    let after = show::pose.after(AnimationSystems).before(TransformSystems::Propagate);
    let in_tick = rig().after(crate::placement::read).in_set(SurefootSystems::Prepare).ambiguous_with_all();
    app.register_type::<Animator>()
        .init_resource::<bake::BakeCache>()
        .add_systems(schedule, in_tick.run_if(is_animated))
        .add_systems(PostUpdate, (before, after).run_if(is_animated));
    #[cfg(feature = "model")]
    app.register_type::<(Model, model::ModelBody)>();
}
