//! Hanging from a ledge.

use glam::Vec3;

use super::action::Action;
use super::built_in::{BuiltIn, Footing, Inertia};
use super::context::Context;
use super::ledge::Ledge;
use super::modes::{Active, Mode};
use super::report::Reason;
use crate::impl_state;
use crate::input::{Button, Stopwatch};
use crate::math::{Glide, damp, max};
use crate::motor::Motion;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Hang {
    normal: Vec3,
    time: Stopwatch,
}

impl_state!(Hang { normal, time });

impl Hang {
    /// The ledge, if the player asks to pull up over it.
    pub(super) fn pulling_up(&self, cx: &mut Context<'_>) -> Option<Ledge> {
        let inward = -cx.stick().dot(self.normal);
        let pushed = inward > 0.5 && self.time.has_run(cx.tuning().ledge.hang_time, cx.tick);
        let asked = pushed || (cx.memory.jump_press.is_waiting() && inward > -0.5);
        asked.then(|| cx.ledge_toward(-self.normal, Vec3::ZERO, true)).flatten()
    }
}

impl BuiltIn for Hang {
    /// A rising character does not hang: it may yet reach the top.
    #[inline]
    fn enter(_: &Active, cx: &mut Context<'_>) -> Option<Self> {
        let ledge = cx.high_ledge.filter(|_| cx.rising_speed() <= 0.0 && !cx.held(Button::Crouch))?;
        Some(Self { normal: ledge.normal, time: Stopwatch::default() })
    }

    fn step(&mut self, cx: &mut Context<'_>) -> Result<Action, Reason> {
        let (tuning, up, seconds) = (&cx.profile.tuning().ledge, cx.up(), cx.seconds());
        cx.let_go();
        if !tuning.enabled {
            return Err(Reason::Disabled);
        }
        if cx.held(Button::Crouch) || cx.stick().dot(self.normal) > 0.5 {
            return Err(Reason::LetGo);
        }
        let ledge =
            cx.ledge_toward(-self.normal, Vec3::ZERO, tuning.any_surface).ok_or(Reason::SurfaceEnded)?;
        self.normal = ledge.normal;
        self.time.advance(cx.tick);

        let along = up.cross(ledge.normal);
        let mut shimmy = along * (cx.stick().dot(along) * tuning.shimmy_speed);
        // The hands stop short of the ledge's end, of a sharp corner, and of any place where the body would not fit on top.
        let ahead =
            crate::math::unit(shimmy).map(|way| shimmy * seconds + way * (0.5 * cx.profile.shape.radius));
        let next = ahead.and_then(|ahead| cx.ledge_toward(-ledge.normal, ahead, tuning.any_surface));
        if next.is_none_or(|next| next.normal.dot(ledge.normal) < 0.95) {
            shimmy = Vec3::ZERO;
        }
        let slack = up * max(ledge.height - cx.hang_height(), 0.0) - ledge.normal * ledge.gap;
        let glide = Glide::new(shimmy * seconds + slack * damp(0.0, 1.0, 0.04, seconds), shimmy);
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
