//! The walks and runs: moving the body for an agent or a stick, or keeping up with it.

use surefoot::agent::{AgentProfile, GaitTuning};
use surefoot::math::{Vec3, damp, flatten, max};
use surefoot::root_motion::{GaitBlend, GaitPhase, Playhead};
use surefoot::{Profile, Report, Tick, impl_state};

use super::{Layer, Markers};
use crate::repertoire::{ClipId, Repertoire};

/// The half-life in seconds with which the gaits follow a speed that they do not cause.
const SMOOTHING: f32 = 0.04;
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
}

impl_state!(GaitPlayback { phase, share, min_rate, max_rate, waiting, stick_speed });

impl Default for GaitPlayback {
    fn default() -> Self {
        let GaitTuning { min_rate, max_rate, .. } = GaitTuning::DEFAULT;
        Self { phase: GaitPhase::default(), share: 0.0, min_rate, max_rate, waiting: false, stick_speed: 0.0 }
    }
}

impl GaitPlayback {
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
        let blend = self.phase.advance_within(clips.gaits(), share, self.min_rate..=self.max_rate, tick);

        // Both gaits of a blend have a footfall at the same phase, so only the heavier one's counts.
        let [slower, faster] = blend.weights;
        let (heavier, _) = if slower.1 > faster.1 { slower } else { faster };
        let (gait, clip) = clips.gait(heavier)?;
        if clip.has_markers() {
            let from = before.time(&gait);
            let to = self.phase.time(&gait);
            let seconds = if to < from { to + clip.duration() - from } else { to - from };
            let played = Playhead::at(from).advance(&clip.track().looping(), seconds, Tick::new(1.0));
            markers.extend(played.markers().map(|marker| clip.name_of(marker).clone()));
        }
        Some(blend)
    }

    /// Fades the gaits out with the feet where they are, while something else moves a body that they drive.
    pub(crate) fn wait(&mut self, tick: Tick) {
        self.share = damp(self.share, 0.0, SMOOTHING, tick.seconds());
        self.waiting = true;
    }

    /// Plays the gaits at the speed that the body has achieved by other means, or lets them run down while
    /// another clip covers them.
    pub(crate) fn keep_up(
        &mut self,
        clips: &Repertoire,
        report: &Report,
        is_covered: bool,
        tick: Tick,
        markers: &mut Markers,
    ) {
        let body = &report.feedback;
        let speed = if body.grounded && !is_covered { flatten(body.velocity, body.up).length() } else { 0.0 };
        // Clips that play in place are taken to be made for the tuning's speed.
        let top_speed = clips.top_speed().unwrap_or(max(report.run_speed, TINY));
        let share = damp(self.share, speed / top_speed, SMOOTHING, tick.seconds());
        self.play(clips, &GaitTuning::DEFAULT, share, tick, markers);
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

    pub(crate) const fn halt(&mut self) {
        self.stick_speed = 0.0;
    }

    /// The slower and the faster gait of the blend, as they were `lag` seconds ago.
    pub(super) fn layers(&self, clips: &Repertoire, lag: f32) -> [Option<Layer>; 2] {
        // A phase only runs forward, so this looks ahead by the lag and steps back as far.
        let mut ahead = self.phase;
        let lag = Tick::new(if self.waiting { 0.0 } else { lag });
        let blend = ahead.advance_within(clips.gaits(), self.share, self.min_rate..=self.max_rate, lag);
        blend.weights.map(|(index, weight)| {
            let (gait, clip) = clips.gait(index)?;
            let length = max(clip.duration(), TINY);
            let time = (2.0 * self.phase.time(&gait) - ahead.time(&gait) + length) % length;
            Some(Layer { clip_id: ClipId::Gait(index), time, weight, turn: 0.0 })
        })
    }
}
