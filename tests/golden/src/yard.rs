//! A level with something for every move, along +X in lanes 10 m apart.

use surefoot::world::{Material, Tags};
use surefoot_level::{BakedLevel, BuildError, LevelBuilder};

pub(crate) fn bake() -> Result<BakedLevel, BuildError> {
    let mut builder = LevelBuilder::new();
    for (center, size, tags) in [
        ([0.0, -0.5, 20.0], [200.0, 1.0, 200.0], Tags::NONE),
        ([4.0, 0.1, 0.0], [4.0, 0.3, 4.0], Tags::NONE),
        ([11.0, 1.7, 0.0], [5.0, 1.0, 4.0], Tags::NONE),
        ([10.0, 3.0, 11.2], [18.0, 6.0, 1.0], Tags::WALL_RUN),
        ([5.0, 1.85, 20.0], [4.0, 3.7, 6.0], Tags::LEDGE),
        ([4.0, 2.0, 30.0], [4.0, 4.0, 6.0], Tags::CLIMB),
        ([5.0, 1.0, 40.0], [8.0, 2.0, 8.0], Tags::WATER),
        ([3.0, 1.5, 50.0], [4.0, 0.1, 4.0], Tags::ONE_WAY),
        ([6.0, 0.5, 70.0], [0.5, 1.0, 6.0], Tags::NONE),
        ([6.0, 6.0, 80.0], [4.0, 12.0, 6.0], Tags::NONE),
    ] {
        builder.add_box(center, size, tags);
    }
    builder.add_mesh([[[6.0, 0.0, 44.0], [6.0, 0.0, 58.0], [13.0, 3.1, 51.0]]], Tags::NONE);
    // A ramp to launch from, and a bank that is too steep to stand on.
    builder.add_mesh([[[14.0, 0.0, 67.0], [14.0, 0.0, 74.0], [19.0, 2.0, 70.4]]], Tags::NONE);
    builder.add_mesh([[[3.0, 0.0, 85.0], [3.0, 0.0, 96.0], [10.0, 10.0, 90.2]]], Tags::NONE);
    let ice = Material::PLAIN.with_grip(0.2).with_id(3);
    builder.add_box([-18.0, -0.04, 20.0], [12.0, 0.1, 6.0], Tags::NONE).with_material(ice);
    builder.build()
}
