use surefoot::math::{Pose, Vec3};
use surefoot::world::{ColliderId, Filter, Movement, Region, Surface, Water, World};
use surefoot_level::pieces::{Colliders, Piece, PieceWorld};
use surefoot_sim::conformance::{self, Block};
use surefoot_tests::{BuiltIn, Host};

/// Colliders with only the methods that every adapter has.
struct Plain(Vec<Block>);

impl Colliders for Plain {
    fn pieces(&self, _: &Region, filter: &Filter, found: &mut dyn FnMut(Surface, Pose, Piece<'_>)) {
        for (block, id) in self.0.iter().zip(0..) {
            let surface = Surface::new(ColliderId(id), block.tags);
            if filter.accepts(surface, u32::MAX) {
                found(surface, block.movement.pose, Piece::Cuboid(block.size));
            }
        }
    }

    fn movement(&self, collider: ColliderId) -> Option<Movement> {
        self.0.get(collider.0 as usize).map(|block| block.movement)
    }
}

#[test]
fn the_built_in_level_passes_the_checks_of_movers_and_materials() {
    BuiltIn::of_blocks().visit(&mut |world| {
        assert_eq!(conformance::check_movers(world, 1e-3), []);
        assert_eq!(conformance::check_materials(world, 1e-3), []);
    });
}

#[test]
fn colliders_that_list_no_movers_and_give_no_materials_are_told_so() {
    let world = PieceWorld(Plain(conformance::blocks()));
    let failures =
        [conformance::check_movers(&world, 1e-3), conformance::check_materials(&world, 1e-3)].concat();
    let fails = |check: &str| failures.iter().any(|failure| failure.check == check);
    assert!(fails("a thin wall at 100 m/s takes a body along") && fails("a surface has its grip"));
    assert!(!fails("a mover has its velocity") && !fails("a sweep stops on a mover"));
    // Their water is there, and has no current.
    let in_river = Water::new([0.0, 1.0, -60.0], Vec3::Y);
    assert_eq!((world.water_depth(&in_river), world.water_volume(&in_river)), (Some(2.0), None));
}
