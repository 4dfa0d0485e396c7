//! The index finds what the slices hold, and names what it cannot take.

use glam::Vec3;
use surefoot::math::Pose;
use surefoot::world::{Capsule, ColliderId, Overlap, Ray, Region, Tags, World};
use surefoot_level::{Index, IndexError, Level, LevelBuilder, Mover, Placement, index_size};
use surefoot_tests::bot::Dice;

fn cube(id: u64) -> Mover {
    Mover::cuboid(ColliderId(id), Vec3::ONE)
}

#[test]
fn an_index_follows_movers_that_come_go_and_leap_about() {
    let field = Region::between(Vec3::splat(-30.0), Vec3::splat(30.0));
    let mut dice = Dice::new(3);
    // What the storage holds at first must not matter.
    let mut index = Index::new([0xa5; index_size(300)]);
    for count in [0, 1, 4, 5, 16, 17, 300, 300, 300, 65, 64] {
        let movers: Vec<_> = (0..count).map(|id| cube(id * 7 % 307).at(dice.point_in(field))).collect();
        let world = Level::default().with_movers(&movers).indexed(&mut index).unwrap();
        for mover in &movers {
            assert_eq!(world.movement(mover.surface.collider), Some(mover.movement));

            let center = mover.movement.pose.position;
            let mut found = Vec::new();
            world.contacts(&Overlap::new(Capsule::sphere(center, 8.0), 0.0), &mut |contact| {
                found.push(contact.surface.collider);
            });
            let is_within = |other: &&Mover| {
                ((other.movement.pose.position - center).abs() - 0.5).max(Vec3::ZERO).length() < 8.0
            };
            let mut expected: Vec<_> =
                movers.iter().filter(is_within).map(|other| other.surface.collider).collect();
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "among {count}");
        }
        assert_eq!(world.movement(ColliderId(307)), None);
    }
}

#[test]
fn a_mover_with_no_finite_pose_hides_none_of_the_others() {
    let mut movers: Vec<_> = (0..40).map(|id| cube(id).at(Vec3::X * 2.0 * id as f32)).collect();
    movers.iter_mut().step_by(3).for_each(|mover| *mover = mover.at(Vec3::NAN));
    let mut index = Index::with_capacity(40);
    let world = Level::default().with_movers(&movers).indexed(&mut index).unwrap();
    for id in 0..40 {
        let hit = world.ray(&Ray::new([2.0 * id as f32, 3.0, 0.0], Vec3::NEG_Y, 9.0));
        assert_eq!(hit.map(|hit| hit.surface.collider), (id % 3 != 0).then_some(ColliderId(id)));
    }
}

#[test]
fn too_little_storage_and_shared_ids_are_named_and_the_index_recovers() {
    let mut builder = LevelBuilder::new();
    builder.add_box(Vec3::ZERO, Vec3::ONE, Tags::NONE);
    let prop = builder.build().unwrap();
    let placed = |id| Placement::fixed(id, prop.level(), Pose::default());
    let mut index = Index::with_capacity(3);
    let mut outcome = |movers: &[Mover], placements: &[Placement<'_>]| {
        Level::default().with_movers(movers).with_placements(placements).indexed(&mut index).map(|_| ())
    };
    assert_eq!(outcome(&[cube(1), cube(2)], &[placed(1)]), Ok(()));
    assert!(matches!(outcome(&[0, 1, 2, 3].map(cube), &[]), Err(IndexError::TooSmall { objects: 4, .. })));
    for _ in 0..2 {
        assert_eq!(outcome(&[1, 2, 1].map(cube), &[]), Err(IndexError::SharedCollider(ColliderId(1))));
    }
    assert_eq!(outcome(&[], &[5, 6, 5].map(placed)), Err(IndexError::SharedId(5)));
    for taken in [placed(5).collider().0, placed(5).collider().0 + 1] {
        assert_eq!(outcome(&[cube(taken)], &[placed(5)]), Err(IndexError::SharedCollider(ColliderId(taken))));
    }
    assert_eq!(outcome(&[cube(1), cube(2)], &[placed(1)]), Ok(()));
}
