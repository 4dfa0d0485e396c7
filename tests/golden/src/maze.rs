//! A navmesh on an empty part of the yard's floor: turned tiles with two walls, a door, some mud and a link.

use surefoot::math::{Rotation, Vec3};
use surefoot_nav::{BakedMesh, BuildError, MeshBuilder};

pub(crate) fn bake() -> Result<BakedMesh, BuildError> {
    let origin = Vec3::new(-60.0, 0.0, -40.0);
    // The turn leaves no corner on a round number.
    let turn = Rotation::about(Vec3::Y, 0.1);
    let mut builder = MeshBuilder::new();
    builder.frame(origin, Vec3::Y);
    for x in 0..8_u8 {
        for z in (0..8_u8).filter(|z| !matches!((x, z), (2, 0..=5) | (5, 2..=6))) {
            let corner =
                |(dx, dz): (u8, u8)| turn * Vec3::new(f32::from(x + dx), 0.0, f32::from(z + dz)) * 2.0;
            builder.add_polygon(&[(0, 0), (0, 1), (1, 1), (1, 0)].map(corner), &[], 0);
        }
    }
    let at = |x: f32, z: f32| origin + turn * Vec3::new(x, 0.0, z);
    builder.mark_box(at(11.0, 15.0), Vec3::new(1.0, 1.0, 3.0), 1);
    builder.mark_box(at(8.0, 8.0), Vec3::new(1.5, 1.0, 3.0), 2);
    builder.add_link(at(6.0, 2.0), at(4.0, 2.0), 0).with_cost(1.0);
    builder.build()
}
