mod agents;
mod animation;
mod devices;
mod files;
mod looks;
#[path = "../../scenes/motor/mod.rs"]
mod motor;
#[path = "../moving.rs"]
mod moving;
mod own_moves;
mod peers;
mod physics;
mod playing;
mod plugin;
#[path = "../props.rs"]
mod props;
mod rollback;
mod saving;

use std::path::{Path, PathBuf};
use std::time::Duration;

use avian3d::collider_tree::ColliderTreeOptimization;
use avian3d::prelude::*;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::ecs::system::SystemState;
use bevy::gltf::GltfPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_surefoot::Colliders;
use bevy_surefoot::prelude::*;
use playing::Playing;
use surefoot::intent::Drive;
use surefoot::world::{Movement, Tags};
use surefoot_sim::course;
use surefoot_tests::{Host, Solid, StageOn};

use crate::trials::{self, earlier, indexed};

type Stage = StageOn<Avian>;

fn spawn(app: &mut App, solids: &[Solid]) {
    for solid in solids {
        let (corners, faces) = indexed(solid);
        let (center, collider) = match solid.as_box() {
            Some((center, size)) => (center.to_array().into(), Collider::cuboid(size.x, size.y, size.z)),
            None if solid.convex => (Vec3::ZERO, Collider::convex_hull(corners).unwrap()),
            None => (Vec3::ZERO, Collider::trimesh(corners, faces)),
        };
        let (layers, place) =
            (CollisionLayers::new(solid.layers, LayerMask::ALL), Transform::from_translation(center));
        let mut entity = app.world_mut().spawn((RigidBody::Static, collider, layers, place));
        if solid.material != default() {
            entity.insert(SurfaceMaterial::from(solid.material));
        }
        if solid.tags == Tags::WATER {
            entity.insert(Water)
        } else {
            entity.insert(SurfaceTags::new(solid.tags))
        };
    }
}

/// A headless app that runs one tick at 60 Hz in each update.
fn game(solids: &[Solid], add: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), SurefootPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    add(&mut app);
    app.finish();
    // Tests already run side by side.
    app.world_mut().resource_mut::<ColliderTreeOptimization>().use_async_tasks = false;
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.cleanup();
    spawn(&mut app, solids);
    app.update();
    app
}

/// Adds what loads glTF files from a folder, with nothing drawn.
fn load_from(app: &mut App, folder: &Path) {
    let assets = AssetPlugin { file_path: folder.to_str().unwrap().into(), ..default() };
    let loaders = (bevy::mesh::MeshPlugin, ImagePlugin::default(), GltfPlugin::default());
    app.add_plugins((assets, AnimationPlugin, WorldSerializationPlugin, loaders));
    app.world().resource::<AppTypeRegistry>().write().register_derived_types();
}

fn in_checkout(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)
}

fn our_assets() -> PathBuf {
    in_checkout("crates/bevy_surefoot/assets")
}

fn real_data() -> PathBuf {
    in_checkout(&std::env::var("SUREFOOT_DATA").unwrap())
}

/// Runs frames until something that other threads are working on is done.
fn wait_for(app: &mut App, mut is_done: impl FnMut(&mut World) -> bool) {
    for _ in 0..20_000 {
        if is_done(app.world_mut()) {
            return;
        }
        app.update();
        std::thread::sleep(Duration::from_millis(15));
    }
    panic!("it never finished");
}

fn drawn(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

fn play(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn character(app: &App, entity: Entity) -> &Character {
    app.world().get(entity).unwrap()
}

fn controls(app: &mut App, entity: Entity) -> Mut<'_, Controls> {
    app.world_mut().get_mut(entity).unwrap()
}

#[derive(Component, Default)]
struct Heard(Vec<Happening>);

/// Spawns a character that keeps its events.
fn listened(app: &mut App, bundle: impl Bundle) -> Entity {
    let listen = |event: On<CharacterEvent>, mut heard: Query<&mut Heard>| {
        heard.get_mut(event.entity).unwrap().0.push(event.kind.clone());
    };
    app.world_mut().spawn((bundle, Heard::default())).observe(listen).id()
}

fn heard(app: &App, entity: Entity, wanted: impl Fn(&Happening) -> bool) -> usize {
    app.world().get::<Heard>(entity).unwrap().0.iter().filter(|it| wanted(it)).count()
}

struct Avian(App, Vec<Entity>, SystemState<Colliders<'static, 'static>>);

impl Host for Avian {
    fn new(solids: &[Solid], platforms: &[glam::Vec3]) -> Self {
        // Nothing here is dynamic, and substeps are most of what a tick costs.
        let mut app = game(solids, |app| _ = app.insert_resource(SubstepCount(1)));
        let boxes =
            platforms.iter().map(|size| (RigidBody::Kinematic, Collider::cuboid(size.x, size.y, size.z)));
        let bodies = boxes.map(|body| app.world_mut().spawn((body, SleepingDisabled)).id()).collect();
        app.update();
        let state = SystemState::new(app.world_mut());
        Self(app, bodies, state)
    }

    fn move_platforms(&mut self, movements: &[Movement], seconds: f32) {
        for (body, movement) in self.1.iter().zip(movements) {
            let start = earlier(movement, seconds);
            self.0.world_mut().entity_mut(*body).insert((
                Position(start.position.to_array().into()),
                Rotation(Quat::from_array(start.rotation.into())),
                LinearVelocity(movement.velocity.to_array().into()),
                AngularVelocity(movement.spin.to_array().into()),
            ));
        }
        self.0.world_mut().resource_mut::<Time>().advance_by(Duration::from_secs_f32(seconds));
        self.0.world_mut().run_schedule(FixedPostUpdate);
    }

    fn visit(&mut self, run: &mut dyn FnMut(&dyn surefoot::world::World)) {
        run(&self.2.get(self.0.world()).unwrap().world());
    }
}

#[test]
fn the_world_conforms() {
    trials::conforms::<Avian>();
}

#[test]
fn a_step_gathers_what_is_near_and_allocates_nothing() {
    trials::gathers::<Avian>();
}

#[test]
fn the_lap_is_the_built_in_levels() {
    let mut app = game(&trials::solids(&course::geometry()), |_| {});
    let start = Transform::default().looking_to(Vec3::X, Vec3::Y);
    let hero = app.world_mut().spawn((Character::default(), Tuning::from(course::TUNING), start)).id();
    trials::laps_the_course(|intent| {
        let (Drive::Stick(stick), mut controls) = (intent.drive, controls(&mut app, hero)) else {
            unreachable!()
        };
        (controls.movement, controls.buttons) = (stick.to_array().into(), intent.buttons);
        intent.blow.iter().for_each(|blow| controls.strike(blow.velocity.to_array().into(), blow.stun));
        app.update();
        character(&app, hero).position().into()
    });
}
