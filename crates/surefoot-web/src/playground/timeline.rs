//! The recent past, to rewind through and to save.

use std::collections::VecDeque;

use surefoot::world::World;
use surefoot::{Character, Intent, Profile, Tick};
use surefoot_sim::tape::Recorder;

use super::cast::Cast;

/// The ticks that can be rewound: 15 seconds.
const SNAPSHOTS: usize = 900;
/// The ticks that a tape goes back: 10 minutes.
const TAKES: usize = 36_000;

/// All that decided one step of the player, but for the level.
pub(super) struct Take {
    pub(super) before: Character,
    pub(super) profile: Profile,
    pub(super) intent: Intent,
}

pub(super) struct Timeline {
    /// Never empty.
    snapshots: VecDeque<Cast>,
    takes: VecDeque<Take>,
    /// How many ticks before the last snapshot the present is.
    rewound: usize,
}

impl Timeline {
    pub(super) fn new(start: Cast) -> Self {
        Self { snapshots: [start].into(), takes: VecDeque::new(), rewound: 0 }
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

    pub(super) fn now(&self) -> &Cast {
        &self.snapshots[self.cursor()]
    }

    pub(super) fn now_mut(&mut self) -> &mut Cast {
        let cursor = self.cursor();
        &mut self.snapshots[cursor]
    }

    /// Goes on from the present, and forgets any future.
    pub(super) fn advance(&mut self, step: impl FnOnce(&mut Cast) -> Take) {
        let mut next = self.now().clone();
        self.snapshots.truncate(self.cursor() + 1);
        self.takes.truncate(self.takes.len() - std::mem::take(&mut self.rewound));
        self.takes.push_back(step(&mut next));
        self.snapshots.push_back(next);
        self.snapshots.drain(..self.snapshots.len().saturating_sub(SNAPSHOTS + 1));
        self.takes.drain(..self.takes.len().saturating_sub(TAKES));
    }

    /// The player's run up to the present as a tape, with its hash.
    pub(super) fn tape(&self, world: &dyn World, tick: Tick) -> std::io::Result<(Vec<u8>, u64)> {
        let mut recorder = Recorder::new(Vec::new());
        for Take { before, profile, intent } in self.takes.range(..self.takes.len() - self.rewound) {
            recorder.step(0, &mut { *before }, profile, intent, world, tick);
            recorder.end_tick();
        }
        let hash = recorder.hash();
        Ok((recorder.finish()?, hash))
    }
}
