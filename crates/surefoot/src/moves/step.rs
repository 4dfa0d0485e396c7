//! The order of a step.

use super::character::Character;
use super::context::{Context, read_stick};
use super::custom::Move;
use super::memory::Spent;
use super::report::{EventKind, Events, Mode, Reason, Report};
use super::transitions::{Active, Machine};
use super::tuning::Profile;
use super::{Action, facing, hurt};
use crate::input::{Button, Presses, Tick};
use crate::intent::{Feedback, Intent};
use crate::math::{Vec3, unit};
use crate::motor::{Motor, Outcome, Warnings};
use crate::world::{Tags, World};

impl<M: Move<Tuning = ()>> Character<M> {
    /// Moves the character for one tick. Step the world to the end of the tick first.
    #[inline]
    pub fn step(&mut self, profile: &Profile, intent: &Intent, world: &dyn World, tick: Tick) -> Report {
        self.step_with(&(), profile, intent, world, tick)
    }
}

impl<M: Move> Character<M> {
    /// As [`step`](Self::step), with the tuning of the game's own move.
    pub fn step_with(
        &mut self,
        own: &M::Tuning,
        profile: &Profile,
        intent: &Intent,
        world: &dyn World,
        tick: Tick,
    ) -> Report {
        let mut report = Report {
            tick: self.ticks,
            mode: self.mode,
            feedback: Feedback::at(Vec3::ZERO),
            outcome: Outcome::default(),
            invulnerable: false,
            wall: None,
            run_speed: profile.tuning().ground.speed,
            events: Events::new(),
        };
        let mut mended;
        let (sound, intent) = if intent.is_plain() {
            (true, intent)
        } else {
            mended = *intent;
            (mended.make_sound(tick.seconds()), &mended)
        };
        let stick = read_stick(profile, intent, &self.body);
        let (presses, overflow) = self.memory.advance(profile.tuning(), intent.buttons, stick, tick);
        for (wrong, warning) in [
            (!sound, Warnings::BAD_INTENT),
            (!tick.is_sound(), Warnings::BAD_TICK),
            (overflow || intent.fences.overflowed(), Warnings::OVERFLOW),
        ] {
            if wrong {
                report.outcome.warnings |= warning;
            }
        }
        // In a pause, presses are buffered and nothing else happens.
        if tick.seconds() == 0.0 {
            report.feedback = self.feedback();
        } else {
            world.nearby(&self.body.reach(&profile.shape, tick.seconds()), &mut |world| {
                self.advance(own, profile, (intent, presses), world, tick, &mut report);
            });
        }
        report
    }

    #[inline(never)]
    fn advance(
        &mut self,
        own: &M::Tuning,
        profile: &Profile,
        (intent, presses): (&Intent, Presses),
        world: &dyn World,
        tick: Tick,
        report: &mut Report,
    ) {
        self.ticks = self.ticks.wrapping_add(1);
        let (tilt, start) = (read_stick(profile, intent, &self.body), self.position());
        let tags = world.tags();
        let mut cx = Context {
            motor: Motor::new(&mut self.body, &profile.shape, world, &mut report.outcome),
            profile,
            intent,
            tick,
            presses,
            memory: &mut self.memory,
            tilt,
            mode: self.mode,
            tags,
            number: self.ticks,
            events: &mut report.events,
        };
        let why = core::mem::take(&mut self.teleported).then_some(Reason::Teleported);
        let mut machine = Machine { active: &mut self.active, custom: &mut self.custom, tuning: own, why };

        cx.motor.prepare();
        let standing = cx.posture_height();
        let action = machine.act(&mut cx);
        cx.motor.resize(action.height.unwrap_or(standing));
        perform(&mut cx, &action);
        machine.follow_ground(&mut cx);
        facing::turn(&mut cx, action.face);
        remember(&mut cx, &action, machine.active);

        let mode = machine.active.mode(&cx);
        announce(&mut cx, self.mode, mode, machine.why);
        cx.motor.finish();

        (self.mode, self.in_control) = (mode, action.in_control || matches!(self.active, Active::Ground));
        (report.tick, report.mode, report.invulnerable) = (self.ticks, mode, action.invulnerable);
        report.wall = action.wall.and_then(unit).filter(|_| !matches!(self.active, Active::Ground));
        report.feedback = self.feedback();
        (report.feedback.travel, report.feedback.start) = (report.outcome.travel, Some(start));
    }
}

/// Gives the motor the move's motion, with the layers over it.
#[inline]
fn perform(cx: &mut Context<'_>, action: &Action) {
    let mut motion = action.motion;
    motion.glide.displacement += hurt::knockback(cx);
    if cx.held(Button::Drop) {
        cx.motor.drop_through(Tags::ONE_WAY);
    }
    cx.motor.advance(&motion, cx.intent.fences.as_slice(), cx.seconds());
}

/// Renews what a foothold gives back, and keeps the offer of a jump.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(super) fn remember(cx: &mut Context<'_>, action: &Action, active: &Active) {
    cx.memory.bumped = !cx.motor.outcome.touches().is_empty();
    let footing = cx.grounded() && !matches!(active, Active::Swim);
    cx.memory.offer(if footing { Some(cx.ground_leap()) } else { action.leap }, cx.tick);
    if footing || matches!(active, Active::Hang(_) | Active::Climb(_) | Active::Swim) {
        cx.memory.spent = Spent::default();
    } else if let Some(wall) = &mut cx.memory.spent.wall {
        wall.offset += cx.motor.outcome.travel;
    }
    if !matches!(active, Active::Attack(_)) {
        cx.memory.chain = 0;
    }
}

#[inline]
fn announce(cx: &mut Context<'_>, from: Mode, to: Mode, why: Option<Reason>) {
    if let Some(landing) = cx.motor.outcome.landing {
        let (impact_speed, fall_height, surface) =
            (landing.impact_speed, landing.fall_height, landing.surface);
        cx.emit(EventKind::Landed { impact_speed, fall_height, surface });
    }
    if cx.motor.outcome.step_height != 0.0 {
        cx.emit(EventKind::Stepped { height: cx.motor.outcome.step_height });
    }
    if from != to {
        cx.emit(mode_change(from, to, why));
    }
}

pub(super) fn mode_change(from: Mode, to: Mode, why: Option<Reason>) -> EventKind {
    let why = why.unwrap_or(match to {
        Mode::Fall => Reason::Apex,
        Mode::Idle if from != Mode::Crouch => Reason::Slowed,
        _ => Reason::Input,
    });
    EventKind::ModeChanged { from, to, why }
}
