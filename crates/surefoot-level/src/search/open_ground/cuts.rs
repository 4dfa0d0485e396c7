//! Separating planes between a capsule and the triangles round it.

use surefoot::math::{Vec3, max};

use crate::lanes::{Lanes, Vectors};

/// What rounding may add to a height over a plane, for each metre of the numbers that went into it.
pub(super) const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// A plane lies this many metres in front of what it was made for, so that neighbours with the same corners are behind it.
const SLACK: f32 = 5e-5;

/// A plane that faces the capsule, measured from the lower end of its segment.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub(super) normal: Vec3,
    /// Along the normal.
    pub(super) offset: f32,
}

/// The corners of a triangle or the ends of an edge, with what rounding may do to their heights over a plane.
#[derive(Clone, Copy)]
pub(super) struct Corners<L> {
    points: Vectors<L>,
    pub(super) rounding: f32,
}

impl<L: Lanes> Corners<L> {
    #[inline]
    pub(super) fn new(points: Vectors<L>) -> Self {
        let [x, y, z] = points.0;
        Self { points, rounding: ROUNDING * greatest(x.abs() + y.abs() + z.abs()) }
    }

    /// The plane with this unit normal that is just in front of them.
    #[inline]
    pub(super) fn plane(&self, normal: Vec3) -> Plane {
        Plane { normal, offset: greatest(self.points.dot(Vectors::splat(normal))) + self.rounding + SLACK }
    }
}

/// The planes that have cut the clearing, four to a row. Later ones take the place of earlier, which only costs time.
pub(super) struct Cuts {
    /// The x, y and z of the normals, and the offsets.
    rows: [[[f32; 4]; 4]; 2],
    count: usize,
}

impl Cuts {
    #[inline]
    pub(super) fn of(first: Plane) -> Self {
        let row = first.normal.extend(first.offset).to_array().map(|part| [part; 4]);
        Self { rows: [row; 2], count: 1 }
    }

    #[inline]
    pub(super) fn add(&mut self, plane: Plane) {
        let (row, lane) = (self.count / 4 % 2, self.count % 4);
        for (parts, part) in self.rows[row].iter_mut().zip(plane.normal.extend(plane.offset).to_array()) {
            parts[lane] = part;
        }
        self.count += 1;
    }

    /// Whether all the corners are behind one of them.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn hide<L: Lanes>(&self, corners: &Corners<L>) -> bool {
        let hides = |[x, y, z, offsets]: [[f32; 4]; 4]| {
            let normals = Vectors([L::new(x), L::new(y), L::new(z)]);
            let height = |corner: usize| normals.dot(Vectors::splat(corners.points.lane(corner)));
            (height(0).max(height(1)).max(height(2)) + L::splat(corners.rounding)).le(L::new(offsets))
        };
        L::bits(hides(self.rows[0]) | hides(self.rows[1])) != 0
    }
}

/// Of the first three lanes.
#[inline]
fn greatest<L: Lanes>(lanes: L) -> f32 {
    let [a, b, c, _] = lanes.to_array();
    max(max(a, b), c)
}
