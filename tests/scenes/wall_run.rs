use glam::Vec3;
use surefoot::animation::AnimationValues;
use surefoot::moves::{EventKind, JumpKind, Reason};
use surefoot::world::Tags;
use surefoot::{Button, Character, Intent, Mode, Tick, Tuning};
use surefoot_tests::{RATES, Scene, Stage, assert_near, heading};

use crate::jump::jump_kinds;

/// A wall to the right of a run along +X, 0.3 m from the body.
fn wall(stage: Stage, from: f32, to: f32) -> Stage {
    stage.tagged([from, 0.0, 0.7], [to, 30.0, 2.0], Tags::WALL_RUN)
}

fn leap(stage: Stage) -> Scene {
    let mut scene = stage.spawn([-30.0, 0.0, 0.0]);
    scene.hold(Vec3::X).seconds(1.6).forget().press(Button::Jump);
    scene
}

fn parkour() -> Stage {
    Stage::floor().preset(Tuning::PARKOUR)
}

fn ending(scene: &Scene) -> Option<Reason> {
    let why = |event| {
        if let EventKind::ModeChanged { from: Mode::WallRun, why, .. } = event { Some(why) } else { None }
    };
    scene.events("mode_changed").into_iter().find_map(why)
}

#[test]
fn a_run_sustains_its_speed_under_scaled_gravity_until_its_time_is_up() {
    for rate in RATES {
        let mut scene = leap(wall(parkour(), 4.0, 200.0).hz(rate));
        let start = scene.until_mode(Mode::WallRun).last().position.y - scene.last().moved.y;
        scene.through(Mode::WallRun);
        assert_near!(
            scene.frames_in(Mode::WallRun).map(|frame| frame.moved.x).sum(),
            40.0,
            0.02,
            "{rate} Hz"
        );
        assert_near!(scene.peak() - start, 2.5 * 2.5 / (2.0 * 3.0), 0.01, "{rate} Hz");
        assert_eq!(ending(&scene), Some(Reason::TimedOut));
        assert_eq!(
            scene.until(Character::is_grounded).modes(),
            [Mode::Jump, Mode::WallRun, Mode::Fall, Mode::Run]
        );
    }
}

#[test]
fn the_gap_settles_quickly_and_holds_across_slits_and_bumps() {
    let panels = (0..10).fold(parkour(), |stage, i| wall(stage, 4.0 + 4.0 * i as f32, 7.7 + 4.0 * i as f32));
    let bumpy = (0..9).fold(panels, |stage, i| {
        stage.solid([10.0 + 4.0 * i as f32, 0.0, 0.66], [10.2 + 4.0 * i as f32, 9.0, 0.8])
    });
    for rate in RATES {
        let mut scene = leap(bumpy.clone().hz(rate));
        scene.until_mode(Mode::WallRun).seconds(0.15).forget().seconds(1.5);
        assert_eq!(scene.modes(), [Mode::WallRun], "{rate} Hz");
        assert_near!(scene.most(|frame| (frame.position.z - 0.25).abs()), 0.0, 0.005, "{rate} Hz");
    }
}

#[test]
fn a_run_follows_a_curve_either_way() {
    for (side, rate) in [(1.0, 60), (-1.0, 60), (1.0, 30), (-1.0, 240)] {
        let center = Vec3::new(4.0, 0.0, 0.7 + 15.0 * side);
        let arc: Vec<_> = (0..=60).map(|i| center + heading(side * (3.0 * i as f32 - 90.0)) * 15.0).collect();
        let mut scene = leap(parkour().fence(&arc, 20.0, Tags::WALL_RUN).hz(rate));
        scene.until_mode(Mode::WallRun);
        for tick in 0..rate * 3 / 2 {
            let ahead = scene.velocity().with_y(0.0).normalize();
            scene.give(Intent::toward(ahead)).ticks(1);
            let gap = ((scene.position() - center).with_y(0.0).length() - 15.0) * side - 0.4;
            assert!(
                scene.hero.mode() == Mode::WallRun && (tick < rate / 6 || (-0.01..0.1).contains(&gap)),
                "{side} {rate}: {gap}"
            );
        }
        assert_near!(scene.velocity().with_y(0.0).length(), 20.0, 0.2);
    }
}

#[test]
fn aiming_steers_up_and_down() {
    for pitch in [0.5, -0.5] {
        let mut scene = leap(wall(parkour(), 4.0, 200.0));
        let before = scene.until_mode(Mode::WallRun).velocity().y;
        scene.give(Intent::toward(Vec3::X).aiming([0.8, pitch, 0.0])).seconds(0.5);
        assert_near!(scene.velocity().y - before, (4.0 * pitch - 3.0) * 0.5, 1e-3);
    }
}

