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
struct Triangles(Vec<[Point; 3]>);

impl DebugDrawer<ThreeD> for Triangles {
    fn add_point(&mut self, _: PointType, _: Vec3) {}

    fn add_line(&mut self, _: LineType, _: [Vec3; 2]) {}

    fn add_triangle(&mut self, _: TriangleType, corners: [Vec3; 3]) {
        self.0.push(corners.map(convert));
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
                    Walkable::new(&triangles.0).inspect_err(|why| warn!("a navmesh is unusable: {why}"));
                let walkable = walkable.ok().filter(|_| !triangles.0.is_empty());
                commands.entity(entity).insert(Survey { islands, triangles, walkable, settled: false });
            }
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Planners<'w, 's> {
    users: Query<'w, 's, &'static ArchipelagoRef3d>,
    surveyed: Query<'w, 's, (&'static Archipelago3d, &'static Survey)>,
}

impl Planners<'_, '_> {
    /// Calls `run` with an agent's planner, and with whether it may set off: not while its navmesh is on its way.
    pub(crate) fn with<T>(&self, agent: Entity, run: impl FnOnce(Option<&dyn Planner>, bool) -> T) -> T {
        let Ok(wanted) = self.users.get(agent) else { return run(None, true) };
        match self.surveyed.get(wanted.entity) {
            Ok((archipelago, Survey { walkable: Some(mesh), .. })) => {
                run(Some(&Landmass(archipelago, mesh)), true)
            }
            _ => run(None, false),
        }
    }
}

struct Landmass<'a>(&'a Archipelago3d, &'a Walkable);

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
