//! Budgets and storage never change a route.

use proptest::collection::vec;
use proptest::prelude::*;
use surefoot_nav::{Areas, Corner, Node, Obstacle, Request, Search, Slice, Status};
use surefoot_tests::seeded;

use crate::ground::{Route, at, find, floor, roomy_search, route, tiles, two_doors};
use crate::rooms::{place, rooms};

#[test]
fn a_goal_in_plain_sight_or_on_another_island_needs_no_budget_and_no_nodes() {
    let baked = tiles(12, |x, _| (8.0..9.0).contains(&x)).build().unwrap();
    let ask = |to| {
        let request = Request::new(at(0.5, 0.5), to);
        let mut corners = [Corner::EMPTY; 2];
        Route::of(request.from, Search::new([]).run(&baked.mesh(), &request, Slice::new(0, 0), &mut corners))
    };
    assert_eq!(ask(at(7.5, 7.5)).unwrap().corners(), [at(7.5, 7.5)]);
    assert_eq!(ask(at(10.0, 7.5)), None);
}

#[test]
fn too_little_storage_is_a_status_and_any_that_is_enough_gives_the_same_route() {
    let baked = tiles(12, |x, z| (5.0..6.0).contains(&x) && z < 9.0).build().unwrap();
    let request = Request::new(at(0.5, 0.5), at(11.0, 1.0));
    let whole = find(&baked.mesh(), request);
    let mut full = [0; 2];
    for (nodes, corners) in (0..300).map(|nodes| (nodes, 32)).chain((0..32).map(|corners| (300, corners))) {
        let mut corners = vec![Corner::EMPTY; corners];
        match Search::new(vec![Node::EMPTY; nodes]).run(&baked.mesh(), &request, Slice::WHOLE, &mut corners) {
            Status::NodesFull => full[0] += 1,
            Status::CornersFull => full[1] += 1,
            status => assert_eq!(Route::of(request.from, status), whole),
        }
    }
    // The route crosses over 20 edges of the mesh's 236, and has a start and three corners.
    assert!((20..240).contains(&full[0]) && (4..32).contains(&full[1]), "{full:?}");
}

#[test]
fn a_search_that_is_held_starts_over_when_a_door_closes() {
    let mut builder = two_doors();
    let baked = builder.mark_box(at(5.0, 1.5), [1.0, 2.0, 2.0].into(), 1).build().unwrap();
    let mut areas = Areas::new();
    let closed = baked.mesh().with_areas(areas.set_closed(1, true));
    let request = Request::new(at(1.0, 4.0), at(9.0, 4.0));
    let mut search = roomy_search();
    let mut corners = [Corner::EMPTY; 16];
    assert_eq!(search.run(&baked.mesh(), &request, Slice::new(0, 4), &mut corners), Status::Unfinished);
    let found = Route::of(request.from, search.run(&closed, &request, Slice::new(4, 100), &mut corners));
    assert_eq!(found.unwrap().corners(), [at(4.0, 8.0), at(6.0, 8.0), at(9.0, 4.0)]);
}

#[test]
fn a_slice_does_no_more_than_its_budget() {
    // A corridor of 100 tiles with a bend at its end, so that a route crosses 100 edges.
    let mut rectangles: Vec<_> = (0..100_u8).map(f32::from).map(|x| [x, 0.0, x + 1.0, 1.0]).collect();
    rectangles.push([99.0, 1.0, 100.0, 5.0]);
    let baked = floor(&rectangles).build().unwrap();
    let request = Request::new(at(0.5, 0.5), at(99.5, 4.0));
    let mut corners = [Corner::EMPTY; 8];
    assert_eq!(
        roomy_search().run(&baked.mesh(), &request, Slice::new(0, 100), &mut corners),
        Status::Unfinished
    );
    let status = roomy_search().run(&baked.mesh(), &request, Slice::new(100, 2), &mut corners);
    assert_eq!(Route::of(request.from, status), route(&baked.mesh(), request.from, request.to));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_slice_answers_the_same_whatever_its_storage_held(
        rooms in rooms(),
        [from, to, elsewhere] in [place(), place(), place()],
        discs in vec(place(), 0..4),
        steps in vec((0..40_u32, 0..6), 1..20),
    ) {
        let baked = rooms.bake();
        let mesh = baked.mesh();
        let obstacles: Vec<_> = discs.iter().map(|center| Obstacle::new(rooms.world(*center), 0.8)).collect();
        let request = Request::new(rooms.world(from), rooms.world(to)).avoiding(&obstacles).or_nearest();
        let mut search = roomy_search();
        let [mut corners, mut fresh_corners] = [[Corner::EMPTY; 128]; 2];
        let mut spent = 0;
        for (budget, upset) in steps.into_iter().chain([(100_000, 5)]) {
            match upset {
                // Another's search, and a rollback from later in this one.
                0 => drop(search.run(&mesh, &Request::new(request.from, elsewhere), Slice::new(0, 9), &mut corners)),
                1 => drop(search.run(&mesh, &request, Slice::new(spent, 70), &mut corners)),
                _ => {}
            }
            let status = search.run(&mesh, &request, Slice::new(spent, budget), &mut corners);
            spent += budget;
            prop_assert_eq!(status, roomy_search().run(&mesh, &request, Slice::new(0, spent), &mut fresh_corners));
            if status != Status::Unfinished {
                prop_assert_eq!(Route::of(request.from, status), find(&mesh, request));
            }
        }
    }
}
