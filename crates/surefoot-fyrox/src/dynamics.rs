//! Fyrox's dynamic bodies, for characters that they push by their mass.

use std::cell::RefCell;
use std::collections::HashMap;

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::collider::{BitMask, Collider, InteractionGroups};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyMassPropertiesType, RigidBodyType};
use parry3d::mass_properties::MassProperties;
use parry3d::math::{Pose, Rotation};
use surefoot::dynamics::{self, Exchange, RigidBodies};
use surefoot::world::{ColliderId, Region};

use crate::colliders::{self, Colliders, body_of};
use crate::space::{self, convert};

/// The dynamic bodies that characters have come near in this update. Fyrox holds impulses back until its next one, so
/// these copies are what shows one character's push to the next.
#[derive(Default)]
pub(crate) struct Bodies(RefCell<HashMap<Handle<Node>, dynamics::RigidBody>>);

impl Bodies {
    pub(crate) fn in_scene<'a>(
        &'a self,
        graph: &'a Graph,
        colliders: &'a Colliders,
    ) -> impl RigidBodies + 'a {
        Scene { graph, colliders, known: self }
    }

    /// Gives bodies their share of an exchange.
    pub(crate) fn apply(&mut self, graph: &mut Graph, exchange: &Exchange) {
        for push in exchange.impulses() {
            let Some((handle, _)) = body_of(graph, push.collider) else { continue };
            if let Some(copy) = self.0.get_mut().get_mut(&handle) {
                copy.apply_impulse(push.impulse, push.point);
            }
            if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(handle) {
                body.wake_up();
                body.apply_impulse_at_point(convert(push.impulse), convert(push.point));
            }
        }
    }
}

struct Scene<'a> {
    graph: &'a Graph,
    colliders: &'a Colliders,
    known: &'a Bodies,
}

impl RigidBodies for Scene<'_> {
    fn near(&self, region: &Region, found: &mut dyn FnMut(ColliderId)) {
        colliders::near(self.graph, region, |handle, _| found(colliders::id(handle)));
    }

    fn body(&self, collider: ColliderId) -> Option<dynamics::RigidBody> {
        let (handle, body) = body_of(self.graph, collider)?;
        let copy = || *self.known.0.borrow_mut().entry(handle).or_insert_with(|| self.describe(handle, body));
        (body.body_type() == RigidBodyType::Dynamic).then(copy)
    }
}

impl Scene<'_> {
    fn describe(&self, handle: Handle<Node>, body: &RigidBody) -> dynamics::RigidBody {
        let whole = self.mass_properties(handle, body);
        let inverse_inertia = whole.reconstruct_inverse_inertia_matrix().to_cols_array_2d();
        let rotation =
            [body.is_x_rotation_locked(), body.is_y_rotation_locked(), body.is_z_rotation_locked()];
        dynamics::RigidBody::new(whole.mass(), whole.local_com, inverse_inertia)
            .locked([body.is_translation_locked(); 3], rotation)
            .moving(body.lin_vel())
            .spinning(body.ang_vel())
    }

    /// In the world's axes. Fyrox keeps Rapier's own private, so they are added up here as Rapier does it.
    fn mass_properties(&self, handle: Handle<Node>, body: &RigidBody) -> MassProperties {
        let placed = |part: MassProperties, node: Handle<Node>| {
            let pose = space::pose(self.graph, node);
            part.transform_by(&Pose::from_parts(
                convert(pose.position),
                Rotation::from_array(pose.rotation.into()),
            ))
        };
        let of_collider = |&child: &Handle<Node>| {
            let collider = self.graph.try_get_of_type::<Collider>(child).ok()?;
            let (shape, _) = self.colliders.of(self.graph, child, collider)?;
            Some(placed(shape.mass_properties(collider.density().unwrap_or(1.0)), child))
        };
        let mut whole: MassProperties = body.children().iter().filter_map(of_collider).sum();
        match body.mass_properties_type() {
            RigidBodyMassPropertiesType::Default => whole.set_mass(whole.mass() + body.mass(), true),
            RigidBodyMassPropertiesType::Additional { center_of_mass, principal_inertia } => {
                let own =
                    MassProperties::new(convert(center_of_mass), body.mass(), convert(principal_inertia));
                whole += placed(own, handle);
            }
        }
        whole
    }
}

/// The colliders of a character that have been taken out of Fyrox's solver, with the groups that they had there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Unsolved(Vec<(Handle<Node>, InteractionGroups)>);

impl Unsolved {
    /// Fyrox would stop anything dead on a character's kinematic body. So while the character is pushable, its
    /// colliders are in no solver group. They still report their contacts.
    pub(crate) fn update(&mut self, graph: &mut Graph, character: Handle<Node>, is_pushable: bool) {
        if !is_pushable {
            for (handle, groups) in self.0.drain(..) {
                if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(handle) {
                    collider.set_solver_groups(groups);
                }
            }
            return;
        }
        let none = InteractionGroups::new(BitMask(0), BitMask(0));
        for index in 0..graph[character].children().len() {
            let child = graph[character].children()[index];
            if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(child)
                && collider.solver_groups() != none
            {
                self.0.push((child, collider.set_solver_groups(none)));
            }
        }
    }
}
