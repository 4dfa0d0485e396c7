//! Searches that take several ticks, and journeys that are interrupted.

use std::cell::Cell;

use glam::Vec3;
use surefoot::Intent;
use surefoot::agent::{NavMesh, Route, Status};
use surefoot::intent::Blow;
use surefoot_adapter::{Errand, Performer, Planner, Request, Scratch, Searched, Slice, Throng, Way};
use surefoot_tests::assert_near;
use surefoot_tests::patrol_yard::Square;
use surefoot_tests::town::{Map, Order, Town, at};

use crate::rehearsal::{Happening, Rehearsal};

/// Twelve agents at one end of a zigzag, who share a few nodes in each tick.
fn zigzag() -> Town {
    let walls = (-3..=3).map(|index| (3.0 * index as f32, if index % 2 == 0 { 4.0 } else { -4.0 }));
    let mut town = Town::on(walls.fold(Map::open(14.0, 7.0), |map, (x, z)| map.wall(x, 0.3, &[(z, 2.0)])));
    town.rate = 30;
    town.throng.set_search_budget(20);
    for index in 0..12 {
        let z = index as f32 - 5.5;
        town.send(at(-12.0, z), at(12.0, 0.3 * z));
    }
    town
}

#[test]
fn searches_take_turns_and_a_save_in_the_middle_of_one_changes_nothing() {
    let (mut straight, mut saved) = (zigzag(), zigzag());
    assert!(straight.seconds(0.1).count(Status::Pending) >= 11);
    saved.seconds(0.1);
    for tick in 0..1500 {
        straight.step();
        saved.step();
        if tick % 3 == 0 {
            for citizen in &mut saved.people {
                citizen.performer = Performer::decode(&citizen.performer.encode()).unwrap();
            }
            saved.throng = Throng::default();
            saved.throng.set_search_budget(20);
        }
        let hash =
            |town: &Town| town.people.iter().map(|citizen| citizen.performer.hash()).collect::<Vec<_>>();
        assert_eq!(hash(&straight), hash(&saved), "tick {tick}");
    }
    assert!(straight.people.iter().all(|citizen| citizen.position().x > 9.0));
}

#[test]
fn a_crowd_of_chasers_all_come_round_a_wall() {
    let mut town = Town::on(Map::open(20.0, 14.0).block(at(0.0, -9.0), at(0.5, 9.0)));
    town.rate = 30;
    town.tuning.route.stop_distance = 1.5;
    let quarry = town.add(at(8.0, -4.0), Order::Stick(Vec3::Z * 0.2));
    for index in 0..80 {
        town.add(at(-4.0 - 1.5 * (index / 10) as f32, 1.5 * (index % 10) as f32 - 7.0), Order::Chase(quarry));
    }
    town.seconds(8.0).people[quarry].order = Order::Stick(Vec3::ZERO);
    assert!(town.settle(60.0).is_some());
    assert_eq!(town.count(Status::Arrived) + town.count(Status::Blocked), 80);
    let target = town.people[quarry].position();
    // The wall is 7.5 m off. Those past the 32 that a search takes pile up on the side from which they come.
    assert!(
        town.people
            .iter()
            .all(|citizen| citizen.position().x > 0.5 && citizen.position().distance(target) < 10.0)
    );
}

/// Needs a hundred nodes for any way, and can be shut.
struct Slow {
    square: Square,
    is_shut: Cell<bool>,
    most: Cell<u32>,
}

impl Planner for Slow {
    fn mesh(&self) -> &dyn NavMesh {
        self.square.mesh()
    }

    fn way(&self, _: Vec3, to: Vec3) -> Option<Way> {
        (!self.is_shut.get()).then(|| Way::through(vec![to]))
    }

    fn search(&self, request: &Request<'_>, slice: Slice, _: &mut Scratch, way: &mut Way) -> Searched {
        self.most.set(self.most.get().max(slice.budget));
        match () {
            () if slice.spent + slice.budget < 100 => Searched::Unfinished,
            () if self.way_into(request.from, request.to, way) => Searched::Found,
            () => Searched::NoWay,
        }
    }

    fn stamp(&self) -> u64 {
        self.is_shut.get().into()
    }
}

#[test]
fn a_lone_search_keeps_to_its_budget_and_a_mesh_that_changes_is_searched_again() {
    let planner = Slow { square: Square::new(20.0), is_shut: Cell::new(false), most: Cell::new(0) };
    let mut scene = Rehearsal::new();
    scene.planner = Some(&planner);
    scene.search_budget = 10;
    scene.retry_time = None;
    scene.ticks(1).errand = Some(Errand::Go(Vec3::X * 15.0));
    assert_eq!(scene.ticks(9).performer.agent().status(), Status::Pending);
    assert_eq!(scene.ticks(1).performer.agent().status(), Status::Moving);
    scene.seconds(1.0);
    planner.is_shut.set(true);
    assert_eq!(scene.seconds(2.0).performer.agent().status(), Status::Unreachable);
    planner.is_shut.set(false);
    assert_near!(scene.seconds(6.0).position().x, 15.0, 0.002);
    assert_eq!(planner.most.get(), 10);
}

#[test]
fn a_performer_stops_and_resumes() {
    let mut scene = Rehearsal::new();
    scene.errand = Some(Errand::Go(Vec3::X * 9.0));
    scene.seconds(1.0).performer.stop();
    assert_eq!(scene.seconds(1.0).travel(1.0), 0.0);
    scene.performer.resume();
    assert_near!(scene.seconds(3.0).position().x, 9.0, 0.002);
}

#[test]
fn one_who_comes_down_beyond_a_link_goes_on_without_turning_back() {
    let points = [2.0, 3.0, 15.0].map(|x| Vec3::X * x);
    for is_thrown in [false, true] {
        let mut scene = Rehearsal::new();
        scene.errand = Some(Errand::Follow(Route::new(&points).linked(&[0])));
        assert_eq!(scene.seconds(3.0).performer.agent().link(), Some([points[0], points[1]]));
        if is_thrown {
            scene.given.blow = Some(Blow::new([6.0, 7.0, 0.0]));
        } else {
            // The game takes the body across with the stick.
            scene.given = Intent::toward(Vec3::X);
        }
        let places: Vec<_> = (0..420).map(|_| scene.ticks(1).position().x).collect();
        assert!(places.is_sorted(), "{is_thrown}");
        assert_near!(scene.position().x, 15.0, 0.002);
        assert_eq!(scene.count(&Happening::Status(Status::Arrived)), 1);
    }
}
