//! A glTF file as a character's body and its animator.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;
use std::path::Path;

use bevy::asset::LoadState;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use surefoot_adapter::{ActionOptions, Matched, Purpose};

use super::Animator;
use super::part::{Options, Part};
use crate::Character;
use crate::step::WantsClips;
use crate::tuning::Tuning;

/// A model that is this many times taller or shorter than its capsule is in other units.
const OTHER_UNITS: f32 = 4.0;

/// Spawns a glTF model under a [`Character`], and gives it an [`Animator`]. Its clips are put in slots by their names, and
/// its root and its feet are found. The log says what was matched and what is lacking.
///
/// ```
/// # use bevy_surefoot::prelude::*;
/// let knight = Model::new("knight.glb").clip("run", "Running_B").clip("cheer", "Cheer").marker("attack", 0.3, "hit");
/// ```
///
/// A slot is `idle`; `walk`, `run` or `sprint`, alone or with `_back`, `_left` or `_right`; `start`, `stop` or `turn`; or the
/// name of a [`ClipRole`](crate::ClipRole). Any other is an action, such as `attack` and `attack_2`.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Character, Visibility, WantsClips)]
#[component(on_remove = despawn_model)]
pub struct Model {
    /// The model's, and then those with more clips.
    files: Vec<String>,
    /// Each of these lists begins with a slot.
    clips: Vec<(String, String)>,
    options: Vec<(String, Options)>,
    markers: Vec<(String, f32, String)>,
    speeds: Vec<(String, f32)>,
    /// With no clips.
    animator: Animator,
    place: Option<Transform>,
}

impl Model {
    /// Loads this file through the asset server.
    pub fn new(path: impl Into<String>) -> Self {
        let (clips, options, markers, speeds) = default();
        Self { files: vec![path.into()], clips, options, markers, speeds, animator: default(), place: None }
    }

    /// Also takes the clips of another file with the same skeleton. If that has only one, it is called what the file is.
    #[must_use]
    pub fn clips_from(mut self, path: impl Into<String>) -> Self {
        self.files.push(path.into());
        self
    }

    /// Puts the clip with this name in a slot. An empty name leaves the slot empty.
    #[must_use]
    pub fn clip(mut self, slot: impl Into<String>, name: impl Into<String>) -> Self {
        self.clips.push((slot.into(), name.into()));
        self
    }

    /// Says how the action in a slot plays. By default an attack is warped to end a metre from what its character faces.
    #[must_use]
    pub fn options(mut self, slot: impl Into<String>, options: ActionOptions) -> Self {
        self.options.push((slot.into(), options.into()));
        self
    }

    /// Marks the clip in a slot at `time` seconds. An attack with no marker gets one called `hit`, 40% of the way through.
    #[must_use]
    pub fn marker(mut self, slot: impl Into<String>, time: f32, name: impl Into<String>) -> Self {
        self.markers.push((slot.into(), time, name.into()));
        self
    }

    /// States the m/s of the gait in a slot, in place of what its root or its feet say.
    #[must_use]
    pub fn speed(mut self, slot: impl Into<String>, speed: f32) -> Self {
        self.speeds.push((slot.into(), speed));
        self
    }

    /// Names the bone that travels, if the one that is found is wrong.
    #[must_use]
    pub fn root(mut self, bone: impl Into<String>) -> Self {
        self.animator.root = bone.into();
        self
    }

    /// As [`Animator::ankles`].
    #[must_use]
    pub fn ankles(self, left: impl Into<String>, right: impl Into<String>) -> Self {
        Self { animator: self.animator.ankles(left, right), ..self }
    }

    /// As [`Animator::placing_feet`].
    #[must_use]
    pub fn placing_feet(self, places_feet: bool) -> Self {
        Self { animator: self.animator.placing_feet(places_feet), ..self }
    }

    /// Scales, turns or moves the model, in its file's axes. It should then be in metres and face +Z. By default it is
    /// left as it is, unless it is so far from the capsule's height that it must be in other units.
    #[must_use]
    pub fn placed(self, transform: Transform) -> Self {
        Self { place: Some(transform), ..self }
    }

