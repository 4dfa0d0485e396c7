//! Crowds of bare discs, for tests and benchmarks.

use glam::Vec3;
use surefoot::Tick;
use surefoot::steering::{Avoidance, Crowd, Member, Slot, Wish};

use crate::heading;

/// Where a crowd starts and ends, and how it behaves.
#[derive(Clone, Debug)]
pub struct Throng {
    /// What to call it.
    pub name: &'static str,
    /// Each agent's start and goal.
    pub trips: Vec<[Vec3; 2]>,
    /// Of every agent, in metres.
    pub radius: f32,
    /// The preferred speed and the most, in m/s.
    pub speeds: (f32, f32),
    /// The seconds in a step.
    pub step: f32,
    /// The seconds looked ahead.
    pub horizon: f32,
    /// The metres within which neighbours count.
    pub range: f32,
    /// The seconds allowed.
    pub time_limit: f32,
}

fn scatter(seed: u32) -> Vec3 {
    let bits = surefoot::state::hash(&[seed, 1, 2]);
    Vec3::new((bits >> 48) as f32, 0.0, ((bits >> 24) & 0xffff) as f32) / 65_536.0
}

impl Throng {
    /// 250 agents cross a circle.
    pub fn circle() -> Self {
        let trips =
            (0..250).map(|index| heading(1.44 * index as f32) * 200.0).map(|start| [start, -start]).collect();
        Self {
            name: "250 cross a circle",
            trips,
            radius: 1.5,
            speeds: (1.0, 2.0),
            step: 0.25,
            horizon: 10.0,
            range: 15.0,
            time_limit: 1500.0,
        }
    }

    /// Two blocks, 100 m deep and 10 m apart, whose goals lie 110 m ahead.
    fn head_on(name: &'static str, block: impl Fn(u32) -> Vec<Vec3>) -> Self {
        let side = |(seed, way): (u32, f32)| {
            block(seed)
                .into_iter()
                .map(move |at| at.with_x(-way * (5.0 + at.x)))
                .map(move |start| [start, start + Vec3::X * way * 110.0])
        };
        let trips = [(0, 1.0), (1 << 20, -1.0)].into_iter().flat_map(side).collect();
        Self {
            name,
            trips,
            radius: 0.4,
            speeds: (2.0, 2.5),
            step: 0.1,
            horizon: 2.0,
            range: 5.0,
            time_limit: 150.0,
        }
    }

    /// Blocks `width` agents wide in a 2 m lattice, jittered by 0.3 m. A hundred wide makes 10,000.
    pub fn lattice(width: u32) -> Self {
        let place = |seed: u32, index: u32| {
            Vec3::new((index % 50) as f32, 0.0, (index / 50) as f32) * 2.0
                + (scatter(seed + index) - Vec3::new(0.5, 0.0, 0.5)) * 0.6
        };
        Self::head_on("10,000 head-on in a lattice", |seed| {
            (0..50 * width).map(|index| place(seed, index)).collect()
        })
    }

    /// Blocks `width` metres wide, scattered at 0.5 a square metre. A hundred wide makes 10,000.
    pub fn scattered(width: u32) -> Self {
        Self::head_on("10,000 head-on, scattered", |seed| {
            let mut places: Vec<Vec3> = Vec::new();
            for place in (seed..).map(|seed| scatter(seed) * Vec3::new(100.0, 0.0, width as f32)) {
                places
                    .extend(places.iter().all(|other| other.distance_squared(place) > 0.64).then_some(place));
                if places.len() == 50 * width as usize {
                    break;
                }
            }
            places
        })
    }

    /// The velocity that an agent at `position` prefers.
    #[inline]
    pub fn preferred(&self, position: Vec3, goal: Vec3) -> Vec3 {
        (goal - position).clamp_length_max(self.speeds.0)
    }

    /// Every agent at its start.
    pub fn members(&self) -> Vec<Member> {
        self.trips
            .iter()
            .zip(0..)
            .map(|(trip, id)| Member::new(id, trip[0], Vec3::ZERO, self.radius))
            .collect()
    }

    /// Surefoot's step for such a crowd, with its storage.
    pub fn stepper(&self) -> impl FnMut(&mut [Member]) + '_ {
        let count = self.trips.len();
        let (mut slots, mut cells, mut next) =
            (vec![Slot::default(); count], vec![0; (4 * count).max(2049)], vec![Vec3::ZERO; count]);
        let (mut avoidance, tick) = (Avoidance::new(self.speeds.1), Tick::new(self.step));
        avoidance.horizon = self.horizon;
        move |members| {
            let crowd = Crowd::new(members, Vec3::Y, self.range, &mut slots, &mut cells).unwrap();
            for (index, (member, next)) in members.iter().zip(&mut next).enumerate() {
                let goal = self.trips[member.id as usize][1];
                let wish = Wish::new(self.preferred(member.position, goal))
                    .for_distance(member.position.distance(goal));
                *next = avoidance.solid_velocity(&crowd.neighbours(index), &wish, tick);
            }
            for (member, next) in members.iter_mut().zip(&next) {
                (member.position, member.velocity) = (member.position + *next * self.step, *next);
                member.yields = member.position.distance_squared(self.trips[member.id as usize][1]) > 0.04;
            }
        }
    }

    /// Plays until all have come within a radius of their goals, or until the time limit.
    pub fn play(&self, mut step: impl FnMut(&mut [Member])) -> Outcome {
        let (mut members, mut outcome) = (self.members(), Outcome::default());
        let (mut arrived, mut overlapping) = (vec![false; members.len()], 0);
        while outcome.arrived < 1.0 && (outcome.steps as f32) < self.time_limit / self.step {
            step(&mut members);
            let depths = depths(&members);
            overlapping += depths.iter().filter(|depth| **depth > 0.02 * self.radius).count();
            for ((arrived, member), trip) in arrived.iter_mut().zip(&members).zip(&self.trips) {
                *arrived |= member.position.distance(trip[1]) < self.radius;
            }
            outcome = Outcome {
                steps: outcome.steps + 1,
                arrived: arrived.iter().filter(|arrived| **arrived).count() as f64 / members.len() as f64,
                overlap: overlapping as f64 / (f64::from(outcome.steps + 1) * members.len() as f64),
                deepest: depths.into_iter().fold(outcome.deepest, f32::max),
            };
        }
        outcome
    }
}

/// How a crowd fared.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// The steps taken.
    pub steps: u32,
    /// The share that reached their goals.
    pub arrived: f64,
    /// The share of agent-steps that were over 1% of a diameter deep in another.
    pub overlap: f64,
    /// The deepest overlap, in metres.
    pub deepest: f32,
}

/// Each member's deepest overlap, by a sweep along x that shares nothing with the product's grid.
fn depths(members: &[Member]) -> Vec<f32> {
    let mut order: Vec<_> =
        members.iter().enumerate().map(|(index, member)| (member.position, index)).collect();
    order.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let (mut depths, width) = (vec![0.0f32; members.len()], 2.0 * members[0].radius);
    for (rank, (position, index)) in order.iter().enumerate() {
        let near = order[rank + 1..].iter().take_while(|other| other.0.x - position.x < width);
        for (other, other_index) in near.filter(|other| (other.0.z - position.z).abs() < width) {
            [*index, *other_index]
                .into_iter()
                .for_each(|each| depths[each] = depths[each].max(width - position.distance(*other)));
        }
    }
    depths
}
