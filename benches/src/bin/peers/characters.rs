//! A full character step beside Rapier's, with a human's input.

use std::error::Error;
use std::hint::black_box;

use glam::Vec3;
use surefoot::world::World;
use surefoot::{Character, Profile, Tick};
use surefoot_level::{Level, Mover};
use surefoot_sim::{Geometry, course};
use surefoot_tests::bot::{self, Player, REAL_LEVELS, Shuttle};
use surefoot_tests::{heading, quad};

use crate::rapier::Peer;
use crate::timing::{Lap, ROUNDS, Race, time};

type Races = Result<Vec<Race>, Box<dyn Error>>;

/// In m/s.
pub(crate) const SPEED: f32 = 6.0;
pub(crate) const PLAYERS: u64 = 50;
pub(crate) const TICKS: u32 = 1_200;
/// The platforms in a lively level.
pub(crate) const SHUTTLES: u64 = 50;
pub(crate) const SHUTTLE_SEED: u64 = 99;

/// A controller with its level.
pub(crate) trait Walker {
    type Body: Copy;

    fn spawn(&self, feet: Vec3) -> Self::Body;

    /// Moves the platforms, which is the game's work and is not timed.
    fn place(&mut self, platforms: Vec<Mover>);

    /// Gives the feet, and whether they are on the ground.
    fn stepper(&mut self) -> impl Fn(&mut Self::Body, Vec3, bool) -> (Vec3, bool);
}

/// Surefoot on the built-in level.
pub(crate) struct Ours<'a> {
    level: Level<'a>,
    movers: Vec<Mover>,
    profile: Profile,
}

impl<'a> Ours<'a> {
    pub(crate) fn new(level: Level<'a>) -> Result<Self, Box<dyn Error>> {
        Ok(Self { level, movers: Vec::new(), profile: bot::tuning(SPEED).build()? })
    }
}

/// Plays one tick. Gives the feet, and whether they are on the ground.
pub(crate) fn step(
    body: &mut Character,
    profile: &Profile,
    world: &impl World,
    stick: Vec3,
    jump: bool,
) -> (Vec3, bool) {
    let intent = bot::intent(stick, jump);
    // Nothing about the intent or the report may be optimised away.
    let report = body.step(profile, black_box(&intent), world, black_box(Tick::hz(60)));
    (black_box(&report).feedback.position, report.feedback.grounded)
}

impl Walker for Ours<'_> {
    type Body = Character;

    fn spawn(&self, feet: Vec3) -> Character {
        Character::at(feet)
    }

    fn place(&mut self, platforms: Vec<Mover>) {
        self.movers = platforms;
    }

    fn stepper(&mut self) -> impl Fn(&mut Character, Vec3, bool) -> (Vec3, bool) {
        let level = self.level.with_movers(&self.movers);
        let profile = &self.profile;
        move |body, stick, jump| step(body, profile, &level, stick, jump)
    }
}

/// One player's stick in each tick, and whether it jumps.
pub(crate) type Inputs = Vec<(Vec3, bool)>;

