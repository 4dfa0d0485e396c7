use std::f32::consts::TAU;

use glam::Vec3;
use surefoot::camera::*;
use surefoot::debug::{Role, Sink};
use surefoot::intent::Blow;
use surefoot::world::{ColliderId, Tags, World};
use surefoot::{Button, Feedback, Intent, Mode, Tick, Tuning};
use surefoot_level::{Level, Mover};
use surefoot_tests::{Scene, Stage, assert_near};

fn tuned(change: impl FnOnce(&mut CameraTuning)) -> CameraProfile {
    let mut tuning = CameraTuning::FOLLOW;
    change(&mut tuning);
    tuning.build().unwrap()
}

/// Facing -Z.
fn walker(position: Vec3, velocity: Vec3) -> Subject {
    let mut body = Feedback::at(position);
    body.velocity = velocity;
    Subject::new(&body, 5.0)
}

fn open(rig: &mut Rig, profile: &CameraProfile, subject: &Subject, seconds: f32) -> Shot {
    rig.step(profile, subject, Look::NONE, &Level::default(), Tick::new(seconds))
}

/// The shot after each tick in the log.
fn film(scene: &Scene, profile: &CameraProfile) -> Vec<Shot> {
    let mut rig = Rig::default();
    let shoot = |frame: &surefoot_tests::Frame| {
        frame.report.shake(&mut rig, profile);
        rig.step(profile, &frame.report.subject(), Look::NONE, &scene.level, scene.tick())
    };
    scene.log.iter().map(shoot).collect()
}

/// Where `point` is on screen, from -1 to 1 over its height.
fn on_screen(shot: &Shot, point: Vec3) -> Vec3 {
    let seen = shot.rotation.inverse() * (point - shot.position);
    (seen / -seen.z / (0.5 * shot.lens.fov).tan()).with_z(0.0)
}

#[test]
fn it_rests_behind_its_subject_and_puts_it_where_it_is_asked_to_with_any_up() {
    for (up, facing) in [(Vec3::Y, Vec3::X), (Vec3::Z, Vec3::Y), (Vec3::NEG_Y, Vec3::Z)] {
        let mut subject = walker(Vec3::ONE, Vec3::ZERO);
        (subject.body.up, subject.body.facing) = (up, facing);
        let shot = open(
            &mut Rig::default(),
            &tuned(|t| (t.aim.screen_x, t.aim.screen_y) = (0.3, -0.2)),
            &subject,
            0.01,
        );
        assert_near!(shot.position.distance(Vec3::ONE + up * 2.0 - facing * 3.0), 0.0, 1e-5);
        assert_near!(on_screen(&shot, shot.pivot).distance(Vec3::new(0.3, -0.2, 0.0)), 0.0, 0.02);
        assert_near!(shot.screen_up().dot(shot.forward().cross(up)), 0.0, 1e-5);
    }
}

#[test]
fn steady_motion_under_uneven_frames_gives_a_steady_lag_that_a_teleport_keeps() {
    let (profile, velocity, mut rig, mut position) =
        (tuned(|t| t.follow.damping_sideways = 0.25), Vec3::new(3.0, 0.0, -4.0), Rig::default(), Vec3::ZERO);
    for frame in 0..400 {
        let seconds = [0.008, 0.033][frame % 2];
        position += velocity * seconds + if frame == 300 { Vec3::splat(100.0) } else { Vec3::ZERO };
        let offset = open(&mut rig, &profile, &walker(position, velocity), seconds).position - position;
        // Each axis lags by its dead zone, and by its speed over its rate.
        let expected = Vec3::new(-0.1 - 3.0 * 0.25 / 100f32.ln(), 2.0, 3.1 + 4.0 * 0.5 / 100f32.ln());
        assert!(frame < 100 || offset.distance(expected) < 2.5e-4, "frame {frame}: {offset}");
    }
}

#[test]
fn a_path_in_the_open_is_the_same_from_30_to_240_frames_a_second() {
    let mut scene = Stage::floor().hz(240).start();
    scene
        .hold(Vec3::X)
        .seconds(1.0)
        .press(Button::Jump)
        .seconds(1.0)
        .hold(Vec3::NEG_Z)
        .tap(Button::Dash)
        .seconds(1.0)
        .hold(Vec3::NEG_X)
        .seconds(2.0);
    let profile = tuned(|t| (t.orbit.recentre, t.follow.speed_offset) = (true, 0.5));
    let [slow, quick] = [8, 1].map(|stride| {
        let mut rig = Rig::default();
        let frames = scene
            .log
            .iter()
            .step_by(stride)
            .map(|frame| open(&mut rig, &profile, &frame.report.subject(), stride as f32 / 240.0));
        frames.step_by(8 / stride).collect::<Vec<_>>()
    });
    for (slow, quick) in slow.iter().zip(&quick) {
        assert_near!(slow.position.distance(quick.position), 0.0, 0.05);
        assert_near!(slow.forward().distance(quick.forward()), 0.0, 0.03);
    }
}

