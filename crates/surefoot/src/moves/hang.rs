//! Hanging from a ledge.

use glam::{Vec2, Vec3};

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::ledge_search::LedgeSearch;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::math::{Glide, damp, max, unit};
use crate::motor::Motion;

/// A ledge that bends by less than these cosines is shimmied along: freely, or if it straightens out again.
const GENTLE_BEND: f32 = 0.95;
const JOIN_BEND: f32 = 0.7;
/// How far ahead the hands feel for the ledge, and for the far side of a join in it, in radii.
const FEEL_AHEAD: f32 = 0.5;
const FEEL_PAST_JOIN: f32 = 1.25;
/// A stick that moves by less than this has not moved.
const SAME_STICK: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Hang {
    normal: Vec3,
    time: Stopwatch,
    /// The stick as it was last read. While it stays so, it keeps its meaning, whichever way a join or a bend faces.
    stick: Vec3,
    /// That meaning: sideways along `up × normal`, and in toward the wall.
    input: Vec2,
}

impl_state!(Hang { normal, time, stick, input });

impl Hang {
    /// The ledge, if the player asks to pull up over it.
    pub(super) fn pulling_up(&self, cx: &Context<'_>) -> Option<Ledge> {
        let inward = self.read_stick(cx).y;
        let pushed = inward > 0.5 && self.time.has_run(cx.tuning().ledge.hang_time, cx.tick);
        let asked = pushed || (cx.memory.jump_press.is_waiting() && inward > -0.5);
        asked.then(|| cx.ledge_search(-self.normal).find(&cx.motor)).flatten()
    }

    fn read_stick(&self, cx: &Context<'_>) -> Vec2 {
        let stick = cx.stick();
        if stick != Vec3::ZERO && stick.distance_squared(self.stick) < SAME_STICK * SAME_STICK {
            return self.input;
        }
        Vec2::new(stick.dot(cx.up().cross(self.normal)), -stick.dot(self.normal))
    }

    /// The ledge that the body would hang from if it were `aside` of where it is.
    fn ledge_at(&self, aside: Vec3, cx: &Context<'_>) -> Option<Ledge> {
        let any_surface = cx.tuning().ledge.any_surface;
        LedgeSearch { aside, any_surface, ..cx.ledge_search(-self.normal) }.find(&cx.motor)
    }

    /// The hands stop short of the ledge's end, of a sharp corner, and of any place where the body would not fit on top.
    fn may_shimmy(&self, stride: Vec3, cx: &Context<'_>) -> bool {
        let Some(way) = unit(stride) else { return false };
        let bend_at = |radii: f32| {
            let ledge = self.ledge_at(stride + way * (radii * cx.profile.shape.radius), cx);
            ledge.map(|ledge| ledge.normal.dot(self.normal))
        };
        // Where two pieces meet with a gap or a step, the round body feels a corner for a moment.
        bend_at(FEEL_AHEAD).is_some_and(|bend| {
            bend > GENTLE_BEND || bend_at(FEEL_PAST_JOIN).is_some_and(|bend| bend > JOIN_BEND)
        })
    }
}

/// Whether a rising body is about to pass under `ledge`, where no wall would stop it.
fn is_passing_under(ledge: &Ledge, cx: &Context<'_>) -> bool {
    let beyond = max(ledge.gap, 0.0) + 2.0 * cx.profile.shape.skin;
    ledge.gap <= cx.stride_along(-ledge.normal)
        && cx.motor.cast(cx.body().place, -ledge.normal, beyond).is_none()
}

impl BuiltIn for Hang {
    #[inline]
    fn may_enter(_: &Active, cx: &Context<'_>) -> bool {
        cx.high_ledge.is_some() && cx.may_grab_ledge() && !cx.held(Button::Crouch)
    }

    /// A body that rises along a wall does not hang: it may yet reach the top.
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let ledge = cx.high_ledge?;
        let is_last_chance = cx.rising_speed() <= 0.0 || is_passing_under(&ledge, cx);
        is_last_chance.then_some(Self { normal: ledge.normal, ..Self::default() })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (&cx.profile.tuning().ledge, cx.up(), cx.seconds());
        cx.let_go();
        if !tuning.enabled {
            return Err(Reason::Disabled);
        }
        let input = self.read_stick(cx);
        if input != self.input {
            self.stick = cx.stick();
            self.input = input;
        }
        if cx.held(Button::Crouch) || input.y < -0.5 {
            return Err(Reason::LetGo);
        }
        // In its first tick, the ledge has just been found.
        let ledge = cx.high_ledge.or_else(|| self.ledge_at(Vec3::ZERO, cx)).ok_or(Reason::SurfaceEnded)?;
        self.normal = ledge.normal;
        self.time.advance(cx.tick);

        let along = up.cross(ledge.normal);
        let mut shimmy = along * (input.x * tuning.shimmy_speed);
        if !self.may_shimmy(shimmy * seconds, cx) {
            shimmy = Vec3::ZERO;
        }
        // At speed, a ledge is caught from further off than the hands reach. The rest of that stride is made at once.
        let lunge = max(ledge.gap - tuning.reach, 0.0);
        let slack = up * max(ledge.height - cx.hang_height(), 0.0) - ledge.normal * (ledge.gap - lunge);
        let settling = slack * damp(0.0, 1.0, 0.04, seconds) - ledge.normal * lunge;
        let glide = Glide::new(shimmy * seconds + settling, shimmy);
        let leap = cx.hold_leap(ledge.normal);
        Ok(Action::new(Motion::holding(glide, ledge.collider))
            .facing(-ledge.normal)
            .on_wall(ledge.normal)
            .offering(leap))
    }

    fn mode(&self, _: &Context<'_>) -> Mode {
        Mode::Hang
    }

    fn inertia(&self) -> Inertia {
        Inertia::Sets
    }

    fn footing(&self) -> Footing {
        Footing::Hold
    }
}
