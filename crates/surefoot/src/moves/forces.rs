//! Accelerations and impulses from the game: wind, springs, explosions. They are no blow, and take no control away.
//!
//! A body that coasts through the air or the water takes them into its velocity. One whose move sets its level velocity,
//! or that has the ground's friction, takes the level part as knockback instead, which adds to that move and fades.

use glam::Vec3;

use super::action::Action;
use super::built_in::Inertia;
use super::character::Character;
use super::context::Context;
use super::custom::Move;
use super::modes::Active;
use crate::impl_state;
use crate::intent::SPEED_LIMIT;
use crate::math::{Glide, flatten, is_zero, max, tame, vector};

/// An impulse of over this many m/s upward ends a dash, a hang, a climb or a mantle. Less is held against.
const SPRING: f32 = 1.0;
/// The greatest acceleration, in m/s².
const MOST_ACCELERATION: f32 = 1e6;
/// Knockback fades by at least this share a second, even with no grip at all.
const LEAST_DRAG: f32 = 0.05;

/// What the game has added since the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Forces {
    pub(super) impulse: Vec3,
    pub(super) acceleration: Vec3,
}

impl_state!(Forces { impulse, acceleration });

impl<M: Move> Character<M> {
    /// Adds `velocity`, in m/s, in the next step. Control, the jump cut and coyote time all stay, and there is no event.
    ///
    /// Upward, it lifts the body off the ground, and at over 1 m/s it ends a dash, a hang, a climb or a mantle. Level, it
    /// lasts in the air, and on the ground it fades as knockback does.
    #[doc(alias("add_force", "launch"))]
    pub fn add_impulse(&mut self, velocity: impl Into<[f32; 3]>) {
        let impulse = &mut self.memory.forces.impulse;
        *impulse = tame(*impulse + vector(velocity), SPEED_LIMIT).unwrap_or(*impulse);
    }

    /// Adds `acceleration`, in m/s², for the next step alone. For wind, call it before each step.
    ///
    /// Upward, it adds to gravity, and lifts the body off the ground if it is the stronger. Moves that ignore gravity
    /// ignore that part too. Level, it acts in full in the air, and on the ground it makes the body drift at this over
    /// `hurt.knockback_drag` and the surface's grip.
    pub fn add_acceleration(&mut self, acceleration: impl Into<[f32; 3]>) {
        let sum = &mut self.memory.forces.acceleration;
        *sum = tame(*sum + vector(acceleration), MOST_ACCELERATION).unwrap_or(*sum);
    }
}

impl Forces {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        is_zero(self.impulse) && is_zero(self.acceleration)
    }

    /// Whether it ends the move `active`.
    pub(super) fn springs(&self, active: &Active, up: Vec3) -> bool {
        active.inertia() == Inertia::Sets && self.impulse.dot(up) > SPRING
    }

    /// Before the moves choose: leaves the ground if it must, and adds the impulse.
    pub(super) fn begin(&self, active: &Active, cx: &mut Context<'_>) {
        let up = cx.up();
        let rise = self.impulse.dot(up);
        if active.inertia() != Inertia::Sets {
            if rise > 1e-3 || self.acceleration.dot(up) > cx.gravity().rising {
                cx.motor.body.take_off();
            }
            if !cx.grounded() {
                cx.motor.body.velocity += up * rise;
            }
        }
        let level = cx.body().in_plane(flatten(self.impulse, up));
        let part = if coasts(active, cx) { &mut cx.motor.body.velocity } else { &mut cx.motor.body.shove };
        *part = tame(*part + level, SPEED_LIMIT).unwrap_or_default();
    }

    /// After they have chosen: adds the acceleration and any knockback to `action`.
    #[inline]
    pub(super) fn add_to(&self, action: &mut Action, active: &Active, cx: &mut Context<'_>) {
        let mut dragged = Vec3::ZERO;
        if !is_zero(self.acceleration) {
            let (level, seconds) = (flatten(self.acceleration, cx.up()), cx.seconds());
            let vertical =
                if active.inertia() == Inertia::Sets { Vec3::ZERO } else { self.acceleration - level };
            let free = if coasts(active, cx) { vertical + level } else { vertical };
            dragged = cx.body().in_plane(flatten(self.acceleration - free, cx.up()));
            let gained = Glide::new(free * (0.5 * seconds * seconds), free * seconds);
            action.motion.glide = action.motion.glide + gained;
        }
        if !(is_zero(cx.body().shove) && is_zero(dragged)) {
            action.motion.glide.displacement += knockback(cx, dragged);
        }
    }
}

/// Whether the level velocity that the body has now is what it goes on with.
fn coasts(active: &Active, cx: &Context<'_>) -> bool {
    active.inertia() == Inertia::Keeps && !cx.grounded() && cx.dictated().is_none()
}

/// Lets knockback fade for a tick while `acceleration` feeds it, and gives the way that it adds to the move's.
#[cold]
fn knockback(cx: &mut Context<'_>, acceleration: Vec3) -> Vec3 {
    let drag = max(cx.tuning().hurt.knockback_drag * cx.grip(), LEAST_DRAG);
    let drift = tame(acceleration / drag, SPEED_LIMIT).unwrap_or_default();
    let glide = Glide::easing(cx.body().shove, drift, drag, cx.seconds());
    cx.motor.body.shove = glide.velocity;
    glide.displacement
}
