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

mod graph;
mod ground;
mod jitter;
mod lively;
mod map;
mod outing;
mod search;
mod shrink;
mod spawn;

use std::fmt;
use std::sync::Arc;

use crate::dice::Dice;
use crate::episode::Episode;
use glam::Vec3;
use ground::Ground;
use lively::{SceneGenerator, Sighting};
use outing::Arena;
use search::{ROUND, Search};
use surefoot::Tuning;

use crate::error::Error;
use crate::geometry::{Geometry, LevelOptions};
use crate::limits;
use crate::scenario::Scenario;
use crate::scenario::check::within;
use crate::scenario::file::{LevelFile, ScenarioFile};

/// Faults of a kind within this many metres of each other are one.
const NEAR: f32 = 4.0;
/// In a lively search, one step in this many is a lone bot's, which finds new ground, holes and traps.
const LONE_ONE_IN: u64 = 8;
/// The rounds in which lone bots find places for a sample of scenes.
const SCOUTING_ROUNDS: u32 = 4;

/// What to search with. Up is +Y, and a lone bot steps 60 times a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soak {
    /// The bots' tuning.
    pub tuning: Tuning,
    /// Where they start. By default it is the one that [`spawn()`] finds.
    pub spawn: Option<Vec3>,
    /// Every choice follows from this.
    pub seed: u64,
    /// How many steps they take in all. Proving a trap takes some more.
    pub steps: u64,
    /// Whether most steps go to short scenes of several bots among moving platforms, at 30 to 120 ticks a second.
    /// Those are checked as by [`first_fault`].
    pub lively: bool,
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The body passed through a surface, or through another body.
    Tunnelling,
    /// It was deeper in a surface than its skin or, in a lively scene, over 3 cm inside anything.
    Penetration,
    /// It shook to and fro under steady input.
    Jitter,
    /// It got to a place from which neither a bot nor [`reach`](crate::reach) could get back.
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
    evidence: Evidence,
}

/// What it takes to see a fault again.
#[derive(Clone, Debug, PartialEq)]
enum Evidence {
    Outing(Episode, Box<Tuning>),
    Scene(Box<ScenarioFile>, Sighting),
}

impl Fault {
    fn in_scene(file: ScenarioFile, sighting: Sighting) -> Self {
        Self {
            kind: sighting.kind(),
            position: sighting.position,
            count: 1,
            evidence: Evidence::Scene(Box::new(file), sighting),
        }
    }

    /// For a fault in a lively scene, who went wrong with what, as in "in tick 40, character 1 passes through platform 0".
    pub fn detail(&self) -> Option<String> {
        match &self.evidence {
            Evidence::Outing(..) => None,
            Evidence::Scene(_, sighting) => Some(sighting.to_string()),
        }
    }

    /// A scenario that ends on the fault, given the level's file as the scenario should name it, and its scale.
    pub fn scenario(&self, level: &str, scale: f32) -> String {
        self.scenario_with(level, LevelOptions::scaled(scale))
    }

    /// As [`scenario`](Self::scenario), for a level that was read with these options.
    pub fn scenario_with(&self, level: &str, LevelOptions { scale, up }: LevelOptions) -> String {
        let mut file = match &self.evidence {
            Evidence::Outing(episode, tuning) => episode.to_file(tuning),
            Evidence::Scene(file, _) => (**file).clone(),
        };
        let surfaces = file.level.take().map(|level| level.surfaces).unwrap_or_default();
        file.level = Some(LevelFile { file: level.to_owned(), scale: Some(scale), up, surfaces });
        let detail = self.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        format!("# A {} at {:.2}{detail}\n{}", self.kind, self.position, file.to_toml())
    }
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
    /// The square metres on which a body could stand. The insides of solids, deep water and roofs that no bot got to are
    /// left out.
    pub walkable_area: f32,
    /// The share of that which they covered, from 0 to 1.
    pub coverage: f32,
    /// A point in the largest place that none of them got to.
    pub missed: Option<Vec3>,
}

