//! Nearest points, borders and rays.

use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;
use surefoot::agent::NavMesh;
use surefoot_nav::MeshBuilder;
use surefoot_tests::{assert_near, seeded};

use crate::ground::{at, floor, rectangle, tiles, two_doors, two_storeys};
use crate::rooms::{CELL, CELLS, place, rooms};

#[test]
fn the_nearest_point_is_on_the_storey_of_the_feet() {
    let baked = two_storeys();
    let nearest = |point: [f32; 3]| baked.mesh().nearest(point.into()).map(|spot| spot.point.to_array());
    assert_eq!(nearest([5.0, 0.4, 2.0]), Some([5.0, 0.0, 2.0]));
    assert_eq!(nearest([5.0, 2.8, 2.0]), Some([5.0, 3.0, 2.0]));
    assert_eq!(nearest([5.0, 3.0, -2.0]), Some([5.0, 3.0, 0.0]));
    assert_eq!(nearest([5.0, 1.5, 6.0]), Some([5.0, 1.5, 6.0]));
    // Under the ramp's high end, the floor beside is nearer than the ramp overhead.
    assert_eq!(nearest([7.0, 0.0, 5.5]), Some([7.0, 0.0, 4.0]));
    assert_eq!(nearest([5.0, 0.0, -6.5]), None);
    assert_eq!(nearest([5.0, 20.0, 2.0]), None);
}

#[test]
fn relief_gives_the_height() {
    let [a, b, c, d] = rectangle([0.0, 0.0, 8.0, 8.0], 0.0);
    let peak = Vec3::new(4.0, 3.0, 4.0);
    let mut builder = MeshBuilder::new();
    builder.add_polygon(&[a, b, c, d], &[[a, b, peak], [b, c, peak], [c, d, peak], [d, a, peak]], 0);
    let spot = builder.build().unwrap().mesh().nearest(Vec3::new(3.0, 2.5, 4.0)).unwrap();
    assert_near!(spot.point.y, 2.25, 1e-5);
}

#[test]
fn one_huge_polygon_takes_no_more_room_than_a_small_one() {
    let [small, huge] = [1.0, 5e4].map(|reach| floor(&[[-reach, -reach, reach, reach]]).build().unwrap());
    assert_eq!(huge.as_bytes().len(), small.as_bytes().len());
    assert_eq!(huge.mesh().nearest(at(-321.5, 4e4)).unwrap().point, at(-321.5, 4e4));
}

#[test]
fn borders_have_the_mesh_on_their_left_and_leave_out_other_storeys_and_the_far_side_of_a_wall() {
    let borders = |mesh: &dyn NavMesh, point: Vec3, reach: f32| {
        let mut found = Vec::new();
        mesh.survey(point, reach, &mut |ends| found.push(ends)).unwrap();
        found
    };
    assert_eq!(borders(&two_storeys().mesh(), at(5.0, 0.5), 1.0), [[at(10.0, 0.0), at(0.0, 0.0)]]);
    assert_eq!(
        borders(&two_doors().build().unwrap().mesh(), at(3.9, 5.0), 2.5),
        [[at(4.0, 8.0), at(4.0, 2.0)]]
    );
}

#[test]
fn borders_say_when_there_were_too_many_polygons_to_spread_over() {
    let baked = tiles(30, |_, _| false).build().unwrap();
    let spot = baked.mesh().nearest(at(15.0, 15.0)).unwrap();
    // A circle of 7 m touches fewer than 200 tiles, and one of 10 m over 314.
    assert!(baked.mesh().borders(spot, 7.0, |_| {}));
    assert!(!baked.mesh().borders(spot, 10.0, |_| {}));
}

#[test]
fn a_ray_follows_the_ground_and_stops_at_a_border() {
    let baked = two_storeys();
    let mesh = baked.mesh();
    let foot = mesh.nearest(at(1.0, 6.0)).unwrap();
    let end = |to: Vec3| mesh.ray(foot, to).map(|end| (end.spot.point.to_array(), end.blocked));
    assert_eq!(end(at(6.0, 6.0)), Some(([6.0, 2.0, 6.0], false)));
    assert_eq!(end(at(30.0, 6.0)), Some(([10.0, 3.0, 6.0], true)));
    assert_eq!(end(Vec3::NAN), None);
}

#[test]
fn a_line_is_clear_along_a_border_and_from_just_off_it_but_not_to_another_storey() {
    let baked = two_storeys();
    let is_clear = |from: Vec3, to: Vec3| baked.mesh().is_clear(from, to).unwrap();
    assert!(is_clear(at(0.0, 0.0), at(0.0, 7.0)));
    assert!(is_clear(at(-0.02, 1.0), at(10.02, 3.0)));
    assert!(is_clear(at(3.0, 3.0), at(1.0, 5.0)));
    assert!(!is_clear(at(3.0, 3.05), at(1.0, 5.0)));
    assert!(!is_clear(at(-0.05, 1.0), at(5.0, 3.0)));
    assert!(!is_clear(at(1.0, 1.0), Vec3::new(5.0, 3.0, 2.0)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn nearest_points_and_borders_are_those_of_the_grid(rooms in rooms(), points in vec(place(), 10)) {
        let baked = rooms.bake();
        let mesh = baked.mesh();
        let cells = (0..CELLS * CELLS).map(|cell| (cell / CELLS, cell % CELLS));
        let open: Vec<_> = cells.filter(|(x, z)| rooms.is_open(*x, *z)).map(|(x, z)| at(x as f32, z as f32) * CELL).collect();
        for point in points {
            let gaps = open.iter().map(|low| point.clamp(*low, *low + at(CELL, CELL)).distance(point));
            let spot = mesh.nearest(rooms.world(point)).unwrap();
            assert_near!(spot.point.distance(rooms.world(point)), gaps.fold(f32::INFINITY, f32::min), 1e-4);
            mesh.borders(spot, 2.0, |ends| {
                let [from, to] = ends.map(|end| rooms.grid(end));
                let left = Vec3::Y.cross(to - from).normalize() * 0.1;
                let on_edge = from.move_towards(to, 0.1);
                assert!(rooms.holds(on_edge + left) && !rooms.holds(on_edge - left), "{from} to {to} is no border");
            });
        }
    }

    #[test]
    fn a_ray_goes_as_far_as_the_grid_is_open(rooms in rooms(), pairs in vec((place(), place()), 30)) {
        let baked = rooms.bake();
        let mesh = baked.mesh();
        for (from, to) in pairs.into_iter().filter(|(from, _)| rooms.is_usable(*from)) {
            let end = mesh.ray(mesh.nearest(rooms.world(from)).unwrap(), rooms.world(to)).unwrap();
            let stop = rooms.grid(end.spot.point);
            prop_assert!((0..=500).all(|step| rooms.holds(from.lerp(stop, step as f32 / 500.0))), "{from} to {stop}");
            if end.blocked {
                // It stops at a wall, or where two cells meet by their corners alone.
                let is_wall = |millimetres: u8| !rooms.is_usable(stop.move_towards(to, 1e-3 * f32::from(millimetres)));
                prop_assert!((0..=10).any(is_wall), "{from} to {to} stops at {stop}");
            } else {
                prop_assert!(stop.distance(to) < 1e-4);
            }
        }
    }
}
