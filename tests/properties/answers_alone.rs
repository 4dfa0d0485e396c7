//! Answers alone decide a step. A world's hints, the shape of its tree and what is never touched change no bit.

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use surefoot::intent::{Drive, Fence};
use surefoot::math::{Pose, Rotation};
use surefoot::settings::Settings;
use surefoot::world::{ColliderId, Material, Movement, Region, Tags, World};
use surefoot::{Button, Character, Intent, Profile, Tick, Tuning};
use surefoot_level::{BakedLevel, Index, LevelBuilder, Mover, Placement};
use surefoot_sim::{Geometry, course, strategies};
use surefoot_tests::bot::{self, Dice, REAL_LEVELS, Shuttle};
use surefoot_tests::{Stage, assert_near, heading, seeded};

use crate::hints::Unhinted;

/// The metres from a level to what must not matter.
const FAR: f32 = 700.0;

/// An intent that is held for a while, and what the game does just before it.
#[derive(Clone, Debug)]
struct Burst {
    intent: Intent,
    ticks: u32,
    retune: Option<Retune>,
    /// The level stays where it is, so this also puts the body into walls.
    shift: Option<Vec3>,
}

#[derive(Clone, Copy, Debug)]
struct Retune {
    preset: usize,
    step_height: f32,
}

impl Retune {
    fn profile(self) -> Profile {
        let mut tuning = Tuning::PRESETS[self.preset].1;
        tuning.body.step_height = self.step_height;
        tuning.build().unwrap()
    }
}

fn retune() -> impl Strategy<Value = Retune> {
    (0..Tuning::PRESETS.len(), 0.0f32..0.9).prop_map(|(preset, step_height)| Retune { preset, step_height })
}

fn intent() -> impl Strategy<Value = Intent> {
    // Headings along the axes meet seams and corners squarely, which is where hits tie.
    let degrees = || prop_oneof![0.0f32..360.0, (0..8u8).prop_map(|eighth| 45.0 * f32::from(eighth))];
    let drive = prop_oneof![
        (degrees(), 0.0f32..12.0).prop_map(|(degrees, speed)| Drive::Velocity(heading(degrees) * speed)),
        (degrees(), 0.0f32..0.2).prop_map(|(degrees, metres)| Drive::Displacement(heading(degrees) * metres)),
        uniform3(-0.1f32..0.1).prop_map(|metres| Drive::Free(metres.into())),
    ];
    let fence =
        (degrees(), 0.0f32..0.1).prop_map(|(degrees, gap)| Fence::new(heading(degrees), gap).unwrap());
    let fences = prop::option::weighted(0.25, prop::collection::vec(fence, 1..4));
    (strategies::intent(), prop::option::weighted(0.35, drive), fences).prop_map(
        |(mut intent, drive, fences)| {
            intent.drive = drive.unwrap_or(intent.drive);
            intent.fences.extend(fences.into_iter().flatten());
            intent
        },
    )
}

fn burst() -> impl Strategy<Value = Burst> {
    let shift = (-1.0f32..1.0, -1.0f32..1.0).prop_map(|(x, z)| Vec3::new(x, 0.0, z));
    (intent(), 1..70u32, prop::option::weighted(0.15, retune()), prop::option::weighted(0.1, shift))
        .prop_map(|(intent, ticks, retune, shift)| Burst { intent, ticks, retune, shift })
}

/// A whole run.
#[derive(Clone, Debug)]
struct Play {
    start: Retune,
    bursts: Vec<Burst>,
    /// Round the spawn. The most are more than a step gathers.
    shuttles: u64,
    /// Placed round the spawn. Every other one moves.
    props: u32,
    /// Scatters the shuttles, the props and the far triangles.
    seed: u64,
}

fn play() -> impl Strategy<Value = Play> {
    let shuttles = prop_oneof![3 => Just(0u64), 2 => 1..8u64, 1 => Just(40), 1 => Just(150)];
    let props = prop_oneof![Just(0u32), 1..12u32];
    (retune(), prop::collection::vec(burst(), 4..24), shuttles, props, any::<u64>())
        .prop_map(|(start, bursts, shuttles, props, seed)| Play { start, bursts, shuttles, props, seed })
}

