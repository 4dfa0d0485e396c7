//! Where a character is in its clips.

use surefoot::intent::Cues;
use surefoot::math::{Vec3, clamp, flatten, max};
use surefoot::root_motion::{Delta, Gait, GaitPhase, Playhead, Warp};
use surefoot::{Feedback, Intent, Report, Tick, impl_state};

use crate::repertoire::{ClipId, Repertoire};

/// The seconds in which an action's pose fades in and out.
const FADE: f32 = 0.1;

/// One clip for an engine's animator to show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The clip.
    pub clip_id: ClipId,
    /// The seconds into it. Idle's time goes on without end, for the engine to wrap.
    pub time: f32,
    /// Its share of the pose. The shares sum to one.
    pub weight: f32,
    /// The radians to the left that it has already given the character, and so must not give the root.
    pub turn: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    phase: GaitPhase,
    /// What the gaits were last asked for.
    share: f32,
    idle_time: f32,
    /// The last action. Its pose outlasts it while it fades.
    action: Option<u32>,
    playing: bool,
    playhead: Playhead,
    target: Option<Vec3>,
    fade: f32,
}

impl_state!(Playback { phase, share, idle_time, action, playing, playhead, target, fade });

impl Playback {
    pub(crate) fn start(&mut self, action: u32, target: Option<Vec3>) {
        (self.action, self.playing, self.playhead, self.target) =
            (Some(action), true, Playhead::default(), target);
    }

    pub(crate) const fn stop(&mut self) {
        self.playing = false;
    }

    pub(crate) fn action(&self) -> Option<u32> {
        self.action.filter(|_| self.playing)
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.target = self.target.map(|target| target + offset);
    }

    /// The intent of the action that has taken over, if one has.
    pub(crate) fn act(
        &mut self,
        repertoire: &Repertoire,
        body: &Feedback,
        tick: Tick,
        markers: &mut Vec<String>,
    ) -> Option<Intent> {
        self.idle_time = (self.idle_time + tick.seconds()) % 3600.0;
        self.fade = clamp(self.fade + tick.seconds() / if self.playing { FADE } else { -FADE }, 0.0, 1.0);
        let clip = repertoire.actions.get(self.action()? as usize).map(|action| &action.1);
        let Some((clip, track)) = clip.and_then(|clip| Some((clip, clip.track()?))) else {
            self.stop();
            return None;
        };
        // The tick after the clip's end holds still, so that the body does not coast on.
        let resting = self.playhead.time() >= track.duration();
        let played = self.playhead.advance(&track, 1.0, tick);
        let delta = self.target.map_or(played.delta, |target| Warp::onto(target).apply(&played, body));
        let cues = if resting { Cues::ACTION_END } else { played.cues() };
        self.playing = !cues.contains(Cues::ACTION_END);
        for name in played.markers().map(|marker| clip.name_of(marker)) {
            markers.push(name.to_owned());
            repertoire.action_named(name).into_iter().for_each(|next| self.start(next, None));
        }
        Some(delta.intent(body).cued(cues))
    }

    /// Plays the gaits at `share` of the fastest one's speed.
    pub(crate) fn stride(
        &mut self,
        repertoire: &Repertoire,
        share: f32,
        tick: Tick,
        markers: &mut Vec<String>,
    ) -> Option<Delta> {
        let (gaits, before) = (repertoire.gaits(), self.phase);
        let blend = self.phase.advance(&gaits, share, tick);
        self.share = share;
        let [slow, fast] = blend.weights;
        let (index, _) = if slow.1 > fast.1 { slow } else { fast };
        let (gait, (clip, _)) = (gaits.get(index)?, repertoire.gaits.get(index)?);
        let (from, to) = (before.time(gait), self.phase.time(gait));
        let length = if to < from { to + clip.duration() - from } else { to - from };
        let played = Playhead::at(from).advance(&clip.track()?.looping(), length, Tick::new(1.0));
        markers.extend(played.markers().map(|marker| clip.name_of(marker).to_owned()));
        Some(blend.delta)
    }

    /// Plays the gaits at the speed that the body has achieved by other means.
    pub(crate) fn keep_up(
        &mut self,
        repertoire: &Repertoire,
        report: &Report,
        tick: Tick,
        markers: &mut Vec<String>,
    ) {
        let (body, fastest) = (&report.feedback, repertoire.gaits().iter().map(Gait::speed).fold(0.0, max));
        let speed =
            if body.grounded && !self.playing { flatten(body.velocity, body.up).length() } else { 0.0 };
        let share = speed / if fastest > 0.05 { fastest } else { max(report.run_speed, 1e-3) };
        self.stride(repertoire, surefoot::math::damp(self.share, share, 0.04, tick.seconds()), tick, markers);
    }

    pub(crate) fn layers(&self, repertoire: &Repertoire, lag: f32) -> Vec<Layer> {
        let (gaits, mut layers) = (repertoire.gaits(), Vec::new());
        let mut add = |clip_id: ClipId, time: f32, weight: f32, turn: f32| {
            layers.extend((weight > 0.0).then_some(Layer { clip_id, time, weight, turn }));
        };
        let acting =
            self.action.and_then(|index| Some((index, repertoire.actions.get(index as usize)?.1.track()?)));
        let rest = acting.map_or(1.0, |_| 1.0 - self.fade);
        if let Some((index, track)) = acting {
            let time = max(self.playhead.time() - if self.playing { lag } else { 0.0 }, 0.0);
            add(ClipId::Action(index as usize), time, self.fade, track.between(0.0, time).turn);
        }
        let mut ahead = self.phase;
        let blend = ahead.advance(&gaits, self.share, Tick::new(lag));
        for (index, weight) in blend.weights {
            if let Some((gait, (clip, _))) = gaits.get(index).zip(repertoire.gaits.get(index)) {
                let (now, length) = (self.phase.time(gait), max(clip.duration(), 1e-3));
                add(
                    ClipId::Gait(index),
                    (2.0 * now - ahead.time(gait) + length) % length,
                    weight * rest,
                    0.0,
                );
            }
        }
        add(
            ClipId::Idle,
            max(self.idle_time - lag, 0.0),
            (1.0 - blend.weights[0].1 - blend.weights[1].1) * rest,
            0.0,
        );
        layers
    }
}
