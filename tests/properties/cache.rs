//! A body's cache saves queries and changes no bit. Each test plays a twin in a world that gives it nothing to cache.

use std::cell::Cell;

use glam::Vec3;
use proptest::prelude::*;
use surefoot::math::{Pose, Rotation};
use surefoot::settings::{Settings, Value};
use surefoot::world::{Capsule, Clearing, ColliderId, Material, OpenGround, Ray, Region, Tags, World};
use surefoot::{Button, Character, Intent, Profile, Tick, Tuning};
use surefoot_level::{BakedLevel, LevelBuilder, Mover, Placement};
use surefoot_sim::Geometry;
use surefoot_tests::bot::{self, Dice, Player, REAL_LEVELS};
use surefoot_tests::{quad, seeded};

use crate::hints::{Counted, Unhinted};

struct Twins {
    /// The first may use its cache.
    pair: [Character; 2],
    profile: Profile,
}

impl Twins {
    fn at(feet: Vec3, tuning: Tuning) -> Self {
        Self { pair: [Character::at(feet); 2], profile: tuning.build().unwrap() }
    }

    #[track_caller]
    fn step(&mut self, intent: &Intent, world: &dyn World) {
        let [cached, twin] = &mut self.pair;
        let found = cached.step(&self.profile, intent, world, Tick::hz(60));
        let expected = twin.step(&self.profile, intent, &Unhinted(world), Tick::hz(60));
        assert_eq!((found, cached.hash()), (expected, twin.hash()));
    }

    #[track_caller]
    fn steps(&mut self, count: u32, intent: &Intent, world: &dyn World) {
        for _ in 0..count {
            self.step(intent, world);
        }
    }

    fn position(&self) -> Vec3 {
        self.pair[0].position()
    }

    /// A human's input, with a rest now and then. One that strays or falls starts again.
    fn wander(&mut self, seed: u64, ticks: u32, range: f32, world: &dyn World) {
        let (mut player, home) = (Player::new(seed), self.position());
        for tick in 0..ticks {
            let (stick, jump) = player.choose();
            let intent = match tick % 400 {
                0..40 => Intent::IDLE,
                40..60 => Intent::IDLE.holding(Button::Crouch),
                _ => bot::intent(stick, jump),
            };
            self.step(&intent, world);
            if self.position().distance(home) > range {
                self.pair.iter_mut().for_each(|character| character.teleport(home));
            }
        }
    }
}

fn floor() -> LevelBuilder {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [100.0, 1.0, 100.0], Tags::NONE);
    builder
}

fn floor_with_wall(center: impl Into<[f32; 3]>, size: [f32; 3]) -> BakedLevel {
    let mut builder = floor();
    builder.add_box(center, size, Tags::NONE);
    builder.build().unwrap()
}

/// A floor of tiles with holes, and with rugs and blocks on it that are from a hair to a metre high, or as far sunk.
fn untidy_floor(seed: u64, tile: f32, pose: Pose) -> BakedLevel {
    let mut dice = Dice::new(seed);
    let mut builder = LevelBuilder::new();
    let square = |corner: Vec3, side: f32| {
        quad(
            [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X]
                .map(|unit| pose.position + pose.rotation * (corner + unit * side)),
        )
    };
    let across = (12.0 / tile).ceil() as i32;
    let corners = (-across..across)
        .flat_map(|x| (-across..across).map(move |z| Vec3::new(x as f32, 0.0, z as f32) * tile));
    let tiles: Vec<_> =
        corners.filter(|_| dice.below(40) > 0).flat_map(|corner| square(corner, tile)).collect();
    builder.add_mesh(tiles, Tags::NONE);
    for _ in 0..12 {
        let height = [0.0, 1e-5, 1e-4, 1e-3, 0.01, 0.2, 1.0, 1.9][dice.below(8) as usize]
            * if dice.below(4) == 0 { -1.0 } else { 1.0 };
        let corner = dice.point_in(Region::between(Vec3::splat(-10.0), Vec3::splat(10.0))).with_y(height);
        let tags = if dice.below(4) == 0 { Tags::ONE_WAY } else { Tags::NONE };
        builder
            .add_mesh(square(corner, dice.between(0.1, 3.0)), tags)
            .with_material(Material::PLAIN.with_grip(0.5));
    }
    builder.build().unwrap()
}

