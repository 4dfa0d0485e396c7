//! Goals that move, and facing apart from travel.

use std::cell::Cell;

use glam::Vec3;
use surefoot::agent::{NavMesh, Status};
use surefoot::steering::Ring;
use surefoot_adapter::{Errand, Planner, Way};
use surefoot_tests::town::{Map, Order, Town, at};
use surefoot_tests::{assert_near, heading};

use crate::rehearsal::{Happening, Rehearsal};

/// The speeds over each of the last `ticks`.
fn speeds(trail: &[Vec3], rate: u32, ticks: usize) -> impl Iterator<Item = f32> {
    trail[trail.len() - ticks - 1..].windows(2).map(move |pair| pair[0].distance(pair[1]) * rate as f32)
}

#[test]
fn a_chaser_keeps_a_steady_speed_behind_a_steady_quarry_and_rests_when_it_does() {
    for (rate, stop_distance, status) in
        [(60, 1.5, Status::Arrived), (30, 2.0, Status::Arrived), (60, 0.0, Status::Blocked)]
    {
        let mut town = Town::on(Map::open(30.0, 5.0)).at_speed(1.0);
        town.rate = rate;
        let quarry = town.send(at(-10.0, 0.0), at(5.0, 0.0));
        town = town.at_speed(3.5);
        town.tuning.route.stop_distance = stop_distance;
        let chaser = town.add(at(-16.0, 1.0), Order::Chase(quarry));
        town.seconds(12.0);
        for speed in speeds(&town.people[chaser].trail, rate, 4 * rate as usize) {
            assert_near!(speed, 1.0, 0.02, "{stop_distance} m behind");
        }
        assert_eq!((town.people[chaser].status(), town.people[chaser].arrivals.len()), (Status::Moving, 0));
        assert!(town.settle(20.0).is_some());
        assert_eq!(town.people[chaser].status(), status);
        assert_near!(town.people[quarry].position().distance(at(5.0, 0.0)), 0.0, 0.01);
        assert_near!(town.people[chaser].position().distance(at(5.0, 0.0)), stop_distance.max(0.8), 0.05);
    }
}

#[test]
fn a_point_that_moves_is_chased_steadily_even_if_it_moves_only_ten_times_a_second() {
    for (every, tolerance) in [(1, 0.01), (6, 0.2)] {
        let mut scene = Rehearsal::new();
        scene.mind.route.stop_distance = 1.0;
        for tick in 0..600 {
            scene.errand = Some(Errand::Go(Vec3::X * (3.0 + (tick - tick % every) as f32 / 60.0)));
            let speed = 60.0 * scene.travel(1.0 / 60.0);
            assert!(tick < 300 || (speed - 1.0).abs() < tolerance, "{speed} m/s in tick {tick}");
        }
        assert_eq!(scene.count(&Happening::Status(Status::Moving)), 1);
    }
}

/// A planner that counts its searches.
struct Counted<'a>(&'a dyn Planner, Cell<u32>);

impl Planner for Counted<'_> {
    fn mesh(&self) -> &dyn NavMesh {
        self.0.mesh()
    }

    fn way(&self, from: Vec3, to: Vec3) -> Option<Way> {
        self.1.set(self.1.get() + 1);
        self.0.way(from, to)
    }
}

#[test]
fn a_chase_round_a_block_mends_its_route_and_seldom_searches() {
    let town = Town::on(Map::open(9.0, 9.0).block(at(-2.0, -2.0), at(2.0, 2.0)));
    let planner = town.planner();
    let counted = Counted(&planner, Cell::new(0));
    let mut scene = Rehearsal::new();
    scene.planner = Some(&counted);
    scene.mind.route.stop_distance = 3.0;
    scene.performer.teleport(at(4.0, -4.0));
    // Three laps at 2 m/s.
    for tick in 0..2000 {
        let quarry = heading(0.55 * tick as f32) * 3.5;
        scene.errand = Some(Errand::Go(quarry));
        let position = scene.ticks(1).position();
        assert!(tick < 300 || position.distance(quarry) < 4.0, "tick {tick}");
        assert!(town.map.clearance(position) > 0.39);
    }
    // One for each quarter of a metre would be 270.
    assert!(counted.1.get() < 15, "{}", counted.1.get());
}

