//! A box along the world's axes, with x, y and z in lanes. Every query begins by making one.

use surefoot::math::Vec3;
use surefoot::world::{Capsule, Region};

use crate::lanes::{Lanes, Vectors};

/// What rounding may take from a box: this many metres, and this share of each coordinate.
const ROUNDING: f32 = 1e-4;
const ROUNDING_SHARE: f32 = 2.0 * f32::EPSILON;

/// The lanes in use, one to a bit.
const XYZ: u32 = 0b111;

#[derive(Clone, Copy)]
pub(crate) struct Aabb<L> {
    min: L,
    max: L,
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn lanes_of<L: Lanes>(vector: Vec3) -> L {
    L::new([vector.x, vector.y, vector.z, 0.0])
}

#[cfg_attr(target_pointer_width = "64", inline(always))]
fn vector_of<L: Lanes>(lanes: L) -> Vec3 {
    let [x, y, z, _] = lanes.to_array();
    Vec3::new(x, y, z)
}

impl<L: Lanes> Aabb<L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn of(region: &Region) -> Self {
        Self { min: lanes_of(region.min), max: lanes_of(region.max) }
    }

    /// The box that reaches `extent` each way from `center`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn round(center: Vec3, extent: Vec3) -> Self {
        let center: L = lanes_of(center);
        let extent: L = lanes_of(extent);
        Self { min: center - extent, max: center + extent }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn round_corners([a, b, c]: [Vec3; 3]) -> Self {
        let (a, b, c): (L, L, L) = (lanes_of(a), lanes_of(b), lanes_of(c));
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// The box round a capsule's segment, wider by what rounding may take from it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn round_segment(capsule: &Capsule) -> Self {
        let anchor: L = lanes_of(capsule.anchor);
        let rounding = L::splat(ROUNDING) + L::splat(ROUNDING_SHARE) * anchor.abs();
        let bottom = anchor + lanes_of(capsule.offset);
        let point = Self { min: bottom - rounding, max: bottom + rounding };
        point.swept(capsule.up, capsule.length)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - L::splat(margin), max: self.max + L::splat(margin) }
    }

    /// The box, wider by what rounding may have taken from it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn rounded_out(self) -> Self {
        let rounding = L::splat(ROUNDING) + L::splat(ROUNDING_SHARE) * self.min.abs().max(self.max.abs());
        Self { min: self.min - rounding, max: self.max + rounding }
    }

    /// The box, stretched to hold itself moved along `direction`.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn swept(self, direction: Vec3, distance: f32) -> Self {
        let travel = lanes_of::<L>(direction) * L::splat(distance);
        let backward = L::select(travel.lt(L::splat(0.0)), travel, L::splat(0.0));
        Self { min: self.min + backward, max: self.max + (travel - backward) }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        L::bits(self.min.le(other.min) & other.max.le(self.max)) & XYZ == XYZ
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        L::bits(other.min.le(self.max) & self.min.le(other.max)) & XYZ == XYZ
    }

    /// The square of the shortest way between two boxes.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn squared_gap(&self, other: &Self) -> f32 {
        vector_of((other.min - self.max).max(self.min - other.max).max(L::splat(0.0))).length_squared()
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn is_finite(&self) -> bool {
        L::bits((self.max - self.min).lt(L::splat(f32::INFINITY))) & XYZ == XYZ
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn region(&self) -> Region {
        let mut region = Region::between(Vec3::ZERO, Vec3::ZERO);
        region.min = vector_of(self.min);
        region.max = vector_of(self.max);
        region
    }

    /// The shortest way from this box to each of the four in a packet.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn way_to<const N: usize>(&self, bytes: &[u8; N]) -> Vectors<L> {
        let ahead = Vectors::<L>::load(bytes, 0, 4) - Vectors::splat(vector_of(self.max));
        let behind = Vectors::<L>::load(bytes, 12, 4) - Vectors::splat(vector_of(self.min));
        let part = |axis: usize| ahead.0[axis].max(behind.0[axis].min(L::splat(0.0)));
        Vectors([part(0), part(1), part(2)])
    }
}