    fn named_clips<'a>(&'a self, files: &[Option<&'a Gltf>]) -> BTreeMap<&'a str, &'a Handle<AnimationClip>> {
        let mut named = BTreeMap::new();
        for (index, (path, file)) in self.files.iter().zip(files).enumerate() {
            let Some(file) = file else { continue };
            match (&file.animations[..], Path::new(path).file_stem().and_then(|stem| stem.to_str())) {
                ([only], Some(stem)) if index > 0 => named.extend([(stem, only)]),
                _ => named.extend(file.named_animations.iter().map(|(name, clip)| (&**name, clip))),
            }
        }
        named
    }

    fn warn_of_empty_slots(&self, matched: &Matched) {
        let (options, speeds) = (self.options.iter().map(|it| &it.0), self.speeds.iter().map(|it| &it.0));
        for slot in options.chain(speeds).chain(self.markers.iter().map(|it| &it.0)) {
            if matched.slots().all(|(filled, _)| filled != slot) {
                warn!("`{}` has settings for the slot `{slot}`, which has no clip", self.files[0]);
            }
        }
    }

    /// With what was matched.
    fn animator(&self, files: &[Option<&Gltf>], clips: &Assets<AnimationClip>) -> (Animator, Matched) {
        let named = self.named_clips(files);
        let mut matched = Matched::by_name(named.keys().copied());
        for (slot, name) in &self.clips {
            if name.is_empty() || named.contains_key(name.as_str()) {
                matched.set(slot, name);
            } else {
                warn!("`{}` has no clip called `{name}`: it has {:?}", self.files[0], named.keys());
            }
        }
        self.warn_of_empty_slots(&matched);
        let mut animator = self.animator.clone();
        for (slot, name) in matched.slots() {
            let stated = self.options.iter().rfind(|it| it.0 == slot).map(|it| it.1.clone());
            let part = match Purpose::of(slot) {
                Purpose::Idle => Part::Idle,
                Purpose::Gait => Part::Gait(0),
                Purpose::Role(role) => role.into(),
                Purpose::Transition(kind) => kind.into(),
                _ => Part::Action(slot.into(), stated.unwrap_or_else(|| Matched::usual_options(slot).into())),
            };
            let speed = self.speeds.iter().rfind(|it| it.0 == slot).map_or(0.0, |it| it.1);
            animator = animator.with(named[name].clone(), part).speed(speed);
            let duration = clips.get(named[name]).map_or(0.0, AnimationClip::duration);
            let markers = self.markers.iter().filter(|it| it.0 == slot).map(|it| (it.1, it.2.as_str()));
            let usual = Matched::usual_marker(slot, duration).filter(|_| markers.clone().next().is_none());
            animator =
                markers.chain(usual).fold(animator, |animator, (time, name)| animator.marker(time, name));
        }
        (animator, matched)
    }
}

/// What was spawned from a model's file. It is reflected so that a copy from a saved scene can be replaced.
#[derive(Component, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Visibility)]
pub(super) struct ModelBody;

/// How far a model has got.
#[derive(Component)]
pub(super) struct ModelLoad {
    source: Model,
    files: Vec<Handle<Gltf>>,
    animator: Option<Animator>,
    has_failed: bool,
}

fn remove_body(world: &mut World, character: Entity) {
    let children = world.get::<Children>(character).map(|children| children.to_vec()).unwrap_or_default();
    for child in children {
        if world.get::<ModelBody>(child).is_some() {
            world.despawn(child);
        }
    }
}

fn despawn_model(mut world: DeferredWorld, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<(ModelLoad, Animator, WantsClips)>();
    world.commands().queue(move |world: &mut World| remove_body(world, context.entity));
}

/// The height of the highest node under `entity`.
fn top_of(world: &World, entity: Entity, above: GlobalTransform) -> f32 {
    let place = above * world.get::<Transform>(entity).copied().unwrap_or_default();
    let children = world.get::<Children>(entity).into_iter().flatten();
    children.map(|child| top_of(world, *child, place)).fold(place.translation().y, f32::max)
}

