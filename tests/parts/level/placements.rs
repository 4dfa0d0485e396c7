//! The queries of placed levels.

use std::f32::consts::PI;

use glam::Vec3;
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::math::{Pose, Rotation};
use surefoot::world::{
    Capsule, ColliderId, Encounter, Filter, Movement, Overlap, Ray, Region, Room, Sweep, Tags, Water, World,
};
use surefoot_level::{BakedLevel, Level, LevelBuilder, Mover, Placement};
use surefoot_tests::{assert_near, quad, seeded};

/// Three cubes of 1 m along X: a plain one at 0, one to climb at 2 on layer 2, and water at 4.
fn cubes() -> BakedLevel {
    let mut builder = LevelBuilder::new();
    builder.add_box(Vec3::ZERO, Vec3::ONE, Tags::NONE).with_collider(ColliderId(10));
    builder.add_box(Vec3::X * 2.0, Vec3::ONE, Tags::CLIMB).with_collider(ColliderId(11)).on_layers(2);
    builder.add_box(Vec3::X * 4.0, Vec3::ONE, Tags::WATER);
    builder.build().unwrap()
}

fn down_onto(point: Vec3) -> Ray {
    Ray::new(point + Vec3::Y * 3.0, Vec3::NEG_Y, 9.0)
}

fn listed(world: &dyn World, query: &Encounter) -> Vec<ColliderId> {
    let mut colliders = Vec::new();
    world.movers(query, &mut |collider, _| colliders.push(collider));
    colliders
}

fn round(point: Vec3, seconds: f32) -> Encounter {
    Encounter::new(Region::between(point, point).grown(0.1), seconds)
}

#[test]
fn placements_of_one_level_have_their_own_colliders_that_lead_back_to_its_meshes() {
    let cubes = cubes();
    let placements = [
        Placement::fixed(0, cubes.level(), Pose::at(Vec3::Z * 5.0)),
        Placement::fixed(u32::MAX, cubes.level(), Pose::at(Vec3::Z * 10.0)),
        Placement::moving(7, cubes.level(), Movement::at(Pose::at(Vec3::Z * 15.0))),
    ];
    let world = cubes.level().with_placements(&placements);
    let mut colliders = vec![ColliderId(10), ColliderId(11)];
    for placement in &placements {
        for (x, baked) in [(0.0, 10), (2.0, 11)] {
            let hit = world.ray(&down_onto(placement.movement().pose.position + Vec3::X * x)).unwrap();
            assert_eq!(Placement::id_of(hit.surface.collider), Some(placement.id()));
            assert_eq!(placement.baked_surface(hit.surface, hit.point).unwrap().collider, ColliderId(baked));
            assert_eq!(world.movement(hit.surface.collider).is_some(), placement.id() == 7);
            colliders.push(hit.surface.collider);
        }
    }
    // The two solid meshes of the moving one are one collider.
    assert_eq!(colliders.pop(), Some(placements[2].collider()));
    assert_eq!(colliders.iter().collect::<std::collections::HashSet<_>>().len(), 7);
    assert_eq!([ColliderId(10), ColliderId(u64::MAX), ColliderId::FENCE].map(Placement::id_of), [None; 3]);
}

#[test]
fn a_filter_picks_among_placements_and_their_meshes() {
    let cubes = cubes();
    let placements = [
        Placement::moving(1, cubes.level(), Movement::default()),
        Placement::fixed(2, cubes.level(), Pose::at(Vec3::X * 10.0)).on_layers(2 | 4),
    ];
    let world = Level::default().with_placements(&placements);
    let ray = Ray::new([-1.5, 0.1, 0.2], Vec3::X, 20.0);
    let last = world.ray(&down_onto(Vec3::X * 12.0)).unwrap().surface.collider;
    let mut still = Filter::SOLID;
    still.skip_movers = true;
    for (filter, expected) in [
        (Filter::SOLID, Some(1.0)),
        (Filter::SOLID.requiring(Tags::CLIMB), Some(3.0)),
        (Filter::SOLID.requiring(Tags::CLIMB).on_layers(4), None),
        (Filter::SOLID.ignoring(placements[0].collider()), Some(11.0)),
        (Filter::SOLID.only_on(placements[0].collider()), Some(1.0)),
        (Filter::SOLID.only_on(last), Some(13.0)),
        (still, Some(11.0)),
        (still.on_layers(1), None),
    ] {
        assert_eq!(world.ray(&ray.filtered(filter)).map(|hit| hit.distance), expected, "{filter:?}");
        let sweep = Sweep::new(Capsule::sphere(ray.origin - Vec3::X * 0.25, 0.25), Vec3::X, 20.0);
        assert_eq!(world.sweep(&sweep.filtered(filter)).map(|hit| hit.distance), expected, "{filter:?}");
        let mut nearest: Option<f32> = None;
        world.contacts(
            &Overlap::new(Capsule::sphere(ray.origin, 0.0), 20.0).filtered(filter),
            &mut |contact| {
                nearest = Some(contact.gap.min(nearest.unwrap_or(f32::MAX)));
            },
        );
        assert_eq!(nearest, expected, "{filter:?}");
    }
    assert_eq!(world.tags(), Tags::CLIMB | Tags::WATER);
}

