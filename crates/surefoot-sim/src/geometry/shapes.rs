//! Boxes and prisms, for levels that are built in code.

use glam::Vec3;

use super::Geometry;

impl Geometry {
    /// Adds a box between two corners, tagged by the words in its name.
    pub fn add_box(&mut self, name: &str, min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> &mut Self {
        let ([x0, y0, z0], [x1, y1, z1]) = (min.into(), max.into());
        self.add_prism(name, &[(x0, y0), (x1, y0), (x1, y1), (x0, y1)], (z0, z1))
    }

    /// Adds a convex, anticlockwise outline in x and y, drawn out along z.
    pub(crate) fn add_prism(
        &mut self,
        name: &str,
        outline: &[(f32, f32)],
        (z0, z1): (f32, f32),
    ) -> &mut Self {
        let at = |index: usize, z: f32| {
            let (x, y) = outline[index % outline.len()];
            Vec3::new(x, y, z)
        };
        let sides = (0..outline.len())
            .flat_map(|i| [[at(i, z0), at(i + 1, z0), at(i + 1, z1)], [at(i, z0), at(i + 1, z1), at(i, z1)]]);
        let ends = (2..outline.len())
            .flat_map(|i| [[at(0, z0), at(i, z0), at(i - 1, z0)], [at(0, z1), at(i - 1, z1), at(i, z1)]]);
        self.add(name, sides.chain(ends))
    }
}