#[test]
fn motion_inside_the_dead_zones_moves_nothing_and_motion_beyond_is_looked_ahead_of() {
    let (profile, mut rig) = (tuned(|_| {}), Rig::default());
    let first = open(&mut rig, &profile, &walker(Vec3::ZERO, Vec3::ZERO), 0.01);
    for frame in 1..200 {
        let shot =
            open(&mut rig, &profile, &walker(Vec3::X * 0.01 * (0.2 * frame as f32).sin(), Vec3::ZERO), 0.01);
        assert!(
            shot.position.distance(first.position) < 1e-5 && shot.forward().distance(first.forward()) < 1e-5
        );
    }
    let shot = (0..500)
        .map(|frame| open(&mut rig, &profile, &walker(Vec3::X * 0.02 * frame as f32, Vec3::X * 2.0), 0.01))
        .last()
        .unwrap();
    // Half a second at 2 m/s is a metre ahead, and that is in the middle but for the dead zone.
    assert_near!(on_screen(&shot, shot.pivot + Vec3::X).x, 0.0, 0.05);
    assert!(on_screen(&shot, shot.pivot).x < -0.4);
}

#[test]
fn it_keeps_within_its_distance_and_its_pitch() {
    let mut scene = Stage::floor().preset(Tuning::PARKOUR).tune(|t| t.ground.speed = 60.0).start();
    scene.hold(Vec3::X).seconds(2.0).hold(Vec3::NEG_X).seconds(2.0);
    for (shot, frame) in film(&scene, &tuned(|_| {})).iter().zip(&scene.log) {
        assert!(
            shot.position.distance(frame.position) <= 5.001 && shot.position.x <= frame.position.x - 0.25
        );
    }
    for (look, degrees) in [(-9.0, -75.0), (9.0, 45.0)] {
        let shot = Rig::default().step(
            &tuned(|_| {}),
            &walker(Vec3::ZERO, Vec3::ZERO),
            Look::new(0.0, look),
            &Level::default(),
            Tick::hz(60),
        );
        assert_near!(shot.forward().y.asin().to_degrees(), degrees, 0.01);
    }
}

#[test]
fn straight_overhead_and_at_the_target_it_keeps_its_yaw() {
    let mut rig = Rig::default();
    for height in [5.0, 0.7 * 1.8] {
        let profile =
            tuned(|t| (t.orbit.behind, t.orbit.height, t.orbit.max_down_degrees) = (0.0, height, 90.0));
        let shot =
            (0..60).map(|_| open(&mut rig, &profile, &walker(Vec3::ZERO, Vec3::ZERO), 0.02)).last().unwrap();
        assert_near!(shot.position.distance(Vec3::Y * height), 0.0, 1e-4);
        assert_near!(shot.view(Vec3::Y).direction([0.0, 1.0]).distance(Vec3::NEG_Z), 0.0, 1e-3);
    }
}

#[test]
fn recentring_waits_for_the_player_then_swings_behind() {
    let (profile, mut rig) = (tuned(|t| t.orbit.recentre = true), Rig::default());
    let mut step = |look| {
        rig.step(&profile, &walker(Vec3::ZERO, Vec3::NEG_Z), look, &Level::default(), Tick::hz(50));
        rig.heading().angle_between(Vec3::NEG_Z)
    };
    step(Look::new(1.0, 0.0));
    let angles: Vec<_> = (0..225).map(|_| step(Look::NONE)).collect();
    assert_near!(angles[73], 1.0, 1e-4);
    assert_near!(angles[224], 0.01, 1e-3);
}

#[test]
fn a_wide_probe_close_to_a_wall_never_crosses_it_in_a_full_orbit() {
    let (level, mut rig) = (Stage::floor().wall_at_x(0.2).builder().build().unwrap(), Rig::default());
    let profile = tuned(|t| t.collision.radius = 0.3);
    let orbit = (0..720).map(|_| {
        rig.step(&profile, &walker(Vec3::ZERO, Vec3::ZERO), Look::new(TAU / 720.0, 0.0), &level, Tick::hz(60))
            .position
    });
    let positions: Vec<_> = orbit.collect();
    assert!(
        positions.iter().all(|position| position.x < -0.098)
            && positions.iter().any(|position| position.x < -2.9)
    );
}

