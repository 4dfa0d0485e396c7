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
use surefoot::math::{Pose, Vec3};
use surefoot::world::{
    Capsule, ColliderId, Filter, Layers, Material, Movement, Overlap, Region, Surface, Tags, World,
};
use surefoot_adapter::pieces::{self, Piece, PieceWorld};
use surefoot_adapter::{Tracker, tags_in_name};

use crate::space::{self, convert};
use crate::{CharacterScript, MaterialScript, shapes};

surefoot_adapter::parry_pieces!(parry3d);

/// The colliders of one scene, mirrored as characters come near them.
///
/// Tags are words in the name or the tag of a collider or its rigid body, such as `Tower climb`. The
/// game's own are `custom_0` to `custom_15`. Layers are its
/// collision groups. Sensors are not solid, and neither is anything under a [`CharacterScript`].
#[derive(Clone, Debug, Default)]
pub struct Colliders {
    mirrored: RefCell<HashMap<Handle<Node>, Mirrored>>,
    /// Of each rigid body that is not dynamic, for those that the game moves by their transforms.
    trackers: HashMap<Handle<Node>, Tracker>,
    /// The tags of all its colliders together, if it has been surveyed.
    tags_in_use: Option<Tags>,
}

#[derive(Clone, Debug, Default)]
struct Mirrored {
    /// With what it was made from. A mesh is not copied until it is needed.
    shape: Option<(ColliderShape, Option<SharedShape>)>,
    words: [String; 4],
    tags: Tags,
}

impl Colliders {
    /// The world that characters move in, as of the scene's last update.
    pub fn world<'a>(&'a self, graph: &'a Graph) -> impl World + 'a {
        PieceWorld(Scene { graph, mirrored: self })
    }

    /// The sensors that a character is in or touches. Fyrox's own never notice a kinematic body.
    pub fn sensors_at(&self, graph: &Graph, character: &CharacterScript) -> Vec<Handle<Node>> {
        let body = character.state().body();
        let mut filter = body.solids().requiring(Tags::NO_COLLISION);
        filter.skip = Tags::NONE;
        let capsule = Capsule::standing(body.position(), body.up(), body.radius(), body.height());
        let mut sensors = Vec::new();
        let query = Overlap::new(capsule, 0.0).filtered(filter);
        self.world(graph).contacts(&query, &mut |contact| sensors.push(contact.surface.collider));
        sensors.sort_unstable();
        sensors.dedup();
        sensors.into_iter().map(node).collect()
    }

    /// Takes up what has moved in the last `seconds`, and what has been removed.
    pub(crate) fn survey(&mut self, graph: &Graph, seconds: f32) {
        self.mirrored.get_mut().retain(|collider, _| graph.is_valid_handle(*collider));
        self.trackers.retain(|body, _| graph.is_valid_handle(*body));
        let mut tags_in_use = Tags::NO_COLLISION;
        for (handle, node) in graph.pair_iter() {
            if let Some(collider) = node.cast::<Collider>() {
                tags_in_use |= self.mirrored.get_mut().entry(handle).or_default().tags(graph, collider);
            }
            if node.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Dynamic) {
                let pose = space::pose(graph, handle);
                self.trackers.entry(handle).or_insert(Tracker::at(pose)).follow(pose, seconds);
            }
        }
        self.tags_in_use = Some(tags_in_use);
    }

    fn drift_of(&self, body: Handle<Node>) -> Option<Movement> {
        self.trackers.get(&body).filter(|tracker| tracker.has_moved()).map(Tracker::movement)
    }

    /// Fyrox's `mass` is only what a body has besides its colliders, whose density is 1 unless it is set.
    pub(crate) fn mass(&self, graph: &Graph, body: &RigidBody) -> f32 {
        let weigh = |&child: &Handle<Node>| {
            let collider = graph.try_get_of_type::<Collider>(child).ok()?;
            Some(self.of(graph, child, collider)?.0.mass_properties(collider.density().unwrap_or(1.0)).mass())
        };
        body.mass() + body.children().iter().filter_map(weigh).sum::<f32>()
    }

    pub(crate) fn of(
        &self,
        graph: &Graph,
        handle: Handle<Node>,
        collider: &Collider,
    ) -> Option<(SharedShape, Tags)> {
        let mut all = self.mirrored.borrow_mut();
        let known = all.entry(handle).or_default();
        known.shape.take_if(|(source, _)| source != collider.shape());
        let mirror = || (collider.shape_value(), shapes::mirror(graph, handle, collider.shape()));
        let shape = known.shape.get_or_insert_with(mirror).1.clone()?;
        Some((shape, known.tags(graph, collider)))
    }
}

impl Mirrored {
    /// They are read again only when a name or a tag has changed.
    fn tags(&mut self, graph: &Graph, collider: &Collider) -> Tags {
        let Ok(body) = graph.try_get_node(collider.parent()) else { return Tags::NONE };
        let words = [collider.name(), collider.tag(), body.name(), body.tag()];
        if self.words != words {
            self.words = words.map(str::to_owned);
            self.tags =
                words.iter().fold(Tags::NONE, |tags, words| tags | tags_in_name(words) | custom_tags(words));
        }
        self.tags
    }
}

