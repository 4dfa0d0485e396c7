//! Routes over plain ground.

use std::cell::RefCell;

use glam::{Quat, Vec3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use surefoot::agent::NavMesh;
use surefoot_nav::{Ending, MeshBuilder, Request};
use surefoot_tests::{assert_near, seeded};

use crate::ground::{at, find, floor, length, rectangle, route, tiles, two_doors, two_storeys};
use crate::oracle::Oracle;
use crate::rooms::{CELL, place, rooms};

#[test]
fn a_route_takes_the_nearer_door_and_bends_at_its_posts() {
    let baked = two_doors().build().unwrap();
    let found = route(&baked.mesh(), at(1.0, 4.0), at(9.0, 4.0)).unwrap();
    assert_eq!(found.corners(), [at(4.0, 2.0), at(6.0, 2.0), at(9.0, 4.0)]);
    assert_eq!(found.ending, Ending::AtGoal);
}

#[test]
fn tiles_add_no_corners_to_the_way_round_a_wall() {
    let baked = tiles(40, |x, z| (20.0..21.0).contains(&x) && z < 33.0).build().unwrap();
    let found = route(&baked.mesh(), at(2.3, 1.7), at(37.4, 3.1)).unwrap();
    assert_eq!(found.corners(), [at(20.0, 33.0), at(21.0, 33.0), at(37.4, 3.1)]);
}

#[test]
fn a_goal_overhead_is_reached_by_the_ramp() {
    let baked = two_storeys();
    let goal = Vec3::new(5.0, 3.0, 2.0);
    let found = route(&baked.mesh(), at(5.0, 2.0), goal).unwrap();
    let top = [Vec3::new(8.0, 3.0, 5.0), Vec3::new(8.0, 3.0, 4.0)];
    assert_eq!(found.corners(), [at(2.0, 4.0), at(2.0, 5.0), top[0], top[1], goal]);
}

#[test]
fn a_route_is_the_same_far_from_the_origin_and_with_another_up() {
    let origin = Vec3::new(5000.0, -300.0, 7000.0);
    let mut builder = two_doors();
    let baked = builder.frame(origin, Vec3::Z).build().unwrap();
    let world = |point: Vec3| origin + Quat::from_rotation_x(90_f32.to_radians()) * point;
    let found = route(&baked.mesh(), world(at(1.0, 4.0)), world(at(9.0, 4.0))).unwrap();
    assert_eq!(found.corners(), [at(4.0, 2.0), at(6.0, 2.0), at(9.0, 4.0)].map(world));
}

#[test]
fn a_goal_off_the_mesh_gives_a_route_to_beside_it() {
    let baked = two_doors().build().unwrap();
    let found = route(&baked.mesh(), at(1.0, 4.0), at(4.5, 5.0)).unwrap();
    assert_eq!((found.corners(), found.ending), (&[at(4.0, 5.0)][..], Ending::BesideGoal));
}

#[test]
fn a_goal_on_another_island_or_far_away_is_approached_only_if_the_route_may_fall_short() {
    let baked = floor(&[[0.0, 0.0, 2.0, 8.0], [2.0, 6.0, 8.0, 8.0], [7.0, 0.0, 9.0, 3.0]]).build().unwrap();
    for (goal, nearest) in [(at(7.5, 2.5), at(7.5, 6.0)), (at(900.0, 7.0), at(8.0, 7.0))] {
        let request = Request::new(at(1.0, 1.0), goal);
        assert_eq!(find(&baked.mesh(), request), None);
        let found = find(&baked.mesh(), request.or_nearest()).unwrap();
        assert_eq!((found.corners(), found.ending), (&[at(2.0, 6.0), nearest][..], Ending::Short));
    }
}

#[test]
fn there_is_no_route_from_far_off_the_mesh_or_with_numbers_that_are_not_finite() {
    let baked = two_doors().build().unwrap();
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::splat(1e30)] {
        assert_eq!(find(&baked.mesh(), Request::new(at(1.0, 1.0), bad).or_nearest()), None);
        assert_eq!(find(&baked.mesh(), Request::new(bad, at(1.0, 1.0)).or_nearest()), None);
    }
    assert_eq!(route(&baked.mesh(), at(-20.0, 0.0), at(1.0, 1.0)), None);
    assert_eq!(route(&MeshBuilder::new().build().unwrap().mesh(), Vec3::ZERO, Vec3::X), None);
}

