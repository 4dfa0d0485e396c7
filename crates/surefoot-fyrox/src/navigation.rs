//! Fyrox's navmesh as a planner. Fyrox's own search gives up on most detours, so it is not used.

use std::collections::HashMap;
use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fyrox::core::algebra::Vector3;
use fyrox::core::log::Log;
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::navmesh::NavigationalMesh;
use fyrox::scene::node::Node;
use surefoot::math::Vec3;
use surefoot_adapter::nav::{BakedMesh, Mesh};
use surefoot_adapter::{Planner, Walkable};

use crate::space::convert;

/// Each navmesh that an agent has named, as it was when last seen.
#[derive(Clone, Default)]
pub(crate) struct Navmeshes(HashMap<Handle<Node>, Seen>);

#[derive(Clone)]
struct Seen {
    vertices: Vec<Vector3<f32>>,
    triangles: Vec<TriangleDefinition>,
    surveyed: Option<Arc<Walkable>>,
}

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
            let surveyed = walkable(vertices, triangles).map(Arc::new);
            let surveyed =
                surveyed.inspect_err(|why| Log::warn(format!("a navmesh is unusable: {why}"))).ok();
            self.0
                .insert(node, Seen { vertices: vertices.to_vec(), triangles: triangles.to_vec(), surveyed });
        }
        Some(self.0.get(&node)?.surveyed.as_deref()?)
    }
}

fn walkable(
    vertices: &[Vector3<f32>],
    triangles: &[TriangleDefinition],
) -> Result<Walkable, impl Error + use<>> {
    let corner = |index: u32| vertices.get(index as usize).map_or(Vec3::NAN, |corner| convert(*corner));
    Walkable::new(&triangles.iter().map(|triangle| triangle.0.map(corner)).collect::<Vec<_>>())
}

/// Each baked navmesh that an agent has named, if it could be read.
#[derive(Clone, Debug, Default)]
pub(crate) struct NavmeshFiles(HashMap<PathBuf, Option<BakedMesh>>);

impl NavmeshFiles {
    pub(crate) fn mesh(&mut self, path: &Path) -> Option<Mesh<'_>> {
        if path.as_os_str().is_empty() {
            return None;
        }
        if !self.0.contains_key(path) {
            let read = || -> Result<_, Box<dyn Error>> { Ok(BakedMesh::from_bytes(std::fs::read(path)?)?) };
            let baked = read().inspect_err(|why| Log::warn(format!("{}: {why}", path.display())));
            self.0.insert(path.to_owned(), baked.ok());
        }
        Some(self.0.get(path)?.as_ref()?.mesh())
    }
}