fn layers_of(collider: &Collider) -> Layers {
    Layers::new(collider.collision_groups().memberships.0, collider.collision_groups().filter.0)
}

/// Fyrox leaves its body's scale out of a collider's offset.
fn pose_of(graph: &Graph, collider: &Collider) -> Pose {
    let (body, local) = (space::pose(graph, collider.parent()), collider.local_transform());
    Pose::at(body.position + body.rotation * convert::<Vec3>(**local.position()))
        .turned(body.rotation * space::ours(**local.rotation()))
}

fn custom_tags(words: &str) -> Tags {
    let numbers = words.split_whitespace().filter_map(|word| word.strip_prefix("custom_")?.parse().ok());
    numbers.map(Tags::custom).fold(Tags::NONE, Tags::with)
}

pub(crate) fn node(collider: ColliderId) -> Handle<Node> {
    Handle::new(collider.0 as u32, (collider.0 >> 32) as u32)
}

pub(crate) fn id(collider: Handle<Node>) -> ColliderId {
    ColliderId(u64::from(collider.generation()) << 32 | u64::from(collider.index()))
}

/// The rigid body that a collider belongs to.
pub(crate) fn body_of(graph: &Graph, collider: ColliderId) -> Option<(Handle<Node>, &RigidBody)> {
    let parent = graph.try_get_node(node(collider)).ok()?.parent();
    Some((parent, graph.try_get_of_type::<RigidBody>(parent).ok()?))
}

/// Calls `found` with each collider that may reach into `region`.
///
/// Fyrox has no query for what is near. A cast whose predicate refuses everything is one.
pub(crate) fn near(graph: &Graph, region: &Region, found: impl FnMut(Handle<Node>, &Collider)) {
    let found = RefCell::new(found);
    let refuse = |handle: Handle<Node>, collider: &Collider| {
        found.borrow_mut()(handle, collider);
        false
    };
    let half = (region.max - region.min) * 0.5;
    let place = Isometry3::from(convert::<Vector3<f32>>(region.min + half));
    let filter = QueryFilter { predicate: Some(&refuse), ..Default::default() };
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

struct Scene<'a> {
    graph: &'a Graph,
    mirrored: &'a Colliders,
}

impl Scene<'_> {
    /// A collider's shape and its surface, if `filter` sees it.
    fn seen(
        &self,
        handle: Handle<Node>,
        collider: &Collider,
        filter: &Filter,
    ) -> Option<(SharedShape, Surface)> {
        let (shape, tags) = self.mirrored.of(self.graph, handle, collider)?;
        let sensor = if collider.is_sensor() { Tags::NO_COLLISION } else { Tags::NONE };
        let surface = Surface::new(id(handle), tags | sensor);
        let is_seen = filter.meets(surface, layers_of(collider))
            && !space::lineage(self.graph, handle).any(|node| node.has_script::<CharacterScript>());
        is_seen.then_some((shape, surface))
    }
}

impl pieces::Colliders for Scene<'_> {
    fn pieces(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        let mut visit = |handle: Handle<Node>, collider: &Collider| {
            let Some((shape, surface)) = self.seen(handle, collider, filter) else { return };
            parry_pieces(&*shape, pose_of(self.graph, collider), region, &mut |pose, piece| {
                found(surface, pose, piece);
            });
        };
        let Some(only) = filter.only.map(node) else { return near(self.graph, region, visit) };
        if let Ok(collider) = self.graph.try_get_of_type::<Collider>(only)
            && collider.is_globally_enabled()
        {
            visit(only, collider);
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        let (parent, body) = body_of(self.graph, collider)?;
        let (at_rest, drift) =
            (Movement::at(space::pose(self.graph, parent)), self.mirrored.drift_of(parent));
        if body.body_type() != RigidBodyType::Static && (body.lin_vel(), body.ang_vel()) != Default::default()
        {
            return Some(at_rest.moving(body.lin_vel()).spinning(body.ang_vel()));
        }
        let moved = drift.map(|drift| at_rest.moving(drift.velocity).spinning(drift.spin));
        moved.or((body.body_type() != RigidBodyType::Static).then_some(at_rest))
    }

    fn is_mover(&self, collider: ColliderId) -> bool {
        body_of(self.graph, collider).is_some_and(|(parent, body)| match body.body_type() {
            RigidBodyType::Dynamic => false,
            RigidBodyType::Static => self.mirrored.drift_of(parent).is_some(),
            _ => true,
        })
    }

    fn layers(&self, collider: ColliderId) -> Option<Layers> {
        self.graph.try_get_of_type(node(collider)).ok().map(layers_of)
    }

    fn movers(&self, region: &Region, filter: &Filter, found: &mut dyn FnMut(ColliderId)) {
        near(self.graph, region, |handle, collider| {
            if self.is_mover(id(handle)) && self.seen(handle, collider, filter).is_some() {
                found(id(handle));
            }
        });
    }

    fn tags(&self) -> Tags {
        self.mirrored.tags_in_use.unwrap_or(Tags::ALL)
    }

    fn material(&self, surface: Surface, _: Vec3) -> Material {
        let mut collider_and_body = space::lineage(self.graph, node(surface.collider)).take(2);
        let script = collider_and_body.find_map(|node| node.try_get_script::<MaterialScript>());
        script.map_or(Material::PLAIN, Material::from)
    }
}