#[test]
fn a_route_goes_round_the_end_of_a_seam_that_is_kept_apart() {
    let mut builder = floor(&[[0.0, 0.0, 4.0, 6.0], [4.0, 0.0, 8.0, 6.0]]);
    builder.add_polygon(&rectangle([0.0, 6.0, 8.0, 8.0], 0.0), &[], 0);
    let baked = builder.keep_apart(0, 1).build().unwrap();
    let found = route(&baked.mesh(), at(1.0, 2.0), at(7.0, 2.0)).unwrap();
    assert_eq!(found.corners(), [at(4.0, 6.0), at(7.0, 2.0)]);
    assert_near!(found.length(), 10.0, 1e-5);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_route_exists_where_a_flood_goes_and_bends_only_round_walls(rooms in rooms(), pairs in vec((place(), place()), 12)) {
        let baked = rooms.bake();
        let mesh = baked.mesh();
        for (from, to) in pairs.into_iter().filter(|(from, to)| rooms.is_usable(*from) && rooms.is_usable(*to)) {
            let covers_goal = |middle: &Vec3| (*middle - to).abs().max_element() <= 0.5 * CELL + 1e-6;
            let is_connected = rooms.flood(from, 1, |_| false).iter().any(covers_goal);
            let found = route(&mesh, rooms.world(from), rooms.world(to));
            prop_assert_eq!(found.is_some(), is_connected, "from {} to {}", from, to);
            let Some(found) = found else { continue };
            prop_assert!(found.end().distance(rooms.world(to)) < 1e-3 && found.ending == Ending::AtGoal);
            prop_assert!(found.samples().all(|point| rooms.holds(rooms.grid(point))), "{found:?} leaves the ground");
            for bend in found.points.windows(3) {
                let open = rooms.open_round(rooms.grid(bend[1]), 0.002).into_iter().filter(|open| *open).count();
                prop_assert!(open == 3, "{} in {:?} is no corner of a wall", rooms.grid(bend[1]), found.points.iter().map(|point| rooms.grid(*point)).collect::<Vec<_>>());
                prop_assert_eq!(mesh.is_clear(bend[0], bend[2]), Some(false), "{:?} bends for nothing", found);
            }
        }
    }
}

#[test]
fn routes_agree_with_landmass_and_are_no_longer_in_all() {
    let lengths = RefCell::new(Vec::new());
    let cases = (rooms(), vec((place(), place()), 24));
    let outcome = TestRunner::new(seeded(100)).run(&cases, |(rooms, pairs)| {
        let baked = rooms.bake();
        let oracle = Oracle::new(&baked.mesh());
        let is_well_inside = |point: Vec3| rooms.open_round(point, 0.01) == [true; 4];
        for (from, to) in pairs.into_iter().filter(|(from, to)| is_well_inside(*from) && is_well_inside(*to))
        {
            let ours = route(&baked.mesh(), rooms.world(from), rooms.world(to));
            let theirs = oracle.route(rooms.world(from), rooms.world(to));
            prop_assert_eq!(ours.is_some(), theirs.is_some());
            lengths
                .borrow_mut()
                .extend(ours.zip(theirs).map(|(ours, theirs)| [ours.length(), length(&theirs)]));
        }
        Ok(())
    });
    outcome.unwrap();
    let lengths = lengths.into_inner();
    let [ours, theirs] = [0, 1].map(|side| lengths.iter().map(|pair| pair[side]).sum::<f32>());
    assert!(lengths.len() > 500 && ours <= theirs, "{ours} m beside {theirs} m");
    // Both keep one node to an edge, so now and then either goes the longer way round a wall.
    let longer = lengths.iter().filter(|[ours, theirs]| *ours > 1.02 * theirs).count();
    assert!(100 * longer < lengths.len(), "{longer} of {} routes are over 2% longer", lengths.len());
}
