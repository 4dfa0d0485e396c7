//! Agents in each other's way.

use glam::Vec3;
use surefoot::agent::Status;
use surefoot_tests::town::{Map, Order, Town, at};
use surefoot_tests::{assert_near, heading};

/// Two default bodies touch at this distance.
const WIDTH: f32 = 0.8;

/// The town as it is, with gaits, and with both at 30 Hz.
fn variants(town: impl Fn() -> Town) -> [Town; 3] {
    let mut slow = town().with_gaits();
    slow.rate = 30;
    [town(), town().with_gaits(), slow]
}

#[track_caller]
fn assert_all_arrive(town: &mut Town, seconds: f32) {
    assert!(town.settle(seconds).is_some(), "not at rest after {seconds} s");
    for (index, citizen) in town.people.iter().enumerate() {
        let Order::Go(goal) = citizen.order else { continue };
        assert_eq!((citizen.status(), citizen.arrivals.len()), (Status::Arrived, 1), "{index}");
        assert_near!(citizen.position().with_y(0.0).distance(goal), 0.0, 0.021, "{index}");
    }
    assert!(town.closest() > WIDTH - 0.01);
}

#[test]
fn a_taken_goal_is_waited_beside_and_reached_once_it_is_free() {
    for has_planner in [true, false] {
        for (mut town, offset) in variants(|| Town::on(Map::open(9.0, 9.0))).into_iter().zip([0.0, 0.3, -0.5])
        {
            town.has_planner = has_planner;
            let agent = town.send(at(-5.0, 0.0), Vec3::ZERO);
            let other = town.stand(at(offset, 0.1 * offset));
            assert!(town.settle(6.0).is_some(), "{offset}");
            assert_eq!(town.people[agent].status(), Status::Blocked);
            assert_near!(town.people[agent].position().distance(town.people[other].position()), WIDTH, 0.06);
            town.people[other].order = Order::Stick(Vec3::Z * 0.3);
            assert_all_arrive_after_a_walk(&mut town, other);
        }
    }
}

fn assert_all_arrive_after_a_walk(town: &mut Town, walker: usize) {
    town.seconds(2.0).people[walker].order = Order::Stick(Vec3::ZERO);
    let limit = town.time() + 30.0;
    assert_all_arrive(town, limit);
}

#[test]
fn thirty_sent_to_one_point_settle_round_it_and_stand_still() {
    let from_one_side = |index: u32| at(-8.0 - 1.2 * (index / 6) as f32, 1.2 * (index % 6) as f32 - 3.0);
    let from_all_sides = |index: u32| heading(12.0 * index as f32) * 10.0;
    for spawn in [&from_one_side as &dyn Fn(u32) -> Vec3, &from_all_sides] {
        for mut town in variants(|| Town::on(Map::open(16.0, 16.0))) {
            for index in 0..30 {
                town.send(spawn(index), Vec3::ZERO);
            }
            assert!(town.settle(45.0).is_some());
            assert_eq!([Status::Arrived, Status::Blocked].map(|status| town.count(status)), [1, 29]);
            // Packed as tightly as discs can be, the farthest of thirty is 2.1 m from the middle. Where the last few stop
            // is chaotic: a start that differs by 0.01 mm puts the farthest anywhere from 3 to 4.2 m, and has them
            // all at rest after up to 33 s.
            let mut distances: Vec<_> =
                town.people.iter().map(|citizen| citizen.position().length()).collect();
            distances.sort_by(f32::total_cmp);
            assert!(distances[23] < 3.0 && distances[29] < 4.5, "{distances:?}");
            let places: Vec<_> = town.people.iter().map(|citizen| citizen.position()).collect();
            assert!(town.seconds(5.0).people.iter().map(|citizen| citizen.position()).eq(places));
        }
    }
}

#[test]
fn forty_nine_pass_a_two_metre_door_at_one_and_a_half_a_second() {
    for mut town in variants(|| Town::on(Map::open(20.0, 10.0).wall(0.0, 0.3, &[(0.0, 2.0)]))) {
        for index in 0..49 {
            let (row, file) = ((index / 7) as f32, (index % 7) as f32 - 3.0);
            town.send(at(-3.0 - 1.2 * row, 1.2 * file), at(18.0 - 2.0 * row, 2.0 * file));
        }
        assert_all_arrive(&mut town, 50.0);
        let crossings =
            town.people.iter().filter_map(|citizen| citizen.trail.iter().position(|place| place.x > 0.0));
        let ticks = crossings.clone().max().unwrap() - crossings.min().unwrap();
        let flow = 48.0 * town.rate as f32 / ticks as f32;
        assert!(flow >= 1.5, "{flow} a second");
        // The block of spawns is 3.6 m to each side. Nobody goes far along the wall.
        let places = town.people.iter().flat_map(|citizen| &citizen.trail);
        assert!(places.filter(|place| place.x < 0.0).all(|place| place.z.abs() < 6.0));
    }
}

