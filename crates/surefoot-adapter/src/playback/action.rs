//! The one clip that plays over the gaits: an action that takes over, or the clip of the game's own move.

use surefoot::intent::Cues;
use surefoot::math::{Rotation, Vec3, flatten, limit_length, max, signed_angle};
use surefoot::root_motion::{Played, Playhead, Warp};
use surefoot::{Feedback, Intent, Profile, Tick, impl_state};

use super::Markers;
use super::fades::Shown;
use crate::clips::{ActionClip, ClipId, NameHash, Repertoire};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ActionPlayback {
    /// The last action.
    clip: Option<u32>,
    playing: bool,
    playhead: Playhead,
    /// Where the action is warped to end.
    target: Option<Vec3>,
    /// Whether it has begun since it was last shown.
    is_fresh: bool,
    /// The action that has the name of the game's own move, while that move is active.
    move_clip: Option<u32>,
    /// Whether the clip only shows that move, which does the moving.
    shows_move: bool,
    /// Whether the clip has cued its end. A move's clip outlasts that.
    ended: bool,
    /// The radians to the left that the body has yet to turn, to face the way that the action already goes.
    owed_turn: f32,
    /// The part that it plays in a combo.
    combo: Option<Combo>,
}

impl_state!(ActionPlayback {
    clip,
    playing,
    playhead,
    target,
    is_fresh,
    move_clip,
    shows_move,
    ended,
    owed_turn,
    combo
});

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Combo {
    /// Counted from 0.
    index: u32,
    /// A queue of the attacks that wait for this clip's end. Each is a bit, which is set for a heavy one, and the
    /// first is the lowest. One more set bit marks the end, so `0b110` is a light attack and then a heavy one.
    waiting: u32,
    /// The way that the latest of those was aimed, or zero.
    direction: Vec3,
}

impl_state!(Combo { index, waiting, direction });

impl Combo {
    /// The value of `waiting` when nothing does.
    const EMPTY_QUEUE: u32 = 1;

    /// How many attacks wait.
    fn queued(&self) -> u32 {
        self.waiting.checked_ilog2().unwrap_or_default()
    }

    fn enqueue(&mut self, is_heavy: bool, direction: Vec3) {
        let end = self.queued();
        self.waiting = (self.waiting ^ (1 << end)) | (u32::from(is_heavy) << end) | (2 << end);
        self.direction = direction;
    }

    /// Whether the first attack that waits is a heavy one, and the combo once that has begun.
    fn dequeued(self) -> Option<(bool, Self)> {
        let next = Self { index: self.index.saturating_add(1), waiting: self.waiting >> 1, ..self };
        (self.waiting > Self::EMPTY_QUEUE).then_some((self.waiting & 1 == 1, next))
    }
}

/// The clip for the attack with this place in a combo.
fn combo_clip(clips: &Repertoire, is_heavy: bool, index: u32) -> Option<u32> {
    clips.action_named(NameHash::of_combo(if is_heavy { "heavy_attack" } else { "attack" }, index)?)
}

/// What the clip asks of one step.
#[derive(Default)]
pub(crate) struct Acted {
    /// Its motion, if it has taken over.
    pub(crate) intent: Option<Intent>,
    pub(crate) cues: Cues,
    /// Whether it leaves the ground, and so the navmesh.
    pub(crate) is_leap: bool,
    /// Whether a dash or a jump in this step cancels it.
    pub(crate) may_cancel: bool,
}

impl ActionPlayback {
    pub(crate) fn start(&mut self, clip: u32, target: Option<Vec3>) {
        self.clip = Some(clip);
        self.playing = true;
        self.playhead = Playhead::default();
        self.target = target;
        self.shows_move = self.move_clip == Some(clip);
        self.ended = false;
        self.is_fresh = true;
        self.owed_turn = 0.0;
        self.combo = None;
    }

    /// Plays the clip of an attack that has just begun, with `chain` others straight before it. If the clip of the last
    /// one is still playing, the next of its combo waits for that to end.
    pub(crate) fn attack(
        &mut self,
        clips: &Repertoire,
        is_heavy: bool,
        chain: u32,
        direction: Vec3,
        body: &Feedback,
    ) {
        if let Some(combo) = self.combo.as_mut().filter(|_| self.playing) {
            let queued = combo.queued();
            if combo_clip(clips, is_heavy, combo.index.saturating_add(queued + 1)).is_some() {
                combo.enqueue(is_heavy, direction);
                return;
            }
            if queued > 0 || combo.index > 0 || combo_clip(clips, is_heavy, 0) == self.clip {
                return;
            }
        }
        let length = (0..).take_while(|index| combo_clip(clips, is_heavy, *index).is_some()).count() as u32;
        let Some(index) = chain.checked_rem(length) else { return };
        self.begin_attack(clips, is_heavy, Combo { index, waiting: Combo::EMPTY_QUEUE, direction }, body);
    }

    fn begin_attack(&mut self, clips: &Repertoire, is_heavy: bool, combo: Combo, body: &Feedback) {
        let Some(clip) = combo_clip(clips, is_heavy, combo.index) else { return };
        self.start(clip, None);
        self.owed_turn = signed_angle(body.facing, combo.direction, body.up);
        self.combo = Some(combo);
    }

