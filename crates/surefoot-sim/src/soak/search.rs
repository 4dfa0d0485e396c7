//! The rounds of a search, and what they have found so far.

use std::collections::{BTreeMap, HashSet};

use glam::Vec3;
use rayon::prelude::*;
use surefoot::Character;

use super::graph::PatchGraph;
use super::ground::Ground;
use super::lively::SceneGenerator;
use super::outing::Arena;
use super::{Evidence, Fault, FaultKind, Findings, NEAR, Soak, shrink};
use crate::episode::Episode;
use crate::reach;

/// Bots in each round. Between rounds they share where they have been.
const BOTS: u64 = 32;
/// Steps of each bot in a round.
const STINT: u64 = 600;
/// Steps in a whole round.
pub(super) const ROUND: u64 = BOTS * STINT;
/// The steps in which `reach` looks for a way out of one trap.
const WAY_BACK_STEPS: u64 = 20_000_000;
/// The most faults of each kind that are listed.
const MOST_FAULTS: usize = 24;
/// The rounds that every soak may spend on traps. It gets one more for each `STEPS_PER_TRAP_ROUND` of its own steps.
const TRAP_ROUNDS: u64 = 60;
const STEPS_PER_TRAP_ROUND: u64 = 8 * ROUND;
const MOST_EXTRA_TRAP_ROUNDS: u64 = 400;
/// Each round in a region makes it count as so many patches larger, so that the others get their turn.
const PATCHES_PER_TRY: usize = 8;

/// The rounds that bots have spent in one region that may be a trap.
#[derive(Default)]
struct Tries {
    rounds: usize,
    /// How many of the last found new ground of no more than 1% of the region.
    quiet_rounds: u32,
}

impl Tries {
    fn add_round(&mut self, new_patches: usize, region_patches: usize) {
        let is_quiet = new_patches <= region_patches / 100;
        self.rounds += 1;
        self.quiet_rounds = if is_quiet { self.quiet_rounds + 1 } else { 0 };
    }

    /// Whether the bots have stopped finding anything. A larger region takes more quiet rounds to show that.
    const fn is_exhausted(&self, region_patches: usize) -> bool {
        self.quiet_rounds >= 2 + region_patches as u32 / 200
    }
}

