//! The follow camera.

use avian3d::prelude::{LinearVelocity, RigidBodyColliders};
use bevy::ecs::query::QueryData;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use surefoot::Tick;
use surefoot::camera::{Effects, Look, Subject};
use surefoot_adapter::Operator;

use crate::step::Turn;
use crate::tuning::{self, CameraTuning, InUse};
use crate::{Character, Colliders, Controls, SurefootSystems, convert};

/// A camera that follows a character or any other entity, as its [`CameraTuning`] says. Changing the tuning blends to the new view.
/// It should have no parent.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[require(Camera3d, CameraTuning, InUse<CameraTuning>)]
pub struct FollowCamera {
    /// What it follows. An entity that is no [`Character`] is framed as one that stood there would be.
    #[entities]
    pub target: Entity,
    /// What it keeps in view with the character, if its tuning has `lock.enabled`, as `lock_on` does.
    #[entities]
    #[reflect(default)]
    pub lock: Option<Entity>,
    /// The seconds that a change of tuning takes to show in full.
    pub blend_time: f32,
    turn: Vec2,
    /// The heading in the last frame, for a saved scene.
    #[reflect(default)]
    last_heading: Option<Vec3>,
    #[reflect(ignore, clone)]
    pub(crate) operator: Operator,
}

impl FollowCamera {
    /// Follows `target`.
    pub fn new(target: Entity) -> Self {
        Self {
            target,
            lock: None,
            blend_time: 0.5,
            turn: Vec2::ZERO,
            last_heading: None,
            operator: default(),
        }
    }

    /// Turns the view by these radians to the right and upward.
    pub fn look(&mut self, turn: Vec2) {
        self.turn += turn;
    }

    /// The level direction in which it looks.
    pub fn heading(&self) -> Vec3 {
        convert(self.operator.rig.heading())
    }

    /// Cuts to a view along `direction`, with no blend and no lag, as after a respawn.
    pub fn set_heading(&mut self, direction: Vec3) {
        self.turn = Vec2::ZERO;
        self.last_heading = Some(direction);
        self.operator.cut(direction);
    }

    /// Sets the movement, the aim, the facing and the point to face of `controls` from a stick whose `y` is away from the player.
    pub fn steer(&self, stick: Vec2, controls: &mut Controls) {
        let steering = self.operator.steering(stick);
        (controls.movement, controls.aim) = (convert(steering.movement), convert(steering.aim));
        controls.facing = steering.facing.map(convert);
        controls.face = steering.face.map(convert);
    }

    /// The strengths of the speed effects in this frame, from 0 to 1, for a game's own shaders.
    pub fn effects(&self) -> Effects {
        self.operator.shot().map(|shot| shot.effects).unwrap_or_default()
    }

    /// Shakes the view for something that happened at `point`, with a strength of up to 1.
    pub fn shake(&mut self, strength: f32, point: Vec3) {
        self.operator.shake(strength, point);
    }
}

pub(crate) fn plugin(app: &mut App, schedule: InternedScheduleLabel) {
    app.register_type::<FollowCamera>()
        .add_systems(schedule, shake.in_set(SurefootSystems::Publish).after(crate::publish::events))
        .add_systems(
            PostUpdate,
            (tuning::check::<CameraTuning>, follow).chain().in_set(SurefootSystems::Camera),
        );
}

fn shake(mut cameras: Query<&mut FollowCamera>, characters: Query<(&Character, &Turn)>) {
    for mut camera in &mut cameras {
        let report = characters.get(camera.target).ok().and_then(|(character, turn)| turn.report(character));
        report.into_iter().for_each(|report| camera.operator.feel(report));
    }
}

#[derive(QueryData)]
struct Target {
    entity: Entity,
    character: Option<&'static Character>,
    local: &'static Transform,
    global: &'static GlobalTransform,
    has_parent: Has<ChildOf>,
    velocity: Option<&'static LinearVelocity>,
    colliders: Option<&'static RigidBodyColliders>,
}

impl TargetItem<'_, '_> {
    /// A global transform is a frame old, so it is used only where there is no other.
    fn drawn(&self) -> Transform {
        if self.has_parent { self.global.compute_transform() } else { *self.local }
    }

    fn subject(&self, colliders: &Colliders) -> Subject {
        let drawn = self.drawn();
        if let Some(character) = self.character
            && let Some(report) = character.performer().report()
        {
            let mut subject = report.subject().at(drawn.translation);
            subject.filter = character.state().body().solids();
            return subject;
        }
        let velocity = self.velocity.copied().unwrap_or_default().0;
        let mut subject = Operator::subject_of_prop(drawn.translation, *drawn.forward(), velocity);
        let own = self.colliders.and_then(|own| own.iter().next()).unwrap_or(self.entity);
        subject.filter.ignore = Some(colliders.id(own));
        subject
    }
}

fn follow(
    mut cameras: Query<(&mut FollowCamera, &InUse<CameraTuning>, &mut Transform, &mut Projection)>,
    targets: Query<Target, Without<FollowCamera>>,
    colliders: Colliders,
    time: Res<Time<Real>>,
) {
    for (mut camera, tuning, mut transform, mut projection) in &mut cameras {
        let Ok(target) = targets.get(camera.target) else { continue };
        if let Some(saved) = camera.last_heading.filter(|_| camera.operator.shot().is_none()) {
            camera.operator.cut(saved);
        }
        let (mut subject, turn) = (target.subject(&colliders), std::mem::take(&mut camera.turn));
        let locked = camera.lock.and_then(|lock| targets.get(lock).ok());
        subject.target = locked.map(|locked| convert(locked.drawn().translation));
        let (blend_time, look) = (camera.blend_time, Look::new(turn.x, turn.y));
        let tick = Tick::new(time.delta_secs().min(0.25));
        let shot =
            camera.operator.step(tuning.profile(), blend_time, &subject, look, &colliders.world(), tick);
        camera.last_heading = Some(camera.heading());
        (transform.translation, transform.rotation) =
            (convert(shot.position), Quat::from_array(shot.rotation.into()));
        if let Projection::Perspective(lens) = &mut *projection {
            (lens.fov, lens.near) = (shot.lens.fov, shot.lens.near);
            lens.near_clip_plane.w = -lens.near;
        }
    }
}
