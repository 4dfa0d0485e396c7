//! Climbing walls and ladders.

use glam::{Vec2, Vec3};

use super::action::{Action, Leap};
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::ledge_search::LedgeSearch;
use super::modes::{Active, Mode};
use super::report::{JumpKind, Reason};
use crate::impl_state;
use crate::input::Button;
use crate::math::{Glide, flatten, level_unit, limit_length, max, min, unit};
use crate::motor::{Blocked, Motion};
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

/// Normals that differ by less than this cosine, which is 3°, belong to one flat wall.
const FLAT_COSINE: f32 = 0.9986;
/// On a surface that is not flat, a stick within 45° of straight in means straight up.
const STRAIGHT_IN_COSINE: f32 = 0.72;
/// A tick's way that turns by more than this cosine from the last one's has turned back.
const TURNED_BACK_COSINE: f32 = -0.2;
/// A hold whose normal points up by more than this is under the feet.
const UNDERFOOT_SINE: f32 = 0.3;

impl Context<'_> {
    /// The jump off a hold on a wall with this level normal.
    pub(super) fn hold_leap(&self, normal: Vec3) -> Leap {
        let climb = &self.tuning().climb;
        let velocity = normal * climb.jump_away + self.up() * self.profile.speed_to_reach(climb.jump_height);
        Leap::new(JumpKind::Hold, velocity).lasting(self.tuning().jump.coyote_time)
    }

    fn may_climb(&self, hit: &Blocked) -> bool {
        let is_allowed = self.tuning().climb.any_surface || hit.surface.tags.contains(Tags::CLIMB);
        is_allowed && self.is_climbable(hit.normal)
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
    /// The last way that it went under that stick.
    last_way: Vec3,
    /// Whether that way turned back on the one before.
    has_turned_back: bool,
    /// Whether it can climb no higher: the feet are at the top of what can be climbed, or the head is under something.
    is_at_end: bool,
}

impl_state!(Climb { normal, stick, input, last_way, has_turned_back, is_at_end });

