//! Starting, playing and cancelling actions, as the character's moves allow.

use surefoot::intent::Cues;
use surefoot::moves::{EventKind, Move};
use surefoot::{Button, Feedback, Mode, Report, Tick};

use super::{Memory, Performer};
use crate::brief::Brief;
use crate::clips::{NameHash, Repertoire};
use crate::playback::Acted;

/// Room for the markers of one tick. More allocate once.
const MARKERS: usize = 8;

/// What the actions ask of one step.
#[derive(Default)]
pub(super) struct Actions {
    pub(super) whole: Acted,
    partial: Acted,
    /// How many of the tick's markers are those of each. They come first, in that order.
    whole_markers: usize,
    partial_markers: usize,
}

fn is_partial(clips: &Repertoire, index: u32) -> bool {
    clips.action(index).is_some_and(|action| action.options.part.is_some())
}

impl<M: Move> Performer<M> {
    pub(super) fn play_actions(
        &mut self,
        brief: &Brief<'_>,
        is_struck: bool,
        body: &Feedback,
        tick: Tick,
    ) -> Actions {
        let Some(clips) = brief.repertoire else {
            self.memory.playback.action.interrupt();
            return Actions::default();
        };
        let mode = self.character.mode();
        let is_crossing = self.is_crossing();
        let Memory { playback, wanted, .. } = &mut self.memory;
        let markers = &mut self.output.markers;
        markers.reserve(MARKERS);
        let is_stunned = is_struck || matches!(mode, Mode::Stunned | Mode::Launched);
        if let Some(asked) = wanted.take().filter(|_| !is_stunned)
            && let Some(clip) = clips.action_named(asked.name)
        {
            match mode {
                _ if is_partial(clips, clip) => playback.partial.start(clip, None),
                // These moves would ignore the clip's motion.
                Mode::Dash | Mode::Mantle | Mode::Vault => *wanted = Some(asked),
                // The body would drop off its link.
                _ if is_crossing => *wanted = Some(asked),
                _ => playback.action.start(clip, asked.target),
            }
        }
        if is_struck {
            playback.action.interrupt();
            playback.partial.interrupt();
        }
        let aim = (body, brief.finite_face());
        let mut whole = playback.action.advance((clips, brief.profile), aim, tick, markers);
        let whole_markers = markers.len();
        let partial = playback.partial.advance((clips, brief.profile), aim, tick, markers);
        whole.cues |= partial.cues;
        for (button, cue) in
            [(Button::Attack, Cues::ATTACK_CLIP), (Button::HeavyAttack, Cues::HEAVY_ATTACK_CLIP)]
        {
            if clips.attack_clip(button).is_some_and(|clip| !is_partial(clips, clip)) {
                whole.cues |= cue;
            }
        }
        Actions { whole, partial, whole_markers, partial_markers: markers.len() - whole_markers }
    }

    /// A dash or a jump cancels what may be cancelled. The game's own move and an attack each start their clips.
    pub(super) fn follow_with_actions(&mut self, clips: &Repertoire, actions: &Actions, report: &Report) {
        let playback = &mut self.memory.playback;
        let has_broken_off = report.events().iter().any(|event| {
            matches!(event.kind, EventKind::Jumped { .. } | EventKind::ModeChanged { to: Mode::Dash, .. })
        });
        if has_broken_off && actions.partial.may_cancel {
            playback.partial.interrupt();
            self.output.markers.drain(actions.whole_markers..actions.whole_markers + actions.partial_markers);
        }
        if has_broken_off && actions.whole.may_cancel {
            playback.action.interrupt();
            self.output.markers.drain(..actions.whole_markers);
        }
        playback.action.show_move(report.own_move.and_then(|name| clips.action_named(NameHash::of(name))));
        for event in report.events() {
            if let EventKind::Attacked { button, direction, chain, .. } = event.kind {
                let is_on_part = clips.attack_clip(button).is_some_and(|clip| is_partial(clips, clip));
                let player = if is_on_part { &mut playback.partial } else { &mut playback.action };
                player.attack(
                    clips,
                    button != Button::Attack,
                    chain,
                    direction.unwrap_or_default(),
                    &report.feedback,
                );
            }
        }
    }
}
