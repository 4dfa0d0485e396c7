//! What is drawn: a clip for each mode, blends, parts and mirrors.

use glam::Vec3;
use surefoot::intent::Blow;
use surefoot::world::Tags;
use surefoot::{Button, Mode};
use surefoot_adapter::{ActionOptions, ClipId, ClipRole};
use surefoot_tests::mannequin::{self, Figure, Walk, posed};
use surefoot_tests::model::{Model, Motion, Show};
use surefoot_tests::{Stage, assert_near};

fn arms(left: f32, right: f32) -> Motion {
    posed(0.5, move |_| Figure { arms: [left, right], ..Figure::default() })
}

fn runner() -> Model {
    mannequin::model().gait(Walk::WALK.motion()).gait(Walk::RUN.motion())
}

fn with_roles(roles: &[ClipRole]) -> Model {
    roles.iter().fold(runner(), |model, role| model.role(*role, arms(0.1 * *role as u8 as f32, 0.0)))
}

fn roles_shown(show: &Show) -> Vec<&'static str> {
    let name = |id: ClipId| if let ClipId::Role(role) = id { Some(role.name()) } else { None };
    show.shown().into_iter().filter_map(name).collect()
}

/// Each scene, with the clips that it shows when there is one for every role, and when there are only a fall and a crouch.
type Tour = (Stage, fn(&mut Show), &'static [&'static str], &'static [&'static str]);

fn tours() -> Vec<Tour> {
    let block = |height: f32, tags: Tags| Stage::floor().tagged([1.0, 0.0, -9.0], [90.0, height, 9.0], tags);
    let wall = |z: f32| {
        Stage::floor()
            .tagged([-9.0, 0.0, z - 0.5], [90.0, 9.0, z + 0.5], Tags::WALL_RUN)
            .tune(|t| t.wall_run.enabled = true)
    };
    let leap: fn(&mut Show) = |show| _ = show.hold(Vec3::X).seconds(0.4).set(Button::Jump, true).seconds(1.2);
    let run: fn(&mut Show) = |show| _ = show.hold(Vec3::X).seconds(1.5);
    let crouch: fn(&mut Show) =
        |show| _ = show.set(Button::Crouch, true).seconds(0.6).hold(Vec3::X).seconds(0.5);
    let slide: fn(&mut Show) =
        |show| _ = show.hold(Vec3::X).seconds(0.5).set(Button::Crouch, true).seconds(0.4);
    let blow: fn(&mut Show) = |show| {
        show.intent.blow = Some(Blow::new(Vec3::X).stunning(0.5));
        show.seconds(1.0).intent.blow = Some(Blow::new(Vec3::Y * 6.0));
        show.seconds(0.5);
    };
    let sea = Stage::empty().tagged([-90.0, -9.0, -90.0], [90.0, 1.35, 90.0], Tags::WATER);
    vec![
        (
            Stage::floor(),
            |show| _ = show.set(Button::Jump, true).seconds(2.0),
            &["take_off", "fall", "land"],
            &["fall"],
        ),
        (Stage::floor(), crouch, &["crouch", "crouch_walk"], &["crouch"]),
        (Stage::floor().tune(|t| t.slide.enabled = true), slide, &["slide"], &["crouch"]),
        (Stage::floor(), |show| _ = show.set(Button::Dash, true).seconds(0.5), &["dash"], &[]),
        (wall(1.0), leap, &["wall_run_right"], &[]),
        (wall(-1.0), leap, &["wall_run_left"], &[]),
        (block(3.0, Tags::LEDGE), leap, &["take_off", "hang", "mantle"], &["fall", "crouch"]),
        (block(9.0, Tags::CLIMB), run, &["climb"], &["fall"]),
        (block(1.0, Tags::NONE).tune(|t| t.vault.enabled = true), run, &["vault"], &["fall"]),
        (sea, |show| _ = show.seconds(0.5).hold(Vec3::X).seconds(1.0), &["tread", "swim"], &["fall"]),
        (Stage::floor(), blow, &["stunned", "launched"], &["fall"]),
    ]
}

