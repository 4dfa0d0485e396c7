//! Placing, indexing and querying allocate nothing. This is a program of its own because it replaces the allocator.

use surefoot::math::{Pose, Vec3};
use surefoot::world::{ColliderId, Material, Movement, Tags};
use surefoot::{Character, Intent, Tick, Tuning};
use surefoot_level::{Index, Level, LevelBuilder, Mover, Placement, index_size};

#[test]
fn a_run_over_chunks_that_come_and_go_allocates_nothing() {
    let mut builder = LevelBuilder::new();
    builder.add_box([0.0, -0.5, 0.0], [4.0, 1.0, 4.0], Tags::NONE).with_material(Material::PLAIN.with_id(1));
    builder.add_box([0.0, 0.1, 0.0], [2.0, 0.2, 2.0], Tags::WATER);
    let tile = builder.build().unwrap();
    let profile = Tuning::ADVENTURE.build().unwrap();
    let mut hero = Character::at(Vec3::ZERO);

    let allocations = allocation_counter::measure(|| {
        let mut index = Index::new([0; index_size(60)]);
        for _ in 0..600 {
            let first = (hero.position().x / 4.0) as u32;
            let chunks: [_; 30] = core::array::from_fn(|ahead| {
                let id = first + ahead as u32;
                let pose = Pose::at(Vec3::X * 4.0 * id as f32);
                match id % 2 {
                    0 => Placement::fixed(id, tile.level(), pose),
                    _ => Placement::moving(id, tile.level(), Movement::at(pose)),
                }
            });
            let kerbs: [_; 30] = core::array::from_fn(|id| {
                Mover::cuboid(ColliderId(id as u64), [1.0, 0.2, 4.0]).at(Vec3::X * (2.0 + 4.0 * id as f32))
            });
            let world =
                Level::default().with_placements(&chunks).with_movers(&kerbs).indexed(&mut index).unwrap();
            hero.step(&profile, &Intent::toward(Vec3::X), &world, Tick::hz(60));
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(hero.position().x > 40.0 && hero.position().y > -0.01, "{}", hero.position());
}
