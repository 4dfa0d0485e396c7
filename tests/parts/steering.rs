use glam::Vec3;
use surefoot::Tick;
use surefoot::steering::*;
use surefoot_tests::{RATES, assert_near, heading};

fn other(position: Vec3, velocity: Vec3) -> Member {
    Member::new(0, position, velocity, 0.4)
}

/// Each tick's position, velocity and points passed.
fn fly(path: &Path<'_>, vehicle: &Vehicle, rate: u32, seconds: u32) -> Vec<(Vec3, Vec3, u32)> {
    let (mut position, mut velocity, mut progress) = (Vec3::ZERO, Vec3::ZERO, Progress::default());
    let step = |_| {
        let glide =
            vehicle.steer(velocity, progress.follow(path, vehicle, position, Tick::hz(rate)), Tick::hz(rate));
        (position, velocity) = (position + glide.displacement, glide.velocity);
        (position, velocity, progress.passed())
    };
    (0..rate * seconds).map(step).collect()
}

#[test]
fn seek_flee_pursue_and_evade_aim_as_geometry_says() {
    assert_eq!(
        (seek(Vec3::X, Vec3::X * 4.0, 2.0), flee(Vec3::X, Vec3::X * 4.0, 2.0)),
        (Vec3::X * 2.0, Vec3::X * -2.0)
    );
    // A 3-4-5 triangle: they meet after one second.
    assert_near!(
        pursue(Vec3::ZERO, &other(Vec3::X * 4.0, Vec3::Z * 3.0), 5.0).distance(Vec3::new(4.0, 0.0, 3.0)),
        0.0,
        1e-5
    );
    assert_near!(
        evade(Vec3::ZERO, &other(Vec3::X * 8.0, Vec3::Z * 8.0), 1.0)
            .distance(-Vec3::new(2.0, 0.0, 1.0).normalize()),
        0.0,
        1e-6
    );
    assert_eq!(seek(Vec3::X, Vec3::X, 2.0), Vec3::ZERO);
}

#[test]
fn a_flock_parts_gathers_and_aligns() {
    let flock = [other(Vec3::X, Vec3::Z), other(Vec3::X * 3.0, Vec3::Y)];
    assert_eq!(separation(Vec3::ZERO, flock, 2.0, 4.0), Vec3::X * -2.0);
    assert_eq!(
        (cohesion(Vec3::ZERO, flock, 9.0), alignment(flock, 9.0)),
        (Vec3::X * 2.0, Vec3::new(0.0, 0.5, 0.5))
    );
    assert_eq!(cohesion(Vec3::ZERO, [], 9.0), Vec3::ZERO);
}

#[test]
fn wishes_blend_by_weight_or_take_their_turn() {
    assert_eq!(by_weight([(Vec3::X, 6.0), (Vec3::Z, 8.0)], 5.0), Vec3::new(3.0, 0.0, 4.0));
    assert_eq!(by_priority([Vec3::X * 3.0, Vec3::Z * 9.0, Vec3::Y], 5.0), Vec3::new(3.0, 0.0, 2.0));
}

#[test]
fn a_wander_follows_its_seed_at_any_rate_and_within_its_spread() {
    let stroll = |seed: u32, rate: u32| {
        let mut wander = Wander::new(seed);
        (0..20 * rate).map(|_| wander.step(Vec3::X, Vec3::Y, 1.0, 0.7, Tick::hz(rate))).collect::<Vec<_>>()
    };
    let angles = || stroll(1, 30).into_iter().map(|way| way.z.atan2(way.x));
    assert!(
        angles().all(|angle| angle.abs() <= 1.0)
            && angles().any(|angle| angle > 0.3)
            && angles().any(|angle| angle < -0.3)
    );
    assert_near!(stroll(1, 30)[599].distance(stroll(1, 240)[4799]), 0.0, 1e-3);
    assert_ne!(stroll(1, 30), stroll(2, 30));
}

