//! A capsule against the planes of four triangles, one triangle to a lane.
//!
//! Everything is measured from the lower end of the capsule's segment.

use crate::lanes::{Lanes, Vectors};

/// A segment whose ends differ in height by no more than this many metres lies along the plane.
const PARALLEL: f32 = 1e-6;

/// Four planes, and the signed distances of the segment's ends from each.
#[derive(Clone, Copy)]
pub(crate) struct Planes<L> {
    pub(crate) normal: Vectors<L>,
    /// Of the lower end.
    pub(crate) height: L,
    /// Of the upper end.
    top: L,
    /// From the lower end to the upper.
    shaft: Vectors<L>,
}

/// Where the segment is nearest to each plane.
#[derive(Clone, Copy)]
pub(crate) struct Nearest<L> {
    /// On the segment.
    pub(crate) center: Vectors<L>,
    /// The normal on the side of the segment's middle.
    pub(crate) facing: Vectors<L>,
}

impl<L: Lanes> Planes<L> {
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn new(normal: Vectors<L>, height: L, shaft: Vectors<L>) -> Self {
        Self { normal, height, top: height + shaft.dot(normal), shaft }
    }

    /// The distance of the nearer end, which is negative if the segment passes through the plane.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn clearance(&self) -> L {
        self.height.min(self.top).max(L::splat(0.0) - self.height.max(self.top))
    }

    /// 1 where the segment's middle is on the side of the normal, and -1 elsewhere.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn side(&self) -> L {
        L::select((self.height + self.top).lt(L::splat(0.0)), L::splat(-1.0), L::splat(1.0))
    }

    /// How fast the unit motion `way` brings the segment toward each plane.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn closing(&self, way: Vectors<L>) -> L {
        L::splat(0.0) - way.dot(self.normal) * self.side()
    }

    /// How far a capsule of `radius` goes along `way` before it touches each plane.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn reach(&self, way: Vectors<L>, radius: L) -> L {
        time_to_close(self.clearance() - radius, self.closing(way))
    }

    /// The nearer end, or the point that passes through. A segment along the plane gives its lower end.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn nearest(&self) -> Nearest<L> {
        let fall = self.height - self.top;
        let crossing = (self.height / fall).within(L::splat(1.0));
        let share = L::select(L::splat(PARALLEL).lt(fall.abs()), crossing, L::splat(0.0));
        Nearest { center: self.shaft * share, facing: self.normal * self.side() }
    }
}

/// Zero if there is no gap, and infinity if there is one that is not closing.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(crate) fn time_to_close<L: Lanes>(gap: L, closing: L) -> L {
    // With no gap and no closing the quotient is NaN, which `max` turns into zero.
    let zero = L::splat(0.0);
    (gap / closing.max(zero)).max(zero)
}