#[test]
fn each_mode_shows_its_own_clip_or_one_that_stands_in_and_moves_alike_with_either() {
    let models = [with_roles(ClipRole::ALL), with_roles(&[ClipRole::Fall, ClipRole::Crouch]), runner()];
    for (stage, play, own, stand_ins) in tours() {
        let [full, sparse, bare] = models.each_ref().map(|model| {
            let mut show = Show::new(model, &stage, Vec3::ZERO);
            play(&mut show);
            show
        });
        assert_eq!(roles_shown(&full), own);
        assert_eq!(roles_shown(&sparse), stand_ins, "for {own:?}");
        assert_eq!(full.performer.character.hash(), bare.performer.character.hash());
        for frame in &full.log {
            assert_near!(frame.layers.iter().map(|layer| layer.weight).sum(), 1.0, 1e-4);
        }
    }
}

#[test]
fn one_wall_run_is_mirrored_for_the_other_side() {
    let model = runner().role(ClipRole::WallRunLeft, arms(1.5, 0.0));
    let [right, left] = [4, 5].map(|tour| {
        let (stage, play, ..) = tours().swap_remove(tour);
        let mut show = Show::new(&model, &stage, Vec3::ZERO);
        play(&mut show);
        ["hand.l", "hand.r"].map(|hand| show.log[70].in_model[show.joint(hand)])
    });
    assert!(left[0].z > 0.5);
    assert_near!(right[1].distance(left[0] * Vec3::new(-1.0, 1.0, 1.0)), 0.0, 1e-3);
    assert_near!(right[0].distance(left[1] * Vec3::new(-1.0, 1.0, 1.0)), 0.0, 1e-3);
}

#[test]
fn with_no_clip_a_croucher_still_bends_under_its_roof() {
    let mut show = Show::new(&runner(), &Stage::floor(), Vec3::ZERO);
    let frame = show.set(Button::Crouch, true).seconds(1.0).log.last().unwrap().clone();
    assert!(frame.joints[show.joint("head")].y < 1.0, "{}", frame.joints[show.joint("head")]);
    assert_near!(frame.joints[show.joint("toe.l")].y, 0.0, 0.005);
}

#[test]
fn a_runner_shoots_with_its_upper_body_and_goes_on_running() {
    let model = runner().action("shoot", arms(0.0, 1.57), ActionOptions::default().upper_body());
    let [shooter, plain] = ["shoot", "nothing"].map(|name| {
        let mut show = Show::new(&model, &Stage::floor(), Vec3::ZERO);
        show.hold(Vec3::X).seconds(1.0).perform(name, None).seconds(0.3);
        show
    });
    let at = |show: &Show, joint: &str| show.log.last().unwrap().in_model[show.joint(joint)];
    assert_eq!(shooter.position(), plain.position());
    assert_eq!(at(&shooter, "toe.l"), at(&plain, "toe.l"));
    assert_near!((at(&shooter, "hand.r") - at(&shooter, "arm.r")).distance(Vec3::Z * 0.6), 0.0, 0.005);
}

/// Over all frames in which clips change, the most by which any joint goes further than its most in a frame of those clips
/// plus a quarter of the distance between their poses.
fn worst_jump(show: &Show) -> (f32, String) {
    let model = &show.model;
    let mut fastest = Vec::<(ClipId, Vec<f32>)>::new();
    let mut worst = (f32::MIN, String::new());
    for pair in show.log.windows(2) {
        let layers: Vec<_> = pair.iter().flat_map(|frame| &frame.layers).collect();
        if layers.iter().all(|layer| layer.clip_id == layers[0].clip_id) && layers.len() == 2 {
            continue;
        }
        for layer in &layers {
            if fastest.iter().all(|known| known.0 != layer.clip_id) {
                let frames = (model.motion(layer.clip_id).duration * 60.0) as u16;
                let places: Vec<_> = (0..=frames)
                    .map(|frame| model.places_in(layer.clip_id, f32::from(frame) / 60.0))
                    .collect();
                let most = |joint: usize| {
                    places.windows(2).map(|pair| pair[0][joint].distance(pair[1][joint])).fold(0.0, f32::max)
                };
                fastest.push((layer.clip_id, (0..places[0].len()).map(most).collect()));
            }
        }
        // A clip that is played faster to keep up with the body goes further in a frame.
        let rate = |id: ClipId| {
            let [before, after] =
                [0, 1].map(|frame| pair[frame].layers.iter().find(|layer| layer.clip_id == id));
            let seconds = before.zip(after).map_or(0.0, |(before, after)| (after.time - before.time).abs());
            (seconds.min((model.motion(id).duration - seconds).abs()) * 60.0).clamp(1.0, 4.0)
        };
        let lowered = |place: Vec3, rise: f32| place - Vec3::Y * rise;
        let poses: Vec<_> =
            layers.iter().map(|layer| (model.places_in(layer.clip_id, layer.time), layer.rise)).collect();
        for joint in 0..pair[0].in_model.len() {
            let of_clips = fastest.iter().filter(|known| layers.iter().any(|layer| layer.clip_id == known.0));
            let within = of_clips.map(|known| known.1[joint] * rate(known.0)).fold(0.0, f32::max);
            let places = || poses.iter().map(|(places, rise)| lowered(places[joint], *rise));
            let between = places().flat_map(|a| places().map(move |b| a.distance(b))).fold(0.0, f32::max);
            let excess = pair[0].in_model[joint].distance(pair[1].in_model[joint]) - within - 0.25 * between;
            if excess > worst.0 {
                let clips: Vec<_> = layers.iter().map(|layer| (layer.clip_id, layer.weight)).collect();
                worst = (excess, format!("{} among {clips:?}", model.skeleton.joints()[joint].name));
            }
        }
    }
    worst
}

