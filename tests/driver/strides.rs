//! Gaits that play in place or go other ways, and the starts, stops and turns between them.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;
use surefoot::agent::{AgentTuning, Status};
use surefoot_adapter::{ClipId, RootClip, Transition};
use surefoot_tests::mannequin::{self, Figure, Walk, posed};
use surefoot_tests::model::{Model, Show};
use surefoot_tests::{RATES, Stage, assert_near, heading};

#[test]
fn the_feet_give_a_gaits_velocity_and_strides_whatever_the_joints_are_called() {
    let sideways = Walk { velocity: Vec3::X * 0.8, ..Walk::WALK };
    let nameless = mannequin::skeleton(|name| format!("bone {}", name.len()));
    for skeleton in [mannequin::model().skeleton, nameless] {
        for walk in [Walk::WALK, Walk::RUN, sideways] {
            let motion = walk.motion();
            let clip = RootClip::of_skeleton(&skeleton, motion.duration, &*motion.sample).unwrap();
            let feet = clip.footfalls().unwrap();
            assert_near!(feet.velocity.distance(walk.velocity), 0.0, 0.01 * walk.velocity.length());
            assert_eq!(feet.strides, u32::from(walk.strides));
            let mid_stance = (0.5 * walk.duty - walk.phase) * walk.stride_time;
            assert_near!((feet.phase_at(mid_stance) + 0.5).fract(), 0.5, 0.02);
        }
    }
    assert_eq!(mannequin::model().bake(&posed(1.0, |_| Figure::default())).footfalls(), None);
}

fn sent(model: &Model, rate: u32, goal: Vec3, tune: impl FnOnce(&mut AgentTuning)) -> Show {
    let mut tuning = AgentTuning::HUMANOID;
    tuning.travel.speed = 1.2;
    tune(&mut tuning);
    let mut show = Show::new(model, &Stage::floor().hz(rate), Vec3::ZERO);
    show.errand = Some((tuning.build().unwrap(), goal));
    show
}

#[test]
fn a_gait_in_place_moves_an_agent_at_its_own_speed_or_a_stated_one() {
    for (stated, speed) in [(0.0, 1.2), (2.0, 2.0)] {
        let model = mannequin::model()
            .with(Walk::WALK.motion(), |clips, clip| clips.add_gait(clip.at_speed(stated), 0));
        let mut show = sent(&model, 60, Vec3::X * 90.0, |t| t.travel.speed = speed);
        assert_near!(show.seconds(3.0).performer.character.velocity().x, speed, 0.01);
        assert_near!(show.performer.gait().unwrap().rate, 1.0, 0.01);
    }
}

#[test]
fn gaits_are_blended_by_direction_so_that_the_planted_foot_stands_still() {
    let going = |velocity: Vec3| Walk { velocity, ..Walk::WALK }.motion();
    let ways = [Vec3::Z * 1.2, Vec3::X * 0.9, Vec3::NEG_Z, Vec3::NEG_X * 0.9];
    let model = ways.into_iter().fold(mannequin::model(), |model, way| model.gait(going(way)));
    // It faces +X, so its left is -Z.
    for (degrees, gaits) in
        [(0.0, &[0][..]), (-90.0, &[1]), (180.0, &[2]), (90.0, &[3]), (-30.0, &[0, 1]), (140.0, &[2, 3])]
    {
        let mut show = sent(&model, 60, heading(degrees) * 90.0, |t| t.travel.speed = 1.0);
        show.face = Some(Vec3::X * 1e5);
        show.places_feet = false;
        show.seconds(2.0).forget().seconds(2.0);
        let mut shown: Vec<_> =
            show.performer.gait().unwrap().gaits().filter(|gait| gait.1 > 0.01).map(|gait| gait.0).collect();
        shown.sort_unstable();
        assert_eq!(shown, gaits, "{degrees}°");
        assert_near!(show.performer.character.velocity().distance(heading(degrees)), 0.0, 0.02, "{degrees}°");
        let toe = show.joint("toe.l");
        let mut speeds: Vec<_> = show
            .log
            .windows(2)
            .map(|pair| (pair[1].joints[toe] - pair[0].joints[toe]).with_y(0.0).length() * 60.0)
            .collect();
        speeds.sort_by(f32::total_cmp);
        // It is down for 60% of the time, though these two seconds are no whole number of strides.
        assert_near!(speeds[speeds.len() * 2 / 5], 0.0, 0.06, "{degrees}°");
    }
}

/// The start gains 1.2 m/s evenly in a second, the stop loses it in 1.5 s, and the turn goes a right angle to the left.
fn with_transitions() -> Model {
    let ahead = |metres: f32| Figure { root: Vec3::Z * metres, ..Figure::default() };
    let turn = |time: f32| Figure { turn: FRAC_PI_2 * 0.5 * (1.0 - (PI * time).cos()), ..Figure::default() };
    let clips = [
        (Transition::Start, posed(1.3, move |time| ahead(0.6 * (time - 0.3).max(0.0).powi(2)))),
        (Transition::Stop, posed(2.0, move |time| ahead(0.9 - 0.4 * (1.5 - time).max(0.0).powi(2)))),
        (Transition::Turn, posed(1.0, turn)),
    ];
    clips.into_iter().fold(mannequin::model().gait(Walk::WALK.motion()), |model, (kind, motion)| {
        model.with(motion, |clips, clip| clips.add_transition(kind, clip).unwrap())
    })
}

