//! Seeded bots search a level for faults. The result does not depend on the number of threads.
//!
//! ```
//! use surefoot_sim::soak::{FaultKind, Soak};
//! use surefoot_sim::Geometry;
//!
//! let mut raft = Geometry::default();
//! raft.add_box("raft", [-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
//! let findings = Soak::new(5_000).run(&raft, &|_| {})?;
//! assert_eq!(findings.faults[0].kind, FaultKind::Fall);
//! # Ok::<(), surefoot_sim::Error>(())
//! ```

mod atlas;
mod episode;
mod map;
mod shrink;
mod spawn;

use std::fmt;

use atlas::Atlas;
use episode::{Arena, Episode};
use glam::Vec3;
use rayon::prelude::*;
use surefoot::Tuning;

use crate::error::Error;
use crate::geometry::Geometry;
use crate::limits;
use crate::scenario::check::within;

/// Bots in each round. Between rounds they share where they have been.
const BOTS: u64 = 32;
/// Steps of each bot in a round.
const STINT: u64 = 600;
/// Faults of a kind within this many metres of each other are one.
const NEAR: f32 = 4.0;
/// Of each kind.
const MOST_FAULTS: usize = 24;

/// What to search with. Up is +Y, and the rate is 60 ticks a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soak {
    /// The bots' tuning.
    pub tuning: Tuning,
    /// Where they start. By default it is the origin if a body can stand there, and otherwise the widest floor.
    pub spawn: Option<Vec3>,
    /// Every choice follows from this.
    pub seed: u64,
    /// How many steps they take in all. Proving a trap takes some more.
    pub steps: u64,
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The body passed through a surface.
    Tunnelling,
    /// It was deeper in a surface than its skin.
    Penetration,
    /// It shook to and fro under steady input.
    Jitter,
    /// It got to a place from which no bot could regain the spawn.
    Trap,
    /// It fell out of the world.
    Fall,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["tunnelling", "penetration", "jitter", "trap", "fall"][*self as usize])
    }
}

/// One fault, with its repeats nearby.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// What happened.
    pub kind: FaultKind,
    /// The feet when it did. For a fall, it is where they went below the ground that they had left.
    pub position: Vec3,
    /// How often it was seen.
    pub count: u32,
    episode: Episode,
    tuning: Tuning,
}

/// What a soak found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// The faults, worst kind first. There are at most 24 of each kind.
    pub faults: Vec<Fault>,
    /// Faults elsewhere that there was no room to list.
    pub unlisted: u32,
    /// Where the bots started.
    pub spawn: Vec3,
    /// A point in each patch of ground, about a body wide, that they stood on.
    pub visited: Vec<Vec3>,
}

/// A place where a body can stand: the origin if it can there, and otherwise the widest floor.
///
/// # Errors
/// If the tuning does not build, or no floor has room.
pub fn spawn(geometry: &Geometry, tuning: &Tuning) -> Result<Vec3, Error> {
    spawn::find(&Arena::new(&geometry.bake()?, tuning.build().map_err(Error::new)?), geometry, None)
}

impl Soak {
    /// The default tuning and spawn, for `steps` steps.
    pub const fn new(steps: u64) -> Self {
        Self { tuning: Tuning::ADVENTURE, spawn: None, seed: 0, steps }
    }

