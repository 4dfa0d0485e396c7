//! Other axes, far places, locked planes, teleports and shifted origins.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use surefoot::math::Rotation;
use surefoot::world::Tags;
use surefoot::{Button, Intent, Mode};
use surefoot_tests::{Scene, assert_near, heading};

use super::super::Stage;

fn course() -> Stage {
    let ramp = [(6.0, 0.0), (12.0, 0.0), (12.0, 3.0)];
    Stage::floor()
        .solid([2.0, 0.0, -9.0], [4.0, 0.3, 9.0])
        .prism(&ramp, (-9.0, 9.0), Tags::NONE)
        .solid([-9.0, 0.0, 2.0], [40.0, 9.0, 3.0])
}

fn play(scene: &mut Scene, turn: Rotation) {
    scene.hero.set_up(turn * Vec3::Y);
    scene
        .hold(turn * heading(15.0))
        .seconds(4.5)
        .press(Button::Jump)
        .seconds(1.0)
        .hold(turn * heading(-100.0))
        .seconds(1.0);
}

#[test]
fn any_up_axis_gives_the_same_path() {
    let mut upright = course().start();
    play(&mut upright, Rotation::IDENTITY);
    for turn in [
        Rotation::about(Vec3::X, PI),
        Rotation::about(Vec3::X, FRAC_PI_2),
        Rotation::about([1.0, 2.0, -3.0], 1.1),
    ] {
        let mut turned = course().transformed(|point| turn * point).start();
        play(&mut turned, turn);
        for (a, b) in upright.log.iter().zip(&turned.log) {
            assert_near!((turn * a.position).distance(b.position), 0.0, 0.005, "{turn:?} at {}", a.position);
        }
    }
}

#[test]
fn the_same_path_holds_far_from_the_origin() {
    let far = Vec3::new(5000.0, 0.0, -5000.0);
    let (mut here, mut there) =
        (course().hz(240).start(), course().transformed(|point| point + far).hz(240).spawn(far));
    play(&mut here, Rotation::IDENTITY);
    play(&mut there, Rotation::IDENTITY);
    assert!(here.log.iter().zip(&there.log).all(|(a, b)| a.position.distance(b.position - far) < 0.005));
}

#[test]
fn a_slow_walk_far_from_the_origin_covers_its_distance() {
    let mut scene =
        Stage::floor().transformed(|point| point + Vec3::X * 5000.0).hz(240).spawn([5000.0, 0.0, 0.0]);
    assert_near!(scene.give(Intent::at_velocity(Vec3::X * 0.05)).seconds(20.0).position().x, 5001.0, 0.001);
}

#[test]
fn a_locked_plane_holds_against_slanted_walls_and_sideways_input() {
    let wall = [Vec3::new(3.0, 0.0, -3.0), Vec3::new(9.0, 0.0, 3.0)];
    let mut scene = Stage::floor().fence(&wall, 3.0, Tags::NONE).start();
    scene.hero.lock_to_plane(Vec3::Z);
    scene.hold(heading(30.0)).seconds(2.0).press(Button::Jump).press(Button::Dash).seconds(2.0);
    assert_eq!(scene.most(|frame| frame.position.z.abs()), 0.0);
    assert_near!(scene.position().x, 6.0 - 0.4 * 2f32.sqrt(), 0.005);
}

#[test]
fn a_teleport_ends_the_move_and_stands_on_the_first_tick() {
    let mut scene = course().start();
    scene.hold(Vec3::NEG_X).press(Button::Dash).ticks(3).hold(Vec3::ZERO).hero.teleport([3.0, 0.31, 0.0]);
    scene.forget().seconds(0.5);
    assert_eq!(scene.modes(), [Mode::Idle]);
    assert_near!(scene.position().distance(Vec3::new(3.0, 0.3, 0.0)), 0.0, 1e-3);
    assert!(scene.always_grounded() && scene.events("landed").is_empty());
}

#[test]
fn shifting_the_origin_changes_nothing_else() {
    let shift = Vec3::new(-1024.0, 8.0, 512.0);
    let [plain, shifted] = [Vec3::ZERO, shift].map(|shift| {
        let mut scene = course().start();
        scene.hold(heading(15.0)).seconds(1.5).press(Button::Jump).ticks(5);
        scene.restage(&course().transformed(|point| point + shift));
        scene.hero.shift_origin(shift);
        scene.seconds(3.0);
        (scene.position() - shift, scene.modes())
    });
    assert_near!(plain.0.distance(shifted.0), 0.0, 0.002);
    assert_eq!(plain.1, shifted.1);
}