#[test]
fn an_unreachable_quarry_is_approached_as_far_as_the_mesh_goes() {
    let mut town = Town::on(Map::open(9.0, 9.0).wall(0.0, 1.0, &[]));
    let quarry = town.stand(at(3.0, -4.0));
    let chaser = town.add(at(-7.0, 5.0), Order::Chase(quarry));
    for _ in 0..2 {
        let limit = town.time() + 8.0;
        assert!(town.settle(limit).is_some());
        assert_eq!(town.people[chaser].status(), Status::Unreachable);
        let opposite = town.people[quarry].position().with_x(-0.9);
        assert_near!(town.people[chaser].position().distance(opposite), 0.0, 0.25);
        town.people[quarry].order = Order::Stick(Vec3::Z * 0.3);
        town.seconds(3.0).people[quarry].order = Order::Stick(Vec3::ZERO);
    }
    assert!(town.people[chaser].arrivals.is_empty());
}

#[test]
fn an_agent_strafes_round_a_target_backs_away_and_faces_it_at_rest() {
    for mut town in [Town::on(Map::open(9.0, 9.0)), Town::on(Map::open(9.0, 9.0)).with_gaits()] {
        town.stand(Vec3::ZERO);
        let agent = town.send(at(3.0, 0.0), at(3.0, 0.0));
        town.people[agent].face = Some(Vec3::ZERO);
        town.seconds(1.0);
        let mut swept = 0.0;
        for tick in 0..600 {
            let before = town.people[agent].position();
            let goal = match tick {
                ..300 => Ring::new(Vec3::ZERO, 3.0, Vec3::Y).turned(before, 0.4),
                _ => Ring::new(Vec3::ZERO, 7.0, Vec3::Y).nearest(before),
            };
            town.people[agent].order = Order::Go(goal);
            town.step();
            let body = &town.people[agent].performer.character;
            assert!(body.facing().angle_between(-body.position().with_y(0.0)) < 0.05, "tick {tick}");
            if tick < 300 {
                assert_near!(body.position().length(), 3.0, 0.35);
                swept += before.cross(body.position()).y / 9.0;
            }
        }
        assert!(swept > 3.0, "{swept} radians");
        assert_near!(town.people[agent].position().length(), 7.0, 0.02);
        assert_eq!(town.people[agent].status(), Status::Arrived);

        // With nothing to face, it turns to the way that it goes.
        town.people[agent].face = None;
        let goal = town.people[agent].position() * 0.4;
        town.people[agent].order = Order::Go(goal.cross(Vec3::Y));
        let body = &town.seconds(1.0).people[agent].performer.character;
        assert!(body.facing().angle_between(body.feedback().velocity) < 0.01);
    }
}

#[test]
fn a_stick_strafes_while_it_has_a_point_to_face() {
    let mut town = Town::on(Map::open(20.0, 20.0));
    town.add(Vec3::ZERO, Order::Stick(Vec3::X));
    town.people[0].face = Some(at(0.0, 1000.0));
    let body = &town.seconds(1.0).people[0].performer.character;
    assert!(body.position().x > 3.0 && body.facing().angle_between(Vec3::Z) < 0.01);
}

#[test]
fn attackers_take_evenly_spaced_places_round_a_target() {
    let mut town = Town::on(Map::open(12.0, 12.0));
    for index in 0..6 {
        town.send(at(-8.0 - (index / 3) as f32, (index % 3) as f32), Vec3::ZERO);
    }
    town.stand(Vec3::ZERO);
    for _ in 0..720 {
        let places: Vec<_> = town.people[..6].iter().map(|citizen| citizen.position()).collect();
        for index in 0..6 {
            town.people[index].order = Order::Go(Ring::new(Vec3::ZERO, 2.0, Vec3::Y).place(&places, index));
        }
        town.step();
    }
    assert_eq!(town.count(Status::Arrived), 6);
    for citizen in &town.people[..6] {
        assert_near!(citizen.position().length(), 2.0, 0.03);
        // A hexagon's side is its radius.
        let apart = town.people[..6].iter().map(|other| other.position().distance(citizen.position()));
        assert_near!(apart.filter(|apart| *apart > 0.0).fold(9.0, f32::min), 2.0, 0.06);
    }
}

#[test]
fn those_who_chase_each_other_come_to_rest() {
    for count in [2, 3] {
        let mut town = Town::on(Map::open(9.0, 9.0));
        for index in 0..count {
            town.add(heading(130.0 * index as f32) * 5.0, Order::Chase((index + 1) % count));
        }
        assert!(town.settle(10.0).is_some(), "{count}");
        assert_eq!(town.count(Status::Blocked), count);
    }
}