/// Hills of `tile` metres between corners, which are up to `roughness` times that high, among turned boxes: kerbs, walls,
/// lintels and slabs that lean.
fn cluttered_hills(seed: u64, tile: f32, roughness: f32, middle: Vec3) -> BakedLevel {
    let mut dice = Dice::new(seed);
    let mut builder = LevelBuilder::new();
    let across = (14.0 / tile).ceil() as usize;
    let row = |dice: &mut Dice| (0..=2 * across).map(|_| dice.between(-roughness * tile, 0.0)).collect();
    let heights: Vec<Vec<f32>> = (0..=2 * across).map(|_| row(&mut dice)).collect();
    let corner = |x: usize, z: usize| {
        middle
            + Vec3::new((x as f32 - across as f32) * tile, heights[x][z], (z as f32 - across as f32) * tile)
    };
    let cells = (0..2 * across).flat_map(|x| (0..2 * across).map(move |z| (x, z)));
    let ground = cells
        .flat_map(|(x, z)| quad([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]));
    builder.add_mesh(ground.collect::<Vec<_>>(), Tags::NONE);
    for _ in 0..25 {
        let place = dice.point_in(Region::between(Vec3::new(-9.0, -1.0, -9.0), Vec3::new(9.0, 2.0, 9.0)));
        let lean = [0.0, 0.0, 0.0, 1e-3, 0.05, 0.8][dice.below(6) as usize];
        let turn = Rotation::about(Vec3::Y, dice.between(0.0, 6.0)) * Rotation::about(Vec3::Z, lean);
        let half = Vec3::new(dice.between(0.05, 0.5), dice.between(0.1, 2.0), dice.between(0.2, 4.0));
        for axis in 0..3 {
            for side in [-1.0, 1.0] {
                let [out, u, v] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * half);
                let face = [-u - v, u - v, u + v, v - u].map(|at| middle + place + turn * (out * side + at));
                builder.add_mesh(quad(face), Tags::NONE);
            }
        }
    }
    builder.build().unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn over_hills_and_along_walls_a_cache_changes_no_bit(
        seed in any::<u64>(),
        tile in prop_oneof![1.0f32..8.0, Just(200.0)],
        roughness in prop_oneof![Just(0.0f32), Just(1e-4), 0.0f32..0.01, 0.0f32..0.8],
        far in prop_oneof![Just(0.0f32), Just(5000.0)],
        radius in prop_oneof![Just(0.4f32), 0.02f32..0.9],
        preset in 0..Tuning::PRESETS.len(),
    ) {
        let middle = Vec3::X * far;
        let mut tuning = Tuning::PRESETS[preset].1;
        tuning.body.radius = radius.min(0.5 * tuning.body.height);
        let level = cluttered_hills(seed, tile, roughness.min(4.0 / tile), middle);
        Twins::at(middle + Vec3::Y, tuning).wander(seed, 1500, 12.0, &level);
    }

    #[test]
    fn on_untidy_floors_of_any_slope_a_cache_changes_no_bit(
        seed in any::<u64>(),
        tile in prop_oneof![Just(2.0f32), 1.0f32..12.0, Just(300.0)],
        degrees in prop_oneof![Just(0.0f32), 0.0f32..46.0, Just(45.0)],
        far in prop_oneof![Just(0.0f32), Just(5000.0)],
        radius in prop_oneof![Just(0.4f32), 0.02f32..0.9],
        preset in 0..Tuning::PRESETS.len(),
    ) {
        let pose = Pose::at(Vec3::X * far).turned(Rotation::about(Vec3::Z, degrees.to_radians()));
        let mut tuning = Tuning::PRESETS[preset].1;
        tuning.body.radius = radius.min(0.5 * tuning.body.height);
        Twins::at(pose.position + Vec3::Y, tuning).wander(seed, 1500, 12.0, &untidy_floor(seed, tile, pose));
    }
}

#[test]
#[ignore = "needs SUREFOOT_DATA"]
fn in_the_real_levels_a_cache_changes_no_bit() {
    for (name, spawn) in REAL_LEVELS {
        let level = Geometry::load(bot::data_file("levels", name).unwrap(), 1.0).unwrap().bake().unwrap();
        for seed in 0..20 {
            Twins::at(spawn.into(), bot::tuning(6.0)).wander(seed, 2000, 60.0, &level);
        }
    }
}