#[test]
fn an_agent_turns_starts_walks_and_stops_on_its_goal_with_no_gap_in_its_speed() {
    let [start, stop, turn] = [0, 1, 2].map(ClipId::Transition);
    for rate in RATES {
        for (degrees, metres) in [(0.0, 6.0), (90.0, 6.0), (-60.0, 4.0), (175.0, 5.0), (0.0, 1.0)] {
            let goal = heading(degrees) * metres;
            let mut show = sent(&with_transitions(), rate, goal, |_| {});
            let case = format!("{rate} Hz, {metres} m at {degrees}°");
            assert_near!(show.seconds(11.0).position().distance(goal), 0.0, 0.002, "{case}");
            assert_eq!(show.performer.agent().status(), Status::Arrived);
            let mut expected = vec![turn, start, ClipId::Gait(0), stop];
            expected.retain(|id| (*id != turn || degrees != 0.0) && (*id != ClipId::Gait(0) || metres > 1.0));
            assert_eq!(
                show.shown().into_iter().filter(|id| *id != ClipId::Idle).collect::<Vec<_>>(),
                expected,
                "{case}"
            );

            let speeds: Vec<_> =
                show.log.windows(2).map(|pair| pair[0].feet.distance(pair[1].feet) * rate as f32).collect();
            let first = speeds.iter().position(|speed| *speed > 0.2).unwrap();
            let last = speeds.iter().rposition(|speed| *speed > 0.2).unwrap();
            let hardest =
                speeds[first..=last].windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            assert!(hardest < 0.03 + 3.0 / rate as f32, "{case}: its speed jumps by {hardest}");
        }
    }
}

#[test]
fn a_turn_to_the_other_side_is_mirrored() {
    for (goal, is_mirrored) in [(Vec3::NEG_Z, false), (Vec3::Z, true)] {
        let mut show = sent(&with_transitions(), 60, goal * 5.0, |_| {});
        let layer = show.seconds(0.5).log.last().unwrap().layers[0];
        assert_eq!((layer.clip_id, layer.is_mirrored), (ClipId::Transition(2), is_mirrored));
        assert_near!(show.performer.character.facing().angle_between(goal), 0.25 * PI, 0.15);
    }
}

/// From rest to rest at 1,000°/s², a right angle takes 2 √0.09 s and peaks at 300° a second.
#[test]
fn an_agents_turn_builds_up_and_eases_out() {
    for rate in RATES {
        let mut show =
            sent(&mannequin::model(), rate, Vec3::Z * 500.0, |t| t.travel.turn_acceleration_degrees = 1000.0);
        let (mut before, mut speed, mut fastest) = (0.0, 0.0f32, 0.0f32);
        for _ in 0..rate {
            let facing = show.seconds(0.0).performer.character.facing();
            let angle = facing.z.atan2(facing.x).to_degrees();
            let now = (angle - before) * rate as f32;
            assert!(
                (now - speed).abs() * rate as f32 <= 1000.0 + 0.002 * (rate * rate) as f32 && angle < 90.2,
                "{rate} Hz"
            );
            (before, speed, fastest) = (angle, now, fastest.max(now));
        }
        assert_near!(fastest, 300.0, 1000.0 / rate as f32, "{rate} Hz");
        assert_near!(before, 90.0, 0.1, "{rate} Hz");
    }
}

#[test]
fn a_turn_keeps_to_the_agents_limit_and_a_slow_one_is_not_being_stuck() {
    let plain = mannequin::model().gait(Walk::WALK.motion());
    for (model, acceleration) in [(with_transitions(), 0.0), (plain, 30.0)] {
        let goal = Vec3::new(-4.0, 0.0, 1.0);
        let mut show = sent(&model, 60, goal, |agent| {
            agent.travel.turn_degrees = 90.0;
            agent.travel.turn_acceleration_degrees = acceleration;
        });
        for _ in 0..900 {
            let before = show.performer.character.facing();
            let performer = &show.seconds(0.0).performer;
            assert!(before.angle_between(performer.character.facing()).to_degrees() < 92.0 / 60.0);
            assert_ne!(performer.agent().status(), Status::Stuck);
        }
        assert_near!(show.position().distance(goal), 0.0, 0.02);
    }
}

#[test]
fn an_agent_that_backs_to_its_goal_reports_no_slip() {
    let mut show = sent(&mannequin::model().gait(Walk::WALK.motion()), 60, Vec3::X * -6.0, |_| {});
    show.face = Some(Vec3::X * 100.0);
    assert!(show.seconds(2.0).position().x < -1.0);
    assert_near!(show.performer.slip(), 0.0, 1e-4);
}
