//! The adapter's planners.

use glam::Vec3;
use surefoot::agent::NavMesh;
use surefoot::world::{Floor, Tags};
use surefoot_adapter::{NavPlanner, Obstacle, Planner, Request, Scratch, Searched, Slice, Walkable, Way};
use surefoot_level::{BuildError, LevelBuilder};

use crate::ground::{at, floor, rectangle, tiles};

fn search(planner: &dyn Planner, request: Request<'_>) -> Option<Way> {
    let mut way = Way::default();
    let searched = planner.search(&request, Slice::WHOLE, &mut Scratch::default(), &mut way);
    (searched == Searched::Found).then_some(way)
}

fn summary(way: Option<Way>) -> Option<(Vec<Vec3>, bool, bool)> {
    way.map(|way| (way.points, way.partial, way.ends_off_mesh))
}

#[test]
fn a_goal_just_off_the_mesh_is_walked_to_if_the_body_fits_there() {
    let baked = floor(&[[0.0, 0.0, 4.0, 4.0]]).build().unwrap();
    let mut level = LevelBuilder::new();
    level.add_box([2.0, -0.5, 2.0], [20.0, 1.0, 20.0], Tags::NONE);
    level.add_box([5.1, 1.0, 2.0], [1.0, 2.0, 20.0], Tags::NONE);
    let level = level.build().unwrap();
    let planner = NavPlanner::new(baked.mesh()).walking_in(&level);
    let ask = |x: f32| Request::new(at(1.0, 2.0), at(x, 2.0));
    let edge = at(4.0, 2.0);
    // The wall's face is at 4.6, so the body fits as far as 4.2.
    assert_eq!(summary(search(&planner, ask(4.1))), Some((vec![edge, at(4.1, 2.0)], false, true)));
    assert_eq!(summary(search(&planner, ask(4.5))), Some((vec![edge], true, false)));
    assert_eq!(search(&planner, ask(5.0)), None);
    assert_eq!(summary(search(&planner, ask(5.0).or_nearest())), Some((vec![edge], true, false)));
    assert_eq!(summary(search(&NavPlanner::new(baked.mesh()), ask(4.1))), Some((vec![edge], true, false)));
}

#[test]
fn the_last_leg_off_the_mesh_keeps_out_of_obstacles() {
    let baked = floor(&[[0.0, 0.0, 4.0, 4.0]]).build().unwrap();
    let world = Floor::default();
    let obstacles = [Obstacle::new(at(5.0, 2.0), 0.8)];
    let request = Request::new(at(1.0, 2.0), at(4.5, 2.0)).avoiding(&obstacles);
    let way = search(&NavPlanner::new(baked.mesh()).walking_in(&world), request);
    assert_eq!(summary(way), Some((vec![at(4.0, 2.0)], true, false)));
}

#[test]
fn a_way_lists_where_its_links_begin() {
    let mut builder = floor(&[[0.0, 0.0, 4.0, 4.0], [6.0, 0.0, 10.0, 4.0]]);
    builder.add_link(at(4.0, 3.0), at(6.0, 3.0), 0);
    let way = NavPlanner::new(builder.build().unwrap().mesh()).way(at(1.0, 1.0), at(9.0, 1.0)).unwrap();
    assert_eq!((way.points, way.links), (vec![at(4.0, 3.0), at(6.0, 3.0), at(9.0, 1.0)], vec![0]));
}

#[test]
fn a_scratch_grows_unseen_between_slices_and_then_nothing_allocates() {
    let baked = tiles(60, |x, z| (30.0..31.0).contains(&x) && z < 55.0).build().unwrap();
    let planner = NavPlanner::new(baked.mesh());
    let obstacles = [Obstacle::new(at(10.0, 50.0), 0.8)];
    let mut scratch = Scratch::default();
    let mut way = Way::default();
    let mut slices_taken = |to: Vec3| {
        let request = Request::new(at(2.5, 2.5), to).avoiding(&obstacles).or_nearest();
        let is_last = |slice: &u32| {
            planner.search(&request, Slice::new(50 * slice, 50), &mut scratch, &mut way)
                != Searched::Unfinished
        };
        let slices = (0..1000).find(is_last);
        assert_eq!(way.points, [at(30.0, 55.0), at(31.0, 55.0), to]);
        slices
    };
    let while_growing = slices_taken(at(58.0, 2.5));
    let allocations = allocation_counter::measure(|| {
        slices_taken(at(58.0, 40.0));
        assert_eq!(slices_taken(at(58.0, 2.5)), while_growing);
        assert!(planner.mesh().survey(at(29.5, 5.0), 3.0, &mut |_| {}).is_some());
    });
    assert_eq!(allocations.count_total, 0);
}

/// An L of two islands that share no corner, with triangles that wind both ways and one that stands upright.
fn engine_triangles(offset: Vec3) -> Vec<[Vec3; 3]> {
    let [a, b, c, d] = rectangle([0.0, 0.0, 9.0, 2.0], 0.0);
    let [e, f, g, h] = rectangle([6.0, 2.005, 8.0, 8.0], 0.1);
    let triangles = [[a, b, c], [a, d, c], [e, f, g], [e, h, g], [a, b, b + Vec3::Y]];
    triangles.map(|corners| corners.map(|corner| corner + offset)).into()
}

#[test]
fn an_engines_triangles_are_joined_and_searched() {
    for offset in [Vec3::ZERO, at(4096.0, -4096.0)] {
        let walkable = Walkable::new(&engine_triangles(offset)).unwrap();
        let way = walkable.way(offset + at(1.0, 1.0), offset + at(7.0, 7.0)).unwrap();
        assert_eq!(way.points.len(), 2);
        assert!((way.points[0] - offset).with_y(0.0).distance(at(6.0, 2.0)) < 0.01, "{way:?}");
        assert_eq!(walkable.is_clear(offset + at(7.0, 1.0), offset + at(7.0, 7.0)), Some(true));
    }
}

#[test]
fn a_goal_beside_an_engines_triangles_stands_for_the_nearest_place_on_them() {
    let walkable = Walkable::new(&engine_triangles(Vec3::ZERO)).unwrap();
    assert_eq!(summary(walkable.way(at(1.0, 1.0), at(3.0, -2.0))), Some((vec![at(3.0, 0.0)], false, false)));
    assert_eq!(walkable.way(at(1.0, 1.0), at(3.0, -4.0)), None);
}

#[test]
fn triangles_that_overlap_have_no_border_where_the_ground_goes_on() {
    let [a, b, c, d] = rectangle([0.0, 0.0, 5.0, 4.0], 0.0);
    let [e, f, g, h] = rectangle([4.0, 1.0, 9.0, 3.0], 0.05);
    let walkable = Walkable::new(&[[a, b, c], [a, c, d], [e, f, g], [e, g, h]]).unwrap();
    assert_eq!(walkable.is_clear(at(1.0, 2.0), at(8.0, 2.0)), Some(true));
    for x in [3.9, 4.5, 5.1] {
        walkable.survey(at(x, 2.0), 0.9, &mut |ends| panic!("{ends:?} is no border")).unwrap();
    }
}

#[test]
fn a_triangle_that_is_not_finite_is_named() {
    let mut triangles = engine_triangles(Vec3::ZERO);
    triangles[3][1].x = f32::NAN;
    assert!(matches!(Walkable::new(&triangles), Err(BuildError::BadCorner { triangle: 3, .. })));
}