#[test]
fn mass_force_speed_and_turn_rate_all_limit_a_vehicle() {
    let truck = Vehicle::new(10.0).powered(2000.0, 8000.0);
    assert_eq!(truck.steer(Vec3::ZERO, Vec3::X * 99.0, Tick::new(0.5)).velocity, Vec3::X * 2.0);
    assert_eq!(truck.force(Vec3::ZERO, Vec3::X * 99.0, Tick::new(0.5)), Vec3::X * 8000.0);
    assert_eq!(truck.steer(Vec3::X * 9.0, Vec3::X * 99.0, Tick::new(1.0)).velocity, Vec3::X * 10.0);
    let turned =
        Vehicle::new(10.0).turning(30f32.to_radians()).steer(Vec3::X, heading(80.0), Tick::new(0.5)).velocity;
    assert_near!(turned.normalize().distance(heading(15.0)), 0.0, 1e-5);
    let eased =
        Vehicle::new(20.0).responding(12.0).steer(Vec3::ZERO, Vec3::Y * 20.0, Tick::new(0.1)).velocity;
    assert_near!(eased.y, 20.0 * (1.0 - (-1.2f32).exp()), 1e-4);
}

#[test]
fn every_vehicle_comes_to_rest_on_the_end_without_passing_it() {
    let plain = Vehicle::new(20.0);
    for (vehicle, rate) in
        [plain, plain.responding(12.0), plain.powered(10.0, 60.0), plain.responding(2.0).powered(1.0, 9.0)]
            .into_iter()
            .flat_map(|vehicle| RATES.map(|rate| (vehicle, rate)))
    {
        let flight = fly(&Path::new(&[Vec3::X * 50.0]), &vehicle, rate, 14);
        assert_near!(
            flight.iter().map(|state| state.0.x).fold(0.0, f32::max),
            50.0,
            0.01,
            "{vehicle:?} at {rate} Hz"
        );
        assert_near!(flight.last().unwrap().1.length(), 0.0, 0.01, "{vehicle:?} at {rate} Hz");
    }
}

#[test]
fn a_flyer_passes_within_its_radius_of_each_point_in_the_same_time_at_any_rate() {
    let points = [[40.0, 10.0, 0.0], [40.0, 30.0, 40.0], [0.0, 5.0, 30.0], [60.0, 5.0, 35.0]].map(Vec3::from);
    let times = RATES.map(|rate| {
        let flight = fly(&Path::new(&points).within(2.0), &Vehicle::new(20.0).responding(12.0), rate, 14);
        assert!(points.iter().all(|point| flight.iter().any(|state| state.0.distance(*point) <= 2.0)));
        flight.iter().position(|state| state.0.distance(points[3]) < 0.5).unwrap() as f32 / rate as f32
    });
    assert!(times.iter().all(|time| (time / times[6] - 1.0).abs() < 0.02), "{times:?}");
}

#[test]
fn a_radius_tighter_than_the_turning_circle_never_makes_an_orbit() {
    let points: Vec<_> = (1..=12).map(|index| heading(130.0 * index as f32) * 15.0).collect();
    let flight =
        fly(&Path::new(&points).within(0.1), &Vehicle::new(30.0).turning(1.0).powered(1.0, 40.0), 30, 90);
    assert!(flight.is_sorted_by_key(|state| state.2));
    assert_near!(flight.last().unwrap().0.distance(points[11]), 0.0, 0.05);
}

#[test]
fn a_path_loops_or_goes_back_and_forth_through_repeated_points() {
    let points = [Vec3::X * 4.0, Vec3::X * 4.0, Vec3::Z * 4.0, Vec3::X * -4.0];
    for (repeat, order) in [
        (Repeat::Once, &[0, 2, 3][..]),
        (Repeat::Loop, &[0, 2, 3, 0, 2, 3]),
        (Repeat::BackAndForth, &[0, 2, 3, 2, 0, 2]),
    ] {
        let flight = fly(&Path::new(&points).repeating(repeat), &Vehicle::new(4.0).walking(Vec3::Y), 60, 9);
        let mut visits: Vec<_> = flight
            .iter()
            .filter_map(|state| points.iter().position(|point| point.distance(state.0) <= 0.5))
            .collect();
        visits.dedup();
        assert_eq!(&visits[..visits.len().min(6)], order);
    }
    for (points, end) in [(&[][..], Vec3::ZERO), (&[Vec3::X; 3], Vec3::X)] {
        let flight = fly(&Path::new(points).repeating(Repeat::Loop), &Vehicle::new(4.0), 60, 2);
        assert_near!(flight[119].0.distance(end) + flight[119].1.length(), 0.0, 1e-4);
    }
}
