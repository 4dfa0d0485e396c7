//! Characters in Bevy: a step on Avian's colliders beside one on the built-in level, and beside Avian's move-and-slide.

mod chasers;
mod walkers;

use std::error::Error;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_surefoot::{SurefootPlugin, SurfaceTags};
use serde_json::{Value, json};
use surefoot_sim::Geometry;
use walkers::{MoveAndSlider, OnColliders};

use crate::characters::{Ours, Scene, Venue};
use crate::timing::{Lap, ROUNDS};

/// An app with a triangle mesh for each part, as a `Level` makes them. It runs one tick in each update.
fn game(geometry: &Geometry) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), SurefootPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    for part in &geometry.parts {
        let corners = part.triangles.iter().flatten().map(|corner| corner.to_array().into()).collect();
        let faces = (0..part.triangles.len() as u32).map(|nth| [0, 1, 2].map(|corner| 3 * nth + corner));
        let collider = Collider::trimesh(corners, faces.collect());
        app.world_mut().spawn((RigidBody::Static, collider, SurfaceTags::new(part.tags)));
    }
    (0..3).for_each(|_| app.update());
    app
}

struct Row {
    scene: String,
    built_in: Lap,
    on_avian: Lap,
    move_and_slide: Lap,
}

impl Row {
    fn measure(scene: Scene<'_>) -> Result<Self, Box<dyn Error>> {
        eprintln!("timing {}", scene.name);
        let baked = scene.geometry.bake()?;
        let lowest = baked.level().bounds().ok_or("the level has no triangles")?.min.y - 2.0;
        let mut ours = Ours::new(baked.level())?;
        let mut on_colliders = OnColliders::new(game(scene.geometry))?;
        let mut slider = MoveAndSlider::new(game(scene.geometry));
        let (mut built_in, mut on_avian, mut move_and_slide) = (Vec::new(), Vec::new(), Vec::new());
        for share in scene.players.chunks(scene.players.len() / ROUNDS) {
            built_in.push(scene.lap(&mut ours, &scene.players, &[], lowest));
            on_avian.push(scene.lap(&mut on_colliders, &scene.players, &[], lowest));
            move_and_slide.push(scene.lap(&mut slider, share, &[], lowest));
        }
        Ok(Self {
            scene: scene.name,
            built_in: Lap::median(built_in),
            on_avian: Lap::median(on_avian),
            move_and_slide: Lap::mean(&move_and_slide),
        })
    }

    fn json(&self) -> Value {
        json!({
            "scene": self.scene,
            "built_in_ns": self.built_in.ns,
            "ns": self.on_avian.ns,
            "peer_ns": self.move_and_slide.ns,
        })
    }

    fn print(&self) {
        let Self { scene, built_in, on_avian, move_and_slide } = self;
        print!("{scene:36}{:9.0}{:9.0}{:7.2}", built_in.ns, on_avian.ns, on_avian.ns / built_in.ns);
        print!("{:16.0}{:7.1}", move_and_slide.ns, move_and_slide.ns / on_avian.ns);
        for ((what, ours), (_, peer)) in on_avian.work.iter().zip(&move_and_slide.work) {
            print!("   {what} {ours:.2} / {peer:.2}");
        }
        println!();
    }
}

pub(crate) fn report(
    venues: &[Venue],
    wanted: &dyn Fn(&str) -> bool,
    as_json: bool,
) -> Result<(), Box<dyn Error>> {
    // On a small machine Bevy would keep all but one core for loading.
    let threads = bevy::tasks::ComputeTaskPool::get_or_init(default).thread_num();
    let scenes = venues.iter().map(|venue| Scene::new("plain", 0, venue)).filter(|scene| wanted(&scene.name));
    let rows = scenes.map(Row::measure).collect::<Result<Vec<_>, _>>()?;
    let chase = wanted("chasers").then(chasers::measure).transpose()?;
    if as_json {
        let chasers = chase.map(|(chase, cores)| json!({ "ticks": chase.json(), "busy_cores": cores }));
        println!("{}", json!({ "plain": rows.iter().map(Row::json).collect::<Value>(), "chasers": chasers }));
        return Ok(());
    }
    println!("{:36} built-in on Avian  times  move-and-slide  times", "ns");
    rows.iter().for_each(Row::print);
    if let Some((chase, cores)) = chase {
        println!("\n{chase}, with {cores:.1} of {threads} cores busy");
    }
    Ok(())
}
