//! Feet on the ground, measured by forward kinematics.

use glam::Vec3;
use surefoot::math::{Pose, Rotation};
use surefoot::world::{Material, Movement};
use surefoot::{Button, Mode};
use surefoot_tests::mannequin::{self, Walk};
use surefoot_tests::model::{Drawn, Model, Show};
use surefoot_tests::{Stage, assert_near, heading};

/// The ball of a foot is down within this many metres of its height when the model stands.
const DOWN: f32 = 0.02;

struct Walker {
    model: Model,
    toes: [usize; 2],
    /// Of a toe's joint over its sole.
    thickness: f32,
}

impl Walker {
    fn new(model: Model, toes: [&str; 2]) -> Self {
        let toes = toes.map(|name| model.skeleton.find(name).unwrap());
        let rest: Vec<_> = model.skeleton.joints().iter().map(|joint| joint.rest).collect();
        Self { thickness: model.places(&rest)[toes[0]].y, model, toes }
    }

    fn mannequin() -> Self {
        Self::new(mannequin::model().gait(Walk::WALK.motion()).gait(Walk::RUN.motion()), ["toe.l", "toe.r"])
    }

    fn quaternius() -> Self {
        Self::new(Model::quaternius(), ["DEF-toe.L", "DEF-toe.R"])
    }

    /// Each spell for which a toe is on the ground, as its places. `ground` gives the height under a place, and `seen`
    /// gives a joint's place over that ground.
    fn plants(
        &self,
        show: &Show,
        ground: impl Fn(Vec3) -> f32,
        seen: impl Fn(&Drawn, usize) -> Vec3,
    ) -> Vec<Vec<Vec3>> {
        let is_down = |toe: &Vec3| toe.y - self.thickness - ground(*toe) < DOWN;
        let of_toe = |toe: usize| {
            let places: Vec<_> = show.log.iter().map(|frame| seen(frame, toe)).collect();
            places
                .split(|toe| !is_down(toe))
                .filter(|spell| !spell.is_empty())
                .map(<[_]>::to_vec)
                .collect::<Vec<_>>()
        };
        self.toes.into_iter().flat_map(of_toe).collect()
    }

    /// The furthest that a toe goes over level ground while it is down, and how many times one was.
    fn slide(&self, show: &Show) -> (f32, usize) {
        let on_platform = |frame: &Drawn, joint: usize| {
            let Pose { position, rotation, .. } = frame.platform;
            let top = if show.platform.is_some() { 0.5 } else { 0.0 };
            rotation.inverse() * (frame.joints[joint] - position) - Vec3::Y * top
        };
        let plants = self.plants(show, |_| 0.0, on_platform);
        let path =
            |spell: &Vec<Vec3>| spell.windows(2).map(|pair| (pair[1] - pair[0]).with_y(0.0).length()).sum();
        (plants.iter().map(path).fold(0.0, f32::max), plants.len())
    }

    fn walk(&self, stage: Stage, speed: f32, start: Vec3, way: Vec3) -> Show {
        let mut show = Show::new(&self.model, &stage.tune(|t| t.ground.speed = speed), start);
        show.hold(way).seconds(1.0).forget().seconds(4.0);
        show
    }

    fn never_slides_on_level_ground(&self, top_speed: u8) {
        for speed in (4..=4 * top_speed).map(|quarters| 0.25 * f32::from(quarters)) {
            let (slide, plants) = self.slide(&self.walk(Stage::floor(), speed, Vec3::ZERO, Vec3::X));
            println!("{speed} m/s: slides {slide:.4} m in {plants} steps");
            assert!(slide < 0.05 && plants >= 6, "{speed} m/s: {slide} m in {plants} steps");
        }
    }