#[test]
fn a_run_ends_with_the_wall_or_with_a_kick() {
    let mut scene = leap(wall(parkour(), 4.0, 20.0));
    scene.until_mode(Mode::WallRun).through(Mode::WallRun);
    assert!(ending(&scene) == Some(Reason::SurfaceEnded) && (20.0..20.8).contains(&scene.position().x));

    let mut scene = leap(wall(parkour(), 4.0, 200.0));
    scene.retune(|t| t.air.control = 0.0).until_mode(Mode::WallRun).seconds(0.3).hold(Vec3::NEG_Z).ticks(1);
    assert_eq!((ending(&scene), scene.velocity().z), (Some(Reason::LetGo), -3.0));
}

#[test]
fn a_wall_jump_goes_up_and_outward_even_a_little_late() {
    for (late, kinds) in [(0, &[JumpKind::Wall][..]), (7, &[JumpKind::Wall]), (10, &[])] {
        let mut scene = leap(wall(parkour(), 4.0, 20.0));
        scene.until_mode(Mode::WallRun).hold(Vec3::ZERO).through(Mode::WallRun).ticks(late);
        let start = scene.position().y;
        scene.forget().press(Button::Jump).seconds(0.4);
        assert_eq!(jump_kinds(&scene), kinds);
        if !kinds.is_empty() {
            assert_near!(scene.peak() - start, 1.5, 0.005);
            assert_near!(scene.velocity().with_y(0.0).distance(Vec3::new(20.0, 0.0, -6.0)), 0.0, 0.01);
        }
    }
}

#[test]
fn one_wall_gives_one_jump_between_landings() {
    let mut scene =
        leap(wall(parkour(), 4.0, 300.0).tune(|t| (t.wall_run.jump_away, t.air.control) = (0.5, 5.0)));
    scene.until_mode(Mode::WallRun).hold(heading(20.0)).forget();
    while scene.events("landed").is_empty() {
        scene.tap(Button::Jump).ticks(6);
    }
    assert_eq!(jump_kinds(&scene).iter().filter(|kind| **kind == JumpKind::Wall).count(), 1);
}

#[test]
fn another_wall_renews_the_run_up_to_the_tuned_count_of_jumps() {
    for (allowed, jumps) in [(250, 4), (1, 1)] {
        let alley = wall(parkour(), 4.0, 300.0).tagged([4.0, 0.0, -4.0], [300.0, 30.0, -2.5], Tags::WALL_RUN);
        let mut scene = leap(alley.tune(|t| (t.wall_run.jumps, t.air.control) = (allowed, 0.0)));
        scene.until_mode(Mode::WallRun).forget();
        for _ in 0..4 {
            scene.release(Button::Jump).press(Button::Jump).seconds(0.5);
        }
        assert_eq!(jump_kinds(&scene), vec![JumpKind::Wall; jumps]);
    }
}

#[test]
fn a_run_needs_the_stick_forward_and_a_wall_that_allows_it() {
    let plain = || parkour().solid([4.0, 0.0, 0.7], [200.0, 30.0, 2.0]);
    let runs = |stage: Stage, stick: Vec3| {
        leap(stage).ticks(1).hold(stick).press(Button::Jump).seconds(1.0).modes().contains(&Mode::WallRun)
    };
    assert!(!runs(plain(), Vec3::X) && runs(plain().tune(|t| t.wall_run.any_surface = true), Vec3::X));
    assert!(!runs(wall(parkour(), 4.0, 200.0), Vec3::ZERO));
    assert!(!runs(wall(parkour(), 4.0, 200.0).tune(|t| t.wall_run.enabled = false), Vec3::X));
}

#[test]
fn animation_values_follow_a_run_in_its_first_tick_and_agree_across_rates() {
    let [slow, quick] = [30, 240].map(|rate| {
        let (mut scene, mut values) =
            (leap(wall(parkour(), -40.0, 200.0).hz(rate)), AnimationValues::default());
        scene.hero.teleport([0.0, 5.0, 0.25]);
        scene.hero.set_velocity([20.0, 2.5, 0.0]);
        for frame in &scene.hold(Vec3::X).seconds(0.2).log {
            values.update(&frame.report, 0.1, Tick::hz(rate));
            assert!(
                values.mode == Mode::WallRun
                    && !values.grounded
                    && values.wall_side == 1.0
                    && values.wall_run.right_up > 0.0
            );
        }
        values
    });
    for values in [slow, quick] {
        // Two half-lives leave a quarter.
        assert_near!(values.speed, 0.75, 1e-3);
        assert_near!(values.local_velocity.y, 15.0, 0.01);
        assert_near!(values.wall_run.right_up + values.wall_run.right_down, 0.75, 1e-3);
        assert_eq!(values.wall_run.left_up + values.wall_run.left_down, 0.0);
    }
    assert_near!(slow.vertical_speed, quick.vertical_speed, 0.005);
}
