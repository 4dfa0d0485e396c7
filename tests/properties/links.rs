//! Agents on routes that need links, and `reach` beside soak's bots.

use glam::Vec3;
use rayon::prelude::*;
use surefoot::agent::{AgentTuning, Status};
use surefoot::{Intent, Tick, Tuning};
use surefoot_adapter::{Brief, Errand, NavPlanner, Performer, Planner, Scratch, Searched, Way};
use surefoot_level::BakedLevel;
use surefoot_nav::{BakedMesh, LinkFilter, Request, Slice};
use surefoot_sim::reach::Reach;
use surefoot_sim::soak::Soak;
use surefoot_sim::{Geometry, NavBaker, Simulation, course, find_links};
use surefoot_tests::bot::{self, REAL_LEVELS};

struct Linked {
    level: BakedLevel,
    baked: BakedMesh,
    body: Tuning,
    agent: AgentTuning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Arrived,
    Failed(Status, Vec3),
    /// From where it last stood, and whether it was then on a link.
    FellOut(Vec3, bool),
}

impl Linked {
    fn new(geometry: &Geometry, body: Tuning) -> Self {
        let level = geometry.bake().unwrap();
        let walks = NavBaker::new(&body.body).add_geometry(geometry, |_| 0).bake().unwrap();
        let baked = find_links(&walks.mesh(), &level, &body, &|_| {}).unwrap();
        let mut agent = AgentTuning::COMBAT;
        agent.route.traverse = true;
        Self { level, baked, body, agent }
    }

    fn way(&self, request: Request<'_>) -> Option<Way> {
        let mut way = Way::default();
        let searched = NavPlanner::new(self.baked.mesh()).search(
            &request,
            Slice::WHOLE,
            &mut Scratch::default(),
            &mut way,
        );
        (searched == Searched::Found).then_some(way)
    }

    /// Pairs of places with no walk between them, but a way over links. The first can be got to from `spawn`.
    fn routes(&self, spawn: Vec3, count: usize) -> Vec<[Vec3; 2]> {
        let mesh = self.baked.mesh();
        let middles: Vec<_> =
            mesh.polygons().map(|it| it.corners().sum::<Vec3>() / it.corners().len() as f32).collect();
        let place = |seed: u32| {
            let middle = middles[(surefoot::state::hash(&seed) % middles.len() as u64) as usize];
            mesh.nearest(middle).unwrap().point
        };
        let body = self.body.build().unwrap();
        // The middle of a sliver may be over a crack or on a steep flank.
        let can_stand = |place: &Vec3| {
            let mut character = surefoot::Character::at(*place + Vec3::Y * 0.1);
            (0..20).for_each(|_| _ = character.step(&body, &Intent::IDLE, &self.level, Tick::hz(60)));
            character.is_grounded() && (character.position() - *place).with_y(0.0).length() < 0.005
        };
        let linked =
            |from, to| self.way(Request::new(from, to).traversing(LinkFilter::of(&self.agent))).is_some();
        let needs_link = |&[from, to]: &[Vec3; 2]| {
            self.way(Request::new(from, to)).is_none() && linked(from, to) && linked(spawn, from)
        };
        (0..400 * count as u32)
            .map(|nth| [place(2 * nth), place(2 * nth + 1)])
            .filter(needs_link)
            .filter(|ends| ends.iter().all(can_stand))
            .take(count)
            .collect()
    }

    fn travel(&self, [from, to]: [Vec3; 2], rate: u32) -> Outcome {
        let (body, agent) = (self.body.build().unwrap(), self.agent.build().unwrap());
        let planner = NavPlanner::new(self.baked.mesh()).walking_in(&self.level);
        let mut brief = Brief::new(&body);
        brief.planner = Some(&planner);
        brief.errand = Some((&agent, Errand::Go(to)));
        let mut performer = Performer::default();
        performer.teleport(from + Vec3::Y * 0.1);
        performer.character.settle(&body, &self.level);
        let bottom = self.level.level().bounds().unwrap().min.y - 5.0;
        let mut last_stood = Outcome::FellOut(from, false);
        for _ in 0..300 * rate {
            let before = performer.character.position();
            let feet = performer.step(&brief, Intent::IDLE, &self.level, Tick::hz(rate)).feedback.position;
            assert!(feet.distance(before) * (rate as f32) < 70.0, "it teleported to {feet}");
            if performer.character.is_grounded() {
                last_stood = Outcome::FellOut(feet, performer.is_crossing());
            }
            match performer.agent().status() {
                _ if feet.y < bottom => return last_stood,
                Status::Arrived if (feet - to).with_y(0.0).length() < 0.1 => return Outcome::Arrived,
                Status::Unreachable => break,
                _ => {}
            }
        }
        Outcome::Failed(performer.agent().status(), performer.character.position())
    }

