//! The walks and runs: moving the body for an agent or a stick, or keeping up with it.

use surefoot::agent::{AgentProfile, GaitTuning};
use surefoot::math::{Rotation, Vec3, clamp, damp, flatten, max, signed_angle};
use surefoot::root_motion::{GaitBlend, GaitPhase, Playhead};
use surefoot::{Mode, Profile, Report, Tick, impl_state};

use super::gait_weights::{GaitWeights, SHOWN};
use super::{Layer, Markers};
use crate::clips::{ClipId, Repertoire};

/// The half-life in seconds with which the gaits follow a speed that they do not cause.
const SMOOTHING: f32 = 0.04;
/// The most radians a second by which their direction and the twist of the hips follow a change.
const TURNING: f32 = 9.0;
/// The fastest that they play to keep up with a body that they do not move. Past that, the feet slide.
const FASTEST: f32 = 2.5;
/// Keeps a clip of no length, or a tuning of no speed, from dividing by zero.
const TINY: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GaitPlayback {
    phase: GaitPhase,
    /// The speed that they were last asked for, as a share of the fastest one's.
    share: f32,
    /// The play rates that they were last kept within.
    min_rate: f32,
    max_rate: f32,
    /// Whether the phase stood still in the last tick.
    waiting: bool,
    /// The m/s that a stick has built up, where the gaits move the body for it.
    stick_speed: f32,
    /// The radians to the left of its facing in which the body goes, and by which its hips are turned, both smoothed.
    direction: f32,
    twist: f32,
    shown: GaitWeights,
}

impl_state!(GaitPlayback { phase, share, min_rate, max_rate, waiting, stick_speed, direction, twist, shown });

impl Default for GaitPlayback {
    fn default() -> Self {
        let GaitTuning { min_rate, max_rate, .. } = GaitTuning::DEFAULT;
        Self {
            phase: GaitPhase::default(),
            share: 0.0,
            min_rate,
            max_rate,
            waiting: false,
            stick_speed: 0.0,
            direction: 0.0,
            twist: 0.0,
            shown: GaitWeights::default(),
        }
    }
}

impl GaitPlayback {
    /// Follows the way that the body goes, in radians to the left of its facing.
    pub(crate) fn turn_to(&mut self, direction: f32, tick: Tick) {
        if direction == self.direction {
            return;
        }
        let ahead = |radians: f32| Rotation::about(Vec3::Y, radians) * Vec3::Z;
        let most = if self.share < TINY { f32::MAX } else { TURNING * tick.seconds() };
        let turn = signed_angle(ahead(self.direction), ahead(direction), Vec3::Y);
        self.direction = if turn.abs() <= most {
            direction
        } else {
            signed_angle(Vec3::Z, ahead(self.direction + most.copysign(turn)), Vec3::Y)
        };
    }

    /// How far through a stride the feet are, from 0 with the left foot down, if that is known.
    pub(super) fn stride_phase(&self, clips: &Repertoire) -> Option<f32> {
        Some(self.phase.moved(-clips.left_down()?).fraction())
    }

    pub(super) fn set_stride_phase(&mut self, clips: &Repertoire, phase: f32) {
        if let Some(now) = self.stride_phase(clips) {
            // The short way round.
            self.phase = self.phase.moved((phase - now + 1.5) % 1.0 - 0.5);
        }
    }

    fn advance(&self, phase: &mut GaitPhase, clips: &Repertoire, tick: Tick) -> GaitBlend {
        phase.advance_toward(clips.gaits(), self.share, self.direction, self.min_rate..=self.max_rate, tick)
    }

