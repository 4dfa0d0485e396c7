//! Where bots have stood, and which patches of ground lead to which.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::Vec3;

use super::outing::Outing;
use crate::episode::Episode;
use crate::patches;

pub(super) struct Patch {
    /// Where it was first stood on.
    pub(super) place: Vec3,
    visits: u32,
    /// The patches from which a bot has come straight here.
    sources: BTreeSet<usize>,
    /// The outing that found it, and the tick.
    pub(super) discovery: (Arc<Episode>, u32),
}

/// The patches that bots have stood on, with an edge for each move that a bot has made from one to another.
pub(super) struct PatchGraph {
    /// In the order found. The first is the spawn's.
    pub(super) patches: Vec<Patch>,
    index: HashMap<[i32; 3], usize>,
    size: f32,
}

impl PatchGraph {
    pub(super) fn new(spawn: Vec3, radius: f32) -> Self {
        let mut graph = Self { patches: Vec::new(), index: HashMap::new(), size: patches::size_for(radius) };
        graph.enter(spawn, &Arc::new(Episode { start: spawn, ..Episode::default() }), 0);
        graph
    }

    pub(super) fn key(&self, point: Vec3) -> [i32; 3] {
        patches::key(point, self.size)
    }

    pub(super) fn patch_at(&self, point: Vec3) -> Option<usize> {
        self.index.get(&self.key(point)).copied()
    }

    fn enter(&mut self, place: Vec3, episode: &Arc<Episode>, tick: u32) -> usize {
        *self.index.entry(self.key(place)).or_insert_with(|| {
            self.patches.push(Patch {
                place,
                visits: 0,
                sources: BTreeSet::new(),
                discovery: (Arc::clone(episode), tick),
            });
            self.patches.len() - 1
        })
    }

    pub(super) fn add(&mut self, outing: Outing) {
        let episode = Arc::new(outing.episode);
        let mut at = self.enter(episode.start, &episode, 0);
        self.patches[at].visits += 1;
        for (tick, feet) in outing.footprints {
            if self.key(feet) != self.key(self.patches[at].place) {
                let next = self.enter(feet, &episode, tick);
                self.patches[next].visits += 1;
                self.patches[next].sources.insert(std::mem::replace(&mut at, next));
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.patches.len()
    }

    pub(super) fn visits(&self, point: Vec3) -> u32 {
        self.patch_at(point).map_or(0, |patch| self.patches[patch].visits)
    }

    /// Places to start from, among `region` or anywhere: the least visited, and some others spread through it.
    pub(super) fn least_visited(&self, region: Option<&[usize]>) -> Vec<Vec3> {
        let mut patches = region.map_or_else(|| (0..self.len()).collect(), <[usize]>::to_vec);
        let spread: Vec<_> = patches.iter().copied().step_by(patches.len() / 16 + 1).collect();
        let few = patches.len().min(48);
        let rank = |patch: &usize| (self.patches[*patch].visits, surefoot::state::hash(&(*patch as u32)));
        patches.select_nth_unstable_by_key(few - 1, rank);
        patches[..few].sort_unstable_by_key(rank);
        patches[..few].iter().chain(&spread).map(|patch| self.patches[*patch].place).collect()
    }

    /// The connected regions from which no bot has got to the spawn, each in the order found.
    pub(super) fn stranded(&self) -> Vec<Vec<usize>> {
        let mut is_home = vec![false; self.len()];
        let mut waiting = vec![0];
        while let Some(patch) = waiting.pop() {
            if !std::mem::replace(&mut is_home[patch], true) {
                waiting.extend(&self.patches[patch].sources);
            }
        }
        let mut links = vec![Vec::new(); self.len()];
        for patch in (0..self.len()).filter(|patch| !is_home[*patch]) {
            for &source in self.patches[patch].sources.iter().filter(|source| !is_home[**source]) {
                links[patch].push(source);
                links[source].push(patch);
            }
        }
        let region = |first: usize| {
            let mut region = Vec::new();
            let mut waiting = vec![first];
            while let Some(patch) = waiting.pop() {
                if !std::mem::replace(&mut is_home[patch], true) {
                    region.push(patch);
                    waiting.extend(&links[patch]);
                }
            }
            region.sort_unstable();
            region
        };
        (0..self.len()).map(region).filter(|region| !region.is_empty()).collect()
    }
}
