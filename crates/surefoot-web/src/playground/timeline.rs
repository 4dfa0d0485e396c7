//! The recent past, to rewind through and to save.

use std::collections::VecDeque;

use surefoot::{Character, Intent, Profile, Tick};
use surefoot_sim::tape::Recorder;

use super::actors::Actors;
use super::stage::Stage;

/// The ticks that can be rewound: 15 seconds.
const SNAPSHOTS: usize = 900;
/// The ticks that a tape goes back: 10 minutes.
const STEPS: usize = 36_000;

/// All that decided one step of the player, but for the level.
pub(super) struct PlayerStep {
    pub(super) before: Character,
    pub(super) profile: Profile,
    pub(super) intent: Intent,
    /// The count of ticks at its end, which says where the lorry was.
    pub(super) ticks: u32,
}

pub(super) struct Timeline {
    /// Never empty.
    snapshots: VecDeque<Actors>,
    steps: VecDeque<PlayerStep>,
    /// How many ticks before the last snapshot the present is.
    rewound: usize,
}

impl Timeline {
    pub(super) fn new(start: Actors) -> Self {
        Self { snapshots: [start].into(), steps: VecDeque::new(), rewound: 0 }
    }

    pub(super) fn length(&self) -> usize {
        self.snapshots.len() - 1
    }

    pub(super) fn cursor(&self) -> usize {
        self.length() - self.rewound
    }

    pub(super) fn seek(&mut self, cursor: usize) {
        self.rewound = self.length().saturating_sub(cursor);
    }

    pub(super) fn now(&self) -> &Actors {
        &self.snapshots[self.cursor()]
    }

    /// Goes a tick on through what was recorded, if there is any more of that.
    pub(super) fn replay(&mut self) -> bool {
        self.rewound.checked_sub(1).map(|rewound| self.rewound = rewound).is_some()
    }

    /// Forgets any future, and gives the present to change.
    pub(super) fn branch(&mut self) -> &mut Actors {
        let cursor = self.cursor();
        self.snapshots.truncate(cursor + 1);
        self.steps.truncate(self.steps.len() - std::mem::take(&mut self.rewound));
        &mut self.snapshots[cursor]
    }

    /// Plays a new tick from the present.
    pub(super) fn advance(&mut self, step: impl FnOnce(&mut Actors) -> PlayerStep) {
        let mut next = self.branch().clone();
        self.steps.push_back(step(&mut next));
        self.snapshots.push_back(next);
        self.snapshots.drain(..self.snapshots.len().saturating_sub(SNAPSHOTS + 1));
        self.steps.drain(..self.steps.len().saturating_sub(STEPS));
    }

    /// The player's run up to the present as a tape, with its hash.
    pub(super) fn tape(&self, stage: &Stage, tick: Tick) -> std::io::Result<(Vec<u8>, u64)> {
        let mut recorder = Recorder::new(Vec::new());
        for PlayerStep { before, profile, intent, ticks } in
            self.steps.range(..self.steps.len() - self.rewound)
        {
            stage.with_world(*ticks, tick, |world| {
                recorder.step(0, &mut { *before }, profile, intent, world, tick)
            });
            recorder.end_tick();
        }
        let hash = recorder.hash();
        Ok((recorder.finish()?, hash))
    }
}
