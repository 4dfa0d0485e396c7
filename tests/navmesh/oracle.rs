//! landmass over the same polygons as a mesh. The benchmarks use this file too.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::Vec3;
use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, PathStep,
    PermittedAnimationLinks, PointSampleDistance3d, Transform, XYZ,
};
use surefoot_nav::Mesh;

pub struct Oracle {
    archipelago: Archipelago<XYZ>,
    reach: PointSampleDistance3d,
}

/// landmass has +Z up.
fn theirs(point: Vec3) -> landmass::Vec3 {
    landmass::Vec3::new(point.x, -point.z, point.y)
}

/// The corners, and each polygon as indices into them. Polygons share a corner only where the mesh joins them.
fn indexed(mesh: &Mesh<'_>) -> (Vec<Vec3>, Vec<Vec<usize>>) {
    fn root(parents: &[usize], corner: usize) -> usize {
        if parents[corner] == corner { corner } else { root(parents, parents[corner]) }
    }
    let mut corners = Vec::new();
    let mut runs = HashMap::new();
    for polygon in mesh.polygons() {
        let first = corners.len();
        corners.extend(polygon.corners());
        runs.insert(polygon.index(), first..corners.len());
    }
    let mut parents: Vec<_> = (0..corners.len()).collect();
    for polygon in mesh.polygons() {
        for (corner, neighbour) in runs[&polygon.index()].clone().zip(polygon.neighbours()) {
            let gap = |other: &usize| (corners[*other] - corners[corner]).with_y(0.0).length().to_bits();
            if let Some(same) = neighbour.and_then(|neighbour| runs[&neighbour].clone().min_by_key(gap)) {
                let [a, b] = [corner, same].map(|corner| root(&parents, corner));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    // Two borders between the same corners would be joined by landmass, so the second gets a corner in its middle.
    let mut borders = HashSet::new();
    let mut polygons = Vec::new();
    for polygon in mesh.polygons() {
        let shared: Vec<_> = runs[&polygon.index()].clone().map(|corner| root(&parents, corner)).collect();
        let mut indices = Vec::new();
        for (at, neighbour) in polygon.neighbours().enumerate() {
            let [from, to] = [shared[at], shared[(at + 1) % shared.len()]];
            indices.push(from);
            if neighbour.is_none() && !borders.insert([from.min(to), from.max(to)]) {
                indices.push(corners.len());
                corners.push(corners[from].midpoint(corners[to]));
            }
        }
        polygons.push(indices);
    }
    (corners, polygons)
}

impl Oracle {
    /// `mesh` has +Y up.
    pub fn new(mesh: &Mesh<'_>) -> Self {
        let (corners, outlines) = indexed(mesh);
        let mut vertices: Vec<_> = corners.into_iter().map(theirs).collect();
        let mut polygons = Vec::new();
        for outline in outlines {
            let corner = |at: usize| outline[at % outline.len()];
            let is_dent = |at: usize| {
                let [a, b, c] = [at, at + 1, at + 2].map(|at| vertices[corner(at)].truncate());
                (c - b).perp_dot(a - b) < 0.0
            };
            // landmass refuses a corner that rounding has put a hair out of line, so such a polygon goes in as a fan.
            if (0..outline.len()).any(is_dent) {
                let middle = outline.iter().map(|index| vertices[*index]).sum::<landmass::Vec3>();
                polygons
                    .extend((0..outline.len()).map(|at| vec![vertices.len(), corner(at), corner(at + 1)]));
                vertices.push(middle / outline.len() as f32);
            } else {
                polygons.push(outline);
            }
        }
        let polygon_type_indices = vec![0; polygons.len()];
        let theirs = NavigationMesh { vertices, polygon_type_indices, polygons, height_mesh: None };
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(0.5));
        archipelago.add_island(Island::new(Transform::default(), Arc::new(theirs.validate().unwrap())));
        archipelago.update(1.0);
        let mut reach = PointSampleDistance3d::from_agent_radius(0.5);
        reach.distance_above = 0.5 * mesh.body().height;
        reach.distance_below = 0.5 * mesh.body().height;
        Self { archipelago, reach }
    }

    /// The start and each corner after it.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let sample = |point| self.archipelago.sample_point(theirs(point), &self.reach).ok();
        let (from, to) = (sample(from)?, sample(to)?);
        let steps =
            self.archipelago.find_path(&from, &to, &HashMap::new(), PermittedAnimationLinks::All).ok()?;
        let corners = steps.iter().filter_map(|step| match step {
            PathStep::Waypoint(point) => Some(Vec3::new(point.x, point.z, -point.y)),
            PathStep::AnimationLink { .. } => None,
        });
        Some(corners.collect())
    }
}
