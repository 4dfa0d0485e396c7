//! A step allocates nothing. This is a program of its own because it replaces the allocator.

use glam::Vec3;
use surefoot_adapter::Happening;
use surefoot_sim::{Scenario, Simulation, course};
use surefoot_tests::patrol_yard::{PERIOD, PatrolYard};

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
}

#[test]
fn a_lap_through_every_move_allocates_nothing() {
    let scenario = course::demo();
    let mut simulation = Simulation::new(&scenario);
    assert_eq!(allocation_counter::measure(|| while simulation.step() {}).count_total, 0);
    assert!(simulation.tick() > 1000);
}

#[test]
fn performers_with_clips_errands_and_neighbours_allocate_nothing_after_their_first_tick() {
    let mut yard = PatrolYard::default();
    let mut performers = PatrolYard::performers();
    yard.step(&mut performers, 0);
    let mut footfalls = 0;
    let mut hits = 0;
    let allocations = allocation_counter::measure(|| {
        for number in 1..3 * PERIOD {
            yard.step(&mut performers, number);
            for performer in &performers {
                for happening in performer.borrowed_happenings::<Vec3, _>(Some) {
                    footfalls += u32::from(happening == Happening::Marker("footfall"));
                    hits += u32::from(happening == Happening::Marker("hit"));
                }
                let weight: f32 = performer.iter_layers(&yard.clips, 0.005).map(|layer| layer.weight).sum();
                assert!((weight - 1.0).abs() < 1e-5);
                std::hint::black_box(performer.hash());
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    // Two lunges in each period.
    assert_eq!(hits, 6);
    assert!(footfalls > 50, "{footfalls}");
}

#[test]
fn a_scenarios_agents_allocate_nothing_once_they_have_their_routes() {
    let text = "format = 1
        seconds = 6
        platform = [{ size = [30, 1, 30], position = [0, -0.5, 0] }]
        character = [
            { spawn = [-6, 0, 0], goal = [6, 0, 0] },
            { spawn = [6, 0, 0.1], path = { points = [[-6, 0, 0], [0, 0, 5]], loop = true } },
        ]";
    let scenario = Scenario::parse(text, "meeting.toml").unwrap();
    let mut simulation = Simulation::new(&scenario);
    simulation.step();
    assert_eq!(allocation_counter::measure(|| while simulation.step() {}).count_total, 0);
    assert!(simulation.actors()[0].position().distance(Vec3::X * 6.0) < 0.05);
}
