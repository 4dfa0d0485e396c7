//! Routes round discs.

use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;
use surefoot_nav::{Corner, Ending, Obstacle, Request, Slice, Status};
use surefoot_tests::{assert_near, seeded};

use crate::ground::{Route, at, find, floor, roomy_search, tiles, two_doors, two_storeys};
use crate::rooms::{place, rooms};

fn disc(x: f32, z: f32, radius: f32) -> Obstacle {
    Obstacle::new(at(x, z), radius)
}

/// The most metres by which a route is inside any of `obstacles`.
fn depth(route: &Route, obstacles: &[Obstacle]) -> f32 {
    let depths = |point: Vec3| obstacles.iter().map(move |disc| disc.radius - disc.position.distance(point));
    route.samples().flat_map(depths).fold(f32::MIN, f32::max)
}

#[test]
fn the_way_round_a_disc_is_two_tangents_and_an_arc() {
    for baked in
        [floor(&[[0.0, 0.0, 20.0, 20.0]]), tiles(20, |_, _| false)].map(|ground| ground.build().unwrap())
    {
        let obstacles = [disc(10.0, 10.0, 1.0)];
        let found =
            find(&baked.mesh(), Request::new(at(8.0, 10.0), at(12.0, 10.0)).avoiding(&obstacles)).unwrap();
        assert!(depth(&found, &obstacles) <= 0.0);
        assert_near!(found.length(), 2.0 * 3_f32.sqrt() + 60_f32.to_radians(), 0.03);
    }
}

#[test]
fn a_door_that_is_shut_by_a_body_is_passed_over_for_the_other() {
    let baked = two_doors().build().unwrap();
    let request = Request::new(at(1.0, 4.0), at(9.0, 4.0));
    let found = find(&baked.mesh(), request.avoiding(&[disc(5.0, 1.5, 0.8)])).unwrap();
    assert_eq!(found.corners(), [at(4.0, 8.0), at(6.0, 8.0), at(9.0, 4.0)]);

    let request = Request::new(at(1.0, 4.0), at(9.0, 2.5));
    let both = [disc(5.0, 1.5, 0.8), disc(5.0, 8.5, 0.8)];
    assert_eq!(find(&baked.mesh(), request.avoiding(&both)), None);
    let found = find(&baked.mesh(), request.avoiding(&both).or_nearest()).unwrap();
    assert_eq!(found.ending, Ending::Short);
    // Where the rim of the first body meets the side of its door.
    assert!(found.end().distance(at(5.0 - 0.39_f32.sqrt(), 2.0)) < 0.03, "{found:?}");
}

#[test]
fn a_gap_of_four_centimetres_is_found_and_a_closed_one_is_not() {
    let baked = floor(&[[0.0, 0.0, 10.0, 2.0]]).build().unwrap();
    for (gap, is_open) in [(0.04, true), (-0.005, false)] {
        let beside_wall = [disc(5.0, 0.8 + gap, 0.8), disc(5.0, 2.0, 0.8)];
        let between_two = [disc(5.0, 0.2, 0.8), disc(5.0, 1.8 + gap, 0.8)];
        for obstacles in [beside_wall, between_two] {
            let found = find(&baked.mesh(), Request::new(at(1.0, 1.7), at(9.0, 1.6)).avoiding(&obstacles));
            assert_eq!(found.is_some(), is_open, "{obstacles:?}");
        }
    }
}

#[test]
fn a_start_inside_a_disc_leaves_it_and_goes_no_deeper() {
    let baked = floor(&[[0.0, 0.0, 10.0, 10.0]]).build().unwrap();
    let obstacles = [disc(5.0, 5.0, 0.8)];
    let found = find(&baked.mesh(), Request::new(at(4.3, 5.0), at(9.0, 5.0)).avoiding(&obstacles)).unwrap();
    assert_near!(depth(&found, &obstacles), 0.1, 0.002);
}

