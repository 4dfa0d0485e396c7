use glam::Vec3;
use surefoot::motor::Warnings;
use surefoot::world::Tags;
use surefoot::{Button, Intent};
use surefoot_tests::{RATES, assert_near, heading, quad};

use super::super::Stage;

#[test]
fn a_wall_keeps_the_speed_along_it() {
    for rate in RATES {
        let mut scene = Stage::floor().wall_at_x(1.0).hz(rate).start();
        scene.hold(heading(45.0)).seconds(2.0).forget().seconds(10.0);
        let along = 5.0 * 45f32.to_radians().sin();
        assert_near!(scene.least(|frame| frame.moved.z) * rate as f32, along, 0.01 * along, "{rate} Hz");
        assert_near!(scene.velocity().z, along, 0.01 * along);
        assert_near!(scene.position().x, 0.6, 0.002);
    }
}

#[test]
fn speed_follows_the_cosine_while_turning_parallel_to_a_wall() {
    let mut scene = Stage::floor().wall_at_x(0.4).start();
    scene.hold(heading(70.0)).seconds(1.0);
    for tenths in (0..=200).rev() {
        let degrees = tenths as f32 / 10.0;
        scene.hold(heading(90.0 - degrees)).ticks(1);
        assert_near!(
            scene.last().moved.length() * 60.0,
            5.0 * degrees.to_radians().cos(),
            0.09,
            "{degrees}°"
        );
    }
}

#[test]
fn a_body_pressed_into_a_corner_is_still() {
    for degrees in [10.0f32, 30.0, 60.0, 90.0, 120.0, 150.0] {
        for (aside, speed, rate) in [(0.0, 5.0, 60), (4.0, 5.0, 240), (-4.0, 20.0, 30)] {
            let tip = Vec3::X * 8.0;
            let walls = [tip - heading(degrees / 2.0) * 30.0, tip, tip - heading(-degrees / 2.0) * 30.0];
            let mut scene = Stage::floor()
                .fence(&walls, 4.0, Tags::NONE)
                .tune(|t| t.ground.speed = speed)
                .hz(rate)
                .start();
            scene.hold(heading(aside)).seconds(5.0).forget().seconds(2.0);
            assert_near!(scene.most(|frame| frame.moved.length()), 0.0, 1e-4, "{degrees}° at {rate} Hz");
            assert_near!(scene.deepest(), 0.0, 0.0025, "{degrees}°");
            assert_near!(
                scene.position().x,
                8.0 - 0.4 / (degrees / 2.0).to_radians().sin(),
                0.03,
                "{degrees}°"
            );
        }
    }
}

#[test]
fn joins_between_flush_panels_take_no_speed() {
    for turn in [0.0, 17.0f32] {
        let panels = (0..40).fold(Stage::floor(), |stage, i| {
            stage.solid([i as f32 - 8.0, 0.0, 0.4], [i as f32 - 7.0, 3.0, 1.4])
        });
        let mut scene =
            panels.transformed(|p| heading(turn) * p.x + Vec3::Y * p.y + heading(turn + 90.0) * p.z).start();
        scene.hold(heading(turn + 30.0)).seconds(1.0).forget().seconds(4.5);
        assert!(scene.least(|frame| frame.moved.dot(heading(turn))) * 60.0 >= 4.28);
    }
}

#[test]
fn a_shallow_approach_with_noisy_normals_stays_within_the_skin() {
    for degrees in [0.5, 1.0, 2.0, 5.0] {
        let mut scene = Stage::floor().wall_at_x(0.45).noisy(2e-4, 1.0).start();
        scene.hold(heading(90.0 - degrees)).seconds(15.0);
        assert!(scene.deepest() <= 0.02, "{degrees}°: {}", scene.deepest());
        assert!(
            scene.position().z > 0.98 * 75.0 && scene.always_grounded(),
            "{degrees}°: {}",
            scene.position()
        );
    }
}

#[test]
fn nothing_tunnels_at_300_metres_a_second() {
    for rate in [30, 60, 240] {
        let sheet =
            quad([[20.0, -5.0, -500.0], [20.0, 50.0, -500.0], [20.0, 50.0, 500.0], [20.0, -5.0, 500.0]]);
        let stage = Stage::floor().mesh(sheet, Tags::NONE).tune(|t| t.air.max_fall_speed = 300.0).hz(rate);
        for height in [0.0, 30.0] {
            let mut scene = stage.clone().spawn([0.0, height, 0.0]);
            scene.give(Intent::at_velocity(heading(10.0) * 300.0)).seconds(0.5);
            assert_near!(scene.most(|frame| frame.position.x), 19.6, 0.003);
        }
        let mut dive = stage.spawn([0.0, 40.0, 0.0]);
        dive.hero.set_velocity(Vec3::NEG_Y * 300.0);
        assert_near!(dive.seconds(0.5).least(|frame| frame.position.y), 0.0, 0.002);
    }
}

