//! An archipelago's triangles and its paths.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_landmass::debug::{DebugDrawer, LineType, PointType, TriangleType, draw_archipelago_debug};
use bevy_landmass::prelude::*;
use bevy_landmass::{PathStep, PermittedAnimationLinks, PointSampleDistance3d};
use surefoot::agent::NavMesh;
use surefoot::math::Vec3 as Point;
use surefoot_adapter::{Planner, Walkable, Way};

use super::Chosen;
use crate::convert;

/// An archipelago's ground, as of the islands listed.
#[derive(Component)]
pub(crate) struct Survey {
    islands: Vec<(usize, GlobalTransform)>,
    triangles: Triangles,
    walkable: Option<Walkable>,
    /// landmass takes up a change in its own time, so a survey is repeated until two agree.
    settled: bool,
}

/// The debug view is the only one that landmass gives of its polygons.
#[derive(Default, PartialEq)]
struct Triangles {
    all: Vec<[Point; 3]>,
    /// How many of the last are the flat fan of one polygon.
    fan: usize,
    /// Of a height mesh's triangle, so far.
    corners: Vec<Point>,
}

impl DebugDrawer<ThreeD> for Triangles {
    fn add_point(&mut self, _: PointType, _: Vec3) {}

    /// After each polygon's fan come the edges of its height mesh, if it has one, three to a triangle. They replace the fan.
    fn add_line(&mut self, kind: LineType, [from, _]: [Vec3; 2]) {
        let fan = std::mem::take(&mut self.fan);
        if kind == LineType::HeightEdge {
            self.all.truncate(self.all.len() - fan);
            self.corners.push(convert(from));
            if let [a, b, c] = self.corners[..] {
                self.all.push([a, b, c]);
                self.corners.clear();
            }
        }
    }

    fn add_triangle(&mut self, _: TriangleType, corners: [Vec3; 3]) {
        let corners: [Point; 3] = corners.map(convert);
        // A fan's triangles all end in the polygon's centre.
        let goes_on = self.all.last().is_some_and(|last| last[2] == corners[2]);
        self.fan = if goes_on { self.fan + 1 } else { 1 };
        self.all.push(corners);
    }
}

pub(crate) fn survey(
    mut commands: Commands,
    mut archipelagos: Query<(Entity, &Archipelago3d, Option<&mut Survey>)>,
    islands: Query<(&ArchipelagoRef3d, &NavMeshHandle3d, &GlobalTransform), With<Island>>,
    meshes: Option<Res<Assets<NavMesh3d>>>,
) {
    for (entity, archipelago, known) in &mut archipelagos {
        let own = islands.iter().filter(|island| island.0.entity == entity);
        let islands: Vec<_> = own
            .filter_map(|(_, mesh, place)| {
                Some((Arc::as_ptr(&meshes.as_ref()?.get(&mesh.0)?.nav_mesh).addr(), *place))
            })
            .collect();
        let (known, mut triangles) = (known.filter(|known| known.islands == islands), Triangles::default());
        if known.as_ref().is_some_and(|known| known.settled)
            || draw_archipelago_debug(archipelago, &mut triangles).is_err()
        {
            continue;
        }
        match known.filter(|known| known.triangles == triangles) {
            Some(mut known) => known.settled = islands.is_empty() || known.walkable.is_some(),
            None => {
                let walkable =
                    Walkable::new(&triangles.all).inspect_err(|why| warn!("a navmesh is unusable: {why}"));
                let walkable = walkable.ok().filter(|_| !triangles.all.is_empty());
                commands.entity(entity).insert(Survey { islands, triangles, walkable, settled: false });
            }
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Archipelagos<'w, 's> {
    users: Query<'w, 's, &'static ArchipelagoRef3d>,
    surveyed: Query<'w, 's, (&'static Archipelago3d, &'static Survey)>,
}

impl Archipelagos<'_, '_> {
    /// The agent's planner, if it asks for an archipelago.
    pub(super) fn of(&self, agent: Entity) -> Option<Chosen<'_>> {
        Some(match self.surveyed.get(self.users.get(agent).ok()?.entity) {
            Ok((archipelago, Survey { walkable: Some(mesh), .. })) => {
                Chosen::Landmass(Landmass(archipelago, mesh))
            }
            _ => Chosen::Pending,
        })
    }
}

pub(crate) struct Landmass<'a>(&'a Archipelago3d, &'a Walkable);

impl Planner for Landmass<'_> {
    fn mesh(&self) -> &dyn NavMesh {
        self.1
    }

    fn way(&self, from: Point, to: Point) -> Option<Way> {
        let sample = |point: Point| {
            let near = self.1.survey(point, 0.0, &mut |_| {})?;
            self.0.sample_point(convert(near), &PointSampleDistance3d::from_agent_radius(2.0)).ok()
        };
        let steps =
            self.0.find_path(&sample(from)?, &sample(to)?, &default(), PermittedAnimationLinks::All).ok()?;
        let mut way = Way::default();
        for step in steps.iter().skip(usize::from(steps.len() > 1)) {
            match *step {
                PathStep::Waypoint(point) => way.points.push(convert(point)),
                PathStep::AnimationLink { start_point, end_point, .. } => {
                    way.links.push(way.points.len() as u32);
                    way.points.extend([start_point, end_point].map(convert::<Point>));
                }
            }
        }
        Some(way)
    }
}
