//! A level's file as colliders and a navmesh.

mod obj;
mod solids;

use std::sync::LazyLock;

use avian3d::prelude::RigidBody;
use bevy::asset::{AssetPath, LoadState, UntypedAssetId};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{Task, TaskPool, TaskPoolBuilder};
use bevy::world_serialization::{WorldInstance, WorldInstanceReady, WorldInstanceSpawner};
use obj::ObjLevel;
use solids::Nodes;
use surefoot_adapter::mirror::Mirror;
use surefoot_adapter::nav::BakedMesh;
use surefoot_sim::{NavBaker, find_links};

use crate::tuning::Tuning;
use crate::{LevelState, Navmesh};

/// The thread on which navmeshes are baked.
/// Avian waits for Bevy's own background threads in every tick, and a small machine has only one.
static BAKE_THREAD: LazyLock<TaskPool> = LazyLock::new(|| TaskPoolBuilder::new().num_threads(1).build());

/// Makes a scene playable. Each mesh gets a collider, with the tags and the surface that its names and its custom properties
/// give it, and a [`Navmesh`] is baked in the background. [`LevelState`] says how far it has got.
///
/// By default it takes the meshes that are already under its entity, or that a `WorldAssetRoot` there spawns. Whatever has
/// a `RigidBody` of its own is left alone. Changing it builds the level again.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Visibility, RigidBody::Static, LevelState, Progress)]
pub struct Level {
    path: String,
    /// The body that the navmesh is for, if there is to be one.
    walker: Option<Tuning>,
    cell_size: Option<f32>,
    has_links: bool,
}

impl Default for Level {
    fn default() -> Self {
        Self::new("")
    }
}

impl Level {
    /// Loads a glTF, GLB or OBJ file through the asset server, and spawns it as a child.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), walker: Some(Tuning::default()), cell_size: None, has_links: false }
    }

    /// Bakes the navmesh for the body of this tuning, in place of the default one.
    #[must_use]
    pub fn for_body(self, tuning: Tuning) -> Self {
        Self { walker: Some(tuning), ..self }
    }

    /// Bakes with cells of this many metres. The default is a quarter of the body's radius, and twice that is about three
    /// times as fast.
    #[must_use]
    pub fn cell_size(self, metres: f32) -> Self {
        Self { cell_size: Some(metres), ..self }
    }

    /// Also finds where that body can drop, jump and climb, for agents with the same tuning and `route.traverse`. That
    /// takes several times as long as the navmesh alone.
    #[must_use]
    pub fn with_links(self) -> Self {
        Self { has_links: true, ..self }
    }

    /// Bakes no navmesh, for a game that has no agents or has stored one.
    #[must_use]
    pub fn without_navmesh(self) -> Self {
        Self { walker: None, ..self }
    }
}

/// What was spawned from a level's file. It is reflected so that a copy from a saved scene can be replaced.
#[derive(Component, Default, Reflect)]
#[reflect(Component, Default)]
#[require(Transform, Visibility)]
struct LevelScenery;

type Failure = Box<dyn std::error::Error>;

#[derive(Component, Default)]
enum Progress {
    #[default]
    New,
    Gltf(Handle<Gltf>),
    /// One that the path names, as `keep.glb#Scene1` does.
    Scene(Handle<WorldAsset>),
    Obj(Handle<ObjLevel>),
    Spawning,
    Baking(Task<Result<BakedMesh, surefoot_sim::Error>>),
    Done,
}

#[derive(SystemParam)]
struct Files<'w, 's> {
    server: Option<Res<'w, AssetServer>>,
    gltfs: Option<Res<'w, Assets<Gltf>>>,
    objs: Option<Res<'w, Assets<ObjLevel>>>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    scenes: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>)>,
    scenery: Query<'w, 's, Entity, With<LevelScenery>>,
    children: Query<'w, 's, &'static Children>,
}

impl Files<'_, '_> {
    fn open(&self, path: &str) -> Result<Progress, Failure> {
        if path.is_empty() {
            return Ok(Progress::Spawning);
        }
        let server = self.server.as_ref().ok_or("it needs `AssetPlugin`")?;
        if path.to_lowercase().ends_with(".obj") {
            return Ok(Progress::Obj(server.load(path.to_owned())));
        }
        self.gltfs.as_ref().ok_or("it needs `GltfPlugin`")?;
        let path = AssetPath::try_parse(path)?.into_owned();
        Ok(if path.label().is_some() {
            Progress::Scene(server.load(path))
        } else {
            Progress::Gltf(server.load(path))
        })
    }

    fn check(&self, file: impl Into<UntypedAssetId>) -> Result<(), Failure> {
        match self.server.as_ref().map(|server| server.load_state(file)) {
            Some(LoadState::Failed(why)) => Err(why.into()),
            _ => Ok(()),
        }
    }

