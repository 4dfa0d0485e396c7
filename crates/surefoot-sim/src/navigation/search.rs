//! The way across the polygons.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, PathStep,
    PermittedAnimationLinks, PointSampleDistance3d, Transform, XYZ,
};

use super::polygons::{Polygons, Spot, height_on};
use crate::error::Error;

pub(super) struct Search(Archipelago<XYZ>);

/// landmass has +Z up.
fn theirs(point: Vec3) -> landmass::Vec3 {
    landmass::Vec3::new(point.x, -point.z, point.y)
}

/// A spot moved a hair into its polygon, so that there is no doubt which one it is on.
fn inset(polygons: &Polygons, spot: Spot) -> Spot {
    let corners = &polygons.all[spot.polygon as usize].corners;
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    Spot { point: spot.point.move_towards(middle, 2e-3), ..spot }
}

impl Search {
    pub(super) fn new(polygons: &Polygons) -> Result<Self, Error> {
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(0.5));
        let usable = || polygons.all.iter().filter(|polygon| polygon.has_area());
        if let Some(last) = usable().flat_map(|polygon| &polygon.vertices).max() {
            let mut vertices = vec![landmass::Vec3::ZERO; usize::from(*last) + 1];
            for (index, corner) in usable().flat_map(|polygon| polygon.vertices.iter().zip(&polygon.corners))
            {
                vertices[usize::from(*index)] = theirs(*corner);
            }
            let faces: Vec<_> =
                usable().map(|polygon| polygon.vertices.iter().copied().map(usize::from).collect()).collect();
            let mesh = NavigationMesh {
                vertices,
                polygon_type_indices: vec![0; faces.len()],
                polygons: faces,
                height_mesh: None,
            };
            let mesh = mesh.validate().map_err(|error| {
                Error::new(format_args!(
                    "the navmesh is not sound ({error}): try another `navmesh.cell_size`"
                ))
            })?;
            archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh)));
        }
        archipelago.update(1.0);
        Ok(Self(archipelago))
    }

    /// The corners after `from`, ending with `to`.
    pub(super) fn corners(&self, polygons: &Polygons, from: Spot, to: Spot) -> Option<Vec<Vec3>> {
        let (start, end) = (inset(polygons, from), inset(polygons, to));
        if polygons.sees(start, end) {
            return Some(vec![to.point]);
        }
        let sample = |spot: Spot| {
            let corners = &polygons.all[spot.polygon as usize].corners;
            let height = height_on(
                corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]),
                spot.point.xz(),
            )?;
            self.0
                .sample_point(
                    theirs(spot.point.with_y(height)),
                    &PointSampleDistance3d::from_agent_radius(1.0),
                )
                .ok()
        };
        let steps = self
            .0
            .find_path(&sample(start)?, &sample(end)?, &HashMap::new(), PermittedAnimationLinks::All)
            .ok()?;
        let inner = steps.get(1..steps.len() - 1).unwrap_or_default().iter().filter_map(|step| match step {
            PathStep::Waypoint(point) => polygons.locate(Vec3::new(point.x, point.z, -point.y)),
            PathStep::AnimationLink { .. } => None,
        });
        let spots: Vec<_> = [from].into_iter().chain(inner).chain([to]).collect();

        // The search goes by the middles of edges, and so may bend where nothing is in the way.
        let (mut corners, mut at) = (Vec::new(), 0);
        while at + 1 < spots.len() {
            let visible =
                |later: &usize| polygons.sees(inset(polygons, spots[at]), inset(polygons, spots[*later]));
            at = (at + 2..spots.len().min(at + 12)).rev().find(visible).unwrap_or(at + 1);
            corners.push(spots[at].point);
        }
        Some(corners)
    }
}