    /// A foot is planted where it stands still, and then its heel or its ball must be on the ground.
    fn keeps_to(&self, name: &str, stage: &Stage, ground: impl Fn(f32) -> f32) {
        let ankles = self.model.skeleton.ankles().unwrap();
        let rest: Vec<_> = self.model.skeleton.joints().iter().map(|joint| joint.rest).collect();
        let ankle_height = self.model.places(&rest)[ankles[0]].y;
        for (speed, x, way) in [
            (1.0, 2.0, 1.0),
            (1.5, 30.0, -1.0),
            (3.0, 2.0, 1.0),
            (3.0, 30.0, -1.0),
            (5.0, 2.0, 1.0),
            (5.0, 30.0, -1.0),
        ] {
            let show = self.walk(stage.clone(), speed, Vec3::new(x, ground(x) + 0.2, 0.0), Vec3::X * way);
            let (mut worst, mut planted) = (0.0f32, 0);
            for (frames, side) in show.log.windows(3).flat_map(|frames| [(frames, 0), (frames, 1)]) {
                let (toe, ankle) = (frames[1].joints[self.toes[side]], frames[1].joints[ankles[side]]);
                let is_still = |frame: &Drawn| toe.distance(frame.joints[self.toes[side]]) < 0.004;
                if frames.iter().all(is_still) {
                    let gap = (toe.y - self.thickness - ground(toe.x))
                        .min(ankle.y - ankle_height - ground(ankle.x));
                    worst = worst.max(gap.abs());
                    planted += 1;
                }
            }
            println!("{name} at {} m/s: within {worst:.4} m in {planted} frames", speed * way);
            assert!(
                worst < 0.03 && planted > 10,
                "{name} at {} m/s: {worst} m in {planted} frames",
                speed * way
            );
        }
    }

    fn keeps_to_slopes_and_stairs(&self) {
        self.keeps_to("slope", &Stage::empty().slope(30.0), |x| x * 30f32.to_radians().tan());
        self.keeps_to("stairs", &Stage::floor().stairs(110, 0.18, 0.3), |x| {
            0.18 * (((x - 1.0) / 0.3).floor() + 1.0)
        });
    }
}

#[test]
fn a_planted_foot_stands_still() {
    Walker::mannequin().never_slides_on_level_ground(5);
}

