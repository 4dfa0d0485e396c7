//! Every kind of jump: one buffer, one cooldown, one cut.

use glam::Vec3;

use super::action::Leap;
use super::air::Air;
use super::context::Context;
use super::modes::{Active, Mode};
use super::report::{EventKind, JumpKind};
use super::wall_slide;
use crate::impl_state;
use crate::input::{Cooldown, Tick};
use crate::intent::Cues;
use crate::math::{flatten, is_zero, level_unit, max, min, tilt};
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
        /// How long before landing a press still counts. Too short, and jumps feel swallowed. It does not run
        /// down while only a dash or the cooldown is in the way.
        buffer_time: f32 = 0.1, "s", 0.0, 10.0;
        /// The least time from one jump to the next.
        cooldown: f32 = 0.3, "s", 0.0, 600.0;
        /// Extra jumps between landings.
        air_jumps: u32 = 0, "", 0.0, 250.0;
        /// How long after a platform slows or stops a jump still gets the velocity that it had. Around 0.15, a
        /// player can time a leap off a lift that halts at once.
        platform_grace: f32 = 0.0, "s", 0.0, 10.0;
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

/// The fastest that the body's platform has gone within `jump.platform_grace`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PlatformGrace {
    velocity: Vec3,
    left: Cooldown,
}

impl_state!(PlatformGrace { velocity, left });

impl PlatformGrace {
    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        is_zero(self.velocity) && self.left.is_ready()
    }

    /// Lets a tick pass in which the body was carried at `velocity`, or was in the air.
    pub(super) fn update(&mut self, velocity: Option<Vec3>, grace: f32, tick: Tick) {
        if self.left.is_ready() {
            *self = Self::default();
        }
        self.left.advance(tick);
        if let Some(velocity) = velocity.filter(|now| now.length_squared() >= self.velocity.length_squared())
        {
            self.velocity = velocity;
            self.left.start(grace);
        }
    }

    /// The frame to jump in, when the platform's velocity is `now`. One that was sinking must not pull the jump down.
    fn frame(self, now: Vec3, up: Vec3) -> Vec3 {
        if self.velocity.length_squared() <= now.length_squared() {
            return now;
        }
        self.velocity - up * min((self.velocity - now).dot(up), 0.0)
    }
}

/// Spends the waiting press on a jump, if there is something to push off.
pub(super) fn take_off(cx: &mut Context<'_>) -> Option<JumpKind> {
    let mode = match cx.mode {
        _ if cx.intent.cues.contains(Cues::COMMITTED) => return None,
        Mode::Attack if !cx.intent.cues.contains(Cues::CANCELLABLE) => return None,
        Mode::Attack => free_mode(cx),
        mode => mode,
    };
    let leap = available_leap(cx, mode)?;
    match leap.kind {
        JumpKind::Wall => cx.memory.spent.wall_jumps = cx.memory.spent.wall_jumps.saturating_add(1),
        JumpKind::Air => cx.memory.spent.air_jumps = cx.memory.spent.air_jumps.saturating_add(1),
        _ => {}
    }
    cx.memory.jump_press.take();
    cx.memory.coyote.take();
    cx.memory.jump_wait.start(cx.profile.tuning().jump.cooldown);
    push_off(cx, &leap);
    cx.announce(EventKind::Jumped { kind: leap.kind, from: cx.mode });
    Some(leap.kind)
}

fn push_off(cx: &mut Context<'_>, leap: &Leap) {
    let (up, launches) = (cx.up(), cx.tuning().ground.launch);
    let grace = core::mem::take(&mut cx.memory.platform_grace);
    let body = &mut *cx.motor.body;
    // A jump never slows a body that is rising already: on a ramp that would launch it, or in the coyote time after a
    // spring. Otherwise a slope's rise is not inherited, so a jump from a ramp is as high as any other.
    let rising = match body.ground {
        Some(ground) if launches => tilt(body.velocity, ground.normal, up).dot(up),
        None if leap.kind == JumpKind::Coyote => body.velocity.dot(up),
        _ => f32::MIN,
    };
    // A platform's velocity stays, as the frame's.
    body.take_off();
    body.carried = grace.frame(body.carried, up);
    let mut level = flatten(body.velocity, up);
    if let Some(away) = level_unit(leap.velocity, up) {
        level += away * max(-level.dot(away), 0.0);
    }
    body.velocity = body.in_plane(level + leap.velocity + up * max(rising - leap.velocity.dot(up), 0.0));
}

#[inline]
pub(super) fn is_asked_for(cx: &Context<'_>) -> bool {
    cx.memory.jump_press.is_waiting() && cx.tuning().jump.enabled
}

/// Whether a press is waiting that would jump, but for a dash or the cooldown. `mode` is that of `active`.
#[inline]
pub(super) fn is_held_up(cx: &Context<'_>, active: &Active, mode: Mode) -> bool {
    if !is_asked_for(cx) {
        return false;
    }
    let mode = match active {
        Active::Dash(_) => free_mode(cx),
        Active::Attack(_) => return false,
        _ if cx.memory.jump_wait.is_ready() => return false,
        Active::Custom => mode,
        _ if active.yields_to(&Active::Air(Air::default())) => mode,
        _ => return false,
    };
    available_leap(cx, mode).is_some()
}

/// The mode that the character would be in if its move ended now.
fn free_mode(cx: &Context<'_>) -> Mode {
    if cx.grounded() { Mode::Run } else { Mode::Fall }
}

/// The jump that a character in `mode` could make. Those that cost nothing come first.
fn available_leap(cx: &Context<'_>, mode: Mode) -> Option<Leap> {
    let (tuning, plain, offered) = (cx.tuning(), cx.ground_leap(), cx.memory.leap);
    if cx.grounded() && matches!(mode, Mode::Idle | Mode::Run | Mode::Sprint | Mode::Crouch | Mode::Slide) {
        return Some(Leap { kind: JumpKind::Ground, ..plain });
    }
    let spent = &cx.memory.spent;
    let has_wall_jump = u32::from(spent.wall_jumps) < tuning.wall_run.jumps;
    if cx.memory.coyote.is_open() && (offered.kind != JumpKind::Wall || has_wall_jump) {
        return Some(offered);
    }
    if !matches!(mode, Mode::Jump | Mode::Fall | Mode::Slip | Mode::WallSlide) {
        return None;
    }
    let off_wall = if has_wall_jump { wall_slide::leap_off_near_wall(cx) } else { None };
    let has_air_jump = u32::from(spent.air_jumps) < tuning.jump.air_jumps;
    off_wall.or(has_air_jump.then_some(Leap { kind: JumpKind::Air, ..plain }))
}
