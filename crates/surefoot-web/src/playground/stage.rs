//! A level, with its navmesh and the places that agents use.

use surefoot::Tick;
use surefoot::math::Vec3;
use surefoot::world::{Ray, World};
use surefoot_adapter::nav::BakedMesh;
use surefoot_adapter::{NavPlanner, Planner};
use surefoot_level::{BakedLevel, Level};
use wasm_bindgen::prelude::*;

use super::yard;

/// The metres under the level at which the player has fallen out of it.
const ABYSS: f32 = 15.0;

#[wasm_bindgen]
pub struct Stage {
    pub(super) level: BakedLevel,
    pub(super) navmesh: BakedMesh,
    pub(super) is_course: bool,
    pub(super) spawn: Vec3,
    pub(super) bottom: f32,
    /// Where the crowd strolls to.
    pub(super) stops: Vec<Vec3>,
    /// The guard's patrol.
    pub(super) patrol: Vec<Vec3>,
}

#[wasm_bindgen]
impl Stage {
    /// From the parts of a `Baked`.
    #[wasm_bindgen(constructor)]
    pub fn new(level: Vec<u8>, navmesh: Vec<u8>, spawn: &[f32], is_course: bool) -> Result<Self, JsError> {
        let level = BakedLevel::from_bytes(level)?;
        let navmesh = BakedMesh::from_bytes(navmesh)?;
        let spawn = Vec3::from(<[f32; 3]>::try_from(spawn)?);
        let bottom = level.level().bounds().map_or(spawn.y, |bounds| bounds.min.y) - ABYSS;

        // A sunflower's seeds lie evenly over a disc.
        let seeds = (1..=60u8).map(f32::from).map(|nth| Vec3::X.rotate_y(2.4 * nth) * (1.1 * nth.sqrt()));
        let middle = Vec3::Y * 1.2 + if is_course { yard::SQUARE } else { spawn };
        let ground = seeds.filter_map(|seed| level.ray(&Ray::new(middle + seed, Vec3::NEG_Y, 4.0)));
        let planner = NavPlanner::new(navmesh.mesh());
        let is_reachable = |place: &Vec3| planner.way(spawn, *place).is_some_and(|way| !way.partial);
        let stops: Vec<_> =
            ground.map(|hit| hit.point).filter(|at| at.distance(spawn) > 2.0).filter(is_reachable).collect();
        let patrol =
            if is_course { yard::PATROL.into() } else { stops.iter().rev().take(3).copied().collect() };
        Ok(Self { level, navmesh, is_course, spawn, bottom, stops, patrol })
    }
}

impl Stage {
    /// Calls `visit` with the world as it is at the end of that tick.
    pub(super) fn with_world<T>(&self, ticks: u32, tick: Tick, visit: impl FnOnce(&Level<'_>) -> T) -> T {
        let lorry = yard::lorry(ticks, tick);
        visit(&self.level.level().with_movers(if self.is_course { &lorry } else { &[] }))
    }

    /// The ground where a ray meets the level, or at the foot of the wall that it meets.
    pub(super) fn ground_along(&self, origin: &[f32], direction: &[f32]) -> Option<Vec3> {
        let ray = Ray::new(<[f32; 3]>::try_from(origin).ok()?, <[f32; 3]>::try_from(direction).ok()?, 1e3);
        let hit = self.level.ray(&ray)?;
        let under = self.level.ray(&Ray::new(hit.point + hit.normal * 0.6, Vec3::NEG_Y, 1e3));
        Some(if hit.normal.y > 0.7 { hit.point } else { under.unwrap_or(hit).point })
    }
}