/// Bevy's own spawner would take until a later frame, and under rollback the clips must be there in the same tick.
fn spawn_body(
    world: &mut World,
    character: Entity,
    scene: &Handle<WorldAsset>,
    place: Option<Transform>,
) -> Result {
    let Some(height) = world.get::<Tuning>(character).map(|tuning| tuning.body.height) else { return Ok(()) };
    remove_body(world, character);
    let (registry, mut spawned) = (world.resource::<AppTypeRegistry>().clone(), EntityHashMap::default());
    world.resource_scope(|world, scenes: Mut<Assets<WorldAsset>>| {
        scenes.get(scene).map_or(Ok(()), |scene| scene.write_to_world_with(world, &mut spawned, &registry))
    })?;
    let roots: Vec<_> =
        spawned.values().copied().filter(|node| world.get::<ChildOf>(*node).is_none()).collect();
    let body = world.spawn((ModelBody, ChildOf(character))).add_children(&roots).id();

    let scale = height / top_of(world, body, GlobalTransform::IDENTITY);
    let is_in_metres = !scale.is_finite() || (1.0 / OTHER_UNITS..OTHER_UNITS).contains(&scale);
    let place = place.unwrap_or(Transform::from_scale(Vec3::splat(if is_in_metres { 1.0 } else { scale })));
    // A glTF model faces +Z, and Bevy's forward is -Z.
    world.entity_mut(body).insert(Transform::from_rotation(Quat::from_rotation_y(PI)) * place);
    Ok(())
}

type WithModel<'a> = (Entity, Ref<'a, Model>, Option<&'a mut ModelLoad>, Has<Animator>);

pub(super) fn spawn_models(
    mut commands: Commands,
    mut characters: Query<WithModel>,
    server: Res<AssetServer>,
    gltfs: Option<Res<Assets<Gltf>>>,
    clips: Res<Assets<AnimationClip>>,
    mut logged: Local<BTreeSet<String>>,
) {
    for (character, model, mut load, has_animator) in &mut characters {
        let Some(gltfs) = &gltfs else { return warn_once!("a `Model` needs `GltfPlugin`") };
        let mut fresh = None;
        let load = match load.as_deref_mut().filter(|it| !model.is_changed() || it.source == *model) {
            Some(load) => load,
            None => {
                let files = model.files.iter().map(|path| server.load(path.clone())).collect();
                fresh.insert(ModelLoad {
                    source: Model::clone(&model),
                    files,
                    animator: None,
                    has_failed: false,
                })
            }
        };
        let has_failed = |file: &Handle<Gltf>| matches!(server.load_state(file), LoadState::Failed(_));
        if let Some(animator) = &load.animator {
            // A rollback to before its model was spawned takes the animator away.
            if !has_animator {
                commands.entity(character).insert(animator.clone());
            }
        } else if load.files.iter().all(|file| gltfs.contains(file) || has_failed(file))
            && let files = load.files.iter().map(|file| gltfs.get(file)).collect::<Vec<_>>()
            && let Some(Some(own)) = files.first()
            && let Some(scene) = own.default_scene.as_ref().or(own.scenes.first())
        {
            let (animator, matched) = model.animator(&files, &clips);
            // A crowd of one kind is reported once.
            let summary = format!("`{}`: {matched}", model.files[0]);
            if logged.insert(summary.clone()) {
                info!("{summary}");
            }
            let (scene, place) = (scene.clone(), model.place);
            commands.queue(move |world: &mut World| spawn_body(world, character, &scene, place));
            commands.entity(character).insert(load.animator.insert(animator).clone());
        } else if !load.has_failed && load.files.first().is_some_and(has_failed) {
            // The asset server has logged why. The character goes on with no clips.
            load.has_failed = true;
            commands.entity(character).remove::<WantsClips>();
        }
        if let Some(fresh) = fresh {
            commands.entity(character).insert(fresh);
        }
    }
}
