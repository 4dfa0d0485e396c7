use glam::Vec3;
use surefoot::math::{Acceleration, Gravity, Turning, launch_speed};
use surefoot_tests::{RATES, assert_near, heading};

#[test]
fn a_rigid_body_under_the_force_gains_the_speed_that_the_law_gives() {
    for rate in RATES {
        let (law, seconds, mut velocity) =
            (Acceleration::proportional(4.0, 2.0), 1.0 / rate as f32, Vec3::ZERO);
        for _ in 0..rate {
            velocity += law.force(velocity, heading(45.0) * 10.0, 80.0, seconds) / 80.0 * seconds;
        }
        assert_near!(velocity.length(), 10.0 * (1.0 - (-4f32).exp()), 1e-3, "{rate} Hz");
    }
}

#[test]
fn a_cap_holds_whatever_the_start_or_the_target() {
    let law = Acceleration::constant(50.0, 1.0).capped(3.0);
    assert_near!(law.glide(Vec3::X * 9.0, Vec3::X * 20.0, 0.5).displacement.x, 1.5, 1e-5);
}

#[test]
fn height_and_time_to_apex_give_gravity_and_launch_speed() {
    let gravity = Gravity::for_jump(2.0, 0.5);
    let top = gravity.glide(launch_speed(2.0, gravity.rising), Vec3::Z, 0.5);
    assert_eq!((gravity.rising, top.displacement.z, top.velocity.z), (16.0, 2.0, 0.0));
}

#[test]
fn a_turn_is_limited_or_damped() {
    let after = |turning: Turning| turning.turn(Vec3::X, Vec3::Z, Vec3::Y, 0.25);
    assert_near!(after(Turning::Rate(120f32.to_radians())).distance(heading(30.0)), 0.0, 1e-5);
    assert_near!(after(Turning::HalfLife(0.25)).distance(heading(45.0)), 0.0, 1e-5);
}
