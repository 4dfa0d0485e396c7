//! The gaits, starts, stops and turns: moving the body for an agent or a stick, or keeping up with it.

use surefoot::agent::{AgentProfile, Plan};
use surefoot::intent::{Drive, Facing};
use surefoot::math::{Vec3, clamp, flatten, signed_angle, unit};
use surefoot::moves::Move;
use surefoot::root_motion::GaitBlend;
use surefoot::{Feedback, Intent, Mode, Report, Tick};

use super::Performer;
use crate::brief::Brief;
use crate::clips::Repertoire;
use crate::playback::{Stride, Wish};

/// Under this many m/s, the way that a body goes or wants to go is too uncertain to turn to.
const DRIFTING: f32 = 0.2;
/// A body whose heading is within this many radians of its facing goes straight ahead.
const STRAIGHT_AHEAD: f32 = 0.3;

impl<M: Move> Performer<M> {
    pub(super) fn drive_for_agent(
        &mut self,
        (brief, clips): (&Brief<'_>, &Repertoire),
        profile: &AgentProfile,
        plan: &mut Plan,
        body: &Feedback,
        tick: Tick,
    ) -> Intent {
        let gaits = &mut self.memory.playback.gaits;
        let direction =
            if plan.facing == plan.heading { 0.0 } else { signed_angle(plan.facing, plan.heading, body.up) };
        gaits.turn_to(direction, tick);
        self.output.strafe = (direction != 0.0).then_some(plan.heading);
        self.output.gait =
            gaits.play(clips, &profile.tuning().gait, plan.speed_share(), tick, &mut self.output.markers);
        // The agent learns the gaits' speed from this, even while another clip moves the body.
        let intent = self.memory.pilot.agent.drive(profile, plan, self.output.gait.map(|gait| gait.delta));
        if clips.transitions().is_empty() {
            return intent;
        }
        let is_going = plan.desired_velocity.length() > DRIFTING;
        let toward = match brief.finite_face() {
            Some(point) if !is_going => point - body.position,
            None if is_going => plan.desired_velocity,
            _ => Vec3::ZERO,
        };
        let wish = Wish {
            speed: plan.speed,
            wanted_speed: plan.desired_velocity.length(),
            stop_distance: plan.stop_distance,
            is_let_go: false,
            angle: signed_angle(body.facing, toward, body.up),
            is_strafing: direction.abs() > STRAIGHT_AHEAD,
        };
        match self.play_transition(clips, &wish, body, tick) {
            Some(Stride::Travel(blend, pace)) => {
                self.memory.pilot.agent.drive_by_clip(plan, blend.delta, pace)
            }
            Some(Stride::Turn(radians)) => {
                let most = profile.tuning().travel.turn_degrees.to_radians() * tick.seconds();
                self.memory.pilot.agent.turn_by_clip(plan, clamp(radians, -most, most))
            }
            None => intent,
        }
    }

    /// Where the brief asks for it, a stick on the ground turns the body and picks the gaits' speed, and they do
    /// the moving.
    pub(super) fn drive_by_gaits(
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
        let is_strafing = brief.face.is_some() || matches!(intent.facing, Facing::Toward(_));
        let (heading, direction) = if is_strafing {
            // With the stick let go, the body runs down along the way that it was going.
            let heading = unit(stick).or(unit(flatten(body.velocity, body.up))).unwrap_or(body.facing);
            (heading, signed_angle(body.facing, heading, body.up))
        } else {
            (brief.profile.tuning().facing.turning().turn(body.facing, stick, body.up, tick.seconds()), 0.0)
        };
        let gaits = &mut self.memory.playback.gaits;
        gaits.turn_to(direction, tick);
        self.output.strafe = is_strafing.then_some(heading);
        let share = gaits.share_for_stick((brief.profile, agent), stick.length(), top_speed, tick);
        self.output.gait = gaits.play(clips, &agent.tuning().gait, share, tick, &mut self.output.markers);

        let wish = Wish {
            speed: share * top_speed,
            wanted_speed: stick.length() * agent.tuning().travel.speed,
            stop_distance: None,
            is_let_go: stick == Vec3::ZERO,
            angle: if is_strafing { 0.0 } else { signed_angle(body.facing, stick, body.up) },
            is_strafing: direction.abs() > STRAIGHT_AHEAD,
        };
        let stride = self.play_transition(clips, &wish, body, tick);
        let delta = self.output.gait.unwrap_or_default().delta;
        match stride {
            Some(Stride::Travel(_, Some(pace))) => self.memory.playback.gaits.take_up(pace),
            Some(Stride::Turn(_)) => self.memory.playback.gaits.take_up(0.0),
            _ => {}
        }
        intent.drive = Drive::Displacement(delta.displacement(heading, body.up));
        match stride {
            Some(Stride::Turn(radians)) => intent.facing = Facing::Turn(radians),
            // The gaits go straight ahead, so the body must face the way that it is to go.
            _ if !is_strafing => intent.facing = Facing::Toward(heading),
            _ => {}
        }
    }

    /// Lets a start, a stop or a turn take the place of what the gaits have played.
    fn play_transition(
        &mut self,
        clips: &Repertoire,
        wish: &Wish,
        body: &Feedback,
        tick: Tick,
    ) -> Option<Stride> {
        let playback = &mut self.memory.playback;
        if clips.transitions().is_empty() {
            return None;
        }
        if !(body.grounded && matches!(self.character.mode(), Mode::Idle | Mode::Run | Mode::Sprint)) {
            playback.transition.interrupt(wish.speed);
            return None;
        }
        let stride =
            playback.transition.advance(clips, wish, (&mut playback.gaits, self.output.gait), tick)?;
        let mut still = GaitBlend::default();
        still.rate = 1.0;
        self.output.gait = Some(if let Stride::Travel(blend, _) = stride { blend } else { still });
        Some(stride)
    }

    /// Gaits that have not moved the body in this tick follow what it did. `facing` is what the intent asked for.
    pub(super) fn follow_with_gaits(
        &mut self,
        brief: &Brief<'_>,
        clips: &Repertoire,
        (report, facing): (&Report, Facing),
        tick: Tick,
    ) {
        let is_led = brief.errand.is_some() && !self.memory.pilot.is_crossing();
        if is_led || self.output.gait.is_some() || !clips.has_gaits() {
            return;
        }
        let (playback, body) = (&mut self.memory.playback, &report.feedback);
        let level = flatten(body.velocity, body.up);
        playback.transition.interrupt(level.length());
        if brief.errand.is_none() && brief.stick_root_motion.is_some() && clips.top_speed().is_some() {
            return playback.gaits.wait(clips, tick);
        }
        // A body that turns to its motion is about to face it, and does not strafe meanwhile.
        if facing == Facing::Motion {
            playback.gaits.turn_to(0.0, tick);
        } else if level.length() > DRIFTING {
            playback.gaits.turn_to(signed_angle(body.facing, level, body.up), tick);
        }
        let is_covered = playback.action.is_playing();
        playback.gaits.keep_up(clips, report, is_covered, tick, &mut self.output.markers);
    }
}
