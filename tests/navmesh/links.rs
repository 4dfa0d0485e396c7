//! Off-mesh links.

use glam::Vec3;
use surefoot_nav::{Areas, Ending, MeshBuilder, Obstacle, Request};

use crate::ground::{at, find, floor, route, two_doors};

const JUMP: u8 = 3;

fn two_banks() -> MeshBuilder {
    floor(&[[0.0, 0.0, 4.0, 10.0], [6.0, 0.0, 10.0, 10.0]])
}

#[test]
fn a_one_way_link_is_taken_one_way_and_names_its_data() {
    let mut builder = two_banks();
    builder.add_link(at(4.1, 5.0), at(6.0, 5.0), JUMP).with_data(42);
    let baked = builder.build().unwrap();
    let found = route(&baked.mesh(), at(1.0, 1.0), at(9.0, 1.0)).unwrap();
    assert_eq!(found.corners(), [at(4.0, 5.0), at(6.0, 5.0), at(9.0, 1.0)]);
    assert_eq!(found.links, [Some(0), None, None]);
    assert_eq!(baked.mesh().link(0).map(|link| (link.data, link.area)), Some((42, JUMP)));

    let back = Request::new(at(9.0, 1.0), at(1.0, 1.0));
    assert_eq!(find(&baked.mesh(), back), None);
    let found = find(&baked.mesh(), back.or_nearest()).unwrap();
    assert_eq!((found.corners(), found.ending), (&[at(6.0, 1.0)][..], Ending::Short));
}

#[test]
fn a_two_way_link_is_taken_back_unless_it_is_closed_or_someone_stands_at_an_end() {
    let mut builder = two_banks();
    builder.add_link(at(4.0, 5.0), at(6.0, 5.0), JUMP).two_way();
    let baked = builder.build().unwrap();
    let request = Request::new(at(9.0, 1.0), at(1.0, 1.0));
    assert_eq!(find(&baked.mesh(), request).unwrap().corners(), [at(6.0, 5.0), at(4.0, 5.0), at(1.0, 1.0)]);
    assert_eq!(find(&baked.mesh().with_areas(Areas::new().set_closed(JUMP, true)), request), None);
    for end in [at(3.8, 5.0), at(6.2, 5.0)] {
        assert_eq!(find(&baked.mesh(), request.avoiding(&[Obstacle::new(end, 0.8)])), None);
    }
}

#[test]
fn a_link_is_taken_only_while_it_costs_less_than_the_walk() {
    // Straight across is 8 m, and by the door it is 2√13 + 2.
    let even = 2.0 * 13_f32.sqrt() + 2.0 - 8.0;
    for (cost, is_taken) in [(even - 0.1, true), (even + 0.1, false)] {
        let mut builder = two_doors();
        builder.add_link(at(4.0, 4.0), at(6.0, 4.0), JUMP).with_cost(cost);
        let found = route(&builder.build().unwrap().mesh(), at(1.0, 4.0), at(9.0, 4.0)).unwrap();
        assert_eq!(found.links[0].is_some(), is_taken);
    }
}

#[test]
fn links_that_follow_each_other_at_once_each_keep_their_corners() {
    let mut builder = two_banks();
    builder.add_polygon(&crate::ground::rectangle([12.0, 0.0, 16.0, 10.0], -3.0), &[], 0);
    let bottom = Vec3::new(13.0, -3.0, 5.0);
    builder.add_link(at(4.0, 5.0), at(8.0, 5.0), JUMP);
    builder.add_link(at(8.0, 5.0), bottom, JUMP);
    let found = route(&builder.build().unwrap().mesh(), at(4.0, 5.0), bottom).unwrap();
    assert_eq!(found.corners(), [at(4.0, 5.0), at(8.0, 5.0), at(8.0, 5.0), bottom, bottom]);
    assert_eq!(found.links, [Some(0), None, Some(1), None, None]);
}
