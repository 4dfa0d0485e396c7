//! A step allocates nothing. This is a program of its own because it replaces the allocator.

use surefoot_sim::{Simulation, course};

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
