//! Rapier's character controller, tuned for speed and given the bots' body.

use glam::Vec3;
use rapier3d::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
use rapier3d::prelude::*;
use surefoot_level::Mover;
use surefoot_sim::Geometry;
use surefoot_tests::bot::Shuttle;

use crate::characters::{SPEED, Walker};

const SECONDS: f32 = 1.0 / 60.0;
const SKIN: f32 = 0.02;

pub(crate) struct Peer {
    world: PhysicsWorld,
    platforms: Vec<RigidBodyHandle>,
    controller: KinematicCharacterController,
    shape: Capsule,
}

#[derive(Clone, Copy)]
pub(crate) struct PeerBody {
    center: Vector,
    rising: f32,
    grounded: bool,
}

impl Peer {
    pub(crate) fn new(geometry: &Geometry, shuttles: &[Shuttle]) -> Result<Self, Box<dyn std::error::Error>> {
        let corners: Vec<_> =
            geometry.solid().flatten().map(|corner| Vector::from(corner.to_array())).collect();
        let indices =
            (0..corners.len() as u32 / 3).map(|face| [3 * face, 3 * face + 1, 3 * face + 2]).collect();
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::trimesh_with_flags(corners, indices, flags)?, None);
        let half = Shuttle::SIZE / 2.0;
        let add_platform = |shuttle: &Shuttle| {
            let home = shuttle.at(0).movement.pose.position.to_array().into();
            let body = RigidBodyBuilder::kinematic_position_based().translation(home);
            world.insert(body, ColliderBuilder::cuboid(half.x, half.y, half.z)).0
        };
        let platforms = shuttles.iter().map(add_platform).collect();
        world.step();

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
        Ok(Self { world, platforms, controller, shape: Capsule::new_y(0.5, 0.4 - SKIN) })
    }
}

impl Walker for Peer {
    type Body = PeerBody;

    fn spawn(&self, feet: Vec3) -> PeerBody {
        PeerBody { center: (feet + Vec3::Y * 0.9).to_array().into(), rising: 0.0, grounded: false }
    }

    fn place(&mut self, platforms: Vec<Mover>) {
        for (handle, mover) in self.platforms.iter().zip(&platforms) {
            let position = mover.movement.pose.position.to_array().into();
            self.world.bodies[*handle].set_next_kinematic_translation(position);
        }
        self.world.step();
    }

    fn stepper(&mut self) -> impl Fn(&mut PeerBody, Vec3, bool) -> (Vec3, bool) {
        let queries = self.world.query_pipeline();
        let (controller, shape) = (&self.controller, &self.shape);
        move |body, stick, jump| {
            body.rising = match (body.grounded && body.rising <= 0.0, jump) {
                (true, true) => 9.0,
                (true, false) => 0.0,
                (false, _) => (body.rising - 30.0 * SECONDS).max(-50.0),
            };
            let wish = ((stick * SPEED + Vec3::Y * body.rising) * SECONDS).to_array().into();
            let pose = Pose::from_translation(body.center);
            let moved = controller.move_shape(SECONDS, &queries, shape, &pose, wish, |_| {});
            body.center += moved.translation;
            body.grounded = moved.grounded;
            (Vec3::from(body.center.to_array()) - Vec3::Y * 0.9, body.grounded)
        }
    }
}