    pub(crate) const fn move_target(&mut self, target: Vec3) {
        self.target = Some(target);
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

    /// `face` is the point that the character faces, which an attack goes for.
    pub(crate) fn advance(
        &mut self,
        (clips, profile): (&Repertoire, &Profile),
        (body, face): (&Feedback, Option<Vec3>),
        tick: Tick,
        markers: &mut Markers,
    ) -> Acted {
        let Some(action) = self.clip.filter(|_| self.playing).and_then(|index| clips.action(index)) else {
            // Either nothing plays, or the game has swapped the clips for fewer.
            self.playing = false;
            return Acted::default();
        };
        let (clip, time) = (&action.clip, self.playhead.time());
        let track = clip.track();
        // The tick after the clip's end holds still, so that the body does not coast on.
        let is_over = time >= track.duration();
        let played = self.playhead.advance(&track, 1.0, tick);
        let cues = if is_over && !self.ended { Cues::ACTION_END } else { played.cues() };
        self.ended |= cues.contains(Cues::ACTION_END);

        let shows_move = self.shows_move;
        // A move with a clip of its own would take another clip's cues for that one's.
        let cues = if self.move_clip.is_some() && !shows_move { Cues::NONE } else { cues };
        let mut acted = Acted { cues, ..Acted::default() };
        if !shows_move {
            acted.may_cancel = action.options.cancel_window.contains(&time);
            self.playing = !self.ended;
        }
        if !shows_move && action.options.part.is_none() {
            if let Some(point) = face.filter(|_| self.combo.is_some()) {
                self.go_for(point, action, time == 0.0, body);
            }
            acted.intent = Some(self.motion(action, &played, (body, profile), tick));
            acted.cues |= if acted.may_cancel { Cues::CANCELLABLE } else { Cues::COMMITTED };
            acted.is_leap = action.options.keeps_vertical;
        }
        for marker in played.markers() {
            let name = clip.name_of(marker);
            markers.push(name.clone());
            if let Some(next) = clips.action_named(NameHash::of(name)) {
                let is_loop = shows_move && self.clip == Some(next) && played.finished;
                self.start(next, None);
                self.is_fresh = !is_loop;
                // What a move's clip leads to, such as a loop after its opening, shows the same move.
                self.shows_move |= shows_move;
            }
        }
        if let Some((is_heavy, next)) = self.combo.filter(|_| !self.playing).and_then(Combo::dequeued) {
            self.begin_attack(clips, is_heavy, next, body);
        }
        acted
    }

    /// Aims an attack at `point`. One that has a warp follows it.
    fn go_for(&mut self, point: Vec3, action: &ActionClip, is_first_tick: bool, body: &Feedback) {
        if action.options.warp.is_some() {
            self.target = Some(point);
        }
        if is_first_tick {
            self.owed_turn = signed_angle(body.facing, point - body.position, body.up);
        }
    }

    fn motion(
        &mut self,
        action: &ActionClip,
        played: &Played<'_>,
        (body, profile): (&Feedback, &Profile),
        tick: Tick,
    ) -> Intent {
        // The clip goes the new way from its first tick, while the body comes round as fast as it can.
        let mut aimed = *body;
        let mut turn = 0.0;
        if self.owed_turn != 0.0 {
            aimed.facing = Rotation::about(body.up, self.owed_turn) * body.facing;
            let facing =
                profile.tuning().facing.turning().turn(body.facing, aimed.facing, body.up, tick.seconds());
            let left = signed_angle(facing, aimed.facing, body.up);
            let left = if left.abs() < 1e-4 { 0.0 } else { left };
            turn = self.owed_turn - left;
            self.owed_turn = left;
        }
        let mut delta =
            self.target.map_or(played.delta, |target| warp(action, target, body).apply(played, &aimed));
        delta.turn += turn;
        let is_aloft = !body.grounded && self.playhead.time() - tick.seconds() < action.touchdown;
        if action.options.keeps_vertical && (is_aloft || played.delta.translation.y > 0.0) {
            delta.lifting_intent(&aimed)
        } else {
            delta.intent(&aimed)
        }
    }

    pub(super) fn take_shown(&mut self) -> Option<(Shown, bool)> {
        let index = self.clip.filter(|_| self.playing)?;
        let rate = if self.ended || self.is_fresh && self.playhead.time() == 0.0 { 0.0 } else { 1.0 };
        let mut shown = Shown::new(ClipId::Action(index as usize), self.playhead.time(), rate);
        shown.moves_body = !self.shows_move;
        Some((shown, core::mem::take(&mut self.is_fresh)))
    }
}

fn warp(action: &ActionClip, target: Vec3, body: &Feedback) -> Warp {
    let Some(limits) = action.options.warp else { return Warp::onto(target) };
    let way = flatten(target - body.position, body.up);
    let mut warp = Warp::onto(target - limit_length(way, limits.stop_distance));
    // A rate of zero would slide the body instead.
    warp.turn_rate = max(limits.turn_degrees.to_radians(), f32::MIN_POSITIVE);
    warp.max_stretch = limits.stretch;
    warp.max_speed = limits.speed;
    warp
}