#[test]
fn a_planted_foot_is_on_the_slope_or_the_stair() {
    Walker::mannequin().keeps_to_slopes_and_stairs();
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn a_real_model_keeps_its_feet_still_from_one_to_eight_metres_a_second() {
    Walker::quaternius().never_slides_on_level_ground(8);
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn a_real_model_keeps_its_feet_on_slopes_and_stairs() {
    Walker::quaternius().keeps_to_slopes_and_stairs();
}

#[test]
fn a_planted_foot_goes_with_its_platform() {
    let walker = Walker::mannequin();
    let mut show = Show::new(&walker.model, &Stage::empty().tune(|t| t.ground.speed = 2.0), Vec3::ZERO);
    show.platform = Some(|time| {
        let velocity = Vec3::new(3.0, 1.0, 0.0);
        let pose = Pose::at(velocity * time - Vec3::Y * 0.5).turned(Rotation::about(Vec3::Y, 0.3 * time));
        Movement::at(pose).moving(velocity).spinning(Vec3::Y * 0.3)
    });
    let (slide, _) = walker.slide(show.seconds(0.5).forget().seconds(2.0));
    assert_near!(slide, 0.0, 0.002);
    let (slide, plants) = walker.slide(show.hold(Vec3::X).seconds(1.0).forget().seconds(3.0));
    assert!(slide < 0.05 && plants >= 6, "{slide} m in {plants} steps");
}

#[test]
fn forward_gaits_alone_strafe_and_back_without_sliding_or_turning_the_chest() {
    let walker = Walker::mannequin();
    for degrees in [45.0, 90.0, -90.0, 135.0, 180.0] {
        let mut show = Show::new(&walker.model, &Stage::floor().tune(|t| t.ground.speed = 1.5), Vec3::ZERO);
        show.face = Some(Vec3::X * 1e4);
        let (slide, plants) = walker.slide(show.hold(heading(degrees)).seconds(1.0).forget().seconds(3.0));
        assert!(slide < 0.05 && plants >= 6, "{degrees}°: {slide} m in {plants} steps");
        let shoulders = show.log[0].joints[show.joint("arm.r")] - show.log[0].joints[show.joint("arm.l")];
        assert!(shoulders.normalize().z > 0.7, "{degrees}°: the shoulders lie along {shoulders}");
    }
}

#[test]
fn a_step_does_not_jolt_the_mesh() {
    let walker = Walker::mannequin();
    let show =
        walker.walk(Stage::floor().solid([8.0, 0.0, -9.0], [90.0, 0.3, 9.0]), 5.0, Vec3::ZERO, Vec3::X);
    let jolt = |height: &dyn Fn(&Drawn) -> f32| {
        show.log.windows(2).map(|pair| (height(&pair[1]) - height(&pair[0])).abs()).fold(0.0, f32::max)
    };
    let (of_head, of_body) = (jolt(&|frame| frame.joints[show.joint("head")].y), jolt(&|frame| frame.feet.y));
    assert!(of_head < 0.6 * of_body, "{of_head} m against the capsule's {of_body}");
}

#[test]
fn placement_fades_in_the_air_and_changes_nothing_but_the_pose() {
    let walker = Walker::mannequin();
    let [placed, plain] = [true, false].map(|places_feet| {
        let mut show = Show::new(&walker.model, &Stage::empty().slope(30.0), Vec3::Y * 0.1);
        show.places_feet = places_feet;
        show.hold(Vec3::NEG_X).seconds(1.0).set(Button::Jump, true).seconds(0.6);
        show
    });
    assert_eq!(placed.performer.hash(), plain.performer.hash());
    let (ours, theirs) = (placed.log.last().unwrap(), plain.log.last().unwrap());
    assert_eq!(ours.mode, Mode::Fall);
    for (a, b) in ours.joints.iter().zip(&theirs.joints) {
        assert_near!(a.distance(*b), 0.0, 0.005);
    }
}

/// The furthest that `joint` goes in a frame with its feet placed, beyond how far it goes without.
fn worst_pop(placed: &Show, plain: &Show, joint: &str) -> f32 {
    let joint = placed.joint(joint);
    let offsets: Vec<_> = placed
        .log
        .iter()
        .zip(&plain.log)
        .map(|(ours, theirs)| ours.joints[joint] - theirs.joints[joint])
        .collect();
    offsets.windows(2).map(|pair| (pair[1].y - pair[0].y).abs()).fold(0.0, f32::max)
}

#[test]
fn on_stairs_and_at_a_take_off_no_foot_pops_between_ticks_and_a_runner_does_not_squat() {
    let walker = Walker::mannequin();
    let stairs = Stage::floor().stairs(40, 0.18, 0.3);
    for (stage, speed, jumps) in
        [(stairs.clone(), 1.5, false), (stairs, 4.0, false), (Stage::floor(), 5.0, true)]
    {
        let [placed, plain] = [true, false].map(|places_feet| {
            let mut show =
                Show::new(&walker.model, &stage.clone().tune(|t| t.ground.speed = speed), Vec3::ZERO);
            show.places_feet = places_feet;
            show.frames_per_tick = 4;
            show.hold(Vec3::X).seconds(1.0).forget().seconds(0.5).set(Button::Jump, jumps).seconds(1.0);
            show
        });
        // In a 240th of a second, half a riser would be a foot at 20 m/s.
        let pop = worst_pop(&placed, &plain, "foot.l").max(worst_pop(&placed, &plain, "foot.r"));
        assert!(pop < 0.09, "{speed} m/s: {pop} m");
        let hips = placed.joint("hips");
        let sinks = placed
            .log
            .iter()
            .zip(&plain.log)
            .map(|(ours, theirs)| (theirs.joints[hips] - ours.joints[hips]).y);
        let sink = sinks.sum::<f32>() / placed.log.len() as f32;
        // A walk's stride takes two stairs at a time, and must bend its knees for the lower foot.
        assert!(sink < if speed < 2.0 { 2.0 } else { 1.8 } * 0.18, "{speed} m/s: {sink} m");
    }
}

#[test]
fn feet_stay_planted_on_a_conveyor_and_a_turntable_in_frames_between_ticks() {
    let belt = Stage::floor().with_material(Material::PLAIN.with_velocity(Vec3::X * 3.0));
    let turntable: fn(f32) -> Movement = |time| {
        Movement::at(Pose::at(Vec3::Y * -0.5).turned(Rotation::about(Vec3::Y, time))).spinning(Vec3::Y)
    };
    for (stage, platform) in [(belt, None), (Stage::empty(), Some(turntable))] {
        let mut show = Show::new(&mannequin::model(), &stage, Vec3::ZERO);
        show.platform = platform;
        show.frames_per_tick = 4;
        assert!(show.seconds(0.5).forget().seconds(1.5).log.iter().all(|frame| frame.planted == [true; 2]));
    }
}
