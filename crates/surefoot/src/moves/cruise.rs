//! A short way through the commonest steps: running, standing or flying on, where no move can begin and the world has
//! promised that nothing is in the way. It gives the same bits as the whole step, so small targets leave it out.

use glam::Vec3;

use super::character::Character;
use super::context::{Context, read_stick};
use super::custom::Move;
use super::report::{Event, Events, Mode, Report};
use super::step::{mode_change, remember};
use super::transitions::Active;
use super::tuning::Profile;
use super::{facing, ground};
use crate::input::{Presses, Tick};
use crate::intent::{Feedback, Intent};
use crate::motor::{Motor, Outcome};
use crate::world::{Tags, World};

impl<M: Move> Character<M> {
    /// Takes the whole step and gives its report, or else leaves that to `otherwise`.
    #[inline(always)]
    pub(super) fn cruise_or(
        &mut self,
        profile: &Profile,
        intent: &Intent,
        world: &dyn World,
        tick: Tick,
        otherwise: impl FnOnce(&mut Self) -> Report,
    ) -> Report {
        let is_calm = self.body.is_at_ease(&profile.shape, world)
            && (self.memory.is_calm(intent.buttons)
                & !self.teleported
                & tick.is_sound()
                & (tick.seconds() > 0.0))
            && (intent.is_plain() & intent.fences.as_slice().is_empty())
            && (self.body.leeway.metres > profile.probe_reach || !self.may_grab(profile, world.tags()));
        let (start, from, mut outcome) = (self.position(), self.mode, Outcome::default());
        if !(is_calm && self.cruise(profile, intent, world, tick, &mut outcome)) {
            return otherwise(self);
        }
        if from != self.mode || !outcome.touches().is_empty() {
            return self.eventful_report(profile, start, from, &outcome);
        }
        // Made in place, a report with empty lists costs no copy of them.
        self.report(profile, start, Outcome::of_travel(outcome.travel), Events::new())
    }

    /// Whether a move that needs no button might find water or a hold among these `tags`.
    #[inline(always)]
    fn may_grab(&self, profile: &Profile, tags: Tags) -> bool {
        let tuning = profile.tuning();
        let finds =
            |enabled: bool, tag: Tags, any_surface: bool| enabled && (any_surface || tags.contains(tag));
        finds(tuning.swim.enabled, Tags::WATER, false)
            || (self.memory.bumped && finds(tuning.climb.enabled, Tags::CLIMB, tuning.climb.any_surface))
            || (!self.is_grounded()
                && (finds(tuning.ledge.enabled, Tags::LEDGE, tuning.ledge.any_surface)
                    || finds(tuning.wall_run.enabled, Tags::WALL_RUN, tuning.wall_run.any_surface)))
    }

    /// Changes nothing unless the motor has a promise that covers the move.
    #[inline(always)]
    fn cruise(
        &mut self,
        profile: &Profile,
        intent: &Intent,
        world: &dyn World,
        tick: Tick,
        outcome: &mut Outcome,
    ) -> bool {
        let mut cx = Context {
            tilt: read_stick(profile, intent, &self.body),
            motor: Motor::new(&mut self.body, &profile.shape, world, outcome),
            profile,
            intent,
            tick,
            presses: Presses::default(),
            memory: &mut self.memory,
            mode: self.mode,
            tags: Tags::NONE,
            number: 0,
            events: &mut Events::new(),
        };
        match self.active {
            Active::Ground if cx.grounded() => {
                let action = ground::step(&cx);
                if !cx.motor.advance_unasked(&action.motion, tick.seconds()) {
                    return false;
                }
                remember(&mut cx, &action, &Active::Ground);
                self.mode = ground::mode(&cx);
            }
            Active::Air(mut air) if !cx.grounded() => {
                let action = air.step(&cx);
                if !cx.motor.advance_unasked(&action.motion, tick.seconds()) {
                    return false;
                }
                remember(&mut cx, &action, &Active::Air(air));
                (self.active, self.mode) = (Active::Air(air), air.mode());
            }
            _ => return false,
        }
        cx.memory.wait(tick);
        facing::turn(&mut cx, None);
        (self.ticks, self.in_control) = (self.ticks.wrapping_add(1), true);
        true
    }

    #[inline(always)]
    fn report(&self, profile: &Profile, start: Vec3, outcome: Outcome, events: Events) -> Report {
        Report {
            tick: self.ticks,
            mode: self.mode,
            feedback: Feedback { travel: outcome.travel, start: Some(start), ..self.feedback() },
            outcome,
            invulnerable: false,
            wall: None,
            run_speed: profile.tuning().ground.speed,
            events,
        }
    }

    #[inline(never)]
    fn eventful_report(&self, profile: &Profile, start: Vec3, from: Mode, outcome: &Outcome) -> Report {
        if from == self.mode {
            return self.report(profile, start, outcome.clone(), Events::new());
        }
        let change = Event { tick: self.ticks, kind: mode_change(from, self.mode, None) };
        self.report(profile, start, outcome.clone(), [change].into())
    }
}