#[test]
fn a_ceiling_ends_the_rise_and_keeps_the_run() {
    let mut scene = Stage::floor().solid([-50.0, 2.3, -50.0], [50.0, 3.0, 50.0]).start();
    scene.hold(Vec3::X).seconds(1.0).forget().press(Button::Jump).seconds(0.4);
    assert_near!(scene.peak(), 0.5, 0.002);
    assert_near!(scene.least(|frame| frame.moved.x) * 60.0, 5.0, 0.01);
    assert!(scene.hero.is_grounded());
}

#[test]
fn an_overlap_is_left_by_the_nearest_side_and_gives_no_speed() {
    for (spawn, rest) in [
        ([0.9, 0.0, 0.0], [0.6, 0.0, 0.0]),
        ([1.05, 0.0, 0.0], [1.42, 0.0, 0.0]),
        ([0.0, -0.3, 0.0], [0.0; 3]),
    ] {
        let mut scene = Stage::floor().solid([1.0, 0.0, -5.0], [1.02, 3.0, 5.0]).spawn(spawn);
        scene.seconds(0.5);
        assert_near!(scene.position().distance(rest.into()), 0.0, 0.003, "from {spawn:?}");
        assert_near!(scene.most(|frame| frame.velocity.length()), 0.0, 1e-6);
    }
}

#[test]
fn a_touch_says_what_was_hit_and_how_hard() {
    let mut scene = Stage::floor().tagged([3.0, 0.0, -5.0], [4.0, 3.0, 5.0], Tags::custom(2)).start();
    scene.hold(Vec3::X).seconds(1.0);
    let touch = *scene.log.iter().flat_map(|frame| frame.report.outcome.touches()).next().unwrap();
    assert_eq!((touch.surface.tags, touch.normal), (Tags::custom(2), Vec3::NEG_X));
    assert_near!(touch.speed, 5.0, 1e-3);
    assert_near!(touch.point.x, 3.0, 1e-3);
    assert!(scene.log.iter().all(|frame| frame.report.warnings() == Warnings::NONE));
}

#[test]
fn a_wall_on_another_layer_is_not_there() {
    for (layers, reached) in [(0b11, 2.1), (0b01, 10.0)] {
        let mut scene = Stage::floor().solid([2.5, 0.0, -4.5], [3.5, 2.0, 4.5]).on_layers(0b10).start();
        scene.hero.set_layers(layers);
        assert_near!(
            scene.give(Intent::at_velocity(Vec3::X * 5.0)).seconds(2.0).position().x,
            reached,
            0.003
        );
    }
}

#[test]
fn a_one_way_slab_is_passed_from_below_and_stood_on_from_above() {
    for (top, thickness) in [(1.0, 0.2), (1.1, 0.0), (0.9, 0.8)] {
        let mut scene =
            Stage::floor().tagged([2.0, top - thickness, -5.0], [9.0, top, 5.0], Tags::ONE_WAY).start();
        scene.hold(Vec3::X).seconds(1.0).hold(Vec3::ZERO).seconds(0.5);
        assert_near!(scene.position().x, 5.0, 0.01, "walking in at {top} m");
        assert_near!(scene.peak(), 0.0, 1e-3);
        scene.press(Button::Jump).seconds(1.0);
        assert_near!(scene.peak(), 1.2, 0.005);
        assert_near!(scene.position().y, top, 0.002);
        assert_near!(scene.hold(Vec3::Z).seconds(0.5).position().y, top, 0.002);
        assert_near!(
            scene
                .hold(Vec3::ZERO)
                .press(Button::Drop)
                .seconds(0.2)
                .release(Button::Drop)
                .seconds(1.0)
                .position()
                .y,
            0.0,
            0.002
        );
    }
}

#[test]
fn a_jump_that_falls_short_of_a_one_way_slab_comes_back_down() {
    let mut scene = Stage::floor().tagged([-5.0, 1.1, -5.0], [5.0, 1.3, 5.0], Tags::ONE_WAY).start();
    assert_near!(scene.press(Button::Jump).seconds(1.0).position().y, 0.0, 0.002);
}
