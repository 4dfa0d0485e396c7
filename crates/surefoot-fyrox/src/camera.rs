//! The follow camera's script.

use std::f32::consts::PI;

use fyrox::core::algebra::{Vector2, Vector3};
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::scene::camera::{Camera, Projection};
use fyrox::scene::collider::Collider;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::RigidBody;
use fyrox::script::ScriptTrait;
use surefoot::camera::{Effects, Look, Subject};
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::{Report, Tick};
use surefoot_adapter::Operator;
use surefoot_adapter::mirror::Checked;

use crate::space::{self, convert};
use crate::tuning::CameraTuning;
use crate::{CharacterScript, Colliders, Controls, colliders, travel};

/// Makes its camera node follow a character. Changing the tuning blends to the new view.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5f0c2a6e-7b1d-4c58-9a43-0e6d1f2b8c04")]
#[visit(optional)]
pub struct CameraScript {
    /// What it follows. A node with no character's script is framed as a character that stood there would be.
    pub target: InheritableVariable<Handle<Node>>,
    /// The node that it keeps in view with the character, if its tuning has `lock.enabled`, as `lock_on` does.
    pub lock: InheritableVariable<Handle<Node>>,
    /// How it follows.
    pub tuning: InheritableVariable<CameraTuning>,
    /// The seconds that a change of tuning takes to show in full.
    pub blend_time: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Box<Live>,
}

#[derive(Clone, Debug, Default)]
struct Live {
    operator: Operator,
    tuning: Checked<CameraTuning>,
    turn: Vector2<f32>,
}

impl Default for CameraScript {
    fn default() -> Self {
        Self::following(Handle::NONE)
    }
}

impl ScriptTrait for CameraScript {}

impl CameraScript {
    /// Follows `target`.
    pub fn following(target: Handle<Node>) -> Self {
        Self {
            target: target.into(),
            lock: Handle::NONE.into(),
            tuning: Default::default(),
            blend_time: 0.5.into(),
            live: Box::default(),
        }
    }

    /// Turns the view by these radians to the right and upward.
    pub fn look(&mut self, turn: Vector2<f32>) {
        self.live.turn += turn;
    }

    /// Cuts to a view along `direction`, with no blend and no lag, as after a respawn.
    pub fn set_heading(&mut self, direction: Vector3<f32>) {
        self.live.operator.cut(direction);
    }

    /// Sets the movement, the aim, the facing and the point to face of `controls` from a stick whose `y` is away from the player.
    pub fn steer(&self, stick: Vector2<f32>, controls: &mut Controls) {
        let steering = self.live.operator.steering(stick);
        (controls.movement, controls.aim) = (convert(steering.movement), convert(steering.aim));
        controls.facing = steering.facing.map(convert);
        controls.face = steering.face.map(convert);
    }

    /// The strengths of the speed effects in this frame, from 0 to 1, for a game's own render passes.
    pub fn effects(&self) -> Effects {
        self.live.operator.shot().map(|shot| shot.effects).unwrap_or_default()
    }

    /// Shakes it as a knock of `strength`, from 0 to 1, at `point` would.
    pub fn shake(&mut self, strength: f32, point: Vector3<f32>) {
        self.live.operator.shake(strength, point);
    }

    pub(crate) fn feel(&mut self, report: &Report) {
        self.live.operator.feel(report);
    }
}

fn subject_of(graph: &Graph, target: Handle<Node>) -> Option<Subject> {
    let node = graph.try_get_node(target).ok()?;
    if let Some(CharacterScript { live, .. }) = node.try_get_script() {
        let mut subject = live.hosted.performer.report()?.subject().at(live.drawn?.position);
        subject.filter = live.hosted.performer.character.body().solids();
        return Some(subject);
    }
    let pose = space::pose(graph, target);
    let velocity = node.cast::<RigidBody>().map(RigidBody::lin_vel).unwrap_or_default();
    let mut subject = Operator::subject_of_prop(pose.position, pose.rotation * Vec3::Z, velocity);
    let own_collider = node.children().iter().find(|child| graph[**child].cast::<Collider>().is_some());
    subject.filter.ignore = own_collider.map(|collider| colliders::id(*collider));
    Some(subject)
}

pub(crate) fn follow(graph: &mut Graph, node: Handle<Node>, colliders: &Colliders, tick: Tick) -> Option<()> {
    let script = graph[node].try_get_script_mut::<CameraScript>()?;
    if let Err(why) = script.live.tuning.update(&script.tuning) {
        Log::warn(format!("a camera keeps its last good tuning: {why}"));
    }
    let (target, blend_time, turn) =
        (*script.target, *script.blend_time, std::mem::take(&mut script.live.turn));
    let (mut operator, profile) = (script.live.operator, *script.live.tuning.profile());
    let lock = *script.lock;
    let mut subject = subject_of(graph, target)?;
    subject.target = travel::place_of(graph, lock);
    let shot = operator.step(
        &profile,
        blend_time,
        &subject,
        Look::new(turn.x, turn.y),
        &colliders.world(graph),
        tick,
    );

    space::place(graph, node, Pose::at(shot.position).turned(shot.rotation * Rotation::about(Vec3::Y, PI)));
    if let Some(Projection::Perspective(lens)) = graph[node].cast_mut::<Camera>().map(Camera::projection_mut)
    {
        (lens.fov, lens.z_near) = (shot.lens.fov, shot.lens.near);
    }
    graph[node].try_get_script_mut::<CameraScript>().map(|script| script.live.operator = operator)
}
