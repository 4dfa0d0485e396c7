//! Ice, mud, conveyors and currents. The body runs at 5 m/s and speeds up and brakes at 40 m/s². Gravity is 20.

use approx::assert_abs_diff_eq;
use glam::Vec3;
use surefoot::math::{Pose, Rotation};
use surefoot::motor::Warnings;
use surefoot::world::{Material, Movement, Tags};
use surefoot::{Button, Intent, Mode};
use surefoot_tests::company::{Block, Company};
use surefoot_tests::{RATES, assert_near};

const ICE: Material = Material::PLAIN.with_grip(0.1);

fn on(ground: Block, rate: u32) -> Company {
    Company::tuned([ground], &[[0.0; 3]], &Company::TUNING, rate)
}

#[test]
fn grip_scales_speeding_up_and_stopping() {
    for rate in RATES {
        let mut scene = on(Block::floor().of(ICE), rate);
        let speed = scene.give(0, Intent::toward(Vec3::X)).seconds(1.0).character(0).velocity().x;
        assert_near!(speed, 4.0, 1e-3, "{rate} Hz");
        let start = scene.seconds(1.0).position(0).x;
        assert_near!(
            scene.give(0, Intent::IDLE).seconds(2.0).position(0).x - start,
            25.0 / 8.0,
            2e-3,
            "{rate} Hz"
        );
    }
}

#[test]
fn mud_scales_the_speed_of_a_stick_and_of_an_agent_and_is_reported_by_its_number() {
    for intent in [Intent::toward(Vec3::X), Intent::at_velocity(Vec3::X * 5.0)] {
        let mut scene = on(Block::floor().of(Material::PLAIN.with_speed_scale(0.5).with_id(7)), 60);
        assert_abs_diff_eq!(
            scene.give(0, intent).seconds(1.0).character(0).velocity().x,
            2.5,
            epsilon = 1e-4
        );
        assert_eq!(scene.report(0).material.map(|material| material.id), Some(7));
        assert_eq!(scene.give(0, intent.holding(Button::Jump)).tick().report(0).material, None);
    }
}

#[test]
fn ice_slides_down_a_slope_by_coulombs_law_and_plain_ground_does_not() {
    for rate in RATES {
        for (material, degrees) in [(ICE, 20.0f32), (ICE, 4.0), (Material::PLAIN.with_grip(0.99), 40.0)] {
            let tilt = Movement::at(Pose::default().turned(Rotation::about(Vec3::Z, degrees.to_radians())));
            let mut scene = Company::tuned(
                [Block::floor().of(material).scripted(move |_| tilt)],
                &[[0.0, 0.3, 0.0]],
                &Company::TUNING,
                rate,
            );
            while !scene.character(0).is_grounded() {
                scene.tick();
            }
            scene.hero().set_velocity(Vec3::ZERO);
            let (start, (sin, cos)) = (scene.position(0), degrees.to_radians().sin_cos());
            let slid = 0.5 * 20.0 * (sin - material.grip * cos).max(0.0) * 4.0;
            assert_near!(
                scene.seconds(2.0).position(0).distance(start),
                slid,
                0.002 + 0.002 * slid,
                "{degrees}° at {rate} Hz"
            );
            assert!(scene.character(0).is_grounded() && scene.position(0).y <= start.y + 1e-4);
        }
    }
}

#[test]
fn a_belt_carries_and_a_jump_from_it_keeps_its_speed() {
    for rate in RATES {
        let mut scene = on(Block::floor().of(Material::PLAIN.with_velocity(Vec3::X * 2.0)), rate);
        assert_near!(scene.seconds(1.0).position(0).x, 2.0, 1e-3, "{rate} Hz");
        assert_eq!(scene.character(0).mode(), Mode::Idle);
        scene.give(0, Intent::IDLE.holding(Button::Jump)).seconds(0.5);
        assert!(!scene.character(0).is_grounded());
        assert_near!(scene.position(0).x, 3.0, 1e-3, "{rate} Hz");
        assert_near!(scene.seconds(0.5).position(0).x, 4.0, 1e-3, "{rate} Hz");
    }
}

#[test]
fn a_belt_presses_a_queue_against_a_wall_and_crushes_nobody() {
    let belt = Block::floor().of(Material::PLAIN.with_velocity(Vec3::X * 6.0));
    let wall = Block::new([4.0, 0.0, -9.0], [4.1, 3.0, 9.0]);
    let mut scene = Company::new([belt, wall], &[[0.0; 3], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
    scene.seconds(2.0).assert_solid();
    assert_abs_diff_eq!(scene.position(0).x, 2.0, epsilon = 0.01);
    assert!(scene.events.is_empty());
}

#[test]
fn a_current_takes_a_swimmer_along_afloat_or_on_the_bottom() {
    for intent in [Intent::IDLE, Intent::IDLE.holding(Button::Crouch)] {
        let river = Block::new([-90.0, 0.0, -90.0], [90.0, 3.0, 90.0]).tagged(Tags::WATER).moving(Vec3::ZERO);
        let mut scene = Company::new(
            [Block::floor(), river.of(Material::PLAIN.with_velocity(Vec3::Z * 2.0))],
            &[[0.0; 3]],
        );
        // Against a drag of 4, it falls behind the water by 2 / 4 m in all.
        assert_abs_diff_eq!(scene.give(0, intent).seconds(4.0).position(0).z, 7.5, epsilon = 0.01);
        assert_eq!(scene.character(0).mode(), Mode::Swim);
    }
}

#[test]
fn a_material_that_is_not_finite_is_flagged_and_counts_as_plain() {
    let mut scene = on(Block::floor().of(Material::PLAIN.with_grip(f32::NAN)), 60);
    assert_eq!(scene.give(0, Intent::toward(Vec3::X)).seconds(1.0).character(0).velocity().x, 5.0);
    assert_eq!(scene.report(0).warnings(), Warnings::BAD_ANSWER);
}

#[test]
fn a_belt_throws_its_rider_onto_ice_at_its_speed() {
    let belt =
        Block::new([-9.0, -1.0, -9.0], [2.0, 0.0, 9.0]).of(Material::PLAIN.with_velocity(Vec3::X * 5.0));
    let rink = Block::new([2.0, -1.0, -9.0], [90.0, 0.0, 9.0]).of(Material::PLAIN.with_grip(0.0));
    let mut scene = Company::new([belt, rink], &[[0.0; 3]]);
    assert_abs_diff_eq!(scene.seconds(3.0).position(0).x, 15.0, epsilon = 0.01);
}
