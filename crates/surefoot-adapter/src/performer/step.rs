//! The order of a tick for a character with clips and an errand.

use alloc::boxed::Box;

use surefoot::agent::{AgentProfile, Plan};
use surefoot::intent::{Drive, Facing};
use surefoot::math::{Vec3, flatten};
use surefoot::moves::Move;
use surefoot::world::World;
use surefoot::{Button, Character, Feedback, Intent, Mode, Report, Tick};

use super::{LastStep, Memory, Performer};
use crate::brief::{Brief, Errand};
use crate::clips::Repertoire;
use crate::pilot::{Context, Pilot};
use crate::playback::Acted;

/// The half-life of the values for a blend tree, in seconds.
const SMOOTHING: f32 = 0.08;
/// Within this many metres of its target, an agent walks against a conveyor.
const LAST_STRETCH: f32 = 3.0;

impl<M: Move> Performer<M> {
    /// Plays one tick. An action, or else an errand, replaces the motion and the facing of `given`. Its buttons
    /// and its blow always count, and a blow, a dash or a jump ends an action. While the agent waits at a link, all of it counts.
    ///
    /// In a pause, which is a tick of no length, the character buffers presses. The agent and the clips wait.
    pub fn step(&mut self, brief: &Brief<'_>, given: Intent, world: &dyn World, tick: Tick) -> &Report
    where
        M::Tuning: Default,
    {
        self.step_with(&M::Tuning::default(), brief, given, world, tick)
    }

    /// As [`step`](Self::step), with the tuning of the game's own move.
    pub fn step_with(
        &mut self,
        own: &M::Tuning,
        brief: &Brief<'_>,
        given: Intent,
        world: &dyn World,
        tick: Tick,
    ) -> &Report {
        self.step_through(brief, given, tick, |character, intent| {
            character.step_with(own, brief.profile, intent, world, tick)
        })
    }

    /// As [`step`](Self::step), but `step` steps the character with the intent that the agent and the clips have
    /// made. That is the place to record a tape, or to send the intent over a network.
    pub fn step_through(
        &mut self,
        brief: &Brief<'_>,
        given: Intent,
        tick: Tick,
        step: impl FnOnce(&mut Character<M>, &Intent) -> Report,
    ) -> &Report {
        self.output.clear();
        if tick.seconds() == 0.0 {
            let report = step(&mut self.character, &given);
            return self.finish_pause(report);
        }
        let no_clips = Repertoire::default();
        let clips = brief.repertoire.unwrap_or(&no_clips);
        let body = self.feedback();

        self.output.seconds = tick.seconds();
        self.memory.playback.advance_idle(tick);
        let actions = self.play_actions(brief, given.blow.is_some(), &body, tick);
        let acted = &actions.whole;
        let mut intent = given.cued(acted.cues);
        if let Some(errand) = brief.errand {
            let steered = self.run_errand(brief, errand, clips, acted, &body, tick);
            // At a link the agent waits for the game to take the body across.
            if self.agent().link().is_none() || acted.intent.is_some() {
                intent.drive = steered.drive;
                intent.facing = steered.facing;
            }
            intent.fences = steered.fences;
            for button in [Button::Jump, Button::Sprint, Button::Dash, Button::Crouch] {
                intent = if steered.buttons.is_held(button) { intent.holding(button) } else { intent };
            }
        } else {
            self.drop_errand();
            if let Some(action) = acted.intent {
                let stick = if let Drive::Stick(stick) = given.drive { stick } else { Vec3::ZERO };
                intent.drive = action.over_stick(stick).drive;
                intent.facing = action.facing;
            } else {
                self.face_point(brief, &mut intent, &body, tick);
                self.drive_by_gaits(brief, clips, &mut intent, &body, tick);
            }
            if let Some(neighbours) = brief.neighbours {
                intent.fences = neighbours.fences(tick);
            }
        }

        let report = step(&mut self.character, &intent);
        self.memory.last_step = Some(LastStep { start: body.position, end: self.character.position() });
        self.memory.values.update(&report, SMOOTHING, tick);
        if brief.repertoire.is_some() {
            self.follow_with_actions(clips, &actions, &report);
            self.follow_with_gaits(brief, clips, (&report, intent.facing), tick);
            self.memory.playback.show(clips, brief.profile, &report, tick);
        }
        self.note_changes(&report);
        self.output.report.insert(report)
    }

    fn finish_pause(&mut self, report: Report) -> &Report {
        // The plan stays, to be drawn, but its arrival belongs to the tick before.
        if let Some(plan) = &mut self.plan {
            plan.arrived = false;
        }
        self.output.warnings = report.warnings().without(self.memory.warnings);
        // The motor has not run, so the pause says nothing of whether the warnings before it still hold.
        self.memory.warnings |= report.warnings();
        self.output.report.insert(report)
    }

    /// The agent plans, and then the gaits move the body for it, or an action does within its navmesh.
    fn run_errand(
        &mut self,
        brief: &Brief<'_>,
        errand: (&AgentProfile, Errand<'_>),
        clips: &Repertoire,
        acted: &Acted,
        body: &Feedback,
        tick: Tick,
    ) -> Intent {
        let (profile, _) = errand;
        let can_jump = self.character.jump_cooldown() == 0.0;
        let can_dash = self.character.dash_cooldown() == 0.0;
        let cx = Context {
            brief,
            tuning: profile.tuning(),
            body,
            mode: self.character.mode(),
            is_riding: self.character.body().platform().is_some(),
            can_jump,
            can_dash,
        };
        let Memory { pilot, playback, .. } = &mut self.memory;
        pilot.yield_to_action(acted.intent.is_some());
        let stop_clip = playback.transition.stop_ahead(clips).filter(|_| brief.face.is_none());
        let (mut plan, crossing) = pilot.plan(&mut self.routes, &cx, errand, stop_clip, tick);
        // A leap goes over the navmesh's borders, and only other bodies stop it.
        let among_others = |intent: Intent| {
            intent.within(brief.neighbours.map(|near| near.fences(tick)).unwrap_or_default())
        };
        let intent = match (acted.intent, crossing) {
            (Some(action), _) => {
                playback.gaits.wait(clips, tick);
                playback.transition.interrupt(0.0);
                if acted.is_leap { among_others(action) } else { plan.hold(action) }
            }
            (None, Some(crossing)) => among_others(crossing),
            (None, None) => {
                let intent = self.drive_for_agent((brief, clips), profile, &mut plan, body, tick);
                self.against_conveyor(intent, &plan, tick)
            }
        };
        match &mut self.plan {
            Some(kept) => **kept = plan,
            None => self.plan = Some(Box::new(plan)),
        }
        intent
    }

    /// An agent brakes as if the ground stood still, so a conveyor would hold it off its goal for ever. Over the last of the
    /// way, it walks against that too.
    fn against_conveyor(&self, mut intent: Intent, plan: &Plan, tick: Tick) -> Intent {
        let body = self.character.body();
        let is_nearly_there =
            self.agent().is_travelling() && plan.target.distance(body.position()) < LAST_STRETCH;
        if let (Drive::Displacement(way), Some(material)) = (&mut intent.drive, body.material())
            && is_nearly_there
            && material.velocity != Vec3::ZERO
        {
            *way -= flatten(material.velocity, body.up()) * tick.seconds();
        }
        intent
    }

    fn drop_errand(&mut self) {
        self.memory.pilot = Pilot::default();
        self.routes.clear();
        self.plan = None;
    }

    /// Turns a body that a stick steers toward the brief's point, in the moves that leave it free to turn.
    fn face_point(&self, brief: &Brief<'_>, intent: &mut Intent, body: &Feedback, tick: Tick) {
        let Some(point) = brief.finite_face() else { return };
        let is_held = matches!(
            self.character.mode(),
            Mode::Slide
                | Mode::Slip
                | Mode::WallRun
                | Mode::WallSlide
                | Mode::Hang
                | Mode::Climb
                | Mode::Custom
        );
        if body.in_control && !is_held && intent.facing == Facing::Motion {
            let turning = brief.profile.tuning().facing.turning();
            intent.facing =
                Facing::Toward(turning.turn(body.facing, point - body.position, body.up, tick.seconds()));
        }
    }

    /// Finds what the game has not yet been told.
    fn note_changes(&mut self, report: &Report) {
        let status = self.agent().status();
        if status != self.memory.status {
            self.memory.status = status;
            self.output.status = Some(status);
        }
        if let Some(plan) = &self.plan {
            self.output.mistakes = plan.mistakes.without(self.memory.mistakes);
            self.memory.mistakes |= plan.mistakes;
        }
        self.output.warnings = report.warnings().without(self.memory.warnings);
        self.memory.warnings = report.warnings();
    }
}
