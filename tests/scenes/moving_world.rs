//! Vehicles, crushers, and bodies that are pushed into each other.

use approx::assert_abs_diff_eq;
use glam::Vec3;
use surefoot::camera::{CameraTuning, Look, Rig};
use surefoot::math::Pose;
use surefoot::world::{Movement, Tags};
use surefoot::{Button, Character, Intent, Mode, Tick, Tuning};
use surefoot_level::{Level, LevelBuilder, Placement};
use surefoot_tests::company::{Block, Company};
use surefoot_tests::{assert_near, heading};

const RATES: [u32; 3] = [30, 60, 240];

fn at_rate(blocks: impl Into<Vec<Block>>, places: &[[f32; 3]], rate: u32) -> Company {
    Company::tuned(blocks, places, &Company::TUNING, rate)
}

/// A floor, and walls 20 cm thick whose faces are at x = -4 and 4.
fn carriage() -> [Block; 3] {
    [
        Block::new([-15.0, -0.2, -2.0], [15.0, 0.0, 2.0]),
        Block::new([-4.2, 0.0, -2.0], [-4.0, 4.0, 2.0]),
        Block::new([4.0, 0.0, -2.0], [4.2, 4.0, 2.0]),
    ]
}

/// A wall whose face is at x = 0, with the floor that it slides over.
fn plough(thickness: f32, speed: f32) -> Vec<Block> {
    vec![Block::floor(), Block::new([-thickness, 0.0, -9.0], [0.0, 30.0, 9.0]).moving(Vec3::X * speed)]
}

#[test]
fn the_back_wall_of_a_train_does_not_pass_through_a_passenger() {
    for rate in RATES {
        for speed in [15.0, 30.0, 100.0] {
            let mut train =
                at_rate(carriage().map(|part| part.moving(Vec3::X * speed)), &[[-3.6, 0.0, 0.0]], rate);
            assert_near!(train.seconds(1.0).position(0).x, speed - 3.6, 1e-3, "{speed} m/s at {rate} Hz");
        }
    }
}

#[test]
fn a_passenger_who_jumps_at_the_front_wall_lands_where_he_was() {
    for rate in RATES {
        let mut train = at_rate(carriage().map(|part| part.moving(Vec3::X * 10.0)), &[[3.0, 0.0, 0.0]], rate);
        train.give(0, Intent::toward(Vec3::X)).seconds(1.0).give(0, Intent::IDLE).seconds(0.5);
        train.give(0, Intent::IDLE.holding(Button::Jump)).seconds(1.5);
        assert_near!(train.position(0).x, 33.6, 2e-3, "{rate} Hz");
        assert_eq!((train.count(0, "jumped"), train.count(0, "landed")), (1, 1));
    }
}

#[test]
fn a_passenger_stays_inside_a_train_that_stops_dead_or_turns_back() {
    for rate in RATES {
        for after in [0.0, -30.0] {
            // The change comes in the middle of a tick, and the velocity is the one at the tick's end.
            let script = move |time: f32| {
                let (before, since) = (time.min(0.51), (time - 0.51).max(0.0));
                let speed = if since > 0.0 { after } else { 30.0 };
                Movement::at(Pose::at(Vec3::X * (30.0 * before + after * since))).moving(Vec3::X * speed)
            };
            let places = [[-3.6, 0.0, 0.0], [3.6, 0.0, 0.0]];
            let mut train = at_rate(carriage().map(|part| part.scripted(script)), &places, rate);
            let end = 30.0 * 0.51 + after * 0.49;
            assert_near!(train.seconds(1.0).position(0).x, end - 3.6, 2e-3, "{after} m/s at {rate} Hz");
            assert_near!(train.position(1).x, end + 3.6, 2e-3, "{after} m/s at {rate} Hz");
        }
    }
}

