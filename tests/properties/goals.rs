//! Wherever a stick can walk a body in the real levels, an agent gets there too.

use std::collections::BTreeSet;

use glam::Vec3;
use surefoot::agent::Status;
use surefoot::motor::Body;
use surefoot::{Character, Tick, Tuning};
use surefoot_level::BakedLevel;
use surefoot_sim::{Geometry, Scenario, Simulation};
use surefoot_tests::bot::{Bot, Dice, REAL_LEVELS, data_file, intent};

const GOALS: usize = 2_000;
/// The ticks of one walk, after which a body sets out again from some place that it has been.
const WALK: u32 = 360;
/// The ticks in which a body comes to rest.
const STOPPING: u32 = 30;
/// Metres along a side of the cubes, each of which keeps one such place, so that the walks spread.
const CUBE: f32 = 1.5;

/// The size of a body, and the seed of its walks.
#[derive(Clone, Copy, Debug)]
struct Trial {
    radius: f32,
    height: f32,
    seed: u64,
}

/// Pairs of places such that a body has walked from the first to the second without leaving the ground.
fn walked(level: &BakedLevel, spawn: Vec3, trial: Trial, count: usize) -> Vec<[Vec3; 2]> {
    let mut tuning = Tuning::ADVENTURE;
    tuning.body.radius = trial.radius;
    tuning.body.height = trial.height;
    let profile = tuning.build().unwrap();
    let step = |hero: &mut Character, stick: Vec3| {
        drop(hero.step(&profile, &intent(stick, false), level, Tick::hz(60)))
    };
    let mut hero = Character::at(spawn);
    (0..60).for_each(|_| step(&mut hero, Vec3::ZERO));
    let spawn = hero.position();

    let shape = tuning.body.build().unwrap();
    let can_stand = |place: Vec3| {
        let mut body = Body::at(place);
        body.settle(&shape, level);
        body.ground().is_some()
    };
    let mut dice = Dice::new(trial.seed);
    let mut starts = vec![hero];
    let mut cubes = BTreeSet::new();
    let mut trips = Vec::new();
    while trips.len() < count {
        let mut hero = starts[dice.below(starts.len() as u32) as usize];
        let start = hero.position();
        let mut bot = Bot::new(dice.below(u32::MAX).into());
        let mut places = Vec::new();
        for _ in 0..WALK {
            step(&mut hero, bot.choose().0);
            if hero.body().ground().is_none() {
                break;
            }
            places.push(hero);
            // A body can cross the very brink of a cliff, but an agent that was spawned there would fall.
            if can_stand(hero.position())
                && cubes.insert((hero.position() / CUBE).floor().as_ivec3().to_array())
            {
                starts.push(hero);
            }
        }
        // The goal is where the body stops when the stick is let go at some moment of the walk.
        let moment = dice.below(places.len() as u32) as usize;
        let Some(hero) = places.get_mut(moment) else { continue };
        let stays_grounded = (0..STOPPING).all(|_| {
            step(hero, Vec3::ZERO);
            hero.body().ground().is_some()
        });
        if stays_grounded {
            // Every start was itself walked to from the spawn.
            trips.push([if trips.len() % 2 == 0 { spawn } else { start }, hero.position()]);
        }
    }
    trips
}

/// A goal that was not reached.
#[derive(Debug)]
struct Miss {
    /// Whether the agent was still trying, or was moving, when its time ran out.
    is_silent: bool,
    account: String,
}

/// Plays one agent's errand to its end.
fn miss(mut simulation: Simulation<'_>, [from, to]: [Vec3; 2], height: f32) -> Option<Miss> {
    let mut rest = 0;
    let mut before = from;
    let status = |simulation: &Simulation<'_>| simulation.actors()[0].agent().map(|agent| agent.status());
    while rest < 60 && simulation.step() {
        let position = simulation.actors()[0].position();
        let is_trying = matches!(status(&simulation), Some(Status::Moving | Status::Pending));
        rest = if is_trying || position.distance(before) > 1e-3 { 0 } else { rest + 1 };
        before = position;
    }
    let off = before - to;
    let is_there = off.with_y(0.0).length() < 0.03 && off.y.abs() < 0.25 * height;
    let status = status(&simulation);
    (status != Some(Status::Arrived) || !is_there).then(|| Miss {
        is_silent: rest == 0,
        account: format!("spawn = {from}, goal = {to}: {status:?} at {before}, {:.2} m off", off.length()),
    })
}

fn misses_in((name, spawn): (&str, [f32; 3]), trial: Trial, count: usize) -> Vec<Miss> {
    let file = data_file("levels", name).unwrap();
    let trips = walked(&Geometry::load(&file, 1.0).unwrap().bake().unwrap(), spawn.into(), trial, count);
    let Trial { radius, height, .. } = trial;
    let character = |[from, to]: &[Vec3; 2]| {
        format!(
            "[[character]]\nspawn = {from}\ngoal = {to}\ntuning.body = {{ radius = {radius}, height = {height} }}\n"
        )
    };
    let characters: String = trips.iter().map(character).collect();
    let text =
        format!("format = 1\nrate = 60\nseconds = 120\nlevel.file = '{}'\n{characters}", file.display());
    let scenario = Scenario::parse(&text, name).unwrap();
    let play = |(index, trip)| miss(Simulation::alone(&scenario, index).unwrap(), trip, height);
    let misses = trips.into_iter().enumerate().filter_map(play);
    misses.map(|miss| Miss { account: format!("{name}: {}", miss.account), ..miss }).collect()
}

fn reaches_nearly_all(trial: Trial) {
    let each = GOALS.div_ceil(REAL_LEVELS.len());
    let misses: Vec<Miss> = std::thread::scope(|scope| {
        let threads = REAL_LEVELS.map(|level| scope.spawn(move || misses_in(level, trial, each)));
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let goals = each * REAL_LEVELS.len();
    misses.iter().for_each(|miss| println!("{}", miss.account));
    println!("{trial:?}: {} of {goals} goals were reached", goals - misses.len());
    assert!(misses.iter().all(|miss| !miss.is_silent), "an errand never ended");
    assert!(1000 * misses.len() <= 2 * goals, "over 0.2% were missed");
}

/// `SUREFOOT_TRIAL=radius,height,seed` tries another body or other walks.
#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn an_agent_reaches_the_goals_that_a_stick_has_walked_to() {
    let given = std::env::var("SUREFOOT_TRIAL").unwrap_or_else(|_| "0.4,1.8,1".to_owned());
    let [radius, height, seed] = given.split(',').collect::<Vec<_>>()[..] else {
        panic!("{given} is no trial")
    };
    reaches_nearly_all(Trial {
        radius: radius.parse().unwrap(),
        height: height.parse().unwrap(),
        seed: seed.parse().unwrap(),
    });
}
