//! Can the player get from here to there? A search by plain stick and buttons, whose yes comes with its proof.
//!
//! ```
//! use surefoot::Tuning;
//! use surefoot_sim::{Geometry, reach::Reach};
//!
//! let mut level = Geometry::default();
//! level.add_box("near", [-4.0, -1.0, -2.0], [0.0, 0.0, 2.0]).add_box("far", [3.0, -1.0, -2.0], [7.0, 0.0, 2.0]);
//! let mut reach = Reach::new([-2.0, 0.0, 0.0], [5.0, 0.0, 0.0]);
//! assert!(reach.run(&level, &|_| {})?.proof.is_some());
//!
//! reach.tuning.jump.enabled = false;
//! reach.tuning.dash.enabled = false;
//! assert!(reach.run(&level, &|_| {})?.proof.is_none());
//! # Ok::<(), surefoot_sim::Error>(())
//! ```

mod flight;
mod map;
mod run;
mod search;
mod tries;

use glam::Vec3;
pub(crate) use search::Search;
use surefoot::world::{Ray, Water, World};
use surefoot::{Character, Mode, Tick, Tuning};

use crate::episode::{Episode, RATE};
use crate::error::{Error, refuse};
use crate::geometry::{Geometry, LevelOptions};
use crate::limits;
use crate::scenario::check::within;
use crate::scenario::file::LevelFile;

/// The metres from the goal within which a proof ends. It is a little under the 0.5 that [`Reach::to`] states.
const NEAR: f32 = 0.45;

/// A question. Up is +Y, and the body steps 60 times a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The player's tuning.
    pub tuning: Tuning,
    /// The feet at the start.
    pub from: Vec3,
    /// Where the feet are to get within 0.5 m of. If there is ground or water there, the body must stand or swim.
    pub to: Vec3,
    /// The steps after which the search gives up.
    pub steps: u64,
}

/// What a search found. It is the same on any number of threads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The way, if one was found.
    pub proof: Option<Proof>,
    /// Whether the search ran out of steps before it ran out of things to try.
    pub gave_up: bool,
    /// A point in each patch, about a body wide, that the body stood, swam or climbed in.
    pub reached: Vec<Vec3>,
    /// The one of those that is nearest to the goal.
    pub nearest: Vec3,
    /// The steps that were taken.
    pub steps: u64,
    ends: [Vec3; 2],
}

/// A way from the start to the goal, though seldom the quickest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Proof {
    /// How long it takes.
    pub seconds: f32,
    /// Each mode that it uses but `idle`, in the order of first use.
    pub moves: Vec<Mode>,
    episode: Episode,
    tuning: Box<Tuning>,
}

impl Proof {
    /// A scenario that plays it, given the level's file as the scenario should name it, and how that is read.
    pub fn scenario(&self, level: &str, LevelOptions { scale, up }: LevelOptions) -> String {
        let mut file = self.episode.to_file(&self.tuning);
        file.level = Some(LevelFile { file: level.to_owned(), scale: Some(scale), up, surfaces: Vec::new() });
        file.to_toml()
    }

    /// The same, ready to simulate or to plot on the level that was searched.
    ///
    /// # Errors
    /// If the level does not bake.
    pub fn scenario_on(&self, geometry: &Geometry) -> Result<crate::Scenario, Error> {
        let mut file = self.episode.to_file(&self.tuning);
        file.level = Some(LevelFile { file: "level.obj".to_owned(), ..LevelFile::default() });
        crate::Scenario::new(file, Some(geometry.clone()), std::path::Path::new(""))
    }
}

impl Reach {
    /// With the default tuning, and 100 million steps.
    pub fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Self {
        Self { tuning: Tuning::ADVENTURE, from: from.into().into(), to: to.into().into(), steps: 100_000_000 }
    }

    /// Searches on all cores. `progress` is told of steps as they are taken.
    ///
    /// # Errors
    /// If the tuning does not build, a point is out of range, or a body at the start falls out of the level.
    pub fn run(&self, geometry: &Geometry, progress: &dyn Fn(u64)) -> Result<Verdict, Error> {
        within("steps", self.steps, 1..=limits::STEPS)?;
        for point in [self.from, self.to] {
            if !limits::is_in_range(point) {
                refuse!("{point} must be within {} m of the origin", limits::COORDINATE);
            }
        }
        let baked = geometry.bake()?;
        let level = baked.level();
        let profile = self.tuning.build().map_err(Error::new)?;
        // Falling past a ledge is not getting there. Only a goal in the open air may be touched in flight.
        let has_ground = level.ray(&Ray::new(self.to + Vec3::Y * NEAR, Vec3::NEG_Y, 2.0 * NEAR)).is_some();
        let needs_support = has_ground || level.water_depth(&Water::new(self.to, Vec3::Y)).is_some();
        let is_there = |body: &Character| {
            let way = self.to - body.position();
            let is_in_sight = || {
                let waist = body.position() + Vec3::Y * 0.5 * body.body().height();
                let level_way = way.with_y(0.0);
                level_way
                    .try_normalize()
                    .is_none_or(|along| level.ray(&Ray::new(waist, along, level_way.length())).is_none())
            };
            way.length() < NEAR
                && (!needs_support || body.is_grounded() || body.mode() == Mode::Swim)
                && is_in_sight()
        };
        let mut search = Search::new(level, &profile, self.to, &is_there);
        let episode = search.run(self.from, self.steps, progress);
        let reached = search.places();
        let nearest =
            reached.iter().copied().min_by(|a, b| a.distance(self.to).total_cmp(&b.distance(self.to)));
        let Some(nearest) = nearest.or(episode.as_ref().map(|_| self.to)) else {
            refuse!(
                "nobody can stand at {}, which is over nothing or inside something: choose another start",
                self.from
            );
        };
        let proof = episode.map(|episode| {
            let mut moves = Vec::new();
            let mut run = run::Run::new(episode.start, &profile, &level);
            for tick in 0..episode.ticks {
                let press = &episode.presses[episode.presses.partition_point(|press| press.tick <= tick) - 1];
                run.step(press.stick, &press.held, &profile, &level);
                let mode = run.body.mode();
                moves.extend((mode != Mode::Idle && !moves.contains(&mode)).then_some(mode));
            }
            let seconds = episode.ticks as f32 * Tick::hz(RATE).seconds();
            Proof { seconds, moves, episode, tuning: Box::new(self.tuning) }
        });
        let gave_up = proof.is_none() && search.has_more_to_try();
        Ok(Verdict { proof, gave_up, reached, nearest, steps: search.steps, ends: [self.from, self.to] })
    }
}
