//! Avoidance with its neighbour search, beside dodgy_2d with a uniform grid.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use glam::Vec3;
use surefoot::steering::Member;
use surefoot_tests::throng::Throng;

use crate::timing::{Lap, Race, time};

pub(crate) fn races(wanted: &dyn Fn(&str) -> bool) -> Vec<Race> {
    let race = |throng: Throng| {
        Race::run(throng.name.to_owned(), || lap(&throng, throng.stepper()), || lap(&throng, dodgy(&throng)))
    };
    [Throng::circle(), Throng::lattice(100), Throng::scattered(100)]
        .into_iter()
        .filter(|throng| wanted(throng.name))
        .map(race)
        .collect()
}

fn lap(throng: &Throng, mut step: impl FnMut(&mut [Member])) -> Lap {
    let mut ns = 0.0;
    let outcome = throng.play(|members| ns += time(|| step(members)));
    let work =
        vec![("overlap", outcome.overlap), ("deepest", outcome.deepest.into()), ("arrived", outcome.arrived)];
    Lap { ns: ns / (f64::from(outcome.steps) * throng.trips.len() as f64), work }
}

/// Agents sorted into square cells as wide as the range.
#[derive(Default)]
struct Grid {
    low: Vec2,
    size: f32,
    columns: usize,
    starts: Vec<usize>,
    entries: Vec<(Vec2, usize)>,
}

impl Grid {
    fn cell(&self, point: Vec2) -> usize {
        let place = (point - self.low) / self.size;
        place.y as usize * self.columns + place.x as usize
    }

    fn fill(&mut self, agents: &[Agent], size: f32) {
        let (low, high) = agents.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), agent| {
            (low.min(agent.position), high.max(agent.position))
        });
        // With a spare cell all round, no search leaves the grid.
        (self.low, self.size, self.columns) =
            (low - 1.5 * size, size, ((high.x - low.x) / size) as usize + 4);
        let cells = self.cell(high) + 2 * self.columns;
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        for agent in agents {
            let cell = self.cell(agent.position);
            self.starts[cell] += 1;
        }
        (1..=cells).for_each(|cell| self.starts[cell] += self.starts[cell - 1]);
        self.entries.resize(agents.len(), (Vec2::ZERO, 0));
        for (index, agent) in agents.iter().enumerate() {
            let cell = self.cell(agent.position);
            self.starts[cell] -= 1;
            self.entries[self.starts[cell]] = (agent.position, index);
        }
    }

    /// The ten nearest within the range, with their squared distances.
    fn nearest(&self, point: Vec2, own: usize, found: &mut Vec<(f32, usize)>) {
        let (cell, mut limit) = (self.cell(point), self.size * self.size);
        found.clear();
        for row in [cell, cell - self.columns, cell + self.columns] {
            for &(other, index) in &self.entries[self.starts[row - 1]..self.starts[row + 2]] {
                let squared = other.distance_squared(point);
                if squared < limit && index != own {
                    found.truncate(9);
                    found.insert(
                        found.iter().rposition(|near| near.0 <= squared).map_or(0, |place| place + 1),
                        (squared, index),
                    );
                    limit = found.get(9).map_or(limit, |farthest| farthest.0);
                }
            }
        }
    }
}

fn dodgy(throng: &Throng) -> impl FnMut(&mut [Member]) + '_ {
    let (mut grid, mut agents, mut found) = (Grid::default(), Vec::new(), Vec::new());
    let options =
        AvoidanceOptions { obstacle_margin: 0.0, time_horizon: throng.horizon, obstacle_time_horizon: 1.0 };
    let flat = |vector: Vec3| Vec2::new(vector.x, vector.z);
    move |members| {
        agents.clear();
        agents.extend(members.iter().map(|member| Agent {
            position: flat(member.position),
            velocity: flat(member.velocity),
            radius: member.radius,
            avoidance_responsibility: 1.0,
        }));
        grid.fill(&agents, throng.range);
        let mut neighbours = Vec::with_capacity(10);
        for (index, (agent, member)) in agents.iter().zip(members).enumerate() {
            grid.nearest(agent.position, index, &mut found);
            neighbours.clear();
            neighbours.extend(found.iter().map(|near| Cow::Borrowed(&agents[near.1])));
            let preferred = flat(throng.preferred(member.position, throng.trips[index][1]));
            let velocity = agent.compute_avoiding_velocity(
                &neighbours,
                &[],
                preferred,
                throng.speeds.1,
                throng.step,
                &options,
            );
            member.velocity = Vec3::new(velocity.x, 0.0, velocity.y);
            member.position += member.velocity * throng.step;
        }
    }
}