/// A point in the largest open, connected place, which is no roof and not inside a solid. It is the origin if that is in
/// the place, and otherwise the point that is furthest from its borders.
///
/// # Errors
/// If the tuning does not build, or no floor has room.
pub fn spawn(geometry: &Geometry, tuning: &Tuning) -> Result<Vec3, Error> {
    let level = geometry.bake()?;
    let arena = Arena::new(&level, tuning.build().map_err(Error::new)?);
    spawn::find(&arena, geometry, &Ground::survey(geometry, arena.level, &tuning.body)?)
}

/// Plays a scenario under the checks of a lively search, and gives the first fault.
///
/// No body may pass through the level, a platform or another body, be over 3 cm inside one, or shake to and fro.
/// While a body reports a crush, only the level counts. Every pair is compared, so it suits small scenes.
pub fn first_fault(scenario: &Scenario) -> Option<Fault> {
    lively::play(scenario, &mut |_| {}).map(|sighting| Fault::in_scene(scenario.file.clone(), sighting))
}

impl Soak {
    /// The default tuning and spawn, for `steps` steps.
    pub const fn new(steps: u64) -> Self {
        Self { tuning: Tuning::ADVENTURE, spawn: None, seed: 0, steps, lively: false }
    }

    /// Searches on all cores. `progress` is told of steps as they are taken.
    ///
    /// # Errors
    /// If the tuning does not build, nobody can stand at the spawn, or the steps are past the [limit](limits::STEPS).
    pub fn run(&self, geometry: &Geometry, progress: &dyn Fn(u64)) -> Result<Findings, Error> {
        within("steps", self.steps, 1..=limits::STEPS)?;
        let generator = self.generator(geometry)?;
        let arena = Arena::new(&generator.level, generator.profile);
        let (spawn, ground) = self.start(&arena, geometry)?;
        let mut search = Search::new(self, &arena, &generator, spawn);
        let lone_one_in = if self.lively { LONE_ONE_IN } else { 1 };
        for done in (0..self.steps).step_by((ROUND * lone_one_in) as usize) {
            let steps = (self.steps - done).min(ROUND * lone_one_in);
            let lone = steps.div_ceil(lone_one_in);
            search.explore(lone);
            if steps > lone {
                search.stage_scenes(steps - lone);
            }
            progress(steps);
        }
        search.find_traps();
        Ok(search.finish(&ground))
    }

    /// Scenes such as a lively search plays, without end, for checks of your own. Each has `geometry` as its level,
    /// but names no file for it.
    ///
    /// # Errors
    /// If the tuning does not build, or nobody can stand at the spawn.
    pub fn scenes<'a>(
        &self,
        geometry: &'a Geometry,
    ) -> Result<impl Iterator<Item = Scenario> + use<'a>, Error> {
        let generator = self.generator(geometry)?;
        let arena = Arena::new(&generator.level, generator.profile);
        let mut search = Search::new(self, &arena, &generator, self.start(&arena, geometry)?.0);
        (0..SCOUTING_ROUNDS).for_each(|_| search.explore(ROUND));
        let places = search.places().to_vec();
        let mut dice = Dice(surefoot::state::hash(&self.seed));
        Ok(std::iter::from_fn(move || {
            let file = generator.generate(dice.pick(&places), u32::MAX, &mut dice);
            let mut scenario = Scenario::on_level(file, &generator.level).ok()?;
            scenario.geometry = geometry.clone();
            Some(scenario)
        }))
    }

    fn start(&self, arena: &Arena<'_>, geometry: &Geometry) -> Result<(Vec3, Ground), Error> {
        let given = self.spawn.map(|spawn| spawn::check(arena, spawn)).transpose()?;
        let ground = Ground::survey(geometry, arena.level, &self.tuning.body)?;
        Ok((given.map_or_else(|| spawn::find(arena, geometry, &ground), Ok)?, ground))
    }

    fn generator(&self, geometry: &Geometry) -> Result<SceneGenerator, Error> {
        Ok(SceneGenerator {
            level: Arc::new(geometry.bake()?),
            profile: self.tuning.build().map_err(Error::new)?,
        })
    }
}