#[test]
fn a_rider_stays_on_a_lift_that_stops_dead_or_turns_back() {
    for (rate, after) in RATES.into_iter().zip([0.0, -20.0, -5.0]) {
        let script = move |time: f32| {
            let since = (time - 0.51).max(0.0);
            let height = 20.0 * time.min(0.51) + after * since;
            Movement::at(Pose::at(Vec3::Y * height)).moving(Vec3::Y * if since > 0.0 { after } else { 20.0 })
        };
        let mut lift = at_rate([Block::floor().scripted(script)], &[[0.0; 3]], rate);
        lift.give(0, Intent::toward(Vec3::X)).seconds(1.0);
        assert_near!(lift.position(0).y, 20.0 * 0.51 + after * 0.49, 1e-3, "{rate} Hz");
        assert_eq!(lift.count(0, "landed"), 0);
    }
}

#[test]
fn a_wall_of_any_thickness_and_speed_pushes_a_body_on_the_ground_or_in_the_air() {
    for rate in RATES {
        for (thickness, speed) in [(0.001, 100.0), (5.0, 100.0), (0.05, 7.0), (1.0, 0.3)] {
            for height in [0.0, 20.0] {
                let mut scene = at_rate(plough(thickness, speed), &[[0.5, height, 0.0]], rate);
                let case = format!("{thickness} m at {speed} m/s, {height} m up, {rate} Hz");
                assert_near!(scene.seconds(1.0).position(0).x, speed + 0.4, 2e-3, "{case}");
                // The wall takes nothing from a fall, and gives a body in the air its own speed.
                assert_near!(scene.position(0).y, (height - 10.0f32).max(0.0), 2e-3, "{case}");
                assert_near!(
                    scene.character(0).velocity().x,
                    if height > 0.0 { speed } else { 0.0 },
                    1e-3,
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_wall_that_hits_a_body_is_a_touch_at_their_closing_speed() {
    let mut scene = Company::new(plough(0.1, 60.0), &[[0.9, 0.0, 0.0], [50.0, 0.0, 0.0]]);
    let touch = scene.tick().report(0).outcome.touches()[0];
    assert_eq!((touch.normal, touch.speed, touch.surface_velocity), (Vec3::X, 60.0, Vec3::X * 60.0));
}

#[test]
fn a_fast_blade_sweeps_a_body_along_and_never_passes_through() {
    for rate in RATES {
        // At 5 m out, 15 rad/s is 75 m/s.
        let blade = Block::new([-9.0, 0.1, -0.01], [9.0, 3.0, 0.01]).spinning(Vec3::Y * 15.0);
        let mut scene = at_rate([Block::floor(), blade], &[[5.0, 0.0, -1.0]], rate);
        while scene.tick().position(0).length() < 8.0 {
            let ahead = heading(-(15.0 * scene.time()).to_degrees() - 90.0);
            assert!(
                scene.position(0).dot(ahead) > 0.39 && scene.time() < 60.0,
                "{rate} Hz, {} s",
                scene.time()
            );
        }
    }
}

#[test]
fn a_wall_pushes_a_body_up_a_kerb_and_along_another_wall() {
    for (speed, rate) in [(1.0, 60), (40.0, 30)] {
        let mut blocks = plough(0.2, speed);
        blocks.push(Block::new([2.0, 0.0, -9.0], [90.0, 0.3, 9.0]));
        let mut scene = at_rate(blocks, &[[0.5, 0.0, 0.0]], rate);
        let end = scene.seconds(8.0 / speed).position(0);
        assert_near!(end.distance(Vec3::new(8.4, 0.3, 0.0)), 0.0, 0.01, "{speed} m/s");
        assert_eq!(scene.count(0, "crushed"), 0);
        scene.assert_solid();
    }
}

#[test]
fn a_walker_keeps_up_steadily_with_a_wall_that_draws_back() {
    let wall = Block::new([1.0, 0.0, -9.0], [2.0, 3.0, 9.0]).moving(Vec3::X * 2.0);
    let mut scene = Company::new([Block::floor(), wall], &[[0.0; 3]]);
    scene.give(0, Intent::toward(Vec3::X)).seconds(1.0);
    for _ in 0..30 {
        assert_abs_diff_eq!(scene.tick().character(0).velocity().x, 2.0, epsilon = 1e-3);
        assert_abs_diff_eq!(scene.position(0).x, 0.6 + 2.0 * scene.time(), epsilon = 1e-3);
    }
}

#[test]
fn a_landing_on_a_rising_lift_is_at_their_closing_speed() {
    for rate in RATES {
        let mut scene = at_rate([Block::floor().moving(Vec3::Y * 10.0)], &[[0.0, 20.0, 0.0]], rate);
        // They meet when 10 t + 10 t² is 20, after a second.
        while scene.tick().report(0).outcome.landing.is_none() {}
        assert_near!(scene.report(0).outcome.landing.unwrap().impact_speed, 30.0, 0.7, "{rate} Hz");
        assert_near!(scene.seconds(1.0).position(0).y, 10.0 * scene.time(), 1e-3, "{rate} Hz");
    }
}

#[test]
fn a_crusher_passes_and_leaves_the_body_on_the_floor() {
    for rate in RATES {
        for (thickness, speed) in [(1.0, 0.5), (0.02, 3.0), (6.0, 60.0)] {
            let slab = Block::new([-2.0, 2.0, -2.0], [2.0, 2.0 + thickness, 2.0]).moving(Vec3::NEG_Y * speed);
            let mut scene = at_rate([Block::floor(), slab], &[[0.0; 3]], rate);
            while scene.tick().time() < (3.0 + thickness) / speed + 0.1 {
                assert_near!(scene.position(0).length(), 0.0, 0.003, "{speed} m/s at {rate} Hz");
            }
            assert_eq!((scene.count(0, "crushed"), scene.report(0).warnings().is_empty()), (1, true));
            scene.assert_solid();
        }
    }
}

#[test]
fn a_lift_does_not_push_a_body_through_a_ceiling() {
    for rate in RATES {
        for (speed, start) in [(0.02, 2.15), (1.0, 0.3), (40.0, 0.3)] {
            let lift = Block::new([-2.0, start - 0.2, -2.0], [2.0, start, 2.0]).moving(Vec3::Y * speed);
            let ceiling = Block::new([-9.0, 4.0, -9.0], [9.0, 4.05, 9.0]);
            let mut scene = at_rate([Block::floor(), ceiling, lift], &[[0.0, start, 0.0]], rate);
            while scene.tick().time() < 6.0 {
                assert!(scene.position(0).y < 2.203, "{} at {speed} m/s and {rate} Hz", scene.position(0));
            }
            assert_eq!((scene.count(0, "crushed"), scene.position(0).y.abs() < 1e-3), (1, true));
            scene.assert_solid();
        }
    }
}

#[test]
fn a_row_is_pushed_as_a_row() {
    for rate in RATES {
        for speed in [1.0, 100.0] {
            // In no order, so that the push cannot travel down the row by luck.
            let order = [5, 0, 7, 2, 6, 1, 4, 3];
            let places = order.map(|place| [1.0 + place as f32, 0.0, 0.0]);
            let mut scene = at_rate(plough(0.1, speed), &places, rate);
            scene.seconds(100.0f32.min(4.0 * speed) / speed).assert_solid();
            for (index, place) in order.into_iter().enumerate() {
                let expected = speed * scene.time() + 0.4 + 0.8 * place as f32;
                assert_near!(scene.position(index).x, expected, 0.01, "{speed} m/s at {rate} Hz");
            }
        }
    }
}

#[test]
fn a_row_that_meets_the_level_stays_apart_and_the_wall_passes() {
    for (speed, rate) in [(1.0, 60), (50.0, 30)] {
        let mut blocks = plough(0.5, speed);
        blocks.push(Block::new([6.0, 0.0, -9.0], [6.05, 9.0, 9.0]));
        let mut scene = at_rate(blocks, &[[1.0, 0.0, 0.0], [2.5, 0.0, 0.0], [4.0, 0.0, 0.0]], rate);
        scene.seconds(10.0 / speed).assert_solid();
        for (index, end) in [4.0, 4.8, 5.6].into_iter().enumerate() {
            assert_near!(scene.position(index).x, end, 0.03, "{speed} m/s");
            assert_eq!(scene.count(index, "crushed"), 1, "{index} at {speed} m/s");
        }
    }
}

#[test]
fn a_platform_does_not_carry_one_body_into_another() {
    let wall = Block::new([3.0, 0.05, -9.0], [3.1, 3.0, 9.0]);
    let mut scene = Company::new([Block::floor().moving(Vec3::X * 8.0), wall], &[[0.0; 3], [1.5, 0.0, 0.0]]);
    scene.seconds(2.0).assert_solid();
    assert_abs_diff_eq!(scene.position(0).x, 1.8, epsilon = 0.01);
    assert!(scene.events.is_empty(), "{:?}", scene.events);
}

#[test]
fn one_who_stands_on_another_rides_with_it_and_falls_when_it_walks_away() {
    for velocity in [Vec3::Y * 3.0, Vec3::NEG_Y * 9.0, Vec3::new(40.0, 1.0, 0.0)] {
        for way in [1.0, -1.0] {
            let mut scene = Company::new([Block::floor().moving(velocity)], &[[0.1, 2.0, 0.0], [0.0; 3]]);
            scene.hero().set_world_velocity(velocity);
            let rider = scene.seconds(3.0).position(0) - scene.position(1);
            assert_near!(rider.distance(Vec3::new(0.1, 1.794, 0.0)), 0.0, 0.01, "at {velocity}");
            assert!(scene.character(0).is_grounded() && scene.count(0, "landed") == 1);

            scene.give(1, Intent::toward(Vec3::X * way)).seconds(2.0).assert_solid();
            let [fallen, walked] = [0, 1].map(|index| scene.position(index) - velocity * scene.time());
            assert!(
                fallen.y.abs() < 1e-3 && fallen.x.abs() < 0.9 && walked.x.abs() > 8.0,
                "{fallen} {walked}"
            );
        }
    }
}

#[test]
fn a_croucher_under_a_rider_stays_down_until_that_has_gone() {
    let mut scene = Company::new([Block::floor()], &[[0.0, 3.0, 0.0], [0.0; 3]]);
    scene.give(1, Intent::IDLE.holding(Button::Crouch)).seconds(1.5).give(1, Intent::IDLE).seconds(1.5);
    assert_abs_diff_eq!(scene.position(0).y, 1.0, epsilon = 0.01);
    assert_eq!(scene.character(1).mode(), Mode::Crouch);
    scene.give(0, Intent::toward(Vec3::X)).seconds(1.0).assert_solid();
    assert_eq!(scene.character(1).body().height(), 1.8);
}

#[test]
fn two_who_dash_at_each_other_meet_at_any_rate() {
    for rate in [5, 10, 30] {
        let mut scene =
            Company::tuned([Block::floor()], &[[-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]], &Tuning::PARKOUR, rate);
        for (index, way) in [(0, Vec3::X), (1, Vec3::NEG_X)] {
            scene.give(index, Intent::toward(way).holding(Button::Dash));
        }
        assert_near!(scene.seconds(0.6).position(1).x - scene.position(0).x, 0.8, 0.01, "{rate} Hz");
    }
}

#[test]
fn a_jump_in_coyote_time_keeps_the_platforms_velocity() {
    let velocity = Vec3::new(0.0, 4.0, 7.0);
    let mut scene =
        Company::new([Block::new([-1.0, -0.2, -1.0], [1.0, 0.0, 1.0]).moving(velocity)], &[[0.0; 3]]);
    while scene.give(0, Intent::toward(Vec3::X)).tick().character(0).is_grounded() {}
    scene.seconds(0.05).give(0, Intent::toward(Vec3::X).holding(Button::Jump)).tick();
    let own = Vec3::new(5.0, 48f32.sqrt() - 20.0 / 60.0, 0.0);
    assert_abs_diff_eq!(scene.character(0).velocity().distance(own + velocity), 0.0, epsilon = 1e-3);
}

#[test]
fn a_game_can_set_or_cancel_the_inherited_velocity() {
    let aboard = || Company::new([Block::floor().moving([9.0, 2.0, 0.0])], &[[0.0; 3]]);
    let mut sprung = aboard();
    sprung.tick().hero().set_world_velocity(Vec3::Y * 12.0);
    let start = sprung.position(0);
    assert_abs_diff_eq!(
        (sprung.seconds(0.5).position(0) - start).distance(Vec3::Y * 3.5),
        0.0,
        epsilon = 1e-3
    );

    let mut jumper = aboard();
    let own = jumper.give(0, Intent::IDLE.holding(Button::Jump)).tick().character(0).body().own_velocity();
    jumper.hero().set_world_velocity(own);
    assert_eq!(jumper.character(0).velocity(), own);
}

#[test]
fn reversed_gravity_turns_a_body_in_place_and_lands_it_on_the_ceiling() {
    for headroom in [1.81, 4.0] {
        let ceiling = Block::new([-9.0, headroom, -9.0], [9.0, headroom + 0.02, 9.0]);
        let mut scene = Company::new([Block::floor(), ceiling], &[[0.0; 3]]);
        scene.tick().hero().set_up(Vec3::NEG_Y);
        scene.seconds(1.0).assert_solid();
        assert_abs_diff_eq!(scene.position(0).distance(Vec3::Y * headroom), 0.0, epsilon = 1e-3);
    }
}

#[test]
fn gravity_that_turns_across_a_narrow_passage_leaves_the_body_short_and_unburied() {
    for ticks in [1, 10, 90] {
        let walls = [-0.62, 0.6].map(|x| Block::new([x, 0.0, -3.0], [x + 0.02, 9.0, 3.0]));
        let mut scene = Company::new([&[Block::floor()], &walls[..]].concat(), &[[0.0; 3]]);
        for tick in 1..=ticks {
            let angle = std::f32::consts::FRAC_PI_2 * tick as f32 / ticks as f32;
            scene.tick().hero().set_up([-angle.sin(), angle.cos(), 0.0]);
        }
        scene.seconds(1.0).assert_solid();
        assert_near!(scene.position(0).x, 0.6, 0.01, "over {ticks} ticks");
        assert!(scene.character(0).body().height() < 1.23 && scene.count(0, "crushed") == 0);
    }
}

#[test]
fn a_body_that_turns_over_beside_another_does_not_enter_it() {
    let mut scene = Company::new([Block::floor()], &[[0.0; 3], [0.85, 0.0, 0.0]]);
    scene.tick().hero().set_up(Vec3::X);
    scene.seconds(0.2).assert_solid();
}

#[test]
fn the_eyes_keep_their_height_on_a_lift_and_on_a_slope() {
    let camera = CameraTuning::FIRST_PERSON.build().unwrap();
    let slope = Movement::at(Pose::default().turned(surefoot::math::Rotation::about(Vec3::Z, 0.5)));
    for ground in [Block::floor().moving(Vec3::Y * 5.0), Block::floor().scripted(move |_| slope)] {
        let (mut scene, mut rig) = (Company::new([ground], &[[0.0, 0.2, 0.0]]), Rig::default());
        scene.give(0, Intent::toward(Vec3::X));
        for _ in 0..60 {
            // Two ticks to a frame.
            let subject = scene.tick().tick().report(0).subject();
            let shot = rig.step(&camera, &subject, Look::NONE, &Level::default(), Tick::hz(30));
            assert_abs_diff_eq!(shot.position.y - scene.position(0).y, 0.88 * 1.8, epsilon = 1e-3);
        }
    }
}

#[test]
fn a_ship_that_crushes_its_passenger_still_holds_him_up() {
    let (mut ship, mut quay) = (LevelBuilder::new(), LevelBuilder::new());
    ship.add_box([0.0, -0.5, 0.0], [60.0, 1.0, 9.0], Tags::NONE);
    ship.add_box([-1.0, 1.5, 0.0], [0.2, 3.0, 9.0], Tags::NONE);
    quay.add_box([2.0, 1.0, 0.0], [0.3, 0.3, 20.0], Tags::NONE);
    let (ship, quay) = (ship.build().unwrap(), quay.build().unwrap());
    let (profile, mut hero, mut crushes) = (Company::TUNING.build().unwrap(), Character::at(Vec3::ZERO), 0);
    for tick in 0..240 {
        let movement = Movement::at(Pose::at(Vec3::X * tick as f32 / 30.0)).moving(Vec3::X * 2.0);
        let placements = [Placement::moving(1, ship.level(), movement)];
        let report =
            hero.step(&profile, &Intent::IDLE, &quay.level().with_placements(&placements), Tick::hz(60));
        crushes += report.events().iter().filter(|event| event.kind.name() == "crushed").count();
        assert!(hero.is_grounded() && hero.position().y.abs() < 0.005, "{} in tick {tick}", hero.position());
    }
    // The beam's face is at 1.85 m.
    assert_abs_diff_eq!(hero.position().x, 1.45, epsilon = 0.03);
    assert_eq!(crushes, 1);
}

#[test]
fn a_lift_that_raises_a_stack_into_a_ceiling_passes_the_lower_body() {
    for (speed, rate) in [(2.0, 60), (40.0, 30)] {
        let lift = Block::new([-2.0, -0.5, -2.0], [2.0, -0.2, 2.0]).moving(Vec3::Y * speed);
        let ceiling = Block::new([-9.0, 4.5, -9.0], [9.0, 4.6, 9.0]);
        let mut scene = at_rate([Block::floor(), ceiling, lift], &[[0.0; 3], [0.0, 1.8, 0.0]], rate);
        scene.seconds(4.0).assert_solid();
        assert_eq!(scene.count(0, "crushed"), 1, "at {speed} m/s");
        assert_near!(scene.position(0).y, 0.0, 1e-3, "at {speed} m/s");
    }
}

#[test]
fn a_wall_that_wedges_a_body_between_two_others_passes_and_leaves_them_apart() {
    for (speed, rate) in [(1.0, 60), (6.0, 60), (30.0, 30)] {
        for aside in [0.0, 0.1, 0.25] {
            // The two stand in the corners of a bay, with no room for the third between them.
            let mut blocks = plough(0.5, speed);
            blocks.push(Block::new([4.0, 0.0, -9.0], [4.1, 3.0, 9.0]));
            blocks.push(Block::new([3.0, 0.0, 1.0], [4.0, 3.0, 1.1]));
            blocks.push(Block::new([3.0, 0.0, -1.1], [4.0, 3.0, -1.0]));
            let places = [[1.0, 0.0, aside], [3.6, 0.0, 0.6], [3.6, 0.0, -0.6]];
            let mut scene = at_rate(blocks, &places, rate);
            scene.seconds(6.0 / speed).assert_solid();
            assert_eq!(scene.count(0, "crushed"), 1, "{aside} m aside at {speed} m/s");
        }
    }
}

#[test]
fn a_full_cabin_that_turns_back_crushes_none_of_those_who_are_in_the_air() {
    for aside in [0.0, 0.05, 0.2] {
        let shuttle = |time: f32| {
            let velocity = Vec3::X * if time <= 0.25 { 20.0 } else { -20.0 };
            Movement::at(Pose::at(Vec3::X * (5.0 - 20.0 * (time - 0.25).abs()))).moving(velocity)
        };
        let cabin = [
            Block::new([-2.1, -0.1, -2.1], [2.1, 0.0, 2.1]),
            Block::new([-2.1, 0.0, -2.1], [-2.0, 5.0, 2.1]),
            Block::new([2.0, 0.0, -2.1], [2.1, 5.0, 2.1]),
            Block::new([-2.1, 0.0, -2.1], [2.1, 5.0, -2.0]),
            Block::new([-2.1, 0.0, 2.0], [2.1, 5.0, 2.1]),
        ];
        let place = |index: u8| {
            let (across, along) = (f32::from(index % 4), f32::from(index / 4));
            [1.5 - along, 0.0, 0.85 * across - 1.5 + aside * along]
        };
        let places: Vec<_> = (0..12).map(place).collect();
        let mut scene = Company::new(cabin.map(|block| block.scripted(shuttle)), &places);
        scene.intents.fill(Intent::IDLE.holding(Button::Jump));
        scene.seconds(1.5).assert_solid();
        assert!(scene.events.iter().all(|event| event.1 != "crushed"), "{aside} m aside");
    }
}
