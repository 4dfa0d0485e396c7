//! How the cost grows with the number of bodies: agents that find routes through a town, and bodies on one spot.

use std::fmt;

use glam::Vec3;
use serde_json::{Value, json};
use surefoot_tests::heading;
use surefoot_tests::town::{Map, Town, at};

use crate::timing::time;

const PLAYS: usize = 3;
/// The town has this many metres between agents, and three times as many between blocks.
const SPACING: f32 = 3.0;
/// Metres to each agent's goal, as the crow flies. Most routes go round a block.
const ERRAND: f32 = 12.0;

/// The nanoseconds of a tick, in the quickest of some plays. Each begins by calling `populate`.
fn tick_time(mut town: Town, ticks: u32, populate: impl Fn(&mut Town)) -> f64 {
    let play = |_| {
        town.people.clear();
        populate(&mut town);
        town.people.iter_mut().for_each(|citizen| citizen.trail.reserve(ticks as usize));
        time(|| (0..ticks).for_each(|_| town.step())) / f64::from(ticks)
    };
    (0..PLAYS).map(play).fold(f64::MAX, f64::min)
}

/// The nanoseconds of one agent's step among `side` by `side`, over four seconds from when all ask for a route.
fn routed(side: u32) -> f64 {
    let half = 0.5 * SPACING * side as f32;
    let place = |column: u32, row: u32| at(column as f32 * SPACING - half, row as f32 * SPACING - half);
    let mut map = Map::open(half + ERRAND, half + ERRAND);
    for (column, row) in
        (0..side).step_by(3).flat_map(|column| (0..side).step_by(3).map(move |row| (column, row)))
    {
        map = map.block(place(column, row) + at(0.6, 0.6), place(column, row) + at(2.4, 2.4));
    }
    let populate = |town: &mut Town| {
        for index in 0..side * side {
            let home = place(index % side, index / side);
            // The golden angle spreads the headings evenly.
            town.send(home, home + heading(137.5 * index as f32) * ERRAND);
        }
    };
    tick_time(Town::on(map).with_gaits(), 240, populate) / f64::from(side * side)
}

/// The nanoseconds of a tick, over the second after `count` agents have been put on one spot and sent away.
fn heaped(count: u32) -> f64 {
    let populate = |town: &mut Town| {
        for index in 0..count {
            town.send(Vec3::ZERO, heading(137.5 * index as f32) * ERRAND);
        }
    };
    tick_time(Town::on(Map::open(20.0, 20.0)), 60, populate)
}

pub(crate) struct Numbers {
    routed: [f64; 2],
    heaped: [f64; 2],
}

pub(crate) fn measure() -> Numbers {
    eprintln!("timing numbers");
    Numbers { routed: [10, 100].map(routed), heaped: [300, 3000].map(heaped) }
}

impl Numbers {
    pub(crate) fn json(&self) -> Value {
        let Self { routed: [hundred, ten_thousand], heaped: [few, many] } = self;
        json!({
            "routed_ns_of_100": hundred,
            "routed_ns_of_10000": ten_thousand,
            "heap_tick_ns_of_300": few,
            "heap_tick_ns_of_3000": many,
        })
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { routed: [hundred, ten_thousand], heaped: [few, many] } = self;
        writeln!(f, "agents with routes: {hundred:.0} ns each for 100, {ten_thousand:.0} ns for 10,000")?;
        write!(
            f,
            "on one spot: a tick of 300 takes {:.2} ms, and of 3,000 {:.1} times that",
            few / 1e6,
            many / few
        )
    }
}
