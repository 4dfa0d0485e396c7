//! Agents on random routes through the real levels, moved by motion capture.

use std::sync::OnceLock;

use glam::Vec3;
use surefoot::agent::{Mistakes, NavMesh, Status};
use surefoot::motor::BodyTuning;
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_level::BakedLevel;
use surefoot_sim::{Geometry, Navigation, Scenario, Simulation};

use crate::bot::{REAL_LEVELS, data_file};

/// A slow walk, a walk, a jog and a run.
const GAITS: [&str; 4] = ["cmu_07_04.bvh", "cmu_02_01.bvh", "cmu_02_03.bvh", "cmu_09_01.bvh"];

/// One journey.
#[derive(Clone, Debug, Default)]
pub struct Trip {
    /// The scenario.
    pub text: String,
    /// When it came to rest.
    pub seconds: f32,
    /// The arrival events.
    pub arrivals: usize,
    /// The level metres from the goal at the end.
    pub miss: f32,
    /// The metres moved after arriving.
    pub creep: f32,
    /// The metres travelled.
    pub distance: f32,
    /// The metres by which the feet slid.
    pub slip: f32,
    /// The most of that in any second.
    pub worst_second: f32,
    /// The slowest and the fastest play rate.
    pub rates: (f32, f32),
    /// The greatest weight of the gaits in the last tick of motion.
    pub last_weight: f32,
    /// Whether it was ever off the mesh.
    pub strayed: bool,
}

/// The middles of the polygons that have room round them. The mesh also has many small ones on beams, sills and the
/// rims of gaps, where a body that is dropped may not land.
pub fn roomy_places(navigation: &Navigation) -> Vec<Vec3> {
    const ROOM: f32 = 0.25;
    let place = |corners: Vec<Vec3>| {
        let mut has_room = true;
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let place = navigation.survey(middle, ROOM, &mut |_| has_room = false);
        place.filter(|_| has_room)
    };
    navigation.polygons().filter_map(place).collect()
}

/// Baking takes longer than walking, so the tests share it.
static BAKED: [OnceLock<(BakedLevel, Navigation)>; REAL_LEVELS.len()] = [const { OnceLock::new() }; _];

/// Plays `count` routes in each level at `rate`. `extra` goes into every character.
pub fn trips(count: usize, rate: u32, extra: &str) -> Vec<Trip> {
    let file = |folder, name| data_file(folder, name).unwrap().display().to_string();
    let gait = |name| format!("{{ file = '{}', scale = 0.0564444, frames = '1..' }}", file("clips", name));
    let in_level = |number: usize| {
        let (name, _) = REAL_LEVELS[number];
        let (level, navigation) = BAKED[number].get_or_init(|| {
            let geometry = Geometry::load(file("levels", name), 1.0).unwrap();
            let navigation = Navigation::bake(&geometry, &BodyTuning::DEFAULT, Vec3::Y, None).unwrap();
            (geometry.bake().unwrap(), navigation)
        });
        let places = roomy_places(navigation);

        let pick = |seed: u32| places[(surefoot::state::hash(&[seed, 5, 9]) >> 33) as usize % places.len()];
        let pairs = (0..100_000)
            .map(|seed| (pick(2 * seed), pick(2 * seed + 1)))
            .filter(|(from, to)| from.distance(*to) > 2.0 && navigation.plan(*from, *to, level).is_some());
        let settled = |place: Vec3| {
            let (profile, mut hero) =
                (Tuning::ADVENTURE.build().unwrap(), Character::at(place + Vec3::Y * 0.3));
            (0..60).for_each(|_| drop(hero.step(&profile, &Intent::IDLE, level, Tick::hz(60))));
            hero.position()
        };
        let character = |(index, (from, to)): (usize, (Vec3, Vec3))| {
            // One gait alone, or all of them at a speed between two.
            let (gaits, speed) = GAITS
                .get(index % 6..=index % 6)
                .map_or((&GAITS[..], 1.8 + (index % 2) as f32), |one| (one, 5.0));
            let (gaits, spawn) =
                (gaits.iter().copied().map(gait).collect::<Vec<_>>().join(", "), settled(from));
            (
                format!(
                    "[[character]]\nspawn = {spawn}\ngoal = {to}\ntuning.ground.speed = {speed}\ngaits = [{gaits}]\n{extra}\n"
                ),
                to,
            )
        };
        let (characters, goals): (Vec<_>, Vec<_>) = pairs.take(count).enumerate().map(character).unzip();
        let head =
            format!("format = 1\nrate = {rate}\nseconds = 400\nlevel.file = '{}'\n", file("levels", name));
        let scenario = Scenario::parse(&(head.clone() + &characters.concat()), name).unwrap();
        let play = |index: usize| Trip {
            text: head.clone() + &characters[index],
            ..Trip::play(Simulation::alone(&scenario, index).unwrap(), goals[index])
        };
        (0..count).map(play).collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        std::array::from_fn::<_, { REAL_LEVELS.len() }, _>(|number| scope.spawn(move || in_level(number)))
            .into_iter()
            .flat_map(|thread| thread.join().unwrap())
            .collect()
    })
}

impl Trip {
    /// Plays a scenario until a second after its one character has arrived.
    fn play(mut simulation: Simulation<'_>, goal: Vec3) -> Self {
        let (mut trip, mut slips) = (Self { rates: (1.0, 1.0), ..Self::default() }, Vec::new());
        let mut before = simulation.actors()[0].position();
        while simulation.step() && (trip.arrivals == 0 || simulation.time() < f64::from(trip.seconds) + 1.0) {
            let actor = &simulation.actors()[0];
            let moved = std::mem::replace(&mut before, actor.position()).distance(actor.position());
            if actor.events().any(|event| event == "arrived") {
                (trip.arrivals, trip.seconds) =
                    (trip.arrivals + 1, simulation.time() as f32 - simulation.scenario().tick().seconds());
            }
            if actor.agent().is_some_and(|agent| agent.status() == Status::Arrived) {
                trip.creep += moved;
            } else if let Some(gait) = actor.gait() {
                trip.rates = (trip.rates.0.min(gait.rate), trip.rates.1.max(gait.rate));
                trip.last_weight = gait.weights[0].1 + gait.weights[1].1;
            }
            (trip.distance, trip.strayed) =
                (trip.distance + moved, trip.strayed || actor.mistakes().contains(Mistakes::OFF_MESH));
            slips.push(actor.slip());
        }
        let second = (1.0 / simulation.scenario().tick().seconds()).round() as usize;
        trip.worst_second = slips.windows(second).map(|window| window.iter().sum()).fold(0.0, f32::max);
        Self { miss: (before - goal).with_y(0.0).length(), slip: slips.iter().sum(), ..trip }
    }
}
