//! Holds, water and ceilings as artists build them.

use glam::Vec3;
use surefoot::intent::Blow;
use surefoot::world::Tags;
use surefoot::{Button, Intent, Mode, Tuning};
use surefoot_tests::{RATES, Scene, Stage, assert_near};

fn has_stood_at(scene: &Scene, height: f32) -> bool {
    scene.log.iter().any(|frame| frame.report.feedback.grounded && (frame.position.y - height).abs() < 0.1)
}

#[test]
fn a_bevelled_ledge_and_a_fence_are_taken_as_a_square_edge_is() {
    let bevelled = [(2.0, 0.0), (12.0, 0.0), (12.0, 3.0), (2.08, 3.0), (2.0, 2.86)];
    let fence = [(2.0, 0.0), (2.04, 0.0), (2.04, 3.0), (2.0, 3.0)];
    for rate in RATES {
        for outline in [&bevelled[..], &fence] {
            let stage = Stage::floor().prism(outline, (-4.0, 4.0), Tags::LEDGE).preset(Tuning::ADVENTURE);
            let mut scene = stage.hz(rate).start();
            scene.hold(Vec3::X).seconds(0.2).press(Button::Jump).seconds(1.8);
            assert!(has_stood_at(&scene, 3.0), "{rate} Hz: {:?}", scene.modes());
        }
    }
}

#[test]
fn a_slim_slab_is_hung_from_as_a_thick_one_is() {
    for rate in RATES {
        for thickness in [0.02, 0.1, 0.3] {
            let slab = Stage::floor().tagged([2.0, 3.0 - thickness, -9.0], [30.0, 3.0, 9.0], Tags::LEDGE);
            let mut scene = slab.hz(rate).spawn([1.55, 0.0, 0.0]);
            scene.press(Button::Jump).seconds(0.3).hold(Vec3::X).press(Button::Jump).seconds(1.5);
            assert!(scene.modes().ends_with(&[Mode::Hang, Mode::Mantle, Mode::Run]), "{:?}", scene.modes());
            assert_near!(scene.position().y, 3.0, 0.002, "{rate} Hz, {thickness} m");
        }
    }
}

#[test]
fn a_ladder_that_stops_short_ends_straight_on_top() {
    for rate in RATES {
        let wall = Stage::floor().solid([2.0, 0.0, -9.0], [90.0, 4.0, 9.0]);
        let mut scene = wall.tagged([1.85, 0.0, -0.3], [2.0, 3.9, 0.3], Tags::CLIMB).hz(rate).start();
        scene.hold(Vec3::X).seconds(4.0);
        assert_near!(scene.position().y, 4.0, 0.002, "{rate} Hz");
        assert_near!(scene.most(|frame| frame.position.z.abs()), 0.0, 0.001, "{rate} Hz");
    }
}

#[test]
fn a_shimmy_crosses_the_joins_in_a_ledge() {
    for rate in RATES {
        let piece = |stage: Stage, index: u8| {
            let (z, top) = (f32::from(index) - 0.5, 3.0 - 0.02 * f32::from(index % 2));
            stage.tagged([1.0 + 0.02 * f32::from(index % 3), 0.0, z], [5.0, top, z + 0.95], Tags::LEDGE)
        };
        let mut scene = (0..8).fold(Stage::floor(), piece).hz(rate).start();
        scene.hold(Vec3::X).seconds(0.5).press(Button::Jump).until_mode(Mode::Hang);
        scene.hold(Vec3::Z).forget().seconds(4.0);
        assert_eq!(scene.modes(), [Mode::Hang], "{rate} Hz");
        assert_near!(scene.position().z, 1.5 * 4.0, 0.2, "{rate} Hz");
    }
}

/// A floating body has three quarters of its 1.8 m under water.
#[test]
fn water_that_touches_or_overlaps_is_one_body() {
    for (lower_top, upper_bottom) in [(-4.0, -4.0), (-3.0, -5.0), (-4.002, -4.0), (-0.5, -0.6)] {
        let lower = Stage::empty().tagged([-9.0, -10.0, -9.0], [9.0, lower_top, 9.0], Tags::WATER);
        let mut scene =
            lower.tagged([-9.0, upper_bottom, -9.0], [9.0, 0.0, 9.0], Tags::WATER).spawn([0.0, -9.0, 0.0]);
        scene.press(Button::Jump).seconds(10.0);
        assert_eq!(scene.modes(), [Mode::Swim]);
        assert_near!(scene.position().y, -1.35, 0.01, "joined at {lower_top}");
    }
}

