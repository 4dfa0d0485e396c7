mod index;
mod materials;
mod placements;
mod riding;

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::world::{Capsule, ColliderId, Filter, Overlap, Ray, Room, Sweep, Tags, Water, World};
use surefoot_level::{BuildError, FormatError, Level, LevelBuilder, Mover};
use surefoot_tests::{Stage, assert_near, quad, seeded};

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

/// The triangles of a box, facing out.
fn cube(center: Vec3, size: f32) -> Vec<[Vec3; 3]> {
    let mut builder = LevelBuilder::new();
    builder.add_box(center, Vec3::splat(size), Tags::NONE);
    builder.build().unwrap().level().triangles().map(|(corners, _)| corners).collect()
}

fn inside_out(triangles: Vec<[Vec3; 3]>) -> Vec<[Vec3; 3]> {
    triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect()
}

fn depths<const N: usize>(water: Vec<[Vec3; 3]>, points: [Vec3; N]) -> [Option<f32>; N] {
    let mut builder = LevelBuilder::new();
    builder.add_mesh(water, Tags::WATER);
    let baked = builder.build().unwrap();
    points.map(|point| baked.water_depth(&Water::new(point, Vec3::Y)))
}

#[test]
fn far_triangles_in_the_same_mesh_neither_open_a_volume_nor_turn_it_inside_out() {
    let far = Vec3::X * 700.0;
    for extra in [vec![[far, far + Vec3::X, far + Vec3::Z]], inside_out(cube(far, 10.0))] {
        let water = [cube(Vec3::ZERO, 2.0), extra].concat();
        assert_eq!(depths(water, [-2.0, 0.5, 2.0].map(|y| Vec3::Y * y)), [None, Some(0.5), None]);
    }
}

#[test]
fn a_pocket_of_air_in_water_is_dry_whichever_way_the_mesh_is_wound() {
    let water = [cube(Vec3::ZERO, 8.0), inside_out(cube(Vec3::ZERO, 2.0))].concat();
    for water in [water.clone(), inside_out(water)] {
        assert_eq!(depths(water, [Vec3::ZERO, Vec3::Y * 3.0]), [None, Some(1.0)]);
    }
}

#[test]
fn far_water_does_not_move_the_rim_of_a_pool() {
    let rim = [0.0, 1e-7, 3e-7, 1e-5].map(|past| Vec3::new(1.0 + past, 0.0, 0.3));
    let with_far = [cube(Vec3::ZERO, 2.0), cube(Vec3::X * 700.0, 2.0)].concat();
    assert_eq!(depths(cube(Vec3::ZERO, 2.0), rim), depths(with_far, rim));
}

#[test]
fn room_reaches_to_the_nearest_wall_or_to_the_end_of_the_floor() {
    let mut builder = LevelBuilder::new();
    builder.add_mesh(
        quad([[-9.0, 0.0, 9.0], [5.0, 0.0, 9.0], [5.0, 0.0, -30.0], [-9.0, 0.0, -30.0]]),
        Tags::NONE,
    );
    builder.add_box([-2.0, 5.0, 0.0], [1.0, 10.0, 8.0], Tags::NONE);
    let baked = builder.build().unwrap();
    let standing = |y: f32| Capsule::standing([0.0, y, 0.0], Vec3::Y, 0.4, 1.8);
    assert_near!(baked.room(&Room::new(standing(3.0), None, 9.0)), 1.5 - 0.4, 1e-4);

    let mut on_floor = Room::new(standing(0.0), Some(Vec3::Y), 9.0);
    assert_near!(baked.room(&on_floor), 1.5 - 0.4, 1e-4);
    on_floor.along = Some(Vec3::X);
    assert_near!(baked.room(&on_floor), 5.0, 1e-3);

    let mover = [Mover::cuboid(ColliderId(0), Vec3::ONE)];
    assert!(baked.stamp().is_some() && baked.level().with_movers(&mover).stamp().is_none());
}

/// Whole numbers make triangles share planes, edges and corners, so that hits tie.
fn coordinate() -> impl Strategy<Value = f32> + Clone {
    prop_oneof![1 => -3.0f32..3.0, 6 => (-2i8..3).prop_map(f32::from)]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn ties_do_not_go_by_the_order_of_triangles(
        triangles in prop::collection::vec(uniform3(uniform3(coordinate())), 2..60),
        feet in uniform3(coordinate()),
        direction in uniform3(coordinate()),
        distance in prop_oneof![0.0f32..2.0, 2.0f32..9.0],
    ) {
        let direction = Vec3::from(direction).normalize_or(Vec3::NEG_Y);
        let sweep = Sweep::new(Capsule::standing(feet, Vec3::Y, 0.25, 1.0), direction, distance);
        let answers = |triangles: &[[[f32; 3]; 3]]| {
            let mut builder = LevelBuilder::new();
            builder.add_mesh(triangles.iter().copied(), Tags::NONE);
            let baked = builder.build().unwrap();
            // `Debug` prints a float exactly, and tells 0 from -0.
            format!("{:?} {:?}", baked.sweep(&sweep), baked.ray(&Ray::new(feet, direction, distance)))
        };
        let mut reordered = triangles.clone();
        reordered.reverse();
        reordered.push([[700.0, 0.0, 0.0], [700.0, 1.0, 0.0], [700.0, 0.0, 1.0]]);
        prop_assert_eq!(answers(&triangles), answers(&reordered));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_moving_box_is_hit_where_and_as_a_baked_one_is(
        size in uniform3(0.2f32..3.0),
        (feet, aim) in (uniform3(-3.0f32..3.0), uniform3(-1.5f32..1.5)),
        lean in prop_oneof![Just([0.0; 3]), uniform3(-1.0f32..1.0)],
    ) {
        let mut builder = LevelBuilder::new();
        builder.add_box(Vec3::ZERO, size, Tags::NONE);
        let baked = builder.build().unwrap();
        let movers = [Mover::cuboid(ColliderId(0), size)];
        let moving = Level::default().with_movers(&movers);

        let capsule = Capsule::standing(feet, (Vec3::Y + Vec3::from(lean)).normalize(), 0.4, 1.8);
        let mut is_clear = true;
        moving.contacts(&Overlap::new(capsule, 1e-3), &mut |_| is_clear = false);
        if !is_clear {
            return Ok(());
        }
        let way = (Vec3::from(aim) - capsule.center()).normalize();
        let (sweep, ray) = (Sweep::new(capsule, way, 6.0), Ray::new(capsule.center(), way, 6.0));
        for (ours, theirs) in [(moving.sweep(&sweep), baked.sweep(&sweep)), (moving.ray(&ray), baked.ray(&ray))] {
            prop_assert_eq!(ours.is_some(), theirs.is_some());
            if let Some((ours, theirs)) = ours.zip(theirs) {
                prop_assert!((ours.distance - theirs.distance).abs() < 1e-3, "{ours:?}, not {theirs:?}");
                // Within a tie of an edge, triangles give the face's normal.
                prop_assert!(ours.normal.distance(theirs.normal) < 0.03, "{ours:?}, not {theirs:?}");
                prop_assert!(ours.point.cmple(0.5 * Vec3::from(size) + 1e-4).all());
                // Along a side, an upright capsule touches at many heights at once.
                prop_assert!((ours.point - theirs.point).with_y(0.0).length() < 0.02, "{ours:?}, not {theirs:?}");
                if ours.normal.y > 0.05 && lean == [0.0; 3] {
                    prop_assert_eq!(ours.face_normal, Vec3::Y);
                }
            }
        }
    }
}
