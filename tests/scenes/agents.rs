use glam::Vec3;
use surefoot::agent::{AgentTuning, BakedFor, Coupling, Mistakes, NavMesh, Status};
use surefoot::intent::Blow;
use surefoot::root_motion::Delta;
use surefoot::{Intent, Mode};
use surefoot_tests::walker::{Walker, bumpy_gait};
use surefoot_tests::{RATES, Stage, assert_near};

const LAP: [Vec3; 3] = [Vec3::new(12.0, 0.0, 0.0), Vec3::new(12.0, 0.0, 9.0), Vec3::new(2.0, 0.0, 3.0)];

fn runner(stage: Stage, speed: f32) -> Walker {
    Walker::new(stage.start(), &LAP).playing(bumpy_gait(speed))
}

/// The square within 3 m of the origin.
struct Patio(f32);

impl NavMesh for Patio {
    fn survey(&self, point: Vec3, _: f32, border: &mut dyn FnMut([Vec3; 2])) -> Option<Vec3> {
        let corners = [(-3.0, -3.0), (-3.0, 3.0), (3.0, 3.0), (3.0, -3.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
        (0..4).for_each(|side| border([corners[side], corners[(side + 1) % 4]]));
        Some(point.clamp(corners[0], corners[2]))
    }

    fn baked_for(&self) -> Option<BakedFor> {
        Some(BakedFor::new(self.0, 1.8))
    }
}

#[test]
fn every_coupling_ends_at_rest_on_the_goal_once_in_the_same_time_at_any_rate() {
    for coupling in Coupling::ALL {
        let times = RATES.map(|rate| {
            let mut walker = runner(Stage::floor().hz(rate), 3.4).tune(|t| t.gait.coupling = *coupling);
            let (time, end) = (walker.until(Status::Arrived).scene.time(), walker.scene.position());
            assert_near!(end.distance(LAP[2]), 0.0, 0.002, "{coupling} at {rate} Hz");
            assert_eq!((walker.seconds(2.0).scene.position(), walker.scene.velocity()), (end, Vec3::ZERO));
            assert_eq!(walker.plans.iter().filter(|plan| plan.arrived).count(), 1);
            assert!(
                walker
                    .plans
                    .iter()
                    .all(|plan| (0.8..=1.25).contains(&plan.play_rate) && plan.mistakes.is_empty())
            );
            time
        });
        assert!(times.iter().all(|time| (time / times[6] - 1.0).abs() < 0.02), "{coupling}: {times:?}");
    }
}

#[test]
fn the_couplings_differ_in_how_much_of_the_clips_surging_reaches_the_body() {
    for (coupling, surge) in
        [(Coupling::Animation, 0.25), (Coupling::Blend, 0.25 - 0.15 * 1.25), (Coupling::Agent, 0.0)]
    {
        let mut walker = Walker::new(Stage::floor().start(), &[Vec3::X * 99.0]).playing(bumpy_gait(3.5));
        walker = walker.tune(|t| (t.gait.coupling, t.gait.learning_time) = (coupling, 100.0));
        walker.seconds(15.0).scene.forget();
        assert_near!(
            walker.seconds(2.0).scene.most(|frame| frame.moved.x) * 60.0 / 3.5 - 1.0,
            surge,
            0.015,
            "{coupling}"
        );
    }
}

#[test]
fn the_presets_turn_at_their_rates_and_not_at_all_when_still() {
    for (preset, degrees) in
        [(AgentTuning::HUMANOID, 360.0), (AgentTuning::LARGE, 150.0), (AgentTuning::COMBAT, 540.0)]
    {
        let mut walker =
            Walker::new(Stage::floor().start(), &[Vec3::new(-9.0, 0.0, 0.1)]).tune(|t| *t = preset);
        assert_near!(
            walker.seconds(0.25).scene.hero.facing().angle_between(Vec3::X).to_degrees(),
            degrees * 0.25,
            0.01
        );
    }
    let mut walker = Walker::new(Stage::floor().start(), &[Vec3::Z * -0.05]);
    assert_eq!(walker.until(Status::Arrived).scene.hero.facing(), Vec3::X);
}

#[test]
fn a_swapped_clip_is_learnt_and_walls_stops_and_attacks_do_not_disturb_that() {
    let mut walker =
        Walker::new(Stage::floor().wall_at_x(50.0).start(), &[Vec3::X * 99.0]).playing(bumpy_gait(3.2));
    assert_near!(walker.seconds(4.0).agent().clip_speed().unwrap(), 3.2, 0.1);
    walker = walker.playing(bumpy_gait(4.2));
    let before = walker.seconds(6.0).scene.position().x;
    assert_near!(walker.seconds(2.0).scene.position().x - before, 7.0, 0.2);
    walker.until(Status::Stuck).seconds(3.0).agent().stop();
    walker.act(Delta::new([0.0, 0.0, -0.2], 0.0));
    assert_near!(walker.seconds(1.0).agent().clip_speed().unwrap(), 4.2, 0.1);
}

#[test]
fn no_route_and_a_pending_one_never_read_as_arrival() {
    let mut walker = Walker::new(Stage::floor().start(), &[]);
    assert_eq!(
        (walker.seconds(0.5).agent().status(), walker.agent().distance_left()),
        (Status::Unreachable, None)
    );
    walker.agent().cancel();
    assert_eq!(walker.seconds(0.5).agent().status(), Status::Idle);
    walker.agent().go_to(Vec3::ZERO);
    assert_eq!(
        (walker.seconds(0.5).agent().status(), walker.agent().request()),
        (Status::Pending, Some(Vec3::ZERO))
    );
    walker.agent().give_up();
    assert_eq!((walker.seconds(0.5).agent().status(), walker.agent().request()), (Status::Unreachable, None));
    assert!(walker.plans.iter().all(|plan| !plan.arrived));
}

#[test]
fn it_stops_resumes_and_reports_the_distance_left() {
    let mut walker = runner(Stage::floor(), 3.5);
    let whole = 12.0 + 9.0 + 136f32.sqrt();
    assert_near!(walker.seconds(0.02).agent().distance_left().unwrap(), whole, 1e-4);
    walker.seconds(2.0).agent().stop();
    let halt = walker.seconds(1.0).scene.position();
    assert_eq!((walker.seconds(1.0).scene.position(), walker.agent().status()), (halt, Status::Suspended));
    walker.agent().resume();
    assert_near!(walker.seconds(0.02).agent().distance_left().unwrap(), whole - halt.x, 0.01);
    walker.until(Status::Arrived);
}

#[test]
fn a_chase_ends_at_its_stopping_distance() {
    let mut walker = runner(Stage::floor(), 3.5).tune(|t| t.route.stop_distance = 1.5);
    assert_near!(walker.until(Status::Arrived).scene.position().distance(LAP[2]), 1.5, 0.003);
}

#[test]
fn a_goal_tolerance_under_the_waypoint_radius_still_arrives_once() {
    let mut walker = runner(Stage::floor(), 3.5).tune(|t| t.route.tolerance = 0.1);
    walker.radius = 0.2;
    assert_eq!(walker.seconds(20.0).plans.iter().filter(|plan| plan.arrived).count(), 1);
}

#[test]
fn a_path_that_floats_over_a_ramp_takes_no_longer() {
    let [on, over] = [0.0, 0.5].map(|gap| {
        let points: Vec<_> = (1..=8)
            .map(|i| {
                Vec3::new(
                    2.0 * i as f32,
                    2.0 * i as f32 * 20f32.to_radians().tan() + gap,
                    0.3 * (i % 2) as f32,
                )
            })
            .collect();
        let mut walker = Walker::new(Stage::empty().slope(20.0).spawn([0.0, 0.03, 0.0]), &points);
        walker.radius = 0.2;
        walker.until(Status::Arrived).scene.time()
    });
    assert_near!(over / on, 1.0, 0.05);
}

#[test]
fn a_launch_suspends_it_and_the_landing_asks_for_a_new_route() {
    let mut walker = runner(Stage::floor(), 3.5);
    walker.agent().go_to(LAP[2]);
    walker.agent().follow();
    walker.seconds(1.0).blow = Some(Blow::new([0.0, 6.0, -8.0]));
    assert_eq!((walker.seconds(0.1).agent().status(), walker.agent().request()), (Status::Suspended, None));
    walker.until(Status::Pending);
    assert!(walker.scene.frames_in(Mode::Launched).all(|frame| frame.moved.x == 0.0));
    let landing = walker.scene.position();
    assert_eq!((walker.seconds(1.0).scene.position(), walker.agent().request()), (landing, Some(LAP[2])));
}

#[test]
fn an_action_slides_along_the_border_and_keeps_its_turn() {
    let mut walker = Walker::new(Stage::floor().spawn([2.0, 0.0, 0.0]), &[]);
    walker.mesh = Some(Box::new(Patio(0.4)));
    walker.act(Delta::new([-0.02, 0.0, 0.05], 0.001)).seconds(1.0);
    assert_near!(walker.scene.most(|frame| frame.position.x), 3.0, 1e-4);
    let along: f32 =
        (0..60).map(|tick| 0.001 * tick as f32).map(|turn| 0.02 * turn.cos() - 0.05 * turn.sin()).sum();
    assert_near!(walker.scene.position().z, along, 1e-3);
    assert_near!(walker.scene.hero.facing().angle_between(Vec3::X), 0.06, 1e-3);
}

#[test]
fn a_link_hands_over_to_a_move_and_takes_back() {
    let stage =
        Stage::empty().solid([-1.0, -1.0, -9.0], [5.0, 0.0, 9.0]).solid([7.0, -1.0, -9.0], [20.0, 0.0, 9.0]);
    let mut walker = Walker::new(stage.start(), &[4.5, 7.5, 12.0].map(|x| Vec3::X * x));
    walker.links = vec![0];
    let [from, to] = walker.until(Status::Suspended).agent().link().unwrap();
    assert_near!(walker.scene.position().distance(from), 0.0, 0.002);
    walker.scene.give(Intent::lifted((to - from) / 30.0)).ticks(30);
    walker.agent().teleported();
    walker.agent().resume();
    assert_near!(walker.until(Status::Arrived).scene.position().distance(Vec3::X * 12.0), 0.0, 0.003);
}

#[test]
fn the_classic_mistakes_are_named_and_the_agent_still_arrives() {
    let found = |walker: &mut Walker| {
        walker.until(Status::Arrived).plans.iter().fold(Mistakes::NONE, |all, plan| all | plan.mistakes)
    };
    assert_eq!(found(&mut runner(Stage::floor(), 0.0)), Mistakes::NO_TRAVEL);
    assert_eq!(found(&mut runner(Stage::floor(), 1.2)), Mistakes::SPEED_MISMATCH);

    let mut nudged = runner(Stage::floor(), 3.5);
    let aside = nudged.seconds(1.0).scene.position() + Vec3::Z * 0.1;
    nudged.scene.hero.teleport(aside);
    assert_eq!(found(&mut nudged), Mistakes::SECOND_WRITER);

    for (spawn, radius, mistake) in [(-5.0, 0.4, Mistakes::OFF_MESH), (0.0, 0.2, Mistakes::WRONG_MESH)] {
        let mut walker = Walker::new(Stage::floor().spawn([spawn, 0.0, 0.0]), &[Vec3::new(-2.0, 0.0, 2.5)]);
        walker.mesh = Some(Box::new(Patio(radius)));
        assert_eq!(found(&mut walker), mistake);
    }
}