#[test]
fn a_swimmer_crosses_from_one_volume_to_the_next() {
    let pool = |stage: Stage, index: u8| {
        let x = 2.0 * f32::from(index) - 1.0;
        stage.tagged([x, -9.0, -9.0], [x + 2.0, 0.0, 9.0], Tags::WATER)
    };
    let mut scene = (0..9).fold(Stage::empty(), pool).spawn([0.0, -1.35, 0.0]);
    scene.hold(Vec3::X).seconds(5.0);
    assert_eq!(scene.modes(), [Mode::Swim]);
    assert_near!(scene.least(|frame| frame.position.y), -1.35, 0.01);
}

#[test]
fn a_stunned_swimmer_floats() {
    for rate in RATES {
        let sea = Stage::empty().tagged([-9.0, -30.0, -9.0], [9.0, 0.0, 9.0], Tags::WATER);
        let mut scene = sea.hz(rate).spawn([0.0, -1.35, 0.0]);
        let mut blow = Blow::new(Vec3::X * 2.0);
        blow.stun = Some(1.0);
        scene.seconds(1.0).give(Intent::IDLE.struck(blow)).seconds(2.0);
        assert_eq!(scene.modes(), [Mode::Swim, Mode::Stunned, Mode::Swim]);
        assert_near!(scene.most(|frame| (frame.position.y + 1.35).abs()), 0.0, 0.01, "{rate} Hz");
    }
}

#[test]
fn a_head_that_clips_a_corner_is_nudged_or_stopped_and_never_flung() {
    for rate in RATES {
        for overlap in [0.02, 0.1, 0.2, 0.3, 0.39] {
            let ceiling = Stage::floor().solid([0.4 - overlap, 2.2, -9.0], [9.0, 9.0, 9.0]);
            let mut scene = ceiling.preset(Tuning::PLATFORMER).hz(rate).start();
            scene.press(Button::Jump).seconds(2.0);
            assert!(scene.position().x > -0.3, "{rate} Hz, {overlap} m: {}", scene.position());
        }
    }
}

#[test]
fn grazing_a_lip_in_a_jump_costs_no_speed() {
    for rate in RATES {
        let mut grazes = 0;
        for step in 0..40u8 {
            // The feet pass 0.8 m after 0.146 s, which is 2.9 m on. The round foot touches a nearer lip.
            let face = 2.75 + 0.02 * f32::from(step);
            let block = Stage::floor().solid([face, 0.0, -9.0], [90.0, 0.8, 9.0]);
            let mut scene = block.tune(|t| t.ground.speed = 20.0).hz(rate).start();
            scene.hero.set_velocity(Vec3::X * 20.0);
            scene.hold(Vec3::X).press(Button::Jump).seconds(0.8);
            let slowest = scene.least(|frame| frame.moved.x) * rate as f32;
            assert_near!(slowest, 20.0, 0.2, "{rate} Hz, lip at {face}");
            assert_near!(scene.peak(), 1.2, 0.02, "{rate} Hz, lip at {face}");
            grazes += u32::from(scene.most(|frame| frame.report.outcome.step_rise) > 0.0);
        }
        assert!(grazes > 0, "{rate} Hz: no lip was touched");
    }
}

/// The changes of direction between ticks, and the changes of mode.
fn unrest(scene: &Scene) -> (usize, usize) {
    let turns_back = |pair: &&[surefoot_tests::Frame]| {
        pair[1].moved.length() > 1e-4 && pair[0].moved.dot(pair[1].moved) < 0.0
    };
    (scene.log.windows(2).filter(turns_back).count(), scene.modes().len() - 1)
}

