//! Climbing walls and ladders.

use glam::{Vec2, Vec3};

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use crate::impl_state;
use crate::input::Button;
use crate::math::{Glide, flatten, launch_speed, level_unit, limit_length, max, unit};
use crate::motor::Motion;
use crate::settings::table;
use crate::world::{Contact, Overlap, Tags};

table! {
    /// Climbing. Pushing into the surface attaches and climbs up; pulling away climbs down.
    pub struct ClimbTuning in "climb" {
        /// Whether the character climbs.
        enabled: bool = true;
        /// Whether every wall will do, and not only those tagged `climb`.
        any_surface: bool = false;
        /// The speed in any direction along the surface.
        speed: f32 = 2.0, "m/s", 0.0, 1000.0;
        /// The height of a jump off a climb or a hang.
        jump_height: f32 = 1.0, "m", 0.0, 1000.0;
        /// The speed of that jump away from the wall.
        jump_away: f32 = 4.0, "m/s", 0.0, 1000.0;
    }
}

impl Context<'_> {
    /// The jump off a hold on a wall with this level normal.
    pub(super) fn hold_leap(&self, normal: Vec3) -> Leap {
        let climb = &self.tuning().climb;
        let velocity =
            normal * climb.jump_away + self.up() * launch_speed(climb.jump_height, self.gravity().rising);
        Leap::new(JumpKind::Hold, velocity).lasting(self.tuning().jump.coyote_time)
    }

    fn is_climbable(&self, normal: Vec3) -> bool {
        !self.motor.is_walkable(normal) && normal.dot(self.up()) > -0.6
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Climb {
    /// Level.
    normal: Vec3,
    /// The stick as it was last read. While it stays so, it keeps its meaning round corners.
    stick: Vec3,
    /// That meaning: sideways along `up × normal`, and upward.
    input: Vec2,
}

impl_state!(Climb { normal, stick, input });

impl BuiltIn for Climb {
    #[inline]
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let (tuning, shape) = (&cx.tuning().climb, &cx.profile.shape);
        let able =
            tuning.enabled && cx.may_find(Tags::CLIMB, tuning.any_surface) && cx.memory.grab_wait.is_ready();
        if !(able && cx.memory.bumped) || cx.held(Button::Crouch) {
            return None;
        }
        let toward = unit(cx.stick())?;
        let hit = cx.motor.cast(cx.body().place, toward, 2.0 * shape.skin)?;
        let normal = level_unit(hit.normal, cx.up()).filter(|normal| toward.dot(*normal) < -0.6)?;
        let allowed = tuning.any_surface || hit.surface.tags.contains(Tags::CLIMB);
        let step = cx.motor.is_walkable(hit.face) && hit.point.dot(cx.up()) <= shape.step_height + shape.skin;
        (allowed && !step && cx.is_climbable(hit.normal)).then_some(Self { normal, ..Self::default() })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (cx.profile.tuning(), cx.up(), cx.seconds());
        cx.let_go();
        if cx.tilt.distance_squared(self.stick) > 0.01 || cx.tilt == Vec3::ZERO {
            let input = Vec3::new(cx.tilt.dot(up.cross(self.normal)), cx.tilt.dot(up - self.normal), 0.0);
            (self.stick, self.input) = (cx.tilt, limit_length(input, 1.0).truncate());
        }
        match () {
            () if !tuning.climb.enabled => return Err(Reason::Disabled),
            () if cx.held(Button::Crouch) => return Err(Reason::LetGo),
            () if cx.grounded() && self.input.y < 0.0 => return Err(Reason::Landed),
            () => {}
        }
        let hold = self.find_hold(cx).ok_or(Reason::SurfaceEnded)?;
        self.normal = level_unit(hold.normal, up).ok_or(Reason::SurfaceEnded)?;

        let upward = unit(flatten(up, hold.normal)).unwrap_or(up);
        let velocity = (up.cross(self.normal) * self.input.x + upward * self.input.y) * tuning.climb.speed;
        // Closing the gap leads round outer corners, and holds the body at the rim of a climbable patch.
        let closing = hold.normal * -max(hold.gap - cx.profile.shape.margin, 0.0);
        let motion =
            Motion::holding(Glide::new(velocity * seconds + closing, velocity), hold.surface.collider);
        Ok(Action::new(motion).facing(-self.normal).on_wall(self.normal).offering(cx.hold_leap(self.normal)))
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Climb
    }

    fn inertia(&self) -> Inertia {
        Inertia::Sets
    }

    fn footing(&self) -> Footing {
        Footing::Hold
    }
}

impl Climb {
    /// The top of the wall, once an upward climb is within a pull of it.
    pub(super) fn topping_out(&self, cx: &mut Context<'_>) -> Option<Ledge> {
        let ledge = (self.input.y > 0.1).then(|| cx.ledge_toward(-self.normal, Vec3::ZERO, true)).flatten();
        ledge.filter(|ledge| ledge.height <= cx.hang_height())
    }

    /// The nearest climbable surface, or in an inner corner the one that the climb is heading into.
    fn find_hold(&self, cx: &Context<'_>) -> Option<Contact> {
        let (tuning, shape) = (&cx.tuning().climb, &cx.profile.shape);
        let filter = cx.motor.solid().requiring(if tuning.any_surface { Tags::NONE } else { Tags::CLIMB });
        let reach = 0.5 * shape.radius + tuning.speed * cx.seconds();
        let contacts =
            cx.motor.contacts(&Overlap::new(cx.motor.capsule(cx.body().place), reach).filtered(filter));
        let holds = || contacts.iter().filter(|contact| cx.is_climbable(contact.normal));
        let nearest = holds().next()?;
        let touched = || holds().filter(|contact| contact.gap < nearest.gap + 0.25 * shape.skin);
        let sideways = cx.up().cross(self.normal) * self.input.x;
        let ahead = touched().find(|contact| contact.normal.dot(sideways) < -0.1 * self.input.x.abs());
        ahead
            .or_else(|| touched().find(|contact| contact.normal.dot(self.normal) > 0.99))
            .or(Some(nearest))
            .copied()
    }
}