impl BuiltIn for Climb {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        let tuning = &cx.tuning().climb;
        let is_able = tuning.enabled && cx.may_find(Tags::CLIMB, tuning.any_surface);
        cx.memory.bumped && is_able && cx.memory.grab_wait.is_ready() && !cx.held(Button::Crouch)
    }

    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let shape = &cx.profile.shape;
        let toward = unit(cx.stick())?;
        let hit = cx.motor.cast(cx.body().place, toward, 2.0 * shape.skin)?;
        let normal = level_unit(hit.normal, cx.up()).filter(|normal| toward.dot(*normal) < -0.6)?;
        let step = cx.motor.is_walkable(hit.face) && hit.point.dot(cx.up()) <= shape.step_height + shape.skin;
        (!step && cx.may_climb(&hit)).then_some(Self { normal, ..Self::default() })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (cx.profile.tuning(), cx.up(), cx.seconds());
        cx.let_go();
        let is_let_go = cx.tilt == Vec3::ZERO && self.stick != Vec3::ZERO;
        if is_let_go || cx.tilt.distance_squared(self.stick) > 0.01 {
            self.read_stick(cx);
        }
        match () {
            () if !tuning.climb.enabled => return Err(Reason::Disabled),
            () if cx.held(Button::Crouch) => return Err(Reason::LetGo),
            () if cx.grounded() && self.input.y < 0.0 => return Err(Reason::Landed),
            () => {}
        }
        let hold = self.find_hold(cx).ok_or(Reason::SurfaceEnded)?;
        self.normal = level_unit(hold.normal, up).ok_or(Reason::SurfaceEnded)?;
        let is_roofed = || cx.motor.cast(cx.body().place, up, cx.profile.shape.skin).is_some();
        self.is_at_end = hold.normal.dot(up) > UNDERFOOT_SINE || (cx.memory.bumped && is_roofed());

        let upward = unit(flatten(up, hold.normal)).unwrap_or(up);
        let rise = if self.input.y > 0.0 && self.has_run_out(&hold, cx) { 0.0 } else { self.input.y };
        let velocity = (up.cross(self.normal) * self.input.x + upward * rise) * tuning.climb.speed;
        // Closing the gap leads round outer corners, and holds the body at the rim of a climbable patch.
        let closing = hold.normal * -max(hold.gap - cx.profile.shape.margin, 0.0);
        let wish = velocity * seconds + closing;
        let glide = if self.would_shake(wish, cx) { Glide::default() } else { Glide::new(wish, velocity) };
        let motion = Motion::holding(glide, hold.surface.collider);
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
    pub(super) fn topping_out(&self, cx: &Context<'_>) -> Option<Ledge> {
        if self.input.y <= 0.1 {
            return None;
        }
        let mut square = cx.ledge_search(-self.normal);
        // At the end of a ladder that stops well short, or under a cornice, the whole of the hands' reach is used.
        if !self.is_at_end {
            square.highest = min(square.highest, cx.hang_height());
        }
        // A rail, a corner or a facet faces its own way. Going over at right angles to it would jerk the body aside.
        let along_stick = unit(cx.stick()).filter(|stick| stick.dot(self.normal) < -0.1).and_then(|toward| {
            let is_square = -toward.dot(self.normal) > 0.9999;
            let search = LedgeSearch { toward, squares_up: false, least_cosine: 0.1, ..square };
            (is_square || !self.is_on_flat_wall(cx)).then(|| (search.find(&cx.motor), is_square))
        });
        match along_stick {
            Some((ledge, is_square)) if ledge.is_some() || is_square => ledge,
            _ => square.find(&cx.motor),
        }
    }

    /// Whether the feet are at the brink of a top, with nothing to climb beyond it. If there were room on it, the
    /// body would have topped out by now, so going on would only end in a fall.
    fn has_run_out(&self, hold: &Contact, cx: &Context<'_>) -> bool {
        let (motor, radius, place) = (&cx.motor, cx.profile.shape.radius, cx.body().place);
        let is_brink = |hit: Blocked| hit.is_edge() && motor.is_walkable(hit.face);
        let goes_on = |hit: Blocked| cx.may_climb(&hit);
        hold.normal.dot(cx.up()) > UNDERFOOT_SINE
            && motor.cast(place, -hold.normal, radius).is_some_and(is_brink)
            && !motor.cast(place.moved(cx.up() * radius), -self.normal, 2.0 * radius).is_some_and(goes_on)
    }

    fn read_stick(&mut self, cx: &Context<'_>) {
        let up = cx.up();
        let mut input = Vec2::new(cx.tilt.dot(up.cross(self.normal)), cx.tilt.dot(up - self.normal));
        // Which rail or facet the body happens to touch must not send it sideways.
        let pushes_in = -cx.stick().dot(self.normal) > STRAIGHT_IN_COSINE * cx.stick().length();
        if pushes_in && input.x != 0.0 && !self.is_on_flat_wall(cx) {
            input = Vec2::new(0.0, cx.stick().length() + cx.tilt.dot(up));
        }
        self.stick = cx.tilt;
        self.input = limit_length(input.extend(0.0), 1.0).truncate();
        self.last_way = Vec3::ZERO;
        self.has_turned_back = false;
    }

    /// Whether the surface faces the same way a little to each side.
    fn is_on_flat_wall(&self, cx: &Context<'_>) -> bool {
        let (up, offset) = (cx.up(), 0.5 * cx.profile.shape.radius);
        [-offset, offset].into_iter().all(|side| {
            let from = cx.body().place.moved(self.normal * offset + up.cross(self.normal) * side);
            let normal =
                cx.motor.cast(from, -self.normal, 2.0 * offset).and_then(|hit| level_unit(hit.normal, up));
            normal.is_some_and(|normal| normal.dot(self.normal) > FLAT_COSINE)
        })
    }

    /// In a dead end, each facet leads into another, which leads back. Turning back once is a sharp corner, but a
    /// climber that would do it twice running holds still, until the stick or the surface moves.
    fn would_shake(&mut self, wish: Vec3, cx: &mut Context<'_>) -> bool {
        let Some(way) = unit(cx.motor.preview(wish)) else { return false };
        let turns_back = way.dot(self.last_way) < TURNED_BACK_COSINE;
        if turns_back && self.has_turned_back {
            return true;
        }
        self.last_way = way;
        self.has_turned_back = turns_back;
        false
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
