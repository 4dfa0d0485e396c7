//! The follow camera.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use surefoot::Tick;
use surefoot::camera::{Effects, Look};
use surefoot_adapter::Operator;

use crate::tuning::{self, CameraTuning, InUse};
use crate::{Character, Colliders, Controls, SurefootSystems, convert};

/// A camera that follows a character, as its [`CameraTuning`] says. Changing the tuning blends to the new view.
/// It should have no parent.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
#[require(Camera3d, CameraTuning, InUse<CameraTuning>)]
pub struct FollowCamera {
    /// The [`Character`].
    #[entities]
    pub target: Entity,
    /// What it keeps in view with the character, if its tuning has `lock.enabled`, as `lock_on` does.
    #[entities]
    #[reflect(default)]
    pub lock: Option<Entity>,
    /// The seconds that a change of tuning takes to show in full.
    pub blend_time: f32,
    turn: Vec2,
    #[reflect(ignore, clone)]
    pub(crate) operator: Operator,
}

impl FollowCamera {
    /// Follows `target`.
    pub fn new(target: Entity) -> Self {
        Self { target, lock: None, blend_time: 0.5, turn: Vec2::ZERO, operator: default() }
    }

    /// Turns the view by these radians to the right and upward.
    pub fn look(&mut self, turn: Vec2) {
        self.turn += turn;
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

fn shake(mut cameras: Query<&mut FollowCamera>, characters: Query<&Character>) {
    for mut camera in &mut cameras {
        let report = characters.get(camera.target).ok().and_then(|character| character.performer.report());
        report.into_iter().for_each(|report| camera.operator.feel(report));
    }
}

fn follow(
    mut cameras: Query<(&mut FollowCamera, &InUse<CameraTuning>, &mut Transform, &mut Projection)>,
    characters: Query<(&Character, &Transform), Without<FollowCamera>>,
    others: Query<&GlobalTransform>,
    colliders: Colliders,
    time: Res<Time<Real>>,
) {
    for (mut camera, tuning, mut transform, mut projection) in &mut cameras {
        let Ok((character, drawn)) = characters.get(camera.target) else { continue };
        let Some(report) = character.performer.report() else { continue };
        let (mut subject, turn) = (report.subject().at(drawn.translation), std::mem::take(&mut camera.turn));
        subject.filter.layers = character.layers;
        subject.target =
            camera.lock.and_then(|lock| others.get(lock).ok()).map(|lock| convert(lock.translation()));
        let (blend_time, look) = (camera.blend_time, Look::new(turn.x, turn.y));
        let tick = Tick::new(time.delta_secs().min(0.25));
        let shot =
            camera.operator.step(tuning.profile(), blend_time, &subject, look, &colliders.world(), tick);
        (transform.translation, transform.rotation) =
            (convert(shot.position), Quat::from_array(shot.rotation.into()));
        if let Projection::Perspective(lens) = &mut *projection {
            (lens.fov, lens.near) = (shot.lens.fov, shot.lens.near);
            lens.near_clip_plane.w = -lens.near;
        }
    }
}
