//! The search: it keeps one real run to each patch of the level, and tries ever more daring things from those.
//!
//! That is the idea of Go-Explore, by Ecoffet and others, in the order of a greedy A*. Nothing is ever assumed of how the
//! body moves, so whatever it finds can be played.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use glam::Vec3;
use rayon::prelude::*;
use surefoot::{Button, Character, Profile};
use surefoot_level::Level;

use super::run::Run;
use super::tries::Effort;
use crate::episode::{Episode, RATE};
use crate::patches;

/// How many tries are made side by side. It is fixed, so that the threads cannot change the result.
const BATCH: usize = 32;
/// How much more the way that is left counts than the way so far.
const GREED: f32 = 2.0;
/// The most ticks in which a body must be able to stop for a patch to count as its own.
const BRAKING_TICKS: u32 = 40;

/// A patch, and whether a body there is going too fast to stay. Such a one may still jump on, but must not keep a
/// slower one out.
pub(super) type Patch = ([i32; 3], bool);

pub(crate) struct Search<'a> {
    pub(super) level: Level<'a>,
    pub(super) profile: &'a Profile,
    pub(super) goal: Vec3,
    is_there: &'a (dyn Fn(&Character) -> bool + Sync),
    pub(super) patch_size: f32,
    bottom: f32,
    patches: HashSet<Patch>,
    runs: Vec<Run>,
    waiting: BinaryHeap<Reverse<Queued>>,
    pub(super) steps: u64,
}

/// A try that waits its turn. The order of the fields is the order of the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    /// The bits of its estimated seconds. The bits of a float that is not negative sort as it does.
    priority: u32,
    /// Of the run that it starts from.
    index: usize,
    effort: Effort,
    /// A bit for each heading along which a walk from there was stopped.
    stopped: u16,
}

/// One try from one run, and what comes of it.
pub(super) struct Attempt<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) found: Vec<(Patch, Run)>,
    pub(super) arrival: Option<Run>,
    steps: u64,
}

impl<'a> Search<'a> {
    /// It heads for `goal`, and ends when `is_there` holds.
    pub(crate) fn new(
        level: Level<'a>,
        profile: &'a Profile,
        goal: Vec3,
        is_there: &'a (dyn Fn(&Character) -> bool + Sync),
    ) -> Self {
        let body = profile.tuning().body;
        Self {
            level,
            profile,
            goal,
            is_there,
            patch_size: patches::size_for(body.radius),
            bottom: level.bounds().map_or(0.0, |bounds| bounds.min.y) - 2.0 * body.height,
            patches: HashSet::new(),
            runs: Vec::new(),
            waiting: BinaryHeap::new(),
            steps: 0,
        }
    }

    pub(super) fn patch_at(&self, feet: Vec3) -> [i32; 3] {
        patches::key(feet, self.patch_size)
    }

    pub(super) fn places(&self) -> Vec<Vec3> {
        self.runs.iter().map(Run::feet).collect()
    }

    pub(super) fn has_more_to_try(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The input that gets there from `start`, if any is found in about `most_steps`.
    pub(crate) fn run(&mut self, start: Vec3, most_steps: u64, progress: &dyn Fn(u64)) -> Option<Episode> {
        let mut first = Attempt::new(self);
        first.fall_from(Run::new(start, self.profile, &self.level));
        let mut results = vec![(first.finish(), None)];
        loop {
            let mut arrivals = Vec::new();
            for ((found, arrival, steps), next) in results {
                self.steps += steps;
                progress(steps);
                arrivals.extend(arrival);
                found.into_iter().for_each(|(patch, run)| self.keep(patch, run));
                next.into_iter().for_each(|(index, effort, stopped)| self.queue(index, effort, stopped));
            }
            if let Some(arrival) = arrivals.iter().min_by_key(|run| run.ticks) {
                return Some(arrival.episode(start));
            }
            if self.steps >= most_steps || self.waiting.is_empty() {
                return None;
            }
            let batch = self.next_batch();
            let attempt = |&Reverse(Queued { index, effort, stopped, .. }): &Reverse<Queued>| {
                let mut attempt = Attempt::new(self);
                let next = attempt.try_from(&self.runs[index], effort, stopped);
                (attempt.finish(), next.map(|(effort, stopped)| (index, effort, stopped)))
            };
            results = batch.par_iter().map(attempt).collect();
        }
    }

    /// It is not filled up with daring tries while plainer ones may yet do.
    fn next_batch(&mut self) -> Vec<Reverse<Queued>> {
        let seconds = |next: &Reverse<Queued>| f32::from_bits(next.0.priority);
        let limit = self.waiting.peek().map_or(0.0, seconds) + Effort::Jump.reluctance();
        let pop =
            || self.waiting.peek().is_some_and(|next| seconds(next) <= limit).then(|| self.waiting.pop())?;
        std::iter::from_fn(pop).take(BATCH).collect()
    }

    fn keep(&mut self, patch: Patch, run: Run) {
        if self.patches.insert(patch) {
            self.runs.push(run);
            self.queue(self.runs.len() - 1, Effort::Walk, 0);
        }
    }

    fn queue(&mut self, index: usize, effort: Effort, stopped: u16) {
        let run = &self.runs[index];
        let left = run.feet().distance(self.goal) / self.profile.tuning().ground.speed.max(0.1);
        let seconds = run.ticks as f32 / RATE as f32 + GREED * left + effort.reluctance();
        self.waiting.push(Reverse(Queued { priority: seconds.to_bits(), index, effort, stopped }));
    }
}

impl<'a> Attempt<'a> {
    const fn new(search: &'a Search<'a>) -> Self {
        Self { search, found: Vec::new(), arrival: None, steps: 0 }
    }

    fn finish(self) -> (Vec<(Patch, Run)>, Option<Run>, u64) {
        (self.found, self.arrival, self.steps)
    }

    pub(super) fn is_new(&self, patch: Patch) -> bool {
        !self.search.patches.contains(&patch) && self.found.iter().all(|(other, _)| *other != patch)
    }

    /// Steps a run and notes where it gets to. Returns whether there is any use in going on with it.
    pub(super) fn step(&mut self, run: &mut Run, stick: Vec3, held: &[Button]) -> bool {
        let search = self.search;
        // Three decimals read well in a proof.
        run.step((stick * 1e3).round() / 1e3 + Vec3::ZERO, held, search.profile, &search.level);
        self.steps += 1;
        if self.arrival.is_none() && (search.is_there)(&run.body) {
            self.arrival = Some(run.clone());
        }
        let place = search.patch_at(run.feet());
        if run.is_supported() && self.is_new((place, false)) {
            let patch = (place, !self.can_stop(run));
            if self.is_new(patch) {
                self.found.push((patch, run.clone()));
            }
        }
        self.arrival.is_none() && run.feet().y > search.bottom
    }

    fn can_stop(&mut self, run: &Run) -> bool {
        let mut run = run.clone();
        for _ in 0..BRAKING_TICKS {
            if !run.body.is_grounded() || run.body.velocity().length() < 0.1 {
                break;
            }
            run.step(Vec3::ZERO, &[], self.search.profile, &self.search.level);
            self.steps += 1;
        }
        run.is_supported()
    }
}