#[test]
fn a_disc_counts_only_on_its_own_storey() {
    let baked = two_storeys();
    let request = Request::new(at(1.0, 2.0), at(9.0, 2.0));
    let corners = |height: f32| {
        let obstacles = [Obstacle::new(Vec3::new(5.0, height, 2.0), 0.8)];
        find(&baked.mesh(), request.avoiding(&obstacles)).unwrap().corners().len()
    };
    assert_eq!(corners(3.0), 1);
    assert!(corners(0.0) > 1);
}

#[test]
fn a_taken_goal_is_approached_from_the_near_side_without_searching_the_whole_mesh() {
    let baked = tiles(150, |_, _| false).build().unwrap();
    let obstacles = [disc(10.0, 10.0, 0.8)];
    let request = Request::new(at(4.0, 10.0), at(10.0, 10.0)).avoiding(&obstacles);
    let mut corners = [Corner::EMPTY; 64];
    assert_eq!(roomy_search().run(&baked.mesh(), &request, Slice::new(0, 0), &mut corners), Status::NoWay);
    // The mesh has 44,700 edges between its tiles.
    let status = roomy_search().run(&baked.mesh(), &request.or_nearest(), Slice::new(0, 4000), &mut corners);
    let found = Route::of(request.from, status).unwrap();
    assert!(found.end().distance(at(9.2, 10.0)) < 0.03, "{found:?}");
}

#[test]
fn obstacles_that_are_not_finite_are_ignored() {
    let baked = floor(&[[0.0, 0.0, 10.0, 10.0]]).build().unwrap();
    let obstacles = [Obstacle::new(Vec3::NAN, 1.0), disc(5.0, 5.0, f32::NAN), disc(5.0, 5.0, -1.0)];
    let found = find(&baked.mesh(), Request::new(at(1.0, 5.0), at(9.0, 5.0)).avoiding(&obstacles)).unwrap();
    assert_eq!(found.corners(), [at(9.0, 5.0)]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_route_keeps_out_of_discs_and_gets_as_near_as_a_fine_flood(
        rooms in rooms(),
        discs in vec((place(), 0.3..1.0_f32), 1..=Obstacle::LIMIT),
        from in place(),
        goals in vec(place(), 12),
    ) {
        // The flood keeps this much further from each disc, so it passes no gap under 3 cm, or 6 cm between two.
        const MARGIN: f32 = 0.03;
        const SQUARE: f32 = 0.025;
        let discs: Vec<_> = discs.into_iter().filter(|(center, radius)| center.distance(from) >= *radius).collect();
        let is_shut = |point: Vec3| discs.iter().any(|(center, radius)| center.distance(point) < radius + MARGIN);
        let obstacles: Vec<_> = discs.iter().map(|(center, radius)| Obstacle::new(rooms.world(*center), *radius)).collect();
        if !rooms.is_usable(from) {
            return Ok(());
        }
        let baked = rooms.bake();
        let reached = rooms.flood(from, 20, is_shut);
        for goal in goals.into_iter().filter(|goal| rooms.is_usable(*goal)) {
            let request = Request::new(rooms.world(from), rooms.world(goal)).avoiding(&obstacles);
            let found = find(&baked.mesh(), request.or_nearest()).unwrap();
            prop_assert!(found.samples().all(|point| rooms.holds(rooms.grid(point))), "{found:?} leaves the ground");
            prop_assert!(depth(&found, &obstacles) < 0.002, "{found:?} enters a disc");
            let flood_gap = reached.iter().map(|point| point.distance(goal)).fold(f32::INFINITY, f32::min);
            prop_assert!(found.end().distance(request.to) <= flood_gap + 0.02, "{found:?} could get nearer to {goal}");
            prop_assert!(flood_gap > 0.71 * SQUARE || found.ending == Ending::AtGoal, "{found:?} misses {goal}");
            let whole = Some(found).filter(|found| found.ending == Ending::AtGoal);
            prop_assert_eq!(find(&baked.mesh(), request), whole);
        }
    }
}
