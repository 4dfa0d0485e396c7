//! What other play costs beside the plain workload, and how far the dearest steps stand out.

use std::error::Error;
use std::fmt;
use std::time::Instant;

use glam::Vec3;
use serde_json::{Map, Value, json};
use surefoot::world::ColliderId;
use surefoot::{Character, Profile, Tuning};
use surefoot_level::{Level, Mover};
use surefoot_tests::bot::{self, Shuttle};

use crate::characters::{Inputs, SHUTTLE_SEED, SHUTTLES, SPEED, Scene, TICKS, Venue, step};
use crate::timing::ROUNDS;

const COLUMNS: [&str; 5] = ["lively", "freerun", "standing", "standing, far mover", "99.9th percentile"];
/// The ticks in which a body that has let go of the stick lands and stops.
const SETTLING: usize = 120;

/// Who plays, and among what.
struct Play<'a> {
    level: Level<'a>,
    spawn: Vec3,
    lowest: f32,
    profile: &'a Profile,
    players: &'a [Inputs],
    movers: &'a dyn Fn(u32) -> Vec<Mover>,
}

impl Play<'_> {
    /// Plays `bodies` to the end, and gives the nanoseconds of each step.
    fn once(&self, bodies: &mut [Character]) -> Vec<f64> {
        let mut times = Vec::with_capacity(bodies.len() * self.players[0].len());
        for tick in 0..self.players[0].len() {
            let movers = (self.movers)(tick as u32);
            let level = self.level.with_movers(&movers);
            for (inputs, body) in self.players.iter().zip(&mut *bodies) {
                let (stick, jump) = inputs[tick];
                let start = Instant::now();
                let (feet, _) = step(body, self.profile, &level, stick, jump);
                times.push(start.elapsed().as_nanos() as f64);
                if feet.y < self.lowest {
                    *body = Character::at(self.spawn);
                }
            }
        }
        times
    }

    /// Every round does the same work, so each step's quickest time is the one least disturbed by the machine.
    fn times(&self, start: &[Character]) -> Vec<f64> {
        let rounds = (0..ROUNDS).map(|_| self.once(&mut start.to_vec()));
        let quickest = rounds.reduce(|a, b| a.iter().zip(b).map(|(a, b)| a.min(b)).collect());
        let clock = (0..1000).map(|_| Instant::now().elapsed().as_nanos()).min().unwrap_or(0) as f64;
        quickest.unwrap_or_default().iter().map(|time| time - clock).collect()
    }
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// Each of [`COLUMNS`] as a multiple of the plain workload's mean.
fn ratios(venue: &Venue, scene: &Scene<'_>) -> Result<[f64; 5], Box<dyn Error>> {
    eprintln!("timing {}", scene.name);
    let baked = venue.geometry.bake()?;
    let bounds = baked.level().bounds().ok_or("the level has no triangles")?;
    let profile = bot::tuning(SPEED).build()?;
    let plain = Play {
        level: baked.level(),
        spawn: venue.spawn,
        lowest: bounds.min.y - 2.0,
        profile: &profile,
        players: &scene.players,
        movers: &|_| Vec::new(),
    };
    let fresh = vec![Character::at(venue.spawn); scene.players.len()];
    let mut times = plain.times(&fresh);
    times.sort_by(f64::total_cmp);

    let shuttles = Shuttle::scatter(SHUTTLES, bounds, SHUTTLE_SEED);
    let lively = Play { movers: &|tick| shuttles.iter().map(|shuttle| shuttle.at(tick)).collect(), ..plain };
    let freerun = Play { profile: &Tuning::FREERUN.build()?, ..plain };

    // They stand where their play has left them.
    let idle = |ticks: usize| vec![vec![(Vec3::ZERO, false); ticks]; fresh.len()];
    let mut stopped = fresh.clone();
    plain.once(&mut stopped);
    Play { players: &idle(SETTLING), ..plain }.once(&mut stopped);
    let standing = Play { players: &idle(TICKS as usize), ..plain };
    let far = Mover::cuboid(ColliderId(0), Shuttle::SIZE).at(bounds.max + 100.0);
    let beside_mover = Play { movers: &|_| vec![far], ..standing };

    let costs = [
        mean(&lively.times(&fresh)),
        mean(&freerun.times(&fresh)),
        mean(&standing.times(&stopped)),
        mean(&beside_mover.times(&stopped)),
        times[times.len() * 999 / 1000],
    ];
    Ok(costs.map(|cost| cost / mean(&times)))
}

/// A row for each level, and one of geometric means.
pub(crate) struct Costs(Vec<(&'static str, [f64; 5])>);

pub(crate) fn measure(
    venues: &[Venue],
    wanted: &dyn Fn(&str) -> bool,
) -> Result<Option<Costs>, Box<dyn Error>> {
    let mut rows = Vec::new();
    for venue in venues {
        let scene = Scene::new("costs", 0, venue);
        if wanted(&scene.name) {
            rows.push((venue.name, ratios(venue, &scene)?));
        }
    }
    if rows.is_empty() {
        return Ok(None);
    }
    let logs = |column: usize| rows.iter().map(|(_, row)| row[column].ln()).collect::<Vec<_>>();
    let means = std::array::from_fn(|column| mean(&logs(column)).exp());
    rows.push(("geometric mean", means));
    Ok(Some(Costs(rows)))
}

impl Costs {
    pub(crate) fn json(&self) -> Value {
        let named = |row: &[f64; 5]| {
            COLUMNS
                .iter()
                .zip(row)
                .map(|(name, ratio)| ((*name).to_owned(), json!(ratio)))
                .collect::<Map<_, _>>()
        };
        Value::Object(self.0.iter().map(|(level, row)| ((*level).to_owned(), named(row).into())).collect())
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:28}", "times the plain mean")?;
        COLUMNS.iter().try_for_each(|name| write!(f, "  {name}"))?;
        for (level, row) in &self.0 {
            write!(f, "\n{level:28}")?;
            COLUMNS.iter().zip(row).try_for_each(|(name, ratio)| write!(f, "  {ratio:0$.2}", name.len()))?;
        }
        Ok(())
    }
}
