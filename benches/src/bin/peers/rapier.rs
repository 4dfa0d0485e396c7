//! Rapier's character controller, tuned for speed and given the bots' body.

use glam::Vec3;
use rapier3d::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
use rapier3d::prelude::*;
use surefoot_sim::Geometry;

use crate::characters::Walker;

const SECONDS: f32 = 1.0 / 60.0;
const SKIN: f32 = 0.02;

pub(crate) fn world(geometry: &Geometry) -> Result<PhysicsWorld, Box<dyn std::error::Error>> {
    let corners: Vec<_> = geometry.solid().flatten().map(|corner| Vector::from(corner.to_array())).collect();
    let indices = (0..corners.len() as u32 / 3).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]).collect();
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::trimesh_with_flags(corners, indices, flags)?, None);
    world.step();
    Ok(world)
}

pub(crate) struct Peer<'a> {
    queries: QueryPipeline<'a>,
    controller: KinematicCharacterController,
    shape: Capsule,
    speed: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct PeerBody {
    center: Vector,
    rising: f32,
    grounded: bool,
}

impl<'a> Peer<'a> {
    pub(crate) fn new(world: &'a PhysicsWorld, speed: f32) -> Self {
        let controller = KinematicCharacterController {
            offset: Absolute(SKIN),
            autostep: Some(CharacterAutostep {
                max_height: Absolute(0.3),
                min_width: Absolute(0.2),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(Absolute(0.3)),
            max_slope_climb_angle: 45f32.to_radians(),
            min_slope_slide_angle: 45f32.to_radians(),
            normal_nudge_factor: 1e-3,
            ..Default::default()
        };
        Self { queries: world.query_pipeline(), controller, shape: Capsule::new_y(0.5, 0.4 - SKIN), speed }
    }
}

impl Walker for Peer<'_> {
    type Body = PeerBody;

    fn spawn(&self, feet: Vec3) -> PeerBody {
        PeerBody { center: (feet + Vec3::Y * 0.9).to_array().into(), rising: 0.0, grounded: false }
    }

    fn step(&self, body: &mut PeerBody, direction: Vec3, jump: bool) -> (Vec3, bool) {
        body.rising = match (body.grounded && body.rising <= 0.0, jump) {
            (true, true) => 9.0,
            (true, false) => 0.0,
            (false, _) => (body.rising - 30.0 * SECONDS).max(-50.0),
        };
        let wish = ((direction * self.speed + Vec3::Y * body.rising) * SECONDS).to_array().into();
        let pose = Pose::from_translation(body.center);
        let moved = self.controller.move_shape(SECONDS, &self.queries, &self.shape, &pose, wish, |_| {});
        (body.center, body.grounded) = (body.center + moved.translation, moved.grounded);
        (Vec3::from(body.center.to_array()) - Vec3::Y * 0.9, body.grounded)
    }
}
