use std::cell::Cell;

use glam::{Quat, Vec3};
use surefoot::agent::{Mistakes, NavMesh, Route, Status};
use surefoot::steering::{Path, Repeat};
use surefoot::world::Floor;
use surefoot_adapter::{Errand, Performer, Planner, Walkable, Way};
use surefoot_tests::assert_near;
use surefoot_tests::patrol_yard::{Square, straight_clip};

use crate::rehearsal::{Happening, Rehearsal};

/// A mesh that ends 3 m from the origin, and a planner that counts its searches.
struct Scripted<F> {
    square: Square,
    answer: F,
    searches: Cell<u32>,
}

fn planner<F: Fn(Vec3) -> Option<Way>>(answer: F) -> Scripted<F> {
    Scripted { square: Square::new(3.0), answer, searches: Cell::new(0) }
}

impl<F: Fn(Vec3) -> Option<Way>> Planner for Scripted<F> {
    fn mesh(&self) -> &dyn NavMesh {
        self.square.mesh()
    }

    fn way(&self, _: Vec3, to: Vec3) -> Option<Way> {
        self.searches.set(self.searches.get() + 1);
        (self.answer)(to)
    }
}

fn leaving_the_mesh(to: Vec3) -> Option<Way> {
    let mut way = Way::through(vec![to.with_x(to.x.min(3.0)), to]);
    way.ends_off_mesh = to.x > 3.0;
    Some(way)
}

#[test]
fn a_way_that_ends_off_the_mesh_is_walked_to_its_end() {
    let planner = planner(leaving_the_mesh);
    let mut scene = Rehearsal::new();
    scene.planner = Some(&planner);
    scene.errand = Some(Errand::Go(Vec3::X * 3.3));
    assert_near!(scene.seconds(4.0).position().x, 3.3, 0.002);
    assert_eq!(scene.count(&Happening::Status(Status::Arrived)), 1);
}

#[test]
fn a_patrol_visits_a_point_off_the_mesh_and_goes_on() {
    let planner = planner(leaving_the_mesh);
    let beat = [Vec3::X * 3.3, Vec3::X * -2.0];
    let mut scene = Rehearsal::new();
    scene.planner = Some(&planner);
    scene.errand = Some(Errand::Patrol(Path::new(&beat).repeating(Repeat::Loop)));
    scene.seconds(5.0);
    let places: Vec<_> = (0..600).map(|_| scene.ticks(1).position().x).collect();
    assert!(places.iter().any(|x| (x - 3.3).abs() < 0.01));
    assert!(places.iter().any(|x| *x < -1.4));
    assert_eq!(scene.count(&Happening::Status(Status::Stuck)), 0);
}

#[test]
fn a_patrol_to_and_fro_on_a_mesh_comes_within_its_radius_of_both_ends() {
    let planner = planner(|to| Some(Way::through(vec![to])));
    let beat = [Vec3::X * 2.0, Vec3::X * -2.0];
    let mut scene = Rehearsal::new();
    scene.planner = Some(&planner);
    scene.errand = Some(Errand::Patrol(Path::new(&beat).repeating(Repeat::BackAndForth)));
    let places: Vec<_> = (0..600).map(|_| scene.ticks(1).position()).collect();
    for end in beat {
        assert!(places.iter().any(|place| place.distance(end) <= 0.5), "{end}");
    }
}

#[test]
fn the_end_of_a_way_that_the_planner_calls_partial_is_no_arrival() {
    let planner = planner(|to| {
        let mut way = Way::through(vec![to - Vec3::X * 0.03]);
        way.partial = true;
        Some(way)
    });
    let mut scene = Rehearsal::new();
    scene.planner = Some(&planner);
    scene.errand = Some(Errand::Go(Vec3::X * 2.0));
    assert_near!(scene.seconds(5.0).position().x, 1.97, 0.002);
    assert_eq!(scene.count(&Happening::Status(Status::Arrived)), 0);
    assert_eq!(scene.performer.agent().status(), Status::Unreachable);
}

#[test]
fn an_unreachable_goal_is_searched_for_as_often_as_the_brief_says() {
    for (retry_time, searches) in [(Rehearsal::new().retry_time, 4), (Some(2.0), 2), (None, 1)] {
        let planner = planner(|_| None);
        let mut scene = Rehearsal::new();
        scene.planner = Some(&planner);
        scene.retry_time = retry_time;
        scene.errand = Some(Errand::Go(Vec3::X));
        assert_eq!(scene.seconds(3.5).count(&Happening::Status(Status::Unreachable)), 1);
        assert_eq!(planner.searches.get(), searches);
    }
}

