//! Poses of nodes. They come from local transforms, since Fyrox's global ones are a frame behind its physics.

use fyrox::core::algebra::{Matrix4, Point3, Quaternion, UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use surefoot::math::{Pose, Rotation, Vec3};

/// A vector as the other library's.
pub(crate) fn convert<T: From<[f32; 3]>>(vector: impl Into<[f32; 3]>) -> T {
    vector.into().into()
}

/// A node and its ancestors, upward.
pub(crate) fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    std::iter::successors(graph.try_get_node(node).ok(), |node| graph.try_get_node(node.parent()).ok())
}

pub(crate) fn matrix(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    lineage(graph, node).fold(Matrix4::identity(), |inner, outer| outer.local_transform().matrix() * inner)
}

pub(crate) fn rotation(graph: &Graph, node: Handle<Node>) -> Rotation {
    lineage(graph, node).fold(Rotation::IDENTITY, |inner, outer| {
        let local = outer.local_transform();
        ours(**local.pre_rotation() * **local.rotation()) * inner
    })
}

pub(crate) fn pose(graph: &Graph, node: Handle<Node>) -> Pose {
    Pose::at(matrix(graph, node).column(3).xyz()).turned(rotation(graph, node))
}

pub(crate) fn ours(rotation: UnitQuaternion<f32>) -> Rotation {
    Rotation::new(rotation.coords)
}

pub(crate) fn theirs(rotation: Rotation) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(Quaternion::from(<[f32; 4]>::from(rotation)))
}

/// The rotation of a node that looks along `forward`. Fyrox looks along +Z.
pub(crate) fn looking(forward: Vec3, up: Vec3) -> Rotation {
    Rotation::facing(-forward, up)
}

/// Puts a node at a pose in the world.
pub(crate) fn place(graph: &mut Graph, node: Handle<Node>, pose: Pose) {
    let Ok(parent) = graph.try_get_node(node).map(|node| node.parent()) else { return };
    let inward = matrix(graph, parent).try_inverse().unwrap_or_else(Matrix4::identity);
    let at = inward.transform_point(&Point3::from(convert::<Vector3<f32>>(pose.position))).coords;
    let turn = theirs(rotation(graph, parent).inverse() * pose.rotation);
    graph[node].local_transform_mut().set_position(at).set_rotation(turn);
}