    fn has_spawned(&self, level: Entity) -> Result<bool, Failure> {
        let mut is_complete = true;
        for (root, instance) in self.scenes.iter_many(self.children.iter_descendants(level).chain([level])) {
            self.check(&root.0)?;
            let spawned = self.spawner.as_ref().zip(instance);
            is_complete &= spawned.is_some_and(|(spawner, instance)| spawner.instance_is_ready(**instance));
        }
        Ok(is_complete)
    }
}

/// The next stage, if the level has come to it.
fn advance(
    (entity, level, progress): (Entity, &Level, &mut Progress),
    (files, nodes): (&Files, &Nodes),
    commands: &mut Commands,
) -> Result<Option<Progress>, Failure> {
    match progress {
        Progress::New => {
            let old = files.scenery.iter_many(files.children.get(entity).into_iter().flatten());
            old.for_each(|old| commands.entity(old).despawn());
            files.open(&level.path).map(Some)
        }
        Progress::Gltf(handle) => {
            files.check(&*handle)?;
            let Some(file) = files.gltfs.as_ref().and_then(|gltfs| gltfs.get(&*handle)) else {
                return Ok(None);
            };
            let scene = file.default_scene.as_ref().or(file.scenes.first()).ok_or("it has no scene")?;
            Ok(Some(Progress::Scene(scene.clone())))
        }
        Progress::Scene(scene) => {
            commands.spawn((LevelScenery, WorldAssetRoot(scene.clone()), ChildOf(entity)));
            Ok(Some(Progress::Spawning))
        }
        Progress::Obj(handle) => {
            files.check(&*handle)?;
            let Some(file) = files.objs.as_ref().and_then(|objs| objs.get(&*handle)) else { return Ok(None) };
            file.spawn(commands.spawn((LevelScenery, ChildOf(entity))));
            Ok(Some(Progress::Spawning))
        }
        Progress::Spawning => {
            if !files.has_spawned(entity)? {
                return Ok(None);
            }
            if let Some(mesh) = nodes.missing_mesh(entity, &files.children) {
                return files.check(mesh).map(|()| None);
            }
            let tuning = level.walker.clone().unwrap_or_default().settings()?;
            let geometry = nodes.make_solid(entity, commands)?;
            let Level { cell_size, has_links, .. } = *level;
            let bake = async move {
                let walks =
                    NavBaker::new(&tuning.body).cell_size(cell_size).add_geometry(&geometry, |_| 0).bake()?;
                if has_links {
                    find_links(&walks.mesh(), &geometry.bake()?, &tuning, &|_| {})
                } else {
                    Ok(walks)
                }
            };
            Ok(Some(match level.walker {
                Some(_) => Progress::Baking(BAKE_THREAD.spawn(bake)),
                None => Progress::Done,
            }))
        }
        Progress::Baking(task) => {
            let Some(baked) = check_ready(task) else { return Ok(None) };
            commands.entity(entity).insert(Navmesh::new(baked?));
            Ok(Some(Progress::Done))
        }
        Progress::Done => Ok(None),
    }
}

fn build(
    mut commands: Commands,
    mut levels: Query<(Entity, Ref<Level>, &mut Progress, &mut LevelState)>,
    (files, nodes): (Files, Nodes),
) {
    for (entity, level, mut progress, mut state) in &mut levels {
        if level.is_changed() {
            *progress = Progress::New;
        }
        match advance((entity, &level, &mut progress), (&files, &nodes), &mut commands) {
            Ok(None) => {}
            Ok(Some(next)) => {
                state.set_if_neq(match next {
                    Progress::Baking(_) => LevelState::Baking,
                    Progress::Done => LevelState::Ready,
                    _ => LevelState::Loading,
                });
                *progress = next;
            }
            Err(why) => {
                error!("the level `{}` has failed: {why}", level.path);
                *progress = Progress::Done;
                *state = LevelState::Failed;
            }
        }
    }
}

/// Bevy spawns a scene afresh, with no colliders, whenever its file is loaded again.
fn note_respawn(
    event: On<WorldInstanceReady>,
    parents: Query<&ChildOf>,
    mut levels: Query<&mut Progress>,
    bodies: Query<(), With<RigidBody>>,
) {
    let mut lineage = [event.entity].into_iter().chain(parents.iter_ancestors(event.entity));
    if let Some(owner) = lineage.find(|node| bodies.contains(*node))
        && let Ok(mut progress) = levels.get_mut(owner)
        && matches!(*progress, Progress::Baking(_) | Progress::Done)
    {
        *progress = Progress::Spawning;
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(Level, LevelScenery)>().add_systems(PreUpdate, build).add_observer(note_respawn);
}

pub(crate) fn register_assets(app: &mut App) {
    if app.is_plugin_added::<AssetPlugin>() && !app.world().contains_resource::<Assets<ObjLevel>>() {
        app.init_asset::<ObjLevel>().register_asset_loader(obj::Loader);
    }
}
