//! One body's part when bodies push each other. [`group`](crate::group) decides who goes where.

use glam::Vec3;

use super::body::Begun;
use super::half_spaces::Firmness;
use super::{Body, Motor, Outcome, Shape};
use crate::math::max;
use crate::world::{ColliderId, World};

/// How hard something resists. What resists less gives way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strength {
    rank: u8,
    /// Of the mover that it comes from.
    velocity: Option<Vec3>,
}

impl Strength {
    /// Of a body with nothing behind it.
    pub(crate) const FREE: Self = Self { rank: 0, velocity: None };

    /// The gaps leave room to settle ties.
    fn of(firmness: Firmness, velocity: Vec3) -> Self {
        Self { rank: 64 * (firmness as u8 + 1), velocity: (firmness != Firmness::Level).then_some(velocity) }
    }

    pub(crate) const fn rank(self) -> u8 {
        self.rank
    }

    pub(crate) const fn is_free(self) -> bool {
        self.rank == 0
    }

    /// Enough to beat an equal.
    pub(crate) const fn and_a_little(self) -> Self {
        Self { rank: self.rank.saturating_add(1), ..self }
    }

    /// Whether a body that is pushed this hard makes `blocker` pass. Two walls that move together, as those of one cabin
    /// do, are not closing on anyone.
    fn crushes_against(self, blocker: Self) -> bool {
        let Some(theirs) = blocker.velocity else { return false };
        self.rank > blocker.rank && self.velocity.is_none_or(|ours| ours.distance(theirs) > TOGETHER)
    }
}

/// Movers whose velocities differ by under this many m/s move together.
const TOGETHER: f32 = 0.01;
/// A push that gains under this share of its way is blocked. With more, the body is sliding round what it met.
const LEAST_PROGRESS: f32 = 0.1;

impl Body {
    /// Whether its capsule has changed in a way that may overlap others, through no motion of theirs or its own.
    pub(crate) const fn is_reshaped(&self) -> bool {
        self.is_reshaped
    }

    /// Takes whatever it overlaps as the game's own doing, though it has been reshaped.
    pub(crate) const fn keep_overlaps(&mut self) {
        self.is_reshaped = false;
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
        motor.stands_on_crushers = false;
        let mut moved = Vec3::ZERO;
        // Each round but the last lets one more mover pass.
        for _ in 0..3 {
            let left = offset * max(1.0 - moved.dot(offset) / max(offset.length_squared(), 1e-12), 0.0);
            // In a wedge, it is enough for the weakest side to give.
            let mut weakest: Option<(Strength, ColliderId)> = None;
            motor.slide(left, |motor, hit| {
                let met = (motor.strength_of(hit.surface.collider), hit.surface.collider);
                weakest = weakest.filter(|known| known.0.rank <= met.0.rank).or(Some(met));
            });
            let before = core::mem::replace(
                &mut moved,
                start.to(motor.body.place.position) + motor.body.place.remainder,
            );
            let is_blocked = (moved - before).dot(left) < LEAST_PROGRESS * left.length_squared();
            let Some((blocker, collider)) = weakest.filter(|_| is_blocked) else { break };
            if !strength.crushes_against(blocker) {
                return (moved, Some(blocker));
            }
            motor.let_pass(collider);
        }
        (moved, None)
    }

    /// Lets every mover that touches it pass, except its own vehicle.
    pub(crate) fn let_movers_pass(&mut self, shape: &Shape, world: &dyn World) {
        let mut outcome = Outcome::default();
        let mut motor = Motor::new(self, shape, world, &mut outcome);
        for contact in motor.touching(motor.body.place, shape.skin).iter() {
            let collider = contact.surface.collider;
            if motor.firmness_of(collider) == Firmness::Mover {
                motor.let_pass(collider);
            }
        }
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

impl Motor<'_> {
    fn strength_of(&self, collider: ColliderId) -> Strength {
        Strength::of(self.firmness_of(collider), self.velocity_of(collider, self.body.place.position))
    }

    fn firmness_of(&self, collider: ColliderId) -> Firmness {
        let Some(movement) = self.movement_of(collider).filter(|movement| !movement.is_at_rest()) else {
            return Firmness::Level;
        };
        let theirs = self.velocity_at(&movement, self.body.place.position);
        let is_alike = theirs.distance_squared(self.body.carried - self.body.belt()) < 1e-6;
        if is_alike { Firmness::Vehicle } else { Firmness::Mover }
    }
}