#[test]
fn in_a_passage_for_one_those_from_one_end_give_way() {
    for (each_way, speed, seconds) in [(1, 1.5, 25.0), (4, 3.5, 30.0)] {
        for mut town in
            variants(|| Town::on(Map::open(12.0, 10.0).wall(0.0, 6.0, &[(0.0, 1.2)])).at_speed(speed))
        {
            for (side, file) in
                [1.0, -1.0].into_iter().flat_map(|side| (0..each_way).map(move |file| (side, file)))
            {
                let z = 1.5 * (file as f32 - 0.5 * (each_way - 1) as f32);
                town.send(at(-6.0 * side, z), at(7.0 * side, 1.3 * z));
            }
            assert_all_arrive(&mut town, seconds);
        }
    }
}

#[test]
fn one_who_is_backed_into_a_dead_end_is_let_out() {
    let map = || Map::open(9.0, 6.0).wall(5.0, 8.0, &[(0.0, 1.2)]);
    for mut town in variants(|| Town::on(map())) {
        town.send(at(3.0, 0.0), at(8.3, 0.0));
        town.send(at(7.0, 0.0), at(-8.0, 3.0));
        assert_all_arrive(&mut town, 30.0);
    }
}

#[test]
fn a_door_that_someone_stands_in_is_left_for_another() {
    // The third door is out of sight of the first, and the second is shut too.
    let doors = [(0.0, 1.2), (12.0, 1.2), (26.0, 2.0)];
    for (first, count) in [(1, 1), (0, 2)] {
        for mut town in variants(|| Town::on(Map::open(8.0, 30.0).wall(0.0, 0.3, &doors))) {
            let z = doors[first].0;
            town.send(at(-5.0, z), at(6.0, z));
            for (middle, _) in &doors[first..first + count] {
                town.stand(at(0.0, *middle));
            }
            assert_all_arrive(&mut town, 30.0);
        }
    }
}

#[test]
fn the_only_door_is_queued_at_while_someone_stands_in_it() {
    for mut town in variants(|| Town::on(Map::open(9.0, 6.0).wall(0.0, 0.3, &[(0.0, 1.4)]))) {
        let guard = town.stand(Vec3::ZERO);
        for file in -2..=2 {
            town.send(at(-5.0, file as f32), at(6.0, 2.0 * file as f32));
        }
        assert!(town.settle(20.0).is_some());
        assert_eq!(town.count(Status::Blocked), 5);
        assert!(town.people.iter().all(|citizen| citizen.position().length() < 3.0));
        town.people[guard].order = Order::Stick(Vec3::X * 0.3);
        assert_all_arrive_after_a_walk(&mut town, guard);
    }
}

#[test]
fn one_who_has_arrived_in_the_only_door_steps_aside_and_goes_back() {
    for mut town in variants(|| Town::on(Map::open(9.0, 6.0).wall(0.0, 0.3, &[(0.0, 1.4)]))) {
        town.send(at(1.0, 0.0), Vec3::ZERO);
        town.send(at(-8.0, 0.0), at(6.0, 0.0));
        assert_all_arrive(&mut town, 15.0);
    }
}

#[test]
fn one_who_is_thrown_behind_a_wall_plans_again() {
    let mut town = Town::on(Map::open(9.0, 9.0).block(at(-6.0, 1.0), at(8.0, 1.3)));
    town.send(at(-7.0, 0.0), at(7.0, 0.0));
    town.seconds(1.0).people[0].performer.character.teleport(at(0.0, 2.0));
    assert_all_arrive(&mut town, 12.0);
}

#[test]
fn two_dense_crowds_pass_through_each_other_in_a_street() {
    let mut town = Town::on(Map::open(24.0, 5.0)).with_gaits();
    town.rate = 30;
    for side in [1.0, -1.0] {
        for index in 0..48 {
            let spawn = at(-side * (3.0 + 1.2 * (index / 8) as f32), 1.2 * ((index % 8) as f32 - 3.5));
            town.send(spawn, spawn + Vec3::X * (22.0 * side));
        }
    }
    // It is chaotic: with starts that differ by 0.01 mm, it takes from 50 to 150 s.
    assert_all_arrive(&mut town, 180.0);
}

#[test]
fn goals_the_wrong_way_round_in_a_dead_end_still_end_at_rest() {
    let mut town = Town::on(Map::open(9.0, 6.0).wall(5.0, 8.0, &[(0.0, 1.1)]));
    town.rate = 30;
    for index in 0..4 {
        town.send(at(-1.0 - index as f32, 0.0), at(3.0 + 1.5 * index as f32, 0.0));
    }
    assert!(town.settle(200.0).is_some());
    assert_eq!(town.count(Status::Arrived) + town.count(Status::Blocked), 4);
}

#[test]
fn those_who_share_a_spawn_leave_it_at_once() {
    let mut town = Town::on(Map::open(9.0, 9.0));
    for index in 0..4 {
        town.send(Vec3::ZERO, at(5.0, 2.0 * index as f32 - 2.0));
    }
    assert_eq!(town.seconds(6.0).count(Status::Arrived), 4);
}

#[test]
fn a_ring_that_crosses_its_middle_does_not_lock_into_a_circle_of_followers() {
    for radius in [6.0, 6.1, 6.2] {
        let mut town = Town::on(Map::open(9.0, 9.0)).at_speed(1.5);
        town.tuning.travel.acceleration = 40.0;
        for index in 0..16 {
            let spawn = heading(22.5 * index as f32) * radius;
            town.send(spawn, -spawn);
        }
        // Alone, each would take 8 s.
        assert_all_arrive(&mut town, 20.0);
    }
}