    /// Plays the gaits at `share` of the fastest one's speed, if there are any.
    pub(crate) fn play(
        &mut self,
        clips: &Repertoire,
        tuning: &GaitTuning,
        share: f32,
        tick: Tick,
        markers: &mut Markers,
    ) -> Option<GaitBlend> {
        self.share = share;
        self.min_rate = tuning.min_rate;
        self.max_rate = tuning.max_rate;
        self.waiting = false;
        let before = self.phase;
        let mut phase = before;
        let blend = self.advance(&mut phase, clips, tick);
        self.phase = phase;
        self.shown.follow(&blend, tick);
        self.twist += clamp(blend.twist - self.twist, -TURNING * tick.seconds(), TURNING * tick.seconds());

        // All gaits of a blend have a footfall at the same phase, so only the heaviest one's counts.
        let heaviest = blend.gaits().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(blend.weights[1]);
        let heaviest = clips.gait(heaviest.0)?;
        let (gait, clip) = (heaviest.gait(), &heaviest.clip);
        if clip.has_markers() {
            let from = before.time(&gait);
            let onward = if blend.is_reversed { -1.0 } else { 1.0 };
            let way = (self.phase.time(&gait) - from) * onward;
            let seconds = if way < 0.0 { way + clip.duration() } else { way };
            let played =
                Playhead::at(from).advance(&clip.track().looping(), seconds * onward, Tick::new(1.0));
            markers.extend(played.markers().map(|marker| clip.name_of(marker).clone()));
        }
        Some(blend)
    }

    /// Fades the gaits out with the feet where they are, while something else moves a body that they drive.
    pub(crate) fn wait(&mut self, clips: &Repertoire, tick: Tick) {
        self.hold(clips, damp(self.share, 0.0, SMOOTHING, tick.seconds()), tick);
    }

    /// Shows the gaits for `share`, with the feet where they are.
    fn hold(&mut self, clips: &Repertoire, share: f32, tick: Tick) {
        self.share = share;
        self.waiting = true;
        let blend = self.advance(&mut self.phase.clone(), clips, Tick::new(0.0));
        self.shown.follow(&blend, tick);
    }

    /// Plays the gaits at the speed that the body has achieved by other means, or lets them run down while
    /// another clip covers them. Off its feet, they hold their pose, ready for the landing.
    pub(crate) fn keep_up(
        &mut self,
        clips: &Repertoire,
        report: &Report,
        is_covered: bool,
        tick: Tick,
        markers: &mut Markers,
    ) {
        let body = &report.feedback;
        let speed = if is_covered { 0.0 } else { flatten(body.velocity, body.up).length() };
        // Clips that have no speed are taken to be made for the tuning's speed.
        let top_speed = clips.top_speed().unwrap_or(max(report.run_speed, TINY));
        let share = damp(self.share, speed / top_speed, SMOOTHING, tick.seconds());
        let mut tuning = GaitTuning::DEFAULT;
        tuning.max_rate = FASTEST;
        if report.mode == Mode::WallRun || (body.grounded && !matches!(report.mode, Mode::Slide | Mode::Swim))
        {
            self.play(clips, &tuning, share, tick, markers);
        } else {
            self.hold(clips, share, tick);
        }
    }

    /// Speeds up or slows down by the body's own law, and gives the share of `top_speed` to play at.
    pub(crate) fn share_for_stick(
        &mut self,
        (profile, agent): (&Profile, &AgentProfile),
        tilt: f32,
        top_speed: f32,
        tick: Tick,
    ) -> f32 {
        let wanted = tilt * agent.tuning().travel.speed;
        let law = profile.tuning().ground.law();
        let glide = law.glide(Vec3::X * self.stick_speed, Vec3::X * wanted, tick.seconds());
        self.stick_speed = glide.velocity.x;
        glide.displacement.x / (tick.seconds() * top_speed)
    }

    /// Goes on from `speed`, which something other than the stick has given the body.
    pub(crate) const fn take_up(&mut self, speed: f32) {
        self.stick_speed = speed;
    }

    /// The gaits of the blend, as they were `lag` seconds ago.
    pub(super) fn layers(&self, clips: &Repertoire, lag: f32) -> [Option<Layer>; SHOWN] {
        // This looks ahead by the lag, and steps back as far.
        let mut ahead = self.phase;
        self.advance(&mut ahead, clips, Tick::new(if self.waiting { 0.0 } else { lag }));
        self.shown.slots.map(|(index, weight)| {
            let index = index as usize;
            let clip = clips.gait(index).filter(|_| weight > 0.0)?;
            let (gait, length) = (clip.gait(), max(clip.clip.duration(), TINY));
            let time = (2.0 * self.phase.time(&gait) - ahead.time(&gait) + length) % length;
            let layer = Layer::new(ClipId::Gait(index), time, weight);
            Some(Layer { turn: clip.turn, pins_root: clip.travels, twist: self.twist, ..layer })
        })
    }
}
