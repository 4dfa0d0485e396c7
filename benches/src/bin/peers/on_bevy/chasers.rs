//! The chase through the town as a Bevy app, with whole frames timed by the clock on the wall.

use std::error::Error;
use std::time::Instant;

use bevy::prelude::*;
use bevy_surefoot::prelude::*;
use cpu_time::ProcessTime;
use surefoot_adapter::nav::BakedMesh;
use surefoot_sim::{Geometry, NavBaker};

use crate::chasers::{Chase, map, quarrys_goals, starts};

fn at_speed(speed: f32) -> AgentTuning {
    let mut tuning = AgentTuning::default();
    tuning.travel.speed = speed;
    tuning.route.stop_distance = 1.5;
    tuning
}

/// The nanoseconds of each frame.
fn play(town: &Geometry, navmesh: &BakedMesh) -> Vec<f64> {
    let mut app = super::game(town);
    app.world_mut().spawn(Navmesh::new(navmesh.clone()));
    let quarry = app.world_mut().spawn((Agent::Rest, at_speed(4.5))).id();
    for start in starts() {
        let place = Transform::from_translation(start.to_array().into());
        app.world_mut().spawn((Agent::Chase(quarry), at_speed(3.5), place));
    }
    // Spawning is not timed.
    app.update();
    let frame = |goal: glam::Vec3| {
        app.world_mut().entity_mut(quarry).insert(Agent::Go(goal.to_array().into()));
        let start = Instant::now();
        app.update();
        start.elapsed().as_nanos() as f64
    };
    quarrys_goals().map(frame).collect()
}

/// With how many cores were busy, as a mean.
pub(super) fn measure() -> Result<(Chase, f64), Box<dyn Error>> {
    let town = map().geometry();
    let mut baker = NavBaker::new(&surefoot::Tuning::ADVENTURE.body);
    for part in &town.parts {
        baker.add_mesh(part.triangles.iter().copied(), part.tags, 0);
    }
    let navmesh = baker.bake()?;
    let (wall, cores) = (Instant::now(), ProcessTime::now());
    let chase = Chase::of(|| play(&town, &navmesh));
    Ok((chase, cores.elapsed().as_secs_f64() / wall.elapsed().as_secs_f64()))
}
