//! What movers and placements add to a step, beside the same players with none.

use std::error::Error;
use std::fmt;
use std::hint::black_box;

use glam::Vec3;
use serde_json::{Value, json};
use surefoot::math::{Pose, Rotation};
use surefoot::world::{Region, Tags};
use surefoot::{Character, Profile, Tick};
use surefoot_level::{BakedLevel, Index, IndexError, Level, LevelBuilder, Placement};
use surefoot_tests::bot::{self, Dice, Player, Shuttle};

use crate::characters::{PLAYERS, SHUTTLE_SEED, SHUTTLES, SPEED, TICKS, Venue};
use crate::timing::{ROUNDS, time};

const MANY: u32 = 10_000;
/// The many cover a square that reaches this many metres from the spawn, which gives each 100 m².
const FIELD_REACH: f32 = 500.0;

#[derive(Clone, Copy, PartialEq)]
enum Load {
    None,
    /// The lively workload, with no index.
    Lively,
    ManyMovers,
    ManyProps,
}

const LOADS: [Load; 4] = [Load::None, Load::Lively, Load::ManyMovers, Load::ManyProps];

/// In nanoseconds.
#[derive(Clone, Copy, Default)]
struct Cost {
    step: f64,
    /// Of making the level for a tick, which includes refitting the index.
    tick: f64,
    /// Of the first such tick, which sorts the index.
    first_tick: f64,
}

struct Scene<'a> {
    level: Level<'a>,
    bounds: Region,
    spawn: Vec3,
    profile: Profile,
    prop: &'a BakedLevel,
}

impl Scene<'_> {
    fn field(&self) -> Region {
        let reach = Vec3::splat(FIELD_REACH);
        Region::between(
            (self.spawn - reach).with_y(self.bounds.min.y),
            (self.spawn + reach).with_y(self.bounds.max.y),
        )
    }

    fn shuttles(&self, load: Load) -> Vec<Shuttle> {
        match load {
            Load::Lively => Shuttle::scatter(SHUTTLES, self.bounds, SHUTTLE_SEED),
            Load::ManyMovers => Shuttle::scatter(MANY.into(), self.field(), SHUTTLE_SEED),
            Load::None | Load::ManyProps => Vec::new(),
        }
    }

    fn props(&self, load: Load) -> Vec<Placement<'_>> {
        let mut dice = Dice::new(SHUTTLE_SEED);
        let place = |id| {
            let turn = Rotation::about(Vec3::Y, dice.between(0.0, 360.0).to_radians());
            Placement::fixed(id, self.prop.level(), Pose::at(dice.point_in(self.field())).turned(turn))
        };
        (0..if load == Load::ManyProps { MANY } else { 0 }).map(place).collect()
    }

    fn lap(&self, load: Load) -> Result<Cost, IndexError> {
        let (shuttles, props) = (self.shuttles(load), self.props(load));
        let mut index =
            matches!(load, Load::ManyMovers | Load::ManyProps).then(|| Index::with_capacity(MANY as usize));
        let mut players: Vec<_> = (0..PLAYERS).map(Player::new).collect();
        let mut bodies = vec![Character::at(self.spawn); players.len()];
        let mut cost = Cost::default();
        for tick in 0..TICKS {
            let movers: Vec<_> = shuttles.iter().map(|shuttle| shuttle.at(tick)).collect();
            let inputs: Vec<_> = players.iter_mut().map(Player::choose).collect();
            let mut world = Ok(self.level);
            let (made, index) = (&mut world, index.as_mut());
            let making = time(|| {
                let listed = self.level.with_movers(&movers).with_placements(&props);
                *made = index.map_or(Ok(listed), |index| listed.indexed(index));
            });
            let world = world?;
            cost.step += time(|| self.step(&mut bodies, &inputs, &world)) / f64::from(TICKS) / PLAYERS as f64;
            cost.tick += making / f64::from(TICKS);
            if tick == 0 {
                cost.first_tick = making;
            }
        }
        Ok(cost)
    }

    fn step(&self, bodies: &mut [Character], inputs: &[(Vec3, bool)], world: &Level<'_>) {
        for (body, &(stick, jump)) in bodies.iter_mut().zip(inputs) {
            let intent = bot::intent(stick, jump);
            let report = body.step(&self.profile, black_box(&intent), world, black_box(Tick::hz(60)));
            if black_box(&report).feedback.position.y < self.bounds.min.y - 2.0 {
                *body = Character::at(self.spawn);
            }
        }
    }
}