fn assert_every_change_blends(model: &Model) {
    let fights: [fn(&mut Show); 3] = [
        |show| {
            _ = show
                .seconds(0.2)
                .tap(Button::Attack)
                .seconds(0.1)
                .tap(Button::Attack)
                .seconds(0.1)
                .tap(Button::Attack)
                .seconds(4.0)
        },
        |show| {
            _ = show
                .perform("attack", None)
                .seconds(0.3)
                .perform("roll", None)
                .seconds(0.4)
                .perform("roll", None)
                .seconds(0.1)
                .tap(Button::Jump)
                .seconds(1.5)
        },
        |show| {
            _ = show
                .hold(Vec3::X)
                .seconds(0.7)
                .perform("shoot", None)
                .seconds(0.3)
                .perform("shoot", None)
                .seconds(1.0)
                .hold(Vec3::ZERO)
                .seconds(1.0)
        },
    ];
    let scenes =
        tours().into_iter().map(|tour| (tour.0, tour.1)).chain(fights.map(|play| (Stage::floor(), play)));
    for (index, (stage, play)) in scenes.enumerate() {
        let mut show = Show::new(model, &stage, Vec3::ZERO);
        show.places_feet = false;
        play(&mut show);
        let (excess, place) = worst_jump(&show);
        assert!(excess < 1e-3, "scene {index}: {excess} m too far, {place}");
    }
}

#[test]
fn no_change_of_clip_makes_a_joint_jump() {
    let whole = ActionOptions::default;
    let model = with_roles(ClipRole::ALL)
        .action("attack", arms(2.0, 0.0), whole())
        .action("attack_2", arms(0.0, 2.0), whole())
        .action("roll", posed(1.0, |time| Figure { arms: [3.0 * time; 2], ..Figure::default() }), whole())
        .action(
            "shoot",
            posed(0.5, |time| Figure { arms: [0.0, 1.0 + time], ..Figure::default() }),
            whole().upper_body(),
        );
    assert_every_change_blends(&model);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn no_change_of_a_real_clip_makes_a_joint_jump() {
    assert_every_change_blends(&Model::quaternius());
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn a_real_swimmer_has_its_head_at_the_surface() {
    let (stage, play, ..) = tours().swap_remove(9);
    let mut show = Show::new(&Model::quaternius(), &stage, Vec3::ZERO);
    play(&mut show);
    for frame in show.log[20..].iter().filter(|frame| frame.mode == Mode::Swim) {
        assert_near!(frame.joints[show.joint("DEF-head")].y, 1.35, 0.25);
    }
}

#[test]
fn a_loop_whose_ends_differ_does_not_pop_and_a_jumps_clip_holds_its_end() {
    // Each raises an arm of 0.6 m by a radian.
    let raising = |seconds: f32| {
        posed(seconds, move |time| Figure { arms: [time.min(seconds) / seconds, 0.0], ..Figure::default() })
    };
    let model = mannequin::model().role(ClipRole::Jump, raising(0.15)).role(ClipRole::Fall, raising(0.5));
    let mut show = Show::new(&model, &Stage::empty().solid([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]), Vec3::ZERO);
    show.seconds(0.1).hold(Vec3::X).set(Button::Jump, true).seconds(3.0);
    let hand = show.joint("hand.l");
    let strides = show.log.windows(2).map(|pair| pair[0].in_model[hand].distance(pair[1].in_model[hand]));
    assert!(strides.fold(0.0, f32::max) < 0.15);
}
