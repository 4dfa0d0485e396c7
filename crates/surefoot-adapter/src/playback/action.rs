//! The one clip that plays over the gaits: an action that takes over, or the clip of the game's own move.

use surefoot::intent::Cues;
use surefoot::math::{Vec3, clamp, max};
use surefoot::root_motion::{Playhead, Warp};
use surefoot::{Feedback, Intent, Tick, impl_state};

use super::{Layer, Markers};
use crate::repertoire::{ClipId, NameHash, Repertoire};

/// The seconds in which an action's pose fades in and out.
const FADE: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ActionPlayback {
    /// The last action. Its pose outlasts it while it fades.
    clip: Option<u32>,
    playing: bool,
    playhead: Playhead,
    /// Where the action is warped to end.
    target: Option<Vec3>,
    /// The weight of its pose.
    fade: f32,
    /// The action that has the name of the game's own move, while that move is active.
    move_clip: Option<u32>,
    /// Whether the clip only shows that move, which does the moving.
    shows_move: bool,
    /// Whether the clip has cued its end. A move's clip outlasts that.
    ended: bool,
}

impl_state!(ActionPlayback { clip, playing, playhead, target, fade, move_clip, shows_move, ended });

/// What the clip asks of one step.
#[derive(Default)]
pub(crate) struct Acted {
    /// Its motion, if it has taken over.
    pub(crate) intent: Option<Intent>,
    pub(crate) cues: Cues,
}

impl ActionPlayback {
    pub(crate) fn start(&mut self, clip: u32, target: Option<Vec3>) {
        self.clip = Some(clip);
        self.playing = true;
        self.playhead = Playhead::default();
        self.target = target;
        self.shows_move = self.move_clip == Some(clip);
        self.ended = false;
    }

    pub(crate) const fn is_playing(&self) -> bool {
        self.playing
    }

    /// The action that has taken over, if one has.
    pub(crate) fn in_charge(&self) -> Option<u32> {
        self.clip.filter(|_| self.playing && !self.shows_move)
    }

    /// Ends an action that has taken over. A move's clip ends only with its move.
    pub(crate) fn interrupt(&mut self) {
        if self.in_charge().is_some() {
            self.playing = false;
        }
    }

    /// Keeps up with the game's own move. `clip` is the action that has the active move's name.
    pub(crate) fn show_move(&mut self, clip: Option<u32>) {
        let has_changed = self.move_clip != clip;
        self.move_clip = clip;
        match clip {
            // It also comes back after an action that the game played in the middle of the move.
            Some(clip) if has_changed || !self.playing => self.start(clip, None),
            None if self.shows_move => self.playing = false,
            _ => {}
        }
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.target = self.target.map(|target| target + offset);
    }

    pub(crate) fn advance(
        &mut self,
        clips: &Repertoire,
        body: &Feedback,
        tick: Tick,
        markers: &mut Markers,
    ) -> Acted {
        let fade_time = if self.playing { FADE } else { -FADE };
        self.fade = clamp(self.fade + tick.seconds() / fade_time, 0.0, 1.0);
        let Some(clip) = self.clip.filter(|_| self.playing).and_then(|index| clips.action(index)) else {
            // Either nothing plays, or the game has swapped the clips for fewer.
            self.playing = false;
            return Acted::default();
        };
        let track = clip.track();
        // The tick after the clip's end holds still, so that the body does not coast on.
        let is_over = self.playhead.time() >= track.duration();
        let played = self.playhead.advance(&track, 1.0, tick);
        let cues = if is_over && !self.ended { Cues::ACTION_END } else { played.cues() };
        self.ended |= cues.contains(Cues::ACTION_END);

        let shows_move = self.shows_move;
        // A move with a clip of its own would take another clip's cues for that one's.
        let cues = if self.move_clip.is_some() && !shows_move { Cues::NONE } else { cues };
        let mut intent = None;
        if !shows_move {
            let delta = self.target.map_or(played.delta, |target| Warp::onto(target).apply(&played, body));
            intent = Some(delta.intent(body));
            self.playing = !self.ended;
        }
        for marker in played.markers() {
            let name = clip.name_of(marker);
            markers.push(name.clone());
            if let Some(next) = clips.action_named(NameHash::of(name)) {
                self.start(next, None);
                // What a move's clip leads to, such as a loop after its opening, shows the same move.
                self.shows_move |= shows_move;
            }
        }
        Acted { intent, cues }
    }

    pub(super) fn layer(&self, clips: &Repertoire, lag: f32) -> Option<Layer> {
        let index = self.clip?;
        let track = clips.action(index)?.track();
        let is_held = !self.playing || (self.ended && self.playhead.time() >= track.duration());
        let time = max(self.playhead.time() - if is_held { 0.0 } else { lag }, 0.0);
        // A move's clip gives the character no turn, so its root keeps all of it.
        let turn = if self.shows_move { 0.0 } else { track.between(0.0, time).turn };
        Some(Layer { clip_id: ClipId::Action(index as usize), time, weight: self.fade, turn })
    }
}
