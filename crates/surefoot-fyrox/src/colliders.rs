//! Fyrox's colliders as a world.

use std::cell::RefCell;
use std::collections::HashMap;

use fyrox::core::algebra::{Isometry3, Vector3};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{Collider, ColliderShape};
use fyrox::scene::graph::Graph;
use fyrox::scene::graph::physics::QueryFilter;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use parry3d::shape::{Cuboid, SharedShape};
use surefoot::math::Pose;
use surefoot::world::{ColliderId, Filter, Movement, Region, Surface, Tags, World};
use surefoot_adapter::pieces::{self, Piece, PieceWorld};
use surefoot_adapter::tags_in_name;

use crate::space::{self, convert};
use crate::{CharacterScript, shapes};

surefoot_adapter::parry_pieces!(parry3d);

/// The colliders of one scene, mirrored as characters come near them.
///
/// Tags are words in the name or the tag of a collider or its rigid body, such as `Tower climb`. The
/// game's own are `custom_0` to `custom_15`. Layers are its
/// collision groups' memberships. Sensors are not solid, and neither is anything under a [`CharacterScript`].
#[derive(Clone, Debug, Default)]
pub struct Colliders(RefCell<HashMap<Handle<Node>, Mirrored>>);

#[derive(Clone, Debug)]
struct Mirrored {
    source: ColliderShape,
    shape: Option<SharedShape>,
    words: [String; 4],
    tags: Tags,
}

impl Colliders {
    /// The world that characters move in, as of the scene's last update.
    pub fn world<'a>(&'a self, graph: &'a Graph) -> impl World + 'a {
        PieceWorld(Scene { graph, mirrored: self })
    }

    pub(crate) fn forget_removed(&mut self, graph: &Graph) {
        self.0.get_mut().retain(|collider, _| graph.is_valid_handle(*collider));
    }

    /// Fyrox's `mass` is only what a body has besides its colliders, whose density is 1 unless it is set.
    pub(crate) fn mass(&self, graph: &Graph, body: &RigidBody) -> f32 {
        let weigh = |&child: &Handle<Node>| {
            let collider = graph.try_get_of_type::<Collider>(child).ok()?;
            Some(self.of(graph, child, collider)?.0.mass_properties(collider.density().unwrap_or(1.0)).mass())
        };
        body.mass() + body.children().iter().filter_map(weigh).sum::<f32>()
    }

    fn of(&self, graph: &Graph, handle: Handle<Node>, collider: &Collider) -> Option<(SharedShape, Tags)> {
        let (body, mut all) = (graph.try_get_node(collider.parent()).ok()?, self.0.borrow_mut());
        let words = [collider.name(), collider.tag(), body.name(), body.tag()];
        if all.get(&handle).is_none_or(|known| known.source != *collider.shape() || known.words != words) {
            let (source, shape) = (collider.shape_value(), shapes::mirror(graph, handle, collider.shape()));
            let tags =
                words.iter().fold(Tags::NONE, |tags, words| tags | tags_in_name(words) | custom_tags(words));
            all.insert(handle, Mirrored { source, shape, words: words.map(str::to_owned), tags });
        }
        all.get(&handle).and_then(|known| Some((known.shape.clone()?, known.tags)))
    }
}

fn custom_tags(words: &str) -> Tags {
    let numbers = words.split_whitespace().filter_map(|word| word.strip_prefix("custom_")?.parse().ok());
    numbers.map(Tags::custom).fold(Tags::NONE, Tags::with)
}

pub(crate) fn node(collider: ColliderId) -> Handle<Node> {
    Handle::new(collider.0 as u32, (collider.0 >> 32) as u32)
}

struct Scene<'a> {
    graph: &'a Graph,
    mirrored: &'a Colliders,
}

impl pieces::Colliders for Scene<'_> {
    /// Fyrox has no query for what is near. A cast whose predicate refuses everything is one.
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let (graph, found) = (self.graph, RefCell::new(found));
        let visit = |handle: Handle<Node>, collider: &Collider| {
            let (shape, tags) = self.mirrored.of(graph, handle, collider)?;
            let id = ColliderId(u64::from(handle.generation()) << 32 | u64::from(handle.index()));
            let surface =
                Surface::new(id, tags | if collider.is_sensor() { Tags::NO_COLLISION } else { Tags::NONE });
            let is_seen = filter.accepts(surface, collider.collision_groups().memberships.0)
                && !space::lineage(graph, handle).any(|node| node.has_script::<CharacterScript>());
            is_seen.then(|| {
                let mut each = |pose, piece: Piece<'_>| found.borrow_mut()(surface, pose, piece);
                parry_pieces(&*shape, space::pose(graph, handle), region, &mut each);
            })
        };
        let refuse = |handle: Handle<Node>, collider: &Collider| {
            visit(handle, collider);
            false
        };
        let (half, filter) =
            ((region.max - region.min) * 0.5, QueryFilter { predicate: Some(&refuse), ..Default::default() });
        let place = Isometry3::from(convert::<Vector3<f32>>(region.min + half));
        graph.physics.cast_shape(
            graph,
            &Cuboid::new(convert(half + 1e-3)),
            &place,
            &Vector3::y(),
            1e-4,
            true,
            filter,
        );
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let parent = self.graph.try_get_node(node(collider)).ok()?.parent();
        let body = self.graph.try_get_of_type::<RigidBody>(parent).ok()?;
        let movement =
            || Movement::at(space::pose(self.graph, parent)).moving(body.lin_vel()).spinning(body.ang_vel());
        (body.body_type() != RigidBodyType::Static).then(movement)
    }
}