#[test]
fn a_body_wedged_after_a_dash_lies_still_in_one_mode() {
    let walls = |half: f32| {
        let tip = Vec3::X * 4.0;
        let arm = |sign: f32| tip - surefoot_tests::heading(sign * half) * 12.0;
        Stage::floor().fence(&[arm(-1.0), tip, arm(1.0)], 5.0, Tags::NONE)
    };
    let roof = |rise: f32| {
        Stage::floor().prism(
            &[(0.0, 1.81 + 2.0 * rise), (9.0, 1.81 - 7.0 * rise), (9.0, 9.0), (0.0, 9.0)],
            (-90.0, 90.0),
            Tags::NONE,
        )
    };
    let ramp_under_roof = |rise: f32| {
        Stage::floor().solid([-9.0, 2.0, -90.0], [30.0, 3.0, 90.0]).prism(
            &[(1.0, 0.0), (9.0, 0.0), (9.0, 8.0 * rise)],
            (-90.0, 90.0),
            Tags::NONE,
        )
    };
    let stages = [7.0, 12.0, 25.0, 44.0]
        .map(walls)
        .into_iter()
        .chain([0.05, 0.2].map(roof))
        .chain([0.08, 0.3, 0.8].map(ramp_under_roof));
    for (index, stage) in stages.enumerate() {
        for (rate, degrees) in
            RATES.into_iter().flat_map(|rate| [0.0, 1.0, 4.0, 20.0].map(|degrees| (rate, degrees)))
        {
            let mut scene = stage.clone().hz(rate).start();
            scene
                .hold(surefoot_tests::heading(degrees))
                .press(Button::Dash)
                .seconds(1.5)
                .forget()
                .seconds(1.5);
            let (turns, changes) = unrest(&scene);
            assert!(
                turns <= 1 && changes <= 1,
                "wedge {index}, {rate} Hz, {degrees}°: {turns} turns, {:?}",
                scene.modes()
            );
        }
    }
}

#[test]
fn a_sideways_stick_neither_drops_nor_pulls_up_at_a_step_in_the_wall() {
    for rate in RATES {
        for offset in [-0.2, -0.08, 0.1, 0.2] {
            let near = Stage::floor().tagged([1.0, 0.0, -9.0], [5.0, 3.0, 1.5], Tags::LEDGE);
            let mut scene =
                near.tagged([1.0 + offset, 0.0, 1.5], [5.0, 3.0, 30.0], Tags::LEDGE).hz(rate).start();
            scene.hold(Vec3::X).seconds(0.5).press(Button::Jump).until_mode(Mode::Hang);
            assert_eq!(
                scene.hold(Vec3::Z).forget().seconds(3.0).modes(),
                [Mode::Hang],
                "{rate} Hz, {offset} m"
            );
        }
    }
}

#[test]
fn a_climb_tops_out_round_a_cornice() {
    for rate in RATES {
        for overhang in [0.05, 0.1, 0.15, 0.2, 0.3] {
            let wall = Stage::floor().tagged([2.0, 0.0, -9.0], [90.0, 3.85, 9.0], Tags::CLIMB);
            let mut scene =
                wall.tagged([2.0 - overhang, 3.85, -9.0], [90.0, 4.0, 9.0], Tags::CLIMB).hz(rate).start();
            assert_near!(
                scene.hold(Vec3::X).seconds(4.0).position().y,
                4.0,
                0.002,
                "{rate} Hz, {overhang} m"
            );
        }
    }
}

#[test]
fn a_climber_waits_while_someone_stands_on_top() {
    for tuning in ["adventure", "freerun"] {
        let text = format!(
            "format = 1
            seconds = 6
            platform = [
                {{ size = [20, 1, 20], position = [0, -0.5, 0] }},
                {{ size = [4, 4, 4], position = [4, 2, 0], tags = ['climb'] }},
            ]
            character = [
                {{ spawn = [0, 0, 0], tuning = '{tuning}', input = [{{ at = 0, move = [1, 0, 0] }}] }},
                {{ spawn = [2.4, 4, 0] }},
            ]"
        );
        let scenario = surefoot_sim::Scenario::parse(&text, "taken.toml").unwrap();
        let mut simulation = surefoot_sim::Simulation::new(&scenario);
        while simulation.step() {
            let mode = simulation.actors()[0].character().mode();
            assert!(matches!(mode, Mode::Run | Mode::Idle | Mode::Climb), "{tuning}: {mode}");
        }
    }
}