/// The same level in another tree: its triangles shuffled, and far ones added to its meshes and as new meshes.
fn with_far_triangles(geometry: &Geometry, bounds: Region, seed: u64) -> BakedLevel {
    let mut dice = Dice::new(seed);
    let far_triangle = |dice: &mut Dice| {
        let clear = FAR + bounds.min.distance(bounds.max);
        let center = dice.point_in(bounds) + heading(dice.between(0.0, 360.0)) * clear;
        [0; 3].map(|_| dice.point_in(Region::between(center, center).grown(20.0)))
    };
    let mut geometry = geometry.clone();
    // New meshes go last, since a mesh's place gives its collider, and that is part of an answer.
    for name in ["block", "water", "one_way", "ledge climb wall_run"] {
        geometry.add(name, [far_triangle(&mut dice)]);
    }
    for part in &mut geometry.parts {
        for _ in 0..dice.below(4) {
            part.triangles.push(far_triangle(&mut dice));
        }
        for index in 1..part.triangles.len() {
            part.triangles.swap(index, dice.below(index as u32 + 1) as usize);
        }
    }
    geometry.bake().unwrap()
}

/// A belt with a post to climb, a shelf and a trough of water.
fn prop() -> BakedLevel {
    let mut builder = LevelBuilder::new();
    builder
        .add_box(Vec3::ZERO, [2.0, 0.2, 2.0], Tags::NONE)
        .with_material(Material::PLAIN.with_velocity(Vec3::X));
    builder.add_box([0.8, 1.0, 0.8], [0.4, 2.0, 0.4], Tags::CLIMB | Tags::LEDGE);
    builder.add_box([0.0, 2.5, 0.0], [2.0, 0.1, 2.0], Tags::ONE_WAY);
    builder.add_box([-2.0, 0.5, 0.0], [2.0, 3.0, 2.0], Tags::WATER);
    builder.build().unwrap()
}

/// The props in `tick`. Each is unloaded for one second in five.
fn placed<'a>(play: &Play, prop: &'a BakedLevel, region: Region, tick: u32) -> Vec<Placement<'a>> {
    let mut dice = Dice::new(!play.seed);
    let seconds = tick as f32 / 60.0;
    let place = |id: u32| {
        let home = dice.point_in(region);
        let axis = Vec3::Y + heading(dice.between(0.0, 360.0)) * dice.between(0.0, 0.3);
        if id.is_multiple_of(2) {
            return Placement::fixed(id, prop.level(), Pose::at(home).turned(Rotation::about(axis, 1.0)));
        }
        let velocity = heading(dice.between(0.0, 360.0)) * 0.3;
        let pose = Pose::at(home + velocity * seconds).turned(Rotation::about(axis, seconds));
        Placement::moving(id, prop.level(), Movement::at(pose).moving(velocity).spinning(axis.normalize()))
    };
    (0..play.props).map(place).filter(|placement| (tick / 60 + placement.id()) % 5 != 4).collect()
}

/// Each tick as text. `Debug` prints a float exactly, and tells 0 from -0.
fn record(play: &Play, level: &BakedLevel, spawn: Vec3, lowest: f32, way: Way) -> Vec<String> {
    let round_spawn = Region::between(spawn - Vec3::new(4.0, 0.5, 4.0), spawn + Vec3::new(4.0, 2.0, 4.0));
    let shuttles = Shuttle::scatter(play.shuttles, round_spawn, play.seed);
    let prop = prop();
    let mut index = Index::with_capacity(shuttles.len() + play.props as usize);
    let mut profile = play.start.profile();
    let mut hero = Character::at(spawn);
    let mut log = Vec::new();
    for burst in &play.bursts {
        profile = burst.retune.map_or(profile, Retune::profile);
        if let Some(offset) = burst.shift {
            hero.shift_origin(offset);
        }
        let mut intent = burst.intent;
        for _ in 0..burst.ticks {
            let mut movers: Vec<_> = shuttles.iter().map(|shuttle| shuttle.at(log.len() as u32)).collect();
            let mut placements = placed(play, &prop, round_spawn, log.len() as u32);
            match way {
                Way::FarMover => {
                    let far = Mover::cuboid(ColliderId(1000), Shuttle::SIZE).at(spawn + Vec3::X * FAR);
                    movers.insert(0, far.tagged(Tags::WATER | Tags::LEDGE | Tags::CLIMB | Tags::WALL_RUN));
                }
                Way::Reversed => {
                    movers.reverse();
                    placements.reverse();
                }
                Way::AsItIs | Way::NoHints | Way::Indexed => {}
            }
            let listed = level.level().with_movers(&movers).with_placements(&placements);
            let hinted = if way == Way::Indexed { listed.indexed(&mut index).unwrap() } else { listed };
            let world: &dyn World = if way == Way::NoHints { &Unhinted(&hinted) } else { &hinted };
            let report = hero.step(&profile, &intent, world, Tick::hz(60));
            log.push(format!("{:?} {:x} {report:?}", hero.position(), hero.hash()));
            intent.blow = None;
            if hero.position().y < lowest {
                hero.teleport(spawn);
            }
        }
    }
    log
}