    /// How many of the routes fail at each rate. None may fall out of the world.
    fn failures(&self, name: &str, routes: &[[Vec3; 2]]) -> [usize; 3] {
        [30, 60, 144].map(|rate| {
            let outcomes: Vec<_> =
                routes.par_iter().map(|route| (route, self.travel(*route, rate))).collect();
            let failed: Vec<_> =
                outcomes.into_iter().filter(|(_, outcome)| *outcome != Outcome::Arrived).collect();
            println!(
                "{name} at {rate} Hz: {} of {} fail {:.2?}",
                failed.len(),
                routes.len(),
                &failed[..failed.len().min(3)]
            );
            let fallen: Vec<_> = failed.iter().filter(|(_, it)| matches!(it, Outcome::FellOut(..))).collect();
            assert!(fallen.is_empty(), "{fallen:?}");
            failed.len()
        })
    }
}

fn real_level(name: &str) -> Geometry {
    Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap()
}

#[test]
fn agents_of_unlike_presets_complete_routes_over_the_courses_links() {
    for (name, tuning) in
        [("adventure", course::TUNING), ("precision", Tuning::PRECISION), ("freerun", Tuning::FREERUN)]
    {
        let linked = Linked::new(&course::geometry(), tuning);
        let routes = linked.routes(course::SPAWN, 20);
        assert_eq!((routes.len(), linked.failures(name, &routes)), (20, [0; 3]));
    }
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn agents_complete_routes_over_the_links_of_the_real_levels() {
    let each = std::env::var("SUREFOOT_ROUTES").map_or(34, |count| count.parse().unwrap());
    let (mut count, mut failures) = (0, [0; 3]);
    for (name, spawn) in REAL_LEVELS {
        let linked = Linked::new(&real_level(name), Tuning::ADVENTURE);
        let routes = linked.routes(spawn.into(), each);
        count += routes.len();
        failures.iter_mut().zip(linked.failures(name, &routes)).for_each(|(all, more)| *all += more);
    }
    assert!(
        count >= 4 * each && failures.iter().all(|failed| 100 * failed <= count),
        "{failures:?} of {count}"
    );
}

/// How many of `count` places where bots have stood are reached. Each proof is played as a scenario.
fn reached(name: &str, geometry: &Geometry, spawn: Vec3, count: usize) -> usize {
    let mut soak = Soak::new(300_000);
    soak.spawn = Some(spawn);
    let visited = soak.run(geometry, &|_| {}).unwrap().visited;
    let is_reached = |nth: &usize| {
        let goal = visited[(2 * nth + 1) * visited.len() / (2 * count)];
        let verdict = Reach::new(spawn, goal).run(geometry, &|_| {}).unwrap();
        let Some(proof) = verdict.proof else {
            println!("{name}: no way to {goal} in {} steps, but to {}", verdict.steps, verdict.nearest);
            return false;
        };
        let scenario = proof.scenario_on(geometry).unwrap();
        let mut simulation = Simulation::new(&scenario);
        while simulation.step() {}
        assert!(simulation.actors()[0].position().distance(goal) < 0.5, "{name}: {goal}");
        true
    };
    (0..count).filter(is_reached).count()
}

#[test]
fn reach_gets_wherever_bots_have_stood_on_the_course() {
    assert_eq!(reached("course", &course::geometry(), course::SPAWN, 20), 20);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn reach_gets_nearly_wherever_bots_have_stood_in_the_real_levels() {
    let count = std::env::var("SUREFOOT_PLACES").map_or(10, |count| count.parse().unwrap());
    for (name, spawn) in REAL_LEVELS {
        let found = reached(name, &real_level(name), spawn.into(), count);
        println!("{name}: {found} of {count}");
        assert!(10 * found >= 9 * count);
    }
}
