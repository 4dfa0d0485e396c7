//! Areas that cost more, or are closed.

use glam::Vec3;
use surefoot::agent::NavMesh;
use surefoot_nav::{Areas, BakedMesh, Ending, Request};

use crate::ground::{at, find, floor, route, tiles, two_doors};

const DOOR: u8 = 7;
const MUD: u8 = 200;

/// The nearer of the two doors is marked, from X = 4.5 to 5.5.
fn marked_door() -> BakedMesh {
    two_doors().mark_box(at(5.0, 1.5), Vec3::new(1.0, 2.0, 2.0), DOOR).build().unwrap()
}

#[test]
fn a_closed_door_is_a_border_that_stops_rays_and_routes_until_it_opens() {
    let baked = marked_door();
    let mut areas = Areas::new();
    let mesh = baked.mesh().with_areas(areas.set_closed(DOOR, true));
    let start = mesh.nearest(at(4.2, 1.5)).unwrap();
    let mut borders = Vec::new();
    mesh.borders(start, 0.4, |ends| borders.push(ends));
    assert_eq!(borders, [[at(4.5, 2.0), at(4.5, 1.0)]]);
    let end = mesh.ray(start, at(8.0, 1.5)).unwrap();
    assert_eq!((end.spot.point, end.blocked), (at(4.5, 1.5), true));
    assert_eq!(mesh.nearest(at(5.25, 1.5)).unwrap().point, at(5.5, 1.5));
    assert_eq!(route(&mesh, at(1.0, 4.0), at(9.0, 4.0)).unwrap().corners()[0], at(4.0, 8.0));
    assert_ne!(mesh.stamp(), baked.mesh().stamp());

    let mesh = baked.mesh().with_areas(areas.set_closed(DOOR, false));
    assert_eq!(mesh.is_clear(at(4.2, 1.5), at(8.0, 1.5)), Some(true));
    assert_eq!(route(&mesh, at(1.0, 4.0), at(9.0, 4.0)).unwrap().corners()[0], at(4.0, 2.0));
    assert_eq!(mesh.stamp(), baked.mesh().stamp());
}

#[test]
fn a_dear_door_is_taken_only_while_it_costs_less_than_the_detour() {
    // The doors' routes are 2√13 + 2 and 12 m long, and one metre of the first is dear.
    let even = 12.0 - (2.0 * 13_f32.sqrt() + 2.0) + 1.0;
    let baked = marked_door();
    for (cost, door) in [(even - 0.2, 2.0), (even + 0.2, 8.0)] {
        let mut areas = Areas::new();
        let found = route(&baked.mesh().with_areas(areas.set_cost(DOOR, cost)), at(1.0, 4.0), at(9.0, 4.0));
        assert_eq!(found.unwrap().corners(), [at(4.0, door), at(6.0, door), at(9.0, 4.0)], "at {cost}");
    }
}

#[test]
fn a_route_skirts_mud_and_is_not_straightened_across_it() {
    for mut ground in [floor(&[[0.0, 0.0, 20.0, 20.0]]), tiles(20, |_, _| false)] {
        let baked = ground.mark_box(at(10.0, 9.0), Vec3::new(5.0, 1.0, 7.0), MUD).build().unwrap();
        assert_eq!(route(&baked.mesh(), at(2.0, 10.0), at(18.0, 10.0)).unwrap().corners().len(), 1);
        let mut areas = Areas::new();
        let found = route(&baked.mesh().with_areas(areas.set_cost(MUD, 3.0)), at(2.0, 10.0), at(18.0, 10.0));
        assert_eq!(found.unwrap().corners(), [at(7.5, 12.5), at(12.5, 12.5), at(18.0, 10.0)]);
    }
}

#[test]
fn a_goal_behind_the_only_door_is_approached_as_far_as_that() {
    let mut corridor = floor(&[[0.0, 0.0, 10.0, 2.0]]);
    let baked = corridor.mark_box(at(5.0, 1.0), Vec3::new(1.0, 2.0, 3.0), DOOR).build().unwrap();
    let mut areas = Areas::new();
    let mesh = baked.mesh().with_areas(areas.set_closed(DOOR, true));
    let request = Request::new(at(1.0, 1.0), at(9.0, 1.5));
    assert_eq!(find(&mesh, request), None);
    let found = find(&mesh, request.or_nearest()).unwrap();
    assert_eq!((found.corners(), found.ending), (&[at(4.5, 1.5)][..], Ending::Short));
}

#[test]
fn a_cost_is_held_to_its_range() {
    for (given, held) in [(0.1, 1.0), (f32::NAN, 1.0), (f32::INFINITY, Areas::MAX_COST)] {
        assert_eq!(Areas::new().set_cost(MUD, given).cost(MUD), held);
    }
}