/// How the world is put to the character.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    AsItIs,
    NoHints,
    FarMover,
    Reversed,
    Indexed,
}

fn check(play: &Play, geometry: &Geometry, level: &BakedLevel, spawn: Vec3) -> Result<(), TestCaseError> {
    let bounds = level.level().bounds().unwrap();
    let lowest = bounds.min.y - 2.0;
    let expected = record(play, level, spawn, lowest, Way::AsItIs);
    let reshaped = with_far_triangles(geometry, bounds, play.seed);
    for (name, level, way) in [
        ("no hints", level, Way::NoHints),
        ("a far mover", level, Way::FarMover),
        ("movers and placements in another order", level, Way::Reversed),
        ("an index", level, Way::Indexed),
        ("far triangles", &reshaped, Way::AsItIs),
    ] {
        for (tick, (found, expected)) in
            record(play, level, spawn, lowest, way).iter().zip(&expected).enumerate()
        {
            prop_assert_eq!(found, expected, "with {}, in tick {}", name, tick);
        }
    }
    Ok(())
}

/// On the floor, by the stairs, the ramp and the tunnel, in the alley, by the ledge, in the pool and under the shelves.
const COURSE_SPAWNS: [[f32; 3]; 8] = [
    [0.0, 0.0, 0.0],
    [4.0, 0.0, 1.5],
    [27.0, 0.0, 0.0],
    [32.0, 0.0, 0.0],
    [44.0, 0.0, 10.0],
    [27.0, 0.0, 22.0],
    [21.0, -1.0, 24.0],
    [11.0, 0.0, 16.0],
];

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_run_is_the_same_to_the_bit_on_the_course(
        play in play(),
        spawn in prop::sample::select(&COURSE_SPAWNS),
        has_tags: bool,
    ) {
        let mut geometry = course::geometry();
        // With no tags in the level, its `tags` hint switches probes off.
        geometry.parts.retain(|part| has_tags || part.tags.is_empty());
        check(&play, &geometry, &geometry.bake().unwrap(), spawn.into())?;
    }
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn a_run_is_the_same_to_the_bit_in_the_real_levels() {
    for (name, spawn) in REAL_LEVELS {
        let geometry = Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap();
        let level = geometry.bake().unwrap();
        let outcome =
            TestRunner::new(seeded(48)).run(&play(), |play| check(&play, &geometry, &level, spawn.into()));
        outcome.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn a_long_slide_along_a_wall_stops_at_a_fence() {
    let mut scene = Stage::floor().wall_at_x(1.0).start();
    scene.hold(heading(20.0)).seconds(2.0);
    assert!(scene.last().moved.z > 0.01);

    // The stick points away from this fence. Only the slide along the wall leads into it.
    let normal = heading(-25.0);
    scene.intent.fences.push(Fence::new(normal, 0.0).unwrap());
    scene.forget().seconds(0.5);
    assert!(scene.least(|frame| frame.moved.dot(normal)) > -1e-4);
}

#[test]
fn a_new_step_height_counts_in_the_middle_of_a_slide_along_the_step() {
    let mut scene = Stage::floor().solid([1.0, 0.0, -100.0], [20.0, 0.5, 100.0]).start();
    scene.hold(heading(45.0)).seconds(2.0);
    assert_near!(scene.position().y, 0.0, 1e-3);

    scene.retune(|tuning| tuning.body.step_height = 0.6).ticks(2);
    assert!(scene.position().y > 0.1);
    assert_near!(scene.seconds(0.5).position().y, 0.5, 1e-3);
}

#[test]
fn a_body_that_is_shifted_into_a_wall_leaves_it_at_once() {
    let mut scene = Stage::floor().wall_at_x(3.0).start();
    scene.seconds(1.0);
    scene.hero.shift_origin(Vec3::X * 2.8);
    assert_near!(scene.ticks(1).position().x, 3.0 - 0.4, 1e-3);
}

#[test]
fn a_tap_of_drop_high_in_the_air_does_not_pass_a_shelf_below() {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.05, 0.0], [9.0, 0.1, 9.0], Tags::ONE_WAY);
    let (level, profile) = (builder.build().unwrap(), Tuning::ADVENTURE.build().unwrap());
    // The fall of 3 m takes 38 ticks.
    for tap in 0..34 {
        let mut hero = Character::at(Vec3::Y * 3.0);
        for tick in 0..60 {
            let intent = if tick == tap { Intent::IDLE.holding(Button::Drop) } else { Intent::IDLE };
            hero.step(&profile, &intent, &level, Tick::hz(60));
        }
        assert!(hero.is_grounded() && hero.position().y.abs() < 1e-3, "tapped in tick {tap}");
    }
}
