//! Materials of baked meshes and of movers, and how they are stored.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use surefoot::math::{Pose, Rotation};
use surefoot::world::{ColliderId, Material, Movement, Ray, Tags, Water, World};
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_level::{BakedLevel, BuildError, FormatError, Level, LevelBuilder, Mover, Placement};
use surefoot_tests::assert_near;

const ICE: Material = Material::PLAIN.with_grip(0.1).with_id(4);

fn belt() -> Material {
    Material::PLAIN.with_velocity([2.0, 0.0, 0.0]).with_speed_scale(0.5)
}

/// Along X, each 10 m long: plain ground round the origin, ice, a belt, and a river that flows like the belt.
fn yard() -> BakedLevel {
    let mut builder = LevelBuilder::new();
    let size = [10.0, 1.0, 10.0];
    builder.add_box([0.0, -0.5, 0.0], size, Tags::NONE);
    builder.add_box([10.0, -0.5, 0.0], size, Tags::NONE).with_material(ICE);
    builder.add_box([20.0, -0.5, 0.0], size, Tags::NONE).with_material(belt()).with_collider(ColliderId(3));
    builder.add_box([30.0, -0.5, 0.0], size, Tags::WATER).with_material(belt());
    builder.build().unwrap()
}

fn underfoot(world: &dyn World, feet: Vec3) -> Material {
    let hit = world.ray(&Ray::new(feet + Vec3::Y, Vec3::NEG_Y, 2.0)).unwrap();
    world.material(hit.surface, hit.point)
}

fn water_at(world: &dyn World, point: Vec3) -> Material {
    world.material(world.water_volume(&Water::new(point, Vec3::Y)).unwrap(), point)
}

fn format_of(baked: &BakedLevel) -> u8 {
    baked.as_bytes()[8]
}

#[test]
fn each_mesh_keeps_its_material_through_its_bytes() {
    let stored = BakedLevel::from_bytes(yard().as_bytes().to_vec()).unwrap();
    assert_eq!([0.0, 10.0, 20.0].map(|x| underfoot(&stored, Vec3::X * x)), [Material::PLAIN, ICE, belt()]);
    assert_eq!(water_at(&stored, Vec3::new(30.0, -0.5, 0.0)), belt());
    assert_eq!(stored.water_volume(&Water::new([30.0, 0.5, 0.0], Vec3::Y)), None);
}

#[test]
fn a_level_is_format_1_until_it_has_a_material_and_a_later_format_is_refused() {
    let mut builder = LevelBuilder::new();
    builder.add_box(Vec3::ZERO, Vec3::ONE, Tags::NONE).with_material(Material::PLAIN);
    assert_eq!([format_of(&builder.build().unwrap()), format_of(&yard())], [1, 2]);

    let mut later = yard().as_bytes().to_vec();
    later[8] = 3;
    assert_eq!(Level::from_bytes(&later).unwrap_err(), FormatError::UnknownFormat(3));
}

#[test]
fn the_stored_sample_of_format_2_opens_and_any_damage_to_it_is_refused() {
    let stored = include_bytes!("../../../fuzz/corpus/level/materials");
    assert_eq!(underfoot(&Level::from_bytes(stored).unwrap(), Vec3::X * 10.0), ICE);
    for at in 0..stored.len() {
        let mut bytes = stored.to_vec();
        assert!(Level::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
        bytes[at] ^= 1 << (at % 8);
        assert!(Level::from_bytes(&bytes).is_err(), "flipped at {at}");
    }
}

#[test]
fn a_material_that_cannot_be_used_or_found_is_named() {
    for bad in [ICE.with_grip(f32::NAN), ICE.with_speed_scale(-1.0), ICE.with_velocity(Vec3::INFINITY)] {
        let mut builder = LevelBuilder::new();
        builder.add_box(Vec3::ZERO, Vec3::ONE, Tags::NONE).with_material(bad);
        assert!(matches!(builder.build(), Err(BuildError::BadMaterial { mesh: 0, .. })));
    }
    let mut builder = LevelBuilder::new();
    builder.add_box(Vec3::ZERO, Vec3::ONE, Tags::NONE).with_collider(ColliderId(1));
    builder.add_box(Vec3::X, Vec3::ONE, Tags::NONE).with_collider(ColliderId(1)).with_material(ICE);
    assert!(matches!(builder.build(), Err(BuildError::MaterialsClash { mesh: 1, other: 0, .. })));
}

#[test]
fn a_belt_and_a_current_turn_with_their_placement() {
    // A quarter turn about Y takes +X to -Z.
    let pose = Pose::at([0.0, 5.0, 0.0]).turned(Rotation::about(Vec3::Y, FRAC_PI_2));
    let yard = yard();
    for placement in
        [Placement::fixed(1, yard.level(), pose), Placement::moving(1, yard.level(), Movement::at(pose))]
    {
        let placements = [placement];
        let world = Level::default().with_placements(&placements);
        assert_eq!(underfoot(&world, Vec3::new(0.0, 5.0, -4.9)), Material::PLAIN);
        assert_eq!(underfoot(&world, Vec3::new(0.0, 5.0, -5.1)), ICE);
        for material in
            [underfoot(&world, Vec3::new(0.0, 5.0, -20.0)), water_at(&world, Vec3::new(0.0, 4.5, -30.0))]
        {
            assert_near!(material.velocity.distance(Vec3::NEG_Z * 2.0), 0.0, 1e-5);
        }

        let profile = Tuning::ADVENTURE.build().unwrap();
        let mut hero = Character::at([0.0, 5.0, -17.0]);
        let depths = [(); 2].map(|()| {
            (0..60).for_each(|_| _ = hero.step(&profile, &Intent::IDLE, &world, Tick::hz(60)));
            hero.position().z
        });
        assert_near!(depths[1] - depths[0], -2.0, 1e-3);
    }
}

#[test]
fn a_belt_turns_with_its_mover() {
    let mut mover = Mover::cuboid(ColliderId(0), [4.0, 1.0, 4.0]).at([0.0, -0.5, 0.0]).with_material(belt());
    mover.movement.pose.rotation = Rotation::about(Vec3::Y, FRAC_PI_2);
    let material = underfoot(&Level::default().with_movers(&[mover]), Vec3::ZERO);
    assert_near!(material.velocity.distance(Vec3::NEG_Z * 2.0), 0.0, 1e-5);
    assert_eq!(material.speed_scale, 0.5);
}

#[test]
fn a_current_that_is_laid_within_a_river_is_the_water_there() {
    let yard = yard();
    let eddy = [Mover::cuboid(ColliderId(0), [2.0, 0.5, 2.0])
        .at([30.0, -0.5, 0.0])
        .tagged(Tags::WATER)
        .with_material(ICE)];
    let world = yard.level().with_movers(&eddy);
    assert_eq!([30.0, 33.0].map(|x| water_at(&world, Vec3::new(x, -0.5, 0.0))), [ICE, belt()]);
    assert_eq!(world.water_depth(&Water::new([30.0, -0.5, 0.0], Vec3::Y)), Some(0.5));
}
