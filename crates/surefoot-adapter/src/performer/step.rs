//! The order of a tick for a character with clips and an errand.

use alloc::boxed::Box;

use surefoot::agent::{AgentProfile, Mistakes};
use surefoot::intent::{Drive, Facing};
use surefoot::math::{flatten, unit};
use surefoot::motor::Warnings;
use surefoot::moves::{EventKind, Move};
use surefoot::world::World;
use surefoot::{Character, Feedback, Intent, Mode, Report, Tick};

use super::{LastStep, Memory, Performer};
use crate::brief::{Brief, Errand};
use crate::pilot::Pilot;
use crate::playback::Acted;
use crate::repertoire::{NameHash, Repertoire};

/// The half-life of the values for a blend tree, in seconds.
const SMOOTHING: f32 = 0.08;
/// Room for the markers of one tick. More allocate once.
const MARKERS: usize = 8;

impl<M: Move> Performer<M> {
    /// Plays one tick. An action, or else an errand, replaces the motion and the facing of `given`. Its buttons
    /// and its blow always count, and a blow ends an action. While the agent waits at a link, all of it counts.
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

        let acted = self.play_action(brief, given.blow.is_some(), &body, tick);
        let mut intent = given.cued(acted.cues);
        if let Some(errand) = brief.errand {
            let steered = self.run_errand(brief, errand, clips, acted.intent, &body, tick);
            // At a link the agent waits for the game to take the body across.
            if self.agent().link().is_none() || acted.intent.is_some() {
                intent.drive = steered.drive;
                intent.facing = steered.facing;
            }
            intent.fences = steered.fences;
        } else {
            self.drop_errand();
            if let Some(action) = acted.intent {
                intent.drive = action.drive;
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
        self.follow_with_gaits(brief, clips, &report, tick);
        self.start_clips_of_moves(clips, &report);
        self.note_changes(&report);
        self.output.report.insert(report)
    }

    fn finish_pause(&mut self, report: Report) -> &Report {
        // The plan stays, to be drawn, but its arrival belongs to the tick before.
        if let Some(plan) = &mut self.plan {
            plan.arrived = false;
        }
        self.output.warnings = self.unheard(report.warnings());
        // The motor has not run, so the pause says nothing of whether the warnings before it still hold.
        self.memory.warnings |= report.warnings();
        self.output.report.insert(report)
    }

    fn play_action(&mut self, brief: &Brief<'_>, is_struck: bool, body: &Feedback, tick: Tick) -> Acted {
        let Memory { playback, wanted, .. } = &mut self.memory;
        playback.advance_idle(tick);
        if let Some(clips) = brief.repertoire {
            self.output.markers.reserve(MARKERS);
            if let Some(wanted) = wanted.take()
                && let Some(clip) = clips.action_named(wanted.name)
            {
                playback.action.start(clip, wanted.target);
            }
        }
        if is_struck {
            playback.action.interrupt();
        }
        let no_clips = Repertoire::default();
        playback.action.advance(brief.repertoire.unwrap_or(&no_clips), body, tick, &mut self.output.markers)
    }

    /// The agent plans, and then the gaits move the body for it, or an action does within its navmesh.
    fn run_errand(
        &mut self,
        brief: &Brief<'_>,
        errand: (&AgentProfile, Errand<'_>),
        clips: &Repertoire,
        action: Option<Intent>,
        body: &Feedback,
        tick: Tick,
    ) -> Intent {
        let (profile, _) = errand;
        let is_swimming = self.character.mode() == Mode::Swim;
        let Memory { pilot, playback, .. } = &mut self.memory;
        pilot.yield_to_action(action.is_some());
        let plan = pilot.plan(&mut self.routes, brief, errand, (body, is_swimming), tick);
        let intent = if let Some(action) = action {
            playback.gaits.wait(tick);
            plan.hold(action)
        } else {
            let markers = &mut self.output.markers;
            let gait = playback.gaits.play(clips, &profile.tuning().gait, plan.speed_share(), tick, markers);
            self.output.gait = gait;
            pilot.agent.drive(profile, &plan, gait.map(|gait| gait.delta))
        };
        match &mut self.plan {
            Some(kept) => **kept = plan,
            None => self.plan = Some(Box::new(plan)),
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
        let Some(point) = brief.face.filter(|point| point.is_finite()) else { return };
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

    /// Where the brief asks for it, a stick on the ground turns the body and picks the gaits' speed, and they do
    /// the moving.
    fn drive_by_gaits(
        &mut self,
        brief: &Brief<'_>,
        clips: &Repertoire,
        intent: &mut Intent,
        body: &Feedback,
        tick: Tick,
    ) {
        let Some(agent) = brief.stick_root_motion else { return };
        let Some(top_speed) = clips.top_speed() else { return };
        let Drive::Stick(stick) = intent.drive else { return };
        // The game's own move reads the stick itself, and the character flags one that is not finite.
        if !body.grounded || self.character.mode() == Mode::Custom || !stick.is_finite() {
            return;
        }
        let stick = flatten(stick, body.up).clamp_length_max(1.0);
        let gaits = &mut self.memory.playback.gaits;
        let share = gaits.share_for_stick((brief.profile, agent), stick.length(), top_speed, tick);
        self.output.gait = gaits.play(clips, &agent.tuning().gait, share, tick, &mut self.output.markers);

        let delta = self.output.gait.unwrap_or_default().delta;
        if brief.face.is_some() {
            // With the stick let go, the body runs down along the way that it was going.
            let heading = unit(stick).or(unit(flatten(body.velocity, body.up))).unwrap_or(body.facing);
            intent.drive = Drive::Displacement(delta.displacement(heading, body.up));
            return;
        }
        // The gaits go straight ahead, so the body must face the way that it is to go.
        let turning = brief.profile.tuning().facing.turning();
        let facing = turning.turn(body.facing, stick, body.up, tick.seconds());
        intent.drive = Drive::Displacement(delta.displacement(facing, body.up));
        intent.facing = Facing::Toward(facing);
    }

    /// Gaits that have not moved the body in this tick follow what it did.
    fn follow_with_gaits(&mut self, brief: &Brief<'_>, clips: &Repertoire, report: &Report, tick: Tick) {
        if brief.errand.is_some() || self.output.gait.is_some() || !clips.has_gaits() {
            return;
        }
        let playback = &mut self.memory.playback;
        if brief.stick_root_motion.is_some() && clips.top_speed().is_some() {
            playback.gaits.wait(tick);
        } else {
            let is_covered = playback.action.is_playing();
            playback.gaits.keep_up(clips, report, is_covered, tick, &mut self.output.markers);
        }
    }

    /// The game's own move and an attack each start the action of their name.
    fn start_clips_of_moves(&mut self, clips: &Repertoire, report: &Report) {
        let action = &mut self.memory.playback.action;
        action.show_move(report.own_move.and_then(|name| clips.action_named(NameHash::of(name))));
        for event in report.events() {
            if let EventKind::Attacked { button, .. } = event.kind
                && let Some(clip) = clips.action_named(NameHash::of(button.name()))
                && action.in_charge() != Some(clip)
            {
                action.start(clip, None);
            }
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
            self.output.mistakes = Mistakes::from_bits(plan.mistakes.bits() & !self.memory.mistakes.bits());
            self.memory.mistakes |= plan.mistakes;
        }
        self.output.warnings = self.unheard(report.warnings());
        self.memory.warnings = report.warnings();
    }

    fn unheard(&self, warnings: Warnings) -> Warnings {
        Warnings::from_bits(warnings.bits() & !self.memory.warnings.bits())
    }
}
