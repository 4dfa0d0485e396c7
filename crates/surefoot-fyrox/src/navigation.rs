//! Fyrox's navmesh as a planner. landmass searches it, since Fyrox's own search gives up on most detours.

use std::collections::HashMap;
use std::error::Error;
use std::fmt;
use std::sync::Arc;

use fyrox::core::algebra::Vector3;
use fyrox::core::log::Log;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::navmesh::NavigationalMesh;
use fyrox::scene::node::Node;
use landmass::{
    Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, PathStep,
    PermittedAnimationLinks, PointSampleDistance3d, Transform, XYZ,
};
use surefoot::agent::NavMesh;
use surefoot::math::Vec3;
use surefoot_adapter::{Planner, Walkable, Way};

use crate::space::convert;

/// Each navmesh that an agent has named, as it was when last seen.
#[derive(Clone, Default)]
pub(crate) struct Navmeshes(HashMap<Handle<Node>, Seen>);

#[derive(Clone)]
struct Seen {
    vertices: Vec<Vector3<f32>>,
    triangles: Vec<TriangleDefinition>,
    surveyed: Option<Arc<Surveyed>>,
}

struct Surveyed(Walkable, Archipelago<XYZ>);

impl fmt::Debug for Navmeshes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

impl Navmeshes {
    /// The planner for a navigational mesh as it is now.
    pub(crate) fn planner(&mut self, graph: &Graph, node: Handle<Node>) -> Option<&dyn Planner> {
        let mesh = graph.try_get_of_type::<NavigationalMesh>(node).ok()?.navmesh_ref();
        let (vertices, triangles) = (mesh.vertices(), mesh.triangles());
        if !self.0.get(&node).is_some_and(|seen| seen.vertices == vertices && seen.triangles == triangles) {
            let surveyed = Surveyed::new(vertices, triangles).map(Arc::new);
            let surveyed =
                surveyed.inspect_err(|why| Log::warn(format!("a navmesh is unusable: {why}"))).ok();
            self.0
                .insert(node, Seen { vertices: vertices.to_vec(), triangles: triangles.to_vec(), surveyed });
        }
        Some(self.0.get(&node)?.surveyed.as_deref()?)
    }
}

/// landmass has +Z up.
fn theirs(point: Vec3) -> landmass::Vec3 {
    landmass::Vec3::new(point.x, -point.z, point.y)
}

impl Surveyed {
    fn new(vertices: &[Vector3<f32>], triangles: &[TriangleDefinition]) -> Result<Self, Box<dyn Error>> {
        let corner = |index: usize| vertices.get(index).map_or(Vec3::NAN, |corner| convert(*corner));
        let faces = || triangles.iter().map(|triangle| triangle.0.map(|index| index as usize));
        let walkable = Walkable::new(&faces().map(|face| face.map(corner)).collect::<Vec<_>>())?;
        let upward = |[a, b, c]: [usize; 3]| {
            let area = (corner(b) - corner(a)).cross(corner(c) - corner(a)).y;
            (area.abs() > 1e-6).then(|| if area > 0.0 { vec![a, b, c] } else { vec![a, c, b] })
        };
        let (polygons, vertices): (Vec<_>, _) =
            (faces().filter_map(upward).collect(), (0..vertices.len()).map(corner).map(theirs).collect());
        let mesh = NavigationMesh {
            vertices,
            polygon_type_indices: vec![0; polygons.len()],
            polygons,
            height_mesh: None,
        };
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(0.5));
        archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh.validate()?)));
        archipelago.update(1.0);
        Ok(Self(walkable, archipelago))
    }
}

impl Planner for Surveyed {
    fn mesh(&self) -> &dyn NavMesh {
        &self.0
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        let reach = PointSampleDistance3d::from_agent_radius(2.0);
        let sample =
            |point: Vec3| self.1.sample_point(theirs(self.0.survey(point, 0.0, &mut |_| {})?), &reach).ok();
        let steps = self
            .1
            .find_path(&sample(from)?, &sample(to)?, &HashMap::new(), PermittedAnimationLinks::All)
            .ok()?;
        let corners = steps.iter().skip(usize::from(steps.len() > 1)).filter_map(|step| match step {
            PathStep::Waypoint(point) => Some(Vec3::new(point.x, point.z, -point.y)),
            PathStep::AnimationLink { .. } => None,
        });
        Some(Way::through(corners.collect()))
    }
}