/// The cost of each load on each level.
pub(crate) struct Table(Vec<(&'static str, [Cost; LOADS.len()])>);

pub(crate) fn measure(
    venues: &[Venue],
    wanted: &dyn Fn(&str) -> bool,
) -> Result<Option<Table>, Box<dyn Error>> {
    let mut builder = LevelBuilder::new();
    builder.add_box(Vec3::ZERO, Shuttle::SIZE, Tags::NONE);
    let prop = builder.build()?;
    let mut rows = Vec::new();
    for venue in venues.iter().filter(|venue| wanted(&format!("objects, {}", venue.name))) {
        eprintln!("timing objects, {}", venue.name);
        let baked = venue.geometry.bake()?;
        let scene = Scene {
            level: baked.level(),
            bounds: baked.level().bounds().ok_or("the level has no triangles")?,
            spawn: venue.spawn,
            profile: bot::tuning(SPEED).build()?,
            prop: &prop,
        };
        let mut laps = LOADS.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (laps, load) in laps.iter_mut().zip(LOADS) {
                laps.push(scene.lap(load)?);
            }
        }
        rows.push((venue.name, laps.map(|laps| median(&laps))));
    }
    Ok((!rows.is_empty()).then_some(Table(rows)))
}

fn median(laps: &[Cost]) -> Cost {
    let of = |figure: fn(&Cost) -> f64| {
        let mut figures: Vec<_> = laps.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    Cost { step: of(|lap| lap.step), tick: of(|lap| lap.tick), first_tick: of(|lap| lap.first_tick) }
}

impl Table {
    const NAMES: [&str; LOADS.len()] = ["none", "50 movers", "10,000 movers", "10,000 props"];

    /// The geometric mean of a figure over the levels.
    fn mean(&self, figure: impl Fn(&[Cost; LOADS.len()]) -> f64) -> f64 {
        (self.0.iter().map(|(_, costs)| figure(costs).ln()).sum::<f64>() / self.0.len() as f64).exp()
    }

    pub(crate) fn json(&self) -> Value {
        let rows = self.0.iter().flat_map(|(level, costs)| {
            Self::NAMES.iter().zip(costs).map(move |(load, cost)| {
                json!({ "level": level, "load": load, "ns": cost.step, "tick_ns": cost.tick, "first_tick_ns": cost.first_tick })
            })
        });
        rows.collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |name: &str, cell: &dyn Fn(usize) -> String| {
            let cells: Vec<_> = (0..LOADS.len()).map(|load| format!("{:>16}", cell(load))).collect();
            writeln!(f, "{name:36}{}", cells.concat())
        };
        line("objects: ns a step, times none", &|load| Self::NAMES[load].to_owned())?;
        for (level, costs) in &self.0 {
            line(level, &|load| format!("{:.0}, {:.2}", costs[load].step, costs[load].step / costs[0].step))?;
        }
        line("geometric mean", &|load| {
            format!("{:.2}", self.mean(|costs| costs[load].step / costs[0].step))
        })?;
        line("making the level: µs a tick", &|load| {
            format!("{:.1}", self.mean(|costs| costs[load].tick) / 1e3)
        })?;
        line("and in the first tick", &|load| {
            format!("{:.1}", self.mean(|costs| costs[load].first_tick) / 1e3)
        })
    }
}
