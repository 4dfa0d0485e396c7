//! Every kind of jump: one buffer, one cooldown, one cut.

use super::action::Leap;
use super::context::Context;
use super::modes::Mode;
use super::report::{EventKind, JumpKind};
use crate::math::{flatten, max};
use crate::settings::table;

table! {
    /// Jumping.
    pub struct JumpTuning in "jump" {
        /// Whether the character can jump at all.
        enabled: bool = true;
        /// How high the feet rise with the button held.
        height: f32 = 2.0, "m", 0.0, 1000.0;
        /// Above zero, the time that the rise takes. Gravity then follows from this and the height, and
        /// `air.gravity` is not used.
        time_to_apex: f32 = 0.0, "s", 0.0, 60.0;
        /// The share of the upward speed that is kept when the button is let go early. At 1, every jump is
        /// a full one.
        cut: f32 = 0.5, "", 0.0, 1.0;
        /// How long after walking off an edge a jump still works. Under 0.05 nobody notices it; well over
        /// 0.15, players see themselves jump from thin air.
        coyote_time: f32 = 0.15, "s", 0.0, 10.0;
        /// How long before landing a press still counts. Too short, and jumps feel swallowed.
        buffer_time: f32 = 0.1, "s", 0.0, 10.0;
        /// The least time from one jump to the next.
        cooldown: f32 = 0.3, "s", 0.0, 600.0;
        /// Extra jumps between landings.
        air_jumps: u32 = 0, "", 0.0, 250.0;
    }
}

impl Context<'_> {
    /// The jump from the ground, as it stays on offer just after an edge.
    #[inline]
    pub(super) fn ground_leap(&self) -> Leap {
        let velocity = self.up() * self.profile.launch_speed;
        Leap { kind: JumpKind::Coyote, velocity, coyote_time: self.tuning().jump.coyote_time }
    }
}

/// Jumps, if a press is waiting and there is something to push off.
#[inline]
pub(super) fn take_off(cx: &mut Context<'_>) -> bool {
    if !(cx.memory.jump_press.is_waiting() && cx.memory.jump_wait.is_ready() && cx.tuning().jump.enabled) {
        return false;
    }
    let Some(leap) = choose_leap(cx) else { return false };
    cx.memory.jump_press.take();
    cx.memory.coyote.take();
    cx.memory.jump_wait.start(cx.profile.tuning().jump.cooldown);

    let (up, body) = (cx.up(), &mut *cx.motor.body);
    // A slope's rise is not inherited, so a jump from a ramp is as high as any other. A platform's stays, as the frame's.
    body.take_off();
    // Coyote time outlasts a spring, and a jump must not then slow the body down.
    let spring =
        if leap.kind == JumpKind::Coyote { max((body.velocity - leap.velocity).dot(up), 0.0) } else { 0.0 };
    let mut level = flatten(body.velocity, up);
    if let Some(away) = crate::math::level_unit(leap.velocity, up) {
        level += away * max(-level.dot(away), 0.0);
    }
    body.velocity = body.in_plane(level + leap.velocity + up * spring);
    cx.announce(EventKind::Jumped { kind: leap.kind, from: cx.mode });
    true
}

fn choose_leap(cx: &mut Context<'_>) -> Option<Leap> {
    let (tuning, plain, offered) = (cx.profile.tuning(), cx.ground_leap(), cx.memory.leap);
    if cx.grounded() && matches!(cx.mode, Mode::Idle | Mode::Run | Mode::Sprint | Mode::Crouch | Mode::Slide)
    {
        return Some(Leap { kind: JumpKind::Ground, ..plain });
    }
    let spent = &mut cx.memory.spent;
    let off_wall = offered.kind == JumpKind::Wall;
    if cx.memory.coyote.is_open() && !(off_wall && u32::from(spent.wall_jumps) >= tuning.wall_run.jumps) {
        spent.wall_jumps += u8::from(off_wall);
        return Some(offered);
    }
    (matches!(cx.mode, Mode::Jump | Mode::Fall) && u32::from(spent.air_jumps) < tuning.jump.air_jumps).then(
        || {
            spent.air_jumps += 1;
            Leap { kind: JumpKind::Air, ..plain }
        },
    )
}