pub(super) struct Search<'a> {
    soak: &'a Soak,
    arena: &'a Arena<'a>,
    generator: &'a SceneGenerator,
    /// Where lone bots have been. A platform can take a bot where it could never go or come back from by itself, so
    /// lively scenes stay out of this, and traps are still the level's own.
    graph: PatchGraph,
    /// The patches that anyone has stood on.
    patches: HashSet<[i32; 3]>,
    /// A place in each of those, in the order found. The first is the spawn.
    visited: Vec<Vec3>,
    faults: Vec<Fault>,
    unlisted: u32,
    rounds: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        soak: &'a Soak,
        arena: &'a Arena<'a>,
        generator: &'a SceneGenerator,
        spawn: Vec3,
    ) -> Self {
        let mut search = Self {
            soak,
            arena,
            generator,
            graph: PatchGraph::new(spawn, soak.tuning.body.radius),
            patches: HashSet::new(),
            visited: Vec::new(),
            faults: Vec::new(),
            unlisted: 0,
            rounds: 0,
        };
        search.visit(spawn);
        search
    }

    pub(super) fn places(&self) -> &[Vec3] {
        &self.visited
    }

    fn visit(&mut self, feet: Vec3) {
        if self.patches.insert(self.graph.key(feet)) {
            self.visited.push(feet);
        }
    }

    fn seed(&self, bot: u64) -> u64 {
        surefoot::state::hash(&[self.soak.seed, self.rounds, bot])
    }

    /// A round of lone bots on the least visited ground, of at most [`ROUND`] steps.
    pub(super) fn explore(&mut self, steps: u64) {
        self.round(&self.graph.least_visited(None), steps);
    }

    /// The bots see the graph as it was, and what they find is added in their order.
    fn round(&mut self, starts: &[Vec3], steps: u64) {
        self.rounds += 1;
        let roam = |bot: u64| {
            let share = steps.saturating_sub(bot * STINT).min(STINT);
            self.arena.roam(&self.graph, starts, self.seed(bot), share as u32)
        };
        let known = self.graph.len();
        for outing in (0..BOTS).into_par_iter().flat_map_iter(roam).collect::<Vec<_>>() {
            if let Some((kind, position)) = outing.fault {
                self.note_outing(kind, position, &outing.episode);
            }
            self.graph.add(outing);
        }
        for patch in known..self.graph.len() {
            self.visit(self.graph.patches[patch].place);
        }
    }

    /// A round of scenes with platforms and several bots, anywhere that someone has stood.
    pub(super) fn stage_scenes(&mut self, steps: u64) {
        self.rounds += 1;
        // Few steps are better spent on a few whole scenes than on many that are cut short.
        let stint = steps.div_ceil(BOTS).max(4 * STINT);
        let roam = |bot: u64| {
            let share = steps.saturating_sub(bot * stint).min(stint);
            self.generator.roam(self.places(), self.seed(bot), share as u32)
        };
        for played in (0..BOTS).into_par_iter().flat_map_iter(roam).collect::<Vec<_>>() {
            played.footprints.into_iter().for_each(|feet| self.visit(feet));
            if let Some(sighting) = played.sighting {
                self.note(Fault::in_scene(played.file, sighting));
            }
        }
    }

    fn note_outing(&mut self, kind: FaultKind, position: Vec3, episode: &Episode) {
        let evidence = Evidence::Outing(episode.clone(), Box::new(self.soak.tuning));
        self.note(Fault { kind, position, count: 1, evidence });
    }

    fn note(&mut self, new: Fault) {
        let listed = self.faults.iter().filter(|fault| fault.kind == new.kind).count();
        let is_repeat = |fault: &Fault| {
            let is_alike = match (&fault.evidence, &new.evidence) {
                (Evidence::Scene(_, known), Evidence::Scene(_, seen)) => known.is_like(seen),
                _ => fault.kind == new.kind,
            };
            is_alike && fault.position.distance(new.position) < NEAR
        };
        match self.faults.iter().position(is_repeat) {
            Some(known) => self.faults[known].count += 1,
            None if listed == MOST_FAULTS => self.unlisted += 1,
            None => self.faults.push(new),
        }
    }

    /// Sends bots into each region with no known way home, until one gets out or they find nothing new.
    /// A region that is still growing when the rounds run out is not called a trap, and nor is one that `reach`
    /// finds a way out of.
    pub(super) fn find_traps(&mut self) {
        // A region is known by its first patch.
        let mut proven = Vec::new();
        let mut tried = BTreeMap::<usize, Tries>::new();
        let extra_rounds = (self.soak.steps / STEPS_PER_TRAP_ROUND).min(MOST_EXTRA_TRAP_ROUNDS);
        for _ in 0..TRAP_ROUNDS + extra_rounds {
            // The smallest first, since those are settled soonest.
            let is_open = |region: &Vec<usize>| !proven.iter().any(|patch| region.contains(patch));
            let Some(region) = self.graph.stranded().into_iter().filter(is_open).min_by_key(|region| {
                region.len() + PATCHES_PER_TRY * tried.get(&region[0]).map_or(0, |tries| tries.rounds)
            }) else {
                break;
            };
            let before = self.graph.len();
            self.round(&self.graph.least_visited(Some(&region)), ROUND);
            let tries = tried.entry(region[0]).or_default();
            tries.add_round(self.graph.len() - before, region.len());
            if tries.is_exhausted(region.len()) {
                proven.push(region[0]);
            }
        }
        let stranded = self.graph.stranded();
        let is_stranded: HashSet<_> = stranded.iter().flatten().collect();
        for region in stranded.iter().filter(|region| proven.iter().any(|patch| region.contains(patch))) {
            let (position, episode) = shrink::way_in(self.arena, &self.graph, region);
            let graph = &self.graph;
            let is_home = |body: &Character| {
                body.is_grounded()
                    && graph.patch_at(body.position()).is_some_and(|it| !is_stranded.contains(&it))
            };
            let mut way_back =
                reach::Search::new(self.arena.level, &self.arena.profile, self.visited[0], &is_home);
            if way_back.run(position, WAY_BACK_STEPS, &|_| {}).is_some() {
                continue;
            }
            self.note_outing(FaultKind::Trap, position, &episode);
        }
    }

    /// Shrinks each fault, and lists the worst kind first.
    pub(super) fn finish(self, ground: &Ground) -> Findings {
        let is_visited = |point| {
            // On a slope, the feet may be in the patch above or below.
            let [x, y, z] = self.graph.key(point);
            (y - 1..=y + 1).any(|y| self.patches.contains(&[x, y, z]))
        };
        let (walkable_area, coverage) = ground.coverage(is_visited);
        let missed = ground.missed(is_visited);
        let Self { arena, generator, visited, mut faults, unlisted, .. } = self;
        faults.sort_by_key(|fault| fault.kind);
        faults.par_iter_mut().for_each(|fault| match &mut fault.evidence {
            // The way into a trap is already short.
            Evidence::Outing(..) if fault.kind == FaultKind::Trap => {}
            Evidence::Outing(episode, _) => shrink::fault(arena, fault.kind, &mut fault.position, episode),
            Evidence::Scene(file, sighting) => {
                generator.shrink(file, sighting);
                fault.position = sighting.position;
            }
        });
        Findings { faults, unlisted, spawn: visited[0], visited, walkable_area, coverage, missed }
    }
}