#[test]
fn a_body_that_stands_by_a_wall_asks_nothing_whatever_moves_far_away() {
    let level = floor_with_wall([1.0, 1.0, 0.0], [1.0, 2.0, 9.0]);
    let movers = [Mover::cuboid(ColliderId(1), Vec3::ONE).at(Vec3::X * -5.0)];
    let world = Counted(&level.level().with_movers(&movers), Cell::new(0));
    let (profile, mut hero) = (Tuning::ADVENTURE.build().unwrap(), Character::at(Vec3::ZERO));
    let mut queries = |intent: Intent| {
        (0..30).for_each(|_| drop(hero.step(&profile, &intent, &world, Tick::hz(60))));
        world.1.take()
    };
    assert!(queries(Intent::toward(Vec3::X)) > 30);
    queries(Intent::IDLE);
    assert_eq!(queries(Intent::IDLE), 0);
}

#[test]
fn a_body_that_runs_in_the_open_seldom_asks() {
    let level = floor().build().unwrap();
    let world = Counted(&level, Cell::new(0));
    let (profile, mut hero) = (Tuning::ADVENTURE.build().unwrap(), Character::at(Vec3::ZERO));
    for _ in 0..480 {
        hero.step(&profile, &Intent::toward(Vec3::X), &world, Tick::hz(60));
    }
    // With no cache, each step would ask three times.
    assert!(hero.position().x > 39.0 && world.1.get() < 60, "{}", world.1.get());
}

#[test]
fn a_body_that_slides_along_a_wall_asks_only_where_the_wall_is() {
    let level = floor_with_wall([1.0, 1.0, 0.0], [1.0, 2.0, 90.0]);
    let world = Counted(&level, Cell::new(0));
    let (profile, mut hero) = (Tuning::ADVENTURE.build().unwrap(), Character::at(Vec3::ZERO));
    for _ in 0..480 {
        hero.step(&profile, &Intent::toward(Vec3::new(0.6, 0.0, 0.8)), &world, Tick::hz(60));
    }
    // With no cache, each step would look for overlaps, and sweep into the wall, along it and down.
    assert!(hero.position().z > 25.0 && world.1.get() < 480 * 3 / 2, "{}", world.1.get());
}

#[test]
fn a_clearing_ends_at_a_wall_and_short_of_the_brink() {
    let level = floor_with_wall([47.0, 1.0, 0.0], [1.0, 2.0, 9.0]);
    let feet = Vec3::X * 49.0;
    let ground = level.ray(&Ray::new(feet + Vec3::Y, Vec3::NEG_Y, 2.0)).unwrap();
    let capsule = Capsule::standing(feet, Vec3::Y, 0.4, 1.8);
    let clearing = level.open_ground(&OpenGround::new(capsule, ground.normal, ground.surface, 3.0));
    // The wall's face is 1.1 m from the capsule's side, and the floor ends 1 m from its feet.
    for (inside, outside) in
        [(Vec3::X * -1.09, Vec3::X * -1.101), (Vec3::X * 0.9, Vec3::X), (Vec3::Z * 2.9, Vec3::Z * 3.1)]
    {
        assert!(clearing.contains(inside) && !clearing.contains(outside), "{inside}");
    }
}

#[test]
fn a_clearing_with_many_cuts_holds_nothing_that_any_took_away() {
    let mut dice = Dice::new(3);
    let cube = Region::between(Vec3::NEG_ONE, Vec3::ONE);
    let mut held = 0;
    for _ in 0..200 {
        let cuts: Vec<_> =
            (0..9).map(|_| (dice.point_in(cube).normalize(), dice.between(-0.1, 3.0))).collect();
        let mut clearing = Clearing::over(Vec3::Y, 3.0);
        cuts.iter().for_each(|(normal, gap)| clearing.cut(*normal, *gap));
        let offsets = (0..100).map(|_| dice.point_in(cube) * 2.0).filter(|offset| offset.y >= 0.0);
        for offset in offsets.filter(|offset| clearing.contains(*offset)) {
            assert!(cuts.iter().all(|(normal, gap)| -normal.dot(offset) < *gap));
            held += 1;
        }
    }
    assert!(held > 500, "{held}");
}

