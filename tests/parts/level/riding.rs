//! Characters on chunks, and aboard a ship.

use glam::Vec3;
use surefoot::math::{Pose, Rotation};
use surefoot::world::{Material, Movement, Tags, World};
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_level::{BakedLevel, Level, LevelBuilder, Placement};
use surefoot_tests::assert_near;

const HZ: u32 = 60;
const RADIUS: f32 = 0.4;

fn step(hero: &mut Character, intent: &Intent, world: &dyn World) {
    hero.step(&Tuning::ADVENTURE.build().unwrap(), intent, world, Tick::hz(HZ));
}

/// A square of ground, 8 m across.
fn tile() -> BakedLevel {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [8.0, 1.0, 8.0], Tags::NONE);
    builder.build().unwrap()
}

fn chunk(tile: &BakedLevel, number: u32) -> Placement<'_> {
    Placement::fixed(number, tile.level(), Pose::at(Vec3::X * 8.0 * number as f32))
}

#[test]
fn a_runner_keeps_its_speed_over_chunks_that_load_ahead_and_unload_behind() {
    let tile = tile();
    let mut hero = Character::at(Vec3::ZERO);
    for tick in 0..10 * HZ {
        let before = hero.position();
        let behind = (before.x / 8.0) as u32;
        let loaded = [chunk(&tile, behind), chunk(&tile, behind + 1)];
        step(&mut hero, &Intent::toward(Vec3::X), &Level::default().with_placements(&loaded));
        assert!(hero.is_grounded() && hero.position().y.abs() < 1e-3, "in tick {tick}");
        if tick > HZ {
            assert_near!(hero.position().x - before.x, 5.0 / HZ as f32, 1e-4, "in tick {tick}");
        }
    }
}

#[test]
fn a_body_stays_as_its_chunk_is_swapped_and_falls_when_that_is_unloaded() {
    let mut hero = Character::at(Vec3::ZERO);
    for id in 0..20 {
        // Each is another level under another id, and is dropped after its tick.
        let tile = tile();
        let loaded = [Placement::fixed(id, tile.level(), Pose::default())];
        step(&mut hero, &Intent::IDLE, &Level::default().with_placements(&loaded));
        assert!(hero.is_grounded() && hero.position().length() < 1e-3);
    }
    step(&mut hero, &Intent::IDLE, &Level::default());
    assert!(!hero.is_grounded());
    (0..HZ / 2).for_each(|_| step(&mut hero, &Intent::IDLE, &Level::default()));
    assert!(hero.position().y < -1.0);
}

/// A deck with a cabin wall at x = 5, and a pool 3 m deep from x = -14 to -10.
fn ship() -> BakedLevel {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [20.0, 1.0, 8.0], Tags::NONE).with_material(Material::PLAIN.with_id(9));
    builder.add_box([5.05, 1.5, 0.0], [0.1, 3.0, 8.0], Tags::NONE);
    builder.add_box([-12.0, -1.5, 0.0], [4.0, 3.0, 8.0], Tags::WATER);
    builder.build().unwrap()
}

/// Sails for three seconds, and gives the passenger with its place aboard.
fn voyage(start: Vec3, stick: Vec3, velocity: Vec3, turn_rate: f32) -> (Character, Vec3) {
    let ship = ship();
    let movement = |tick: u32| {
        let seconds = tick as f32 / HZ as f32;
        let pose = Pose::at(velocity * seconds).turned(Rotation::about(Vec3::Y, turn_rate * seconds));
        Movement::at(pose).moving(velocity).spinning(Vec3::Y * turn_rate)
    };
    let mut placements = [Placement::moving(0, ship.level(), movement(0))];
    let mut hero = Character::at(start);
    hero.settle(&Tuning::ADVENTURE.build().unwrap(), &Level::default().with_placements(&placements));
    for tick in 1..=3 * HZ {
        placements[0].set_movement(movement(tick));
        let intent = Intent::toward(movement(tick).pose.rotation * stick);
        step(&mut hero, &intent, &Level::default().with_placements(&placements));
    }
    let pose = placements[0].movement().pose;
    (hero, pose.rotation.inverse() * (hero.position() - pose.position))
}

#[test]
fn a_passenger_keeps_its_place_on_a_turning_ship_and_is_stopped_by_its_cabin() {
    let velocity = Vec3::new(12.0, 0.5, -3.0);
    let start = Vec3::new(2.0, 0.0, 1.0);
    assert_near!(voyage(start, Vec3::ZERO, velocity, 0.3).1.distance(start), 0.0, 2e-3);

    let (hero, aboard) = voyage(start, Vec3::X, velocity, 0.3);
    assert!(hero.is_grounded());
    assert_near!(aboard.x, 5.0 - RADIUS, 2e-3);
    assert_near!(aboard.y, 0.0, 2e-3);
}

#[test]
fn a_swimmer_goes_along_with_the_ships_pool() {
    let start = Vec3::new(-12.0, -1.5, 0.0);
    let (hero, aboard) = voyage(start, Vec3::ZERO, Vec3::Z * 2.0, 0.0);
    assert_eq!(hero.mode_name(), "swim");
    assert_near!(hero.velocity().z, 2.0, 0.05);
    assert!(aboard.z.abs() < 2.0, "{aboard}");
}

#[test]
fn a_thin_placed_wall_at_100_metres_a_second_pushes_a_body() {
    let (floor, mut builder) = (tile(), LevelBuilder::new());
    builder.add_box([-0.005, 1.5, 0.0], [0.01, 3.0, 8.0], Tags::NONE);
    let wall = builder.build().unwrap();
    let mut hero = Character::at(Vec3::ZERO);
    for tick in 0..4 {
        let x = -3.0 + 100.0 * tick as f32 / HZ as f32;
        let movement = Movement::at(Pose::at(Vec3::X * x)).moving(Vec3::X * 100.0);
        let placements = [Placement::moving(0, wall.level(), movement)];
        step(&mut hero, &Intent::IDLE, &floor.level().with_placements(&placements));
        assert!(hero.position().x > x + RADIUS - 0.01, "in tick {tick}");
    }
}
