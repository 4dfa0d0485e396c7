//! A full character step beside Rapier's.

use std::error::Error;
use std::hint::black_box;

use glam::Vec3;
use surefoot::{Character, Profile, Tick};
use surefoot_level::Level;
use surefoot_sim::{Geometry, course};
use surefoot_tests::bot::{self, Bot, REAL_LEVELS};
use surefoot_tests::{heading, quad};

use crate::rapier::{self, Peer};
use crate::timing::{Lap, Race, time};

type Races = Result<Vec<Race>, Box<dyn Error>>;

/// A controller with its level.
pub(crate) trait Walker {
    type Body: Copy;

    fn spawn(&self, feet: Vec3) -> Self::Body;

    /// Gives the feet, and whether they are on the ground.
    fn step(&self, body: &mut Self::Body, direction: Vec3, jump: bool) -> (Vec3, bool);
}

struct Ours<'a>(Level<'a>, Profile);

impl Walker for Ours<'_> {
    type Body = Character;

    fn spawn(&self, feet: Vec3) -> Character {
        Character::at(feet)
    }

    fn step(&self, body: &mut Character, direction: Vec3, jump: bool) -> (Vec3, bool) {
        let intent = bot::intent(direction, jump);
        // Nothing about the intent or the report may be optimised away.
        let report = body.step(&self.1, black_box(&intent), &self.0, black_box(Tick::hz(60)));
        (black_box(&report).feedback.position, report.feedback.grounded)
    }
}

#[derive(Clone, Copy)]
struct Walk {
    spawn: Vec3,
    speed: f32,
    bots: u64,
    /// A fixed direction, in place of wandering.
    push: Option<Vec3>,
}

impl Walk {
    fn lap<W: Walker>(&self, walker: &W, bottom: f32) -> Lap {
        const TICKS: u32 = 2_000;
        let mut bots: Vec<_> =
            (0..self.bots).map(|seed| (Bot::new(seed), walker.spawn(self.spawn), self.spawn)).collect();
        let (mut metres, mut grounded) = (0.0, 0u32);
        let ns = time(|| {
            for _ in 0..TICKS {
                for (bot, body, feet) in &mut bots {
                    let (direction, jump) = self.push.map_or_else(|| bot.choose(), |push| (push, false));
                    let (now, on_ground) = walker.step(body, direction, jump);
                    metres += f64::from((now - *feet).with_y(0.0).length());
                    (*feet, grounded) = (now, grounded + u32::from(on_ground));
                    if now.y < bottom {
                        (*body, *feet) = (walker.spawn(self.spawn), self.spawn);
                    }
                }
            }
        });
        let steps = f64::from(TICKS) * self.bots as f64;
        Lap {
            ns: ns / steps,
            work: vec![("speed", metres * 60.0 / steps), ("grounded", f64::from(grounded) / steps)],
        }
    }

    fn race(&self, scene: String, geometry: &Geometry) -> Result<Race, Box<dyn Error>> {
        let (baked, world) = (geometry.bake()?, rapier::world(geometry)?);
        let (ours, peer) =
            (Ours(baked.level(), bot::tuning(self.speed).build()?), Peer::new(&world, self.speed));
        let bottom = ours.0.bounds().map_or(0.0, |bounds| bounds.min.y) - 2.0;
        Ok(Race::run(scene, || self.lap(&ours, bottom), || self.lap(&peer, bottom)))
    }
}

fn at_both_speeds(name: &str, geometry: &Geometry, spawn: Vec3, wanted: &dyn Fn(&str) -> bool) -> Races {
    let scenes = [6.0, 20.0]
        .map(|speed| (format!("{name}, {speed} m/s"), Walk { spawn, speed, bots: 100, push: None }));
    scenes
        .into_iter()
        .filter(|(scene, _)| wanted(scene))
        .map(|(scene, walk)| walk.race(scene, geometry))
        .collect()
}

pub(crate) fn real_levels(wanted: &dyn Fn(&str) -> bool) -> Races {
    let mut races = Vec::new();
    for (name, spawn) in REAL_LEVELS {
        let Some(path) = bot::data_file("levels", name) else { break };
        races.extend(at_both_speeds(name, &Geometry::load(path, 1.0)?, spawn.into(), wanted)?);
    }
    Ok(races)
}

pub(crate) fn course(wanted: &dyn Fn(&str) -> bool) -> Races {
    at_both_speeds("bundled course", &course::geometry(), course::SPAWN, wanted)
}

pub(crate) fn corner(wanted: &dyn Fn(&str) -> bool) -> Races {
    let mut geometry = Geometry::default();
    geometry
        .add("floor", quad([[-20.0, 0.0, 20.0], [20.0, 0.0, 20.0], [20.0, 0.0, -20.0], [-20.0, 0.0, -20.0]]));
    let (left, right, top) = (heading(165.0) * 12.0, heading(195.0) * 12.0, Vec3::Y * 4.0);
    for (from, to) in [(Vec3::ZERO, left), (right, Vec3::ZERO)] {
        geometry.add("wall", quad([from, to, to + top, from + top]));
    }
    let (scene, walk) = (
        "pressed into a 30° corner",
        Walk { spawn: Vec3::X * -2.0, speed: 6.0, bots: 2, push: Some(heading(3.0)) },
    );
    wanted(scene).then(|| walk.race(scene.to_owned(), &geometry)).into_iter().collect()
}