pub(crate) struct Scene<'a> {
    pub(crate) name: String,
    pub(crate) geometry: &'a Geometry,
    spawn: Vec3,
    shuttles: u64,
    pub(crate) players: Vec<Inputs>,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(workload: &str, shuttles: u64, venue: &'a Venue) -> Self {
        let inputs = |seed| {
            let mut player = Player::new(seed);
            (0..TICKS).map(|_| player.choose()).collect()
        };
        Self {
            name: format!("{workload}, {}", venue.name),
            geometry: &venue.geometry,
            spawn: venue.spawn,
            shuttles,
            players: (0..PLAYERS).map(inputs).collect(),
        }
    }

    /// Plays `players` from the spawn. One that falls below `lowest` starts again.
    pub(crate) fn lap(
        &self,
        walker: &mut impl Walker,
        players: &[Inputs],
        shuttles: &[Shuttle],
        lowest: f32,
    ) -> Lap {
        let at_spawn = (walker.spawn(self.spawn), self.spawn);
        let mut bodies = vec![at_spawn; players.len()];
        let mut ns = 0.0;
        let mut metres = 0.0;
        let mut grounded = 0u32;
        for tick in 0..TICKS {
            walker.place(shuttles.iter().map(|shuttle| shuttle.at(tick)).collect());
            ns += time(|| {
                let step = walker.stepper();
                for (inputs, (body, feet)) in players.iter().zip(&mut bodies) {
                    let (stick, jump) = inputs[tick as usize];
                    let (now, on_ground) = step(body, stick, jump);
                    metres += f64::from((now - *feet).with_y(0.0).length());
                    grounded += u32::from(on_ground);
                    *feet = now;
                    if now.y < lowest {
                        (*body, *feet) = at_spawn;
                    }
                }
            });
        }
        let steps = f64::from(TICKS) * players.len() as f64;
        Lap {
            ns: ns / steps,
            work: vec![("speed", metres * 60.0 / steps), ("grounded", f64::from(grounded) / steps)],
        }
    }

    fn race(self) -> Result<Race, Box<dyn Error>> {
        let baked = self.geometry.bake()?;
        let bounds = baked.level().bounds().ok_or("the level has no triangles")?;
        let lowest = bounds.min.y - 2.0;
        let shuttles = Shuttle::scatter(self.shuttles, bounds, SHUTTLE_SEED);
        let mut ours = Ours::new(baked.level())?;
        let mut peer = Peer::new(self.geometry, &shuttles)?;
        let shares: Vec<_> = self.players.chunks(self.players.len() / ROUNDS).collect();
        Ok(Race::run_shared(
            self.name.clone(),
            || self.lap(&mut ours, &self.players, &shuttles, lowest),
            |round| self.lap(&mut peer, shares[round], &shuttles, lowest),
        ))
    }
}

/// A level with its name and its spawn.
pub(crate) struct Venue {
    pub(crate) name: &'static str,
    pub(crate) geometry: Geometry,
    pub(crate) spawn: Vec3,
}

/// The real levels, or the bundled course if `SUREFOOT_DATA` is not set.
pub(crate) fn venues() -> Result<Vec<Venue>, Box<dyn Error>> {
    let mut venues = Vec::new();
    for (name, spawn) in REAL_LEVELS {
        let Some(path) = bot::data_file("levels", name) else { return Ok(vec![bundled_course()]) };
        venues.push(Venue { name, geometry: Geometry::load(path, 1.0)?, spawn: spawn.into() });
    }
    Ok(venues)
}

fn bundled_course() -> Venue {
    Venue { name: "bundled course", geometry: course::geometry(), spawn: course::SPAWN }
}

fn play(workload: &str, shuttles: u64, venues: &[Venue], wanted: &dyn Fn(&str) -> bool) -> Races {
    let scenes = venues.iter().map(|venue| Scene::new(workload, shuttles, venue));
    scenes.filter(|scene| wanted(&scene.name)).map(Scene::race).collect()
}

/// Nothing moves but the players.
pub(crate) fn plain(venues: &[Venue], wanted: &dyn Fn(&str) -> bool) -> Races {
    play("plain", 0, venues, wanted)
}

/// Platforms shuttle throughout the level.
pub(crate) fn lively(venues: &[Venue], wanted: &dyn Fn(&str) -> bool) -> Races {
    play("lively", SHUTTLES, venues, wanted)
}

pub(crate) fn corner(wanted: &dyn Fn(&str) -> bool) -> Races {
    let mut geometry = Geometry::default();
    geometry
        .add("floor", quad([[-20.0, 0.0, 20.0], [20.0, 0.0, 20.0], [20.0, 0.0, -20.0], [-20.0, 0.0, -20.0]]));
    let top = Vec3::Y * 4.0;
    for (from, to) in [(Vec3::ZERO, heading(165.0) * 12.0), (heading(195.0) * 12.0, Vec3::ZERO)] {
        geometry.add("wall", quad([from, to, to + top, from + top]));
    }
    let scene = Scene {
        name: "pressed into a 30° corner".to_owned(),
        geometry: &geometry,
        spawn: Vec3::X * -2.0,
        shuttles: 0,
        players: vec![vec![(heading(3.0), false); TICKS as usize]; 2 * ROUNDS],
    };
    wanted(&scene.name).then(|| scene.race()).into_iter().collect()
}
