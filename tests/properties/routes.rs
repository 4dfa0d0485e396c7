//! Motion capture walks random routes through the real levels.

use glam::Vec3;
use surefoot::agent::{Agent, AgentTuning, Status, Surroundings};
use surefoot::{Character, Tick, Tuning};
use surefoot_sim::{Geometry, Navigation};
use surefoot_tests::bot::{REAL_LEVELS, data_file};
use surefoot_tests::routes::{Trip, roomy_places, trips};

fn summary(name: &str, trips: &[Trip]) -> f32 {
    let (slip, distance): (f32, f32) =
        (trips.iter().map(|trip| trip.slip).sum(), trips.iter().map(|trip| trip.distance).sum());
    let most = |measure: fn(&Trip) -> f32| trips.iter().map(measure).fold(0.0, f32::max);
    println!(
        "{name}: {} routes, {distance:.0} m, slip {:.3}%, worst route {:.2}%, worst second {:.3} m, worst miss {:.4} m",
        trips.len(),
        100.0 * slip / distance,
        100.0 * most(|trip| trip.slip / trip.distance),
        most(|trip| trip.worst_second),
        most(|trip| trip.miss),
    );
    slip / distance
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn every_reachable_goal_is_reached_with_the_feet_planted() {
    let all = trips(36, 60, "");
    let slip = summary("animation drives", &all);
    let is_sound = |trip: &&Trip| {
        trip.arrivals == 1
            && trip.miss < 0.02
            && trip.creep < 1e-4
            && !trip.strayed
            && trip.rates.0 >= 0.8
            && trip.rates.1 <= 1.25
            && trip.last_weight < 0.5
    };
    let faults: Vec<_> = all.iter().filter(|trip| !is_sound(trip)).collect();
    assert!(faults.is_empty() && slip < 0.01, "{} faults: {faults:#?}", faults.len());
    let baseline = "agent = { travel.speed = 2, gait = { coupling = 'agent', min_rate = 1, max_rate = 1 } }";
    assert!(summary("fixed speed", &trips(36, 60, baseline)) > 10.0 * slip);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn route_times_agree_from_30_to_240_hz() {
    let times: Vec<_> = trips(36, 30, "")
        .iter()
        .zip(trips(36, 240, ""))
        .map(|(slow, quick)| (slow.seconds, quick.seconds))
        .collect();
    // On a route of under 3 s, 2% is less than two of the longer ticks.
    let beyond = |share: f32| {
        times
            .iter()
            .filter(move |(slow, quick)| (slow - quick).abs() > (share * quick).max(2.0 / 30.0))
            .collect::<Vec<_>>()
    };
    println!("of {} routes, these differ by over 2%: {:?}", times.len(), beyond(0.02));
    // The mesh follows every sill and plank, and corners a few centimetres apart can be taken in different ways.
    assert!(100 * beyond(0.02).len() < 9 * times.len());
    // Now and then the body is caught in a crease at one of the rates, and the agent takes some seconds to work it free.
    assert!(beyond(0.15).len() <= 2 && times.iter().all(|(slow, quick)| slow.min(*quick) > 0.0));
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn planning_on_every_tick_takes_no_longer_than_planning_once() {
    // Beside this level's plank, one of the two may be caught for a quarter of a second where the other is not.
    const CAUGHT_TICKS: f32 = 15.0;
    let (name, _) = REAL_LEVELS[4];
    let geometry = Geometry::load(data_file("levels", name).unwrap(), 1.0).unwrap();
    let (level, body, mind) = (
        geometry.bake().unwrap(),
        Tuning::ADVENTURE.build().unwrap(),
        AgentTuning::HUMANOID.build().unwrap(),
    );
    let navigation = Navigation::bake(&geometry, &body.tuning().body, Vec3::Y, None).unwrap();
    let places = roomy_places(&navigation);
    let pairs = places.iter().flat_map(|spawn| places.iter().map(|goal| (*spawn + Vec3::Y * 0.2, *goal)));
    let mut tried = 0;
    for (spawn, goal) in pairs
        .filter(|(spawn, goal)| {
            spawn.distance(*goal) > 2.0 && navigation.plan(*spawn, *goal, &level).is_some()
        })
        .step_by(7)
    {
        let [once, always] = [false, true].map(|replanning| {
            let (mut hero, mut agent, mut planned) = (Character::at(spawn), Agent::default(), None);
            agent.go_to(goal);
            (0..3000).find(|_| {
                if replanning || agent.request().is_some() {
                    planned = navigation.plan(hero.position(), goal, &level);
                    agent.follow();
                }
                let around = Surroundings::along(planned.as_ref().unwrap().route()).on(&navigation);
                let plan = agent.plan(&mind, &hero.feedback(), &around, Tick::hz(60));
                hero.step(&body, &agent.drive(&mind, &plan, None), &level, Tick::hz(60));
                plan.status == Status::Arrived
            })
        });
        assert!(
            once.zip(always).is_some_and(|(once, always)| always as f32 <= 1.05 * once as f32 + CAUGHT_TICKS),
            "{spawn} to {goal}: {once:?} {always:?}"
        );
        tried += 1;
    }
    assert!(tried > 5);
}
