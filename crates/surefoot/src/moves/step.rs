//! The order of a step.

use super::built_in::Footing;
use super::character::Character;
use super::context::{Context, held_stick, read_stick};
use super::custom::Move;
use super::jump;
use super::memory::Spent;
use super::modes::{Active, Mode};
use super::report::{EventKind, Events, Reason, Report};
use super::transitions::Machine;
use super::tuning::Profile;
use super::{Action, facing};
use crate::input::{Button, Tick};
use crate::intent::{Feedback, Intent};
use crate::math::{Glide, Vec3, flatten, unit};
use crate::motor::{Landing, Motion, Motor, Outcome, Reach, Warnings};
use crate::world::{Tags, World};

/// The parts of a report that cannot be read from the character afterwards.
#[derive(Default)]
struct News {
    /// Where the feet were as the step began. A pause has none.
    start: Option<Vec3>,
    outcome: Outcome,
    events: Events,
    invulnerable: bool,
    wall: Option<Vec3>,
}

impl<M: Move<Tuning: Default>> Character<M> {
    /// Moves the character for one tick. Step the world to the end of the tick first. The game's own moves, if it has
    /// any, get their default tuning.
    #[inline]
    pub fn step(&mut self, profile: &Profile, intent: &Intent, world: &dyn World, tick: Tick) -> Report {
        self.step_with(&M::Tuning::default(), profile, intent, world, tick)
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
        let mut news = News::default();
        let mut mended;
        let (sound, intent) = if intent.is_plain() {
            (true, intent)
        } else {
            mended = *intent;
            (mended.make_sound(tick.seconds()), &mended)
        };
        let stick = || held_stick(profile, intent, &self.body);
        let overflow = self.memory.advance(profile.tuning(), &intent.buttons, stick, &tick);
        for (wrong, warning) in [
            (!sound, Warnings::BAD_INTENT),
            (!tick.is_sound(), Warnings::BAD_TICK),
            (overflow || intent.fences.overflowed(), Warnings::OVERFLOW),
        ] {
            if wrong {
                news.outcome.warnings |= warning;
            }
        }
        // In a pause, presses are buffered and nothing else happens.
        if tick.seconds() == 0.0 {
            // An acceleration is for one step, and must not pile up.
            self.memory.forces.acceleration = Vec3::ZERO;
        } else {
            let reach = self.body.reach(&profile.shape, tick.seconds());
            reach.within(world, |world| self.advance(own, profile, intent, (world, &reach), tick, &mut news));
        }
        // Most steps touch nothing and have no event. Leaving those lists out spares a copy of most of a report's bytes.
        if news.events.is_empty() && news.outcome.touches().is_empty() {
            return self.report(profile, &news, news.outcome.without_touches(), Events::default());
        }
        self.report(profile, &news, news.outcome.clone(), news.events.clone())
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn report(&self, profile: &Profile, news: &News, outcome: Outcome, events: Events) -> Report {
        Report {
            tick: self.ticks,
            mode: self.mode,
            own_move: self.own_move_name(),
            feedback: Feedback { travel: news.outcome.travel, start: news.start, ..self.feedback() },
            outcome,
            invulnerable: news.invulnerable,
            wall: news.wall,
            run_speed: profile.tuning().ground.speed,
            material: self.body.material(),
            climbed: self.memory.climbed,
            events,
        }
    }

    #[inline(never)]
    fn advance(
        &mut self,
        own: &M::Tuning,
        profile: &Profile,
        intent: &Intent,
        (world, reach): (&dyn World, &Reach),
        tick: Tick,
        news: &mut News,
    ) {
        self.ticks = self.ticks.wrapping_add(1);
        news.start = Some(self.body.start());
        let before = (self.mode, self.own_move_name());
        let forces = core::mem::take(&mut self.memory.forces);
        let tilt = read_stick(profile, intent, &self.body);
        let mut cx = Context {
            tilt,
            stick: flatten(tilt, self.body.up()),
            motor: Motor::new(&mut self.body, &profile.shape, world, &mut news.outcome),
            profile,
            intent,
            tick,
            presses: core::mem::take(&mut self.memory.unread),
            memory: &mut self.memory,
            mode: self.mode,
            tags: world.tags(),
            high_ledge: None,
            number: self.ticks,
            events: &mut news.events,
        };
        let mut machine = Machine::new(&mut self.active, &mut self.custom, own);
        if core::mem::take(&mut cx.memory.was_thrown) {
            machine.why = Some(Reason::Thrown);
            cx.let_go();
        }
        if core::mem::take(&mut self.teleported) {
            machine.why = Some(Reason::Teleported);
        }

        cx.motor.begin(reach, tick.seconds());
        let standing = cx.posture_height();
        let mut action = const { Action::new(Motion::walk(Glide::new(Vec3::ZERO, Vec3::ZERO))) };
        machine.act(&forces, &mut cx, &mut action);
        forces.add_to(&mut action, machine.active, &mut cx);
        perform(&mut cx, &action, standing);
        machine.follow_ground(&mut cx);
        facing::turn(&mut cx, action.face);

        let mode = machine.active.mode(&cx);
        let own_move = machine.own_move();
        remember(&mut cx, &action, machine.active, mode);
        announce(&mut cx, before, (mode, own_move), machine.why);
        // A move that ended by landing in this tick no longer has the controls or a wall.
        let has_landed = machine.active.is_resting() && cx.grounded();
        cx.motor.finish();

        self.mode = mode;
        self.in_control = action.in_control || has_landed;
        self.memory.climbed = self.memory.climbed.plus(news.outcome.step_rise);
        news.invulnerable = action.invulnerable;
        news.wall = action.wall.and_then(unit).filter(|_| !has_landed);
    }
}

/// Gives the motor the move's height and its motion. `posture` is the height that the player asks for.
#[inline]
fn perform(cx: &mut Context<'_>, action: &Action, posture: f32) {
    // The moves' probes came before this, since they must find the level and not a neighbour.
    cx.motor.fence_in(cx.intent.fences.as_slice());
    cx.motor.resize(action.height.unwrap_or(posture));
    if cx.held(Button::Drop) {
        cx.motor.drop_through(Tags::ONE_WAY);
    }
    cx.motor.advance(&action.motion, cx.seconds());
}

/// Renews what a foothold gives back, and keeps the offer of a jump.
#[inline]
fn remember(cx: &mut Context<'_>, action: &Action, active: &Active, mode: Mode) {
    let footing = active.footing();
    cx.memory.bumped = !cx.motor.outcome.touches().is_empty();
    let stands = cx.grounded() && footing != Footing::Water;
    cx.memory.offer(if stands { Some(cx.ground_leap()) } else { action.leap }, cx.tick);
    if stands || matches!(footing, Footing::Hold | Footing::Water) {
        cx.memory.spent = Spent::default();
    } else if let Some(wall) = &mut cx.memory.spent.wall {
        wall.offset += cx.motor.outcome.travel;
    }
    let grace = cx.tuning().jump.platform_grace;
    if grace > 0.0 || !cx.memory.platform_grace.is_spent() {
        let carried = (stands || footing == Footing::Hold).then_some(cx.body().carried);
        cx.memory.platform_grace.update(carried, grace, cx.tick);
    }
    cx.memory.is_jump_held_up = jump::is_held_up(cx, active, mode);
    if mode != Mode::Attack {
        cx.memory.chain = 0;
    }
}

/// A mode, with the name of the game's move if that is what it stands for.
type NamedMode = (Mode, Option<&'static str>);

/// Makes events of what the motor did, and of a change of mode.
#[inline]
fn announce(cx: &mut Context<'_>, before: NamedMode, after: NamedMode, why: Option<Reason>) {
    if let Some(collider) = cx.motor.outcome.crusher {
        cx.announce(EventKind::Crushed { collider });
    }
    if let Some(Landing { impact_speed, fall_height, surface }) = cx.motor.outcome.landing {
        cx.announce(EventKind::Landed { impact_speed, fall_height, surface });
    }
    if cx.motor.outcome.step_height != 0.0 {
        cx.announce(EventKind::Stepped { height: cx.motor.outcome.step_height });
    }
    if before != after {
        let (from, from_move) = before;
        let (to, to_move) = after;
        // With no switch of move, the mode changed within one: at an apex, or between standing and running.
        let why = why.unwrap_or(match to {
            Mode::Fall => Reason::Apex,
            Mode::Idle if from != Mode::Crouch => Reason::Slowed,
            _ => Reason::Input,
        });
        cx.announce(EventKind::ModeChanged { from, to, why, from_move, to_move });
    }
}