    /// Searches on all cores. `progress` is told of steps as they are taken.
    ///
    /// # Errors
    /// If the tuning does not build, nobody can stand at the spawn, or the steps are past the [limit](limits::STEPS).
    pub fn run(&self, geometry: &Geometry, progress: &dyn Fn(u64)) -> Result<Findings, Error> {
        within("steps", self.steps, 1..=limits::STEPS)?;
        let level = geometry.bake()?;
        let arena = Arena::new(&level, self.tuning.build().map_err(Error::new)?);
        let spawn = spawn::find(&arena, geometry, self.spawn)?;
        let mut search = Search {
            soak: self,
            arena: &arena,
            atlas: Atlas::new(spawn, self.tuning.body.radius),
            faults: Vec::new(),
            unlisted: 0,
            rounds: 0,
        };
        for done in (0..self.steps).step_by((BOTS * STINT) as usize) {
            let steps = (self.steps - done).min(BOTS * STINT);
            search.round(&search.atlas.least_visited(None), steps);
            progress(steps);
        }
        search.find_traps();

        let Search { atlas, mut faults, unlisted, .. } = search;
        faults.sort_by_key(|fault| fault.kind);
        faults
            .par_iter_mut()
            .filter(|fault| fault.kind != FaultKind::Trap)
            .for_each(|fault| shrink::fault(&arena, fault));
        Ok(Findings { faults, unlisted, spawn, visited: atlas.places() })
    }
}

struct Search<'a> {
    soak: &'a Soak,
    arena: &'a Arena<'a>,
    atlas: Atlas,
    faults: Vec<Fault>,
    unlisted: u32,
    rounds: u64,
}

impl Search<'_> {
    /// The bots see the atlas as it was, and what they find is added in their order.
    fn round(&mut self, starts: &[Vec3], steps: u64) {
        self.rounds += 1;
        let roam = |bot: u64| {
            let seed = surefoot::state::hash(&[self.soak.seed, self.rounds, bot]);
            self.arena.roam(&self.atlas, starts, seed, steps.saturating_sub(bot * STINT).min(STINT) as u32)
        };
        for outing in (0..BOTS).into_par_iter().flat_map_iter(roam).collect::<Vec<_>>() {
            if let Some((kind, position)) = outing.fault {
                self.note(kind, position, &outing.episode);
            }
            self.atlas.add(outing);
        }
    }

    fn note(&mut self, kind: FaultKind, position: Vec3, episode: &Episode) {
        let listed = self.faults.iter().filter(|fault| fault.kind == kind).count();
        match self
            .faults
            .iter_mut()
            .find(|fault| fault.kind == kind && fault.position.distance(position) < NEAR)
        {
            Some(fault) => fault.count += 1,
            None if listed == MOST_FAULTS => self.unlisted += 1,
            None => self.faults.push(Fault {
                kind,
                position,
                count: 1,
                episode: episode.clone(),
                tuning: self.soak.tuning,
            }),
        }
    }

    /// Sends bots into each region with no known way home, until one gets out or they find nothing new.
    /// A region that is still growing when the rounds run out is not called a trap.
    fn find_traps(&mut self) {
        let (mut proven, mut tried) = (Vec::new(), std::collections::BTreeMap::new());
        for _ in 0..60 + (self.soak.steps / (8 * BOTS * STINT)).min(400) {
            // The smallest first, since those are settled soonest.
            let is_open = |region: &Vec<usize>| !proven.iter().any(|patch| region.contains(patch));
            let Some(region) = self.atlas.stranded().into_iter().filter(is_open).min_by_key(|region| {
                region.len() + 8 * tried.get(&region[0]).map_or(0, |tries: &(usize, u32)| tries.0)
            }) else {
                break;
            };
            let before = self.atlas.len();
            self.round(&self.atlas.least_visited(Some(&region)), BOTS * STINT);
            let (rounds, quiet) = tried.entry(region[0]).or_default();
            (*rounds, *quiet) =
                (*rounds + 1, if self.atlas.len() - before <= region.len() / 100 { *quiet + 1 } else { 0 });
            proven.extend((*quiet >= 2 + region.len() as u32 / 200).then_some(region[0]));
        }
        for region in
            self.atlas.stranded().iter().filter(|region| proven.iter().any(|patch| region.contains(patch)))
        {
            let (position, episode) = shrink::way_in(self.arena, &self.atlas, region);
            self.note(FaultKind::Trap, position, &episode);
        }
    }
}