#[test]
fn a_placed_shell_that_is_one_way_has_only_an_outside() {
    let mut builder = LevelBuilder::new();
    builder.add_box(Vec3::ZERO, Vec3::ONE, Tags::ONE_WAY);
    let shelf = builder.build().unwrap();
    let placements =
        [Placement::fixed(0, shelf.level(), Pose::at(Vec3::Y).turned(Rotation::about(Vec3::X, PI)))];
    let world = Level::default().with_placements(&placements);
    assert_near!(world.ray(&down_onto(Vec3::Y)).unwrap().distance, 2.5, 1e-5);
    assert_eq!(world.ray(&Ray::new(Vec3::Y, Vec3::Y, 9.0)), None);
}

#[test]
fn placed_water_is_measured_along_the_worlds_up_and_moves_with_its_placement() {
    let cubes = cubes();
    let pose = Pose::default().turned(Rotation::about(Vec3::X, PI / 4.0));
    let placements = [Placement::moving(0, cubes.level(), Movement::at(pose).moving(Vec3::X))];
    let world = Level::default().with_placements(&placements);
    let middle = Water::new(Vec3::X * 4.0, Vec3::Y);
    assert_near!(world.water_depth(&middle).unwrap(), 0.5f32.sqrt(), 1e-5);
    let volume = world.water_volume(&middle).unwrap().collider;
    assert_eq!(world.movement(volume).unwrap().velocity, Vec3::X);
    assert!(listed(&world, &round(middle.point, 0.02).filtered(middle.filter)).contains(&volume));
    assert_eq!(world.water_depth(&Water::new([4.0, -0.6, 0.6], Vec3::Y)), None);
}

#[test]
fn a_placed_sheet_of_water_reaches_down_to_the_bottom_of_its_level() {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -2.5, 0.0], [8.0, 1.0, 8.0], Tags::NONE);
    builder.add_mesh(
        quad([[-4.0, 0.0, 4.0], [4.0, 0.0, 4.0], [4.0, 0.0, -4.0], [-4.0, 0.0, -4.0]]),
        Tags::WATER,
    );
    let pond = builder.build().unwrap();
    let placements = [Placement::fixed(0, pond.level(), Pose::at(Vec3::Y * 10.0))];
    let world = Level::default().with_placements(&placements);
    let depths = [11.0, 8.5, 6.0].map(|y| world.water_depth(&Water::new([1.0, y, 0.0], Vec3::Y)));
    assert_eq!(depths, [None, Some(1.5), None]);
}

#[test]
fn the_stamp_follows_what_is_loaded_and_where_and_room_ends_at_a_placement() {
    let cubes = cubes();
    let at = |id, x: f32| Placement::fixed(id, cubes.level(), Pose::at(Vec3::X * x));
    let stamp = |placements: &[Placement<'_>]| Level::default().with_placements(placements).stamp();
    let both = stamp(&[at(0, 0.0), at(1, 9.0)]);
    assert!(both.is_some());
    assert_eq!(stamp(&[at(1, 9.0), at(0, 0.0)]), both);
    assert_ne!(stamp(&[at(0, 0.0)]), both);
    assert_ne!(stamp(&[at(0, 0.0), at(1, 9.5)]), both);
    assert_eq!(stamp(&[Placement::moving(0, cubes.level(), Movement::default())]), None);

    let room = Room::new(Capsule::sphere([-2.0, 0.0, 0.0], 0.5), None, 9.0);
    assert!(Level::default().with_placements(&[at(0, 0.0)]).room(&room) <= 1.0);
}

#[test]
fn what_has_a_pose_that_is_not_finite_touches_nothing() {
    let cubes = cubes();
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::new(0.0, f32::NAN, 0.0)] {
        let placements = [Placement::moving(0, cubes.level(), Movement::at(Pose::at(bad)))];
        let movers = [Mover::cuboid(ColliderId(0), Vec3::ONE).at(bad)];
        let world = Level::default().with_placements(&placements).with_movers(&movers);
        assert_eq!(world.ray(&Ray::new(Vec3::Y * 3.0, Vec3::NEG_Y, f32::INFINITY)), None);
        assert_eq!(listed(&world, &round(Vec3::ZERO, 0.02)), []);
    }
}

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    uniform3(-reach..reach).prop_map(Vec3::from)
}