#[test]
fn it_comes_in_at_once_goes_out_slowly_and_ignores_what_it_is_told_to() {
    let screen =
        |tags| Stage::empty().tagged([-9.0, 0.0, 1.7], [9.0, 9.0, 2.0], tags).builder().build().unwrap();
    let own = [Mover::capsule(ColliderId(4), 0.4, 1.8).at([0.0, 0.9, 0.0])];
    let (profile, mut rig, mut subject) = (tuned(|_| {}), Rig::default(), walker(Vec3::ZERO, Vec3::ZERO));
    subject.filter = subject.filter.ignoring(ColliderId(4));
    let mut behind = |world: &dyn World, seconds: f32| {
        rig.step(&profile, &subject, Look::NONE, world, Tick::new(seconds)).position.z
    };
    assert_near!(behind(&screen(Tags::CAMERA_IGNORE).level().with_movers(&own), 0.01), 3.0, 1e-4);
    assert_near!(behind(&screen(Tags::NONE), 0.001), 1.5, 1e-4);
    assert_near!(behind(&Level::default(), 0.75), 3.0 - 0.15, 1e-3);
}

#[test]
fn a_probe_interval_spares_queries() {
    struct Counting(std::cell::Cell<u32>);
    impl World for Counting {
        fn sweep(&self, _: &surefoot::world::Sweep) -> Option<surefoot::world::Hit> {
            self.0.set(self.0.get() + 1);
            None
        }

        fn contacts(&self, _: &surefoot::world::Overlap, _: &mut dyn FnMut(surefoot::world::Contact)) {}
    }
    let (profile, mut rig, world) =
        (tuned(|t| t.collision.probe_interval = 0.1), Rig::default(), Counting(0.into()));
    (0..60).for_each(|_| {
        _ = rig.step(&profile, &walker(Vec3::ZERO, Vec3::ZERO), Look::NONE, &world, Tick::hz(60))
    });
    assert_eq!(world.0.get(), 10);
}

#[test]
fn steps_jumps_and_crouching_do_not_jolt_either_view() {
    let mut scene = Stage::floor().stairs(8, 0.3, 1.0).start();
    scene.hold(Vec3::X).seconds(2.5).press(Button::Crouch).seconds(0.5).hold(Vec3::X).seconds(0.5);
    let jolt = |heights: Vec<f32>| {
        heights.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f32::max)
    };
    let seen = |scene: &Scene, preset: CameraTuning| {
        jolt(film(scene, &preset.build().unwrap()).iter().map(|shot| shot.position.y).collect())
    };
    let head = jolt(scene.log.iter().map(|frame| frame.position.y + 0.88 * frame.height).collect());
    assert!(
        seen(&scene, CameraTuning::FOLLOW) < 0.12 * head
            && seen(&scene, CameraTuning::FIRST_PERSON) < 0.25 * head
    );
    scene.forget().press(Button::Jump).seconds(1.5);
    assert!(
        seen(&scene, CameraTuning::FOLLOW)
            < 0.2 * jolt(scene.log.iter().map(|frame| frame.position.y).collect())
    );
}

#[test]
fn speed_widens_the_view_a_wall_run_rolls_it_and_one_setting_stops_it_all() {
    let mut scene = Stage::floor()
        .preset(Tuning::PARKOUR)
        .tagged([40.0, 0.0, 0.7], [99.0, 30.0, 2.0], Tags::WALL_RUN)
        .start();
    scene
        .ticks(1)
        .hold(Vec3::X)
        .seconds(2.0)
        .press(Button::Jump)
        .until_mode(Mode::WallRun)
        .seconds(1.0)
        .tap(Button::Dash)
        .seconds(0.15);
    let shots = film(&scene, &CameraTuning::PARKOUR.build().unwrap());
    assert_near!(shots[0].lens.fov.to_degrees(), 60.0, 1e-4);
    assert_near!(shots[115].lens.fov.to_degrees(), 75.0, 0.01);
    let (running, dashing) = (shots[shots.len() - 11], shots[shots.len() - 1]);
    assert_near!(
        running.screen_up().dot(running.forward().cross(Vec3::Y).normalize()).asin().to_degrees(),
        -10.0,
        0.1
    );
    assert!(
        shots[0].effects == Effects::default()
            && running.effects.motion_blur > 0.99
            && running.effects.saturation > 0.99
    );
    assert!(
        running.effects.radial_blur == 0.0
            && dashing.effects.radial_blur > 0.9
            && dashing.effects.aberration > running.effects.aberration
    );

    let mut calm = CameraTuning::PARKOUR;
    calm.comfort.effects = false;
    for shot in film(&scene, &calm.build().unwrap()) {
        assert!(
            shot.effects == Effects::default()
                && shot.lens == shots[0].lens
                && shot.screen_up().dot(shot.forward().cross(Vec3::Y)).abs() < 1e-5
        );
    }
}

