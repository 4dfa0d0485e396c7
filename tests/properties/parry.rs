//! The built-in level, held to Parry in double precision.

use glam::Vec3;
use parry3d_f64::math::{Pose as ParryPose, Vector};
use parry3d_f64::query;
use parry3d_f64::shape::{self, Shape};
use proptest::array::uniform3;
use proptest::prelude::*;
use surefoot::math::{Pose, Rotation};
use surefoot::world::{Capsule, ColliderId, Overlap, Ray, Sweep, Tags, World};
use surefoot_level::{Level, LevelBuilder, Mover, Placement};
use surefoot_tests::seeded;

fn wide(vector: Vec3) -> Vector {
    vector.as_dvec3().to_array().into()
}

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    uniform3(-reach..reach).prop_map(Vec3::from)
}

fn direction() -> impl Strategy<Value = Vec3> {
    prop_oneof![
        point(1.0).prop_filter_map("a direction", Vec3::try_normalize),
        (0..3usize).prop_map(|axis| Vec3::AXES[axis])
    ]
}

/// Parry's sweeps are approximate, but its distances are not. So a sweep is judged by the gaps along it.
fn agrees(
    world: &dyn World,
    shapes: &[Box<dyn Shape>],
    capsule: Capsule,
    way: Vec3,
) -> Result<(), TestCaseError> {
    let bottom = wide(capsule.anchor) + wide(capsule.offset);
    let rod = shape::Segment::new(bottom, bottom + wide(capsule.up * capsule.length));
    let gap = |travel: f32| {
        let moved = ParryPose::from_translation(wide(way * travel));
        let apart = shapes
            .iter()
            .map(|shape| query::distance(&moved, &rod, &ParryPose::IDENTITY, &**shape).unwrap().distance);
        apart.fold(f64::MAX, f64::min) as f32 - capsule.radius
    };
    let mut nearest = 1.0f32;
    world.contacts(&Overlap::new(capsule, 1.0), &mut |contact| nearest = nearest.min(contact.gap));
    if gap(0.0) > 1e-3 - capsule.radius {
        prop_assert!((nearest - gap(0.0).min(1.0)).abs() < 2e-4, "contact {nearest}, not {}", gap(0.0));
    }
    if gap(0.0) > 1e-3 {
        let hit = world.sweep(&Sweep::new(capsule, way, 6.0));
        let end = hit.map_or(6.0, |hit| hit.distance);
        prop_assert!(
            (0..=40).all(|step| gap(end * step as f32 / 40.0) > -4e-4),
            "passed through before {end}"
        );
        prop_assert!(
            hit.is_none_or(|hit| gap(end) < 4e-4 && hit.normal.dot(way) < 1e-3),
            "{hit:?} with gap {}",
            gap(end)
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn triangles_agree_near_the_origin_and_far_from_it(
        triangles in prop::collection::vec(uniform3(point(3.0)), 1..10),
        far in prop_oneof![Just(0.0f32), Just(5000.0)],
        (feet, up, way) in (point(4.0), direction(), direction()),
        (radius, height) in (0.05f32..0.8, 0.0f32..2.5),
    ) {
        let triangles: Vec<_> = triangles.iter().map(|corners| corners.map(|corner| corner + far)).collect();
        let shapes: Vec<Box<dyn Shape>> =
            triangles.iter().map(|&[a, b, c]| Box::new(shape::Triangle::new(wide(a), wide(b), wide(c))) as _).collect();
        let mut builder = LevelBuilder::new();
        builder.add_mesh(triangles, Tags::NONE);
        let level = builder.build().unwrap();
        agrees(&level, &shapes, Capsule::standing(feet + far, up, radius, height), way)?;

        let ray = query::Ray::new(wide(feet + far), wide(way));
        let theirs = shapes.iter().filter_map(|shape| shape.cast_local_ray(&ray, 9.0, true)).fold(9.0, f64::min);
        let ours = level.ray(&Ray::new(feet + far, way, 9.0)).map_or(9.0, |hit| hit.distance);
        prop_assert!((ours - theirs as f32).abs() < 1e-3, "ray {ours}, not {theirs}");
    }

    #[test]
    fn placed_triangles_agree_near_the_origin_and_far_from_it(
        triangles in prop::collection::vec(uniform3(point(3.0)), 1..10),
        far in prop_oneof![Just(Vec3::ZERO), Just(Vec3::splat(5000.0))],
        (axis, angle) in (direction(), 0.0f32..6.0),
        (feet, up, way) in (point(4.0), direction(), direction()),
    ) {
        let pose = ParryPose::new(wide(far), wide(axis * angle));
        let place = |corner: Vec3| pose.transform_point(wide(corner));
        let shapes: Vec<Box<dyn Shape>> =
            triangles.iter().map(|&[a, b, c]| Box::new(shape::Triangle::new(place(a), place(b), place(c))) as _).collect();
        let mut builder = LevelBuilder::new();
        builder.add_mesh(triangles, Tags::NONE);
        let baked = builder.build().unwrap();
        let placements = [Placement::fixed(0, baked.level(), Pose::at(far).turned(Rotation::about(axis, angle)))];
        agrees(&Level::default().with_placements(&placements), &shapes, Capsule::standing(feet + far, up, 0.4, 1.8), way)?;
    }

    /// These take the closed form. Halves of a metre put the capsule on the box's planes, and level with its edges.
    #[test]
    fn level_boxes_agree_with_upright_capsules_and_spheres(
        size in uniform3(prop_oneof![0.2f32..4.0, Just(1.0), Just(2.0)]),
        angle in prop_oneof![Just(0.0f32), 0.0f32..6.0],
        feet in uniform3(prop_oneof![-3.0f32..3.0, (-5i8..6).prop_map(|halves| 0.5 * f32::from(halves))]),
        (aim, other_way) in (point(1.0), prop::option::of(direction())),
        (up, height) in (prop::sample::select(&[Vec3::Y, Vec3::NEG_Y, Vec3::X]), prop::sample::select(&[0.0f32, 2.0])),
    ) {
        let half = wide(Vec3::from(size) * 0.5);
        let mut mover = Mover::cuboid(ColliderId(0), size);
        mover.movement.pose = Pose::default().turned(Rotation::about(Vec3::Y, angle));
        let cuboid = shape::SharedShape::cuboid(half.x, half.y, half.z);
        let placed = shape::Compound::new(vec![(ParryPose::new(Vector::ZERO, wide(Vec3::Y * angle)), cuboid)]);
        let way = other_way.unwrap_or((aim - Vec3::from(feet)).normalize_or(Vec3::X));
        agrees(&Level::default().with_movers(&[mover]), &[Box::new(placed)], Capsule::standing(feet, up, 0.5, height), way)?;
    }

    #[test]
    fn turned_boxes_and_capsules_agree(
        (size, axis, angle, round) in (uniform3(0.2f32..4.0), direction(), 0.0f32..6.0, any::<bool>()),
        (feet, up, way) in (point(4.0), direction(), direction()),
    ) {
        let half = wide(Vec3::from(size) * 0.5);
        let (mut mover, shape) = if round {
            (Mover::capsule(ColliderId(0), 0.5, size[1] + 1.0), shape::SharedShape::capsule_y(half.y, 0.5))
        } else {
            (Mover::cuboid(ColliderId(0), size), shape::SharedShape::cuboid(half.x, half.y, half.z))
        };
        mover.movement.pose = Pose::default().turned(Rotation::about(axis, angle));
        let placed = shape::Compound::new(vec![(ParryPose::new(Vector::ZERO, wide(axis * angle)), shape)]);
        agrees(&Level::default().with_movers(&[mover]), &[Box::new(placed)], Capsule::standing(feet, up, 0.4, 1.8), way)?;
    }
}
