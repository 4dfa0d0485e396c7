use glam::Vec3;
use surefoot::world::{Capsule, ColliderId, Filter, Ray, Sweep, Tags, Water, World};
use surefoot_level::{BuildError, FormatError, Level, LevelBuilder, Mover};
use surefoot_tests::{Stage, assert_near};

#[test]
fn baked_bytes_work_at_any_address_and_any_damage_is_refused() {
    let baked = Stage::floor().stairs(3, 0.2, 0.3).builder().build().unwrap();
    let shifted = [&[0], baked.as_bytes()].concat();
    let hit = Level::from_bytes(&shifted[1..]).unwrap().ray(&Ray::new([5.0, 2.0, 0.0], Vec3::NEG_Y, 9.0));
    assert_near!(hit.unwrap().distance, 1.4, 1e-6);
    for at in 0..baked.as_bytes().len() {
        let mut bytes = baked.as_bytes().to_vec();
        assert!(Level::from_bytes(&bytes[..at]).is_err(), "cut at {at}");
        bytes[at] ^= 1 << (at % 8);
        assert!(Level::from_bytes(&bytes).is_err(), "flipped at {at}");
    }
    assert_eq!(Level::from_bytes(b"v 0 0 0").unwrap_err(), FormatError::NotALevel);
}

#[test]
fn degenerate_triangles_are_harmless_and_bad_corners_are_named() {
    let (a, b) = (Vec3::new(1.0, 0.5, 0.0), Vec3::new(1.0, 1.0, 0.5));
    let mut scene = Stage::floor().mesh([[a, a, a], [a, b, b], [a, a.lerp(b, 0.5), b]], Tags::NONE).start();
    assert_near!(scene.hold(Vec3::X).seconds(1.0).position().x, 5.0 - 25.0 / 80.0, 1e-3);

    let mut builder = Stage::floor().builder();
    builder.add_mesh([[a, b, a + b], [a, b, Vec3::NAN]], Tags::NONE);
    assert!(matches!(builder.build(), Err(BuildError::BadCorner { mesh: 1, triangle: 1, .. })));
}

#[test]
fn more_triangles_than_are_gathered_still_all_collide() {
    let shards = (0..2000).map(|i| {
        let z = i as f32 * 0.001 - 1.0;
        [Vec3::new(1.0, 0.0, z), Vec3::new(1.0, 0.0, z + 0.001), Vec3::new(1.0, 3.0, z)]
    });
    let mut scene = Stage::floor().mesh(shards, Tags::NONE).start();
    assert_near!(scene.hold(Vec3::X).seconds(1.0).position().x, 0.6, 1e-3);
}

#[test]
fn a_filter_picks_layers_tags_and_colliders() {
    let mut builder = LevelBuilder::new();
    builder.add_box([1.5, 0.0, 0.0], Vec3::ONE, Tags::NO_COLLISION);
    builder.add_box([2.5, 0.0, 0.0], Vec3::ONE, Tags::NONE).on_layers(2).with_collider(ColliderId(7));
    builder.add_box([4.5, 0.0, 0.0], Vec3::ONE, Tags::CLIMB);
    let baked = builder.build().unwrap();
    let reach =
        |filter| baked.ray(&Ray::new([0.0, 0.1, 0.2], Vec3::X, 9.0).filtered(filter)).unwrap().distance;
    let solid = Filter::SOLID;
    let filters = [solid, solid.on_layers(1), solid.ignoring(ColliderId(7)), solid.requiring(Tags::CLIMB)];
    assert_eq!(filters.map(reach), [2.0, 4.0, 4.0, 4.0]);
}

#[test]
fn water_is_as_deep_as_its_surface_is_high_and_dry_under_its_volume() {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, 2.0, 0.0], [4.0, 2.0, 4.0], Tags::WATER);
    let (baked, tank) = (
        builder.build().unwrap(),
        [Mover::cuboid(ColliderId(0), [4.0, 2.0, 4.0]).at([0.0, 2.0, 0.0]).tagged(Tags::WATER)],
    );
    for level in [baked.level(), Level::default().with_movers(&tank)] {
        let depths = [0.5, 1.5, 3.5].map(|y| level.water_depth(&Water::new([0.0, y, 0.0], Vec3::Y)));
        assert_eq!(depths, [None, Some(1.5), None]);
    }
}

#[test]
fn two_capsules_meet_at_the_sum_of_their_radii() {
    let other = [Mover::capsule(ColliderId(3), 0.5, 2.0).at([5.0, 1.0, 0.0])];
    let sweep = Sweep::new(Capsule::standing([0.0, 0.0, 0.54], Vec3::Y, 0.4, 1.8), Vec3::X, 9.0);
    let hit = Level::default().with_movers(&other).sweep(&sweep).unwrap();
    assert_near!(hit.distance, 5.0 - 0.72, 1e-5);
    assert_near!(hit.normal.distance(Vec3::new(-0.8, 0.0, 0.6)), 0.0, 1e-5);
}