#[test]
fn places_that_are_not_finite_are_unreachable_and_leave_a_state_that_stores() {
    let broken = planner(|_| Some(Way::through(vec![Vec3::NAN])));
    let points = [Vec3::NAN, Vec3::INFINITY];
    for (errand, planner) in [
        (Errand::Go(Vec3::NAN), None),
        (Errand::Patrol(Path::new(&points)), None),
        (Errand::Follow(Route::new(&points)), None),
        (Errand::Go(Vec3::X), Some(&broken as &dyn Planner)),
    ] {
        let mut scene = Rehearsal::new();
        scene.planner = planner;
        scene.errand = Some(errand);
        assert_eq!(scene.travel(2.0), 0.0);
        assert_eq!(scene.performer.agent().status(), Status::Unreachable, "{errand:?}");
        scene.performer.perform("lunge", Some(Vec3::NAN));
        assert_eq!(Performer::decode(&scene.performer.encode()).unwrap(), scene.performer);
    }
}

#[test]
fn a_games_own_route_is_followed_through_an_action_and_begun_again_when_it_changes() {
    let first = [Vec3::X * 3.0, Vec3::new(3.0, 0.0, 3.0)];
    let second = [Vec3::new(-3.0, 0.0, 3.0), Vec3::X * -3.0];
    let mut scene = Rehearsal::new();
    scene.clips.add_action("lunge", straight_clip(0.5, 0.3));
    scene.errand = Some(Errand::Go(Vec3::Z * -9.0));
    scene.seconds(0.2).errand = Some(Errand::Follow(Route::new(&first)));
    scene.seconds(0.5).performer.perform("lunge", None);
    assert_eq!(scene.ticks(5).performer.agent().status(), Status::Suspended);
    assert_near!(scene.seconds(5.0).position().distance(first[1]), 0.0, 0.002);

    scene.errand = Some(Errand::Follow(Route::new(&second)));
    let nearest = (0..360).map(|_| scene.ticks(1).position().distance(second[0])).fold(9.0, f32::min);
    assert!(nearest <= 0.5);
    assert_near!(scene.position().distance(second[1]), 0.0, 0.002);
}

#[test]
fn an_action_that_presses_on_a_slanted_border_stays_on_the_mesh() {
    for degrees in (1..90u8).map(f32::from) {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let [a, b, c, d] =
            [(-2.0, -9.0), (-2.0, 9.0), (2.0, 9.0), (2.0, -9.0)].map(|(x, z)| turn * Vec3::new(x, 0.0, z));
        let strip = Walkable::new(&[[a, b, c], [a, c, d]]).unwrap();
        let mut scene = Rehearsal::new();
        scene.clips.add_action("lunge", straight_clip(8.0, 1.5));
        scene.planner = Some(&strip);
        scene.errand = Some(Errand::Rest);
        scene.performer.character.set_facing(turn * Vec3::new(1.0, 0.0, 0.05));
        scene.ticks(1).performer.perform("lunge", None);
        assert_near!((turn.inverse() * scene.seconds(1.5).position()).x, 2.0, 0.01, "at {degrees}°");
    }
}

fn runner() -> Rehearsal<'static> {
    let mut scene = Rehearsal::new();
    scene.errand = Some(Errand::Go(Vec3::X * 99.0));
    scene.seconds(2.0);
    scene
}

fn mistakes(scene: &Rehearsal<'_>) -> Vec<Happening> {
    scene.heard.iter().filter(|it| matches!(it, Happening::Mistakes(_))).cloned().collect()
}

#[test]
fn a_nudge_keeps_the_agents_speed_and_is_no_second_writer() {
    let mut scene = runner();
    for _ in 0..30 {
        let moved = scene.performer.nudge(&scene.body, Vec3::X * 0.2, &Floor::default());
        assert_near!(moved.x, 0.2, 1e-5);
        assert_near!(scene.travel(1.0 / 60.0) * 60.0, 3.5, 0.01);
    }
    assert_eq!(mistakes(&scene), []);
}

#[test]
fn only_a_move_behind_the_performers_back_is_a_second_writer() {
    let mut scene = runner();
    scene.performer.teleport(Vec3::Z * 5.0);
    scene.ticks(5).performer.shift_origin(Vec3::X * -50.0);
    assert_eq!(mistakes(scene.ticks(5)), []);
    for _ in 0..2 {
        scene.performer.character.teleport(Vec3::ZERO);
        assert_eq!(mistakes(scene.ticks(5)), [Happening::Mistakes(Mistakes::SECOND_WRITER)]);
    }
}

#[test]
fn the_target_of_an_action_that_has_not_begun_follows_a_shift_of_origin() {
    let mut scene = Rehearsal::new();
    scene.clips.add_action("lunge", straight_clip(1.0, 0.5));
    scene.ticks(1).performer.perform("lunge", Some(Vec3::Z * -2.0));
    scene.performer.shift_origin(Vec3::X * 10.0);
    assert_near!(scene.seconds(1.0).position().with_y(0.0).distance(Vec3::new(10.0, 0.0, -2.0)), 0.0, 1e-3);
}

#[test]
fn an_agent_that_is_nudged_off_its_goal_goes_back() {
    let mut scene = Rehearsal::new();
    scene.errand = Some(Errand::Go(Vec3::X * 3.0));
    scene.seconds(4.0);
    scene.performer.nudge(&scene.body, Vec3::Z * 2.0, &Floor::default());
    let end = scene.seconds(4.0).performer.character.position();
    assert_near!(end.distance(Vec3::X * 3.0), 0.0, 0.1);
}
