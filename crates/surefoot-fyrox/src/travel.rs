//! The scripts that send a node somewhere.

use fyrox::core::algebra::Vector3;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use surefoot::Tick;
use surefoot::math::{Vec3, flatten, unit};
use surefoot::steering::{Path, Progress, Repeat, Vehicle};
use surefoot_adapter::{Errand, RingPlace, sort_by_number};

use crate::space::{self, convert};
use crate::tuning::AgentTuning;

/// Steers the [`CharacterScript`](crate::CharacterScript) on the same node: to its target, or else to its
/// destination, or else along the path of a [`PathFollowerScript`] on the node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c2a6e-7b1d-4c58-9a43-0e6d1f2b8c02")]
#[visit(optional)]
#[non_exhaustive]
pub struct AgentScript {
    /// How it travels.
    pub tuning: InheritableVariable<AgentTuning>,
    /// The navigational mesh to plan on, drawn a body's radius in from the walls. Without one it goes straight.
    pub navmesh: InheritableVariable<Handle<Node>>,
    /// A file from `surefoot bake --navmesh`, to plan on in place of that. It has the links that `route.traverse` needs.
    /// It is read once.
    pub navmesh_file: InheritableVariable<std::path::PathBuf>,
    /// The node to follow.
    pub target: InheritableVariable<Handle<Node>>,
    /// Above zero, it takes a place on a circle of this many metres round its target, and faces it from there. All who
    /// surround one target space themselves evenly.
    pub surround_radius: InheritableVariable<f32>,
    /// The node to keep facing.
    pub face: InheritableVariable<Handle<Node>>,
    /// The place to go to.
    #[reflect(hidden)]
    pub destination: Option<Vector3<f32>>,
}

impl ScriptTrait for AgentScript {}

/// Visits the children of a node, in the order of the last number in each one's name. A character walks there as
/// its agent's tuning says. Any other node flies, facing its velocity.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c2a6e-7b1d-4c58-9a43-0e6d1f2b8c03")]
#[visit(optional)]
pub struct PathFollowerScript {
    /// The parent of the points.
    pub path: InheritableVariable<Handle<Node>>,
    /// Whether the first point follows the last.
    pub looping: InheritableVariable<bool>,
    /// Whether the way back follows the last point, if it does not loop.
    pub back_and_forth: InheritableVariable<bool>,
    /// The metres from a point at which the turn toward the next begins.
    pub radius: InheritableVariable<f32>,
    /// A flyer's top speed, in m/s.
    pub flying_speed: InheritableVariable<f32>,
    /// The rate at which a flyer closes its velocity error, in 1/s.
    pub flying_response: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    flight: (Progress, Vec3),
}

impl Default for PathFollowerScript {
    fn default() -> Self {
        Self {
            path: Handle::NONE.into(),
            looping: true.into(),
            back_and_forth: false.into(),
            radius: 0.5.into(),
            flying_speed: 20.0.into(),
            flying_response: 12.0.into(),
            flight: Default::default(),
        }
    }
}

impl ScriptTrait for PathFollowerScript {}

impl PathFollowerScript {
    fn path<'a>(&self, graph: &Graph, points: &'a mut Vec<Vec3>) -> Path<'a> {
        let children = graph.try_get_node(*self.path).map(|path| path.children()).unwrap_or_default();
        let mut stops: Vec<_> = children.iter().map(|stop| (*stop, graph[*stop].name())).collect();
        sort_by_number(&mut stops, |stop| stop.1);
        *points = stops.iter().map(|stop| space::pose(graph, stop.0).position).collect();
        let repeat = if *self.back_and_forth { Repeat::BackAndForth } else { Repeat::Once };
        Path::new(points).within(*self.radius).repeating(if *self.looping { Repeat::Loop } else { repeat })
    }
}

/// The node that the agent on `node` surrounds, and at how many metres.
pub(crate) fn surrounded(node: &Node) -> Option<(Handle<Node>, f32)> {
    let agent = node.try_get_script::<AgentScript>()?;
    (*agent.surround_radius > 0.0).then_some((*agent.target, *agent.surround_radius))
}

/// Where a node is, if it exists.
pub(crate) fn place_of(graph: &Graph, node: Handle<Node>) -> Option<Vec3> {
    graph.is_valid_handle(node).then(|| space::pose(graph, node).position)
}

/// What the scripts on a character's node ask of it, if it has any that do. `on_ring` is its place, if it surrounds
/// something.
pub(crate) fn errand<'a>(
    graph: &Graph,
    node: &Node,
    on_ring: Option<RingPlace>,
    points: &'a mut Vec<Vec3>,
) -> Option<Errand<'a>> {
    let agent = node.try_get_script::<AgentScript>();
    let target = agent.and_then(|agent| place_of(graph, *agent.target));
    let chase = on_ring.map(|place| place.point).or(target).map(Errand::Chase);
    let go = agent.and_then(|agent| agent.destination).map(|destination| Errand::Go(convert(destination)));
    let follower = node.try_get_script::<PathFollowerScript>();
    let patrol = follower.map(|follower| Errand::Patrol(follower.path(graph, points)));
    chase.or(go).or(patrol).or(agent.map(|_| Errand::Rest))
}

/// The point that the agent on a node is to face.
pub(crate) fn faced(graph: &Graph, node: &Node) -> Option<Vec3> {
    place_of(graph, *node.try_get_script::<AgentScript>()?.face)
}

/// Moves a path follower that is no character.
pub(crate) fn fly(graph: &mut Graph, node: Handle<Node>, tick: Tick) -> Option<()> {
    let (script, mut points) = (graph[node].try_get_script::<PathFollowerScript>()?, Vec::new());
    let ((mut progress, velocity), mut pose) = (script.flight, space::pose(graph, node));
    let flyer = Vehicle::new(*script.flying_speed).responding(*script.flying_response);
    let glide = flyer.steer(
        velocity,
        progress.follow(&script.path(graph, &mut points), &flyer, pose.position, tick),
        tick,
    );
    pose.position += glide.displacement;
    if let Some((ahead, up)) =
        unit(glide.velocity).and_then(|ahead| Some((ahead, unit(flatten(Vec3::Y, ahead))?)))
    {
        pose.rotation = space::looking(ahead, up);
    }
    space::place(graph, node, pose);
    graph[node]
        .try_get_script_mut::<PathFollowerScript>()
        .map(|script| script.flight = (progress, glide.velocity))
}
