//! One body's part when bodies push each other. [`group`](crate::group) decides who goes where.

use glam::Vec3;

use super::body::Begun;
use super::half_spaces::Firmness;
use super::{Body, Motor, Outcome, Shape};
use crate::math::max;
use crate::world::World;

/// How hard something resists. What resists less gives way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(u8);

impl Strength {
    /// Of a body with nothing behind it.
    pub(crate) const FREE: Self = Self(0);

    /// The gaps leave room to settle ties.
    const fn of(firmness: Firmness) -> Self {
        Self(64 * (firmness as u8 + 1))
    }

    /// Enough to beat an equal.
    pub(crate) const fn and_a_little(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

/// A push that gains under this share of its way is blocked. With more, the body is sliding round what it met.
const LEAST_PROGRESS: f32 = 0.1;

impl Body {
    /// Whether it may overlap others through no motion of theirs or its own, and so must be freed in full.
    pub(crate) fn must_be_freed(&self) -> bool {
        self.is_reshaped || self.is_on_another()
    }

    pub(crate) fn rides_another(&self) -> bool {
        self.is_on_another()
    }

    /// Whether the first part of its step has been taken.
    pub(crate) const fn has_begun(&self) -> bool {
        self.begun.is_some()
    }

    /// Takes the frame of the body that it stands on, and makes up the way that that has gone.
    pub(crate) fn ride_on(&mut self, other: &Self, shape: &Shape, world: &dyn World) {
        let missing = (other.position() - other.start()) - (self.position() - self.start());
        let frame = self.in_plane(other.carried);
        // One that has just landed may have come at the other's speed already, as its own.
        if (self.velocity + self.carried - frame).length_squared() < self.velocity.length_squared() {
            self.change_frame(frame);
        }
        self.carried = frame;
        let (ground, missing) = (self.ground, self.in_plane(missing));
        Motor::new(self, shape, world, &mut Outcome::default()).slide(missing, |_, _| {});
        // The head under it came along.
        self.ground = ground;
    }

    /// Gives way by `offset` to a body that pushes with `strength`. A mover in the way that is weaker than that passes
    /// through. Gives the way that it went, and the strength of what blocked it, if anything did.
    pub(crate) fn give_way(
        &mut self,
        offset: Vec3,
        strength: Strength,
        shape: &Shape,
        world: &dyn World,
    ) -> (Vec3, Option<Strength>) {
        let (start, offset) = (self.place, self.in_plane(offset));
        self.begun.get_or_insert(Begun { start: start.position, touch: None });
        let mut outcome = Outcome::default();
        let mut motor = Motor::new(self, shape, world, &mut outcome);
        let mut moved = Vec3::ZERO;
        // Each round but the last lets one more mover pass.
        for _ in 0..3 {
            let left = offset * max(1.0 - moved.dot(offset) / max(offset.length_squared(), 1e-12), 0.0);
            let mut squarest = None;
            motor.slide(left, |_, hit| {
                if squarest.is_none_or(|(_, known): (_, Vec3)| hit.normal.dot(left) < known.dot(left)) {
                    squarest = Some((hit.surface.collider, hit.normal));
                }
            });
            let before = core::mem::replace(
                &mut moved,
                start.to(motor.body.place.position) + motor.body.place.remainder,
            );
            let is_blocked = (moved - before).dot(left) < LEAST_PROGRESS * left.length_squared();
            let Some((collider, _)) = squarest.filter(|_| is_blocked) else { break };
            let firmness = match motor.movement_of(collider).filter(|movement| !movement.is_at_rest()) {
                None => Firmness::Level,
                Some(movement) => {
                    let theirs = motor.velocity_at(&movement, motor.body.place.position);
                    let is_alike = theirs.distance_squared(motor.body.carried - motor.body.belt()) < 1e-6;
                    if is_alike { Firmness::Vehicle } else { Firmness::Mover }
                }
            };
            if firmness == Firmness::Level || Strength::of(firmness) >= strength {
                return (moved, Some(Strength::of(firmness)));
            }
            motor.let_pass(collider);
        }
        (moved, None)
    }

    /// Stops a body in the air from closing on another that has pushed it along the unit vector `normal`. On the ground,
    /// friction would take the velocity again.
    pub(crate) fn bounce_off(&mut self, normal: Vec3, their_frame: Vec3) {
        let closing = (their_frame - self.carried).dot(normal);
        if self.ground.is_none() && self.platform.is_none() && closing > 0.0 {
            self.carried += self.in_plane(normal * closing);
        }
    }
}