#[test]
fn shake_follows_its_seed_and_fades_with_time_and_distance() {
    let (profile, subject) = (tuned(|_| {}), walker(Vec3::ZERO, Vec3::ZERO));
    let swing = |seed: u32, distance: f32| {
        let mut rig = Rig::seeded(seed);
        let rest = open(&mut rig, &profile, &subject, 0.01).forward();
        rig.shake(&profile, 1.0, Vec3::X * distance);
        (0..200)
            .map(|_| open(&mut rig, &profile, &subject, 0.01).forward().distance(rest))
            .collect::<Vec<_>>()
    };
    assert!(
        swing(1, 0.0) == swing(1, 0.0)
            && swing(1, 0.0) != swing(2, 0.0)
            && swing(1, 0.0)[199] < 1e-5
            && swing(1, 25.0)[3] < 1e-6
    );
    assert_near!(swing(1, 10.0)[3] / swing(1, 0.0)[3], 0.5, 0.01);

    let mut scene = Stage::floor().start();
    scene.ticks(1).give(Intent::IDLE.struck(Blow::new([9.0, 0.0, 0.0]))).ticks(3);
    assert_ne!(
        film(&scene, &profile)[2].rotation,
        film(&scene, &tuned(|t| t.comfort.shake = 0.0))[2].rotation
    );
}

#[test]
fn a_blend_eases_to_the_higher_priority_and_does_not_jump_when_interrupted() {
    let (subject, mut director) = (walker(Vec3::ZERO, Vec3::ZERO), Director::default());
    let [far, close, eyes] = [CameraTuning::FOLLOW, CameraTuning::COMBAT, CameraTuning::FIRST_PERSON]
        .map(|preset| open(&mut Rig::default(), &preset.build().unwrap(), &subject, 0.01));
    let frame = |frame: i32| {
        let bids = [
            Candidate::new(0, 1, far),
            Candidate::new(1, if frame >= 10 { 2 } else { 0 }, close),
            Candidate::new(2, if frame >= 35 { 3 } else { 1 }, eyes),
        ];
        director.step(&bids, &subject, &Level::default(), Tick::hz(100))
    };
    let shots: Vec<_> = (0..90).map(frame).collect();
    assert_eq!((shots[9], shots[89]), (far, eyes));
    assert_near!(shots[34].position.distance(far.position.lerp(close.position, 0.5)), 0.0, 1e-4);
    assert_near!(shots[34].lens.fov.to_degrees(), 55.0, 1e-3);
    assert!(
        shots[35].position.distance(shots[34].position) < 0.01
            && shots.windows(2).all(|pair| pair[0].forward().distance(pair[1].forward()) < 0.01)
    );
}

#[test]
fn debug_drawing_shows_the_body_its_probes_its_contacts_and_its_timers() {
    #[derive(Default)]
    struct Page(Vec<(Vec3, Role)>, String);
    impl Sink for Page {
        fn line(&mut self, _: Vec3, to: Vec3, role: Role) {
            self.0.push((to, role));
        }

        fn label(&mut self, _: Vec3, text: std::fmt::Arguments<'_>, _: Role) {
            self.1 = text.to_string();
        }
    }
    let (mut scene, mut page) = (Stage::floor().wall_at_x(1.0).start(), Page::default());
    scene.ticks(1).hold(Vec3::X).tap(Button::Dash).seconds(0.5).tap(Button::Dash).ticks(1);
    scene.hero.draw(&scene.profile, &scene.last().report, &mut page);
    let reach = |role: Role, axis: Vec3| {
        page.0.iter().filter(|line| line.1 == role).map(|line| line.0.dot(axis)).fold(0.0, f32::max)
    };
    [(Role::Body, Vec3::Y, 1.8), (Role::Probe, Vec3::NEG_Y, 0.35), (Role::Contact, Vec3::X, 1.0)]
        .into_iter()
        .for_each(|(role, axis, metres)| assert_near!(reach(role, axis), metres, 1e-3));
    assert_eq!(page.1, "idle, dash buffered 0.10, dash in 1.50");
}