#[test]
fn whatever_changes_round_a_body_with_a_cache_counts_at_once() {
    let open = floor().build().unwrap();
    let mut block = LevelBuilder::new();
    block.add_box([0.0, 1.0, 0.0], [0.5, 2.0, 9.0], Tags::NONE);
    let block = block.build().unwrap();
    for intent in [Intent::IDLE, Intent::toward(Vec3::X)] {
        let warm = || {
            let mut twins = Twins::at(Vec3::ZERO, Tuning::ADVENTURE);
            twins.steps(40, &intent, &open);
            twins
        };
        // Each of these overlaps the body by 5 cm.
        let beside = warm().position() + Vec3::X * 0.6;
        let walled = floor_with_wall(beside + Vec3::Y, [0.5, 2.0, 9.0]);
        let mover = [Mover::cuboid(ColliderId(1), [0.5, 2.0, 9.0]).at(beside + Vec3::Y)];
        let placement = [Placement::fixed(0, block.level(), Pose::at(beside))];
        for world in
            [walled.level(), open.level().with_movers(&mover), open.level().with_placements(&placement)]
        {
            let mut twins = warm();
            twins.steps(5, &intent, &world);
            assert!((twins.position().x - (beside.x - 0.65)).abs() < 0.003, "{}", twins.position());
        }

        let mut twins = warm();
        twins.step(&intent, &surefoot_level::Level::default());
        assert!(!twins.pair[0].is_grounded());

        let mut twins = warm();
        twins.pair.iter_mut().for_each(|character| character.set_layers(0));
        twins.step(&intent, &open);
        assert!(!twins.pair[0].is_grounded());

        let mut twins = warm();
        twins.pair.iter_mut().for_each(|character| character.shift_origin(Vec3::Y * -0.05));
        twins.step(&intent, &open);
        assert!(twins.position().y.abs() < 0.003);
    }
}

#[test]
fn a_body_with_a_cache_turns_over_as_one_without_does() {
    let open = floor().build().unwrap();
    for first in (0..180).step_by(20) {
        for second in (0..180).step_by(23) {
            let mut twins = Twins::at(Vec3::ZERO, Tuning::ADVENTURE);
            twins.steps(5, &Intent::IDLE, &open);
            for degrees in [first, second] {
                let up = Rotation::about(Vec3::X, (degrees as f32).to_radians()) * Vec3::Y;
                twins.pair.iter_mut().for_each(|character| character.set_up(up));
                twins.step(&Intent::IDLE, &open);
            }
            twins.steps(5, &Intent::IDLE, &open);
        }
    }
}

#[test]
fn whichever_setting_of_the_body_changes_on_a_ramp_it_counts_at_once() {
    let pose = Rotation::about(Vec3::Z, 30f32.to_radians());
    let mut builder = LevelBuilder::new();
    builder.add_mesh(
        quad([[-8.0, -8.0], [-8.0, 8.0], [8.0, 8.0], [8.0, -8.0]].map(|[x, z]| pose * Vec3::new(x, 0.0, z))),
        Tags::NONE,
    );
    let ramp = builder.build().unwrap();
    for field in Tuning::fields().filter(|field| field.table == "body") {
        let Some(Value::Number(old)) = Tuning::ADVENTURE.get(field) else { continue };
        for scale in [0.5, 1.5] {
            let (mut tuning, mut twins) = (Tuning::ADVENTURE, Twins::at(Vec3::Y, Tuning::ADVENTURE));
            twins.steps(60, &Intent::toward(Vec3::Z * 0.1), &ramp);
            tuning.set(field, Value::Number(old * scale)).unwrap();
            twins.profile = tuning.build().unwrap();
            twins.steps(30, &Intent::toward(Vec3::Z * 0.1), &ramp);
            assert_eq!(twins.pair[0].is_grounded(), tuning.body.max_slope_degrees > 30.0, "{}", field.name);
        }
    }
}

#[test]
fn a_sudden_lunge_over_open_ground_stops_at_a_mover() {
    let open = floor().build().unwrap();
    // Its face is 0.2 m from the body, which is beyond what a slow step gathers.
    let wall = [Mover::cuboid(ColliderId(1), [1.0, 2.0, 9.0]).at([1.1, 1.0, 0.0])];
    let world = open.level().with_movers(&wall);
    let mut twins = Twins::at(Vec3::ZERO, Tuning::ADVENTURE);
    twins.steps(20, &Intent::toward(Vec3::Z * 0.1), &world);
    twins.step(&Intent::at_velocity(Vec3::X * 21.0), &world);
    assert!((twins.position().x - 0.2).abs() < 0.003);
}

#[test]
fn a_body_that_stands_up_just_before_a_lintel_meets_it() {
    let level = floor_with_wall([3.0, 2.4, 0.0], [2.0, 2.0, 9.0]);
    for crouched_ticks in 30..50 {
        let mut twins = Twins::at(Vec3::ZERO, Tuning::ADVENTURE);
        twins.steps(crouched_ticks, &Intent::toward(Vec3::X).holding(Button::Crouch), &level);
        twins.steps(3, &Intent::toward(Vec3::X), &level);
    }
}