fn pose() -> impl Strategy<Value = Pose> {
    (point(20.0), point(1.0), 0.0f32..6.0)
        .prop_map(|(at, axis, angle)| Pose::at(at).turned(Rotation::about(axis, angle)))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_placed_level_answers_as_its_triangles_do_when_baked_in_place(
        triangles in prop::collection::vec(uniform3(point(3.0)), 1..20),
        (pose, start, way) in (pose(), point(4.0), point(1.0)),
    ) {
        let bake = |place: &dyn Fn(Vec3) -> Vec3| {
            let mut builder = LevelBuilder::new();
            builder.add_mesh(triangles.iter().map(|corners| corners.map(place)), Tags::NONE);
            builder.build().unwrap()
        };
        let in_place = bake(&|corner| pose.position + pose.rotation * corner);
        let model = bake(&|corner| corner);
        let placements = [Placement::fixed(0, model.level(), pose)];
        let placed = Level::default().with_placements(&placements);

        let capsule = Capsule::standing(pose.position + start, Vec3::Y, 0.3, 1.5);
        let way = way.normalize_or(Vec3::X);
        let gaps = |world: &dyn World| {
            let mut gaps = Vec::new();
            world.contacts(&Overlap::new(capsule, 20.0), &mut |contact| gaps.push(contact.gap));
            gaps.sort_by(f32::total_cmp);
            gaps
        };
        let (ours, theirs) = (gaps(&placed), gaps(&in_place));
        prop_assert_eq!(ours.len(), theirs.len());
        prop_assert!(ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 1e-3), "{ours:?}, not {theirs:?}");

        // From within a triangle, the way out is not unique.
        let sweep = Sweep::new(capsule, way, 6.0);
        let ray = Ray::new(capsule.anchor, way, 6.0);
        let sweeps = (theirs[0] > 0.0).then(|| (placed.sweep(&sweep), in_place.sweep(&sweep)));
        for (ours, theirs) in sweeps.into_iter().chain([(placed.ray(&ray), in_place.ray(&ray))]) {
            prop_assert_eq!(ours.is_some(), theirs.is_some());
            if let Some((ours, theirs)) = ours.zip(theirs) {
                let errors = [
                    (ours.distance - theirs.distance).abs(),
                    ours.point.distance(theirs.point),
                    ours.normal.distance(theirs.normal),
                    ours.face_normal.distance(theirs.face_normal),
                ];
                prop_assert!(errors.iter().all(|error| *error < 2e-3), "{ours:?}, not {theirs:?}");
            }
        }
    }

    #[test]
    fn whatever_passed_through_a_region_is_listed(
        (pose, velocity, spin) in (pose(), point(100.0), prop_oneof![Just(Vec3::ZERO), point(20.0)]),
        (seconds, share, corner) in (0.004f32..0.1, 0.0f32..1.0, uniform3(prop::sample::select(&[-0.5f32, 0.5]))),
    ) {
        let cubes = cubes();
        let movement = Movement::at(pose).moving(velocity).spinning(spin);
        let placements = [Placement::moving(0, cubes.level(), movement)];
        let mut movers = [Mover::cuboid(ColliderId(0), [6.0, 1.0, 1.0])];
        movers[0].movement = movement;
        let world = Level::default().with_placements(&placements).with_movers(&movers);

        // Where a point that is in both was earlier in the tick.
        let ago = share * seconds;
        let turn = Rotation::about(spin, -spin.length() * ago) * pose.rotation;
        let was = pose.position - velocity * ago + turn * (Vec3::from(corner) + Vec3::X * 2.0);
        let query = round(was, seconds);
        let mut lists = vec![listed(&world, &query)];
        world.nearby(&query.region, &mut |near| lists.push(listed(near, &query)));
        prop_assert_eq!(lists, vec![vec![ColliderId(0), placements[0].collider()]; 2]);
    }
}
