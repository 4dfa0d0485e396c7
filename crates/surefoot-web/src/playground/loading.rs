//! The slow part of opening a level. The page runs it in a worker, which it can watch and stop.

use surefoot::math::Vec3;
use surefoot_adapter::nav::Mesh;
use surefoot_level::Level;
use surefoot_sim::{Geometry, LevelOptions, NavBaker, course, find_links, soak};
use wasm_bindgen::prelude::*;

use super::{reports, yard};

#[wasm_bindgen]
extern "C" {
    /// A worker's way to tell its page.
    #[wasm_bindgen(js_name = postMessage)]
    fn report_progress(share: f32);
}

/// A level as plain values, which can cross from a worker.
#[wasm_bindgen(getter_with_clone)]
pub struct Baked {
    pub level: Vec<u8>,
    pub navmesh: Vec<u8>,
    pub spawn: Vec<f32>,
    /// JSON for each part that is drawn, and the corners of those in turn.
    pub parts: String,
    pub corners: Vec<f32>,
    pub warnings: Vec<String>,
}

#[wasm_bindgen]
impl Baked {
    pub fn course() -> Result<Self, JsError> {
        Self::of(&yard::geometry(), yard::SPAWN)
    }

    /// `up` is `y`, `z`, or nothing to be warned if +Y looks wrong.
    pub fn file(bytes: &[u8], name: &str, scale: f32, up: Option<String>) -> Result<Self, JsError> {
        let up = up.map(|axis| axis.parse()).transpose()?;
        let geometry = Geometry::from_bytes_with(bytes, name, LevelOptions::scaled(scale).with_up(up))?;
        let spawn =
            soak::spawn(&geometry, &course::TUNING).map_err(|why| JsError::new(&format!("{name}: {why}")))?;
        Self::of(&geometry, spawn)
    }

    /// The navmesh again, with the scout's links. They take longer, so the page plays meanwhile.
    #[wasm_bindgen(js_name = findLinks)]
    pub fn find_links(level: &[u8], navmesh: &[u8]) -> Result<Vec<u8>, JsError> {
        let level = Level::from_bytes(level)?;
        let mesh = Mesh::from_bytes(navmesh)?;
        Ok(find_links(&mesh, &level, &course::TUNING, &|_| {})?.as_bytes().to_vec())
    }

    /// The most bytes in a level's file.
    pub fn limit() -> f64 {
        surefoot_sim::limits::ASSET_BYTES as f64
    }
}

impl Baked {
    fn of(geometry: &Geometry, spawn: Vec3) -> Result<Self, JsError> {
        let level = geometry.bake()?;
        let size = level.level().bounds().map_or(Vec3::ONE, |bounds| bounds.max - bounds.min);
        // Coarse enough to bake in a few seconds.
        let cell = (size.x.max(size.z) / 600.0).max(0.15);
        let navmesh = NavBaker::new(&course::TUNING.body)
            .cell_size(cell)
            .add_geometry(geometry, |_| 0)
            .bake_with_progress(&|done, all| report_progress(done as f32 / all as f32))?;
        let drawn = || geometry.parts.iter().filter(|part| !part.name.starts_with("barrier "));
        let corners = drawn().flat_map(|part| part.triangles.as_flattened());
        Ok(Self {
            level: level.as_bytes().to_vec(),
            navmesh: navmesh.as_bytes().to_vec(),
            spawn: spawn.to_array().into(),
            parts: drawn().map(reports::part).collect::<serde_json::Value>().to_string(),
            corners: corners.flat_map(Vec3::to_array).collect(),
            warnings: geometry.warnings().to_vec(),
        })
    }
}
