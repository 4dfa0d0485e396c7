//! The worst tick of a crowd that chases one quarry through a town, beside the median.

use std::fmt;

use glam::Vec3;
use serde_json::{Value, json};
use surefoot_tests::town::{Map, Order, Town, at};

use crate::timing::time;

pub(crate) const CHASERS: u32 = 500;
const TICKS: usize = 1800;
/// Every play does the same work, so each tick's quickest time is the one least disturbed by the machine.
const PLAYS: usize = 3;

pub(crate) fn map() -> Map {
    let mut map = Map::open(60.0, 60.0);
    for index in 0..100 {
        let corner = at(
            11.0 * (index % 10) as f32 - 53.0 + (index / 10 % 3) as f32,
            11.0 * (index / 10) as f32 - 53.0,
        );
        map = map.block(corner, corner + at(6.0, 7.0));
    }
    map
}

/// Where each chaser begins.
pub(crate) fn starts() -> impl Iterator<Item = Vec3> {
    (0..CHASERS).map(|index| at(2.2 * (index % 50) as f32 - 55.0, 11.0 * (index / 50) as f32 - 44.8))
}

/// Where the quarry is going in each tick.
pub(crate) fn quarrys_goals() -> impl Iterator<Item = Vec3> {
    let stops = [at(40.0, 33.0), at(-40.0, 22.0), at(20.0, -44.0)];
    (0..TICKS).map(move |tick| stops[tick * stops.len() / TICKS])
}

fn town() -> Town {
    let mut town = Town::on(map()).at_speed(4.5);
    let quarry = town.send(at(0.0, 0.0), at(0.0, 0.0));
    town = town.at_speed(3.5).with_gaits();
    town.tuning.route.stop_distance = 1.5;
    for start in starts() {
        town.add(start, Order::Chase(quarry));
    }
    town
}

/// The nanoseconds of each tick, from the first, in which all ask for a route at once.
fn play() -> Vec<f64> {
    let mut town = town();
    town.people.iter_mut().for_each(|citizen| citizen.trail.reserve(TICKS));
    let tick = |goal: Vec3| {
        town.people[0].order = Order::Go(goal);
        time(|| town.step())
    };
    quarrys_goals().map(tick).collect()
}

pub(crate) struct Chase {
    median: f64,
    worst: f64,
}

pub(crate) fn measure() -> Chase {
    Chase::of(play)
}

impl Chase {
    /// `play` gives the nanoseconds of each tick.
    pub(crate) fn of(mut play: impl FnMut() -> Vec<f64>) -> Self {
        eprintln!("timing {CHASERS} chasers");
        let plays: Vec<_> = (0..PLAYS).map(|_| play()).collect();
        let mut ticks: Vec<_> =
            (0..TICKS).map(|tick| plays.iter().map(|play| play[tick]).fold(f64::MAX, f64::min)).collect();
        ticks.sort_by(f64::total_cmp);
        Self { median: ticks[TICKS / 2], worst: ticks[TICKS - 1] }
    }

    pub(crate) fn json(&self) -> Value {
        json!({ "median_ns": self.median, "worst_ns": self.worst })
    }
}

impl fmt::Display for Chase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { median, worst } = self;
        write!(f, "{CHASERS} chasers: the median tick takes {:.2} ms, ", median / 1e6)?;
        write!(f, "and the worst {:.2} times that", worst / median)
    }
}
