//! The two controllers that run on Avian's colliders.

use std::error::Error;
use std::time::Duration;

use avian3d::prelude::*;
use bevy::ecs::system::SystemState;
use bevy::prelude::{App, Quat, Vec3 as Vector};
use bevy_surefoot::Colliders;
use glam::Vec3;
use surefoot::{Character, Profile};
use surefoot_level::Mover;
use surefoot_tests::bot;

use crate::characters::{SPEED, Walker, step};

const SECONDS: f32 = 1.0 / 60.0;

/// Surefoot's full step.
pub(super) struct OnColliders {
    app: App,
    colliders: SystemState<Colliders<'static, 'static>>,
    profile: Profile,
}

impl OnColliders {
    pub(super) fn new(mut app: App) -> Result<Self, Box<dyn Error>> {
        Ok(Self { colliders: SystemState::new(app.world_mut()), app, profile: bot::tuning(SPEED).build()? })
    }
}

impl Walker for OnColliders {
    type Body = Character;

    fn spawn(&self, feet: Vec3) -> Character {
        Character::at(feet)
    }

    fn place(&mut self, _: Vec<Mover>) {}

    fn stepper(&mut self) -> impl Fn(&mut Character, Vec3, bool) -> (Vec3, bool) {
        let colliders = self.colliders.get(self.app.world()).expect("the app has Avian's plugins");
        let profile = &self.profile;
        move |body, stick, jump| step(body, profile, &colliders.world(), stick, jump)
    }
}

/// One call of Avian's move-and-slide with its defaults. It climbs no steps and does not snap to the ground.
pub(super) struct MoveAndSlider {
    app: App,
    mover: SystemState<MoveAndSlide<'static, 'static>>,
    shape: Collider,
}

#[derive(Clone, Copy)]
pub(super) struct SlidBody {
    center: Vector,
    rising: f32,
    grounded: bool,
}

impl MoveAndSlider {
    pub(super) fn new(mut app: App) -> Self {
        Self { mover: SystemState::new(app.world_mut()), app, shape: Collider::capsule(0.39, 1.0) }
    }
}

impl Walker for MoveAndSlider {
    type Body = SlidBody;

    fn spawn(&self, feet: Vec3) -> SlidBody {
        SlidBody { center: (feet + Vec3::Y * 0.9).to_array().into(), rising: 0.0, grounded: false }
    }

    fn place(&mut self, _: Vec<Mover>) {}

    fn stepper(&mut self) -> impl Fn(&mut SlidBody, Vec3, bool) -> (Vec3, bool) {
        let mover = self.mover.get(self.app.world()).expect("the app has Avian's plugins");
        let (shape, config, filter) =
            (&self.shape, MoveAndSlideConfig::default(), SpatialQueryFilter::default());
        move |body, stick, jump| {
            // It finds the ground only by moving into it.
            body.rising = match (body.grounded && body.rising <= 0.0, jump) {
                (true, true) => 9.0,
                (true, false) => -1.0,
                (false, _) => (body.rising - 30.0 * SECONDS).max(-50.0),
            };
            let velocity = (stick * SPEED + Vec3::Y * body.rising).to_array().into();
            let tick = Duration::from_secs_f32(SECONDS);
            body.grounded = false;
            let note_ground = |hit: MoveAndSlideHitData<'_>| {
                body.grounded |= hit.normal.y > 0.7;
                MoveAndSlideHitResponse::Accept
            };
            let moved = mover.move_and_slide(
                shape,
                body.center,
                Quat::IDENTITY,
                velocity,
                tick,
                &config,
                &filter,
                note_ground,
            );
            body.center = moved.position;
            (Vec3::from(body.center.to_array()) - Vec3::Y * 0.9, body.grounded)
        }
    }
}
