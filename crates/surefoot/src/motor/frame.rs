//! The body's frame of reference.
//!
//! A body's velocity has two parts: its frame's, and its own within that. The frame is that of the ground or the hold,
//! and lasts through a flight. Moves see only the own part, so they work on a train as they do in a field.

use glam::Vec3;

use super::body::Platform;
use super::planes::Planes;
use super::{Body, Ground, Motor, Warnings};
use crate::intent::SPEED_LIMIT;
use crate::math::{flatten, min, tame};
use crate::world::{ColliderId, Material, Movement, Surface};

/// Under this many m/s, a fall is too young to tell how high it would have been in another frame.
const SLOWEST_FALL: f32 = 1.0;

/// The unit normals of surfaces that were hit, each with its velocity.
#[derive(Clone, Debug, Default)]
pub(super) struct MovingPlanes {
    planes: heapless::Vec<(Vec3, Vec3), 6>,
    /// Whether any moves in the body's frame. Usually none does, and there is nothing to work out.
    any_moves: bool,
}

impl MovingPlanes {
    /// Adds a surface, which a body whose frame has the velocity `frame` has hit. A full list keeps the first.
    pub(super) fn note(&mut self, normal: Vec3, velocity: Vec3, frame: Vec3) {
        self.any_moves |= velocity != frame;
        let _ = self.planes.push((normal, velocity));
    }

    /// Without those that the body has since left behind.
    pub(super) fn still_touched(mut self, touched: &Planes) -> Self {
        self.planes.retain(|(normal, _)| touched.normals().iter().any(|known| known.dot(*normal) > 0.99));
        self
    }
}

impl Body {
    /// Moves to a frame with this velocity. The velocity in the world stays as it is.
    pub(super) fn change_frame(&mut self, velocity: Vec3) {
        let velocity = self.in_plane(velocity);
        if velocity == self.carried {
            return;
        }
        let falling = -self.velocity.dot(self.up);
        self.velocity = tame(self.velocity + self.carried - velocity, SPEED_LIMIT).unwrap_or_default();
        self.carried = velocity;
        // The height of a fall goes with the square of its speed, and that is now measured against something else.
        let now_falling = -self.velocity.dot(self.up);
        if falling > SLOWEST_FALL && now_falling > 0.0 {
            self.fallen = min(self.fallen * (now_falling / falling) * (now_falling / falling), 1e9);
        }
    }

    /// Changes the frame so that none of `hit` approaches or recedes in it. The body's own velocity can then be
    /// clipped as if they stood still. Along them it stays as it was: a train that brushes a jumper does not take it.
    pub(super) fn match_planes(&mut self, hit: &MovingPlanes) {
        if !hit.any_moves {
            return;
        }
        let mut frame = self.carried;
        // Gram-Schmidt: each plane adjusts the frame only in a direction that leaves the earlier ones matched.
        let mut used = heapless::Vec::<Vec3, 3>::new();
        for &(normal, velocity) in &hit.planes {
            let free = used.iter().fold(normal, |free, axis| flatten(free, *axis));
            // A plane that is nearly one of the earlier ones would need a huge adjustment for a small difference.
            if free.length_squared() > 0.01 && used.push(free.normalize()).is_ok() {
                frame += free * ((velocity - frame).dot(normal) / free.length_squared());
            }
        }
        self.change_frame(tame(frame, SPEED_LIMIT).unwrap_or(self.carried));
    }
}

impl Motor<'_> {
    /// Whether a world's answer can be computed with.
    #[inline(never)]
    pub(super) fn is_sound(&self, movement: &Movement) -> bool {
        let parts = [movement.pose.position, movement.velocity, movement.spin];
        let sound = parts.iter().all(|part| part.length_squared() < 1e20);
        if !sound {
            self.warn(Warnings::BAD_ANSWER);
        }
        sound
    }

    /// How `collider` is moving, if it can.
    #[inline]
    pub(super) fn movement_of(&self, collider: ColliderId) -> Option<Movement> {
        self.world.movement(collider).filter(|movement| self.is_sound(movement))
    }

    pub(super) fn velocity_at(&self, movement: &Movement, point: Vec3) -> Vec3 {
        self.body.in_plane(tame(movement.velocity_at(point), SPEED_LIMIT).unwrap_or_default())
    }

    /// The velocity of `collider` at a point of the world. Fences are made afresh in the body's own frame.
    pub(crate) fn velocity_of(&self, collider: ColliderId, point: Vec3) -> Vec3 {
        if collider == ColliderId::FENCE {
            return self.body.carried;
        }
        self.movement_of(collider).map_or(Vec3::ZERO, |movement| self.velocity_at(&movement, point))
    }

    pub(crate) fn material_of(&self, surface: Surface, point: Vec3) -> Material {
        self.checked_material(self.world.material(surface, point))
    }

    fn checked_material(&self, material: Material) -> Material {
        material.tamed().unwrap_or_else(|| {
            self.warn(Warnings::BAD_ANSWER);
            Material::PLAIN
        })
    }

    /// Takes the frame of something that the body is not standing on or holding, such as water.
    pub(crate) fn drift_with(&mut self, velocity: Vec3) {
        if self.body.ground.is_none() {
            self.body.platform = None;
            self.body.change_frame(tame(velocity, SPEED_LIMIT).unwrap_or_default());
        }
    }

    /// Makes `ground` what holds the body up and carries it. Its own velocity goes on, now over that.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn stand_on(&mut self, ground: Ground) {
        self.recall.leave_patch();
        let walked_from = self.body.ground.replace(ground).map(|_| self.body.carried);
        if ground.surface.collider == ColliderId::FENCE {
            // On another body's head. Only their group knows that body's frame, and passes it on before the next step.
            self.body.platform = None;
            self.body.material = Material::PLAIN;
            return;
        }
        self.hold_on_to(ground.surface.collider);
        let material = self.world.material(ground.surface, self.body.place.position);
        if material == Material::PLAIN {
            self.body.material = Material::PLAIN;
            return;
        }
        self.take_on(material, walked_from);
    }

    /// Lets ice, mud or a conveyor act on a body that has come onto it, from ground whose velocity was `walked_from`.
    #[inline(never)]
    fn take_on(&mut self, material: Material, walked_from: Option<Vec3>) {
        self.body.material = self.checked_material(material);
        self.body.carried += self.body.belt();
        // Slippery ground cannot at once take away the speed of the last ground, or give its own.
        if let Some(old) = walked_from.filter(|_| self.body.material.grip < 1.0) {
            let slip = flatten(old - self.body.carried, self.body.up);
            self.body.velocity += slip * (1.0 - self.body.material.grip);
        }
    }

    /// Lets `collider` carry the body from now on.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn hold_on_to(&mut self, collider: ColliderId) {
        match &self.world.movement(collider) {
            Some(movement) if self.is_sound(movement) => self.ride(collider, movement),
            _ => {
                self.body.platform = None;
                self.body.carried = Vec3::ZERO;
            }
        }
    }

    #[inline(never)]
    fn ride(&mut self, collider: ColliderId, movement: &Movement) {
        // For a platform that it was on already, the pose must stay the one to which it has been carried.
        if self.body.platform.is_none_or(|known| known.collider != collider) {
            self.body.platform = Some(Platform { collider, pose: movement.pose });
        }
        self.body.carried = self.velocity_at(movement, self.body.place.position);
    }
}
